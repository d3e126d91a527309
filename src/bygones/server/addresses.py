"""Which of this machine's addresses a phone on the same network can reach."""

import re
import socket
import subprocess
import sys
from ipaddress import IPv4Address, IPv4Interface, ip_network
from pathlib import Path

import psutil

_HOME_NETWORKS = [ip_network(n) for n in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_LINUX_DEFAULT = re.compile(r"^(\S+)\t0{8}\t\w+\t\w+\t\d+\t\d+\t(\d+)\t0{8}", re.M)
# `netstat -rn` calls it "default" on macOS, and gives it a mask of zeros on Windows.
_NETSTAT_DEFAULT = re.compile(r"^ *(?:default|0\.0\.0\.0 +0\.0\.0\.0) +((?:\d+\.){3}\d+) ", re.M)


def likeliest() -> str | None:
    """That of the default route or else of a home network. Containers tend to take 172.x."""
    usable = [(name, a) for name, a in _interfaces() if not (a.is_loopback or a.is_link_local)]
    usable.sort(key=lambda one: [one[1].ip not in network for network in _HOME_NETWORKS])
    for route in _default_routes(_routing_table()):
        for name, address in usable:
            if route == name or (isinstance(route, IPv4Address) and route in address.network):
                return str(address.ip)
    return str(usable[0][1].ip) if usable else None


def _interfaces() -> list[tuple[str, IPv4Interface]]:
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    return [
        (name, IPv4Interface((one.address, one.netmask or 32)))
        for name, addresses in psutil.net_if_addrs().items()
        for one in addresses
        if name in up and one.family == socket.AF_INET
    ]


def _default_routes(table: str) -> list[str | IPv4Address]:
    """The best first, each as an interface's name or as its gateway."""
    on_linux = sorted(_LINUX_DEFAULT.findall(table), key=lambda route: int(route[1]))
    return [*(name for name, _ in on_linux), *map(IPv4Address, _NETSTAT_DEFAULT.findall(table))]


def _routing_table() -> str:
    try:
        if sys.platform == "linux":
            return Path("/proc/net/route").read_text(errors="replace")
        return subprocess.check_output(["netstat", "-rn"], errors="replace", timeout=5)
    except (OSError, subprocess.SubprocessError):
        return ""

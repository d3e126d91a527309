"""The listening socket, and the addresses that lead to it."""

import errno
import ipaddress
import os
import socket
from collections.abc import Iterable

import psutil

from bygones.core.errors import BygonesError, quoted

_UNREAD_MILLISECONDS = 60_000
_HOME_NETWORKS = [
    ipaddress.ip_network(n) for n in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")
]


def listen(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
        family, _, protocol, _, address = min(found, key=lambda one: one[0])  # IPv4 first
        # asyncio turns off Nagle's delay only if the socket names its protocol.
        listener = socket.socket(family, socket.SOCK_STREAM, protocol)
    except (OSError, UnicodeError):
        raise BygonesError(f"--host {quoted(host)} is not an address; try 0.0.0.0") from None
    try:
        if os.name == "posix":  # on Windows this would let two servers share the port
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if hasattr(socket, "TCP_USER_TIMEOUT"):  # or a client that never reads would stay for ever
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNREAD_MILLISECONDS)
        listener.bind(address)
        listener.listen()
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            raise BygonesError(
                f"port {port} is in use. If Bygones is already running, open "
                f"{url_of('localhost', port)} and play; if not, choose another port with --port"
            ) from None
        raise BygonesError(f"cannot listen on {host} port {port}: {error.strerror}") from None
    return listener


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def urls(host: str, port: int) -> tuple[str, str | None]:
    """For a socket bound there: the URL for this machine, and that for other devices, if any."""
    address = ipaddress.ip_address(host)
    if address.is_unspecified:
        best = likeliest(_own_addresses())
        return url_of("127.0.0.1" if address.version == 4 else "::1", port), best and url_of(
            best, port
        )
    return url_of(host, port), None if address.is_loopback else url_of(host, port)


def likeliest(addresses: Iterable[str]) -> str | None:
    """The IPv4 address that a phone is most likely to reach. Containers tend to take 172.x."""

    def rank(address: ipaddress.IPv4Address) -> list[bool]:
        return [address not in network for network in _HOME_NETWORKS]

    usable = [a for a in map(ipaddress.IPv4Address, addresses) if not a.is_loopback]
    usable = [address for address in usable if not address.is_link_local]
    return str(min(usable, key=rank)) if usable else None


def _own_addresses() -> list[str]:
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    cards = (addresses for name, addresses in psutil.net_if_addrs().items() if name in up)
    return [one.address for card in cards for one in card if one.family == socket.AF_INET]

"""The listening socket, and the URLs that lead to it."""

import errno
import ipaddress
import os
import socket

from bygones.core.errors import BygonesError, quoted
from bygones.server import addresses

_UNREAD_MILLISECONDS = 60_000
_KNOCK_SECONDS = 0.25


def listen(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
        family, _, _, _, address = min(found, key=lambda one: one[0])  # IPv4 first
        # asyncio turns off Nagle's delay only if the socket names its protocol, which macOS and
        # Windows leave out of what they found.
        listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    except (OSError, UnicodeError):
        raise BygonesError(f"--host {quoted(host)} is not an address; try 0.0.0.0") from None
    here = _from_here(str(address[0]))
    try:
        _tune(listener)
        listener.bind(address)
        # macOS and Windows let one server have 0.0.0.0 and another 127.0.0.1, on the same port.
        if port and _answers(here, port):
            raise OSError(errno.EADDRINUSE, "in use")
        listener.listen()
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            raise BygonesError(
                f"port {port} is in use. If Bygones is already running, open "
                f"{url_of(here, port)} and play; if not, choose another port with --port"
            ) from None
        raise BygonesError(f"cannot listen on {host} port {port}: {error.strerror}") from None
    return listener


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def urls(host: str, port: int) -> tuple[str, str | None]:
    """For a socket bound there: the URL for this machine, and that for other devices, if any."""
    address = ipaddress.ip_address(host)
    outside = None if address.is_loopback else host
    if address.is_unspecified:
        outside = addresses.likeliest()
    return url_of(_from_here(host), port), outside and url_of(outside, port)


def _from_here(host: str) -> str:
    """A browser keeps seats by the address as it is spelt, so this is never `localhost`."""
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)


def _tune(listener: socket.socket) -> None:
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # accepted sockets inherit it
    if os.name == "posix":  # on Windows this would let two servers share the port
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # or a client that never reads would stay for ever
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNREAD_MILLISECONDS)


def _answers(host: str, port: int) -> bool:
    try:
        socket.create_connection((host, port), _KNOCK_SECONDS).close()
    except OSError:
        return False
    return True

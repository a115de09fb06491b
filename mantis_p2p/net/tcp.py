"""Making one TCP connection, through the interfaces that are in use."""

from __future__ import annotations

import asyncio
import errno
import socket
import sys
from contextlib import suppress

from mantis_p2p.lobby.addresses import ip_text
from mantis_p2p.net import limits
from mantis_p2p.net.interfaces import Interfaces

_TCP_THIN_LINEAR_TIMEOUTS = 16


async def resolve(interfaces: Interfaces, host: str) -> list[str]:
    """The addresses to dial for a host's name or number. Raises `OSError` if there is none."""
    try:
        ips = [ip_text(host)]
    except ValueError:
        found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
        ips = list(dict.fromkeys(str(address[4][0]) for address in found))
    if routes := [route for ip in ips for route in interfaces.routes(ip)]:
        return routes
    raise OSError(errno.ENETUNREACH, "not through any interface that is in use")


async def connect(interfaces: Interfaces, ip: str, port: int) -> socket.socket:
    address = socket.getaddrinfo(ip, port, type=socket.SOCK_STREAM, flags=socket.AI_NUMERICHOST)
    sock = interfaces.outgoing(ip)
    try:
        async with asyncio.timeout(limits.CONNECT_TIME):
            await asyncio.get_running_loop().sock_connect(sock, address[0][4])
    except BaseException:
        sock.close()
        raise
    return sock


async def ping(interfaces: Interfaces, ip: str, port: int) -> bool:
    """Whether a program is running there. The system alone would accept, but not hang up too."""
    try:
        async with asyncio.timeout(limits.CONNECT_TIME):
            with await connect(interfaces, ip, port) as sock:
                sock.shutdown(socket.SHUT_WR)
                await asyncio.get_running_loop().sock_recv(sock, 1024)
    except OSError:
        return False
    return True


def set_low_latency(sock: socket.socket) -> None:
    """A game is small messages, each awaited: send at once, and resend without backing off."""
    with suppress(OSError):
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if sys.platform == "linux":
            sock.setsockopt(socket.IPPROTO_TCP, _TCP_THIN_LINEAR_TIMEOUTS, 1)

"""Callers at the port of a table that the test itself has opened on loopback."""

import asyncio
import os
import socket
from contextlib import suppress

from mantis_p2p.crypto.keys import Identity
from mantis_p2p.lobby.presence import Presence
from mantis_p2p.net import limits, tls
from mantis_p2p.net.handshake import Handshake, TableState
from mantis_p2p.net.link import BROKEN, Link
from mantis_p2p.protocol.roster import Member
from tests.session.seats import PATIENCE


async def connect(port):
    sock = socket.socket()
    sock.setblocking(False)
    await asyncio.get_running_loop().sock_connect(sock, ("127.0.0.1", port))
    return sock


async def connect_tls(port):
    """A TLS link, with the handshake still to come."""
    return await Link.secure(await connect(port), tls.dialling(), dialled=True)


async def join_as_visitor(port, identity=None, code=None, knows=()):
    """A link that has been through the handshake. Raises as `Handshake.greet` does."""
    state = TableState("", 0, frozenset(knows))
    handshake = Handshake(identity or Identity.generate(), b"", lambda: state, code, bool(code))
    link = await connect_tls(port)
    try:
        await handshake.greet(link, dialled=True, expected=None)
    except BaseException:
        link.abort()
        raise
    return link


def skip_ahead(monkeypatch, seconds):
    """Move the running loop's clock on, so that its time-outs fall due."""
    loop = asyncio.get_running_loop()
    clock = loop.time
    monkeypatch.setattr(loop, "time", lambda: clock() + seconds)


def presence(identity, table, name="Val", **fields):
    member = Member(identity.key, name, os.urandom(32))
    return Presence((member,), **{"stamp": 1, "table": table} | fields).signed(identity)


def write(link, data):
    """Bytes that need not be a frame."""
    link._flush()
    link._writer.write(data)


def frame(body):
    return len(body).to_bytes(4) + body


async def hangs_up(link):
    """All that is heard before the other end closes, which it must do without a time-out."""
    heard = []
    async with asyncio.timeout(0.9 * min(limits.HANDSHAKE_TIME, limits.DEAD, PATIENCE)):
        with suppress(*BROKEN):
            while True:
                heard.append(await link.read(limits.FRAME))
    link.abort()
    return heard


async def is_closed(sock):
    with sock, suppress(ConnectionError):
        while await asyncio.get_running_loop().sock_recv(sock, 4096):
            pass
    return True


class Wiretap:
    """A TCP proxy in front of `port`, which keeps all that passes."""

    def __init__(self, port):
        self._target, self.seen = port, bytearray()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._carry, "127.0.0.1", 0)
        self.address = f"127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_error):
        self._server.close()

    async def _carry(self, reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target)
        await asyncio.gather(self._copy(reader, far_writer), self._copy(far_reader, writer))

    async def _copy(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                self.seen += data
                writer.write(data)
        writer.close()

"""One TLS connection, as frames."""

from __future__ import annotations

import asyncio
import socket
import ssl
import time
from contextlib import suppress

from mantis_p2p.lobby.addresses import ip_text
from mantis_p2p.net import limits, wire
from mantis_p2p.net.tcp import set_low_latency
from mantis_p2p.protocol.codec import Malformed
from mantis_p2p.protocol.token_bucket import TokenBucket

BROKEN = (OSError, EOFError, Malformed)
"""All the ways in which the network or a peer can end a link."""
_GOODBYE_TIME = 1.0


class Link:
    def __init__(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, host: str
    ) -> None:
        self._reader = reader
        self._writer = writer
        self.host = host
        self.key = b""
        self.heard = time.monotonic()
        self.unheard = False
        """The other end says that it does not hear us."""
        self.introduced = False
        """Its owner's presence has come."""
        self._outbox = bytearray()
        self._sent_once: set[object] = set()
        self._frames = TokenBucket(*limits.VISITOR_FRAMES)
        self._bytes = TokenBucket(*limits.VISITOR_BYTES)
        self.statuses = TokenBucket(4, 2 / limits.BEAT)

    @classmethod
    async def secure(cls, sock: socket.socket, context: ssl.SSLContext, *, dialled: bool) -> Link:
        """Takes over `sock`, which nobody else may close, whatever comes of this.

        If asyncio is interrupted here, it closes the socket a moment later. Closed any sooner, its
        number would go to a new socket while the loop still watched it.
        """
        try:
            set_low_latency(sock)
            host = ip_text(sock.getpeername()[0].partition("%")[0])
        except OSError:
            sock.close()
            raise
        if dialled:
            reader, writer = await asyncio.open_connection(
                sock=sock, ssl=context, server_hostname="", ssl_shutdown_timeout=_GOODBYE_TIME
            )
        else:
            loop = asyncio.get_running_loop()
            reader = asyncio.StreamReader()
            transport, protocol = await loop.connect_accepted_socket(
                lambda: asyncio.StreamReaderProtocol(reader),
                sock,
                ssl=context,
                ssl_shutdown_timeout=_GOODBYE_TIME,
            )
            writer = asyncio.StreamWriter(transport, protocol, reader, loop)
        return cls(reader, writer, host)

    @property
    def certificate(self) -> bytes:
        """The listener's, as the dialler saw it."""
        tls = self._writer.get_extra_info("ssl_object")
        return (tls and tls.getpeercert(binary_form=True)) or b""

    def silence(self, now: float | None = None) -> float:
        return (time.monotonic() if now is None else now) - self.heard

    def first_time(self, what: object) -> bool:
        """For what is sent only once on a link."""
        if what in self._sent_once or len(self._sent_once) >= 64:
            return False
        self._sent_once.add(what)
        return True

    async def read_length(self) -> int:
        return int.from_bytes(await self._reader.readexactly(4))

    async def read_body(self, length: int) -> wire.Message:
        message = wire.decode(await self._reader.readexactly(length))
        self.heard = time.monotonic()
        return message

    async def read(self, limit: int) -> wire.Message:
        if (length := await self.read_length()) > limit:
            raise Malformed("a frame over the limit")
        return await self.read_body(length)

    def within_visitor_rates(self, length: int) -> bool:
        """Count one more frame against a visitor's rates."""
        now = time.monotonic()
        return self._frames.spend(now) and self._bytes.spend(now, length)

    def send(self, message: wire.Message) -> None:
        if self._writer.is_closing():
            return
        if not self._outbox:
            asyncio.get_running_loop().call_soon(self._flush)
        data = wire.encode(message)
        self._outbox += len(data).to_bytes(4) + data
        if len(self._outbox) + self._writer.transport.get_write_buffer_size() > limits.BACKLOG:
            self.abort()

    def _flush(self) -> None:
        # In one write: asyncio prints a warning for each of many on a link that has just broken.
        data, self._outbox = self._outbox, bytearray()
        if data and not self._writer.is_closing():
            self._writer.write(data)

    def abort(self) -> None:
        self._flush()
        self._writer.transport.abort()

    async def close(self) -> None:
        """Let what has been sent arrive, if that is quick."""
        try:
            self._flush()
            if not self._writer.is_closing():
                self._writer.close()
            with suppress(OSError):
                async with asyncio.timeout(_GOODBYE_TIME):
                    await asyncio.shield(self._closed())
        finally:
            self.abort()

    async def _closed(self) -> None:
        with suppress(OSError):
            await self._writer.wait_closed()

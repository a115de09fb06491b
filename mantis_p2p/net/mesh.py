"""The links of one laptop: accepting them, reading them, and keeping one to each key."""

from __future__ import annotations

import asyncio
import socket
import ssl
from collections import Counter
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, Protocol

from mantis_p2p.net import limits, tls, wire
from mantis_p2p.net.handshake import Handshake, TurnedAway
from mantis_p2p.net.link import BROKEN, Link
from mantis_p2p.net.windows import ignore_resets


class Owner(Protocol):
    @property
    def players(self) -> frozenset[bytes]:
        """The keys of the running game, which no limit on visitors touches."""

    def admits(self, hello: wire.Hello) -> bool: ...

    def linked(self, link: Link) -> None:
        """`link` has become the one on which its key is sent to."""

    def received(self, link: Link, message: wire.Message) -> None:
        """May raise `Malformed`, which closes the link."""

    def unlinked(self) -> None: ...

    def refused(self, host: str, why: TurnedAway) -> None: ...


class Mesh:
    def __init__(
        self,
        key: bytes,
        server: socket.socket,
        listening: ssl.SSLContext,
        handshake: Handshake,
        owner: Owner,
    ) -> None:
        self._key = key
        self._server = server
        self._contexts = {True: tls.dialling(), False: listening}
        self._handshake = handshake
        self._owner = owner
        self._links: dict[bytes, list[Link]] = {}
        self._handshakes: Counter[str] = Counter()
        self._tasks: set[asyncio.Task[None]] = set()
        self.port: int = server.getsockname()[1]
        ignore_resets()
        self.spawn(self._accept())

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    @property
    def links(self) -> list[Link]:
        """The newest link to each key."""
        return [links[-1] for links in self._links.values()]

    def hears(self, key: bytes) -> bool:
        links = self._links.get(key, [])
        return any(link.introduced and link.silence() < limits.AWAY for link in links)

    def is_healthy(self, key: bytes) -> bool:
        links = self._links.get(key, [])
        return bool(links) and links[-1].silence() < limits.STALLED and not links[-1].unheard

    def drop_dead(self, now: float) -> None:
        for links in self._links.values():
            for link in links:
                if link.silence(now) > limits.DEAD:
                    link.abort()

    async def close(self) -> None:
        links = [link for links in self._links.values() for link in links]
        self._links = {}
        goodbyes = asyncio.gather(*(link.close() for link in links))
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(goodbyes, *self._tasks, return_exceptions=True)
        self._server.close()

    async def _accept(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            try:
                sock, (host, *_rest) = await loop.sock_accept(self._server)
            except OSError:
                await asyncio.sleep(0.1)  # out of descriptors, or the caller has hung up
                continue
            crowded = self._handshakes.total() >= limits.HANDSHAKES
            if crowded or self._handshakes[host] >= limits.HANDSHAKES_PER_HOST:
                sock.close()
            else:
                self._handshakes[host] += 1
                self.spawn(self._answer(sock, host))
            await asyncio.sleep(0)  # a flood of callers must not keep the loop to itself

    async def _answer(self, sock: socket.socket, host: str) -> None:
        try:
            with suppress(TurnedAway, *BROKEN):
                await self.greet(sock, dialled=False)
        finally:
            self._handshakes -= Counter([host])

    async def greet(
        self, sock: socket.socket, *, dialled: bool, expected: bytes | None = None
    ) -> bytes:
        """Take over `sock`, and return the key that is now linked through it."""
        link = None
        try:
            async with asyncio.timeout(limits.HANDSHAKE_TIME):
                link = await Link.secure(sock, self._contexts[dialled], dialled=dialled)
                hello = await self._handshake.greet(link, dialled=dialled, expected=expected)
            if not (self._has_room_for(hello.key) and self._owner.admits(hello)):
                raise ConnectionResetError("no room for another visitor")
        except TurnedAway as why:
            assert link
            self._owner.refused(link.host, why)
            await link.close()
            raise
        except BaseException:
            if link:
                link.abort()
            raise
        link.key = hello.key
        self._add(link)
        return link.key

    def _has_room_for(self, key: bytes) -> bool:
        players = self._owner.players
        others = (links for k, links in self._links.items() if k != key and k not in players)
        return key in players or sum(map(len, others)) < limits.VISITORS

    def _add(self, link: Link) -> None:
        links = self._links.setdefault(link.key, [])
        links.append(link)
        # Only the lower key chooses a link, or each end might close the one that the other kept.
        keep = 1 if self._key < link.key else limits.LINKS_PER_KEY
        link.introduced = any(older.introduced for older in links)
        for older in links[:-keep]:
            older.abort()
        del links[:-keep]
        self.spawn(self._read(link))
        self._owner.linked(link)

    async def _read(self, link: Link) -> None:
        with suppress(*BROKEN):
            while self._may_send(link, length := await link.read_length()):
                self._owner.received(link, await link.read_body(length))
        link.abort()
        links = self._links.get(link.key, [])
        if link in links:
            was_newest = link is links[-1]
            links.remove(link)
            if not links:
                del self._links[link.key]
                self._owner.unlinked()
            elif was_newest:
                self._owner.linked(links[-1])

    def _may_send(self, link: Link, length: int) -> bool:
        players = self._owner.players
        if link.key in players:
            return length <= limits.FRAME
        largest = limits.VISITOR_FRAME if players else limits.FRAME
        return length <= largest and link.within_visitor_rates(length)

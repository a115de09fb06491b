"""Calling those who are not linked: every address at once, and again until one answers."""

from __future__ import annotations

import asyncio
import errno
import socket
import time
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field

from mantis_p2p.lobby.addresses import Endpoint
from mantis_p2p.net import limits
from mantis_p2p.net.handshake import TurnedAway
from mantis_p2p.net.interfaces import Interfaces
from mantis_p2p.net.link import BROKEN
from mantis_p2p.net.mesh import Mesh
from mantis_p2p.net.tcp import connect, resolve
from mantis_p2p.net.windows import portable_errno

Callee = bytes | Endpoint
"""A key, or an address given with `--connect`, where any key may answer."""

_AGAIN = 0.9 * limits.BEAT
_AGAIN_WHEN_TURNED_AWAY = 10.0
_ROUNDS_AT_ONCE = 3


@dataclass
class DialState:
    callee: Callee
    first: float
    failing_since: float
    answered_by: bytes = b""
    endpoints: frozenset[Endpoint] = frozenset()
    next_round: float = 0
    rounds: int = 0
    tried: bool = False
    errors: dict[Endpoint, OSError] = field(default_factory=dict)
    """Why no connection could be made, wherever none could."""
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)

    @property
    def key(self) -> bytes:
        return self.callee if isinstance(self.callee, bytes) else self.answered_by


class Dialler:
    def __init__(self, mesh: Mesh, interfaces: Interfaces, on_change: Callable[[], None]) -> None:
        self._mesh = mesh
        self._interfaces = interfaces
        self._on_change = on_change
        self.calls: dict[Callee, DialState] = {}

    def reach(self, wanted: Mapping[Callee, set[Endpoint]], now: float) -> None:
        self.calls = {
            callee: self.calls.get(callee) or DialState(callee, now, now) for callee in wanted
        }
        for callee, call in self.calls.items():
            moved = not wanted[callee] <= call.endpoints
            if self._is_linked(call):
                call.failing_since, call.errors = now, {}
            elif (moved or now >= call.next_round) and self._may_dial(call):
                call.endpoints = frozenset(wanted[callee])
                call.errors = {at: e for at, e in call.errors.items() if at in call.endpoints}
                call.next_round = now + _AGAIN
                call.rounds += 1
                self._mesh.spawn(self._round(call))

    def _may_dial(self, call: DialState) -> bool:
        rounds = sum(other.rounds for other in self.calls.values())
        return call.rounds < _ROUNDS_AT_ONCE and rounds < limits.VISITORS

    def is_meeting_someone(self, now: float) -> bool:
        """Whether a first call is under way, whose answer may change who sits where."""
        recently = now - limits.AWAY
        return any(
            call.first > recently and not call.tried and not self._mesh.hears(call.key)
            for call in self.calls.values()
        )

    def why_not(self, call: DialState) -> tuple[Endpoint, OSError] | None:
        """The failure that tells most, if there is no address at which the callee answers."""
        tried = self._interfaces.preferring_elsewhere(call.endpoints)
        if not tried or not tried <= call.errors.keys():
            return None
        # An address to which there is no route at all is most likely that of a VPN.
        no_route = {at for at in tried if portable_errno(call.errors[at]) == errno.ENETUNREACH}
        best = min(tried, key=lambda at: (at in no_route, ":" in at[0], at))
        return best, call.errors[best]

    def _is_linked(self, call: DialState) -> bool:
        return self._mesh.is_healthy(call.key)

    def _worth_trying(self, call: DialState) -> list[Endpoint]:
        """A bridge has one address on every laptop, so with one port it would be ourselves."""
        if not isinstance(call.callee, bytes):
            return list(call.endpoints)
        others = {endpoint for endpoint in call.endpoints if endpoint[1] != self._mesh.port}
        return sorted(others | self._interfaces.elsewhere(call.endpoints))

    async def _round(self, call: DialState) -> None:
        try:
            await asyncio.gather(*(self._try_host(call, e) for e in self._worth_trying(call)))
        finally:
            call.rounds -= 1
        call.tried = call.tried or not self._is_linked(call)
        self._on_change()

    async def _try_host(self, call: DialState, endpoint: Endpoint) -> None:
        try:
            routes = await resolve(self._interfaces, endpoint[0])
        except OSError as error:
            call.errors[endpoint] = error
        else:
            await asyncio.gather(*(self._try_address(call, endpoint, ip) for ip in routes))

    async def _try_address(self, call: DialState, endpoint: Endpoint, ip: str) -> None:
        try:
            sock = await connect(self._interfaces, ip, endpoint[1])
        except OSError as error:
            call.errors[endpoint] = error
            return
        call.errors.pop(endpoint, None)
        # One handshake at a time is enough, unless it is slow: it may not be a peer at all.
        with ExitStack() as turn:
            try:
                with suppress(TimeoutError):
                    async with asyncio.timeout(0.5):
                        await call.turn.acquire()
                        turn.callback(call.turn.release)
            except asyncio.CancelledError:
                sock.close()
                raise
            if self._is_linked(call) or call.next_round > time.monotonic() + _AGAIN:
                sock.close()
            else:
                await self._greet(call, sock)

    async def _greet(self, call: DialState, sock: socket.socket) -> None:
        expected = call.callee if isinstance(call.callee, bytes) else None
        try:
            key = await self._mesh.greet(sock, dialled=True, expected=expected)
        except TurnedAway:
            call.next_round = time.monotonic() + _AGAIN_WHEN_TURNED_AWAY
        except BROKEN:
            pass
        else:
            call.answered_by = key

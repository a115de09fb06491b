"""`LocalPeers` on their own thread, so that no key or heartbeat waits for a proof or a disk."""

from __future__ import annotations

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from gettext import gettext as _
from typing import Protocol

from mantis_p2p.errors import in_words
from mantis_p2p.net import limits
from mantis_p2p.protocol.codec import Malformed
from mantis_p2p.protocol.roster import Roster
from mantis_p2p.rules import IllegalMove, Move
from mantis_p2p.session.local_peers import LocalPeers, Progress

_Job = Callable[[LocalPeers], None]


class Audience(Protocol):
    def listeners(self) -> frozenset[bytes]: ...

    def progressed(self, progress: Progress, offenders: set[bytes]) -> None:
        """`offenders` are the keys that sent what no peer would."""

    def failed(self, error: Exception) -> None: ...


class PeerThread:
    def __init__(self, roster: Roster, make: Callable[[], LocalPeers], audience: Audience) -> None:
        self.roster = roster
        self.progress = Progress()
        self.stuck_on: OSError | None = None
        self.ended_at: float | None = None
        self.moving: Counter[int] = Counter()
        """The local seats whose move is on its way to their peer."""
        self.complaints: dict[int, str] = {}
        """For a local seat, why its last move or line was refused."""
        self._audience = audience
        self._jobs: list[_Job] = []
        self._movers: list[int] = []
        self._offenders: set[bytes] = set()
        self._backlog = 0
        self._work = asyncio.Event()
        self._work.set()
        self._stopping = False
        self._task = asyncio.create_task(self._run(make))

    @property
    def is_signed(self) -> bool:
        return self.progress.entries >= len(self.roster.members)

    @property
    def is_dealt(self) -> bool:
        """Whether every player has signed the roster and committed."""
        return self.progress.entries >= 2 * len(self.roster.members)

    @property
    def notices(self) -> list[str]:
        sentences = []
        if error := self.stuck_on:
            sentence = _(
                "The game is paused because it cannot be saved: {reason}. Free some space."
            )
            sentences.append(sentence.format(reason=in_words(error)))
        if error := self.progress.log_error:
            sentence = _("The --log file cannot be written: {reason}. The save is not affected.")
            sentences.append(sentence.format(reason=in_words(error)))
        return sentences

    def receive(self, data: bytes, key: bytes) -> None:
        """What there is no room for is dropped, and comes again in answer to our next status."""

        def job(party: LocalPeers) -> None:
            try:
                if key not in self._offenders:
                    party.peers[0].receive(data, time.monotonic(), key)
            except Malformed:
                self._offenders.add(key)

        if not self.stuck_on and self._backlog < limits.BACKLOG:
            self._backlog += len(data) + 1024
            self._add(job)

    def choose(self, seat: int, move: Move) -> None:
        self.moving[seat] += 1
        self._movers.append(seat)
        self._add_request(seat, lambda party: party.peers[seat].choose(move))

    def say(self, seat: int, text: str, now: float) -> None:
        self._add_request(seat, lambda party: party.peers[seat].say(text, now))

    def give_up(self) -> None:
        self._add(LocalPeers.give_up)

    def tick(self) -> None:
        if self.stuck_on:
            self._work.set()
        else:
            self._add(LocalPeers.tick)

    async def finish(self) -> None:
        """Save and send what has been asked for so far, and stop."""
        self._stopping = True
        self._work.set()
        await asyncio.wait([self._task])

    def _add_request(self, seat: int, request: _Job) -> None:
        def job(party: LocalPeers) -> None:
            try:
                request(party)
            except (IllegalMove, ValueError) as error:
                self.complaints[seat] = str(error)

        self.complaints.pop(seat, None)
        self._add(job)

    def _add(self, job: _Job) -> None:
        self._jobs.append(job)
        self._work.set()

    async def _run(self, make: Callable[[], LocalPeers]) -> None:
        thread = ThreadPoolExecutor(1, "mantis-peer")
        try:
            party = await asyncio.wrap_future(thread.submit(make))
            last = False
            while not last:
                await self._work.wait()
                self._work.clear()
                last = self._stopping
                jobs, self._jobs, self._backlog = self._jobs, [], 0
                movers = len(self._movers)
                work = thread.submit(_do, party, jobs, self._audience.listeners())
                self._publish(await asyncio.wrap_future(work), movers)
        except Exception as error:  # a fault of ours: hand it to whoever waits, or they would hang
            self._audience.failed(error)
        finally:
            thread.shutdown(wait=False)

    def _publish(self, progress: Progress, movers: int) -> None:
        self.stuck_on = progress.stuck_on
        if not self.stuck_on:
            self.progress = progress
            self.moving -= Counter(self._movers[:movers])
            del self._movers[:movers]
            if progress.states[0].result and self.ended_at is None:
                self.ended_at = time.monotonic()
        offenders, self._offenders = self._offenders, set()
        self._audience.progressed(progress, offenders)


def _do(party: LocalPeers, jobs: list[_Job], listeners: frozenset[bytes]) -> Progress:
    for job in jobs:
        job(party)
    return party.settle(listeners)

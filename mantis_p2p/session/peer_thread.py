"""`LocalPeers` on their own thread, so that no key or heartbeat waits for a proof or a disk."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol

from mantis_p2p.net import limits
from mantis_p2p.protocol.codec import Malformed
from mantis_p2p.rules import IllegalMove, Move
from mantis_p2p.session.local_peers import LocalPeers
from mantis_p2p.session.progress import Progress

_Job = Callable[[LocalPeers], None]


class ProgressReceiver(Protocol):
    def listeners(self) -> frozenset[bytes]: ...

    def progressed(self, progress: Progress, offenders: set[bytes]) -> None:
        """`offenders` are the keys that sent what no peer would."""

    def failed(self, error: Exception) -> None: ...


class PeerThread:
    def __init__(self, make: Callable[[], LocalPeers], receiver: ProgressReceiver) -> None:
        self.moving: Counter[int] = Counter()
        """The local seats whose move is on its way to their peer."""
        self.refusals: dict[int, str] = {}
        """For a local seat, why its last move or line was refused."""
        self._receiver = receiver
        self._jobs: list[_Job] = []
        self._movers: list[int] = []
        self._offenders: set[bytes] = set()
        self._backlog = 0
        self._cannot_save = False
        self._work = asyncio.Event()
        self._work.set()
        self._stopping = False
        self._task = asyncio.create_task(self._run(make))

    def receive(self, data: bytes, key: bytes, now: float) -> None:
        """What there is no room for is dropped, and comes again in answer to our next status."""

        def job(local: LocalPeers) -> None:
            try:
                if key not in self._offenders:
                    local.gateway.receive(data, now, key)
            except Malformed:
                self._offenders.add(key)

        if not self._cannot_save and self._backlog < limits.BACKLOG:
            self._backlog += len(data) + 1024
            self.add(job)

    def choose(self, seat: int, move: Move) -> None:
        self.moving[seat] += 1
        self._movers.append(seat)
        self._add_request(seat, lambda local: local.peers[seat].choose(move))

    def say(self, seat: int, text: str, now: float) -> None:
        self._add_request(seat, lambda local: local.peers[seat].say(text, now))

    def tick(self, now: float) -> None:
        if self._cannot_save:
            self._work.set()
        else:
            self.add(lambda local: local.tick(now))

    def add(self, job: _Job) -> None:
        self._jobs.append(job)
        self._work.set()

    async def finish(self) -> None:
        """Save and send what has been asked for so far, and stop."""
        self._stopping = True
        self._work.set()
        await asyncio.wait([self._task])

    def _add_request(self, seat: int, request: _Job) -> None:
        def job(local: LocalPeers) -> None:
            try:
                request(local)
            except (IllegalMove, ValueError) as error:
                self.refusals[seat] = str(error)

        self.refusals.pop(seat, None)
        self.add(job)

    async def _run(self, make: Callable[[], LocalPeers]) -> None:
        thread = ThreadPoolExecutor(1, "mantis-peer")
        try:
            local = await asyncio.wrap_future(thread.submit(make))
            last = False
            while not last:
                await self._work.wait()
                self._work.clear()
                last = self._stopping
                jobs, self._jobs, self._backlog = self._jobs, [], 0
                movers = len(self._movers)
                work = thread.submit(_do, local, jobs, self._receiver.listeners())
                self._report(await asyncio.wrap_future(work), movers)
        except Exception as error:  # a fault of ours: hand it to whoever waits, or they would hang
            self._receiver.failed(error)
        finally:
            thread.shutdown(wait=False)

    def _report(self, progress: Progress, movers: int) -> None:
        self._cannot_save = progress.save_error is not None
        if not self._cannot_save:
            self.moving -= Counter(self._movers[:movers])
            del self._movers[:movers]
        offenders, self._offenders = self._offenders, set()
        self._receiver.progressed(progress, offenders)


def _do(local: LocalPeers, jobs: list[_Job], listeners: frozenset[bytes]) -> Progress:
    for job in jobs:
        job(local)
    return local.flush(listeners, time.monotonic())

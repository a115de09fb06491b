"""The one loop that plays the bots which a laptop seats beside its player."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from pathlib import Path

from mantis_p2p.bots.bot import TIME_LIMIT
from mantis_p2p.bots.hosting.driver import Driver
from mantis_p2p.bots.hosting.host import BotHost
from mantis_p2p.bots.hosting.subprocess_host import SubprocessHost
from mantis_p2p.bots.hosting.thread_host import ThreadHost
from mantis_p2p.bots.loading import BotFactory
from mantis_p2p.seat import Seat


class SeatedBots:
    """`async with bots.running():` breaks its block off with `BotError` as soon as a bot fails."""

    def __init__(
        self, pace: float = 0.0, time_limit: float = TIME_LIMIT, *, processes: bool = True
    ) -> None:
        """Without `processes` every bot has a thread: a new process would run a script again."""
        self._pace, self._time_limit, self._processes = pace, time_limit, processes
        self._tasks: dict[Seat, asyncio.Task[None]] = {}
        self._fault: Exception | None = None
        self._block: asyncio.Timeout | None = None

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        block = self._block = asyncio.timeout(None)  # asyncio's means to cancel a block
        try:
            async with block:
                try:
                    yield
                finally:
                    self._block = None
                    for seat in self._tasks:
                        self.stop(seat)
        except TimeoutError:
            if not block.expired():
                raise
        finally:
            await asyncio.gather(*self._tasks.values(), return_exceptions=True)
        if self._fault:
            raise self._fault

    def start(
        self, bots: Iterable[tuple[str, Seat]], folder: Path, person: Seat | None = None
    ) -> None:
        """Each is named as on a command line that was typed in `folder`."""
        for spec, seat in bots if self._block else ():
            self._tasks[seat] = asyncio.create_task(self._play(spec, folder, seat, person))

    def stop(self, seat: Seat) -> None:
        """From this call on, no move is made for that seat."""
        if (task := self._tasks.get(seat)) and not task.cancelling():
            task.cancel()

    async def finish(self) -> None:
        """Let the bots of games that were played out hear how they ended."""
        for seat, task in list(self._tasks.items()):
            if (now := seat.snapshot).result and now.result.outcome:
                await asyncio.wait([task])

    def host(self, factory: BotFactory) -> BotHost:
        apart = self._processes and factory.is_users_python
        return (SubprocessHost if apart else ThreadHost)(factory, self._time_limit)

    async def _play(self, spec: str, folder: Path, seat: Seat, person: Seat | None) -> None:
        try:
            async with self.host(BotFactory.read(spec, folder)) as host:
                await Driver(host, seat, self._pace, person).play()
        except Exception as error:
            if self._block and not (self._fault or self._tasks[seat].cancelling()):
                self._fault = error
                self._block.reschedule(0)

"""A thread for a bot: enough for any but one that holds the GIL through a long call into C."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from mantis_p2p.bots.bot import Bot, BotError
from mantis_p2p.bots.faults import Call
from mantis_p2p.bots.handler import Handler
from mantis_p2p.bots.hosting.bot_thread import TICK, TIME_TO_CLOSE, BotThread
from mantis_p2p.bots.hosting.host import BotHost, T
from mantis_p2p.bots.loading import BUILT_IN, BotFactory


class ThreadHost(BotHost):
    def __init__(self, bot: Bot | BotFactory, time_limit: float) -> None:
        self._bot = bot
        self._thread = BotThread(time_limit)

    async def _load(self) -> None:
        bot = self._bot
        if isinstance(bot, BotFactory):
            bot = await self._on_thread(partial(self._thread.make, bot))
        self._handler = Handler(bot)
        self._thread.handlers = (self._handler,)
        self.name = self._handler.name
        self.listens, self.hears_statements, self.converses = self._handler.ears
        self.is_built_in = f"{type(bot).__module__}:{type(bot).__name__}" in BUILT_IN.values()

    def longest_thought(self, kind: str) -> float:
        return self._handler.bot._longest_thought(kind)

    def said(self) -> list[str]:
        return self._handler.said()

    async def close(self) -> None:
        with self._thread, suppress(BotError, TimeoutError):  # the first fault is the one to tell
            self._thread.interrupt()
            if self._thread.handlers:
                await asyncio.wait_for(self.close_bot(), TIME_TO_CLOSE)

    async def _run(self, job: Callable[[Handler], T], call: Call) -> T:
        return await self._on_thread(partial(job, self._handler))

    async def _on_thread(self, job: Callable[[], T]) -> T:
        future = asyncio.wrap_future(self._thread.submit(job))
        try:
            while not (await asyncio.wait([future], timeout=TICK))[0]:
                self._thread.check()
            return future.result()
        finally:
            future.cancel()

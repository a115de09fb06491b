"""Where a bot at a live table does its thinking, so that the table never waits on it."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from functools import partial
from typing import Any, Protocol

from mantis_p2p.bots.bot import TIME_LIMIT, Bot, BotError
from mantis_p2p.bots.handler import Handler
from mantis_p2p.bots.hosting.bot_thread import TICK, TIME_TO_CLOSE, BotThread
from mantis_p2p.bots.loading import BotFactory
from mantis_p2p.rules import View


class BotHost(Protocol):
    name: str
    listens: bool

    async def call(self, method: str, *arguments: Any) -> Any:
        """Call a method of the bot's `Handler`, one at a time. Raises `BotError`."""

    def said(self) -> list[str]:
        """The lines that the bot has said since this was last asked."""

    async def close(self) -> None:
        """Break off any call, give the bot a moment to close if it has not, and let it go."""


def open_host(spec: str, time_limit: float = TIME_LIMIT) -> BotHost:
    """Load a bot. This blocks, and raises `BotError` even for a bot that hangs as it is made."""
    factory = BotFactory.read(spec)
    if factory.is_users_python:
        from mantis_p2p.bots.hosting.subprocess_host import SubprocessHost

        return SubprocessHost(factory, time_limit)
    return ThreadHost(factory.make(), time_limit)


class ThreadHost:
    """Enough for any bot but one that holds the GIL through a long call into C."""

    def __init__(self, bot: Bot, time_limit: float) -> None:
        self._handler = Handler(bot)
        self._thread = BotThread(time_limit)
        self._thread.handlers = (self._handler,)
        self.name, self.listens = self._handler.name, self._handler.listens

    async def call(self, method: str, *arguments: Any) -> Any:
        # The screen and the peer share the snapshot's view, and a bot may change its own.
        own = [View(a.state, a.seat, a.seen) if isinstance(a, View) else a for a in arguments]
        job = partial(getattr(self._handler, method), *own)
        future = asyncio.wrap_future(self._thread.submit(job))
        try:
            while not (await asyncio.wait([future], timeout=TICK))[0]:
                self._thread.check()
            return future.result()
        finally:
            future.cancel()

    def said(self) -> list[str]:
        return self._handler.said()

    async def close(self) -> None:
        with self._thread, suppress(BotError, TimeoutError):  # the first fault is the one to tell
            self._thread.interrupt()
            await asyncio.wait_for(self.call("close"), TIME_TO_CLOSE)

"""What runs in a Python bot's own process, at the other end of a `SubprocessHost`'s pipe.

It imports no asyncio, which would add megabytes to each bot.
"""

from __future__ import annotations

import faulthandler
import os
import sys
from collections.abc import Callable
from concurrent.futures import wait
from contextlib import suppress
from functools import partial
from typing import IO, Any, NamedTuple

from mantis_p2p.bots import faults
from mantis_p2p.bots.bot import BotError
from mantis_p2p.bots.faults import Method
from mantis_p2p.bots.handler import Handler
from mantis_p2p.bots.hosting.bot_thread import (
    LEAST_TO_LOAD,
    TICK,
    TIME_TO_CLOSE,
    BotThread,
    T,
    stopping,
)
from mantis_p2p.bots.loading import BotFactory, move_to

_GRACE = 1.0
"""The watchdog that needs no GIL is the coarser of the two, so it waits this much longer."""
_LONGEST_WATCHDOG = 1e6


class BotServer(NamedTuple):
    factory: BotFactory
    time_limit: float
    pipe: Any
    dump: str
    """The file for the traceback of a crash, or of a hang that holds the GIL."""

    def run(self) -> None:
        if self.factory.folder:
            move_to(self.factory.folder)
        with open(self.dump, "wb") as dump, BotThread(self.time_limit) as thread:
            faulthandler.enable(dump)
            with suppress(EOFError, OSError):
                self._serve(thread, dump)
            thread.interrupt()
            wait([thread.submit(handler.close) for handler in thread.handlers], TIME_TO_CLOSE)
        with suppress(OSError):
            os.unlink(self.dump)
        with suppress(OSError):
            sys.stderr.flush()
        os._exit(0)  # no thread that the bot started may keep this process alive

    def _serve(self, thread: BotThread, dump: IO[bytes]) -> None:
        try:
            making = partial(thread.make, self.factory)
            bot = _watched(thread, making, max(self.time_limit, LEAST_TO_LOAD), dump)
            thread.handlers = (handler := Handler(bot),)
            self.pipe.send(((handler.ears, faults.file_of(bot, Method.DECIDE)), []))
            while not stopping.is_set():
                if self.pipe.poll(4 * TICK):  # seldom, since a bot mostly waits here
                    job = partial(self.pipe.recv(), handler)
                    self.pipe.send((_watched(thread, job, self.time_limit, dump), handler.said()))
        except BotError as error:
            self.pipe.send(error)


def _watched(thread: BotThread, job: Callable[[], T], limit: float, dump: IO[bytes]) -> T:
    # A bot that holds the GIL stops this thread too. Then the watchdog runs out, and ends us.
    patience = min(limit + _GRACE, _LONGEST_WATCHDOG)
    reset_watchdog = partial(faulthandler.dump_traceback_later, patience, file=dump, exit=True)
    reset_watchdog()
    try:
        return thread.run(job, each_tick=reset_watchdog)
    finally:
        faulthandler.cancel_dump_traceback_later()

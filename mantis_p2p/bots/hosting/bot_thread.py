"""A thread for bots to run on, so that a slow one stalls nothing and a hung one is noticed."""

from __future__ import annotations

import ctypes
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from queue import SimpleQueue
from typing import Any, TypeVar

from mantis_p2p.bots.bot import Bot, BotError
from mantis_p2p.bots.handler import Handler
from mantis_p2p.bots.loading import BotFactory

T = TypeVar("T")

TICK = 0.05
"""Seconds between looks at the clock."""
LEAST_TO_LOAD = 30.0
"""A bot may import something large, however short its limit for a decision."""
TIME_TO_CLOSE = 1.0
"""What a bot is given when its game is broken off."""

_LONGEST_TICK = 1.0

stopping = threading.Event()
"""Set in a `BotProcess` whose parent has finished with it, or has died."""


class BotThread:
    """Runs jobs in order. Whoever waits for one calls `check` every `TICK`."""

    def __init__(self, time_limit: float) -> None:
        if not time_limit > 0:
            raise ValueError("the time limit must be above zero")
        self.handlers: Sequence[Handler] = ()
        """The bots that the jobs are calling."""
        self._limit = time_limit
        self._loading: tuple[BotFactory] | None = None
        self._watched: object = None
        self._waited, self._checked = 0.0, time.monotonic()
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        self._busy = False
        self._thread = threading.Thread(target=self._work, name="bot", daemon=True)
        self._thread.start()

    def __enter__(self) -> BotThread:
        return self

    def __exit__(self, *_error: object) -> None:
        self.interrupt()
        self._jobs.put(None)

    def submit(self, job: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        self._jobs.put((job, future))
        return future

    def run(self, job: Callable[[], T], each_tick: Callable[[], object] = lambda: None) -> T:
        future = self.submit(job)
        while not wait([future], TICK).done:
            each_tick()
            self.check()
            if stopping.is_set():
                raise BotError("stopped")
        return future.result()

    def make(self, factory: BotFactory, seed: str | None = None) -> Bot:
        """For a job to call: load a bot, under watch."""
        self._loading = (factory,)  # a new object each time, as a handler's call is
        try:
            return factory.make(seed)
        finally:
            self._loading = None

    def check(self) -> None:
        """Raise `BotError` if one call has gone on for too long."""
        thread = self._thread.ident or 0
        if loading := self._loading:
            limit = max(self._limit, LEAST_TO_LOAD)
            if self._time_on(loading) > limit:
                raise loading[0].hung(thread, limit)
        for handler in self.handlers:
            if (call := handler.call) and self._time_on(call) > self._limit:
                raise handler.hung(call, thread, self._limit)

    def interrupt(self) -> None:
        """Break off the job in progress, which might otherwise spin for ever."""
        if self._busy:
            self._busy = False
            ident, error = ctypes.c_ulong(self._thread.ident or 0), ctypes.py_object(SystemExit)
            ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, error)
            for handler in self.handlers:
                handler.wake()

    def _time_on(self, call: object) -> float:
        # Counted tick by tick, so that time under a closed lid is not held against the bot.
        now = time.monotonic()
        step, self._checked = min(now - self._checked, _LONGEST_TICK), now
        self._waited = self._waited + step if call is self._watched else 0.0
        self._watched = call
        return self._waited

    def _work(self) -> None:
        while item := self._jobs.get():
            job, future = item
            if future.set_running_or_notify_cancel():
                try:
                    self._busy = True
                    result = job()
                    self._busy = False
                except BaseException as error:
                    self._busy = False
                    future.set_exception(error)
                else:
                    future.set_result(result)

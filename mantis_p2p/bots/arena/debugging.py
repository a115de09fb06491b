"""One game of a run, on the main thread of this process, where debuggers and profilers look."""

from __future__ import annotations

import faulthandler
import signal
import sys
import threading
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from mantis_p2p.bots.arena.batch import Batch, NotLoaded, Played
from mantis_p2p.bots.arena.plan import ArenaPlan, Seating
from mantis_p2p.bots.bot import Bot, BotError
from mantis_p2p.bots.handler import Handler
from mantis_p2p.bots.hosting.bot_thread import TICK
from mantis_p2p.bots.loading import BotFactory
from mantis_p2p.rules import Game

_DEBUGGERS = ("bdb", "pydevd")
"""The modules under pdb and its kin, and under the debuggers of VS Code and PyCharm."""
_STDERR = 2


def play_here(
    plan: ArenaPlan, number: int, post_mortem: bool = False
) -> tuple[Played, list[tuple[Seating, Game]]]:
    """A failure's traceback goes to standard error, as does Ctrl-C's. Raises `NotLoaded`."""
    if not faulthandler.is_enabled():
        faulthandler.enable(_STDERR)
    timekeeper = _MainThread(plan.time_limit)
    batch = Batch(plan, range(number, number + 1), timekeeper)
    try:
        batch.load()
    except BotError as error:
        _show(error, post_mortem)
        raise NotLoaded(str(error)) from None
    try:
        with timekeeper.watching():
            batch.play()
    except BotError as error:
        _show(error, post_mortem)
        return batch.failed(timekeeper.too_slow or error), []
    except KeyboardInterrupt as interruption:
        if timekeeper.too_slow is None:
            _show(interruption, post_mortem)
            raise
        if timekeeper.is_users_python:
            _show(TimeoutError().with_traceback(interruption.__traceback__), post_mortem)
        return batch.failed(timekeeper.too_slow), []
    return batch.played, batch.last_deal


def _show(error: BaseException, post_mortem: bool) -> None:
    """What the bot raised, without our own errors around it. A wrong answer has no traceback."""
    while isinstance(error, BotError):
        if error.__cause__ is None:
            return
        error = error.__cause__
    traceback.print_exception(error)
    if post_mortem:
        import pdb  # not at the top: once it is imported, `_MainThread` keeps no time

        pdb.post_mortem(error.__traceback__)


class _MainThread:
    """Interrupts a call that goes on for too long, unless a debugger may be what holds it up."""

    def __init__(self, time_limit: float) -> None:
        self.handlers: Sequence[Handler] = ()
        self.too_slow: BotError | None = None
        self.is_users_python = False
        """Whether the bot that was too slow is, so that a traceback would show its lines."""
        self._limit = time_limit
        self._done = threading.Event()

    def make(self, factory: BotFactory, seed: str | None = None) -> Bot:
        return factory.make(seed)

    @contextmanager
    def watching(self) -> Iterator[None]:
        # A command that a script starts in the background would ignore the interruption.
        before = signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Thread(target=self._watch, args=(threading.get_ident(),), daemon=True).start()
        try:
            yield
        finally:
            self._done.set()
            signal.signal(signal.SIGINT, before)

    def _watch(self, main: int) -> None:
        watched, waited = None, 0.0
        while not self._done.wait(TICK) and sys.modules.keys().isdisjoint(_DEBUGGERS):
            for handler in self.handlers:
                if call := handler.call:
                    watched, waited = call, waited + TICK if call is watched else 0.0
                    if waited > self._limit:
                        self.too_slow = handler.hung(call, main, self._limit)
                        self.is_users_python = bool(handler.bot._import_folder)
                        _interrupt(main)
                        handler.wake()
                        return


def _interrupt(thread: int) -> None:
    """With a real signal, which also ends a sleep."""
    if sys.platform == "win32":
        signal.raise_signal(signal.SIGINT)
    else:
        signal.pthread_kill(thread, signal.SIGINT)

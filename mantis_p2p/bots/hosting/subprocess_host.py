"""A process of its own for a Python bot, which then cannot stall or crash the table's."""

from __future__ import annotations

import asyncio
import faulthandler
import gettext
import multiprocessing
import os
import re
import signal
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import wait
from contextlib import suppress
from functools import partial
from gettext import gettext as _
from multiprocessing.connection import wait as ready
from pathlib import Path
from typing import IO, Any, NamedTuple

from mantis_p2p.bots import faults
from mantis_p2p.bots.bot import BotError
from mantis_p2p.bots.handler import Handler
from mantis_p2p.bots.hosting.bot_thread import LEAST_TO_LOAD, TICK, TIME_TO_CLOSE, BotThread
from mantis_p2p.bots.loading import BotFactory
from mantis_p2p.rules import State, View, decode_pack

_GRACE = 1.0
"""The watch that needs no GIL is the coarser of the two, so it waits this much longer."""
_LONGEST_WATCH = 1e6
_FRAME = re.compile(r'^ +File "(.*)", line (\d+) in ', re.MULTILINE)


class _PickledView(NamedTuple):
    """A view whose pack goes as its text, so that a card is the same object in every view."""

    state: State
    seat: int | None
    seen: dict[int, int]
    pack: bytes

    @classmethod
    def of(cls, view: View) -> _PickledView:
        state = view.state.copy()
        del state.pack
        return cls(state, view.seat, view.seen, view.pack.encoded)

    def arrive(self) -> View:
        self.state.pack = decode_pack(self.pack)
        return View(self.state, self.seat, self.seen)


class SubprocessHost:
    """The table's end: a `BotHost`."""

    def __init__(self, factory: BotFactory, time_limit: float) -> None:
        self.name, self._file, self._limit = factory.spec, factory.path, time_limit
        self._said: list[str] = []
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        listening, self._wanted = context.Pipe(duplex=False)
        handle, self._dump = tempfile.mkstemp(prefix="mantis-bot-")
        os.close(handle)
        domain = gettext.textdomain()
        speech = (domain, gettext.bindtextdomain(domain))
        child = _BotProcess(factory, time_limit, theirs, listening, self._dump, speech)
        self._process = context.Process(target=child.live)
        self._process.start()
        theirs.close()
        listening.close()
        try:
            loading = faults.not_loaded(self.name)
            self.listens, self._file = self._answer(loading, max(time_limit, LEAST_TO_LOAD))
        except BaseException:
            self._end()
            raise

    async def call(self, method: str, *arguments: Any) -> Any:
        if method == "move" and (ask := arguments[0].ask):
            what = faults.at_decision(self.name, ask.kind, arguments[0].turn)
        else:
            own_name = {"catch_up": "hear", "tell_chat": "hear_chat"}.get(method, method)
            what = faults.in_method(self.name, own_name)
        sent = [_PickledView.of(each) if isinstance(each, View) else each for each in arguments]
        return await asyncio.to_thread(self._exchange, (method, sent), what)

    def said(self) -> list[str]:
        said, self._said = self._said, []
        return said

    async def close(self) -> None:
        await asyncio.to_thread(self._end)

    def _exchange(self, request: object, what: str) -> Any:
        with suppress(OSError):  # if it has gone, that shows in the answer
            self._pipe.send(request)
        return self._answer(what, self._limit)

    def _answer(self, what: str, limit: float) -> Any:
        try:
            answer = self._pipe.recv()
        except (EOFError, OSError):
            raise self._death(what, limit) from None
        if isinstance(answer, BotError):
            raise answer
        result, said = answer
        self._said += said
        return result

    def _death(self, what: str, limit: float) -> BotError:
        dump = ""
        with suppress(OSError):
            dump = Path(self._dump).read_text(encoding="unicode_escape", errors="replace")
        lines = (line for file, line in _FRAME.findall(dump) if file == self._file)
        where = next((f"{self._file}:{line}" for line in lines), None)  # the innermost is first
        if dump.startswith("Timeout"):
            return faults.failure(where, what, faults.too_slow(limit))
        return faults.failure(where, what, _("Its process crashed, or was ended."))

    def _end(self) -> None:
        self._wanted.close()
        self._process.join(TIME_TO_CLOSE + _GRACE)
        self._process.kill()
        self._process.join()
        Path(self._dump).unlink(missing_ok=True)


class _BotProcess(NamedTuple):
    """The bot's end."""

    factory: BotFactory
    time_limit: float
    pipe: Any
    wanted: Any
    """Closes when the table has finished with the bot, or its process has gone."""
    dump: str
    speech: tuple[str, str]

    def live(self) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the table's process to act on
        gettext.bindtextdomain(*self.speech)
        gettext.textdomain(self.speech[0])
        os.dup2(2, 1)
        sys.stdout = sys.stderr
        with suppress(OSError):
            sys.stdin = os.fdopen(0, closefd=False)  # for breakpoint()
        with open(self.dump, "wb") as dump, BotThread(self.time_limit) as thread:
            faulthandler.enable(dump)
            with suppress(EOFError, OSError):
                self._serve(thread, dump)
            thread.interrupt()
            wait([thread.submit(handler.close) for handler in thread.handlers], TIME_TO_CLOSE)
        with suppress(OSError):
            os.unlink(self.dump)
        sys.stderr.flush()
        os._exit(0)  # no thread that the bot started may keep this process alive

    def _serve(self, thread: BotThread, dump: IO[bytes]) -> None:
        try:
            making = partial(thread.make, self.factory)
            bot = self._run(thread, making, max(self.time_limit, LEAST_TO_LOAD), dump)
            thread.handlers = (handler := Handler(bot),)
            self.pipe.send(((handler.listens, faults.file_of(bot, "decide")), []))
            while self.wanted not in ready([self.pipe, self.wanted]):
                method, sent = self.pipe.recv()
                arguments = [a.arrive() if isinstance(a, _PickledView) else a for a in sent]
                job = partial(getattr(handler, method), *arguments)
                self.pipe.send((self._run(thread, job, self.time_limit, dump), handler.said()))
        except BotError as error:
            self.pipe.send(error)

    def _run(self, thread: BotThread, job: Callable[[], Any], limit: float, dump: IO[bytes]) -> Any:
        # A bot that holds the GIL stops this loop too. Then the watch runs out, and ends us.
        patience = min(limit + _GRACE, _LONGEST_WATCH)
        wind_up = partial(faulthandler.dump_traceback_later, patience, file=dump, exit=True)
        wind_up()
        try:
            future = thread.submit(job)
            while not wait([future], TICK).done:
                wind_up()
                thread.check()
                if ready([self.wanted], 0):
                    raise EOFError
            return future.result()
        finally:
            faulthandler.cancel_dump_traceback_later()

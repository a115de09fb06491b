"""A process of its own for a Python bot, which then cannot stall or crash the table's."""

from __future__ import annotations

import asyncio
import io
import multiprocessing
import os
import pickle
import re
import tempfile
from collections.abc import Callable
from contextlib import suppress
from gettext import gettext as _
from pathlib import Path
from typing import Any, cast

from mantis_p2p.bots import faults
from mantis_p2p.bots.bot import BotError
from mantis_p2p.bots.faults import Call
from mantis_p2p.bots.handler import Handler
from mantis_p2p.bots.hosting.bot_process import BotProcess, end_processes
from mantis_p2p.bots.hosting.bot_server import BotServer
from mantis_p2p.bots.hosting.bot_thread import LEAST_TO_LOAD
from mantis_p2p.bots.hosting.host import BotHost, T
from mantis_p2p.bots.loading import BotFactory
from mantis_p2p.rules import Pack, decode_pack


class SubprocessHost(BotHost):
    def __init__(self, factory: BotFactory, time_limit: float) -> None:
        self.name, self._file, self._limit = factory.spec, factory.path, time_limit
        self._said: list[str] = []
        self._pipe, theirs = multiprocessing.Pipe()
        handle, self._dump = tempfile.mkstemp(prefix="mantis-bot-")
        os.close(handle)
        self._process = BotProcess(target=BotServer(factory, time_limit, theirs, self._dump).run)
        with theirs:
            self._process.start()

    async def _load(self) -> None:
        what, limit = faults.not_loaded(self.name), max(self._limit, LEAST_TO_LOAD)
        ears, self._file = await asyncio.to_thread(self._answer, what, limit)
        self.listens, self.hears_statements, self.converses = ears

    def said(self) -> list[str]:
        said, self._said = self._said, []
        return said

    async def close(self) -> None:
        await asyncio.shield(asyncio.to_thread(self._end))

    async def _run(self, job: Callable[[Handler], T], call: Call) -> T:
        what = call.failed(self.name)
        return cast(T, await asyncio.to_thread(self._exchange, _pickled(job), what))

    def _exchange(self, request: bytes, what: str) -> Any:
        with suppress(OSError):  # if it has gone, that shows in the answer
            self._pipe.send_bytes(request)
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
        dump = b""
        with suppress(OSError):
            dump = Path(self._dump).read_bytes()
        # The innermost frame is first. Its path has what is not ASCII escaped, and nothing else.
        path = re.escape((self._file or "").encode("ascii", "backslashreplace"))
        frame = re.search(rb'File "%b", line (\d+) in ' % path, dump)
        where = f"{self._file}:{int(frame[1])}" if frame else None
        if dump.startswith(b"Timeout"):
            return faults.failure(where, what, faults.too_slow(limit))
        return faults.failure(where, what, _("Its process crashed, or was ended."))

    def _end(self) -> None:
        end_processes([self._process])
        self._process.join()
        with suppress(OSError):
            os.unlink(self._dump)


def _pickled(job: object) -> bytes:
    """A pack goes as its text, so that a card is the same object in every view."""
    pickler = pickle.Pickler(buffer := io.BytesIO())
    pickler.dispatch_table = {Pack: lambda pack: (decode_pack, (pack.encoded,))}
    pickler.dump(job)
    return buffer.getvalue()

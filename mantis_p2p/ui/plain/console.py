"""Standard input and output as lines, without blocking the event loop."""

import asyncio
import shutil
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from io import BufferedReader
from queue import SimpleQueue
from typing import cast

from mantis_p2p.ui.keystrokes import without_escapes
from mantis_p2p.ui.text import wrap
from mantis_p2p.ui.theme import Theme, as_ascii

LONGEST_LINE = 8192
"""Bytes. The rest of a longer line is dropped."""


class Console:
    def __init__(self, theme: Theme) -> None:
        self.attended = bool(sys.stdin and sys.stdin.isatty())
        self._ascii = theme.ascii
        self._unread = b""
        self._line: asyncio.Future[str | None] | None = None
        self._reading = False
        self._question: list[tuple[str, int]] = []

    def write(self, text: str = "", depth: int = 0) -> None:
        """Rows after the first are indented, so that nobody's words can start a line."""
        rows = [text]
        if sys.stdout.isatty():
            rows = wrap(text, max(20, shutil.get_terminal_size().columns - 1 - 2 * depth), "    ")
        for row in rows:
            print("  " * depth + (as_ascii(row) if self._ascii else row), flush=True)

    def ask(self, question: str, answers: Sequence[tuple[str, int]] = ()) -> None:
        """Write what the next line will answer: a question, and rows with their depths."""
        self._question = [(question, 0), *answers] if question else list(answers)
        self._write_question()

    def repeat_after_suspension(self) -> None:
        """After Ctrl-Z and `fg`, the question has scrolled away behind the shell's lines."""
        if sys.platform != "win32" and self.attended:
            asyncio.get_running_loop().add_signal_handler(signal.SIGCONT, self._write_question)

    def _write_question(self) -> None:
        for text, depth in self._question:
            self.write(text, depth)

    def ring(self) -> None:
        if sys.stdout.isatty():
            print("\a", end="", flush=True)

    def peek(self) -> asyncio.Future[str | None]:
        """The next line, or None at the end of the input. It stays the next until `take`."""
        loop = asyncio.get_running_loop()
        if self._line is None:
            self._line = loop.create_future()
        if not (self._line.done() or self._reading):
            self._reading = True
            # A daemon, because nothing can wake a thread that waits for a key.
            threading.Thread(target=self._fetch, args=(loop,), daemon=True).start()
        return self._line

    def take(self) -> str | None:
        line, self._line, self._question = self.peek().result(), None, []
        return line

    async def read(self) -> str | None:
        await asyncio.wait([self.peek()])
        return self.take()

    def put(self, line: str | None) -> None:
        """Act as if this had been typed."""
        if self._line is None or self._line.done():
            self._line = asyncio.get_running_loop().create_future()
        self._line.set_result(line)

    async def run_blocking(self, reader: Callable[[Iterator[str]], None]) -> None:
        """Run, on a thread, a function that blocks as it reads lines."""
        loop, wanted = asyncio.get_running_loop(), asyncio.Event()
        answers: SimpleQueue[str | None] = SimpleQueue()

        def next_line() -> str | None:
            loop.call_soon_threadsafe(wanted.set)
            return answers.get()

        async def serve() -> None:
            while await wanted.wait():
                wanted.clear()
                answers.put(await self.read())

        serving = asyncio.create_task(serve())
        try:
            await asyncio.to_thread(reader, iter(next_line, None))
        finally:
            serving.cancel()
            answers.put(None)

    def _fetch(self, loop: asyncio.AbstractEventLoop) -> None:
        line = self._next_line()
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(self._fetched, line)

    def _fetched(self, line: str | None) -> None:
        self._reading = False
        self.put(line)

    def _next_line(self) -> str | None:
        if sys.stdin is None:
            return None
        # Not sys.stdin.readline: its lock, held by a daemon thread, aborts Python's shutdown.
        source = cast(BufferedReader, sys.stdin.buffer).raw
        while b"\n" not in self._unread:
            try:
                more = source.read(4096)
            except (OSError, ValueError):
                more = b""
            if not (more or self._unread):
                return None
            self._unread = self._unread[:LONGEST_LINE] + (more or b"\n")
        line, _newline, self._unread = self._unread.partition(b"\n")
        return clean(line.decode(sys.stdin.encoding, "replace"))


def clean(line: str) -> str:
    """A line as its author meant it: with no byte order mark, stray key or outer space."""
    return without_escapes(line.lstrip("\ufeff")).strip()

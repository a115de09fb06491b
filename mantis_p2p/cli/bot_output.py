"""Where the prints of bots go. Descriptors are redirected, so their processes follow too."""

import atexit
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import TextIO

MAX_SIZE = 1024 * 1024

_STDOUT, _STDERR = 1, 2
_CHUNK = 64 * 1024
_END = b"\0"
_TIME_TO_DRAIN = 2.0


@contextmanager
def to_stderr() -> Iterator[TextIO]:
    """Yields the true standard output, which is kept for the result."""
    try:
        with _redirected(sys.stdout, _STDOUT, _STDERR) as output, redirect_stdout(sys.stderr):
            yield output
    finally:
        # Registered last, so run first: before any exit hook of the bot's.
        atexit.register(os.dup2, _STDERR, _STDOUT)


class OutputFile:
    """Keeps the newest `MAX_SIZE` bytes of what bots print while the full screen is up."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.written = False
        self._ending = False

    @contextmanager
    def collecting(self) -> Iterator[None]:
        """`sys.stderr` stays on the terminal: no user's bot runs in this process."""
        reading, writing = os.pipe()
        copying = threading.Thread(target=self._copy, args=(reading,), daemon=True)
        copying.start()
        try:
            with _redirected(sys.stderr, _STDERR, writing) as terminal, redirect_stderr(terminal):
                yield
        finally:
            # The pipe itself does not end while multiprocessing's helper process holds it.
            self._ending = True
            with suppress(OSError):
                os.write(writing, _END)
            os.close(writing)
            copying.join(_TIME_TO_DRAIN)

    def _copy(self, pipe: int) -> None:
        while data := os.read(pipe, _CHUNK):
            is_last = self._ending and data.endswith(_END)
            if data := data[:-1] if is_last else data:
                with suppress(OSError):  # a full disk must not block a bot that prints
                    self._append(data)
            if is_last:
                break
        os.close(pipe)

    def _append(self, data: bytes) -> None:
        heading = "" if self.written else time.strftime("\n--- %Y-%m-%d %H:%M:%S ---\n")
        data = heading.encode() + data
        with open(self.path, "a+b") as file:
            if file.tell() + len(data) > MAX_SIZE:
                file.seek(-(MAX_SIZE // 2), os.SEEK_END)
                data = file.read() + data
                file.truncate(0)
            file.write(data)
        self.written = True


@contextmanager
def _redirected(stream: TextIO, descriptor: int, target: int) -> Iterator[TextIO]:
    """Yields a stream that writes where the descriptor used to."""
    stream.flush()
    with open(os.dup(descriptor), "w", 1, stream.encoding, "replace") as kept:
        os.dup2(target, descriptor)
        try:
            yield kept
        finally:
            with suppress(OSError):
                stream.flush()
            os.dup2(kept.fileno(), descriptor)

"""Giving the terminal back when the program is suspended, and taking it again."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from prompt_toolkit.application import in_terminal

from mantis_p2p.ui.signals import handled

if sys.platform == "win32":

    @contextmanager
    def suspending() -> Iterator[Callable[[], None]]:
        """Windows has no job control."""
        yield lambda: None

else:
    import termios

    @contextmanager
    def suspending() -> Iterator[Callable[[], None]]:
        """While this lasts SIGTSTP suspends in good order. It gives what Ctrl-Z should call."""
        loop = asyncio.get_running_loop()
        shells_modes = termios.tcgetattr(sys.stdin)
        under_way: set[asyncio.Task[None]] = set()

        def start(process: int) -> None:
            if not under_way:
                under_way.add(task := loop.create_task(_suspend(process, shells_modes)))
                task.add_done_callback(under_way.discard)

        with handled(signal.SIGTSTP, lambda *_: loop.call_soon_threadsafe(start, os.getpid())):
            yield lambda: start(0)  # the whole job, as the terminal's own Ctrl-Z would

    async def _suspend(process: int, shells_modes: list[Any]) -> None:
        # If a parent has stopped first, the shell has the terminal, and touching it sends SIGTTOU.
        on_touching = signal.signal(signal.SIGTTOU, signal.SIG_IGN)
        async with in_terminal():
            termios.tcsetattr(sys.stdin, termios.TCSANOW, shells_modes)
            signal.signal(signal.SIGTTOU, on_touching)
            with handled(signal.SIGTSTP, signal.SIG_DFL), handled(signal.SIGTERM, signal.SIG_DFL):
                os.kill(process, signal.SIGTSTP)
                await _wait_for_the_foreground()

    async def _wait_for_the_foreground() -> None:
        """After `bg` the game goes on unseen, and keeps its links."""
        with suppress(OSError):  # the terminal is gone, or has no job control
            while os.tcgetpgrp(sys.stdin.fileno()) != os.getpgrp():
                await asyncio.sleep(0.1)

"""A Python process for users' bots: one bot's at a table, or a worker of the arena."""

from __future__ import annotations

import gettext
import io
import multiprocessing
import os
import sys
import threading
from collections.abc import Iterable
from contextlib import suppress
from multiprocessing.connection import wait
from multiprocessing.context import SpawnProcess
from time import monotonic

from mantis_p2p.bots.hosting.bot_thread import TIME_TO_CLOSE, stopping
from mantis_p2p.bots.process_tree import ProcessTree, become_root

_TIME_TO_EXIT = TIME_TO_CLOSE + 1.0


class BotProcess(SpawnProcess):
    """Its target should return once `stopping` is set. Nothing that it starts outlives it."""

    def start(self) -> None:
        domain = gettext.textdomain()
        self._catalogue = domain, gettext.bindtextdomain(domain)
        # Written to once the process is in its tree, and closed when we finish with it or die.
        self._from_parent, to_child = multiprocessing.Pipe(duplex=False)
        with self._from_parent:
            super().start()
            assert self.pid
            self._to_child, self._tree = to_child, ProcessTree(self.pid)
            to_child.send(None)

    def run(self) -> None:
        become_root()
        try:
            self._from_parent.recv()
        except (EOFError, OSError):
            return
        threading.Thread(target=self._wait_for_stop, daemon=True).start()
        gettext.bindtextdomain(*self._catalogue)
        gettext.textdomain(self._catalogue[0])
        _set_streams()
        super().run()

    def _wait_for_stop(self) -> None:
        with suppress(EOFError, OSError):
            self._from_parent.recv()
        stopping.set()


def end_processes(processes: Iterable[BotProcess]) -> None:
    """Give them a moment to close their bots, and then kill them with all that they started."""
    started = [process for process in processes if hasattr(process, "_tree")]
    for process in started:
        process._to_child.close()
    deadline = monotonic() + _TIME_TO_EXIT
    for process in started:
        wait([process.sentinel], max(0, deadline - monotonic()))
        process._tree.kill()
        process.kill()  # it may not have come to lead its group yet


def _set_streams() -> None:
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    if not os.isatty(2) and isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")
    # For breakpoint(), unless its prompt would be hidden while it took the player's keys.
    if os.isatty(2) or not os.isatty(0):
        with suppress(OSError):
            sys.stdin = os.fdopen(0, closefd=False)

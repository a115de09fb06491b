"""The processes in which an arena plays on several cores."""

from __future__ import annotations

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager, suppress
from gettext import gettext as _
from multiprocessing.context import SpawnContext
from typing import Any

from mantis_p2p.bots.arena.batch import Played, check_bots, play_batch
from mantis_p2p.bots.arena.plan import ArenaPlan
from mantis_p2p.bots.bot import BotError
from mantis_p2p.bots.hosting.bot_process import BotProcess, end_processes


class _Workers(SpawnContext):
    """Makes the processes of a pool, and keeps them."""

    def __init__(self) -> None:
        self.processes: list[BotProcess] = []

    def Process(self, **arguments: Any) -> BotProcess:  # type: ignore[override]
        self.processes.append(BotProcess(**arguments))
        return self.processes[-1]

    @contextmanager
    def suspended_with_us(self) -> Iterator[None]:
        """Ctrl-Z does not reach them, since each leads a session of its own."""
        if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
            yield
            return

        def send(number: int) -> None:
            for group in filter(None, (process.pid for process in self.processes)):
                with suppress(OSError):
                    os.killpg(group, number)

        def suspend(*_signal: object) -> None:
            send(signal.SIGSTOP)
            signal.signal(signal.SIGTSTP, before)
            signal.raise_signal(signal.SIGTSTP)
            signal.signal(signal.SIGTSTP, suspend)
            send(signal.SIGCONT)

        before = signal.signal(signal.SIGTSTP, suspend)
        try:
            yield
        finally:
            signal.signal(signal.SIGTSTP, before)


@contextmanager
def pool_of(plan: ArenaPlan, jobs: int) -> Iterator[Callable[[range], Future[Played]]]:
    workers = _Workers()
    pool = ProcessPoolExecutor(jobs, workers)
    _hush_closed_pipe(pool)
    try:
        with workers.suspended_with_us():
            try:
                checked = pool.submit(check_bots, plan)
                # Start the rest now: on Windows, starting one while another dies is an error.
                others = [pool.submit(os.getpid) for _job in range(1, jobs)]
                checked.result()
                wait(others)
            except BrokenExecutor:
                raise BotError(worker_died()) from None
            yield lambda numbers: pool.submit(play_batch, plan, numbers)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
        end_processes(workers.processes)


def _hush_closed_pipe(pool: ProcessPoolExecutor) -> None:
    """On Windows a broken pool closes its pipe under its own writer, which prints a traceback."""
    queue: Any = getattr(pool, "_call_queue", None)
    if complain := getattr(queue, "_on_queue_feeder_error", None):

        def unless_closed(error: Exception, item: object) -> None:
            if not getattr(pool, "_broken", False):
                complain(error, item)

        queue._on_queue_feeder_error = unless_closed


def worker_died() -> str:
    return _("A worker process died. A bot may have crashed it, or used all the memory.")

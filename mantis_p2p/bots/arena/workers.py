"""Sharing out an arena's games: to this process, to all its cores, or to a Dask cluster."""

from __future__ import annotations

import gettext
import logging
import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import partial
from gettext import gettext as _
from typing import Any

from mantis_p2p.bots.arena import batch
from mantis_p2p.bots.arena.batch import ArenaPlan, play_batch
from mantis_p2p.bots.arena.tally import Tally
from mantis_p2p.bots.bot import BotError

MOST_JOBS = 61 if os.name == "nt" else 1024
"""Windows cannot wait for more processes at once."""
CONNECT_WITHIN = 10.0

_LARGEST_BATCH = 50
_BATCHES_A_WORKER = 25
_AHEAD_A_WORKER = 16
_TIME_TO_STOP = 3.0


class ClusterError(Exception):
    """Dask is missing, or the cluster cannot do the work. The message says which."""


def all_cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return min(MOST_JOBS, len(usable(0)) if usable else os.cpu_count() or 1)


def on_cores(plan: ArenaPlan, games: int, jobs: int) -> Generator[Tally, None, None]:
    """The tallies of one batch after another. Raises `BotError` for the first game that fails."""
    jobs = min(jobs, games)
    if jobs == 1:
        yield from (_checked(play_batch(plan, numbers)) for numbers in _batches(games, 1))
        return
    context = multiprocessing.get_context("spawn")
    listening, wanted = context.Pipe(duplex=False)
    domain = gettext.textdomain()
    start = (listening, domain, gettext.bindtextdomain(domain))
    pool = ProcessPoolExecutor(jobs, context, initializer=_start_worker, initargs=start)
    try:
        yield from _in_order(lambda numbers: pool.submit(play_batch, plan, numbers), games, jobs)
    except BrokenExecutor:
        message = _("A worker process died. A bot may have crashed it, or used all the memory.")
        raise BotError(message) from None
    finally:
        wanted.close()
        pool.shutdown(cancel_futures=True)
        listening.close()


def on_cluster(
    plan: ArenaPlan, games: int, address: str, tell: Callable[[str], None]
) -> Generator[Tally, None, None]:
    """As `on_cores`. Raises `ClusterError` too."""
    try:
        import distributed
    except ImportError:
        message = _("--scheduler needs Dask. In a clone of mantis-p2p: pip install '.[cluster]'")
        raise ClusterError(message) from None
    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # its failures are told below
    connect: Callable[..., Any] = distributed.Client
    try:
        with connect(address, timeout=CONNECT_WITHIN, set_as_default=False) as client:
            if not client.nthreads():
                tell(_("Waiting for a worker: dask worker {address}").format(address=address))
                client.wait_for_workers(1)
            submit = partial(client.submit, play_batch, plan, pure=False)
            yield from _in_order(submit, games, len(client.nthreads()) or 1)
    except BotError:
        raise
    except Exception as error:
        message = _("The Dask cluster at {address} could not play the games: {error}")
        problem = str(error).partition("\n")[0] or type(error).__name__
        raise ClusterError(message.format(address=address, error=problem)) from None


def _batches(games: int, workers: int) -> Iterable[range]:
    size = max(1, min(_LARGEST_BATCH, games // (workers * _BATCHES_A_WORKER)))
    return (range(first, min(first + size, games)) for first in range(0, games, size))


def _in_order(
    submit: Callable[[range], Any], games: int, workers: int
) -> Generator[Tally, None, None]:
    """In order, so that even the failure that is reported does not depend on the workers."""
    ahead: deque[Any] = deque()
    for numbers in _batches(games, workers):
        ahead.append(submit(numbers))
        if len(ahead) > workers * _AHEAD_A_WORKER:
            yield _checked(ahead.popleft().result())
    while ahead:
        yield _checked(ahead.popleft().result())


def _checked(result: Tally | str) -> Tally:
    if isinstance(result, str):
        raise BotError(result)
    return result


def _start_worker(listening: Any, domain: str, catalogues: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on
    gettext.bindtextdomain(domain, catalogues)
    gettext.textdomain(domain)
    threading.Thread(target=_stop_when_unwanted, args=(listening,), daemon=True).start()


def _stop_when_unwanted(listening: Any) -> None:
    """The pipe closes when the parent has finished, failed or been killed."""
    try:
        listening.recv_bytes()
    except (EOFError, OSError):
        batch.stopping.set()
    time.sleep(_TIME_TO_STOP)
    os._exit(1)

"""Sharing out an arena's games: to this process, to all its cores, or to a Dask cluster."""

from __future__ import annotations

import logging
import os
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from functools import partial
from gettext import gettext as _
from typing import Any

from mantis_p2p.bots.arena.batch import Played, check_bots, in_game, play_batch
from mantis_p2p.bots.arena.plan import ArenaPlan
from mantis_p2p.bots.bot import BotError

MOST_JOBS = 61 if os.name == "nt" else 1024
"""Windows cannot wait for more processes at once."""
CONNECT_WITHIN = 10.0

_LARGEST_BATCH = 50
_BATCHES_A_WORKER = 25
_SECONDS_A_BATCH = 0.5
_FASTEST_GROWTH = 10
"""Of one batch over the last, since a few games may all have been short."""
_AHEAD_A_WORKER = 16
_SUSPECTS_A_WORKER = 3
"""Batches that may have been in play when a worker died."""


class ClusterError(Exception):
    """Dask is missing, or the cluster cannot do the work. The message says which."""


def all_cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return min(MOST_JOBS, len(usable(0)) if usable else os.cpu_count() or 1)


def on_cores(plan: ArenaPlan, games: int, jobs: int) -> Generator[Played, None, None]:
    """One batch after another, of which only the first failure counts. Raises `BotError`."""
    jobs = min(jobs, games)
    # What a user's Python starts can be ended only with a process of its own.
    if jobs == 1 and not plan.runs_users_python:
        check_bots(plan)
        yield from _in_this_process(plan, games)
        return
    from mantis_p2p.bots.arena.pool import pool_of, worker_died  # measured at 10 ms

    end = 0
    with suppress(BrokenExecutor), pool_of(plan, jobs) as submit:
        for played in _in_order(submit, _batches(games, jobs), jobs):
            end = played.end
            yield played
        return
    # A worker died, and cannot say in which game. Played one by one, that game will show itself.
    suspects = range(end, min(games, end + _SUSPECTS_A_WORKER * jobs * _batch_size(games, jobs)))
    with pool_of(plan, 1) as submit:
        for number in suspects:
            try:
                yield submit(range(number, number + 1)).result()
            except BrokenExecutor:
                yield Played(number, failure=in_game(worker_died(), plan, number))
                return
    raise BotError(worker_died())


def on_cluster(
    plan: ArenaPlan, games: int, address: str, tell: Callable[[str], None]
) -> Generator[Played, None, None]:
    """As `on_cores`, but only the workers need be able to load the bots. Raises `ClusterError`."""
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
            workers = len(client.nthreads()) or 1
            yield from _in_order(submit, _batches(games, workers), workers)
    except Exception as error:
        message = _("The Dask cluster at {address} could not play the games: {error}")
        problem = str(error).partition("\n")[0] or type(error).__name__
        raise ClusterError(message.format(address=address, error=problem)) from None


def _in_this_process(plan: ArenaPlan, games: int) -> Iterator[Played]:
    """With no load to share, batches only show progress. Each costs as much as two quick games."""
    first, size = 0, 1
    while first < games:
        began = time.perf_counter()
        played = play_batch(plan, range(first, min(first + size, games)))
        growth = _SECONDS_A_BATCH / (time.perf_counter() - began)
        first, size = first + size, max(1, int(size * min(growth, _FASTEST_GROWTH)))
        yield played


def _batch_size(games: int, workers: int) -> int:
    return max(1, min(_LARGEST_BATCH, games // (workers * _BATCHES_A_WORKER)))


def _batches(games: int, workers: int) -> Iterable[range]:
    size = _batch_size(games, workers)
    return (range(first, min(first + size, games)) for first in range(0, games, size))


def _in_order(
    submit: Callable[[range], Any], batches: Iterable[range], workers: int
) -> Iterator[Played]:
    """In order, so that even the failure that is reported does not depend on the workers."""
    ahead: deque[Any] = deque()
    for numbers in batches:
        ahead.append(submit(numbers))
        if len(ahead) > workers * _AHEAD_A_WORKER:
            yield ahead.popleft().result()
    while ahead:
        yield ahead.popleft().result()

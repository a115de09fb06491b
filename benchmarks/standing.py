"""What a standing table holds after many games, beside what it held after the first few."""

import re
import signal
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.figures import Effort, Figure
from benchmarks.footprint import family
from benchmarks.laptops import laptops
from tests.lan import until
from tests.session.seats import SHORT_PACK

_OWN_BOT = Path(__file__).parent.parent / "examples" / "walker.py"
_WARMING_UP = 10
"""One game in so many is played before the first look, for caches and pools to fill."""


class Held(NamedTuple):
    megabytes: float
    files: int
    threads: int
    processes: int


def measure(effort: Effort) -> Iterator[Figure]:
    few, held = max(1, effort.games // _WARMING_UP), []
    with laptops(2, SHORT_PACK) as table:
        standing = table.bot(1, _OWN_BOT, "--games", "forever", "--patience", "120")
        for games in (few, effort.games - few):
            guest = table.bot(2, "random", "--games", str(games))
            assert guest.ends(timeout=60 * games) == 0, guest.report()
            until(lambda: "Waiting" in standing.err.splitlines()[-1], why=standing.report)
            held.append(held_by(standing.pid))
        assert standing.out.count(": fair") == effort.games, standing.report()
        standing.send_signal(signal.SIGINT)
        standing.ends()
    early, late = held
    work = f"A standing table after {effort.games} games, %s / after {few}"
    yield Figure(work % "memory", late.megabytes, early.megabytes, "MB", 1.05)
    yield Figure(work % "open files", late.files, early.files, "files", 1)
    yield Figure(work % "threads", late.threads, early.threads, "threads")


def held_by(pid: int) -> Held:
    """By a process and all that it has started, once its files have stood still for a moment."""
    before = None
    while True:
        held = _held(family(pid))
        if before and held[1:] == before[1:]:
            return held
        before = held
        time.sleep(0.5)


def _held(pids: list[int]) -> Held:
    statuses = "".join(Path(f"/proc/{pid}/status").read_text("ascii") for pid in pids)
    resident, threads = (
        sum(map(int, re.findall(rf"{name}:\s*(\d+)", statuses))) for name in ("VmRSS", "Threads")
    )
    files = sum(len(list(Path(f"/proc/{pid}/fd").iterdir())) for pid in pids)
    return Held(resident * 1024 / 1e6, files, threads, len(pids))

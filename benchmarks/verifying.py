"""`mantis verify` from launch to exit, beside mentalpoker."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks import games, peers
from benchmarks.figures import Effort, Figure


def measure(effort: Effort) -> Iterator[Figure]:
    players = max(effort.players)
    with TemporaryDirectory() as folder:
        log = Path(folder, "game.mantis")
        log.write_bytes(games.typical(players, effort).log)
        rounds = [(*_verify(log), *peers.mentalpoker(players)) for _round in range(effort.rounds)]
    waited, cpu, whole, first_round = map(median, zip(*rounds, strict=True))
    work = f"`mantis verify`, {players} players"
    yield Figure(f"{work}, by the clock / mentalpoker", waited, whole, "s", 2)
    yield Figure(f"{work}, CPU / mentalpoker", cpu, whole, "s", 2)
    yield Figure(f"{work}, CPU / its first round alone", cpu, first_round, "s")


def _verify(log: Path) -> tuple[float, float]:
    """Seconds by the clock, and of CPU."""
    command = [sys.executable, "-m", "mantis_p2p", "verify", str(log)]
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}  # an installed package has its bytecode
    began, before = time.monotonic(), os.times()
    subprocess.run(command, env=env, stdout=subprocess.DEVNULL, check=True)
    waited, after = time.monotonic() - began, os.times()
    user = after.children_user - before.children_user
    return waited, user + after.children_system - before.children_system

"""Games in the open: `mantis arena` beside RLCard's UNO, and a search beside the released one."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

from benchmarks import peers
from benchmarks.figures import Effort, Figure

Python = Sequence[str]
"""The command that starts one."""

_OURS = (sys.executable, "-P")
_ENVIRONMENT = {
    "PYTHONPATH": str(Path(__file__).parents[1]),
    "PYTHONDONTWRITEBYTECODE": "",  # an installed package has its bytecode
}
_SAMPLES_A_VIEW = (1, 16)


def measure(effort: Effort) -> Iterator[Figure]:
    for players in effort.players:
        yield from _random_arena(players, effort)
    with peers.released() as released:
        for players in effort.players:
            for samples in _SAMPLES_A_VIEW:
                yield _sampling(players, samples, released, effort)
        for players in effort.players:
            yield _steady_arena(players, released, effort)


def _random_arena(players: int, effort: Effort) -> Iterator[Figure]:
    whole, first = (_arena(_OURS, "random", players, games) for games in (effort.arena_games, 1))
    decisions, in_first = _decisions(whole), _decisions(first)
    uno, unos, seconds, start_up = peers.uno(), [], 0.0, 0.0
    for _round in range(effort.rounds):
        # The machine's speed drifts, so UNO is timed on both sides of each run.
        unos.append(_time_uno(uno, decisions // 4))
        seconds += _cpu_time(whole)
        unos.append(_time_uno(uno, decisions // 4))
        start_up += _cpu_time(first)
    theirs = sum(made for made, _spent in unos) / sum(spent for _made, spent in unos)
    work = f"`mantis arena random --jobs 1`, {players} players"
    ours = effort.rounds * decisions / seconds
    yield Figure(f"{work} / RLCard's UNO", ours, theirs, "a second", 1.5, more_is_better=True)
    ours = effort.rounds * (decisions - in_first) / max(seconds - start_up, seconds / 100)
    yield Figure(f"{work}, less its start-up / RLCard's UNO", ours, theirs, "a second")


def _time_uno(play: Callable[[], int], at_least: int) -> tuple[int, float]:
    decisions, began = 0, time.process_time()
    while decisions < at_least:
        decisions += play()
    return decisions, time.process_time() - began


def _steady_arena(players: int, released: Python, effort: Effort) -> Figure:
    games = max(1, effort.arena_games // 10)
    sides = [_arena(python, "steady", players, games) for python in (_OURS, released)]
    seconds = [[_cpu_time(side) for side in sides] for _round in range(effort.rounds)]
    ours, theirs = (
        effort.rounds * _decisions(side) / sum(spent)
        for side, spent in zip(sides, zip(*seconds, strict=True), strict=True)
    )
    work = f"`mantis arena steady --jobs 1`, {players} players / the release"
    return Figure(work, ours, theirs, "a second", 0.5, more_is_better=True)


def _sampling(players: int, samples: int, released: Python, effort: Effort) -> Figure:
    script = [str(Path(__file__).with_name("sampled_games.py")), str(players), str(samples)]
    seconds, played = [0.0, 0.0], [0, 0]
    with ExitStack() as stack:
        sides = [stack.enter_context(_start([*python, *script])) for python in (_OURS, released)]
        for seed in range(effort.rounds**2):
            for place, side in enumerate(sides):
                assert side.stdin and side.stdout
                print(seed, file=side.stdin, flush=True)
                games, spent = json.loads(side.stdout.readline())
                played[place] += games
                seconds[place] += spent
    ours, theirs = (1000 * spent / games for spent, games in zip(seconds, played, strict=True))
    work = f"A sample and its play-out, {samples} from each view, {players} players / the release"
    return Figure(work, ours, theirs, "ms", 0.666)


def _arena(python: Python, bot: str, players: int, games: int) -> list[str]:
    flags = ["--jobs", "1", "--players", str(players), "--games", str(games)]
    return [*python, "-m", "mantis_p2p", "arena", bot, *flags]


def _decisions(arena: Sequence[str]) -> int:
    """From a run of its own, since the tables that a user gets do not have the count."""
    report = subprocess.check_output([*arena, "--json"], env=os.environ | _ENVIRONMENT)
    return int(json.loads(report)["decisions"])


def _cpu_time(command: Sequence[str]) -> float:
    """From launch to exit."""
    before = os.times()
    subprocess.run(command, env=os.environ | _ENVIRONMENT, capture_output=True, check=True)
    after = os.times()
    user = after.children_user - before.children_user
    return user + after.children_system - before.children_system


def _start(command: Sequence[str]) -> subprocess.Popen[str]:
    pipe, env = subprocess.PIPE, os.environ | _ENVIRONMENT
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, env=env, text=True)

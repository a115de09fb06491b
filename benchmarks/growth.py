"""The size of a log, and what a log or a pack costs when it is ten times as large."""

import json
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from statistics import mean, median
from typing import Any

import tomli_w

from benchmarks import games
from benchmarks.figures import Effort, Figure, cpu_time
from mantis_p2p import Bot, Decision, Option, View
from mantis_p2p.protocol.audit import audit
from mantis_p2p.rules import Pack, read_pack
from tests.protocol.table import Table

_ABOUT = 1.1
"""How far past linear "about ten times" may go."""
FIRST_MOVES = 30
_HARMLESS = ("peek", "trade", "heal", "cover", "call")
_LEAST_THREAT = {"name": "Gnat", "text": "Every pack needs one.", "strength": 1}
_LEAST_THREAT |= {"outcomes": [{"lose": 1}]}


def measure(effort: Effort) -> Iterator[Figure]:
    for players in effort.players:
        size = len(games.typical(players, effort).log) / 1000
        yield Figure(f"A typical log, {players} players / the limit", size, 1000, "kB", 1)
    yield from _logs(effort)
    yield from _packs(effort)


def _logs(effort: Effort) -> Iterator[Figure]:
    usual = games.typical(max(effort.players), effort)
    dawdler = partial(_Dawdler, size=(effort.growth - 1) * len(usual.log))  # the walk is the rest
    long = games.play(usual.players, 0, harmless(effort.pack), dawdler)
    times = len(long.log) / len(usual.log)
    jobs = (partial(_check, game.log) for game in (long, usual))
    yield from _compare(f"Checking a log {times:.1f} times as long", *jobs, times, effort)


def _packs(effort: Effort) -> Iterator[Figure]:
    files = [enlarged(effort.pack, times) for times in (effort.growth, 1)]
    pack = f"a pack with {effort.growth} times the cards"
    jobs = (partial(read_pack, file) for file in files)
    yield from _compare(f"Reading {pack}", *jobs, effort.growth, effort)
    players = min(effort.players)
    starts = [games.play(players, 0, read_pack(file), most_moves=FIRST_MOVES) for file in files]
    jobs = (partial(_play_again, start) for start in starts)
    yield from _compare(f"The deal and {FIRST_MOVES} moves of {pack}", *jobs, effort.growth, effort)


def _compare(
    work: str,
    large: Callable[[], object],
    usual: Callable[[], object],
    times: float,
    effort: Effort,
) -> Iterator[Figure]:
    def usual_time() -> float:
        """Over as long a stretch as the large job takes, since a machine's speed drifts."""
        return mean(cpu_time(usual) for _repeat in range(round(times)))

    rounds = [(cpu_time(large), usual_time()) for _round in range(1 + effort.rounds // 2)]
    milliseconds = (1000 * median(side) for side in zip(*rounds, strict=True))
    target = round(times * _ABOUT, 1)
    yield Figure(f"{work}, CPU / the usual", *milliseconds, "ms", target)
    yield Figure(f"{work}, memory / the usual", _peak(large), _peak(usual), "MB", target)


def _peak(work: Callable[[], object]) -> float:
    """Only what the work itself allocates: the interpreter's own size would hide its growth."""
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def _check(log: bytes) -> None:
    if (report := audit(log)).verdict != "fair":
        raise AssertionError(report.reason)


def _play_again(game: games.Played) -> None:
    list(game.again())


def enlarged(pack: Pack, times: int) -> bytes:
    """A file with each card so many times, under new names. There is only one of some."""
    content = json.loads(pack.encoded)
    for deck in content.keys() - {"format", "name", "special"}:
        content[deck] += [
            card | {"name": f"{card['name'][:36]} {copy}"}
            for card in content[deck]
            if card.get("stretch") not in ("start", "end")
            for copy in range(1, times)
        ]
    return tomli_w.dumps(content).encode()


def harmless(pack: Pack) -> Pack:
    """The same decks, but almost nothing hurts, so that a game can last for hundreds of turns."""
    content: dict[str, Any] = json.loads(pack.encoded)
    for event in content["events"]:
        event["outcomes"] = [{}]
    content["events"].append(_LEAST_THREAT)
    for card in content["roads"] + content["characters"]:
        card["traits"] = {}
    for card in content["actions"] + content["allies"] + content["special"]:
        effects = card.get("effects", [])
        card["effects"] = [each for each in effects if each["do"].startswith(_HARMLESS)]
    return read_pack(tomli_w.dumps(content).encode())


class _Dawdler(Bot):
    """Stays where it is until the log has this size, and then walks to the end."""

    def __init__(self, table: Table, size: int) -> None:
        self._peer, self._size = table.peers[0], size

    def decide(self, view: View, decision: Decision) -> Option:
        walks = len(self._peer.log) >= self._size
        liked = [option for option in decision.options if (option.kind == "forward") == walks]
        return self.rng.choice(liked or decision.options)

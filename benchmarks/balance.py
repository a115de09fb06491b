"""Measure the standard pack and the built-in bots, and rewrite the tables of docs/balance.md.

    python -m benchmarks.balance
    python -m benchmarks.balance --with evidence    # a table of docs/modules.md

A game depends only on --seed and its own number, so any --jobs gives the same figures. Bots that
are compared play the same deals, in the same seat, against `steady` in the others.
"""

import argparse
import re
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import count, islice
from math import sqrt
from pathlib import Path
from random import Random
from statistics import mean, median, stdev
from typing import NamedTuple

from tqdm import tqdm

from mantis_p2p.bots import runner
from mantis_p2p.bots.arena.intervals import wilson
from mantis_p2p.bots.arena.workers import all_cores
from mantis_p2p.bots.bot import RandomBot
from mantis_p2p.bots.builtin.detective import Detective
from mantis_p2p.bots.builtin.steady import MainPlay, Steady
from mantis_p2p.bots.handler import Handler
from mantis_p2p.rules import ASSASSIN, Decision, Game, Option, Pack, Shuffle, View
from mantis_p2p.rules.game import shuffler
from mantis_p2p.rules.packs.reading import load_pack, module_files

PAGE = Path(__file__).parents[1] / "docs" / "balance.md"
MODULES_PAGE = PAGE.with_name("modules.md")

Modules = tuple[str, ...]


class Rash(Steady):
    """An assassin who attacks from the first turn."""

    def strikes(self, view: View, plan: MainPlay) -> bool:
        return True


class Rooted(Steady):
    """An assassin who never moves."""

    def _move(self, view: View, decision: Decision) -> Option:
        return Option("stay")


class Hasty(Steady):
    """A witness who makes the call as soon as they can, on whoever looks worst."""

    def wants_to_call(self, view: View) -> bool:
        return True


class TimedDetective(Detective):
    slowest = 0.0

    def decide(self, view: View, decision: Decision) -> Option:
        start = time.process_time()
        option = super().decide(view, decision)
        self.slowest = max(self.slowest, time.process_time() - start)
        return option


BOTS = {
    "random": RandomBot, "steady": Steady, "detective": TimedDetective,
    "rash": Rash, "rooted": Rooted, "hasty": Hasty,
}  # fmt: skip


class Result(NamedTuple):
    outcome: str
    won: tuple[bool, ...]
    first: int
    turns: int
    drawn: frozenset[int]
    played: frozenset[int]
    slowest: float
    called: bool
    """Whether anyone made the Favour's call."""
    gasped: bool


class Row(NamedTuple):
    """One measure for one size of table."""

    measure: str
    aim: str
    figure: str
    holds: bool


@cache
def pack_with(modules: Modules) -> Pack:
    return load_pack(modules=modules)


def deal(seed: str, players: int, modules: Modules = ()) -> Game:
    """Each pile has its own chance, so two bots meet the same events whatever they do."""

    @cache
    def order_of(pile: str) -> Callable[[Shuffle, Sequence[int]], Sequence[int]]:
        return shuffler(Random(f"{seed} {pile}"))

    first = Random(f"{seed} first").randrange(players)
    return Game.new(pack_with(modules), players, lambda n, faces: order_of(n.pile)(n, faces), first)


@cache
def assassin_in(seed: str, players: int) -> int | None:
    game = deal(seed, players)
    roles = [game.face(card) for card in game.state.roles]
    return roles.index(ASSASSIN) if ASSASSIN in roles else None


def play(match: tuple[str, tuple[str, ...]], modules: Modules = ()) -> Result:
    seed, names = match
    game, bots = deal(seed, len(names), modules), [BOTS[name]() for name in names]
    for seat, bot in enumerate(bots):
        bot.rng = Random(f"{seed} seat {seat}")
    state = runner.run(game, [Handler(bot, Random(f"{seed} slots")) for bot in bots]).state
    sides = ["assassin" if game.face(role) == ASSASSIN else "witnesses" for role in state.roles]
    drawn = {game.face(card) for h in state.happenings if h.kind == "draw" for card in h.cards}
    return Result(
        outcome=str(state.outcome),
        won=tuple(side == state.outcome for side in sides),
        first=state.first,
        turns=state.turn,
        drawn=frozenset({*drawn, *state.pack.pile("special", state.players)}),
        played=frozenset(h.face for h in state.happenings if h.kind == "card"),
        slowest=max(getattr(bot, "slowest", 0.0) for bot in bots),
        called=any(h.kind == "favour" for h in state.happenings),
        gasped=any(state.gasps),
    )


class Trials:
    """The games for one size of table. None is played twice."""

    def __init__(
        self, players: int, seed: int, scale: float, mapper: Callable = map, modules: Modules = ()
    ) -> None:
        self.players, self.seed, self.scale, self.mapper = players, seed, scale, mapper
        self.modules = modules
        self.results: dict[tuple[str, tuple[str, ...]], Result] = {}

    def deals(self, games: int, wanted: Callable[[int | None], bool]) -> list[str]:
        """The first deals whose assassin, a seat or None, is wanted."""
        seeds = (f"{self.seed} {self.players} {number}" for number in count())
        fitting = (seed for seed in seeds if wanted(assassin_in(seed, self.players)))
        return list(islice(fitting, max(2, round(games * self.scale))))

    def play(self, matches: list[tuple[str, tuple[str, ...]]]) -> list[Result]:
        new = [match for match in matches if match not in self.results]
        played = self.mapper(partial(play, modules=self.modules), new)
        results = tqdm(played, total=len(new), leave=False, disable=None)
        self.results.update(zip(new, results, strict=True))
        return [self.results[match] for match in matches]

    def among(self, bot: str, games: int, wanted: Callable[[int | None], bool]) -> list[Result]:
        return self.play([(seed, (bot,) * self.players) for seed in self.deals(games, wanted)])

    def wins(self, bot: str, role: str, games: int) -> list[bool]:
        """Whether one bot wins each game in this role, with `steady` in the other seats."""
        if role == "assassin":
            seeds = self.deals(games, lambda assassin: assassin is not None)
            seats = [assassin_in(seed, self.players) or 0 for seed in seeds]
        else:
            seeds = self.deals(games, lambda assassin: assassin != 0)
            seats = [0] * len(seeds)
        table = range(self.players)
        lineups = [tuple(bot if each == seat else "steady" for each in table) for seat in seats]
        results = self.play(list(zip(seeds, lineups, strict=True)))
        return [result.won[seat] for result, seat in zip(results, seats, strict=True)]


def margin(differences: Sequence[float]) -> tuple[float, float]:
    """A mean, and half of its 95% interval, in points."""
    return 100 * mean(differences), 196 * stdev(differences) / sqrt(len(differences))


def share(measure: str, results: list[Result], outcome: str, least: int, most: int) -> Row:
    return rate(measure, [result.outcome == outcome for result in results], least, most)


def rate(measure: str, found: list[bool], least: int, most: int) -> Row:
    times, games = sum(found), max(1, len(found))
    low, high = wilson(times, games)
    figure = f"{times / games:.1%} ({100 * low:.0f}–{100 * high:.0f})"
    return Row(measure, f"{least}–{most}%", figure, least <= 100 * times / games <= most)


def lead(measure: str, better: list[bool], worse: list[bool], least: int) -> Row:
    points, error = margin([one - other for one, other in zip(better, worse, strict=True)])
    figure = f"{points:+.1f} ± {error:.1f} ({mean(better):.1%} to {mean(worse):.1%})"
    return Row(measure, f"{least} or more", figure, points >= least and points > error)


def endings(trials: Trials, bot: str, games: int) -> Iterable[Row]:
    safe = trials.among(bot, games, lambda assassin: assassin is None)
    is_hard = "hard-night" in trials.modules
    aim = (45, 65) if is_hard else (55, 80)
    yield share("No assassin: the witnesses escape", safe, "witnesses", *aim)
    if is_hard:
        yield rate("No assassin: someone takes a last gasp", [r.gasped for r in safe], 60, 100)
    hunted = trials.among(bot, games, lambda assassin: assassin is not None)
    yield share("An assassin: the witnesses win", hunted, "witnesses", 35, 55)
    yield share("An assassin: the assassin wins", hunted, "assassin", 35, 55)
    yield share("An assassin: a draw", hunted, "draw", 2, 20)
    if "evidence" in trials.modules:
        calls = [result.called for result in hunted if result.outcome == "witnesses"]
        yield rate("Of the witnesses' wins over one, by the Favour", calls, 0, 60)


def the_game(trials: Trials) -> Iterable[Row]:
    yield from endings(trials, "steady", 2000)
    for measure, strawman, role in (
        ("An assassin who hides, over one who attacks from the first turn", "rash", "assassin"),
        ("An assassin who hides, over one who never moves", "rooted", "assassin"),
        ("A witness who weighs the evidence, over one who calls at once", "hasty", "witness"),
    ):
        wins = [trials.wins(bot, role, 2000) for bot in ("steady", strawman)]
        yield lead(measure, *wins, 10)
    usual = trials.among("steady", 4000, lambda assassin: True)
    turns = median(result.turns for result in usual)
    if "hard-night" in trials.modules:
        plain = Trials(trials.players, trials.seed, trials.scale, trials.mapper)
        most = median(result.turns for result in plain.among("steady", 2000, lambda assassin: True))
        figure = f"{turns:g} (standard: {most:g})"
        yield Row("Median length, in turns", "standard or less", figure, turns <= most)
    else:
        yield Row("Median length, in turns", "14–30", f"{turns:g}", 14 <= turns <= 30)
    edge, error = margin(
        [r.won[r.first] - (sum(r.won) - r.won[r.first]) / (trials.players - 1) for r in usual]
    )
    yield Row("The first player's edge", "within 5", f"{edge:+.1f} ± {error:.1f}", abs(edge) < 5)
    drawn = Counter(face for result in usual for face in result.drawn)
    played = Counter(face for result in usual for face in result.played & result.drawn)
    least, face = min((played[face] / games, face) for face, games in drawn.items())
    figure = f"{least:.1%} ({pack_with(trials.modules).cards[face].name})"
    yield Row("The least played card, when drawn", "5% or more", figure, least >= 0.05)


def the_check(trials: Trials) -> Iterable[Row]:
    return endings(trials, "detective", 300)


def the_bots(trials: Trials) -> Iterable[Row]:
    for better, worse, role, games, least in (
        ("steady", "random", "witness", 1000, 25),
        ("steady", "random", "assassin", 1000, 25),
        ("detective", "steady", "witness", 600, 8),
        ("detective", "steady", "assassin", 300, 8),
    ):
        wins = [trials.wins(bot, role, games) for bot in (better, worse)]
        yield lead(f"`{better}` over `{worse}`, as {role}", *wins, least)
    slowest = max(result.slowest for result in trials.results.values())
    yield Row(
        "`detective`'s slowest decision, in CPU", "under 1 s", f"{slowest:.2f} s", slowest < 1
    )


TABLES = {"game": the_game, "check": the_check, "bots": the_bots}


def table(two: Iterable[Row], three: Iterable[Row]) -> str:
    lines = ["| Measure | Aim | Two players | Three players |", "|---|---|---|---|"]
    for rows in zip(two, three, strict=True):
        figures = [row.figure + ("" if row.holds else " **missed**") for row in rows]
        lines.append("| " + " | ".join([rows[0].measure, rows[0].aim, *figures]) + " |")
    return "\n".join(lines)


def rewritten(page: str, name: str, text: str) -> str:
    """The page with a new table between the comments that name it."""
    pattern = rf"(<!-- {name} -->\n).*?(<!-- end -->)"
    return re.sub(pattern, lambda found: f"{found[1]}{text}\n{found[2]}", page, flags=re.DOTALL)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--only", choices=TABLES, help="one table, and not all three")
    parser.add_argument("--seed", type=int, default=1947)
    parser.add_argument("--jobs", type=int, default=all_cores())
    parser.add_argument("--scale", type=float, default=1.0, help="of the games; only 1 is written")
    parser.add_argument("--with", dest="modules", action="append", choices=module_files())
    options = parser.parse_args(arguments)
    modules = tuple(sorted(set(options.modules or ())))
    if options.jobs < 1 or not 0 < options.scale <= 1000:
        parser.error("--jobs must be at least 1, and --scale above 0 and at most 1000")
    missed = False
    with ProcessPoolExecutor(options.jobs) as pool:
        mapper = map if options.jobs == 1 else lambda f, each: pool.map(f, each, chunksize=10)
        sizes = [
            Trials(players, options.seed, options.scale, mapper, modules) for players in (2, 3)
        ]
        for name in [options.only] if options.only else ["game"] if modules else TABLES:
            text = table(*[TABLES[name](trials) for trials in sizes])
            print(text, end="\n\n", flush=True)
            missed |= "**missed**" in text
            if options.scale == 1:
                path = MODULES_PAGE if modules else PAGE
                page = rewritten(path.read_text(encoding="utf-8"), " ".join([name, *modules]), text)
                path.write_text(page, encoding="utf-8")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())

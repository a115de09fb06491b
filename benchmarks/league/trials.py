"""The games behind a table of figures. Bots that are compared play the same deals, in one seat."""

import argparse
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import count, islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from tqdm import tqdm

from benchmarks import tables
from benchmarks.league.games import (
    Entrant,
    Mapper,
    Modules,
    add_worker_flags,
    assassin_in,
    assassin_of,
    deal,
    workers,
)
from mantis_p2p.bots import runner
from mantis_p2p.bots.builtin.experience import killers
from mantis_p2p.bots.handler import Handler
from mantis_p2p.rules import NO_SEAT, Move, View

STEADY = Entrant()
Match = tuple[str, tuple[Entrant, ...]]
Wanted = Callable[[int], bool]
"""Of the assassin's seat, or `NO_SEAT`."""


class Result(NamedTuple):
    outcome: str
    won: tuple[bool, ...]
    first: int
    turns: int
    drawn: frozenset[int]
    played: frozenset[int]
    slowest: tuple[float, ...]
    """Each seat's longest move, in seconds of CPU."""
    called: bool
    """Whether anyone made the Favour's call."""
    gasped: bool
    killers: set[int]
    """The witnesses who killed a witness."""


class _TimedHandler(Handler):
    slowest = 0.0

    def move(self, view: View) -> Move:
        start = time.process_time()
        move = super().move(view)
        self.slowest = max(self.slowest, time.process_time() - start)
        return move


def play(match: Match, modules: Modules = ()) -> Result:
    seed, entrants = match
    game = deal(seed, len(entrants), modules)
    handlers = [
        _TimedHandler(entrant.bot(f"{seed} seat {seat}"), Random(f"{seed} slots"))
        for seat, entrant in enumerate(entrants)
    ]
    state, assassin = runner.run(game, handlers).state, assassin_of(game)
    sides = ["assassin" if seat == assassin else "witnesses" for seat in range(state.players)]
    drawn = {game.face(card) for h in state.happenings if h.kind == "draw" for card in h.cards}
    return Result(
        outcome=str(state.outcome),
        won=tuple(side == state.outcome for side in sides),
        first=state.first,
        turns=state.turn,
        drawn=frozenset({*drawn, *state.pack.pile("special", state.players)}),
        played=frozenset(h.face for h in state.happenings if h.kind == "card"),
        slowest=tuple(handler.slowest for handler in handlers),
        called=any(h.kind == "favour" for h in state.happenings),
        gasped=any(state.gasps),
        killers=killers(state, assassin),
    )


def is_safe(assassin: int) -> bool:
    return assassin == NO_SEAT


def is_hunted(assassin: int) -> bool:
    return assassin != NO_SEAT


class Trials:
    """The games for one size of table. None is played twice."""

    def __init__(
        self, players: int, seed: int, scale: float, mapper: Mapper = map, modules: Modules = ()
    ) -> None:
        self.players, self.seed, self.scale, self.mapper = players, seed, scale, mapper
        self.modules = modules
        self._results: dict[str, Result] = {}

    def scaled(self, games: int) -> int:
        return max(2, round(games * self.scale))

    def deals(self, games: int, wanted: Wanted) -> list[str]:
        seeds = (f"{self.seed} {self.players} {number}" for number in count())
        fitting = (seed for seed in seeds if wanted(assassin_in(seed, self.players)))
        return list(islice(fitting, self.scaled(games)))

    def play(self, matches: Sequence[Match]) -> list[Result]:
        new = [match for match in matches if repr(match) not in self._results]
        played = self.mapper(partial(play, modules=self.modules), new)
        results = tqdm(played, total=len(new), leave=False, disable=None)
        self._results.update(zip(map(repr, new), results, strict=True))
        return [self._results[repr(match)] for match in matches]

    def among(
        self, entrants: Entrant | Sequence[Entrant], games: int, wanted: Wanted
    ) -> list[Result]:
        lineup = (entrants,) * self.players if isinstance(entrants, Entrant) else tuple(entrants)
        return self.play([(seed, lineup) for seed in self.deals(games, wanted)])

    def seated(
        self,
        entrant: Entrant,
        role: str,
        games: int,
        field: Mapping[str, Sequence[Entrant]] | None = None,
    ) -> list[tuple[int, Result]]:
        """Its seat and the result of each game in a role. The others are drawn from `field`, each
        for their role, or else are `steady`. A witness meets an assassin as often as the deal says.
        """
        seeds = self.deals(games, is_hunted if role == "assassin" else lambda seat: seat != 0)
        seats, matches = [], []
        for seed in seeds:
            assassin, rng = assassin_in(seed, self.players), Random(f"{seed} field")
            lineup = [
                rng.choice(field["assassin" if seat == assassin else "witness"])
                if field
                else STEADY
                for seat in range(self.players)
            ]
            seats.append(assassin if role == "assassin" else 0)
            lineup[seats[-1]] = entrant
            matches.append((seed, tuple(lineup)))
        return list(zip(seats, self.play(matches), strict=True))

    def wins(
        self,
        entrant: Entrant,
        role: str,
        games: int,
        field: Mapping[str, Sequence[Entrant]] | None = None,
    ) -> list[bool]:
        return [result.won[seat] for seat, result in self.seated(entrant, role, games, field)]


Tables = Mapping[str, Callable[[Trials], Iterable[tables.Row]]]


def parser_for(description: str, names: Iterable[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description.partition("\n")[0])
    parser.add_argument("--only", action="append", choices=list(names), help="this table")
    parser.add_argument("--scale", type=_scale, default=1.0, help="of the games; only 1 is written")
    add_worker_flags(parser)
    return parser


def _scale(text: str) -> float:
    if not 0 < float(text) <= 1000:
        raise argparse.ArgumentTypeError("it must be above 0 and at most 1000")
    return float(text)


def report(wanted: Tables, options: argparse.Namespace, page: Path, modules: Modules = ()) -> int:
    """Print each table for two players and three, and put it on the page. 1 if an aim is missed."""
    missed = False
    with workers(options) as mapper:
        sizes = {
            title: Trials(players, options.seed, options.scale, mapper, modules)
            for title, players in (("Two players", 2), ("Three players", 3))
        }
        for name in options.only or wanted:
            text = tables.table({title: wanted[name](trials) for title, trials in sizes.items()})
            print(text, end="\n\n", flush=True)
            missed |= tables.MISSED in text
            if options.scale == 1:
                tables.rewrite(page, " ".join([name, *modules]), text)
    return int(missed)

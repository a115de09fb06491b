"""Dealing and playing the games of training and of the benchmarks, here or on a Dask cluster."""

import argparse
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from random import Random
from typing import NamedTuple

from benchmarks.league.released import released
from mantis_p2p.bots import Bot, Steady
from mantis_p2p.bots.arena.workers import all_cores
from mantis_p2p.bots.builtin.policy import Policy
from mantis_p2p.bots.handler import Handler
from mantis_p2p.rules import ASSASSIN, NO_SEAT, Game, Pack, Shuffle
from mantis_p2p.rules.game import shuffler
from mantis_p2p.rules.packs.reading import load_pack

Modules = tuple[str, ...]
Mapper = Callable[[Callable, Sequence], Iterable]
_BATCH = 20


class Entrant(NamedTuple):
    """A recipe for a bot, which can be sent to another process."""

    kind: type[Bot] | str = Steady
    """A class, or the name of a released bot."""
    policy: Policy | None = None
    clues: Mapping[str, float] | None = None

    @property
    def name(self) -> str:
        return f"released {self.kind}" if isinstance(self.kind, str) else self.kind.__name__.lower()

    def bot(self, seed: str) -> Bot:
        bot = released(self.kind) if isinstance(self.kind, str) else self.kind()
        bot.rng = Random(seed)
        for name, value in (("policy", self.policy), ("clues", self.clues)):
            if value:
                setattr(bot, name, value)
        return bot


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


def turn_by_turn(game: Game, seed: str, entrants: Sequence[Entrant]) -> Iterator[int]:
    """Play a game to its end without talk, and pause as each turn begins."""
    slots, turn = Random(f"{seed} slots"), 0
    handlers = [Handler(each.bot(f"{seed} seat {s}"), slots) for s, each in enumerate(entrants)]
    for handler in handlers:
        handler.bot._is_silent = True
    while ask := game.ask:
        if game.state.turn > turn:
            yield (turn := game.state.turn)
        game.play(*[handlers[seat].move(game.view(seat)) for seat in ask.seats])


def assassin_of(game: Game) -> int:
    roles = [game.face(card) for card in game.state.roles]
    return roles.index(ASSASSIN) if ASSASSIN in roles else NO_SEAT


@cache
def assassin_in(seed: str, players: int) -> int:
    return assassin_of(deal(seed, players))


def add_worker_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, default=1947)
    parser.add_argument("--jobs", type=_at_least_one, default=all_cores())
    parser.add_argument("--scheduler", help="of a Dask cluster whose workers run in this checkout")


def _at_least_one(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("it must be at least 1")
    return int(text)


@contextmanager
def workers(options: argparse.Namespace) -> Iterator[Mapper]:
    """A `map` that keeps the order, so that no result depends on where it was worked out."""
    if options.scheduler:
        from distributed import Client  # an extra

        with Client(options.scheduler) as client:
            yield partial(_in_batches, client.get_executor(pure=False).map)
    elif options.jobs == 1:
        yield map
    else:
        with ProcessPoolExecutor(options.jobs) as pool:
            yield partial(_in_batches, pool.map)


def _in_batches(mapper: Mapper, job: Callable, items: Sequence) -> Iterator:
    batches = [items[start : start + _BATCH] for start in range(0, len(items), _BATCH)]
    for results in mapper(partial(_each, job), batches):
        yield from results


def _each(job: Callable, items: Sequence) -> list:
    return [job(item) for item in items]

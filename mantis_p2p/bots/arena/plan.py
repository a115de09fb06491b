"""Who sits where in each game of a run, and how it is dealt. The game's number decides it all."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import permutations, product
from random import Random
from secrets import token_hex
from typing import NamedTuple

from mantis_p2p.bots.bot import TIME_LIMIT
from mantis_p2p.bots.loading import BotFactory
from mantis_p2p.names import tidy
from mantis_p2p.rules import ASSASSIN, Shuffle
from mantis_p2p.rules.game import Shuffler, shuffler
from mantis_p2p.storage.arena_games import SUFFIX

MOST_BOTS = 16

_LONGEST_LABEL = 16

Lineup = tuple[int, ...]
"""For each seat, the place of its bot in `ArenaPlan.factories`."""


class Seating(NamedTuple):
    number: int
    """From 0, although people count games from 1."""
    lineup: Lineup
    first: int
    tested: int | None
    """The seat that `--role` and `--against` are about."""


@dataclass(frozen=True)
class ArenaPlan:
    factories: tuple[BotFactory, ...]
    players: int
    seed: int
    pack: bytes
    """As `Pack.encoded`."""
    time_limit: float = TIME_LIMIT
    role: str | None = None
    paired: bool = False
    """Whether the last bot is the opponent, against which each of the others plays every deal."""
    save: bool = False
    cards: bool = True
    """Whether to count the cards that were drawn and played."""
    hands: bool = False
    """Whether to count the cards that were held, which takes a look at every move."""
    command: str = ""
    """As it would be typed, less what does not change a game."""
    ends: bool = False
    """Whether to keep how each game ended."""
    run: str = field(default_factory=token_hex, compare=False)
    """Tells a worker that the bots' files may have changed since its last batch."""

    @property
    def games_a_deal(self) -> int:
        return len(self.factories) - 1 if self.paired else 1

    @cached_property
    def runs_users_python(self) -> bool:
        return any(factory.is_users_python for factory in self.factories)

    @cached_property
    def lineups(self) -> list[tuple[Lineup, int | None]]:
        """Every way to seat the bots, each with its tested seat. Games go round them."""
        bots = range(len(self.factories))
        found: list[tuple[Lineup, int | None]]
        if self.paired or self.role:
            others = bots[-1:] if self.paired else bots[1:] or bots
            found = [
                ((*rest[:seat], 0, *rest[seat:]), seat)
                for rest in _ways_to_seat(others, self.players - 1)
                for seat in range(self.players)
            ]
        else:
            found = [(lineup, None) for lineup in _ways_to_seat(bots, self.players)]
        # So that a run too short to go all the way round favours no bot.
        Random(self.seed).shuffle(found)
        return found

    def seatings(self, number: int) -> list[Seating]:
        """The games that are played on one deal."""
        lap, index = divmod(number, len(self.lineups))
        lineup, tested = self.lineups[index]
        return [
            Seating(number, tuple(bot or named for bot in lineup), lap % self.players, tested)
            for named in range(self.games_a_deal)
        ]

    def shuffler(self, seating: Seating) -> Shuffler:
        seed, seat = f"{self.seed} {seating.number} deal", seating.tested
        if seat is None:
            return shuffler(Random(seed))
        # A stream for each pile keeps the luck of paired games alike after their moves differ.
        streams: dict[tuple[str, int], Shuffler] = {}

        def order(need: Shuffle, faces: Sequence[int]) -> Sequence[int]:
            if (pile := (need.pile, need.holder)) not in streams:
                streams[pile] = shuffler(Random(f"{seed} {need.pile} {need.holder}"))
            while True:
                found = streams[pile](need, faces)
                if need.pile != "roles" or self.role in (None, role_of(faces[found[seat]])):
                    return found

        return order

    @cached_property
    def labels(self) -> list[str]:
        """A short name for each bot, and no two the same."""
        names = [_shortened(tidy(factory.spec)) for factory in self.factories]
        return [
            f"{name} #{place + 1}" if name in names[:place] else name
            for place, name in enumerate(names)
        ]

    def names(self, lineup: Lineup) -> tuple[str, ...]:
        """By seat. A bot in several is numbered, as it is at a table."""
        labels = [self.labels[self.factories.index(self.factories[bot])] for bot in lineup]
        return tuple(
            label + ("", " II", " III")[labels[:seat].count(label)]
            for seat, label in enumerate(labels)
        )

    def file_name(self, seating: Seating) -> str:
        name = f"game-{seating.number + 1}"
        if self.games_a_deal > 1:
            name += f"-bot-{min(seating.lineup) + 1}"
        return f"seed-{self.seed}-{name}{SUFFIX}" if self.seed else name + SUFFIX

    def command_for(self, number: int) -> str:
        return f"{self.command} --game {number + 1}"


def role_of(face: int) -> str:
    return "assassin" if face == ASSASSIN else "witness"


def _ways_to_seat(bots: range, seats: int) -> list[Lineup]:
    """Those that leave out as few bots as can be."""
    if len(bots) >= seats:
        return list(permutations(bots, seats))
    return [way for way in product(bots, repeat=seats) if set(way) == set(bots)]


def _shortened(spec: str) -> str:
    """As much of its end as fits, since that is where a path or a command names the bot."""
    starts = [0, *(found.end() for found in re.finditer(r"[/\\ :](?=.)", spec))]
    tails = (spec[start:] for start in starts if len(spec) - start <= _LONGEST_LABEL)
    return next(tails, "…" + spec[1 - _LONGEST_LABEL :])

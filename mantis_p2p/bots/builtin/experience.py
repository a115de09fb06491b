"""What `detective` has learnt from simulated games: the weight of clues, and of positions.

The numbers are in experience.json, which benchmarks/train.py writes. Positions are described by
effects and traits, never by card names, so they carry over, roughly, to other packs.
"""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from math import exp, tanh
from operator import mul
from typing import NamedTuple

from mantis_p2p.bots.builtin.suspicion import Suspicion
from mantis_p2p.bots.builtin.valuation import PERIL, firepower, values_of
from mantis_p2p.rules import NO_SEAT, View
from mantis_p2p.rules.state import END_OF_THE_ROAD, FULL_ENERGY, MOST_WOUNDS

FORMAT = 1
DRAW = 0.15
"""The worth of a draw, where a win is 1 and a loss 0."""


class Judge(NamedTuple):
    """A network with one hidden layer. The last weight of each row is its bias."""

    hidden: Sequence[Sequence[float]]
    output: Sequence[float]

    def worth(self, position: Sequence[float]) -> float:
        layer = [tanh(sum(map(mul, row, position)) + row[-1]) for row in self.hidden]
        return 1 / (1 + exp(-sum(map(mul, self.output, layer)) - self.output[-1]))


class Experience(NamedTuple):
    clues: Mapping[str, float]
    judges: Mapping[str, Judge]
    """One for each `plight`."""


@cache
def experience() -> Experience:
    stored = json.loads(files(__package__).joinpath("experience.json").read_bytes())
    judges = {name: Judge(**layers) for name, layers in stored["judges"].items()}
    return Experience(stored["clues"], judges)


def plight(seat: int, assassin: int) -> str:
    return "among friends" if assassin == NO_SEAT else "hunting" if assassin == seat else "hunted"


def reward(outcome: str, is_assassin: bool) -> float:
    if outcome == "draw":
        return DRAW
    return float(outcome == ("assassin" if is_assassin else "witnesses"))


def describe(view: View, assassin: int, readings: Sequence[Suspicion]) -> list[float]:
    """A position as a turn begins, from one seat, if the roles are so. Each number is near 0-1."""
    state, me, hand, values = view.state, view.seat, view.hand, values_of(view.pack)
    assert me is not None
    lines = values.lines
    numbers = [
        state.players - 2,
        min(state.pawns) / END_OF_THE_ROAD,
        len(state.conserved_energy) / FULL_ENERGY,
        min(4, sum([values.heals[card.face] for card in hand])) / 4,
        min(8, firepower(state, me, hand)) / 5,
        min(8, firepower(state, me, hand, at_event=True)) / 5,
        any(values.kills[card.face] for card in hand),
        any(not lines.isdisjoint(card.tags) for card in hand),
    ]
    seats = sorted(range(state.players), key=lambda s: (s != me, s != assassin, -state.wounds[s]))
    hunter = me if assassin == NO_SEAT else assassin
    for seat in seats:
        place, near = state.pawns[seat], state.surroundings(seat)
        ahead = view.face(state.roads[min(END_OF_THE_ROAD, place + 1)])
        gap = abs(place - state.pawns[hunter])
        part = [
            state.wounds[seat] / MOST_WOUNDS,
            PERIL[state.wounds[seat]] / PERIL[-2],
            state.gasps[seat] / 2,
            place / END_OF_THE_ROAD,
            max(0, place + 4 - END_OF_THE_ROAD) / 4,
            place == END_OF_THE_ROAD,
            gap <= 1,
            min(gap, 4) / 4,
            seat == state.active,
            seat == state.partner,
            any(not lines.isdisjoint(card.tags) for card in near),
            ahead is not None and not lines.isdisjoint(ahead.tags),
            sum([values.lasting[held.face] for held in state.conditions[seat]]) / 3,
            values.lasting[state.characters[seat]] / 2,
            state.trait(seat, "shelter"),
            state.trait(seat, "bleed"),
            state.trait(seat, "menace") / 3,
            *[tanh(reading.evidence[seat] / 3) for reading in readings],
        ]
        numbers += part
    return numbers + [0.0] * len(part) * (3 - state.players)

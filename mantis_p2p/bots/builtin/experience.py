"""What the bots have learnt from simulated games: a policy, and how to judge people and positions.

The numbers are in experience.json, which benchmarks/train.py writes. Positions are described by
effects and traits, never by card names, so they carry over, roughly, to other packs.
"""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from math import exp, log, tanh
from operator import mul
from typing import Any, NamedTuple

from mantis_p2p.bots.builtin.policy import Assassin, Policy, Witness
from mantis_p2p.bots.builtin.suspicion import Suspicion
from mantis_p2p.bots.builtin.valuation import PERIL, firepower, values_of
from mantis_p2p.rules import NO_SEAT, Happening, HappeningKind, State, View
from mantis_p2p.rules.state import END_OF_THE_ROAD, FULL_ENERGY, MOST_WOUNDS

DRAW = 0.1
"""The worth of a draw, where a win is 1 and a loss 0."""


class Judge(NamedTuple):
    """A network with one hidden layer. The last weight of each row is its bias."""

    hidden: Sequence[Sequence[float]]
    output: Sequence[float]

    def worth(self, position: Sequence[float]) -> float:
        layer = [tanh(sum(map(mul, row, position)) + row[-1]) for row in self.hidden]
        return 1 / (1 + exp(-sum(map(mul, self.output, layer)) - self.output[-1]))


class RoleModel(NamedTuple):
    """A network that scores how well a player's turn fits each of several kinds of player.

    The first half of the kinds are assassins. Each is fed the hidden layer, and then the turn.
    """

    hidden: Sequence[Sequence[float]]
    kinds: Sequence[Sequence[float]]

    def scores(self, turn: Sequence[float]) -> list[float]:
        layer = [*[tanh(sum(map(mul, row, turn))) for row in self.hidden], *turn]
        return [sum(map(mul, row, layer)) for row in self.kinds]

    def log_odds(self, scores: Sequence[float]) -> float:
        """Of the assassin against a witness, from the sums of a player's scores."""
        most, half = max(scores), len(scores) // 2
        odds = [exp(max(-40.0, score - most)) for score in scores]
        return log(sum(odds[:half]) / sum(odds[half:]))


class Experience(NamedTuple):
    policy: Policy
    clues: Mapping[str, float]
    judges: Mapping[str, Judge]
    """One for each `plight`."""
    roles: RoleModel


@cache
def experience() -> Experience:
    stored = json.loads(files(__package__).joinpath("experience.json").read_bytes())
    judges = {name: Judge(**layers) for name, layers in stored["judges"].items()}
    return Experience(policy_in(stored), stored["clues"], judges, RoleModel(**stored["roles"]))


def policy_in(stored: Mapping[str, Any]) -> Policy:
    return Policy(Witness(**stored["witness"]), Assassin(**stored["assassin"]))


def plight(seat: int, assassin: int) -> str:
    return "among friends" if assassin == NO_SEAT else "hunting" if assassin == seat else "hunted"


def reward(outcome: str, is_assassin: bool) -> float:
    if outcome == "draw":
        return DRAW
    return float(outcome == ("assassin" if is_assassin else "witnesses"))


def is_attack(happening: Happening) -> bool:
    if happening.kind in (HappeningKind.WOUND, HappeningKind.SOFTENED, HappeningKind.AFFLICT):
        return happening.other not in (NO_SEAT, happening.seat)
    return happening.kind == HappeningKind.FAVOUR


def killers(state: State, assassin: int) -> set[int]:
    """The witnesses who killed a witness: by the call, or by a wound in the turn of the death."""
    found, harmed_by = set[int](), dict[int, int]()
    for happening in state.happenings:
        if happening.kind == HappeningKind.TURN:
            harmed_by = {}
        elif happening.kind == HappeningKind.FAVOUR:
            harmed_by[happening.other] = happening.seat
        elif is_attack(happening):
            harmed_by[happening.seat] = happening.other
        elif happening.kind == HappeningKind.DEATH and happening.seat != assassin:
            found.add(harmed_by.get(happening.seat, assassin))
    return found - {assassin}


def describe(view: View, assassin: int, reading: Suspicion) -> list[float]:
    """A position as a turn begins, from one seat, if the roles are so. Each number is near 0-1."""
    state, me, hand, values = view.state, view.seat, view.hand, values_of(view.pack)
    assert me is not None
    is_line, force = values.is_line, firepower(state, me, hand)
    has_favour = any(values.kills[card.face] for card in hand)
    holds_a_line = any(is_line[card.face] for card in hand)
    numbers = [
        state.players - 2,
        min(state.turn / state.players, 15) / 10,
        min(state.pawns) / END_OF_THE_ROAD,
        len(state.conserved_energy) / FULL_ENERGY,
        min(5, sum([values.heals[card.face] for card in hand])) / 3,
        min(10, force) / 5,
        min(8, firepower(state, me, hand, at_event=True)) / 5,
        sum([values.held[card.face] for card in hand]) / 8,
        has_favour,
        holds_a_line,
        has_favour and holds_a_line,
    ]
    seats = sorted(range(state.players), key=lambda s: (s != me, s != assassin, -state.wounds[s]))
    hunter = me if assassin == NO_SEAT else assassin
    for seat in seats:
        place, near, wounds = state.pawns[seat], state.surroundings(seat), state.wounds[seat]
        ahead = state.shown.get(state.roads[min(END_OF_THE_ROAD, place + 1)])
        gap = abs(place - state.pawns[hunter])
        traits = [card.traits for card in near if card.traits]
        has_line = any(is_line[card.face] for card in near)
        part = [
            wounds / MOST_WOUNDS,
            PERIL[wounds] / PERIL[-2],
            state.gasps[seat] / 2,
            place / END_OF_THE_ROAD,
            max(0, place + 4 - END_OF_THE_ROAD) / 4,
            place == END_OF_THE_ROAD,
            gap <= 1,
            min(gap, 4) / 4,
            seat == state.active,
            seat == state.partner,
            has_line,
            ahead is not None and is_line[ahead],
            any(is_line[held.face] for held in state.conditions[seat]),
            sum([values.lasting[held.face] for held in state.conditions[seat]]) / 3,
            values.lasting[state.characters[seat]] / 2,
            sum([each.get("shelter", 0) for each in traits]),
            sum([each.get("bleed", 0) for each in traits]),
            sum([each.get("menace", 0) for each in traits]) / 3,
            tanh(reading.evidence[seat] / 3),
            reading.evidence[seat] > 2,
            (has_favour and has_line) if seat == me else tanh((force + wounds - MOST_WOUNDS) / 3),
        ]
        numbers += part
    return numbers + [0.0] * len(part) * (3 - state.players)

"""The games that `detective` learns from: the settled policy, among players of many kinds.

A quirk that only one role had would become a sign of that role, so both have the same ones.
"""

from collections.abc import Mapping
from random import Random
from typing import NamedTuple

import numpy as np

from benchmarks.league.games import Entrant, Modules, assassin_of, deal, turn_by_turn
from benchmarks.league.styles import STYLES, Beginner
from benchmarks.training.careless import Careless
from benchmarks.training.learner import Learner
from benchmarks.training.roles import Recording, Turns
from mantis_p2p.bots.builtin.experience import describe, plight, reward
from mantis_p2p.bots.builtin.policy import Policy
from mantis_p2p.bots.builtin.steady import Steady

_MODULES = [()] * 8 + [("evidence",), ("hard-night",)]
_SHIFTED = 0.5
"""The share of the players whose numbers are shifted at random."""
_KINDS = {
    "witness": {Steady: 44, Careless: 16, "steady": 4}
    | dict.fromkeys(STYLES["witness"], 3.5)
    | {Beginner: 12},
    "assassin": {Steady: 36, Careless: 12, "steady": 4}
    | dict.fromkeys(STYLES["assassin"], 3.5)
    | {Beginner: 5},
}
"""How often each is met. The name is that of the released bot."""


class Studied(NamedTuple):
    turns: Turns | None
    walks: list[tuple[str, np.ndarray, float]]
    """For each `steady` in a game of the standard pack: its plight, positions and reward."""


def study(seed: str, policy: Policy, clues: Mapping[str, float]) -> Studied:
    rng = Random(f"{seed} field")
    players, modules = rng.choice((2, 3)), rng.choice(_MODULES)
    game = deal(seed, players, modules)
    assassin, reading = assassin_of(game), Recording(players, clues)
    roles = ["assassin" if seat == assassin else "witness" for seat in range(players)]
    entrants = [_entrant(rng, role, policy, clues, modules) for role in roles]
    positions = {s: [] for s, each in enumerate(entrants) if each.kind is Steady and not modules}
    for _turn in turn_by_turn(game, seed, entrants):
        reading.update(game.view(None))
        for seat, found in positions.items():
            found.append(describe(game.view(seat), assassin, reading))
    walks = [
        (
            plight(s, assassin),
            np.array(found, np.float32),
            reward(game.state.outcome, s == assassin),
        )
        for s, found in positions.items()
    ]
    return Studied(reading.turns(assassin), walks)


def _entrant(
    rng: Random, role: str, policy: Policy, clues: Mapping[str, float], modules: Modules
) -> Entrant:
    kinds = _KINDS[role] | ({"steady": 0} if modules else {})  # it was released before them
    (kind,) = rng.choices(list(kinds), list(kinds.values()))
    if isinstance(kind, str):
        return Entrant(kind)
    if rng.random() < _SHIFTED:
        policy = Policy(*[_shifted(rng, numbers) for numbers in policy])
    return Entrant(kind, policy, clues)


def _shifted(rng: Random, numbers: tuple[float, ...]) -> tuple[float, ...]:
    direction = np.array([rng.gauss(0, 0.8) for _number in numbers])
    return Learner(numbers, may_be_read=True).shifted(direction)

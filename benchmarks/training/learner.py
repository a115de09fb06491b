"""One role's numbers, improved by mirrored random trials.

This is an evolution strategy: each pair of games has one deal, and the numbers shifted one way and
then the other. The difference in reward, times the shift, estimates the gradient.
"""

from collections.abc import Mapping

import numpy as np

from mantis_p2p.bots.builtin.policy import Assassin, Witness

Ranges = Mapping[str, tuple[float, float, float]]
"""For each number: the size of a trial shift, the least and the most.

Some limits keep the roles alike: a witness must hoard and conserve now and then, and the assassin
must care and blend. A rare tell is seen too seldom in a generation for its price alone to do that.
"""

WITNESS: Ranges = {
    "healing": (0.5, -0.5, 3), "weapon": (0.25, -0.5, 2), "arsenal": (0.25, -0.2, 1.5),
    "favour": (1.5, 2, 12), "line": (1, 0, 6), "fresh": (0.3, -1, 0.73), "hoards": (0.1, 0.3, 0.6),
    "thrift": (0.3, 0.67, 3), "cycling": (0.2, 0.1, 2), "conserving": (0.2, 0.42, 1.5),
    "taking": (0.3, 0.5, 2), "care": (0.15, 0.7, 1.3), "wariness": (0.3, 0, 1.3),
    "haste": (0.5, 0, 4), "gear_line": (1, 0, 6), "whim": (0.1, 0.15, 0.8),
    "stay": (0.8, -7, -3.5), "stay_at_line": (1, 0, 4), "stay_hurt": (0.5, -1, 2),
    "stay_ahead": (0.4, 0, 1.5), "stay_safe": (0.3, 0, 1.5), "stay_away": (1.5, -3, 5),
    "call": (0.05, 0.55, 0.95), "call_of_three": (0.05, -0.25, 0.1),
    "call_early": (0.02, 0, 0.08), "call_hurt": (0.025, -0.05, 0.08),
    "call_late": (0.03, -0.05, 0.1),
    "fight": (0.05, 0.75, 0.95), "fury": (0.35, 0.1, 2.5),
    "guard_healing": (0.5, 0, 2), "guard_line": (1, 0, 5), "guard_conserving": (0.2, -1, 0),
    "guard_care": (0.15, -0.5, 0), "mercy": (0.1, 0.3, 0.8),
}  # fmt: skip
ASSASSIN: Ranges = {
    "weapon": (0.25, -0.3, 2), "arsenal": (0.35, 0, 3),
    "favour": (0.8, -1, 6), "line": (0.6, -1, 4),
    "care": (0.15, 0.75, 1.3), "hardening": (0.2, 0, 0.75), "blending": (0.2, 0.6, 1.5),
    "spite": (0.35, -0.5, 2.5), "candour": (0.7, 0, 6),
    "risk": (0.1, 0.01, 0.8), "stay": (0.7, -2, 2), "stay_ahead": (1, -1, 5),
    "stay_to_the_last": (2, 0, 9), "patience": (0.18, -0.5, 1),
    "patience_of_three": (0.15, -0.5, 0.5), "patience_early": (0.2, -0.3, 1.2),
    "patience_at_line": (0.3, -0.3, 1.5), "patience_before_line": (0.15, -0.5, 0.5),
    "patience_hurt": (0.25, -1, 1), "patience_suspected": (0.25, -1, 0.5),
    "exposed": (0.06, 0.6, 0.98),
}  # fmt: skip
_READABLE: Mapping[type, Ranges] = {
    Witness: {"hoards": (0.1, 0, 0.6)},
    Assassin: {"care": (0.3, 0, 1.3), "blending": (0.3, 0, 1.5)},
}

_RATE = 22.0
_LONGEST_STEP = 0.8
"""In trial shifts."""


class Learner:
    def __init__(self, start: Witness | Assassin, may_be_read: bool = False) -> None:
        self._kind = type(start)
        ranges = WITNESS if isinstance(start, Witness) else ASSASSIN
        if may_be_read:
            ranges = {**ranges, **_READABLE[self._kind]}
        self._shift, self._least, self._most = np.array([ranges[f] for f in start._fields]).T
        self._values = np.array(start, dtype=float)
        self._slopes: list[np.ndarray] = []
        self.history = [start]

    @property
    def best(self) -> Witness | Assassin:
        return self.history[-1]

    def settled(self, generations: int) -> Witness | Assassin:
        """The mean of the last few, which has less of the trials' noise."""
        return self._numbers(np.mean(self.history[-generations:], axis=0))

    def direction(self, rng: np.random.Generator) -> np.ndarray:
        return rng.choice((-1.0, 1.0), len(self._values))

    def shifted(self, direction: np.ndarray) -> Witness | Assassin:
        return self._numbers(self._values + direction * self._shift)

    def record(self, direction: np.ndarray, ahead: float, behind: float) -> None:
        """The rewards of the games that were shifted in this direction, and against it."""
        self._slopes.append(direction * (ahead - behind) / 2)

    def step(self, pace: float) -> None:
        if slopes := self._slopes:
            # With few trials the estimate is mostly noise, so the step is shorter.
            slope = np.sum(slopes, axis=0) / (len(slopes) + 150)
            step = np.clip(pace * _RATE * slope, -_LONGEST_STEP, _LONGEST_STEP)
            self._values = np.array(self._numbers(self._values + step * self._shift))
        self._slopes = []
        self.history.append(self._numbers(self._values))

    def _numbers(self, values: np.ndarray) -> Witness | Assassin:
        return self._kind(*np.clip(values, self._least, self._most).round(3).tolist())

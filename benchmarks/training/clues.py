"""Weighing the clues: a conditional logit of who the assassin is, given what each seat has done."""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np

from mantis_p2p.bots.builtin.suspicion import RULES_OF_THUMB, Suspicion

UNFITTED = (
    *("attack", "revenge", "sabotage", "lie", "silence"),
    *("broken_promise", "stay", "hang_up", "proved"),
)
"""Clues that people give otherwise than bots do. They keep their weights by rule of thumb."""
MOST = 0.8
"""No fitted clue weighs more, since a person may give any of them once by chance."""
RIDGE = 60.0


class Counting(Suspicion):
    def __init__(self, players: int, weights: Mapping[str, float] = RULES_OF_THUMB) -> None:
        super().__init__(players, weights)
        self.counts: list[Counter[str]] = [Counter() for _seat in range(players)]

    def note(self, seat: int, clue: str, amount: float = 1.0) -> None:
        super().note(seat, clue, amount)
        self.counts[seat][clue] += amount


def fit_clues(
    seen: Sequence[tuple[list[Counter[str]], int]], most: float = MOST, ignored: int | None = None
) -> dict[str, float]:
    """From each seat's counts at some moment, with the assassin's seat, which is -1 for none.

    The seat that is `ignored` is known to be a witness.
    """
    fixed = {clue: RULES_OF_THUMB[clue] for clue in UNFITTED}
    names = sorted({clue for table, _ in seen for counts in table for clue in counts} - set(fixed))
    # A row for each of three seats, and a last one, of zeros, for no assassin.
    clues, given = np.zeros((len(seen), 4, len(names))), np.zeros((len(seen), 4))
    for index, (table, _assassin) in enumerate(seen):
        given[index, len(table) : 3] = -np.inf
        for seat, counts in enumerate(table):
            clues[index, seat] = [counts.get(name, 0) for name in names]
            given[index, seat] = sum(weight * counts.get(clue, 0) for clue, weight in fixed.items())
    if ignored is not None:
        given[:, ignored] = -np.inf
    weights = np.zeros(len(names))
    truth = clues[np.arange(len(seen)), [assassin for _table, assassin in seen]]
    for _newton_step in range(6):
        odds = np.exp(clues @ weights + given)
        chances = odds / odds.sum(1, keepdims=True)
        expected = np.einsum("ns,nsk->nk", chances, clues)
        spread = (clues - expected[:, None]).reshape(-1, len(names))
        curve = (spread * chances.reshape(-1, 1)).T @ spread + RIDGE * np.eye(len(names))
        weights += np.linalg.solve(curve, (truth - expected).sum(0) - RIDGE * weights)
    # A bot gives its clues as reasons, so none may count the opposite way to common sense.
    sense = np.array([RULES_OF_THUMB.get(name, 0.0) for name in names])
    weights = weights.clip(np.where(sense > 0, 0, -most), np.where(sense < 0, 0, most))
    return fixed | dict(zip(names, weights.round(2).tolist(), strict=True))

"""Fitting the model of how each role plays, so that it names the assassin after every turn."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from benchmarks.training.descent import Descent
from mantis_p2p.bots.builtin.deduction import Deduction
from mantis_p2p.rules import View

HIDDEN = 32
KINDS = 6
"""Of each role."""
EPOCHS = 16
BATCH = 64
_SEATS = 3


class Turns(NamedTuple):
    """One game until its first attack or call. In a batch, each field gains a first axis."""

    described: np.ndarray
    """For each turn, the part of the active player and of the partner."""
    seats: np.ndarray
    """Who those two were."""
    evidence: np.ndarray
    """For each turn, what `steady` then made of each seat."""
    assassin: int


class Recording(Deduction):
    """Keeps what the model would be shown, and corrects nothing."""

    def __init__(self, players: int, weights: Mapping[str, float]) -> None:
        super().__init__(players, weights)
        self._kept: list[tuple[list, list, list]] = []

    def _weigh_turn(self, view: View, turns: Mapping[int, list[float]]) -> None:
        empty_seats = [-np.inf] * (_SEATS - view.players)
        self._kept.append(([*turns.values()], [*turns], self.evidence + empty_seats))

    def turns(self, assassin: int) -> Turns | None:
        if not self._kept:
            return None
        return Turns(*[np.array(f, np.float32) for f in zip(*self._kept, strict=True)], assassin)


def fit_roles(games: Sequence[Turns]) -> dict[str, list[list[float]]]:
    rng, batches = np.random.default_rng(0), _batches(games)
    inputs = games[0].described.shape[-1]
    layers = [rng.normal(0, 0.15, (HIDDEN, inputs)), rng.normal(0, 0.05, (2 * KINDS, HIDDEN))]
    layers[1] = np.hstack([layers[1], np.zeros((2 * KINDS, inputs))])
    layers = [layer.astype(np.float32) for layer in layers]
    descent = Descent(layers, decay=0.03)
    order = np.concatenate([rng.permutation(len(batches)) for _epoch in range(EPOCHS)])
    for step, index in enumerate(order):
        descent.step(loss_and_slopes(layers, batches[index])[1], 0.02 * (1 - step / len(order)))
    hidden, kinds = (layer.astype(float).round(3).tolist() for layer in layers)
    return {"hidden": hidden, "kinds": kinds}


def _batches(games: Sequence[Turns]) -> list[Turns]:
    by_length = defaultdict(list)
    for game in games:
        by_length[len(game.seats)].append(game)
    return [
        Turns(*map(np.stack, zip(*alike[start : start + BATCH], strict=True)))
        for alike in by_length.values()
        for start in range(0, len(alike), BATCH)
    ]


def loss_and_slopes(layers: Sequence[np.ndarray], batch: Turns) -> tuple[float, list[np.ndarray]]:
    """The log loss of who the assassin is, over all turns, as `RoleModel` would work it out."""
    games, turns, _two, width = batch.described.shape
    inputs = batch.described.reshape(-1, width)
    hidden = np.tanh(inputs @ layers[0].T)
    both = np.hstack([hidden, inputs])
    whose = (batch.seats[..., None] == np.arange(_SEATS)).astype(inputs.dtype)
    scores = whose.swapaxes(2, 3) @ (both @ layers[1].T).reshape(games, turns, 2, -1)
    scores = scores.cumsum(1).reshape(games, turns, _SEATS, 2, -1)  # by role, then by kind
    shares, roles = _softmax(scores)
    log_odds = batch.evidence + roles[..., 0] - roles[..., 1]
    # A last column stands for no assassin, whose seat is -1.
    chances, _total = _softmax(np.pad(log_odds, ((0, 0), (0, 0), (0, 1))))
    truth = np.arange(games), slice(None), batch.assassin
    loss = -np.log(chances[truth] + 1e-12).sum() / BATCH
    chances[truth] -= 1
    error = chances[..., :_SEATS, None, None] * shares / BATCH
    error[..., 1, :] *= -1
    from_then_on = error.reshape(games, turns, _SEATS, -1)[:, ::-1].cumsum(1)[:, ::-1]
    error = (whose @ from_then_on).reshape(len(inputs), -1)
    back = error @ layers[1][:, : hidden.shape[1]] * (1 - hidden**2)
    return float(loss), [back.T @ inputs, error.T @ both]


def _softmax(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Over the last axis, with the log of the sum of exponentials."""
    most = scores.max(-1, keepdims=True)
    odds = np.exp(np.maximum(scores - most, -40))
    total = odds.sum(-1, keepdims=True)
    return odds / total, (most + np.log(total))[..., 0]

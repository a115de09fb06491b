"""The worth of positions: a small network, fitted by TD(lambda) (Sutton, 1988)."""

import numpy as np

from benchmarks.training.descent import Descent

HIDDEN = 24
LAMBDA = 0.6
EPOCHS = 16
BATCH = 512


def fit_judge(walks: list[tuple[np.ndarray, float]]) -> dict[str, list[float]]:
    """From one seat's positions through each game, and how that game ended for it."""
    rng = np.random.default_rng(0)
    positions = np.concatenate([walk for walk, _reward in walks])
    inputs = np.hstack([positions, np.ones((len(positions), 1), np.float32)])
    targets = np.concatenate([np.full(len(walk), reward) for walk, reward in walks])
    to_go = np.concatenate([np.arange(len(walk))[::-1] for walk, _reward in walks])
    layers = [rng.normal(0, 0.15, (HIDDEN, inputs.shape[1])), rng.normal(0, 0.15, HIDDEN + 1)]
    descent = Descent(layers, decay=0.05)

    def forward(batch: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        hidden = np.hstack([np.tanh(batch @ layers[0].T), np.ones((len(batch), 1))])
        return hidden, 1 / (1 + np.exp(-hidden @ layers[1]))

    for epoch in range(EPOCHS):
        rate = 0.006 * (1 - epoch / EPOCHS)
        for batch in np.array_split(rng.permutation(len(inputs)), 1 + len(inputs) // BATCH):
            hidden, worth = forward(inputs[batch])
            error = (worth - targets[batch]) / len(batch)
            back = np.outer(error, layers[1][:-1]) * (1 - hidden[:, :-1] ** 2)
            descent.step((back.T @ inputs[batch], error @ hidden), rate)
        worth = forward(inputs)[1]
        for steps in range(1, to_go.max() + 1):
            (at,) = np.nonzero(to_go == steps)
            targets[at] = (1 - LAMBDA) * worth[at + 1] + LAMBDA * targets[at + 1]
    return {"hidden": layers[0].round(3).tolist(), "output": layers[1].round(3).tolist()}

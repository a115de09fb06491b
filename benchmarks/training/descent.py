"""Gradient descent by AdamW (Loshchilov and Hutter, 2019)."""

from collections.abc import Iterable

import numpy as np


class Descent:
    """It changes the layers in place."""

    def __init__(self, layers: list[np.ndarray], decay: float) -> None:
        self._layers, self._decay = layers, decay
        self._pace = [0 * layer for layer in layers]
        self._scale = [0 * layer + 1e-4 for layer in layers]

    def step(self, slopes: Iterable[np.ndarray], rate: float) -> None:
        for layer, pace, scale, slope in zip(
            self._layers, self._pace, self._scale, slopes, strict=True
        ):
            pace += 0.1 * (slope - pace)
            scale += 0.01 * (slope**2 - scale)
            layer -= rate * (pace / np.sqrt(scale + 1e-12))
            layer *= 1 - self._decay * rate

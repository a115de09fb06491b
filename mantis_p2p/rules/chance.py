"""Shuffling in the open."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from mantis_p2p.rules.needs import Shuffle


def random_key(rng: Random) -> Callable[[int], float]:
    """A sort key that ignores its item. Sorting by it is several times faster than `shuffle`."""
    return partial(next, iter(rng.random, 1.0))  # a draw is never 1


class RandomShuffler:
    __slots__ = ("_rng", "key")

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self.key = random_key(rng)

    def __call__(self, need: Shuffle, faces: Sequence[int]) -> Sequence[int]:
        return sorted(range(len(faces)), key=self.key)

    def __reduce__(self) -> tuple[object, ...]:
        """Or the key of a deep copy would go on drawing from the original."""
        return RandomShuffler, (self._rng,)

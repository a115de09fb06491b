"""The bar that counts a long run's games."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress(games: int) -> Iterator[Callable[[int], object]]:
    """Gives a function to call with each number of games played. Only a terminal gets a bar."""
    if not sys.stderr.isatty():
        yield lambda played: None
        return
    from tqdm import tqdm  # measured at 30 ms

    with tqdm(total=games, unit="", leave=False) as bar:
        yield bar.update

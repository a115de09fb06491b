"""The other programs, from the extra `bench`, and our own release."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from scripts import install_released


class Shuffle(NamedTuple):
    """CPU seconds, of all players."""

    whole: float
    first_round: float


def mentalpoker(players: int) -> Shuffle:
    """Each player calls `shuffle`, and then each calls `deal`, which gives each card its own key.

    Only then can a card be drawn. Making the dealers and sending the deck are left out.
    """
    from ecdsa.ellipticcurve import GMPY
    from mentalpoker import DealerEC

    if GMPY:
        raise SystemExit("The yardstick is mentalpoker without gmpy2. Uninstall gmpy2.")
    dealers = [DealerEC() for _player in range(players)]
    deck, began = dealers[0].new_deck, time.process_time()
    for dealer in dealers:
        deck = dealer.shuffle(deck)
    first_round = time.process_time() - began
    for dealer in dealers:
        deck = dealer.deal(deck)
    return Shuffle(time.process_time() - began, first_round)


def uno() -> Callable[[], int]:
    """A function that plays one random game of RLCard's UNO, and counts its decisions.

    It is a bare loop over `step`, which is about twice as fast as RLCard's own `RandomAgent`.
    """
    import rlcard

    env, rng = rlcard.make("uno", config={"seed": 0}), Random(0)

    def play() -> int:
        decisions, (state, _player) = 0, env.reset()
        while not env.is_over():
            state, _player = env.step(rng.choice(list(state["legal_actions"])))
            decisions += 1
        return decisions

    return play


@contextmanager
def released() -> Iterator[tuple[str, ...]]:
    """A Python with the release in it: that of MANTIS_RELEASED, or else one installed for now."""
    with TemporaryDirectory() as spare:
        folder = Path(os.environ.get("MANTIS_RELEASED") or spare)
        if folder == Path(spare):
            install_released.install(folder)
        yield str(install_released.python_in(folder)), "-I"

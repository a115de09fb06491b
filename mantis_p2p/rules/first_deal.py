"""The part of the set-up that is the same in every game, run once for all the open games."""

from typing import NamedTuple

from mantis_p2p.rules import engine
from mantis_p2p.rules.cards import Pack
from mantis_p2p.rules.needs import Show, Shuffle
from mantis_p2p.rules.state import State


class FirstDeal(NamedTuple):
    """Shuffling and dealing face down tell the public state nothing, so it can run ahead."""

    state: State
    """As it is after them."""
    shuffles: list[tuple[Shuffle, list[int]]]
    """Each with the faces that go in."""
    shows: list[Show]


def first_deal(pack: Pack, players: int, first: int) -> FirstDeal:
    known = pack.derived(_first_deals)
    if (players, first) not in known:
        state, shuffles, shows = engine.start(pack, players, first), [], []
        while type(need := state.need) is Shuffle:
            shuffles.append((need, [state.shown[card] for card in need.cards]))
            engine.answer(state)
        while type(need := state.need) is Show:
            shows.append(need)
            engine.answer(state)
        known[players, first] = FirstDeal(state, shuffles, shows)
    return known[players, first]


def _first_deals(pack: Pack) -> dict[tuple[int, int], FirstDeal]:
    return {}

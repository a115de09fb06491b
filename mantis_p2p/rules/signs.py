"""What a sign says about the role of the player whom it was taken from."""

from mantis_p2p.rules.cards import ASSASSIN, WITNESS
from mantis_p2p.rules.needs import Shuffle
from mantis_p2p.rules.state import State


def faces_mixed(state: State, mix: Shuffle, role: int) -> list[int]:
    """The signs that went into a mix, if its holder has this role."""
    return [role if card in state.roles else state.shown[card] for card in mix.cards]


def odds(state: State, sign: int, face: int) -> float:
    """How many times likelier this sign is to have this face for an assassin than for a witness."""
    mix = next(each for each in reversed(state.shuffles) if each.first <= sign)
    assassin, witness = (faces_mixed(state, mix, role).count(face) for role in (ASSASSIN, WITNESS))
    return assassin / witness

"""What a built-in bot thought of the others, as the reveal shows it."""

from typing import NamedTuple

from mantis_p2p.talk.statement import Reason


class Suspected(NamedTuple):
    """One bot's opinion of one player as a turn ended."""

    turn: int
    about: int
    chance: float
    """That they are the assassin. An assassin's is what it would have thought as a witness."""
    against: tuple[Reason, ...]
    in_favour: tuple[Reason, ...]
    """The deeds that it counted in that turn, the weightiest first."""

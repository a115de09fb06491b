"""What a lesson is made of: how the decks are stacked, what Sal does and what the coach says."""

from collections.abc import Mapping
from typing import NamedTuple

from mantis_p2p.rules import Option

Cue = tuple[int, str, int]
"""The turn, the kind of decision, and how many cards are already picked."""


class Part(NamedTuple):
    words: str
    """The coach's lesson, or what Sal says in the chat."""
    picks: tuple[str | Option, ...] = ()
    """Options, or their kinds, or the names of their cards. With none, any will do."""


class TutorialScript(NamedTuple):
    stacks: Mapping[str, tuple[str, ...]]
    """The top of each pile of the standard pack."""
    sals_part: Mapping[Cue, Part]
    """Wherever nothing is written, Sal takes the first option."""
    lessons: Mapping[Cue, Part]
    farewell: str


CHARACTERS = ("The Night Nurse", "The Sergeant", "The Conductor")
"""Those who leave a threat as strong as the coach says it is."""

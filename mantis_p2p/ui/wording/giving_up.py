"""What a player is told after giving a game up."""

from collections.abc import Sequence
from gettext import gettext as _


def given_up(not_reached: Sequence[str]) -> list[str]:
    """The names are as their owners typed them."""
    sentences = [_("You have given the game up. The table is free for a new one.")]
    if not_reached:
        sentence = _("Could not reach {names}, who will learn of it when you next meet there.")
        sentences.append(sentence.format(names=", ".join(not_reached)))
    return sentences

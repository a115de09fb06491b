"""Faults that are told to the player as a sentence."""

from gettext import gettext as _


class SeatError(Exception):
    """There is no sitting down with these options. The text is a sentence for the player."""


class PackError(ValueError):
    """A pack that cannot be played. The message names the card and the field."""

    def within(self, place: str) -> "PackError":
        return PackError(f"{place}: {self}")


def in_words(error: OSError) -> str:
    """The catalogue has the system's commonest reasons."""
    return _(error.strerror or str(error))

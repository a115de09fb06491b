"""What the engine can wait for: a move from a seat, or a card operation from a dealer.

A *card* is a number that names one physical card until its pile is next shuffled. A *face* is an
index into `Pack.cards`. Card numbers are public and tell nothing; only dealers know hidden faces.
"""

from typing import NamedTuple

from mantis_p2p.rules.kinds import DecisionKind

Move = tuple[int, ...]

TABLE = -1
"""Stands for all the players together, where a seat would name one."""


class IllegalMove(Exception):
    """A move or a card that breaks a rule. The message names the rule."""


class Ask(NamedTuple):
    """A move from each of `seats`, chosen at the same time. Reply: one `Move` for each."""

    kind: DecisionKind
    seats: tuple[int, ...]
    choices: tuple[int, ...] = ()
    """For a move of one number: those that are legal as far as everyone can see."""
    face: int = -1
    """The card that is resolving, if one is."""
    amount: int = 0
    """How many cards are to be drawn, lost or given."""


class Shuffle(NamedTuple):
    """Shuffle `cards` into the new cards `first`, `first + 1`, and so on. Reply: nothing.

    A deck is shuffled by the `TABLE`, and a hand by the seat that holds it.
    """

    pile: str
    holder: int
    cards: tuple[int, ...]
    first: int


class Show(NamedTuple):
    """Let one seat see cards that the table holds, and goes on holding. Reply: nothing."""

    seat: int
    cards: tuple[int, ...]


class Open(NamedTuple):
    """Turn up cards that a seat or the `TABLE` holds. Reply: their faces."""

    holder: int
    cards: tuple[int, ...]
    suit: str = ""
    """The suit that they must have, if they continue a play."""


class Pass(NamedTuple):
    """Let another seat or the `TABLE` hold cards that `holder` holds. Reply: nothing."""

    holder: int
    to: int
    cards: tuple[int, ...]


class Claim(NamedTuple):
    """The holder proves that a card is one of `faces`. Reply: nothing."""

    holder: int
    card: int
    faces: tuple[int, ...]
    rule: str
    """What a false claim breaks: "outcome" or "favour"."""


class Declare(NamedTuple):
    """The holder claims that a card is one of `faces` if it is, and opens it if it is not.

    This is how an event proves to be Unseen or Seen. Reply: the face if opened, else nothing.
    """

    holder: int
    card: int
    faces: tuple[int, ...]


Need = Ask | Shuffle | Show | Open | Pass | Claim | Declare

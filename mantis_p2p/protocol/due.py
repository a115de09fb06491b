"""What the next entry must be, and what happens if it is not."""

from collections.abc import Generator, Sequence
from typing import Any, NamedTuple, TypeVar

from mantis_p2p.crypto.elgamal import Sealed
from mantis_p2p.crypto.group import INFINITY, Point


class Due(NamedTuple):
    """The one entry that may come next. It follows from the public log alone."""

    kind: str
    author: int
    """A place in the roster."""
    subject: Sequence[Any] = ()
    cards: Sequence[Sealed] = ()
    """The cards that the entry works on."""
    key: Point = INFINITY
    """The key under which it must put them."""


class Written(NamedTuple):
    """An entry of the kind, author and subject that were due."""

    number: int
    place: bytes
    content: list[Any]


_Result = TypeVar("_Result")
Script = Generator[Due, Written, _Result]
"""A stretch of the protocol: it yields each entry that is due, and is sent it to check."""


class Breach(Exception):
    """The entry in hand breaks the protocol. The message is a sentence that says how."""

"""The three things that a player signs: an entry of the chain, a line of chat, and giving up.

Each travels and is stored as [purpose, body, signature], where the body is itself msgpack, and is
named by the hash of its body: a second signature on one body makes no second record.
"""

from dataclasses import dataclass
from typing import Any

from mantis_p2p.crypto.hashing import digest
from mantis_p2p.crypto.keys import Identity, is_signed
from mantis_p2p.protocol.codec import Malformed, decode, encode, fields
from mantis_p2p.protocol.limits import MAX_CHAT, MAX_CHAT_LINES, VERSION
from mantis_p2p.protocol.roster import Roster


@dataclass(frozen=True, slots=True)
class Signed:
    data: bytes
    """The record as it was sent."""
    name: bytes
    author: int
    """A place in the roster."""


@dataclass(frozen=True, slots=True)
class Entry(Signed):
    number: int
    previous: bytes
    """The name of the entry before, or the game id."""
    state: bytes
    """The digest of the public state that this entry answers."""
    kind: str
    subject: list[Any]
    """What the entry is about. Every peer knows it beforehand; it is there for readers."""
    content: list[Any]


@dataclass(frozen=True, slots=True)
class Line(Signed):
    number: int
    """Counts the author's own lines."""
    after: int
    """How many entries the author held."""
    late: bool
    """Said after the author sealed their chat, or after the game stopped: not for the log."""
    text: str


@dataclass(frozen=True, slots=True)
class Quit(Signed):
    pass


_SHAPES: dict[str, tuple[type[Signed], tuple[type, ...]]] = {
    "entry": (Entry, (int, bytes, bytes, str, list, list)),
    "chat": (Line, (int, int, bool, str)),
    "quit": (Quit, ()),
}


def sign(identity: Identity, roster: Roster, purpose: str, *rest: object) -> bytes:
    body = encode([VERSION, roster.game, roster.index(identity.key), *rest])
    return encode([purpose, body, identity.sign(purpose, body)])


def read(data: bytes, roster: Roster) -> Signed | None:
    """The record, if a member signed it for this game. None if it names another game."""
    purpose, body, signature = fields(decode(data), str, bytes, bytes)
    if purpose not in _SHAPES:
        raise Malformed("an unknown kind of record")
    shape, types = _SHAPES[purpose]
    version, game, author, *rest = fields(decode(body), int, bytes, int, *types)
    if (version, game) != (VERSION, roster.game):
        return None
    if not 0 <= author < len(roster.members):
        raise Malformed("an author who is not in the roster")
    if not is_signed(roster.members[author].key, purpose, body, signature):
        raise Malformed("a signature that does not hold")
    record = shape(data, digest(purpose, body), author, *rest)
    if isinstance(record, Entry | Line) and record.number < 0:
        raise Malformed("a negative number")
    if isinstance(record, Line) and (
        len(record.text) > MAX_CHAT or record.number >= MAX_CHAT_LINES
    ):
        raise Malformed("more chat than is allowed")
    return record

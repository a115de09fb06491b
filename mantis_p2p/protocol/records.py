"""What a player signs: an entry of the chain, a line of chat, giving up, and a seed out of turn.

Each travels and is stored as [purpose, body, signature], where the body is itself msgpack, and is
named by the hash of its body: a second signature on one body makes no second record.
"""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

from mantis_p2p.crypto.hashing import DIGEST_SIZE, digest
from mantis_p2p.crypto.keys import Identity, is_signed
from mantis_p2p.protocol.codec import Malformed, decode, encode, fields, numbers
from mantis_p2p.protocol.limits import MAX_CHAT, MAX_CHAT_LINES
from mantis_p2p.protocol.roster import Roster
from mantis_p2p.protocol.versions import Version


@dataclass(frozen=True, slots=True)
class Signed:
    """A field with a default is signed only in a version that `signs_places`."""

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
    said: int = 0
    """How many lines its author had said for the log."""


@dataclass(frozen=True, slots=True)
class Line(Signed):
    number: int
    """Counts the author's own lines."""
    after: int
    """How many entries the author held."""
    late: bool
    """Said after the author sealed their chat, or after the game stopped: not for the log."""
    text: str
    heard: list[int] = field(default_factory=list)
    """How many of each member's logged lines the author held."""
    seen: bytes = b""
    """Binds it to those very entries and lines."""


@dataclass(frozen=True, slots=True)
class Quit(Signed):
    count: int = 0
    head: bytes = b""


@dataclass(frozen=True, slots=True)
class EarlySeed(Signed):
    """The seed of a game that will not get to its author's `seed` entry."""

    salt: bytes
    seed: bytes


@cache
def shapes(version: Version) -> dict[str, tuple[type[Signed], tuple[type, ...]]]:
    """For each purpose, the record and the types of its fields after the author."""

    def place(*types: type) -> tuple[type, ...]:
        return types if version.signs_places else ()

    found: dict[str, tuple[type[Signed], tuple[type, ...]]] = {
        "entry": (Entry, (int, bytes, bytes, str, list, list, *place(int))),
        "chat": (Line, (int, int, bool, str, *place(list, bytes))),
        "quit": (Quit, place(int, bytes)),
    }
    if version.reveals_early:
        found["early seed"] = EarlySeed, (bytes, bytes)
    return found


def sign(identity: Identity, roster: Roster, purpose: str, *rest: object) -> bytes:
    body = encode([roster.version.number, roster.game, roster.index(identity.key), *rest])
    return encode([purpose, body, identity.sign(purpose, body)])


def read(data: bytes, roster: Roster) -> Signed | None:
    """The record, if a member signed it for this game. None if it names another game."""
    purpose, body, signature = fields(decode(data), str, bytes, bytes)
    values = decode(body)
    # Another game may be of another version, whose records have other fields.
    version, game = fields(values[:2] if type(values) is list else None, int, bytes)
    if (version, game) != (roster.version.number, roster.game):
        return None
    if purpose not in shapes(roster.version):
        raise Malformed("an unknown kind of record")
    shape, types = shapes(roster.version)[purpose]
    author, *rest = fields(values[2:], int, *types)
    if not 0 <= author < len(roster.members):
        raise Malformed("an author who is not in the roster")
    if not is_signed(roster.members[author].key, purpose, body, signature):
        raise Malformed("a signature that does not hold")
    record = shape(data, digest(purpose, body), author, *rest)
    _check_ranges(record, roster)
    return record


def _check_ranges(record: Signed, roster: Roster) -> None:
    if isinstance(record, Entry | Line) and record.number < 0:
        raise Malformed("a negative number")
    if isinstance(record, Quit) and record.count < 0:
        raise Malformed("a negative count")
    if not isinstance(record, Line):
        return
    if len(record.text) > MAX_CHAT or record.number >= MAX_CHAT_LINES:
        raise Malformed("more chat than is allowed")
    if roster.version.signs_places and (
        len(numbers(record.heard)) != len(roster.members)
        or min(record.after, *record.heard) < 0
        or len(record.seen) != DIGEST_SIZE
        or not (record.late or record.heard[record.author] == record.number)
    ):
        raise Malformed("a line whose place is out of range")

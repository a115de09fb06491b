"""How peers catch up: each says what it holds, and is sent what it lacks."""

from typing import Any, NamedTuple

from mantis_p2p.protocol.codec import Malformed, decode, encode, fields
from mantis_p2p.protocol.ledger import Ledger
from mantis_p2p.protocol.limits import VERSION
from mantis_p2p.protocol.records import Entry, Line, Signed

_OPENING = encode(["status", b""])[:-2]
"""How every status begins, and no signed record does."""


class Status(NamedTuple):
    entries: int
    head: bytes
    chat: list[Any]
    """For each member, [how many lines, their seal]."""
    ended: bool


def is_status(data: bytes) -> bool:
    return data.startswith(_OPENING)


def of(ledger: Ledger) -> Status:
    chat = [[len(seals) - 1, seals[-1]] for seals in ledger.seals]
    return Status(len(ledger.entries), ledger.head, chat, ledger.ended)


def write(ledger: Ledger) -> bytes:
    return encode(["status", [VERSION, ledger.roster.game, *of(ledger)]])


def read(data: bytes, ledger: Ledger) -> Status | None:
    """None for the status of another game."""
    body = fields(decode(data), str, list)[1]
    version, game, *rest = fields(body, int, bytes, int, bytes, list, bool)
    if (version, game) != (VERSION, ledger.roster.game):
        return None
    status = Status(*rest)
    counts = [fields(each, int, bytes)[0] for each in status.chat]
    if len(counts) != len(ledger.seals) or min(status.entries, *counts) < 0:
        raise Malformed("a status that does not fit the roster")
    return status


def lacking(ledger: Ledger, theirs: Status) -> list[Signed]:
    """What we hold and they do not, in an order in which they can take it."""
    if theirs == of(ledger):
        return []
    first_entry = _first_entry_in_doubt(ledger, theirs)
    if theirs.ended and first_entry == theirs.entries:
        first_entry = len(ledger.entries)  # they take no more, except to compare with their own
    first_lines = [
        lines if lines >= len(seals) or seals[lines] == seal or theirs.ended else 0
        for (lines, seal), seals in zip(theirs.chat, ledger.seals, strict=True)
    ]
    stopper = ledger.quit or ledger.overflow
    ending = ledger.cheat.evidence if ledger.cheat else (stopper,) if stopper else ()
    lacked: list[Signed] = [
        record
        for record in ledger.records
        if (
            (isinstance(record, Entry) and record.number >= first_entry)
            or (isinstance(record, Line) and record.number >= first_lines[record.author])
        )
        and not (ending and record is ending[-1])
    ]
    return lacked if theirs.ended and not ledger.cheat else [*lacked, *ending]


def _first_entry_in_doubt(ledger: Ledger, theirs: Status) -> int:
    number = theirs.entries
    if number > len(ledger.entries) or ledger.head_at(number) == theirs.head:
        return number
    # Someone told us different things. An honest player signs on one side of a fork only, so it
    # lies within the last stretch in which everybody wrote.
    silent = set(range(len(ledger.roster.members)))
    while number and silent:
        number -= 1
        silent.discard(ledger.entries[number].author)
    return number

"""How peers catch up: each says what it holds, and is sent what it lacks."""

from typing import Any, NamedTuple

from mantis_p2p.protocol.codec import Malformed, decode, encode, fields
from mantis_p2p.protocol.ledger import Ledger
from mantis_p2p.protocol.records import Entry, Line, Signed

_OPENING = encode(["status", b""])[:-2]
"""How every status begins, and no signed record does."""


class Status(NamedTuple):
    entries: int
    head: bytes
    chat: list[Any]
    """For each member, [how many lines, their seal]."""
    ended: bool
    leaving: list[Any]
    """The names of the `quit`s and early seeds, in order. Protocol 1 does not send them."""


def is_status(data: bytes) -> bool:
    return data.startswith(_OPENING)


def of(ledger: Ledger) -> Status:
    chat = [[len(seals) - 1, seals[-1]] for seals in ledger.chat.seals]
    leaving = sorted(record.name for record in _leaving(ledger) if ledger.version.reveals_early)
    return Status(len(ledger.entries), ledger.head, chat, ledger.ended, leaving)


def write(ledger: Ledger) -> bytes:
    sent = of(ledger)[: len(_types(ledger))]
    return encode(["status", [ledger.version.number, ledger.roster.game, *sent]])


def read(data: bytes, ledger: Ledger) -> Status | None:
    """None for the status of another game."""
    body = fields(decode(data), str, list)[1]
    if fields(body[:2], int, bytes) != [ledger.version.number, ledger.roster.game]:
        return None
    entries, head, chat, ended, *leaving = fields(body[2:], *_types(ledger))
    counts = [fields(each, int, bytes)[0] for each in chat]
    if len(counts) != len(ledger.roster.members) or min(entries, *counts) < 0:
        raise Malformed("a status that does not fit the roster")
    return Status(entries, head, chat, ended, leaving[0] if leaving else [])


def _types(ledger: Ledger) -> tuple[type, ...]:
    return (int, bytes, list, bool, *([list] if ledger.version.reveals_early else []))


def lacking(ledger: Ledger, theirs: Status) -> list[Signed]:
    """What we hold and they do not, in an order in which they can take it."""
    # A status does not show evidence, so that is always sent.
    evidence = ledger.cheat.evidence if ledger.cheat else ()
    if theirs == of(ledger):
        return [*evidence]
    first_entry = _first_entry_in_doubt(ledger, theirs)
    first_lines = [
        lines if lines >= len(seals) or seals[lines] == seal else 0
        for (lines, seal), seals in zip(theirs.chat, ledger.chat.seals, strict=True)
    ]
    last = [*evidence[-1:], *([ledger.overflow] if ledger.overflow else [])]
    lacked: list[Signed] = [
        record
        for record in ledger.records
        if (
            (isinstance(record, Entry) and record.number >= first_entry)
            or (isinstance(record, Line) and record.number >= first_lines[record.author])
        )
        and not any(record is each for each in last)
    ]
    lacked += evidence
    if ledger.version.reveals_early or not theirs.ended:
        lacked += [record for record in _leaving(ledger) if record.name not in theirs.leaving]
    return [*lacked, ledger.overflow] if ledger.overflow and not theirs.ended else lacked


def _leaving(ledger: Ledger) -> list[Signed]:
    return [*ledger.quits.values(), *ledger.early_seeds.values()]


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

"""The lines of chat that a ledger holds, and the order in which those of a log are read."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mantis_p2p.protocol import derive
from mantis_p2p.protocol.records import Entry, Line, Signed
from mantis_p2p.protocol.roster import Roster
from mantis_p2p.protocol.versions import Version


class Chat:
    """Everything here is by member. Their lines for the log come first, and then the late ones."""

    def __init__(self, roster: Roster) -> None:
        self.lines: list[list[Line]] = [[] for _member in roster.members]
        self.seals = [[roster.game] for _member in roster.members]
        """The seal before any line, and after each."""
        self.logged = [0 for _member in roster.members]
        """How many of the lines are for the log."""

    def keep(self, line: Line) -> None:
        self.lines[line.author].append(line)
        seals = self.seals[line.author]
        seals.append(derive.chat_seal(seals[-1], line.name))

    def log(self, line: Line) -> None:
        """It displaces any late line, or a cheat could use one to keep it out of some logs."""
        del self.lines[line.author][line.number :], self.seals[line.author][line.number + 1 :]
        self.keep(line)
        self.logged[line.author] += 1

    def seal_of(self, member: int) -> tuple[int, bytes]:
        """How many lines a member has said for the log, and their seal."""
        return self.logged[member], self.seals[member][self.logged[member]]

    def seen(self, head: bytes, heard: Sequence[int]) -> bytes:
        return derive.seen(head, [seals[n] for seals, n in zip(self.seals, heard, strict=True)])

    def goes_back(self, line: Line) -> bool:
        """Whether a line claims to have come before anything that a line it has heard had."""
        heard = (lines[n - 1] for lines, n in zip(self.lines, line.heard, strict=True) if n)
        return any(
            line.after < earlier.after or not _covers(line.heard, earlier.heard)
            for earlier in heard
        )


class OrderedLine(NamedTuple):
    line: Line
    after: int
    """How many entries come before it."""
    crossed: bool
    """Whether it stands below a line that its author had not yet heard."""


def in_order(logged: Sequence[Signed], version: Version) -> list[OrderedLine]:
    return list(_as_signed(logged) if version.signs_places else _as_logged(logged))


def _as_signed(logged: Sequence[Signed]) -> Iterator[OrderedLine]:
    """A line has heard more than any line that it has heard, so answers follow questions."""
    lines = [record for record in logged if isinstance(record, Line)]
    above = [0] * len(lines[0].heard) if lines else []
    for line in sorted(lines, key=lambda line: (line.after, sum(line.heard), line.author)):
        yield OrderedLine(line, line.after, not _covers(line.heard, above))
        above[line.author] += 1


def _as_logged(logged: Sequence[Signed]) -> list[OrderedLine]:
    """Its author can lower `after`, and anyone can move a line up in a file: take the later."""
    entries, placed = 0, []
    for record in logged:
        entries += isinstance(record, Entry)
        if isinstance(record, Line):
            placed.append(OrderedLine(record, max(entries, record.after), False))
    return sorted(placed, key=lambda each: each.after)


def _covers(heard: Sequence[int], lines: Sequence[int]) -> bool:
    return all(has >= needs for has, needs in zip(heard, lines, strict=True))

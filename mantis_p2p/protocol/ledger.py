"""The one checking path. Own entries, others' entries, saves and log files all go through `add`.

Invariants:
- `entries` is a hash chain from the game id, and each of them has passed the referee.
- A player is blamed only for what they signed for this game, and what no honest peer signs,
  whatever it was told: a bad entry on top of a checked one, two records for one place, or chat
  that their own seal denies. Anything else that does not fit is someone's replay, and is left out.
- Once the game has ended, `log` grows only by a record that contradicts one of its entries, or
  a cheat could tell two peers different things and escape by ending the game.
"""

from enum import Enum, auto
from gettext import gettext as _
from typing import NamedTuple

from mantis_p2p.protocol import derive, logfile
from mantis_p2p.protocol.due import Breach
from mantis_p2p.protocol.limits import MAX_LOG
from mantis_p2p.protocol.records import Entry, Line, Signed
from mantis_p2p.protocol.referee import Referee, out_of_turn
from mantis_p2p.protocol.roster import Roster


class Fate(Enum):
    LOGGED = auto()
    KEPT = auto()
    """Chat that came too late for the log, or the record for which it had no room."""
    EARLY = auto()
    """It may fit once other records have come."""
    LEFT_OUT = auto()


class Cheat(NamedTuple):
    culprit: int
    entry: int
    why: str
    evidence: tuple[Signed, ...]


class Ledger:
    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self.referee = Referee(roster)
        self.entries: list[Entry] = []
        self.told = [0]
        """How many happenings there were before any entry, and after each."""
        self.lines: list[list[Line]] = [[] for _member in roster.members]
        self.seals = [[roster.game] for _member in roster.members]
        """For each member, the seal of their chat before any line and after each."""
        self._sealed: dict[int, tuple[int, int]] = {}
        """For a member who has sealed their chat: in which entry, and over how many lines."""
        self.records: list[Signed] = []
        """Everything that was logged or kept, in that order."""
        self.logged: list[Signed] = []
        self.cheat: Cheat | None = None
        self.quit: Signed | None = None
        self.overflow: Signed | None = None
        """The record that would have taken the log past its greatest size."""
        self.log = logfile.Writer()
        self.log.append(roster.encoded)

    @property
    def head(self) -> bytes:
        return self.head_at(len(self.entries))

    def head_at(self, entries: int) -> bytes:
        return self.entries[entries - 1].name if entries else self.roster.game

    @property
    def ended(self) -> bool:
        return bool(self.referee.due is None or self.cheat or self.quit or self.overflow)

    def is_late(self, member: int) -> bool:
        """Whether what this member says now can no longer go into the log."""
        return self.ended or member in self._sealed

    def add(self, record: Signed) -> Fate:
        """`record` comes from `records.read`, so its game and its signature are checked."""
        has_room = len(self.log.data) + logfile.FRAME_SIZE + len(record.data) <= MAX_LOG
        can_blame = has_room and not self.cheat and not self.overflow
        if not has_room and not self.ended:
            fate = self._overflow(record)
        elif isinstance(record, Line):
            fate = self._add_line(record, can_blame)
        elif not can_blame:
            fate = Fate.LEFT_OUT
        elif isinstance(record, Entry):
            fate = self._add_entry(record)
        elif self.ended:
            fate = Fate.LEFT_OUT
        else:
            self.quit, fate = record, Fate.LOGGED
        if fate is Fate.LOGGED:
            self.log.append(record.data)
            self.logged.append(record)
        if fate in (Fate.LOGGED, Fate.KEPT):
            self.records.append(record)
        return fate

    def _overflow(self, record: Signed) -> Fate:
        """Stop the game. The record is kept, so that a restart and the other peers stop too."""
        self.overflow = record
        if isinstance(record, Line):
            self._add_line(record, can_blame=False)  # or its author would use its number again
        return Fate.KEPT

    def _add_entry(self, entry: Entry) -> Fate:
        if entry.number < len(self.entries):
            return self._compare(entry, self.entries[entry.number])
        due = self.referee.due
        if due is None or self.quit:
            return Fate.LEFT_OUT
        if entry.number > len(self.entries):
            return Fate.EARLY
        if entry.previous != self.head:
            return Fate.LEFT_OUT
        try:
            if (entry.kind, entry.author) == ("seed", due.author) and self._lacks_chat(entry):
                return Fate.EARLY
            self.referee.check(entry, due)
        except Breach as breach:
            return self._blame(entry.number, breach, entry)
        self.entries.append(entry)
        self.told.append(len(self.referee.state.happenings) if self.referee.state else 0)
        if entry.kind == "seed":
            self._sealed[entry.author] = entry.number, len(self.lines[entry.author])
        return Fate.LOGGED

    def _compare(self, entry: Entry, held: Entry) -> Fate:
        if entry.name == held.name:
            return Fate.LEFT_OUT
        if entry.author == held.author:
            breach = Breach(_("Two different entries were signed for this one place."))
            return self._blame(entry.number, breach, held, entry)
        if entry.previous != held.previous:
            return Fate.LEFT_OUT
        return self._blame(entry.number, out_of_turn(), entry)

    def _lacks_chat(self, entry: Entry) -> bool:
        """A seed entry seals its author's chat, and waits until all of that is here."""
        seals = self.seals[entry.author]
        match entry.content:
            case [_, _, lines, _] if type(lines) is int and lines >= len(seals):
                return True
            case [_, _, lines, seal] if (lines, seal) != (len(seals) - 1, seals[-1]):
                raise _denied_chat()
        return False

    def _add_line(self, line: Line, can_blame: bool) -> Fate:
        said = self.lines[line.author]
        if can_blame and not line.late and line.author in self._sealed:
            entry, sealed_lines = self._sealed[line.author]
            if line.number >= sealed_lines:
                return self._blame(entry, _denied_chat(), line)
        if line.number > len(said):
            return Fate.EARLY
        if line.number < len(said):
            held = said[line.number]
            if self.ended or held.late or line.name == held.name:
                return Fate.LEFT_OUT
            breach = Breach(_("Two players were told different things in one line of chat."))
            return self._blame(len(self.entries), breach, held, line)
        late = self.is_late(line.author)
        if line.late and not late:
            return Fate.EARLY
        said.append(line)
        seals = self.seals[line.author]
        seals.append(derive.chat_seal(seals[-1], line.name))
        return Fate.KEPT if late else Fate.LOGGED

    def _blame(self, entry: int, breach: Breach, *evidence: Signed) -> Fate:
        self.cheat = Cheat(evidence[-1].author, entry, str(breach), evidence)
        return Fate.LOGGED


def _denied_chat() -> Breach:
    return Breach(_("The seal on this player's chat is not that of the lines that they signed."))

"""The one checking path. Own entries, others' entries, saves and log files all go through `add`.

Invariants:
- `entries` is a hash chain from the game id, and each of them has passed the referee.
- A player is blamed only for what they signed for this game, and what no honest peer signs,
  whatever it was told: a bad entry on top of a checked one, two records for one place, a false
  seed, or chat that their own entries deny. Anything else that does not fit is someone's replay,
  and is left out.
- A `quit` or a cheat stops the game, but not the ledger. Otherwise whoever chose which peer heard
  of it first would choose which entries and which evidence each honest log holds.
- A game that everyone has closed is final: its log is only its entries and its chat.
"""

from enum import Enum, auto
from gettext import gettext as _
from typing import NamedTuple

from mantis_p2p.protocol.chat import Chat
from mantis_p2p.protocol.due import Breach
from mantis_p2p.protocol.game_log import GameLog
from mantis_p2p.protocol.limits import MAX_LOG
from mantis_p2p.protocol.records import EarlySeed, Entry, Line, Quit, Signed
from mantis_p2p.protocol.referee import Referee, out_of_turn
from mantis_p2p.protocol.roster import Roster


class Fate(Enum):
    LOGGED = auto()
    KEPT = auto()
    """Taken, though the log has no place for it: late chat, say."""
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
        self.version = roster.version
        self.referee = Referee(roster)
        self.entries: list[Entry] = []
        self.chat = Chat(roster)
        self.log = GameLog(roster)
        self.records: list[Signed] = []
        """Everything that was logged or kept, in that order."""
        self.cheat: Cheat | None = None
        self.quits: dict[int, Quit] = {}
        """The latest of each member."""
        self.early_seeds: dict[int, EarlySeed] = {}
        self.overflow: Signed | None = None
        """The record that would have taken the log past its greatest size."""
        self._latest: dict[int, int] = {}
        """The number of each member's last entry."""
        self._sealed: dict[int, int] = {}
        """For a member who has sealed their chat, the entry in which they did."""

    @property
    def head(self) -> bytes:
        return self.head_at(len(self.entries))

    def head_at(self, entries: int) -> bytes:
        return self.entries[entries - 1].name if entries else self.roster.game

    @property
    def is_complete(self) -> bool:
        return self.referee.due is None

    @property
    def ended(self) -> bool:
        """Whether no honest player will ever move again."""
        return bool(self.is_complete or self.cheat or self.quits or self.overflow)

    def is_late(self, member: int) -> bool:
        """Whether what this member says now can no longer go into the log."""
        return self.ended or member in self._sealed

    def add(self, record: Signed) -> Fate:
        """`record` comes from `records.read`, so its game and its signature are checked."""
        if self.overflow or self._is_closed() or self.log.size_with(record) > MAX_LOG:
            fate = self._add_beside_the_log(record)
        elif isinstance(record, Entry):
            fate = self._add_entry(record)
        elif isinstance(record, Line):
            fate = self._add_line(record)
        elif isinstance(record, Quit):
            fate = self._add_quit(record)
        else:
            assert isinstance(record, EarlySeed)
            fate = self._add_early_seed(record)
        if fate is Fate.LOGGED:
            fate = self._log(record)
        if fate in (Fate.LOGGED, Fate.KEPT):
            self.records.append(record)
        return fate

    def _is_closed(self) -> bool:
        return self.is_complete and self.version.closes

    def _log(self, record: Signed) -> Fate:
        if self.version.signs_places or not self.quits or isinstance(record, Quit):
            self.log.append(record)
            if self._is_closed():
                self.log.close(self.entries, self.chat)
                self.cheat, self.quits, self.early_seeds = None, {}, {}
            return Fate.LOGGED
        # Until it matters, keep to where the `quit` found us: it could be moved by one more entry.
        self.log.hold_back(record)
        if self.cheat or self.is_complete:
            self.quits.clear()
        elif not self.referee.is_finishing:
            return Fate.KEPT
        self.log.release(keep_quit=bool(self.quits))
        return Fate.LOGGED

    def _add_beside_the_log(self, record: Signed) -> Fate:
        """The record that overflows is kept, so that a restart and the other peers stop too."""
        if not (self.overflow or self.is_complete):
            self.overflow = record
        fate = self._add_late_line(record) if isinstance(record, Line) else Fate.LEFT_OUT
        return Fate.KEPT if record is self.overflow else fate

    # Entries

    def _add_entry(self, entry: Entry) -> Fate:
        if entry.number < len(self.entries):
            return self._compare(entry, self.entries[entry.number])
        due = self.referee.due
        if due is None or self.referee.is_broken:
            return Fate.LEFT_OUT
        if entry.number > len(self.entries):
            return Fate.EARLY
        if entry.previous != self.head:
            return Fate.LEFT_OUT
        try:
            if entry.author == due.author and self._lacks_chat(entry):
                return Fate.EARLY
            self.referee.check(entry, due)
        except Breach as breach:
            return self._blame(entry.number, breach, entry)
        self.entries.append(entry)
        self._latest[entry.author] = entry.number
        if entry.kind == "seed":
            self._sealed[entry.author] = entry.number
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
        """An entry that counts or seals its author's chat waits until all of that is here."""
        held, seal = self.chat.seal_of(entry.author)
        if self.version.signs_places and entry.said != held:
            if entry.said > held:
                return True
            raise _backdated()
        match entry.kind, entry.content:
            case "seed", [_, _, lines, _] if type(lines) is int and lines > held:
                return True
            case "seed", [_, _, *sealed] if len(sealed) == 2 and sealed != [held, seal]:
                raise _denied_chat()
        return False

    # Chat

    def _add_line(self, line: Line) -> Fate:
        logged = self.chat.logged[line.author]
        if not line.late and line.number >= logged and line.author in self._sealed:
            return self._blame(self._sealed[line.author], _denied_chat(), line)
        if line.late or line.number > logged:
            return self._add_late_line(line)
        if line.number < logged:
            held = self.chat.lines[line.author][line.number]
            if line.name == held.name:
                return Fate.LEFT_OUT
            breach = Breach(_("Two players were told different things in one line of chat."))
            return self._blame(len(self.entries), breach, held, line)
        if self.version.signs_places and (misfit := self._check_place(line)):
            return misfit
        self.chat.log(line)
        return Fate.LOGGED

    def _check_place(self, line: Line) -> Fate | None:
        """The fate of a line that does not follow from all that its author had seen."""
        heard = zip(line.heard, self.chat.logged, strict=True)
        if line.after > len(self.entries) or any(theirs > ours for theirs, ours in heard):
            return Fate.EARLY
        if line.seen != self.chat.seen(self.head_at(line.after), line.heard):
            return Fate.LEFT_OUT  # someone else may have told its author other things
        if line.after <= self._latest.get(line.author, -1) or self.chat.goes_back(line):
            return self._blame(line.after, _backdated(), line)
        return None

    def _add_late_line(self, line: Line) -> Fate:
        held = len(self.chat.lines[line.author])
        if line.number < held:
            return Fate.LEFT_OUT
        if line.number > held or not self.is_late(line.author):
            return Fate.EARLY
        self.chat.keep(line)
        return Fate.KEPT

    # Leaving

    def _add_quit(self, quit: Quit) -> Fate:
        """A save that is an old copy can make an honest player sign two, so that is no cheat."""
        if not self.version.signs_places:
            if self.ended:
                return Fate.LEFT_OUT
        elif quit.count > len(self.entries):
            return Fate.EARLY
        elif quit.head != self.head_at(quit.count):
            return Fate.LEFT_OUT
        if quit.author in self.quits and quit.count <= self.quits[quit.author].count:
            return Fate.LEFT_OUT
        self.quits[quit.author] = quit
        return Fate.LOGGED

    def _add_early_seed(self, early: EarlySeed) -> Fate:
        held = self.early_seeds.get(early.author)
        if held and held.name == early.name:
            return Fate.LEFT_OUT
        state = self.referee.state
        if state is None or not (self.ended or state.outcome):
            return Fate.EARLY
        try:
            self.referee.check_seed(early.author, early.salt, early.seed)
        except Breach as breach:
            return self._blame(len(self.entries), breach, early)
        self.early_seeds[early.author] = early
        return Fate.LOGGED

    def _blame(self, entry: int, breach: Breach, *evidence: Signed) -> Fate:
        if self.cheat:
            return Fate.LEFT_OUT
        self.cheat = Cheat(evidence[-1].author, entry, str(breach), evidence)
        return Fate.LOGGED


def _denied_chat() -> Breach:
    return Breach(_("The seal on this player's chat is not that of the lines that they signed."))


def _backdated() -> Breach:
    return Breach(_("A line of chat was dated earlier than it was said."))

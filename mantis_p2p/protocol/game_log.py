"""Which of the records that a ledger has taken stand in its log, and in what order."""

from mantis_p2p.protocol import logfile
from mantis_p2p.protocol.chat import Chat, in_order
from mantis_p2p.protocol.records import Entry, Quit, Signed
from mantis_p2p.protocol.roster import Roster


class GameLog:
    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self.records: list[Signed] = []
        self.writer = logfile.Writer(roster.version, [roster.encoded])
        """A new one whenever the log changes other than by growing."""
        self._after_quit: list[Signed] = []
        self._size_after_quit = 0

    def size_with(self, record: Signed) -> int:
        return len(self.writer.data) + self._size_after_quit + _frame_size(record)

    def append(self, record: Signed) -> None:
        self.records.append(record)
        self.writer.append(record.data)

    def hold_back(self, record: Signed) -> None:
        """In protocol 1 only evidence may follow a `quit`, which names no place of its own."""
        self._after_quit.append(record)
        self._size_after_quit += _frame_size(record)

    def release(self, *, keep_quit: bool) -> None:
        """Put what was held back before the `quit`, or in its place."""
        *before, last = self.records
        assert isinstance(last, Quit)
        self._rewrite([*before, *self._after_quit, *([last] if keep_quit else [])])
        self._after_quit, self._size_after_quit = [], 0

    def close(self, entries: list[Entry], said: Chat) -> None:
        """The one form of a game that all have closed: its entries, and its chat in order."""
        counted = zip(said.lines, said.logged, strict=True)
        sealed = [line for lines, logged in counted for line in lines[:logged]]
        lines = in_order(sealed, self._roster.version)
        placed: list[tuple[int, Signed]] = [(each.after, each.line) for each in lines]
        placed += [(entry.number, entry) for entry in entries]
        self._rewrite([record for _at, record in sorted(placed, key=lambda each: each[0])])

    def _rewrite(self, records: list[Signed]) -> None:
        if records != self.records:
            self.records = records
            data = (self._roster.encoded, *(record.data for record in records))
            self.writer = logfile.Writer(self._roster.version, data)


def _frame_size(record: Signed) -> int:
    return logfile.FRAME_SIZE + len(record.data)

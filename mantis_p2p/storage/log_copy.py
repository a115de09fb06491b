"""The file named by `--log`. Trouble with it never stops the game, and never costs another log."""

from gettext import gettext as _
from pathlib import Path

from mantis_p2p.errors import SeatError, in_words
from mantis_p2p.protocol import logfile
from mantis_p2p.storage.files import unused_name


class LogCopy:
    def __init__(self, path: Path) -> None:
        """Raises `SeatError` if the file cannot be written, or holds anything but a log."""
        self.path = path
        self.problem: str | None = None
        """Why the file does not hold the log just now."""
        self.earlier: Path | None = None
        """Where the log that had this name was moved to."""
        self._opening = b""
        """How the log that we last wrote begins, up to the end of its roster."""
        self._log: logfile.Writer | None = None
        self._size = 0
        try:
            start = self._read(len(logfile.FAMILY))
        except OSError as error:
            sentence = _("Cannot write the log {path}: {reason}.")
            raise SeatError(sentence.format(path=path, reason=in_words(error))) from error
        if not logfile.FAMILY.startswith(start):
            sentence = _(
                "{path} is not a log, and what it holds would be lost. Choose another name."
            )
            raise SeatError(sentence.format(path=path))

    def update(self, log: logfile.Writer) -> None:
        """Bring the file up to date. A game that was backed out of is followed by the next."""
        has_only_grown = log is self._log
        if has_only_grown and len(log.data) == self._size and not self.problem:
            return
        try:
            size = self.path.stat().st_size if self.path.exists() else 0
            # An earlier run, a failed write or the player may have left something else there.
            if self.problem or not (has_only_grown and size == self._size):
                if self._holds_another_game(log.opening):
                    if self._opening:  # another program writes it too, and would move ours in turn
                        self.problem = _("it now holds another game")
                        return
                    self._move_aside()
                self._log, self._opening, self._size = log, log.opening, 0
            with self.path.open("ab" if self._size else "wb") as file:
                file.write(log.data[self._size :])
            self._size, self.problem = len(log.data), None
        except OSError as error:
            self.problem = in_words(error)

    def _holds_another_game(self, opening: bytes) -> bool:
        ours = (opening, self._opening or opening)
        return not any(each.startswith(self._read(len(each))) for each in ours)

    def _move_aside(self) -> None:
        # The new game gets the name, since a script reads the file that it named.
        earlier = unused_name(self.path.with_stem(f"{self.path.stem}-earlier"))
        self.path.rename(earlier)
        self.earlier = earlier

    def _read(self, size: int) -> bytes:
        with self.path.open("a+b") as file:
            file.seek(0)
            return file.read(size)

"""The games in the files and folders that a command was given."""

import glob
from collections.abc import Iterator, Sequence
from gettext import gettext as _
from pathlib import Path

from mantis_p2p.cli.errors import FAILED, about_file, complain
from mantis_p2p.storage.game_files import GameFile, games_in

LOG_SUFFIX = ".mantis"


class NamedGames:
    """What cannot be read gets a line on standard error, and the rest go on."""

    def __init__(self, paths: Sequence[Path], suffixes: Sequence[str]) -> None:
        """`suffixes` are those of the files to take from a folder."""
        self.codes = {0}
        self.files: list[Path] = []
        for path in paths:
            try:
                self.files += self._files(path, suffixes)
            except OSError as error:
                self.refuse(about_file(path, error))

    def __iter__(self) -> Iterator[tuple[Path, GameFile]]:
        for path in self.files:
            try:
                yield from ((path, game) for game in games_in(path))
            except OSError as error:
                self.refuse(about_file(path, error))
            except ValueError as error:
                self.refuse(f"{path}: {error}")

    @property
    def exit_code(self) -> int:
        """A cheat or damage must not be hidden by a game that is merely unfinished."""
        return FAILED if FAILED in self.codes else max(self.codes)

    def refuse(self, sentence: str) -> None:
        self.codes.add(complain(sentence))

    def _files(self, path: Path, suffixes: Sequence[str]) -> list[Path]:
        if "*" in path.name and not path.exists():  # the shells of Windows leave this to us
            return sorted(
                path.parent / name for name in glob.glob(path.name, root_dir=path.parent)
            ) or [path]
        if not path.is_dir():
            return [path]
        found = [
            each
            for each in sorted(path.iterdir())
            # A Mac leaves a "._" twin of each file on a USB stick or in a zip.
            if each.suffix.lower() in suffixes and not each.name.startswith("._") and each.is_file()
        ]
        if not found:
            message = _("{path}: This folder holds no file that ends in {suffixes}.")
            self.refuse(message.format(path=path, suffixes=", ".join(suffixes)))
        return found

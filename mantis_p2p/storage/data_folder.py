"""The data folder: the secret behind every key, the player's settings, saves and logs."""

import getpass
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from gettext import gettext as _
from pathlib import Path

from filelock import FileLock

from mantis_p2p.crypto.hashing import Stream
from mantis_p2p.crypto.keys import Identity
from mantis_p2p.errors import SeatError, in_words
from mantis_p2p.names import player_name
from mantis_p2p.storage.files import make_folder, write_whole
from mantis_p2p.storage.location import data_folder_path
from mantis_p2p.storage.past_games import PastGame
from mantis_p2p.storage.saves import SavedGame, SaveHeader
from mantis_p2p.storage.settings import write_setting

_IDENTITY = "mantis-p2p identity 1"


class DataFolder:
    def __init__(self, path: Path | str | None = None) -> None:
        """By default `MANTIS_HOME`, or else the platform's data folder. Raises `SeatError`."""
        self.path = data_folder_path(path)
        self.saves = self.path / "saves"
        self._logs = self.path / "logs"

    @property
    def name(self) -> str | None:
        try:
            return player_name((self.path / "name.txt").read_text(encoding="utf-8-sig")) or None
        except (OSError, UnicodeError):
            return None

    def remember_name(self, name: str) -> None:
        with self.locked():
            write_whole(self.path / "name.txt", player_name(name).encode(), sync=False)

    def remember(self, setting: str, value: object) -> None:
        """Set one field of `Settings`."""
        with self.locked():
            write_setting(self.path, setting, value)

    def default_name(self) -> str:
        with suppress(OSError, KeyError, ImportError):
            return self.name or player_name(getpass.getuser()) or _("Player")
        return _("Player")

    def unfinished(self) -> list[SavedGame]:
        """Newest first."""
        games = []
        for path in self.saves.glob("*.save"):
            with suppress(OSError):
                if (h := SaveHeader.of(path)) and not self.has_log(h):
                    known = (h.table, h.name, h.players, h.bots, h.offline, h.locked)
                    games.append(SavedGame(*known, path.stat().st_mtime, path))
        return sorted(games, key=lambda game: -game.when)

    def past(self) -> list[PastGame]:
        """Newest first."""
        games = filter(None, map(PastGame.of, self._logs.glob("*.mantis")))
        return sorted(games, key=lambda game: -game.when)

    def log_of(self, game: bytes, key: bytes) -> Path:
        return self._logs / f"{game[:8].hex()}-{key[:4].hex()}.mantis"

    def has_log(self, header: SaveHeader) -> bool:
        """Whether the game of this save has ended."""
        return self.log_of(header.game, header.key).exists()

    def keys_of(self, name: str, number: int) -> list[Identity]:
        """Those of a player and two bots, the same in every game. Namesakes differ in `number`."""
        path = self.path / "identity"
        with self.locked():
            if not path.exists():
                write_whole(path, f"{_IDENTITY}\n{os.urandom(32).hex()}\n".encode())
            with path.open(encoding="utf-8-sig", errors="replace") as file:
                found = re.fullmatch(rf"{_IDENTITY}\s+([0-9a-f]{{64}})\s*", file.read(256))
        if not found:
            sentence = _("{path} is damaged. Restore it, or delete it to get new keys.")
            raise SeatError(sentence.format(path=path))
        stream = Stream(bytes.fromhex(found[1]), "identity", name.encode(), number)
        return [Identity(stream.block()) for _seat in range(3)]

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Held for a moment, by one of the processes that share this folder at a time."""
        try:
            make_folder(self.saves)
            make_folder(self._logs)
            with FileLock(self.path / "lock", mode=0o600).acquire(60, poll_interval=0.005):
                yield
        except OSError as error:
            raise self.unusable(error) from error

    def unusable(self, error: OSError) -> SeatError:
        sentence = _("Cannot write to the data folder {path}: {reason}.")
        return SeatError(sentence.format(path=self.path, reason=in_words(error)))

"""The data folder: the secret behind every key, the player's name, saves and logs."""

from __future__ import annotations

import getpass
import hashlib
import itertools
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from gettext import gettext as _
from pathlib import Path

from filelock import FileLock, Timeout

from mantis_p2p.crypto.hashing import Stream
from mantis_p2p.crypto.keys import Identity
from mantis_p2p.errors import SeatError, in_words
from mantis_p2p.names import folded, player_name, same_table
from mantis_p2p.session.options import Options
from mantis_p2p.storage.files import write_whole
from mantis_p2p.storage.saves import PastGame, SavedGame, SaveHeader, SaveLock

_IDENTITY = b"mantis-p2p identity 1\n"
_STEM = re.compile("([0-9a-f]{12})-([0-9]{1,4})-([0-9a-f]{12}|any|offline)")


def _tag(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


class DataFolder:
    def __init__(self, path: Path | str | None = None) -> None:
        """By default `MANTIS_HOME`, or else the platform's data folder."""
        if not (path := path or os.environ.get("MANTIS_HOME")):
            from platformdirs import user_data_path

            path = user_data_path("mantis-p2p", appauthor=False)
        self.path = Path(path).expanduser().absolute()
        self._saves = self.path / "saves"
        self._logs = self.path / "logs"

    @property
    def name(self) -> str | None:
        try:
            return player_name((self.path / "name.txt").read_text(encoding="utf-8-sig")) or None
        except (OSError, UnicodeError):
            return None

    def remember_name(self, name: str) -> None:
        with self.in_turn():
            write_whole(self.path / "name.txt", player_name(name).encode(), sync=False)

    def default_name(self) -> str:
        with suppress(OSError, KeyError, ImportError):
            return self.name or player_name(getpass.getuser()) or _("Player")
        return _("Player")

    def unfinished(self) -> list[SavedGame]:
        """Newest first."""
        games = []
        for path in self._saves.glob("*.save"):
            with suppress(OSError):
                if (h := SaveHeader.of(path)) and not self._has_ended(h):
                    known = (h.table, h.name, h.players, h.bots, h.offline, h.locked)
                    games.append(SavedGame(*known, path.stat().st_mtime, path))
        return sorted(games, key=lambda game: -game.when)

    def past(self) -> list[PastGame]:
        """Newest first."""
        games = filter(None, map(PastGame.of, self._logs.glob("*.mantis")))
        return sorted(games, key=lambda game: -game.when)

    def discard(self, game: SavedGame) -> None:
        """Give the game up. Its other players learn of that when they next meet us at its table."""
        from mantis_p2p.session.local_peers import LocalPeers

        chair = self.take_chair(Options(save=game.path))
        try:
            party = LocalPeers.restore(self, chair, log=None)
            party.give_up()
            if error := party.settle(listeners=frozenset()).stuck_on:
                raise self._unusable(error)
            chair.save.unlink()
        finally:
            chair.lock.release()

    def log_of(self, game: bytes, key: bytes) -> Path:
        return self._logs / f"{game[:8].hex()}-{key[:4].hex()}.mantis"

    def identities(self, name: str, chair: SaveLock) -> list[Identity]:
        """The keys of a player and two bots, the same in every game."""
        path = self.path / "identity"
        with self.in_turn():
            if not path.exists():
                write_whole(path, _IDENTITY + os.urandom(32).hex().encode() + b"\n")
            with path.open("rb") as file:
                found = re.fullmatch(re.escape(_IDENTITY) + rb"([0-9a-f]{64})\s*", file.read(256))
        if not found:
            sentence = _("{path} is damaged. Restore it, or delete it to get new keys.")
            raise SeatError(sentence.format(path=path))
        stream = Stream(bytes.fromhex(found[1].decode()), "identity", name.encode(), chair.number)
        return [Identity(stream.block()) for _seat in range(3)]

    @contextmanager
    def in_turn(self) -> Iterator[None]:
        """Held for a moment, by one of the processes that share this folder at a time."""
        try:
            for folder in (self.path, self._saves, self._logs):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self.path / "lock", mode=0o600).acquire(60, poll_interval=0.005):
                yield
        except OSError as error:
            raise self._unusable(error) from error

    def _unusable(self, error: OSError) -> SeatError:
        sentence = _("Cannot write to the data folder {path}: {reason}.")
        return SeatError(sentence.format(path=self.path, reason=in_words(error)))

    def take_chair(self, options: Options) -> SaveLock:
        """That of the unfinished game which these options name, or else a free one."""
        with self.in_turn():
            if options.save:
                return self._named_chair(options.save)
            name = _tag(options.name or "")
            table = _tag(folded(options.table)) if options.table else "any"
            table = "offline" if options.offline else table
            taken = set()
            for stem in sorted({path.stem for path in self._saves.glob(f"{name}-*")}):
                if (parts := _STEM.fullmatch(stem)) and _may_meet(table, parts[3]):
                    chair = self._try_chair(stem)
                    if chair and options.offline and self._has_ended(SaveHeader.of(chair.save)):
                        chair.save.unlink()  # its log is kept, and no other laptop waits for it
                    if chair and _resumes(chair.save, options, exactly=table == parts[3]):
                        return chair
                    if chair is None or chair.save.exists():
                        taken.add(int(parts[2]))
                    if chair:
                        chair.lock.release()
            numbers = (number for number in itertools.count() if number not in taken)
            return next(filter(None, (self._try_chair(f"{name}-{n}-{table}") for n in numbers)))

    def _has_ended(self, heading: SaveHeader | None) -> bool:
        return heading is not None and self.log_of(heading.game, heading.key).exists()

    def _named_chair(self, save: Path) -> SaveLock:
        if not (_STEM.fullmatch(save.stem) and (self._saves / f"{save.stem}.save").is_file()):
            sentence = _("{path} is not a saved game in this data folder.")
        elif chair := self._try_chair(save.stem):
            return chair
        else:
            sentence = _("That game is already open in another window.")
        raise SeatError(sentence.format(path=save))

    def _try_chair(self, stem: str) -> SaveLock | None:
        lock = FileLock(self._saves / f"{stem}.lock", mode=0o600, thread_local=False)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            return None
        return SaveLock(self._saves / f"{stem}.save", lock)


def _may_meet(table: str, other: str) -> bool:
    return table == other or ("any" in (table, other) and "offline" not in (table, other))


def _resumes(save: Path, options: Options, *, exactly: bool) -> bool:
    heading = SaveHeader.of(save)
    if heading is None:
        return exactly and save.exists()  # so that the damage is reported, not stepped around
    if heading.is_bot != options.is_bot:
        return False
    if options.offline:
        same_pack = options.pack is None or options.pack.digest == heading.pack
        return len(heading.bots) == len(options.bots) and same_pack
    return exactly or same_table(heading.table, options.table or "")

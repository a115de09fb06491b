"""The save of an unfinished game.

It is a journal. Its first record is an encoded `SaveHeader`. Each later one is a byte that numbers
a local seat (0 for the player, then their bots) and a `Store` record of that seat, or else the
byte 255 and a note about the whole save.
"""

from __future__ import annotations

import os
from pathlib import Path
from typing import NamedTuple

from mantis_p2p.protocol import codec
from mantis_p2p.protocol.codec import Malformed
from mantis_p2p.storage.journal import Journal, first_record

_VERSION = 1
_NOTE = 255


class SaveHeader(NamedTuple):
    game: bytes
    key: bytes
    table: str
    name: str
    players: tuple[str, ...]
    bots: tuple[str, ...]
    is_bot: bool
    offline: bool
    locked: bool
    pack: bytes

    def encoded(self) -> bytes:
        return codec.encode([_VERSION, *self])

    @classmethod
    def decode(cls, data: bytes) -> SaveHeader:
        types = (bytes, bytes, str, str, list, list, bool, bool, bool, bytes)
        version, *values = codec.fields(codec.decode(data), int, *types)
        if version != _VERSION:
            raise Malformed("not a save of this version")
        values[4:6] = map(codec.texts, values[4:6])
        return cls(*values)

    @classmethod
    def of(cls, path: Path) -> SaveHeader | None:
        try:
            return cls.decode(first_record(path))
        except (OSError, Malformed):
            return None


class SavedGame(NamedTuple):
    table: str
    name: str
    players: tuple[str, ...]
    bots: tuple[str, ...]
    offline: bool
    locked: bool
    """The table had a code. Its players can resume without it, but spectators cannot then join."""
    when: float
    path: Path


class Save:
    """What is added is written by the next `flush`. The caller holds the save's lock."""

    def __init__(self, journal: Journal, header: SaveHeader, notes: dict[str, bytes]) -> None:
        self.header = header
        self._journal = journal
        self._notes = notes
        self._unwritten: list[bytes] = []

    @classmethod
    def create(
        cls, path: Path, header: SaveHeader, bot_folder: Path, role: str | None = None
    ) -> Save:
        save = cls(Journal(path), header, {})
        save._unwritten.append(header.encoded())
        save._note("folder", os.fsencode(bot_folder))
        if role:
            save._note("role", role.encode())
        return save

    @classmethod
    def open(cls, path: Path) -> tuple[Save, list[list[bytes]]]:
        """With the records of each local seat. Raises `Malformed` or `OSError`."""
        journal = Journal(path)
        first, *rest = journal.read() or [b""]
        header = SaveHeader.decode(first)

        def marked(byte: int) -> list[bytes]:
            return [record[1:] for record in rest if record[0] == byte]

        notes = (codec.fields(codec.decode(note), str, bytes) for note in marked(_NOTE))
        save = cls(journal, header, dict(notes))
        return save, [marked(seat) for seat in range(1 + len(header.bots))]

    @property
    def bot_folder(self) -> Path | None:
        """The working folder in which the game began. The first release did not note it."""
        folder = self._notes.get("folder")
        return Path(os.fsdecode(folder)) if folder else None

    @property
    def role(self) -> str | None:
        """The role that was chosen, in a practice game."""
        return self._notes.get("role", b"").decode(errors="replace") or None

    @property
    def is_over(self) -> bool:
        """Whether its player has been given the result, though the log could not be kept."""
        return "over" in self._notes

    def mark_over(self) -> None:
        if not self.is_over:
            self._note("over", b"")

    def add(self, seat: int, record: bytes) -> None:
        self._unwritten.append(bytes([seat]) + record)

    def flush(self, *, sync: bool) -> None:
        """Raises `OSError`, and can then be called again."""
        self._journal.append(self._unwritten, sync=sync)
        self._unwritten = []

    def _note(self, name: str, value: bytes) -> None:
        self._notes[name] = value
        self.add(_NOTE, codec.encode([name, value]))

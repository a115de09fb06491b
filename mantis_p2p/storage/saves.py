"""What the data folder says of a game, and a player's hold on one seat's files.

A save is a journal. Its first record is an encoded `SaveHeader`, and each later one is a byte that
numbers the local seat (0 for the player, then their bots), then a `Store` record of that seat.
"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from mantis_p2p.protocol import codec
from mantis_p2p.protocol.codec import Malformed
from mantis_p2p.storage.journal import first_record

if TYPE_CHECKING:
    from filelock import BaseFileLock

_VERSION = 1


def _texts(values: list[Any]) -> tuple[str, ...]:
    return tuple(codec.fields(values, *[str] * len(values)))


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
        values[4:6] = map(_texts, values[4:6])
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


class PastGame(NamedTuple):
    table: str
    name: str
    players: tuple[str, ...]
    outcome: str | None
    verdict: str
    role: str | None
    won: bool | None
    when: float
    log: Path

    def encoded(self) -> bytes:
        known = (self.outcome or "", self.verdict, self.role or "", bool(self.won))
        return codec.encode([_VERSION, self.table, self.name, self.players, *known])

    @classmethod
    def of(cls, log: Path) -> PastGame | None:
        try:
            with log.with_suffix(".about").open("rb") as file:
                values = codec.decode(file.read(4096))
            version, table, name, players, outcome, verdict, role, won = codec.fields(
                values, int, str, str, list, str, str, str, bool
            )
            known = (outcome or None, verdict, role or None, won if outcome and role else None)
            game = cls(table, name, _texts(players), *known, log.stat().st_mtime, log)
        except (OSError, Malformed):
            return None
        return game if version == _VERSION else None


class SaveLock(NamedTuple):
    """A lock on the file `NAME-NUMBER-TABLE.save`, which need not exist yet.

    The number tells apart players of one name at one table, and gives each their own key.
    """

    save: Path
    lock: BaseFileLock

    @property
    def number(self) -> int:
        return int(self.save.stem.split("-")[1])

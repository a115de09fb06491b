"""A game that has ended: its log, and beside it what the list of past games shows."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from mantis_p2p.protocol import codec
from mantis_p2p.protocol.codec import Malformed
from mantis_p2p.storage.files import make_folder, write_whole

_VERSION = 1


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
            game = cls(table, name, codec.texts(players), *known, log.stat().st_mtime, log)
        except (OSError, Malformed):
            return None
        return game if version == _VERSION else None

    def keep(self, log: bytes) -> None:
        """The log comes last: once it is there, the game's save is never resumed."""
        make_folder(self.log.parent)
        write_whole(self.log.with_suffix(".about"), self.encoded(), sync=False)
        write_whole(self.log, log)

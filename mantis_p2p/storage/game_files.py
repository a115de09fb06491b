"""Opening a game from either kind of file: a signed log, or a game that the arena saved."""

from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

from mantis_p2p.protocol.audit import audit
from mantis_p2p.protocol.limits import MAX_LOG
from mantis_p2p.rules import Record
from mantis_p2p.seat import Result
from mantis_p2p.storage import arena_games
from mantis_p2p.storage.arena_games import ArenaGame


@dataclass(frozen=True)
class GameFile:
    source: Result | ArenaGame
    """The verdict on a signed log, or all that the arena kept."""

    @property
    def proved(self) -> bool:
        """Whether it is signed, and all that is there holds. The game may still be unfinished."""
        return isinstance(self.source, Result) and self.source.verdict in ("fair", "unfinished")

    @property
    def record(self) -> Record | None:
        """None for a log that does not give up its secrets."""
        return self.source.record

    @property
    def game(self) -> str:
        """The game's id, in hex."""
        return self.source.game

    @property
    def names(self) -> tuple[str, ...]:
        """By seat, as they were typed: sanitize them before showing them."""
        if isinstance(self.source, ArenaGame):
            return self.source.names
        return tuple(player.name for player in self.source.players)


def open_game(path: str | PathLike[str]) -> GameFile:
    """Tells the kinds apart by content. Raises `OSError`, or `ValueError` with a sentence."""
    with open(path, "rb") as file:
        data = file.read(max(MAX_LOG, arena_games.MAX_BYTES) + 1)
    if arena_games.is_arena_game(data):
        return GameFile(arena_games.decode(data))
    return GameFile(replace(audit(data), log=Path(path)))

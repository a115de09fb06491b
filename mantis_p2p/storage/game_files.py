"""Opening a game from a signed log, a report that carries one, or a file that the arena saved."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from gettext import gettext as _
from os import PathLike
from pathlib import Path

from mantis_p2p.protocol.audit import NotALog, audit
from mantis_p2p.protocol.limits import MAX_LOG
from mantis_p2p.rules import Pack, Record
from mantis_p2p.seat import Result
from mantis_p2p.storage import arena_games, report_logs
from mantis_p2p.storage.arena_games import ArenaGame


@dataclass(frozen=True)
class GameFile:
    source: Result | ArenaGame
    """The verdict on a signed log, or all that the arena kept."""
    log: bytes = field(default=b"", repr=False)
    """The signed log itself."""
    in_report: bool = False

    @property
    def result(self) -> Result:
        """Raises `NotALog` for a game of the arena's."""
        if isinstance(self.source, ArenaGame):
            raise NotALog(
                _(
                    "The arena saved this game. Nobody signed it, so it proves nothing. "
                    "`mantis replay` opens it."
                )
            )
        return self.source

    @property
    def proved(self) -> bool:
        """Whether it is signed, and all that is there holds. The game may still be unfinished."""
        return isinstance(self.source, Result) and self.source.verdict in ("fair", "unfinished")

    @property
    def record(self) -> Record | None:
        """None for a log that holds no seed. With only some, its `sealed` seats stay hidden."""
        return self.source.opened if isinstance(self.source, Result) else self.source.record

    @property
    def pack(self) -> Pack | None:
        """None for a log that is damaged before it."""
        return self.source.pack if isinstance(self.source, Result) else self.source.record.pack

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
    games = games_in(path)
    game = next(games)
    if next(games, None):
        raise NotALog(_("This report carries several logs. Save one from its link on the page."))
    return game


def games_in(path: str | PathLike[str]) -> Iterator[GameFile]:
    """As `open_game`, and also each game of a report on several."""
    with open(path, "rb") as file:
        data = file.read(max(MAX_LOG, arena_games.MAX_BYTES) + 1)
        is_arena_game = arena_games.is_arena_game(data)
        if in_report := not is_arena_game and report_logs.is_report(data):
            data += file.read(report_logs.MAX_REPORT + 1 - len(data))
    if is_arena_game:
        yield GameFile(arena_games.decode(data))
        return
    for log in report_logs.logs_in(data) if in_report else [data]:
        yield GameFile(replace(audit(log), log=Path(path)), log, in_report)

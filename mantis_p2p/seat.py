"""A place at a table, as a screen or a bot sees it. The network and the tutorial supply one."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import Protocol

from mantis_p2p.rules import Move, Record, View


class Phase(Enum):
    GATHERING = "gathering"
    """Seats are still empty."""
    CONFIRMING = "confirming"
    """The table is full, and waits for everyone to agree to the players and the pack."""
    PLAYING = "playing"
    """From the first commitment to the last seed."""
    OVER = "over"
    """The game has closed, and `Snapshot.result` holds the verdict."""
    REFUSED = "refused"
    """There will be no game here, and `Snapshot.notices` says why."""


@dataclass(frozen=True)
class Player:
    name: str
    """As its owner typed it: make it harmless before showing it."""
    fingerprint: str
    is_me: bool = False
    is_bot: bool = False
    run_by: str | None = None
    """The player whose laptop runs this bot, and so holds its cards."""
    ready: bool = False
    away: bool = False


@dataclass(frozen=True)
class ChatLine:
    speaker: Player
    text: str


@dataclass(frozen=True)
class Result:
    verdict: str
    reason: str
    outcome: str | None
    game: str
    head: str
    log: Path | None = None
    culprit: str | None = None
    record: Record | None = None
    """The game with every secret, once all the seeds are revealed."""


@dataclass(frozen=True)
class Snapshot:
    phase: Phase
    table: str
    seats: int
    players: tuple[Player, ...]
    """In seat order, once there is a view."""
    watchers: tuple[str, ...] = ()
    custom_pack: str | None = None
    """The name of the pack on offer, unless it is the built-in one."""
    check_words: tuple[str, ...] = ()
    view: View | None = None
    asked: bool = False
    """Whether this seat owes a move. `Draft(view)` builds it."""
    waiting_for: tuple[int, ...] = ()
    chat: tuple[ChatLine, ...] = ()
    notices: tuple[str, ...] = ()
    """Sentences that hold just now: a hint about the network, a full disk, a refusal."""
    result: Result | None = None


class Seat(Protocol):
    """Every method is called on the event loop, and none blocks it."""

    @property
    def snapshot(self) -> Snapshot: ...

    async def changed(self, since: Snapshot) -> Snapshot:
        """The present snapshot, as soon as it is not `since`."""

    def confirm(self) -> None:
        """Agree to the players and the pack that the snapshot shows."""

    def submit(self, move: Move) -> None:
        """Make the move that is asked for. `snapshot.asked` is false on return."""

    def say(self, text: str) -> None:
        """Chat. Raises `ValueError`, with a sentence, past a limit of length or rate."""

    async def leave(self) -> None:
        """Get up, and keep an unfinished game to be resumed."""

    async def give_up(self) -> None:
        """Leave for good, and free the table's name for a new game."""

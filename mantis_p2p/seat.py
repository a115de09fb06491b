"""A seat at a table as a screen or a bot sees it, and the verdict on its game."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum
from itertools import zip_longest
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

from mantis_p2p.rules import Move, Pack, Record, State, View, default_pack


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
    """As its owner typed it: sanitize it before showing it."""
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
    crossed: bool = False
    """In a log: whether it stands below a line that its speaker had not yet seen."""
    after: int = field(default=0, compare=False)
    """How many happenings its speaker had seen."""


class Checked(NamedTuple):
    entries: int = 0
    signatures: int = 0
    shuffle_proofs: int = 0
    card_proofs: int = 0
    moves: int = 0
    commitments: int = 0
    shuffles_recomputed: int = 0
    """Counted like `shuffle_proofs`: each player's part in a shuffle is one."""


class Seed(NamedTuple):
    commitment: bytes
    """Empty if the game stopped before it."""
    seed: bytes | None


class Shuffled(NamedTuple):
    """New card `first + i` is `cards[order[i]]`."""

    pile: str
    holder: int
    cards: tuple[int, ...]
    first: int
    entries: tuple[int, ...]
    shufflers: tuple[int, ...]
    """The seat that wrote each of `entries`. A pile of one card or none has no shufflers."""
    steps: tuple[tuple[int, ...], ...] | None
    """Each shuffler's permutation. None, like `order`, until all their seeds are revealed."""
    order: tuple[int, ...] | None


Verdict = Literal["fair", "cheated", "damaged", "unfinished", "practice"]
"""Only the tutorial's game is practice: it is dealt in the open, and proves nothing."""


@dataclass(frozen=True)
class Result:
    """The verdict on a game, and all that a sceptic may want to see beside it."""

    verdict: Verdict
    reason: str
    outcome: str | None = None
    game: str = ""
    head: str = ""
    log: Path | None = None
    culprit: str | None = None
    record: Record | None = field(default=None, repr=False)
    """The game with every secret, as far as it went, once all the seeds are revealed."""
    culprit_seat: int | None = None
    entry: int | None = None
    """Where the cheat or the damage is."""
    table: str = ""
    players: tuple[Player, ...] = ()
    """In seat order, if the game got as far as the seats."""
    check_words: tuple[str, ...] = ()
    chat: tuple[ChatLine, ...] = field(default=(), repr=False)
    checked: Checked = field(default_factory=Checked, repr=False)
    seeds: tuple[Seed, ...] = field(default=(), repr=False)
    """One for each of `players`."""
    shuffles: tuple[Shuffled, ...] = field(default=(), repr=False)
    state: State | None = field(default=None, repr=False, hash=False)
    """The last public state."""
    chat_places: tuple[int, ...] = field(default=(), repr=False)
    """For each line of `chat`, how many happenings its author had seen."""
    protocol: int | None = None
    pack: Pack | None = field(default=None, repr=False)
    roles: tuple[str | None, ...] = ()
    """For each of `players`, where it was turned up, is opened by a seed, or follows."""
    gave_up: tuple[int, ...] = ()
    """Places in `players`, the first to give up first."""
    waiting_for: tuple[int, ...] = ()
    """Places in `players`: whom an unfinished game was waiting for."""
    partial_record: Record | None = field(default=None, repr=False)
    """With only some of the seeds, the game as those players saw it. See `PartialRecord`."""

    @property
    def opened(self) -> Record | None:
        """As much of the game as can be replayed."""
        return self.record or self.partial_record

    def summary(self) -> dict[str, object]:
        """The fields of `--json`."""
        plain = ("verdict", "game", "head", "outcome", "culprit", "entry", "reason", "protocol")
        pack, names = self.pack, [player.name for player in self.players]
        return {name: getattr(self, name) for name in plain} | {
            "turns": self.state.turn if self.state else 0,
            "pack": pack
            and {"name": pack.name, "hash": pack.digest.hex(), "custom": pack != default_pack()},
            "players": [
                {"name": player.name, "fingerprint": player.fingerprint, "role": role}
                for player, role in zip_longest(self.players, self.roles)
            ],
            "gave_up": names[self.gave_up[0]] if self.gave_up else None,
            "waiting_for": [names[seat] for seat in self.waiting_for],
        }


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
    older_protocol: int | None = None
    """The table's version of the protocol, unless that is the newest."""
    pack: Pack | None = field(default=None, repr=False)
    """The pack on offer, once it has arrived."""


class Seat(Protocol):
    """A network session and the tutorial each supply one.

    Every method is called on the event loop, and none blocks it.
    """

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
        """Leave, and keep an unfinished game to be resumed."""

    async def give_up(self) -> object:
        """Leave for good, and free the table's name for a new game."""

"""What a run of games asks of a terminal. The full screen and plain mode each answer it."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from gettext import gettext as _
from typing import Generic, NamedTuple, Protocol, TypeVar

from mantis_p2p.rules import Record
from mantis_p2p.seat import Phase, Result, Seat, Snapshot
from mantis_p2p.ui.coach import Coach
from mantis_p2p.ui.wording.game_over import closing_words
from mantis_p2p.ui.wording.passage import Passage
from mantis_p2p.ui.wording.playback import TableTalk
from mantis_p2p.ui.wording.score import Score
from mantis_p2p.ui.wording.suspicions import Suspicions

T = TypeVar("T")


class ExitRequested(Exception):
    """The person wants their shell back, and has no game open."""


class Item(NamedTuple, Generic[T]):
    label: str
    value: T
    detail: str = ""
    heading: str = ""
    """Stands above this item, and starts a group."""


@dataclass(frozen=True)
class Menu(Generic[T]):
    """All of its text is already sanitized."""

    title: str
    items: Sequence[Item[T]]
    notes: Sequence[str] = ()
    back: str = ""
    """What choosing nothing does, if that is not going back."""


class TableExit(Enum):
    OVER = auto()
    """The game has closed, or the table has turned us away."""
    LEAVE = auto()
    GIVE_UP = auto()


class NextStep(Enum):
    REMATCH = auto()
    REPLAY = auto()
    DONE = auto()


@dataclass
class TableContext:
    """One game at one table, with all that a frontend needs beside the `Seat`."""

    seat: Seat
    kept: bool = True
    """Whether leaving keeps a game to resume. Not so for a spectator, or in the tutorial."""
    watching: bool = False
    resumed: bool = False
    coach: Coach | None = None
    add_bot: Callable[[], Awaitable[object]] | None = None
    """Fills an empty seat. Raises `ValueError`, with a sentence, if it cannot."""
    score: Score = field(default_factory=Score)
    interrupted: bool = False
    """Set by the frontend if the person left by Ctrl-C, and so wants no main menu afterwards."""
    suspicions: Callable[[Result], Suspicions] | None = None
    """What the built-in bots thought, worked out from the finished game."""

    def needs_no_asking(self, snapshot: Snapshot) -> bool:
        """Whether this is a rematch of the same keys, with the built-in cards."""
        return self.score.is_between(snapshot.players) and not snapshot.custom_pack

    @property
    def goes_on(self) -> bool:
        """A resumed game may have ended already."""
        return self.resumed and self.seat.snapshot.phase is Phase.PLAYING

    def closing_words(self) -> list[Passage]:
        snapshot = self.seat.snapshot
        self.score.count(snapshot)
        lesson = self.coach(snapshot, None) if self.coach else None
        found = self.suspicions(snapshot.result) if self.suspicions and snapshot.result else {}
        return closing_words(snapshot, self.score, lesson.text if lesson else "", found)

    def leaving(self) -> Menu[TableExit | None]:
        """The question that Ctrl-C asks."""
        stay: Item[TableExit | None] = Item(_("Stay at the table"), None)
        if not self.kept or self.seat.snapshot.phase is not Phase.PLAYING:
            return Menu(_("Leave the table?"), [stay, Item(_("Leave"), TableExit.LEAVE)])
        later = _("It is saved, and waits for you.")
        never = _("It ends for everyone, with no winner, and the cards are shown.")
        if self.seat.snapshot.older_protocol:
            never = _("It ends for everyone, with no winner.")
        return Menu(
            _("Leave the table?"),
            [
                stay,
                Item(_("Leave, and resume later"), TableExit.LEAVE, later),
                Item(_("Give up for good"), TableExit.GIVE_UP, never),
            ],
        )


class Frontend(Protocol):
    @property
    def attended(self) -> bool:
        """Whether a person is there. A pipe gets one game, and no offer of another."""

    light: bool
    """Whether the theme is the light one. Setting it repaints the screen."""

    async def choose(
        self, menu: Menu[T], updates: AsyncIterator[Menu[T]] | None = None
    ) -> T | None:
        """None means going back. Each of `updates` replaces the menu."""

    async def ask(self, question: str, default: str = "", limit: int = 60) -> str | None: ...

    async def tell(self, sentences: Sequence[str]) -> None: ...

    async def wait(self, sentence: str, work: Awaitable[T]) -> T: ...

    async def sit(self, context: TableContext) -> TableExit:
        """From the gathering to the last card, or until the person leaves."""

    async def reveal(self, context: TableContext, offers: Sequence[NextStep]) -> NextStep: ...

    async def replay(self, record: Record, names: Sequence[str], talk: TableTalk) -> None: ...

"""A position in a finished game, which can move either way, and whose knowledge is shown."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from gettext import gettext as _
from itertools import islice
from operator import itemgetter
from typing import NamedTuple

from mantis_p2p.rules import NO_FACE, HappeningKind, Record, View
from mantis_p2p.seat import Result
from mantis_p2p.storage.arena_games import ArenaGame, Note
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.wording import notes
from mantis_p2p.ui.wording.evidence import Spoken, spoken
from mantis_p2p.ui.wording.hindsight import look_back
from mantis_p2p.ui.wording.narration import tell
from mantis_p2p.ui.wording.passage import GAP, Passage
from mantis_p2p.ui.wording.reveal import secrets, who_was_what
from mantis_p2p.ui.wording.suspicions import Suspicions, thoughts
from mantis_p2p.ui.wording.terms import Names, ending


class TableTalk(NamedTuple):
    """What a game at a table has beside its record."""

    chat: Sequence[Spoken]
    suspicions: Suspicions

    @classmethod
    def of(cls, result: Result, suspicions: Suspicions) -> "TableTalk":
        return cls(spoken(result.chat, result.players), suspicions)


class Playback:
    """Step 0 is the deal, and each later step is one move with all that follows from it."""

    def __init__(
        self,
        record: Record,
        names: Names,
        seat: int | None = None,
        arena: ArenaGame | None = None,
        talk: TableTalk | None = None,
    ) -> None:
        self.record = record
        self.arena = arena
        self.names = [sanitize(name) for name in names]
        self.seat = seat
        """Whose knowledge is shown. None shows everything."""
        self.last = len(record.moves)
        self._told: list[int] = []
        self._turn_starts: list[int] = []
        turn = None
        for step, game in enumerate(record.steps()):
            self._told.append(len(game.state.happenings))
            if game.state.turn != turn:
                self._turn_starts.append(step)
                turn = game.state.turn
        self.turns = turn
        self._suspicions = talk.suspicions if talk else {}
        self._chat = [
            (min(bisect_left(self._told, line.after), self.last), line)
            for line in (talk.chat if talk else ())
        ]
        """Each line, after the step that shows it."""
        for said in arena.chat if arena else ():
            step = min(said.step, self.last)
            self._chat.append((step, Spoken(self.told_before(step), said.seat, said.text)))
        self.step, self._rest = 0, record.steps()
        self._game = next(self._rest)

    def go(self, step: int) -> None:
        step = max(0, min(self.last, step))
        if step < self.step:
            # Dealing again takes milliseconds, and keeping every step would take megabytes.
            self.step, self._rest = -1, self.record.steps()
        if step > self.step:
            self._game = next(islice(self._rest, step - self.step - 1, None))
        self.step = step

    def forward(self) -> None:
        self.go(self.step + 1)

    def back(self) -> None:
        self.go(self.step - 1)

    def next_turn(self) -> None:
        self.go([*self._turn_starts, self.last][bisect_right(self._turn_starts, self.step)])

    def previous_turn(self) -> None:
        """To the start of this turn, or from there to the start of the one before."""
        self.go(self._turn_starts[max(0, bisect_left(self._turn_starts, self.step) - 1)])

    def next_note(self) -> None:
        """To the end, if there is none."""
        later = self._notes(self.step + 1, self.last)
        self.go(min((note.step for note in later), default=self.last))

    def look_as(self, seat: int | None) -> None:
        self.seat = seat

    def next_eyes(self) -> None:
        """Each seat in turn, and then everything again."""
        eyes = [None, *range(len(self.names)), None]
        self.seat = eyes[eyes.index(self.seat) + 1]

    @property
    def view(self) -> View:
        return self._game.open_view() if self.seat is None else self._game.view(self.seat)

    @property
    def place(self) -> str:
        words = _("Turn {turn} of {turns}, step {step} of {steps}")
        turn = self._game.state.turn
        return words.format(turn=turn, turns=self.turns, step=self.step, steps=self.last)

    @property
    def eyes(self) -> str:
        if self.seat is None:
            return _("All that is known") if self.record.sealed else _("Everything shown")
        if self.seat in self.record.sealed:
            return _("Sealed: {name}").format(name=self.names[self.seat])
        return _("What {name} knows").format(name=self.names[self.seat])

    def told_before(self, step: int) -> int:
        """How many happenings came before a step."""
        return self._told[step - 1] if step else 0

    def story(self, since: int = 0) -> list[str]:
        """The sentences of the steps from `since` to this one."""
        view = self.view
        said = remarks(view)
        asides = [
            (note.step, self.told_before(note.step), notes.noted(note, self.names))
            for note in self.notes(since)
        ]
        asides += [
            (step, line.after, notes.chatted(line, view, self.names))
            for step, line in self._chat
            if since <= step <= self.step
        ]
        found = [(at, text) for _step, at, text in sorted(asides, key=itemgetter(0))]
        for at in range(self.told_before(since), len(view.happenings)):
            if sentence := tell(view, view.happenings[at], self.names):
                found.append((at, f"{sentence} {said[at]}" if at in said else sentence))
        return [text for _at, text in sorted(found, key=itemgetter(0))]

    def notes(self, since: int) -> list[Note]:
        """Those of the steps from `since` to this one, which these eyes may see."""
        return self._notes(since, self.step)

    def chat(self) -> list[Spoken]:
        """All that has been said by this step."""
        return [line for step, line in self._chat if step <= self.step]

    def _notes(self, first: int, last: int) -> list[Note]:
        return [
            note
            for note in (self.arena.notes if self.arena else ())
            if first <= min(note.step, self.last) <= last and self.seat in (None, note.seat)
        ]

    def reveal(self) -> list[Passage]:
        hindsight = look_back(self.record, [line for _step, line in self._chat])
        outcome = hindsight.view.outcome
        winner = [Passage(ending(outcome), "strong")] if outcome else []
        if self.arena:
            winner = [*notes.about(self.arena), *notes.failure(self.arena), *winner]
        roles = [hindsight.view.role_of(seat) for seat in range(len(self.names))]
        rest = secrets(hindsight, self.names, thoughts(self._suspicions, roles, self.names))
        return [*winner, *who_was_what(hindsight, self.names), GAP, *rest]


def remarks(view: View) -> dict[int, str]:
    """A remark for each briefing that this view knows to be a lie, by its place in the story."""
    found, event = {}, None
    for at, happening in enumerate(view.happenings):
        if happening.kind == HappeningKind.EVENT:
            event = view.face(happening.cards[0])
        elif (
            happening.kind == HappeningKind.BRIEF
            and event
            and happening.face not in (NO_FACE, event.face)
        ):
            found[at] = _("That is a lie.")
    return found

"""A few turns against a scripted partner, on the real engine with stacked decks."""

from collections.abc import Sequence
from gettext import gettext as _

from mantis_p2p.rules import Decision, Draft, Move, Option, Shuffle, View, default_pack
from mantis_p2p.seat import Phase, Snapshot
from mantis_p2p.ui.coach import Lesson
from mantis_p2p.ui.tutorial import assassin, witness
from mantis_p2p.ui.tutorial.practice_seat import PracticeSeat
from mantis_p2p.ui.tutorial.script import Cue, Part

PARTNER, SAL = "Sal", 1
SCRIPTS = {"witness": witness.SCRIPT, "assassin": assassin.SCRIPT}


class Tutorial(PracticeSeat):
    def __init__(self, name: str | None = None, role: str = "witness") -> None:
        self._pack, self._script = default_pack(), SCRIPTS[role]
        self._stacks = dict(self._script.stacks)
        if not name or name == PARTNER:
            name = _("Rookie")
        super().__init__(self._pack, (name, PARTNER), self._stack, self._act, table=_("Tutorial"))

    def coach(self, snapshot: Snapshot, decision: Decision | None) -> Lesson | None:
        if snapshot.phase is Phase.OVER:
            return Lesson(_(self._script.farewell))
        lessons = self._script.lessons
        if snapshot.view and decision and (part := lessons.get(_cue(snapshot.view, decision))):
            return Lesson(_(part.words), _picked(part, decision) or None)
        return None

    def _stack(self, need: Shuffle, faces: Sequence[int]) -> list[int]:
        rest = list(range(len(faces)))
        top = []
        for name in self._stacks.pop(need.pile, ()):  # a reshuffle is not stacked again
            top.append(next(at for at in rest if faces[at] == self._pack.card(name).face))
            rest.remove(top[-1])
        return top + rest

    def _act(self, view: View) -> Move:
        draft = Draft(view)
        while True:
            part = self._script.sals_part.get(_cue(view, draft.decision), Part(""))
            if part.words:
                self.hear(SAL, _(part.words))
            options = _picked(part, draft.decision) or draft.decision.options
            if (move := draft.choose(options[0])) is not None:
                return move


def _cue(view: View, decision: Decision) -> Cue:
    return view.turn, decision.kind, len(decision.chosen)


def _picked(part: Part, decision: Decision) -> tuple[Option, ...]:
    def wanted(option: Option) -> bool:
        if option.outcome is not None:
            option = option._replace(amount=0)  # its number in the pack, which no script knows
        return (
            option in part.picks or (option.card.name if option.card else option.kind) in part.picks
        )

    return tuple(filter(wanted, decision.options))

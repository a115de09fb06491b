"""`steady` with a sharper eye. As the assassin it avoids the clues that it would notice itself."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from math import log

from mantis_p2p.bots.builtin.estimates import Stance
from mantis_p2p.bots.builtin.experience import experience
from mantis_p2p.bots.builtin.steady import MainPlay, Steady
from mantis_p2p.bots.builtin.suspicion import Suspicion
from mantis_p2p.rules import Card, Decision, Happening, HappeningKind, Option, OptionKind, View

_CANDOUR = 0.7
"""What it costs the assassin, in log odds, to tell a truth that excuses nothing."""
_APPEAL = 0.3


class Sly(Steady):
    readings: tuple[Suspicion, ...] = ()
    """The table by rule of thumb, and as a sharp witness sees it."""

    @cached_property
    def clues(self) -> Mapping[str, float]:
        return experience().clues

    def observe(self, view: View) -> None:
        if not self.readings:
            self.readings = Suspicion(view.players), Suspicion(view.players, self.clues)
            # An assassin needs to know how it looks to an ordinary player.
            self.suspicion = self.readings[view.role == "witness"]
        for reading in self.readings:
            reading.update(view)
        super().observe(view)

    def _all_readings(self) -> Sequence[Suspicion]:
        return self.readings

    def _gives_away(self, view: View, kind: str, card: Card) -> float:
        """What a sharp witness would make of the assassin's conserving or taking this card."""
        if not self.assassin or self.exposed(view):
            return 0.0
        return self.readings[1].weight_of(view, Happening(kind, self.seat, face=card.face))

    def plans(self, view: View, stance: Stance, may_play: bool = True) -> list[MainPlay]:
        plans = [
            plan._replace(
                score=plan.score - self._gives_away(view, HappeningKind.CONSERVE, plan.cards[0])
            )
            if plan.action == OptionKind.CONSERVE
            else plan
            for plan in super().plans(view, stance, may_play)
        ]
        return sorted(plans, key=lambda plan: -plan.score)

    def _draw(self, view: View, decision: Decision) -> Option:
        habit = super()._draw(view, decision)
        shows = habit.card and self._gives_away(view, HappeningKind.TAKE, habit.card) > 0
        return decision.options[0] if shows else habit

    def _cover_story(self, view: View, event: Card) -> Card:
        excuses = self._excuses(view, event)

        def cost(story: Card) -> float:
            awkward = -_APPEAL * log(excuses[story] / story.count) if story in excuses else _CANDOUR
            return awkward + self.readings[1].weight_of_story(view, story)

        return min([*excuses, event], key=cost)

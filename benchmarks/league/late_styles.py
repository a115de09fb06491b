"""Styles that were written after training had ended, so that it has met none of them."""

from benchmarks.league.styles import Truthful
from mantis_p2p.bots.builtin.estimates import Stance
from mantis_p2p.bots.builtin.steady import MainPlay, Steady
from mantis_p2p.rules import Card, Decision, Option, View
from mantis_p2p.rules.state import END_OF_THE_ROAD


class Loner(Steady):
    """When hurt, lets whoever is just ahead walk out of reach, and never mends another."""

    def _move(self, view: View, decision: Decision) -> Option:
        ahead = view.pawns[self.suspect(view)]
        is_near = 0 <= ahead - view.pawns[self.seat] <= 2 and ahead < END_OF_THE_ROAD
        if is_near and view.wounds[self.seat] > 4 and max(self.chances()) > 0.5:
            return Option("stay")
        return super()._move(view, decision)

    def plans(self, view: View, stance: Stance, may_play: bool = True) -> list[MainPlay]:
        plans = super().plans(view, stance, may_play)
        if view.wounds[self.seat] >= max(view.wounds):
            return plans
        return [plan for plan in plans if not any(self.values.heals[c.face] for c in plan.cards)]


class Alarmist(Steady):
    """States the strongest threat that shares an outcome with the truth, to drain the partner."""

    def stories(self, view: View, event: Card) -> dict[tuple[Card, int], float]:
        fitting = [
            (card, outcome)
            for card in view.pack.deck("events")
            for outcome in card.outcomes
            if card.unseen and card.strength > event.strength > 0 and outcome in event.outcomes
        ]
        if not fitting:
            return super().stories(view, event)
        return {max(fitting, key=lambda story: story[0].strength): 1.0}


class Sniper(Truthful):
    """Never lies, and takes the first fair chance to kill someone who has no telephone."""

    def strikes(self, view: View, plan: MainPlay) -> bool:
        if plan.kill > 0.25 and not self.has_line(view, plan.stance.foe):
            return True
        return super().strikes(view, plan)


class Egoist(Steady):
    """Helps nobody but itself, and discards whatever is no weapon, however that looks."""

    def observe(self, view: View) -> None:
        assassin = self.policy.assassin._replace(care=0.15, blending=0.0)
        self.policy = self.policy._replace(assassin=assassin)
        super().observe(view)


LATE_STYLES = {"witness": (Loner,), "assassin": (Alarmist, Sniper, Egoist)}

"""Styles that were written after `steady`'s training had ended. No training may meet them."""

from benchmarks.league.styles import Truthful
from mantis_p2p.bots.builtin.estimates import Stance
from mantis_p2p.bots.builtin.steady import Steady
from mantis_p2p.rules import Decision, Option, View
from mantis_p2p.rules.state import END_OF_THE_ROAD


class Vigilante(Steady):
    """Turns their weapons on a suspect, long before a call would be safe."""

    def stance(self, view: View) -> Stance:
        stance = super().stance(view)
        if max(self.chances()) < 0.65:
            return stance
        return self.at_war(view, self.suspect(view))._replace(call=stance.call)


class Charmer(Truthful):
    """Buys trust with a bandage whenever it has one, and otherwise helps nobody."""

    def stance(self, view: View) -> Stance:
        other = view.partner if self.seat == view.active else view.active
        can_tend = view.wounds[other] and any(self.values.heals[card.face] for card in view.hand)
        care = [1.0 if s == self.seat else 1.5 if can_tend else 0.2 for s in range(view.players)]
        return super().stance(view)._replace(care=tuple(care))


class Straggler(Steady):
    """Stops short of the End of the Road, so that the events go on wearing the others down."""

    def _move(self, view: View, decision: Decision) -> Option:
        if view.pawns[self.seat] == END_OF_THE_ROAD - 2:
            return Option("stay")
        return super()._move(view, decision)


LATE_STYLES = {"witness": (Vigilante,), "assassin": (Charmer, Straggler)}

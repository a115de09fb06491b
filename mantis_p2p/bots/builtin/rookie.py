"""`rookie`: a first opponent. It is a kind companion, but a poor fighter and a poor liar."""

from __future__ import annotations

from functools import cached_property

from mantis_p2p.bots.builtin.estimates import Estimator, Stance
from mantis_p2p.bots.builtin.experience import experience
from mantis_p2p.bots.builtin.policy import Policy
from mantis_p2p.bots.builtin.steady import MainPlay, Steady
from mantis_p2p.rules import NO_SEAT, Decision, Option, OptionKind, View

_LONGEST_ATTACK = 2
_FLUSTERED = 0.8
"""How often it finds nothing to play in a last gasp after an attack, or with no hope."""
_HESITANT = 0.6
"""How often it lets its moment to strike go by."""
_SHIRKING = 0.1
"""What it costs the assassin to fall short, by one, of what it was talked into."""


class Rookie(Steady):
    """Plans for nothing, sees only short attacks, and is slow to believe the worst."""

    @cached_property
    def policy(self) -> Policy:
        witness, assassin = experience().policy
        witness = witness._replace(care=1.6, wariness=0.6, call=0.95, call_of_three=0.0)
        assassin = assassin._replace(care=1.0, hardening=0.0)
        return Policy(
            witness.unguarded()._replace(healing=0.0, line=0.0, gear_line=0.0, mercy=0.7),
            assassin._replace(weapon=0.0, arsenal=0.0, candour=0.0, risk=0.8, patience_at_line=0.0),
        )

    def estimator(self, view: View, stance: Stance, last_gasp: bool = False) -> Estimator:
        estimator = super().estimator(view, stance, last_gasp)
        terms = self._conversation and self._conversation.terms(view)
        if self.assassin and terms and terms.was_talked_into:
            estimator.breach = _SHIRKING
        return estimator

    def plans(self, view: View, stance: Stance, may_play: bool = True) -> list[MainPlay]:
        plans = super().plans(view, stance, may_play)
        if stance.foe == NO_SEAT:
            return plans
        return [plan for plan in plans if len(plan.cards) <= _LONGEST_ATTACK]

    def strikes(self, view: View, plan: MainPlay) -> bool:
        return self.rng.random() >= _HESITANT and super().strikes(view, plan)

    def _last_gasp(self, view: View, decision: Decision) -> Option:
        assert self.suspicion
        is_attacked = view.turn in self.suspicion.attacked or self.seat in view.state.doomed
        if is_attacked and not decision.chosen and self.rng.random() < _FLUSTERED:
            return Option(OptionKind.DONE)
        return super()._last_gasp(view, decision)

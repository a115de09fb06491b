"""A player with the quirks that people have and bots lack, so that none is taken for guilt."""

from functools import cached_property

from mantis_p2p.bots.builtin.estimates import Stance
from mantis_p2p.bots.builtin.steady import MainPlay, Steady
from mantis_p2p.rules import NO_SEAT, Decision, Option, View

_QUIRKS = {
    "cycles": 0.8,
    "passes": 1.0,
    "slips": 1.0,
    "mistypes": 0.4,
    "stays": 0.4,
    "is silent": 1.0,
}
"""At most how often a player with the quirk gives in to it."""
_HAS_QUIRK = 0.4
_MISTYPED = ("main_play", "play", "discard", "conserve", "bystander", "spend", "outcome", "draw")
"""Not a target or the call, since a wrong one is an attack."""


class Careless(Steady):
    @cached_property
    def _quirks(self) -> dict[str, float]:
        rng = self.rng
        return {
            q: rng.uniform(0, most) * (rng.random() < _HAS_QUIRK) for q, most in _QUIRKS.items()
        }

    def _gives_in(self, quirk: str, share: float = 1.0) -> bool:
        return self.rng.random() < share * self._quirks[quirk]

    def decide(self, view: View, decision: Decision) -> Option:
        meant = super().decide(view, decision)
        if decision.kind in _MISTYPED and self._gives_in("mistypes"):
            harmless = [o for o in decision.options if not o.card or o.card.aim != "other"]
            return self.rng.choice(harmless or [meant])
        return meant

    def _character(self, view: View, decision: Decision) -> Option:
        if (rng := self.rng).random() < _HAS_QUIRK:
            witness = self.policy.witness._replace(
                conserving=rng.uniform(-1, 1),
                taking=rng.uniform(-0.5, 2),
                care=rng.uniform(0.6, 1.3),
            )
            self.policy = self.policy._replace(witness=witness)
        return super()._character(view, decision)

    def plans(self, view: View, stance: Stance, may_play: bool = True) -> list[MainPlay]:
        plans = super().plans(view, stance, may_play)
        if stance.foe != NO_SEAT or stance.call > 0:
            return plans
        if not plans[0].aimed and self._gives_in("cycles"):
            return sorted(plans, key=lambda plan: (plan.action != "discard", -len(plan.cards)))
        if self._gives_in("passes", 0.5 if plans[0].aimed else 1.0):
            return sorted(plans, key=lambda plan: plan.action != "nothing")
        if self._gives_in("slips"):
            return sorted(plans, key=lambda plan: self.rng.gauss(-plan.score, 1.5))
        return plans

    def _move(self, view: View, decision: Decision) -> Option:
        return Option("stay") if self._gives_in("stays") else super()._move(view, decision)

    def _brief(self, view: View, decision: Decision) -> Option:
        return Option("silent") if self._gives_in("is silent") else super()._brief(view, decision)

    def _outcome(self, view: View, decision: Decision) -> Option:
        if self._gives_in("slips", 1 / 3):
            return self.rng.choice(decision.options)
        return super()._outcome(view, decision)

    def _draw(self, view: View, decision: Decision) -> Option:
        if self._gives_in("slips", 1 / 2):
            return self.rng.choice(decision.options)
        return super()._draw(view, decision)

"""`detective`: the habits of `steady`, a closer reading of the others, and a search.

It samples games that agree with what it has seen, with each player as the assassin as often as
it believes so, and tries its best few moves in each. The budget is a count of play-outs, so a seed
gives the same game on any machine. In hiding, the assassin searches among the plays that a witness
might make, and for its moment to strike.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property

from mantis_p2p.bots.builtin.deduction import Deduction
from mantis_p2p.bots.builtin.experience import experience
from mantis_p2p.bots.builtin.policy import Policy
from mantis_p2p.bots.builtin.search import Candidate, Search
from mantis_p2p.bots.builtin.steady import MainPlay, Steady
from mantis_p2p.rules import NO_SEAT, Decision, DecisionKind, EffectKind, Option, OptionKind, View

_IN_DANGER = 3
"""From so many wounds, one bad turn can kill."""
_WITHIN_REACH = 2.5
"""A play that `steady` rates this much below its best is not tried."""
_IN_DISGUISE = 4.0
"""The same, for the assassin's peaceful plays. A broken promise costs more."""
_WARY = 0.35
"""From this chance of another's guilt, it thinks twice about each step."""
_SEARCHED = (DecisionKind.MOVE, DecisionKind.MAIN_PLAY, DecisionKind.OUTCOME)
"""The moves on which it may search, in either role."""


class Detective(Steady):
    """Deduces the roles, and searches over sampled games."""

    play_outs = 72
    """The most that one decision may use. A subclass can raise it."""
    _reading = Deduction

    @cached_property
    def policy(self) -> Policy:
        """Its model already spares a beginner, and its judges have not watched a guard."""
        witness, assassin = experience().policy
        return Policy(witness.unguarded(), assassin)

    def _longest_thought(self, kind: str) -> float:
        return 1.0 if kind in _SEARCHED else super()._longest_thought(kind)

    def beliefs(self) -> dict[int, float]:
        """The chance that each seat is the assassin. `NO_SEAT` stands for nobody."""
        if self.assassin:
            return {self.seat: 1.0}
        chances = self.chances()
        beliefs = {NO_SEAT: 1 - sum(chances), **dict(enumerate(chances))}
        return {suspect: chance for suspect, chance in beliefs.items() if chance > 1e-6}

    def search(self, view: View, candidates: list[Candidate]) -> Candidate:
        return Search(view, self.beliefs(), self).best(candidates, self.play_outs)

    def _character(self, view: View, decision: Decision) -> Option:
        """The one that brings most weapons into use: in either role, or it would be a tell."""

        def weapons(option: Option) -> int:
            tags = option.card.tags if option.card else ()
            usable = [card for card in view.pack.deck("actions") if card.needs in tags]
            return sum(self.values.force[card.face] * card.count for card in usable)

        return max(self.rng.sample(decision.options, len(decision.options)), key=weapons)

    def _main_play(self, view: View, decision: Decision) -> Option:
        plans: dict[object, MainPlay] = {}
        for plan in self._plans_to_try(view):
            plans.setdefault((plan.action, plan.cards, plan.stance.foe), plan)
        best = self.search(view, [Candidate(Option(p.action), p) for p in plans.values()])
        self.adopt(view, best.plan)
        return best.option

    def _plans_to_try(self, view: View) -> Iterator[MainPlay]:
        yield self.best_plan(view)
        stance = self.stance(view)._replace(call=-1.0)
        peaceful = [plan for plan in self.plans(view, stance) if not _disarms(plan)]
        if self.assassin:
            yield from _varied(peaceful, 6, _IN_DISGUISE)
            for attack in self.attacks(view):
                # A plan of war that hurts nobody would only break its word, and show its role.
                is_open = attack.hurts or self.exposed(view)
                if attack.kill or (is_open and attack.stance.foe != view.bystander):
                    yield attack
                deadly = [plan for plan in self.plans(view, attack.stance) if plan.kill]
                yield from _varied(deadly, 2)
            return
        in_danger = max(view.wounds[view.active], view.wounds[view.partner]) >= _IN_DANGER
        yield from _varied(peaceful, 4 if in_danger else 3)
        if self.wants_to_call(view):
            yield self.plans(view, self.stance(view))[0]
        if max(self.chances()) > self.policy.witness.fight:
            yield from _varied(self.plans(view, self.at_war(view, self.suspect(view))), 2)

    def _reconsidered(self, view: View, decision: Decision, habit: Option) -> Option:
        plan = self.plan if self.planned_in == view.turn else None
        options = dict.fromkeys((habit, *decision.options))
        return self.search(view, [Candidate(option, plan) for option in options]).option

    def _move(self, view: View, decision: Decision) -> Option:
        habit = super()._move(view, decision)
        agreed = self._conversation and self._conversation.has_agreed_to_move(view)
        is_tense = self.exposed(view) if self.assassin else max(self.chances()) > _WARY
        return self._reconsidered(view, decision, habit) if is_tense and not agreed else habit

    def _outcome(self, view: View, decision: Decision) -> Option:
        habit = super()._outcome(view, decision)
        if self.assassin:
            is_tense = self.exposed(view) or view.wounds[view.partner] > _IN_DANGER + 1
        else:
            is_tense = max(view.wounds) >= _IN_DANGER
        return self._reconsidered(view, decision, habit) if is_tense else habit


def _disarms(plan: MainPlay) -> bool:
    """No witness takes a friend's gear, so nobody who passes for one may."""
    effects = (effect.do for card in plan.cards for effect in card.effects)
    return plan.action == OptionKind.PLAY and EffectKind.DISARM in effects


def _varied(plans: Iterable[MainPlay], most: int, reach: float = _WITHIN_REACH) -> list[MainPlay]:
    """The best of each suit and of each other action, of plans that come best first."""
    kinds: dict[str, MainPlay] = {}
    for plan in plans:
        kinds.setdefault(plan.cards[0].suit if plan.action == OptionKind.PLAY else "no play", plan)
    best = list(kinds.values())[:most]
    return [plan for plan in best if plan.score > best[0].score - reach]

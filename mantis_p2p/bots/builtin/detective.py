"""`detective`: the habits of `Sly`, and a search where it matters.

It samples games that agree with what it has seen, with each player as the assassin as often as
it believes so, and tries its best few moves in each. The budget is a count of play-outs, so a seed
gives the same game on any machine.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from mantis_p2p.bots.builtin.search import Candidate, Search
from mantis_p2p.bots.builtin.sly import Sly
from mantis_p2p.bots.builtin.steady import MainPlay
from mantis_p2p.bots.builtin.talk.opinions import Temper
from mantis_p2p.rules import NO_SEAT, Decision, DecisionKind, Option, OptionKind, View

_BOLDNESS = 0.12
"""The call is tried in the search from this much below the chance that `steady` waits for."""
_WORTH_A_FIGHT = 0.7
_IN_DANGER = 3
"""From so many wounds, one bad turn can kill."""
_WITHIN_REACH = 2.5
"""A play that `steady` rates this much below its best is not tried."""
_SEARCHED = (DecisionKind.MOVE, DecisionKind.MAIN_PLAY, DecisionKind.OUTCOME)
"""The moves on which it may search, in either role."""


class Detective(Sly):
    """Deduces the roles, and searches over sampled games."""

    play_outs = 120
    """The most that one decision may use. A subclass can raise it."""
    _temper = Temper(_BOLDNESS, _WORTH_A_FIGHT)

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
        search = Search(view, self.beliefs(), self.readings, self.rng)
        return search.best(candidates, self.play_outs)

    def _promise(self, view: View, decision: Decision) -> Option:
        # The assassin promises what a witness would, and sees later whether to keep its word.
        self.adopt(view, self.plans(view, self.stance(view)._replace(call=-1.0))[0])
        return super()._promise(view, decision)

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
        in_danger = max(view.wounds[view.active], view.wounds[view.partner]) >= _IN_DANGER
        yield from _varied(self.plans(view, stance), 4 if in_danger else 1)
        if self.assassin:
            for victim in range(view.players):
                if victim != self.seat:
                    attacks = self.plans(view, self.at_war(view, victim))
                    yield from _varied(attacks, 0 if victim == view.bystander else 1)
                    yield from _varied([plan for plan in attacks if plan.kill], 2)
            return
        suspicion = max(self.chances())
        if suspicion > self.enough_to_call(view) - _BOLDNESS:
            yield self.plans(view, stance._replace(call=100.0))[0]
        if suspicion > _WORTH_A_FIGHT:
            yield from _varied(self.plans(view, self.at_war(view, self.suspect(view))), 2)

    def _reconsidered(self, view: View, decision: Decision, habit: Option) -> Option:
        plan = self.plan if self.planned_in == view.turn else None
        options = dict.fromkeys((habit, *decision.options))
        return self.search(view, [Candidate(option, plan) for option in options]).option

    def _move(self, view: View, decision: Decision) -> Option:
        habit = super()._move(view, decision)
        tense = self.assassin or max(self.chances()) > _WORTH_A_FIGHT
        agreed = self._conversation and self._conversation.has_agreed_to_move(view)
        return self._reconsidered(view, decision, habit) if tense and not agreed else habit

    def _outcome(self, view: View, decision: Decision) -> Option:
        habit = super()._outcome(view, decision)
        tense = self.assassin or max(view.wounds) >= _IN_DANGER
        return self._reconsidered(view, decision, habit) if tense else habit


def _varied(plans: Iterable[MainPlay], most: int) -> list[MainPlay]:
    """The best of each suit and of each other action, of plans that come best first."""
    kinds: dict[str, MainPlay] = {}
    for plan in plans:
        kinds.setdefault(plan.cards[0].suit if plan.action == OptionKind.PLAY else "no play", plan)
    best = list(kinds.values())[:most]
    return [plan for plan in best if plan.score > best[0].score - _WITHIN_REACH]

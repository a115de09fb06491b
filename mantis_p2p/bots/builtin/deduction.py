"""How `detective` reads the others: `Suspicion`, corrected by a model of how each role plays.

A clue weighs the same whenever it is given. The model sees each turn in its setting, and keeps a
score for several kinds of assassin and of witness, so that a player who is selfish in the way of
a beginner or a miser is not taken for one who is saving up weapons.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from math import tanh
from operator import add

from mantis_p2p.bots.builtin.allowance import HABITS
from mantis_p2p.bots.builtin.experience import experience
from mantis_p2p.bots.builtin.suspicion import RULES_OF_THUMB, Clue, Suspicion
from mantis_p2p.bots.builtin.valuation import values_of
from mantis_p2p.rules import NO_FACE, Card, Happening, HappeningKind, View
from mantis_p2p.rules.state import END_OF_THE_ROAD, MOST_WOUNDS

_CLUES = (
    *("care", "tended", "shield", "self_first", "neglect", "spared", "stay", "no_help"),
    *("damage", "weapon_spent", "selfish", "selfless", "unfair", "tall_story", "worn_story"),
    *("unseen_harm_to_partner", "unseen_harm_to_self"),
)
"""No lie or broken promise: bots hardly slip, so a model would take one slip for proof."""
_SHOWN = (HappeningKind.CARD, HappeningKind.CONSERVE, HappeningKind.TAKE)
_MEASURES = ("cards", "weapons", "force", "healing", "worth", "lines")
_COUNTED = (
    *_CLUES,
    *HABITS,
    *[f"{kind} {measure}" for kind in _SHOWN for measure in _MEASURES],
    *("discarded", "discarded aside", "gear", "healed self", "covered self"),
)
_MOST_CORRECTION = 3.0
"""In log odds, either way. The model has met only bots, and people will surprise it."""
_MOST_IN_A_TURN = 1.0
"""Upwards, so that no single turn convicts."""
_NOTABLE = 0.4
"""A smaller change is given as no reason."""


class Deduction(Suspicion):
    """After the first attack or call it corrects nothing more: those speak for themselves."""

    def __init__(self, players: int, weights: Mapping[str, float] = RULES_OF_THUMB) -> None:
        super().__init__(players, weights)
        self.is_calm = True
        self._counts: dict[int, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        """What each seat has done since its last turn was weighed."""
        self._scores: dict[int, list[float]] = {}
        self._corrections = [0.0] * players

    def by_clues(self, seat: int) -> float:
        return self.evidence[seat] - (0.0 if self.has_attacked(seat) else self._corrections[seat])

    def update(self, view: View, until: int | None = None) -> None:
        for happening in view.happenings[self.read : until]:
            super().update(view, self.read + 1)
            if happening.kind == HappeningKind.FAVOUR:
                self.is_calm = False
            if self.is_calm:
                self._count_deed(view, happening)

    def note(self, seat: int, clue: str, amount: float = 1.0) -> None:
        super().note(seat, clue, amount)
        self._counts[seat][clue] += amount
        self.is_calm &= clue not in ("attack", "revenge")

    def note_habit(self, seat: int, habit: str) -> None:
        super().note_habit(seat, habit)
        self._counts[seat][habit] += 1

    def _count_deed(self, view: View, happening: Happening) -> None:
        kind, seat, face = happening.kind, happening.seat, happening.face
        counts, values = self._counts[seat], values_of(view.pack)
        if kind in _SHOWN:
            force, heals = values.force[face], values.heals[face]
            found = 1, force > 0, force, heals, values.held[face], values.is_line[face]
            for measure, amount in zip(_MEASURES, found, strict=True):
                counts[f"{kind} {measure}"] += amount
        elif kind == HappeningKind.DISCARD:
            is_aside = seat not in (self._active, self._partner)
            counts["discarded aside" if is_aside else "discarded"] += happening.amount
        elif kind == HappeningKind.GEAR:
            counts["gear"] += 1
        elif kind in (HappeningKind.HEAL, HappeningKind.COVER) and happening.other == seat:
            is_healing = kind == HappeningKind.HEAL
            counts["healed self" if is_healing else "covered self"] += happening.amount
        elif kind in (HappeningKind.OUTCOME, HappeningKind.AVERTED):
            pair = (self._active, self._partner)
            self._weigh_turn(view, {each: self._describe(view, happening, each) for each in pair})

    def _weigh_turn(self, view: View, turns: Mapping[int, list[float]]) -> None:
        model = experience().roles
        for seat, turn in turns.items():
            if seat == view.seat:  # of itself, it needs to know only what the others make of it
                continue
            scores = model.scores(turn)
            if seat in self._scores:
                scores = [*map(add, scores, self._scores[seat])]
            self._scores[seat] = scores
            most = min(_MOST_CORRECTION, max(0.0, self._corrections[seat]) + _MOST_IN_A_TURN)
            correction = max(-_MOST_CORRECTION, min(most, model.log_odds(scores)))
            change, self._corrections[seat] = correction - self._corrections[seat], correction
            self.count(Clue(seat, "odd_play" if change > _NOTABLE else "play", change, self._turn))

    def _describe(self, view: View, ending: Happening, seat: int) -> list[float]:
        """One player's part in the turn whose event has just ended. Each number is near 0-1."""
        other = self._partner if seat == self._active else self._active
        counts, place = self._counts.pop(seat, {}), self._pawns[other]
        face = self._stated if ending.face == NO_FACE else ending.face
        event = None if face == NO_FACE else view.pack.cards[face]
        strength = event.strength if event else 0
        return [
            *[2 * tanh(counts.get(name, 0.0) / 3) for name in _COUNTED],
            1.0,
            view.players - 2,
            seat == self._active,
            min(self._pawns) / END_OF_THE_ROAD,
            2 * self._wounds[seat] / MOST_WOUNDS,
            2 * self._wounds[other] / MOST_WOUNDS,
            abs(place - self._pawns[seat]) <= 1,
            values_of(view.pack).is_line[view.state.shown[view.state.roads[place]]],
            tanh((self.evidence[other] - self._corrections[other]) / 2),
            ending.face == NO_FACE,
            ending.kind == HappeningKind.AVERTED,
            strength > 0,
            strength / 5,
            *[min(6, n) / 3 for n in (self._promised[seat], self._promised[other])],
            min(6, self.aimed[other]) / 3,
            *self._stakes(view, ending, event, seat),
        ]

    def _stakes(self, view: View, ending: Happening, event: Card | None, seat: int) -> list[float]:
        """What the event could have cost this seat and the other, what it did, and the choice."""
        is_active = seat == self._active

        def costs(outcome: int) -> tuple[float, float]:
            active, partner = self._costs(view.pack.outcomes[outcome])
            return (active, partner) if is_active else (partner, active)

        choices = [*map(costs, event.outcomes)] if event else []
        chosen = costs(ending.amount) if ending.kind == HappeningKind.OUTCOME else None
        own, theirs = chosen or (0.0, 0.0)
        # The weight of the other's welfare, out of 1, that the choice shows at most, and at least.
        withheld = given = waste = sacrifice = 0.0
        for mine, others in choices if is_active and chosen in choices else ():
            saved, passed_on = mine - own, theirs - others
            if saved > 0 < passed_on:
                withheld = max(withheld, passed_on / (saved + passed_on))
                waste = max(waste, passed_on - saved)
            elif saved < 0 > passed_on:
                given = max(given, saved / (saved + passed_on))
                sacrifice = max(sacrifice, passed_on - saved)
        mildest = min(choices, key=sum, default=(0.0, 0.0))
        return [
            *[2 * tanh(cost / 4) for cost in (*mildest, own, theirs)],
            *(2 * withheld, withheld > 0.45, withheld > 0.6, 2 * given),
            *(tanh(waste), tanh(sacrifice)),
        ]

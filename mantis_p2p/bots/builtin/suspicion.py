"""Who is the assassin? Clues are counted from the happenings, and each moves the odds."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from math import exp, log
from typing import NamedTuple

from mantis_p2p.bots.builtin.allowance import (
    GRAVE,
    HABITS,
    excuse,
    habit_of_promising,
    holding_back,
)
from mantis_p2p.bots.builtin.lies import tallness
from mantis_p2p.bots.builtin.valuation import nuisance, peril, values_of
from mantis_p2p.rules import (
    NO_FACE,
    NO_PROMISE,
    NO_SEAT,
    Card,
    EffectKind,
    Happening,
    HappeningKind,
    Outcome,
    View,
    signs,
)
from mantis_p2p.rules.state import new_tuple

RULES_OF_THUMB = {
    "attack": 4.0,
    "revenge": 0.3,
    "sabotage": 0.7,
    "lie": 3.0,
    "silence": 0.1,
    "broken_promise": 0.4,
    "stay": 0.4,
    "hang_up": 0.5,
    "proved": -50.0,
    "unseen_harm_to_partner": 0.16,
    "unseen_harm_to_self": -0.1,
    "unfair": 0.7,
    "neglect": 0.1,
    "no_help": 0.2,
    "tended": -0.7,
    "care": -0.1,
    "damage": -0.05,
}
"""For each clue, the log of how much likelier it is from an assassin than from a witness.

Slips that a beginner makes, such as a broken promise, count for little. What a player discards,
conserves or takes counts for nothing, since people differ in that more than roles do.
Training starts from these, and adds the finer clues that `Suspicion` notes.
"""

_NEVER = -1
_SURE = 30.0
_TRUE_STORY = -0.4
_SLIPPED = 99
_USUALLY_IDLE = 0.3
_WEAK = 4
"""From so many wounds, an armed assassin can kill."""
_WORST_NEGLECT = 4


class Clue(NamedTuple):
    """One thing that was counted for or against a seat."""

    seat: int
    name: str
    weight: float
    turn: int
    promised: int = 0
    aimed: int = 0


class Suspicion:
    """One seat's reading of the game so far. It reads each happening once."""

    def __init__(self, players: int, weights: Mapping[str, float] = RULES_OF_THUMB) -> None:
        self.weights = weights
        self.evidence = [0.0] * players
        """The log odds of each seat being the assassin, against there being none."""
        self.attacked = [_NEVER] * players
        """The last turn in which each seat hurt another player."""
        self.clues: list[Clue] | None = []
        """All that was counted, to give as reasons. A copy keeps none."""
        self.idle = [0.0] * players
        """The main plays in which each seat played no card, beyond a witness's usual share."""
        self.holding_back = [0.0] * players
        self.asked_to_wait = [False] * players
        self.read = 0
        self._early_promises: list[tuple[int, int, int]] = []
        self._small_signs = [0.0] * players
        self._habits = [0.0] * players
        self._excused = [0.0] * players
        self._turn = 0
        self._wounds = [0] * players
        self._pawns = [0] * players
        self._gasping = NO_SEAT
        self._told: list[Card] = []
        """The Unseen events so far of this deck: as seen by this seat, or else as stated."""
        self._unchecked: Mapping[tuple[int, ...], tuple[int, int, int]] = {}
        """The last Unseen event, with who said that it was which face and when, until settled."""
        self._new_turn(0, 0)

    def _new_turn(self, active: int, partner: int) -> None:
        self._active, self._partner = active, partner
        self._stated = NO_FACE
        self._promised = [0] * len(self.evidence)
        self.aimed = [0] * len(self.evidence)
        """The damage that each seat has aimed at this turn's event."""
        self._provoker = NO_SEAT
        self._cover = [0] * len(self.evidence)
        self._has_tended = [False] * len(self.evidence)
        self._has_chosen = [seat not in (active, partner) for seat in range(len(self.evidence))]

    def copy(self) -> Suspicion:
        new = Suspicion.__new__(Suspicion)  # `copy.copy` is slow, and a search makes thousands
        for name, value in vars(self).items():
            setattr(new, name, value[:] if type(value) is list and name != "clues" else value)
        new.clues = None
        return new

    def by_clues(self, seat: int) -> float:
        """The evidence without a subclass's corrections."""
        return self.evidence[seat]

    def uncorrected(self) -> Suspicion:
        """A copy with the clues alone, which is what a bot expects the others to go by."""
        reading = self.copy()
        reading.evidence = [self.by_clues(seat) for seat in range(len(self.evidence))]
        return reading

    def chances(self, witness: int | None) -> list[float]:
        """The chance that each seat is the assassin, for someone who knows one to be a witness."""
        odds = [exp(min(_SURE, evidence)) for evidence in self.evidence]
        if witness is not None:
            odds[witness] = 0.0
        total = 1 + sum(odds)  # F1: no assassin is as likely as any one seat
        return [each / total for each in odds]

    def update(self, view: View, until: int | None = None) -> None:
        happenings = view.happenings
        for happening in happenings[self.read : until]:
            if reader := _READERS.get(happening.kind):
                reader(self, view, happening)
        self.read = len(happenings) if until is None else until

    def note(self, seat: int, clue: str, amount: float = 1.0) -> None:
        if weight := self.weights.get(clue, 0.0) * amount:
            self.evidence[seat] += weight
            if clue not in GRAVE:
                self._small_signs[seat] += weight
            if self.clues is not None:
                found = seat, clue, weight, self._turn, self._promised[seat], self.aimed[seat]
                self.clues.append(new_tuple(Clue, found))

    def note_habit(self, seat: int, habit: str) -> None:
        self._habits[seat] += HABITS[habit]

    def _make_allowance(self, seat: int) -> None:
        if not self.has_attacked(seat):
            excused = excuse(self._small_signs[seat], self._habits[seat])
            self.evidence[seat] -= excused - self._excused[seat]
            self._excused[seat] = excused
            self.holding_back[seat] = holding_back(self._small_signs[seat], self._habits[seat])

    def count(self, clue: Clue) -> None:
        """Take in a clue that has a weight or a turn of its own."""
        self.evidence[clue.seat] += clue.weight
        if self.clues is not None:
            self.clues.append(clue)

    def hold_to(self, seat: int, turn: int, damage: int) -> None:
        """Take damage that was offered in talk as that seat's promise, in place of any before."""
        if turn == self._turn:
            self._promised[seat] = damage
        else:
            self._early_promises.append((seat, turn, damage))

    def release(self, seat: int, damage: int) -> None:
        """Hold a seat to no more than this, in the present turn."""
        self._promised[seat] = min(damage, self._promised[seat])

    def has_attacked(self, seat: int) -> bool:
        return self.attacked[seat] != _NEVER

    def _clues_in(self, view: View, story: Card) -> dict[str, float]:
        worn = self._told.count(story) >= story.count
        return {"tall_story": tallness(view.pack)[story], "worn_story": worn}

    def _on_turn(self, view: View, happening: Happening) -> None:
        self._turn = happening.amount
        self._new_turn(happening.seat, happening.other)
        self.note(happening.seat, "turn")
        self._make_allowance(happening.seat)
        for seat, turn, damage in self._early_promises:
            if turn == self._turn:
                self._promised[seat] = damage

    def _on_reshuffle(self, view: View, happening: Happening) -> None:
        self._told = []

    def _on_cover(self, view: View, happening: Happening) -> None:
        self._cover[happening.seat] += (
            _SLIPPED if happening.kind == HappeningKind.SLIP else happening.amount
        )
        if happening.other != happening.seat:
            self.note(happening.other, "shield")

    def _on_main_play(self, view: View, happening: Happening) -> None:
        """Cards that are lost later in the turn are discarded too, but not by choice."""
        if not self._has_chosen[happening.seat] and self._gasping == NO_SEAT:
            self._has_chosen[happening.seat] = True
            self.note_habit(happening.seat, happening.kind)
            self.idle[happening.seat] += (happening.kind != HappeningKind.PLAY) - _USUALLY_IDLE

    def _on_step(self, view: View, happening: Happening) -> None:
        steps = happening.amount
        self._pawns[happening.seat] += steps if happening.kind == HappeningKind.FORWARD else -steps

    def _on_stay(self, view: View, happening: Happening) -> None:
        if self._wounds[happening.seat] < 7 and not self.asked_to_wait[happening.seat]:
            self.note(happening.seat, "stay")
        self.asked_to_wait[happening.seat] = False

    def _on_brief(self, view: View, happening: Happening) -> None:
        self._stated = happening.face
        self._on_promise(view, happening)

    def _on_promise(self, view: View, happening: Happening) -> None:
        if happening.amount != NO_PROMISE:
            self._promised[happening.seat] = happening.amount

    def _on_damage(self, view: View, happening: Happening) -> None:
        self.aimed[happening.seat] += happening.amount
        self.note(happening.seat, "damage", happening.amount)
        self.note(happening.seat, "weapon_spent", values_of(view.pack).force[happening.face])

    def _on_provoke(self, view: View, happening: Happening) -> None:
        self._provoker = happening.seat

    def _on_wound(self, view: View, happening: Happening) -> None:
        self._wounds[happening.seat] += happening.amount
        self._on_harm(view, happening)

    def _on_harm(self, view: View, happening: Happening) -> None:
        victim, by = happening.seat, happening.other
        if by in (NO_SEAT, victim, self._gasping) or self.attacked[by] == self._turn:
            return
        provoked = self.attacked[victim] != _NEVER or self.evidence[victim] > 2
        self.attacked[by] = self._turn
        if not provoked and self.evidence[by] > -_SURE:
            self.evidence[by] = max(0.0, self.evidence[by])  # past kindness was the disguise
        self.note(by, "revenge" if provoked else "attack")

    def _on_disarm(self, view: View, happening: Happening) -> None:
        self.note(happening.other, "sabotage")

    def _on_heal(self, view: View, happening: Happening) -> None:
        healed, by = happening.seat, happening.other
        if by != healed:
            self.note(by, "care", happening.amount)
            if happening.amount and not self._has_tended[by]:
                self._has_tended[by] = True
                self.note(by, "tended")
        elif self._wounds[by] < self._wounds[self._partner if by == self._active else self._active]:
            self.note(by, "self_first")
        self._wounds[healed] -= happening.amount

    def _on_last_gasp(self, view: View, happening: Happening) -> None:
        self._gasping = happening.seat

    def _on_survive(self, view: View, happening: Happening) -> None:
        self._gasping = NO_SEAT

    def _on_hang_up(self, view: View, happening: Happening) -> None:
        self.note(happening.seat, "hang_up")

    def _on_favour(self, view: View, happening: Happening) -> None:
        self.note(happening.seat, "proved")

    def _on_sign(self, view: View, happening: Happening) -> None:
        """Its odds are known exactly, so it needs no weight."""
        if sign := view.face(happening.cards[0]):
            odds = signs.odds(view.state, happening.cards[0], sign.face)
            self.count(Clue(happening.other, "sign", log(odds), self._turn))

    def _on_peek_last(self, view: View, happening: Happening) -> None:
        if (seen := view.face(happening.cards[0])) and happening.cards in self._unchecked:
            teller, stated, told_in = self._unchecked[happening.cards]
            self._unchecked = {}
            if teller != view.seat:
                if seen.face == stated:
                    self.count(Clue(teller, "true_story", _TRUE_STORY, told_in))
                else:
                    self.count(Clue(teller, "lie", self.weights.get("lie", 0.0), told_in))

    def _on_answer(self, view: View, happening: Happening) -> None:
        if EffectKind.DAMAGE in view.pack.cards[happening.face].answers:
            self._on_harm(view, happening)

    def _on_event_end(self, view: View, happening: Happening) -> None:
        self._weigh_event(view, happening)
        face = self._stated if happening.face == NO_FACE else happening.face
        for seat in (self._active, self._partner):
            habit = habit_of_promising(self._promised[seat], self.aimed[seat])
            if habit and face != NO_FACE and view.pack.cards[face].strength:
                self.note_habit(seat, habit)
            self._make_allowance(seat)

    def _weigh_event(self, view: View, happening: Happening) -> None:
        active, cards = self._active, view.pack.cards
        outcome = (
            view.pack.outcomes[happening.amount]
            if happening.kind == HappeningKind.OUTCOME
            else None
        )
        told = None if self._stated == NO_FACE else cards[self._stated]
        if happening.face == NO_FACE:
            self._weigh_story(view, happening, told, outcome)
        seen_mishap = happening.face != NO_FACE and not cards[happening.face].strength
        for seat in () if seen_mishap else (active, self._partner):
            if self.aimed[seat] >= self._promised[seat] > 0:
                self.count(Clue(seat, "kept_promise", 0.0, self._turn))
            elif outcome is not None and self.aimed[seat] < self._promised[seat]:
                self.note(seat, "broken_promise")
        event = told if happening.face == NO_FACE else cards[happening.face]
        self._weigh_company(view)
        if outcome is None:
            return
        for seat, harm in ((active, outcome.partner), (self._partner, outcome.active)):
            if event and event.strength and harm > 0 and not self.aimed[seat]:
                self.note(seat, "no_help")
        if event is None:  # or to say nothing would excuse every choice
            fitting = [card for card in tallness(view.pack) if happening.amount in card.outcomes]
            event = max(fitting, key=lambda card: card.count, default=None)
        if event and event.strength and self._provoker != NO_SEAT:
            self.note(self._provoker, "sabotage")
        if event and len(event.outcomes) > 1 and happening.amount in event.outcomes:
            self._weigh_choice(view, event, happening.amount)

    def _weigh_company(self, view: View) -> None:
        """Who has stood beside a hurt player, and let pass a chance to heal, or to kill?"""
        for seat, other in ((self._active, self._partner), (self._partner, self._active)):
            place, wounds = self._pawns[other], self._wounds[other]
            if abs(place - self._pawns[seat]) > 1:
                continue
            if wounds >= max(2, self._wounds[seat]) and not self._has_tended[seat]:
                self.note(seat, "neglect", min(_WORST_NEGLECT, wounds - 1))
            if wounds >= _WEAK and not self.has_attacked(seat):
                road = view.state.shown[view.state.roads[place]]
                if not values_of(view.pack).is_line[road]:
                    self.note(seat, "spared", wounds + 1 - _WEAK)

    def _weigh_choice(self, view: View, event: Card, chosen: int) -> None:
        costs = {index: self._costs(view.pack.outcomes[index]) for index in event.outcomes}
        own, theirs = costs[chosen]
        least_own = min(cost[0] for cost in costs.values())
        if own > least_own:
            self.note(self._active, "selfless")
        elif theirs > min(cost[1] for cost in costs.values()):
            self.note(self._active, "selfish")
            excess = own + theirs - min(map(sum, costs.values()))
            self.note(self._active, "unfair", min(2.0, excess))

    def _weigh_story(
        self, view: View, happening: Happening, told: Card | None, outcome: Outcome | None
    ) -> None:
        active = self._active
        if outcome is not None:
            self.note(active, "unseen_harm_to_partner", outcome.partner)
            self.note(active, "unseen_harm_to_self", outcome.active)
        seen = view.face(happening.cards[0])
        if told is None:
            self.note(active, "silence")
        elif (seen and seen is not told and view.seat != active) or not self._could_be(
            view, happening, told
        ):
            self.note(active, "lie")
        else:
            self._unchecked = {happening.cards: (active, told.face, self._turn)}
            for clue, amount in self._clues_in(view, told).items():
                self.note(active, clue, amount)
        if event := seen or told:
            self._told.append(event)

    def _could_be(self, view: View, happening: Happening, told: Card) -> bool:
        """Whether the way in which an Unseen event ended was proved possible for this card."""
        for claim in reversed(view.state.claims):
            if claim.card == happening.cards[0]:
                return told.face in claim.faces
        return True

    def _costs(self, outcome: Outcome) -> tuple[float, float]:
        """Roughly what an outcome costs the active player, and the partner."""

        def cost(part: str, seat: int, blow: int) -> float:
            if self._cover[seat] >= _SLIPPED:
                return 0.0
            wounds, blow = self._wounds[seat], max(0, blow - self._cover[seat])
            return peril(wounds + blow) - peril(wounds) + nuisance(outcome, part)

        return (
            cost("active", self._active, outcome.active),
            cost("partner", self._partner, outcome.partner),
        )


_READERS: dict[str, Callable[[Suspicion, View, Happening], None]] = {
    HappeningKind.TURN: Suspicion._on_turn,
    HappeningKind.RESHUFFLE_EVENTS: Suspicion._on_reshuffle,
    HappeningKind.COVER: Suspicion._on_cover,
    HappeningKind.SLIP: Suspicion._on_cover,
    HappeningKind.PLAY: Suspicion._on_main_play,
    HappeningKind.DISCARD: Suspicion._on_main_play,
    HappeningKind.NOTHING: Suspicion._on_main_play,
    HappeningKind.CONSERVE: Suspicion._on_main_play,
    HappeningKind.FORWARD: Suspicion._on_step,
    HappeningKind.BACK: Suspicion._on_step,
    HappeningKind.STAY: Suspicion._on_stay,
    HappeningKind.BRIEF: Suspicion._on_brief,
    HappeningKind.PROMISE: Suspicion._on_promise,
    HappeningKind.DAMAGE: Suspicion._on_damage,
    HappeningKind.PROVOKE: Suspicion._on_provoke,
    HappeningKind.WOUND: Suspicion._on_wound,
    HappeningKind.SOFTENED: Suspicion._on_harm,
    HappeningKind.AFFLICT: Suspicion._on_harm,
    HappeningKind.DISARM: Suspicion._on_disarm,
    HappeningKind.HEAL: Suspicion._on_heal,
    HappeningKind.LAST_GASP: Suspicion._on_last_gasp,
    HappeningKind.SURVIVE: Suspicion._on_survive,
    HappeningKind.HANG_UP: Suspicion._on_hang_up,
    HappeningKind.FAVOUR: Suspicion._on_favour,
    HappeningKind.SIGN: Suspicion._on_sign,
    HappeningKind.PEEK_LAST: Suspicion._on_peek_last,
    HappeningKind.ANSWER: Suspicion._on_answer,
    HappeningKind.AVERTED: Suspicion._on_event_end,
    HappeningKind.OUTCOME: Suspicion._on_event_end,
}

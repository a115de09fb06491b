"""What a play or an outcome would do, found by running the engine on a copy of the state.

The state is public, so no secret can show in a forecast. Whatever waits for a hidden card or for
somebody's choice is left out: a face-down road counts as a plain one, and an ally does nothing.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from mantis_p2p.rules import effects, engine, events, harm, piles, plays
from mantis_p2p.rules.cards import SUITS, Card, Outcome
from mantis_p2p.rules.effects import EFFECTS, Act, Waste
from mantis_p2p.rules.kinds import DecisionKind, EffectKind, HappeningKind
from mantis_p2p.rules.needs import Ask, Need, Open, Show
from mantis_p2p.rules.state import MOST_WOUNDS, NO_FACE, Happening, Play, State, Step


class Forecast(NamedTuple):
    """What one card of a play would do, if only the play's earlier cards came first."""

    card: Card
    idle: str
    """Why it would do nothing: "need" (see `card.needs`) or "reach". Empty if it works."""
    amounts: Mapping[str, int]
    """The size of each of its effects, such as `{"damage": 3}`."""


class Harm(NamedTuple):
    """What an outcome does to one player. Wounds and steps back are below zero if it helps."""

    wounds: int = 0
    back: int = 0
    lose: int = 0
    affliction: int = NO_FACE


class Trial(NamedTuple):
    """One player's play so far, resolved with nobody else's cards or last gasps in between."""

    state: State
    forecasts: tuple[Forecast, ...] = ()
    acts: tuple[Act, ...] = ()
    """The effects of the cards that worked, each with its target."""
    happenings: tuple[Happening, ...] = ()
    met_a_hidden_card: bool = False
    """Whether an ally or a face-down road could make the next card fare differently."""

    @classmethod
    def start(cls, state: State, seat: int, last_gasp: bool) -> Trial:
        state = _paused(state)
        state.plays = [Play(seat, (), last_gasp)]
        return cls(state)

    def targets(self, card: Card) -> tuple[int, ...]:
        play = self.state.plays[0]
        return effects.targets(self.state, play.seat, card, play.last_gasp)

    def after(self, card: Card, target: int | None = None) -> Trial:
        """With one more card. Its usual target is the event, or else its player, if it allows."""
        if target is None:
            target = next(iter(self.targets(card)), effects.EVENT)
        state = _paused(self.state)
        play = state.plays[0]
        state.plays[0] = play._replace(cards=piles.lay_out(state, [card.face]), suit="")
        left_out = _run(state, (plays.open_next, 0, True), target)

        told = {happening.kind for happening in state.happenings}
        idle = next((why for kind, why in _IDLE.items() if kind in told), "")
        acts = [] if idle or HappeningKind.ANSWER in told else self._acts(card, target)
        amounts: dict[str, int] = {}
        for act in acts:
            amounts[act.do] = amounts.get(act.do, 0) + act.amount
        # A road that is only turned up ahead changes nothing, but one that is stood on might.
        harmless = state.roads[state.pawns[play.seat] + 1 :]
        hidden = any(type(need) is Open and need.cards[0] not in harmless for need in left_out)
        return Trial(
            state,
            (*self.forecasts, Forecast(card, idle, amounts)),
            (*self.acts, *acts),
            (*self.happenings, *state.happenings),
            self.met_a_hidden_card or hidden,
        )

    def after_all(self, cards: Iterable[Card]) -> Trial:
        trial = self
        for card in cards:
            trial = trial.after(card)
        return trial

    def alternatives(self, cards: Sequence[Card]) -> Iterator[Trial]:
        """With these cards aimed in every way, but for ways that leave the players the same."""
        waiting, tried = [(self, 0)], set()
        while waiting:
            trial, played = waiting.pop()
            key = played, trial.position, *trial.state.conditions
            if key in tried:
                continue
            tried.add(key)
            if played == len(cards):
                yield trial
                continue
            for target in trial.targets(cards[played]) or (None,):
                waiting.append((trial.after(cards[played], target), played + 1))

    @property
    def position(self) -> object:
        """All that decides whether later cards work, whom they reach and how big they are."""
        play = self.state.plays[0]
        around = frozenset(self.state.surroundings(play.seat))
        return tuple(self.state.pawns), tuple(self.state.wounds), around, frozenset(play.words)

    def why_wasted(self, card: Card, event: Card | None) -> str:
        """Why a card that works would change nothing, at any target. `event` is the known one."""
        mishap = event is not None and not event.strength
        reasons = []
        for target in self.targets(card):
            for act in self._acts(card, target):
                entry = EFFECTS[act.do]
                if act.target == effects.EVENT and entry.on_a_player:
                    continue
                if not entry.wasted or _matters(self.state, act, event):
                    return ""
                reasons.append(entry.wasted(Waste(act, self.state, mishap)))
        return reasons[0] if reasons else ""

    def misses_its_bounds(self, card: Card) -> bool:
        """Whether wounds and roads leave a card no effect, at any target."""
        bounded = any(effect.only for effect in card.effects)
        return bounded and not any(self._acts(card, target) for target in self.targets(card))

    def _acts(self, card: Card, target: int) -> list[Act]:
        play = self.state.plays[0]
        return effects.acts(self.state, play.seat, card, play.words, play.last_gasp, target)


_SAFE = (EffectKind.COVER, EffectKind.SLIP, EffectKind.PEEK_NEXT, EffectKind.PEEK_HAND)
_IDLE = {HappeningKind.NEED_NOT_MET: "need", HappeningKind.OUT_OF_REACH: "reach"}


def outcome_harms(state: State, outcome: Outcome) -> dict[int, Harm]:
    """What announcing this outcome would really do to each seat, in the order of the turn."""
    after = _paused(state)
    left_out = _run(after, (events.apply_outcome, outcome))
    lost = {need.seats[0]: need.amount for need in left_out if type(need) is Ask}
    harms = {}
    for seat in state.order:
        gained = [held for held in after.conditions[seat] if held not in state.conditions[seat]]
        harms[seat] = Harm(
            wounds=after.wounds[seat] - state.wounds[seat],
            back=state.pawns[seat] - after.pawns[seat],
            lose=lost.get(seat, 0),
            affliction=gained[0].face if gained else NO_FACE,
        )
    return harms


def downed_by(state: State, outcome: Outcome) -> list[int]:
    """The players whom announcing this outcome would bring to a last gasp."""
    harms = outcome_harms(state, outcome).items()
    return [seat for seat, each in harms if state.wounds[seat] + each.wounds == MOST_WOUNDS]


def step_downs(state: State) -> bool:
    """Whether a step forward would bring the active player to a last gasp."""
    after = _paused(state)
    _run(after, (harm.walk, state.active, 1))
    return after.wounds[state.active] == MOST_WOUNDS


def most_damage(start: Trial, hand: Sequence[Card]) -> int:
    """The most that one play from a hand could do to the event."""
    best = 0
    tried: dict[object, int] = {}
    waiting = [(start, [card for card in hand if card.suit == suit]) for suit in SUITS]
    while waiting:
        trial, cards = waiting.pop()
        aimed = trial.state.aimed - start.state.aimed
        best = max(best, aimed)
        # Most orders of the same cards come to the same thing.
        key = trial.position, *cards
        if tried.get(key, -1) >= aimed or not any(map(_can_fight, cards)):
            continue
        tried[key] = aimed
        for card in dict.fromkeys(cards):
            rest = cards.copy()
            rest.remove(card)
            waiting.append((trial.after(card), rest))
    return best


def fewest_for(start: Trial, hand: Sequence[Card], damage: int) -> tuple[Card, ...]:
    """The shortest play that does this much to the event, with least to spare. Empty if none."""
    suits = {card.suit for card in hand if _can_fight(card)}
    # Any card of the suit may be what a weapon builds on.
    fighting = [card for card in hand if card.suit in suits and _is_safe_to_add(card)]
    fighting.sort(key=lambda card: bool(card.needs))  # what meets a need, before what has it
    level: list[tuple[Trial, tuple[Card, ...]]] = [(start, ())]
    while level:
        longer: dict[object, tuple[Trial, tuple[Card, ...]]] = {}
        for trial, play in level:
            for card in dict.fromkeys(fighting):
                if play.count(card) < fighting.count(card) and card.suit == (*play, card)[0].suit:
                    after, cards = trial.after(card), (*play, card)
                    key = after.position, after.state.aimed, *sorted(each.face for each in cards)
                    longer.setdefault(key, (after, cards))
        level = list(longer.values())
        if enough := [each for each in level if each[0].state.aimed - start.state.aimed >= damage]:
            return min(enough, key=lambda each: each[0].state.aimed)[1]
    return ()


def _can_fight(card: Card) -> bool:
    return card.aim in ("foe", "event")


def _is_safe_to_add(card: Card) -> bool:
    return _can_fight(card) or card.stays or all(effect.do in _SAFE for effect in card.effects)


def _matters(state: State, act: Act, event: Card | None) -> bool:
    before, after = _paused(state), _paused(state)
    needs = _run(after, (effects.perform, act))
    after.happenings.clear()
    if event:
        needs = [need for need in needs if need != Show(act.seat, (state.event,))]
        if not event.strength:  # nothing reads these, with no threat
            after.aimed, after.provoked = before.aimed, before.provoked
    return bool(needs) or after != before


def _paused(state: State) -> State:
    """A copy with nothing due, and nothing told yet."""
    state = state.copy()
    state.need, state.agenda, state.happenings = None, [], []
    return state


def _run(state: State, step: Step, target: int = effects.EVENT) -> list[Need]:
    """Take a step and all that follows from it. Returns the needs that were not really met."""
    left_out: list[Need] = []
    state.then(step)
    engine.advance(state)
    while (need := state.need) is not None:
        if type(need) is Ask and need.kind == DecisionKind.TARGET:
            engine.answer(state, [(target,)])
        elif type(need) is Open and need.cards[0] in state.shown:
            engine.answer(state, [state.shown[card] for card in need.cards])
        else:
            left_out.append(need)
            if type(need) in (Ask, Open):
                state.agenda.pop()  # the step that would have used the reply
            engine.advance(state)
    return left_out

"""Scoring plays by a rough estimate of how this turn would end after each.

A search scores thousands of plays for one move, which is too many to run the engine for.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mantis_p2p.bots.builtin.valuation import LOST_CARD, PERIL, burden, peril, stride, values_of
from mantis_p2p.rules import (
    NO_CARD,
    NO_FACE,
    NO_SEAT,
    Card,
    Effect,
    EffectKind,
    State,
    effects,
    events,
)
from mantis_p2p.rules.effects import EFFECTS, EVENT
from mantis_p2p.rules.state import FATAL_GASP, MOST_WOUNDS, new_tuple

_HELP = (1.0, 0.7, 0.6, 0.4, 0.28, 0.15, 0.08)
"""How often a partner who has promised nothing yet adds at least so much damage."""
_GASP_HEALING = ((0, 0.3), (1, 0.25), (2, 0.2), (3, 0.15), (5, 0.1))
"""How much a player's last gasp heals, and how often."""
_KILL = 20.0
_BROKEN_PROMISE = 10.0
_KEEPING = 0.5
"""Hands are refilled every turn, so a card spent costs only part of its edge over a fresh one."""
_LONGEST_SUIT = 7
_GLANCES: dict[str, float] = {
    EffectKind.PEEK_EVENT: 0.15,
    EffectKind.PEEK_NEXT: 0.05,
    EffectKind.PEEK_HAND: 0.05,
    EffectKind.TRADE: 0.3,
    EffectKind.PEEK_LAST: 0.4,
}


class Stance(NamedTuple):
    """What a player wants from this turn."""

    care: tuple[float, ...]
    """How much each seat's welfare counts. It is below zero for an enemy."""
    foe: int = NO_SEAT
    call: float = -1.0
    """The worth of getting the Favour to work."""
    escort: float = -1.0
    """The worth of marching an enemy one road on."""
    haste: float = 1.0
    """The worth of a road, as a multiple of `stride`."""
    line: float = 0.0
    """More for gear that lets it make the call."""


class Estimate(NamedTuple):
    """The turn after some cards."""

    wounds: tuple[int, ...]
    cover: tuple[int, ...]
    """Slipping away counts as endless cover."""
    aimed: int = 0
    provoked: int = 0
    gain: float = 0.0
    words: tuple[str, ...] = ()
    blows: tuple[int, ...] = ()
    """The wounds dealt to the foe, one by one."""


class Debt(NamedTuple):
    """What a player has offered to the other in this main play, damage aside."""

    seat: int
    cover: int = 0
    healing: int = 0
    suit: str = ""


_SLIPPED = 99


class Estimator:
    """One player's reckoning of one turn.

    `event` is what they take the event to be, `help` the damage that they expect from the other
    player (None if that is still open), and `owed` the damage that they have promised.
    """

    debt: Debt | None = None
    breach = _BROKEN_PROMISE
    """The cost of falling short of one's word by one."""

    def __init__(
        self,
        state: State,
        seat: int,
        stance: Stance,
        event: Card | None,
        help: int | None = 0,
        owed: int = 0,
        last_gasp: bool = False,
    ) -> None:
        self.state, self.seat, self.stance = state, seat, stance
        self.help, self.owed, self.last_gasp = help, owed, last_gasp
        self.values = values_of(state.pack)
        self.near = {tag for card in state.surroundings(seat) for tag in card.tags}
        self.shelter = [state.trait(each, "shelter") for each in range(state.players)]
        self.bonus = {"damage": state.trait(seat, "force"), "heal": state.trait(seat, "care")}
        cover = [_SLIPPED if s in state.slipped else c for s, c in enumerate(state.cover)]
        self.start = Estimate(tuple(state.wounds), tuple(cover))
        self.events: Sequence[tuple[Card, float]] = ()
        if state.event != NO_CARD and not last_gasp:
            self.extra = events.extra_strength(state) - state.aimed
            self.events = [(event, 1.0)] if event else _any_unseen(state)
        self._answers = {
            other: gear
            for other, held in enumerate(state.conditions)
            for condition in reversed(held)
            if other != seat and (gear := state.pack.cards[condition.face]).answers
        }
        self._targets: dict[Card, tuple[int, ...]] = {}
        self._harms: dict[tuple[Card, tuple[int, ...], tuple[int, ...]], float] = {}

    def plays(self, hand: Sequence[Card], keep: Mapping[Card, float]) -> list[ScoredPlay]:
        """Every play of one suit whose cards all work, with the cards in their best order."""
        found: list[ScoredPlay] = []
        suits: dict[str, list[Card]] = {}
        for card in sorted(hand, key=self._lateness):
            suits.setdefault(card.suit, []).append(card)
        for cards in suits.values():
            self._extend(ScoredPlay(0.0, (), self.start), 0.0, cards[:_LONGEST_SUIT], keep, found)
        return found

    def _lateness(self, card: Card) -> int:
        """Cards that build on others go after them. One that a word spoils goes first."""
        late = 2 if card.needs else 0
        for effect in card.effects:
            if effect.after:
                late += 1
            if effect.when:
                late += -1 if self.stance.foe == NO_SEAT else 1
        return late

    def _extend(
        self,
        play: ScoredPlay,
        spent: float,
        cards: list[Card],
        keep: Mapping[Card, float],
        found: list[ScoredPlay],
    ) -> None:
        for index, card in enumerate(cards):
            if index and card is cards[index - 1]:
                continue
            if card.needs and card.needs not in self.near and card.needs not in play.estimate.words:
                continue
            if self.debt and self.stance.call < 0 and self.values.spends_the_call[card.face]:
                continue  # or to ask for its suit would disarm a witness
            if (targets := self._targets.get(card)) is None:
                targets = effects.targets(self.state, self.seat, card, self.last_gasp)
                self._targets[card] = targets
            harms_a_friend = card.aim == "other" and self.values.force[card.face]
            if not targets or (harms_a_friend and self.stance.foe not in targets):
                continue
            score, _target, estimate = self.best_target(play.estimate, card, targets)
            cost = spent + _KEEPING * keep[card]
            longer = new_tuple(ScoredPlay, (score - cost, (*play.cards, card), estimate))
            found.append(longer)
            if rest := cards[index + 1 :]:
                self._extend(longer, cost, rest, keep, found)

    def best_target(
        self, estimate: Estimate, card: Card, targets: Sequence[int]
    ) -> tuple[float, int, Estimate]:
        if card.aim == "foe":
            # Whatever it scores, a weapon is turned on nobody but the foe.
            targets = [t for t in targets if t == EVENT or t == self.stance.foe] or targets
        best = None
        for target in targets:
            after = self._after(estimate, card, target)
            score = self.score(after)
            if best is None or score > best[0]:
                best = score, target, after
        assert best
        return best

    def _after(self, estimate: Estimate, card: Card, target: int) -> Estimate:
        seat, care, state = self.seat, self.stance.care, self.state
        old_wounds, old_cover, aimed, provoked, gain, words, blows = estimate
        wounds, cover = list(old_wounds), list(old_cover)
        effects = card.effects
        gear = self._answers.get(target)
        if gear and gear.name not in words and any(e.do in gear.answers for e in effects):
            # Its reply is this card's doing, and its name among the words marks it as spent.
            effects = tuple([each._replace(on_self=not each.on_self) for each in gear.reply])
            words += (gear.name,)
            gain -= care[target] * self.values.lasting[gear.face]
        # The kinds are plain words here: a search spends its time in this loop, and Python 3.11 is
        # slow to look up an enum's member.
        for effect in effects:
            if effect.when and effect.when not in words and effect.when not in self.near:
                continue
            if effect.unless and (effect.unless in words or effect.unless in self.near):
                continue
            do, whom = effect.do, seat if effect.on_self else target
            if effect.only:
                measured = seat if whom == EVENT else whom
                if not effect.only.hold(old_wounds[measured], state.pawns[measured]):
                    continue
            amount = effect.amount + self.bonus.get(do, 0)
            if effect.plus and (effect.after in words or effect.after in self.near):
                amount += effect.plus
            if amount < 0:
                amount = 0
            if do == "provoke":
                provoked += amount
            elif whom == EVENT and EFFECTS[do].on_a_player:
                continue
            elif do == "damage" and whom == EVENT:
                aimed += amount
            elif do in ("damage", "wound"):
                if do == "damage" and amount:
                    amount = max(0, amount - self.shelter[whom])
                wounds[whom] = min(MOST_WOUNDS, wounds[whom] + amount)
                if whom == self.stance.foe:
                    blows += (amount,)
            elif do == "heal":
                if whom not in state.doomed:
                    wounds[whom] = max(0, wounds[whom] - amount)
            elif do == "cover":
                cover[whom] += amount
            elif do == "slip":
                cover[whom] = _SLIPPED
            elif do == "guard":
                cover[whom] += 1
                gain -= 0.2 * care[seat] * wounds[seat]
            else:
                gain += self._side_effect(card, effect, whom, amount)
        if card.stays and all(held.face != card.face for held in state.conditions[seat]):
            gain += self.values.lasting[card.face]
            gain += self.stance.line * self.values.is_line[card.face]
        words += (card.suit, *card.tags)
        after = tuple(wounds), tuple(cover), aimed, provoked, gain, words, blows
        return new_tuple(Estimate, after)

    def _side_effect(self, card: Card, effect: Effect, whom: int, amount: int) -> float:
        state, care, lasting = self.state, self.stance.care[whom], self.values.lasting
        match effect.do:
            case EffectKind.FORWARD if card.aim == "other" and whom != self.seat:
                # The witnesses need even their enemy at the End of the Road (F12).
                return (self.stance.escort if care < 0 else care) * stride(state, whom, amount)
            case EffectKind.FORWARD | EffectKind.BACK:
                steps = amount if effect.do == EffectKind.FORWARD else -amount
                return care * self.stance.haste * stride(state, whom, steps)
            case EffectKind.AFFLICT:
                return care * lasting[effect.affliction]
            case EffectKind.CURE | EffectKind.DISARM:
                gear = effect.do == EffectKind.DISARM
                gone = [c.face for c in state.conditions[whom] if (c.card != NO_CARD) == gear]
                return -care * sum(lasting[face] for face in gone)
            case EffectKind.LOSE:
                return -care * LOST_CARD * amount
            case EffectKind.DRAW:
                return care * LOST_CARD * amount * (1 + state.wounds[whom] // 3)
            case EffectKind.INQUIRE:
                # Whoever is cared for least is doubted most. An assassin asks so as to be seen to.
                return 0.0 if whom == self.seat or care < 0 else amount * (0.8 - 0.4 * care)
            case EffectKind.DRAIN:
                return -0.25 * len(state.conserved_energy)
            case EffectKind.CALL:
                return 2.0
            case EffectKind.FAVOUR:
                return self.stance.call
        return _GLANCES.get(effect.do, 0.0)

    def score(self, estimate: Estimate) -> float:
        score, wounds = estimate.gain, estimate.wounds
        for seat, care in enumerate(self.stance.care):
            score -= care * PERIL[wounds[seat]]
        if estimate.aimed < self.owed:
            score -= self.breach * (self.owed - estimate.aimed)
        if self.debt:
            score -= self.breach * self.unpaid(estimate)
        if estimate.blows:
            score += _KILL * self.kill_chance(estimate)
        for event, share in self.events:
            if chance := self._strikes(event, estimate):
                key = event, estimate.wounds, estimate.cover
                if (harm := self._harms.get(key)) is None:
                    harm = self._harms[key] = self._harm(event, estimate)
                score -= share * chance * harm
        return score

    def unpaid(self, estimate: Estimate) -> int:
        if not self.debt:
            return 0
        seat, cover, healing, suit = self.debt
        cover -= estimate.cover[seat] - self.start.cover[seat]
        wounds_left = estimate.wounds[seat] - max(0, self.start.wounds[seat] - healing)
        return max(0, cover) + max(0, wounds_left) + bool(suit and suit not in estimate.words)

    def _strikes(self, event: Card, estimate: Estimate) -> float:
        """The chance that the event is not averted."""
        if not event.strength:
            for word in event.averted_by:
                if word in estimate.words or word in self.state.played:
                    return 0.0
            return 1.0
        short = event.strength + self.extra + estimate.provoked - estimate.aimed - (self.help or 0)
        if short <= 0:
            return 0.0
        return 1 - _HELP[short] if self.help is None and short < len(_HELP) else 1.0

    def _harm(self, event: Card, estimate: Estimate) -> float:
        state, care = self.state, self.stance.care
        harms = []
        for index in event.outcomes:
            outcome, harm = events.with_mob(state, index), 0.0
            for part, seat, blow in (
                ("active", state.active, outcome.active),
                ("partner", state.partner, outcome.partner),
            ):
                if (cover := estimate.cover[seat]) >= _SLIPPED:
                    continue
                if blow < 0 or (blow and (blow := blow - self.shelter[seat] - cover) > 0):
                    wounds = estimate.wounds[seat]
                    harm += care[seat] * (peril(wounds + blow) - PERIL[wounds])
                if outcome.back or outcome.lose or outcome.affliction != NO_FACE:
                    harm += care[seat] * burden(state, outcome, part, seat)
            harms.append(harm)
        return max(harms) if self.stance.foe == state.active else min(harms)

    def kill_chance(self, estimate: Estimate) -> float:
        """How likely the foe is to die this turn, of these blows and then of the event."""
        state, foe, blows = self.state, self.stance.foe, estimate.blows
        if len(self.events) == 1 and (self.seat, foe) == (state.active, state.partner):
            event = self.events[0][0]
            if self._strikes(event, estimate) > 0.5:
                worst = max(events.with_mob(state, index).partner for index in event.outcomes)
                blows += (max(0, worst - self.shelter[foe]) if worst else 0,)
        chance = 0.0
        for healing, share in _GASP_HEALING:
            wounds = state.wounds[foe]
            if state.gasps[foe] + 1 >= FATAL_GASP:
                healing = 0
            for blow in blows:
                wounds += blow
                if wounds >= MOST_WOUNDS:
                    if not healing:
                        chance += share
                        break
                    wounds, healing = MOST_WOUNDS - healing, 0
        return chance


class ScoredPlay(NamedTuple):
    score: float
    cards: tuple[Card, ...]
    estimate: Estimate


def _any_unseen(state: State) -> list[tuple[Card, float]]:
    cards = [state.pack.cards[face] for face in state.pack.unseen]
    total = sum(card.count for card in cards)
    return [(card, card.count / total) for card in cards]

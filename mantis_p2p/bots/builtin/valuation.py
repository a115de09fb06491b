"""What wounds, cards and outcomes are worth. The unit is about one wound to a healthy player.

Everything is read from a card's effects, traits and tags, so any pack can be played.
"""

from collections.abc import Sequence

from mantis_p2p.bots.builtin.policy import Witness
from mantis_p2p.rules import NO_FACE, Card, EffectKind, Outcome, Pack, State
from mantis_p2p.rules.state import END_OF_THE_ROAD, MOST_WOUNDS, Condition

PERIL = (0.0, 0.7, 1.5, 2.4, 3.5, 4.8, 6.4, 8.5, 15.0)
"""The cost of having so many wounds. The last ones matter most."""
LOST_CARD = 0.15

_FOR_EACH: dict[str, float] = {
    EffectKind.DAMAGE: 0.5,
    EffectKind.HEAL: 0.8,
    EffectKind.COVER: 0.35,
    EffectKind.FORWARD: 0.7,
    EffectKind.WOUND: -0.3,
    EffectKind.PROVOKE: -0.1,
    EffectKind.DRAW: 0.1,
    EffectKind.INQUIRE: 0.3,
}
_ONCE: dict[str, float] = {
    EffectKind.CURE: 0.3,
    EffectKind.SLIP: 0.8,
    EffectKind.CALL: 1.6,
    EffectKind.AFFLICT: 0.2,
    EffectKind.GUARD: 0.1,
    EffectKind.PEEK_EVENT: 0.15,
    EffectKind.TRADE: 0.2,
    EffectKind.FAVOUR: 4.0,
    EffectKind.PEEK_LAST: 0.3,
}
_TRAITS = {
    "bleed": -3.0, "care": 1.2, "force": 1.3, "menace": -1.3, "shelter": 2.0, "entry": -2.0,
    "alibi": 0.3,
}  # fmt: skip
_ANSWER = 1.0
_ROUNDS = 5
"""About how long a condition that never wears off is held."""
_NEED_NOT_MET = 0.45


class Values:
    """The worth of each face of one pack, worked out once."""

    def __init__(self, pack: Pack) -> None:
        actions = pack.deck("actions")
        held = (*actions, *pack.deck("special"))
        self._wanted: dict[str, float] = {}
        for card in held:
            for word in {card.needs, *(effect.after for effect in card.effects)} - {"", card.suit}:
                share = 0.25 if word == card.needs else 0.1
                self._wanted[word] = self._wanted.get(word, 0) + share * card.count
        self.lasting = [self._lasting(card) for card in pack.cards]
        """What a character or a condition is worth to the player who has it."""
        self.force = [_force(card) for card in pack.cards]
        """The most harm that a card can do to a player."""
        self.damage = [_most(card, EffectKind.DAMAGE) for card in pack.cards]
        self.heals = [_most(card, EffectKind.HEAL) for card in pack.cards]
        self.kills = [
            any(effect.do == EffectKind.FAVOUR for effect in card.effects) for card in pack.cards
        ]
        self.lines = frozenset(card.needs for card in held if self.kills[card.face]) - {""}
        """The words that the Favour needs: in the standard pack, a telephone."""
        self.is_line = [not self.lines.isdisjoint(card.tags) for card in pack.cards]
        self.spends_the_call = [
            self.kills[card.face] or (self.is_line[card.face] and not card.stays)
            for card in pack.cards
        ]
        """The Favour, and a telephone that lasts for one play."""
        arming = {e.after for card in held if self.force[card.face] for e in card.effects}
        self._arms = [0.5 * (not arming.isdisjoint(card.tags)) for card in pack.cards]
        """About the wounds that a card adds to those of the weapons after it."""
        self.held = [self._held(card) for card in pack.cards]
        self.average = sum(self.held[card.face] * card.count for card in actions) / sum(
            card.count for card in actions
        )
        """What a card drawn from the deck is worth."""

    def _lasting(self, card: Card) -> float:
        traits = sum(_TRAITS[name] * amount for name, amount in card.traits.items())
        worth = traits + sum(min(1.5, self._wanted.get(tag, 0)) for tag in card.tags)
        worth += _ANSWER * bool(card.answers)
        return worth * min(1, (card.lasts + 1) / _ROUNDS) if card.lasts else worth

    def _held(self, card: Card) -> float:
        worth = self.lasting[card.face] * (0.6 if card.stays else 0.3)
        for effect in card.effects:
            if not effect.when:
                share = _NEED_NOT_MET if effect.only else 1
                worth += share * _FOR_EACH.get(effect.do, 0) * (effect.amount + effect.plus / 3)
                worth += share * _ONCE.get(effect.do, 0)
        return worth

    def of_hand(
        self, state: State, seat: int, hand: Sequence[Card], taste: Witness
    ) -> dict[Card, float]:
        """How much better each card is to keep than a fresh one, given the rest of the hand."""
        near = {tag for card in state.surroundings(seat) for tag in card.tags}
        in_hand = {tag for card in hand for tag in card.tags}
        force: dict[str, int] = {}
        for card in hand:
            force[card.suit] = force.get(card.suit, 0) + self.force[card.face]
        arsenal = max(force, key=force.__getitem__, default="")
        values, fresh = {}, self.average + taste.fresh
        for card in hand:
            face = card.face
            worth = self.held[face] + taste.healing * self.heals[face]
            worth += taste.weapon * self.force[face]
            if card.suit == arsenal:
                worth += taste.arsenal * (self.force[face] + self._arms[face])
            if self.kills[face]:
                worth = taste.favour
            elif card.needs and card.needs not in near and card.needs not in in_hand:
                worth *= _NEED_NOT_MET
            elif card.stays and card.tags and not card.traits and near.issuperset(card.tags):
                worth -= 0.3 * self.lasting[face]
            if self.is_line[face]:
                worth += taste.line
            values[card] = worth - fresh
        return values


def values_of(pack: Pack) -> Values:
    return pack.derived(Values)


def _most(card: Card, do: str) -> int:
    return sum(effect.amount + effect.plus for effect in card.effects if effect.do == do)


def _force(card: Card) -> int:
    if card.aim in ("self", "event"):
        return 0
    harms = [
        e for e in card.effects if e.do in (EffectKind.DAMAGE, EffectKind.WOUND) and not e.on_self
    ]
    return sum((e.amount + e.plus) // (2 if e.when or e.only else 1) for e in harms)


def peril(wounds: int) -> float:
    return PERIL[MOST_WOUNDS] if wounds >= MOST_WOUNDS else PERIL[wounds] if wounds > 0 else 0.0


def stride(state: State, seat: int, steps: int) -> float:
    """The worth of moving a pawn. The game lasts until the last one arrives."""
    place = state.pawns[seat]
    steps = max(0, min(END_OF_THE_ROAD, place + steps)) - place
    return steps * (1.3 if place + min(0, steps) <= min(state.pawns) else 0.7)


def nuisance(outcome: Outcome, part: str) -> float:
    """Roughly what an outcome costs the active player or the partner, wounds and state aside."""
    if outcome.who != part and outcome.who != "both":
        return 0.0
    return LOST_CARD * outcome.lose + 1.3 * outcome.back + 1.5 * (outcome.affliction != NO_FACE)


def firepower(state: State, seat: int, hand: Sequence[Card], at_event: bool = False) -> int:
    """About the most that one suit of a hand could do to a player, or to the event."""
    values = values_of(state.pack)
    amounts = values.damage if at_event else values.force
    words = {tag for card in (*hand, *state.surroundings(seat)) for tag in card.tags}
    suits: dict[str, int] = {}
    for card in hand:
        if amounts[card.face] and (not card.needs or card.needs in words):
            suits[card.suit] = suits.get(card.suit, 0) + amounts[card.face]
    return max(suits.values(), default=0)


def burden(state: State, outcome: Outcome, part: str, seat: int) -> float:
    """What an outcome costs the active player or the partner, wounds aside."""
    if outcome.who != part and outcome.who != "both":
        return 0.0
    cost = LOST_CARD * outcome.lose
    if outcome.back:
        cost -= stride(state, seat, -outcome.back)
    if (
        outcome.affliction != NO_FACE
        and Condition(outcome.affliction) not in state.conditions[seat]
    ):
        cost -= values_of(state.pack).lasting[outcome.affliction]
    return cost


def costs(state: State, outcome: Outcome, active: int, partner: int) -> tuple[float, float]:
    """What an outcome costs the active player and the partner, as things stand."""
    found = []
    for part, seat, blow in (
        ("active", active, outcome.active),
        ("partner", partner, outcome.partner),
    ):
        if seat in state.slipped:
            found.append(0.0)
            continue
        wounds = state.wounds[seat]
        if blow > 0:
            blow = max(0, blow - state.trait(seat, "shelter") - state.cover[seat])
        found.append(peril(wounds + blow) - peril(wounds) + burden(state, outcome, part, seat))
    return found[0], found[1]

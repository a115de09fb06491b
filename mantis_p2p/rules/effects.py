"""The vocabulary of card effects. Each is one function, listed in `EFFECTS`."""

from collections.abc import Callable
from typing import NamedTuple

from mantis_p2p.rules import harm, piles
from mantis_p2p.rules.cards import WITNESS, Card, Effect
from mantis_p2p.rules.needs import TABLE, Ask, Claim, Open, Pass, Show
from mantis_p2p.rules.state import MOST_WOUNDS, NONE, State

EVENT = NONE
HANG_UP = NONE


class Act(NamedTuple):
    """One effect of a card, as it resolves."""

    seat: int
    target: int
    face: int
    amount: int
    affliction: int
    last_gasp: bool


def applies(state: State, seat: int, effect: Effect, words: tuple[str, ...]) -> bool:
    if effect.when and not state.has(seat, effect.when, words):
        return False
    return not (effect.unless and state.has(seat, effect.unless, words))


def amount_of(state: State, seat: int, effect: Effect, words: tuple[str, ...]) -> int:
    amount = effect.amount
    if effect.plus and state.has(seat, effect.after, words):
        amount += effect.plus
    if effect.do in _HELPED_BY:
        amount += state.trait(seat, _HELPED_BY[effect.do])
    return max(0, amount)


def targets(state: State, seat: int, card: Card, last_gasp: bool) -> tuple[int, ...]:
    if card.aim == "self":
        return (seat,)
    if card.aim == "event":
        return (EVENT,)
    found = {"foe": [EVENT], "anyone": [seat], "other": []}[card.aim]
    for other in others(state, seat, card, last_gasp):
        if last_gasp or abs(state.pawns[other] - state.pawns[seat]) <= card.reach:
            found.append(other)
    return tuple(found)


def others(state: State, seat: int, card: Card, last_gasp: bool) -> list[int]:
    """The living players whom a card may touch, distance aside."""
    return [
        other
        for other in range(state.players)
        if other != seat
        and other not in state.dead
        and (other != state.bystander or card.bystander or last_gasp)
    ]


def resolve(state: State, seat: int, face: int, words: tuple[str, ...], last_gasp: bool) -> None:
    """Choose the target of a card whose need is met, then carry out its effects in order."""
    choices = targets(state, seat, state.pack.cards[face], last_gasp)
    if not choices:
        state.tell("out_of_reach", seat, face=face)
    elif len(choices) == 1:
        _carry_out(state, seat, face, words, last_gasp, choices[0])
    else:
        state.wait(Ask("target", (seat,), choices, face), _carry_out, seat, face, words, last_gasp)


def _carry_out(
    state: State,
    seat: int,
    face: int,
    words: tuple[str, ...],
    last_gasp: bool,
    target: int | None = None,
) -> None:
    card = state.pack.cards[face]
    target = state.choice if target is None else target
    if card.aim != "self":
        state.tell("aim", seat, target, face)
    steps = []
    for effect in card.effects:
        whom = seat if effect.on_self else target
        if applies(state, seat, effect, words) and (whom != EVENT or effect.do not in ON_A_PLAYER):
            amount = amount_of(state, seat, effect, words)
            act = Act(seat, whom, face, amount, effect.affliction, last_gasp)
            steps.append((EFFECTS[effect.do], act))
    state.then(*steps)


def damage(state: State, act: Act) -> None:
    if act.target != EVENT:
        harm.hit(state, act.target, act.amount, act.seat, act.face)
    elif state.event != NONE:
        state.aimed += act.amount
        state.tell("damage", act.seat, face=act.face, amount=act.amount)


def wound(state: State, act: Act) -> None:
    harm.wound(state, act.target, act.amount, act.seat, act.face)


def heal(state: State, act: Act) -> None:
    harm.heal(state, act.target, act.amount, act.seat)


def afflict(state: State, act: Act) -> None:
    harm.afflict(state, act.target, act.affliction, act.seat)


def cure(state: State, act: Act) -> None:
    _remove_conditions(state, act, "cure", gear=False)


def disarm(state: State, act: Act) -> None:
    _remove_conditions(state, act, "disarm", gear=True)


def _remove_conditions(state: State, act: Act, kind: str, gear: bool) -> None:
    held = state.conditions[act.target]
    removed = [condition for condition in held if (condition.card != NONE) == gear]
    state.conditions[act.target] = tuple(c for c in held if c not in removed)
    for condition in removed:
        state.tell(kind, act.target, act.seat, condition.face)
        if gear:
            state.discards["actions"] += (condition.card,)


def cover(state: State, act: Act) -> None:
    state.cover[act.target] += act.amount
    state.tell("cover", act.target, act.seat, amount=act.amount)


def guard(state: State, act: Act) -> None:
    if act.target != act.seat:
        state.guards[act.target] = act.seat
        state.tell("guard", act.seat, act.target)


def slip(state: State, act: Act) -> None:
    state.slipped += (act.target,)
    state.tell("slip", act.target, act.seat)


def forward(state: State, act: Act) -> None:
    harm.walk(state, act.target, act.amount)


def back(state: State, act: Act) -> None:
    harm.walk(state, act.target, -act.amount)


def lose(state: State, act: Act) -> None:
    piles.lose_cards(state, act.target, act.amount)


def provoke(state: State, act: Act) -> None:
    state.provoked += act.amount
    state.tell("provoke", act.seat, amount=act.amount)


def drain(state: State, act: Act) -> None:
    state.tell("drain", act.seat, amount=len(state.conserved_energy))
    state.discards["actions"] += state.conserved_energy
    state.conserved_energy = ()


def peek_event(state: State, act: Act) -> None:
    if state.event != NONE and state.event not in state.shown and act.seat != state.active:
        state.tell("peek_event", act.seat, cards=(state.event,))
        state.wait(Show(act.seat, (state.event,)))


def peek_next(state: State, act: Act) -> None:
    if top := state.decks["events"][:1]:
        state.tell("peek_next", act.seat, cards=top)
        state.wait(Show(act.seat, top))


def peek_hand(state: State, act: Act) -> None:
    _pick_blind(state, act, _look)


def trade(state: State, act: Act) -> None:
    _pick_blind(state, act, _steal)


def _pick_blind(state: State, act: Act, then: Callable[[State, Act], None]) -> None:
    """Chance that neither controls: the holder mixes the hand, and the other picks a slot."""
    if act.target != act.seat and (slots := tuple(range(len(state.hands[act.target])))):
        ask = Ask("pick", (act.seat,), slots, act.face)
        state.then((piles.mix, act.target), (State.wait, ask, then, act))


def _look(state: State, act: Act) -> None:
    cards = piles.at_slots(state, act.target, state.reply[0])
    state.tell("peek_hand", act.seat, act.target, cards=cards)
    state.wait(Pass(act.target, act.seat, cards))


def _steal(state: State, act: Act) -> None:
    ask = Ask("give", (act.seat,), face=act.face, amount=1)
    state.then(
        (_hand_over, "steal", act.target, act.seat),
        (piles.ask_from_hand, ask, _hand_over, "give", act.seat, act.target),
    )


def _hand_over(state: State, kind: str, holder: int, to: int) -> None:
    cards = piles.at_slots(state, holder, state.reply[0])
    piles.take_from_hand(state, holder, cards)
    state.hands[to] += cards
    state.tell(kind, holder, to, cards=cards)
    state.wait(Pass(holder, to, cards))


def call(state: State, act: Act) -> None:
    if not state.decks["allies"]:
        piles.reshuffle(state, "allies")
        state.then((call, act))
        return
    ally = piles.take_top(state, "allies")
    state.discards["allies"] += ally
    state.wait(Open(TABLE, ally), _ally_acts, act, ally[0])


def _ally_acts(state: State, act: Act, card: int) -> None:
    state.tell("ally", act.seat, face=state.shown[card])
    state.played += state.face_up(card).tags
    resolve(state, act.seat, state.shown[card], (), act.last_gasp)


def favour(state: State, act: Act) -> None:
    # The assassin is asked too, with the same public choices, or the silence would tell.
    victims = others(state, act.seat, state.pack.cards[act.face], act.last_gasp)
    state.wait(Ask("favour", (act.seat,), (HANG_UP, *victims), act.face), _call_or_hang_up, act)


def _call_or_hang_up(state: State, act: Act) -> None:
    if state.choice == HANG_UP:
        state.tell("hang_up", act.seat)
    else:
        claim = Claim(act.seat, state.roles[act.seat], (WITNESS,), "favour")
        state.wait(claim, _kill, act, state.choice)


def _kill(state: State, act: Act, victim: int) -> None:
    state.tell("favour", act.seat, victim, act.face)
    state.doomed += (victim,)
    state.wounds[victim] = MOST_WOUNDS


_HELPED_BY = {"damage": "force", "heal": "care"}
_ON_A_PLAYER = (
    wound, heal, afflict, cure, disarm, cover, guard, slip, forward, back, lose, peek_hand, trade,
)  # fmt: skip
ON_A_PLAYER = frozenset(effect.__name__ for effect in _ON_A_PLAYER)
"""Effects that do nothing when the card is aimed at the event."""

EFFECTS: dict[str, Callable[[State, Act], None]] = {
    effect.__name__: effect
    for effect in (*_ON_A_PLAYER, damage, provoke, drain, peek_event, peek_next, call, favour)
}

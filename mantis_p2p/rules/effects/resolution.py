"""Resolving one card: whom it may touch, and which of its effects happen, at what size."""

from mantis_p2p.rules.cards import Card
from mantis_p2p.rules.effects.registry import EFFECTS, EVENT, Act
from mantis_p2p.rules.kinds import DecisionKind, HappeningKind
from mantis_p2p.rules.needs import Ask
from mantis_p2p.rules.state import State, new_tuple


def targets(state: State, seat: int, card: Card, last_gasp: bool) -> tuple[int, ...]:
    """The event or the player themselves first, if the card allows either."""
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


def acts(
    state: State, seat: int, card: Card, words: tuple[str, ...], last_gasp: bool, target: int
) -> list[Act]:
    """The card's effects whose conditions hold. All are measured before the first happens."""
    found = []
    for do, amount, plus, after, when, unless, on_self, affliction in card.effects:
        if when and not state.has(seat, when, words):
            continue
        if unless and state.has(seat, unless, words):
            continue
        if plus and state.has(seat, after, words):
            amount += plus
        if trait := EFFECTS[do].helped_by:
            amount = max(0, amount + state.trait(seat, trait))
        whom = seat if on_self else target
        found.append(new_tuple(Act, (do, seat, whom, card.face, amount, affliction, last_gasp)))
    return found


def perform(state: State, act: Act) -> None:
    entry = EFFECTS[act.do]
    if act.target != EVENT or not entry.on_a_player:
        entry.function(state, act)


def resolve(state: State, seat: int, face: int, words: tuple[str, ...], last_gasp: bool) -> None:
    """Choose the target of a card whose need is met, then carry out its effects in order."""
    choices = targets(state, seat, state.pack.cards[face], last_gasp)
    if not choices:
        state.tell(HappeningKind.OUT_OF_REACH, seat, face=face)
    elif len(choices) == 1:
        _carry_out(state, seat, face, words, last_gasp, choices[0])
    else:
        ask = Ask(DecisionKind.TARGET, (seat,), choices, face)
        state.wait(ask, _carry_out, seat, face, words, last_gasp)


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
        state.tell(HappeningKind.AIM, seat, target, face)
    state.then(*[(perform, act) for act in acts(state, seat, card, words, last_gasp, target)])

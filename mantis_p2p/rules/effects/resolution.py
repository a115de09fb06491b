"""Resolving one card: whom it may touch, and which of its effects happen, at what size."""

from mantis_p2p.rules import conditions
from mantis_p2p.rules.cards import Card, Effect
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
    found = [EVENT] if card.aim == "foe" else [seat] if card.aim == "anyone" else []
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
    state: State,
    seat: int,
    card: Card,
    words: tuple[str, ...],
    last_gasp: bool,
    target: int,
    effects: tuple[Effect, ...] | None = None,
) -> list[Act]:
    """The card's effects, or these, whose conditions hold. All are measured before any happens."""
    found = []
    effects = card.effects if effects is None else effects
    for do, amount, plus, after, when, unless, on_self, affliction, only in effects:
        whom = seat if on_self else target
        if only:
            measured = seat if whom == EVENT else whom
            if not only.hold(state.wounds[measured], state.pawns[measured]):
                continue
        if when and not state.has(seat, when, words):
            continue
        if unless and state.has(seat, unless, words):
            continue
        if plus and state.has(seat, after, words):
            amount += plus
        if trait := EFFECTS[do].helped_by:
            amount = max(0, amount + state.trait(seat, trait))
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
        ask = new_tuple(Ask, (DecisionKind.TARGET, (seat,), choices, face, 0))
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
    due = acts(state, seat, card, words, last_gasp, target)
    if target != seat and target != EVENT and state.conditions[target]:
        due = _answered(state, seat, target, due)
    for act in reversed(due):
        state.agenda.append((perform, act))


def _answered(state: State, seat: int, target: int, due: list[Act]) -> list[Act]:
    """What happens instead, if the target's gear answers the card. It lies face up, and acts by
    itself: to ask for an answer from the hand would tell who holds one."""
    for held in state.conditions[target]:
        gear = state.pack.cards[held.face]
        if gear.answers and any(act.target == target and act.do in gear.answers for act in due):
            conditions.remove(state, target, held)
            state.tell(HappeningKind.ANSWER, target, seat, held.face)
            return acts(state, target, gear, (), False, seat, gear.reply)
    return due

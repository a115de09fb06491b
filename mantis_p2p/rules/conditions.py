"""Gaining and losing gear and afflictions."""

from mantis_p2p.rules.kinds import HappeningKind
from mantis_p2p.rules.state import NO_CARD, Condition, Expiry, State


def gain(state: State, seat: int, condition: Condition) -> None:
    state.conditions[seat] += (condition,)
    if rounds := state.pack.cards[condition.face].lasts:
        state.expiries += (Expiry(seat, condition.face, state.turn + rounds * state.players),)


def remove(state: State, seat: int, condition: Condition) -> None:
    state.conditions[seat] = tuple([held for held in state.conditions[seat] if held != condition])
    state.expiries = tuple([each for each in state.expiries if each[:2] != (seat, condition.face)])
    if condition.card != NO_CARD:
        state.discards["actions"] += (condition.card,)


def wear_off(state: State) -> None:
    """As a turn begins."""
    for seat, face, last_turn in state.expiries:
        if last_turn < state.turn:
            remove(state, seat, next(held for held in state.conditions[seat] if held.face == face))
            state.tell(HappeningKind.WEAR_OFF, seat, face=face)

"""What can happen to a player: wounds, care, afflictions and steps along the road."""

from mantis_p2p.rules import conditions
from mantis_p2p.rules.kinds import HappeningKind
from mantis_p2p.rules.needs import TABLE, Open
from mantis_p2p.rules.state import (
    END_OF_THE_ROAD,
    MOST_WOUNDS,
    NO_FACE,
    NO_SEAT,
    Condition,
    State,
    new_tuple,
)


def wound(state: State, seat: int, amount: int, by: int = NO_SEAT, cause: int = NO_FACE) -> None:
    """Wounds that nothing softens."""
    amount = min(amount, MOST_WOUNDS - state.wounds[seat])
    if amount > 0:
        state.wounds[seat] += amount
        state.tell(HappeningKind.WOUND, seat, by, cause, amount)


def hit(state: State, seat: int, amount: int, by: int = NO_SEAT, cause: int = NO_FACE) -> None:
    """A blow from an event or a player, which a guard takes over and cover softens."""
    if amount <= 0:
        return
    if (guard := state.guards[seat]) != NO_SEAT:
        state.tell(HappeningKind.INTERCEPT, guard, seat)
        seat = guard
    through = max(0, amount - state.trait(seat, "shelter"))
    stopped = min(through, state.cover[seat])
    state.cover[seat] -= stopped
    through -= stopped
    if through < amount:
        state.tell(HappeningKind.SOFTENED, seat, by, cause, amount - through)
    wound(state, seat, through, by, cause)


def heal(state: State, seat: int, amount: int, by: int) -> None:
    amount = 0 if seat in state.doomed else min(amount, state.wounds[seat])
    state.wounds[seat] -= amount
    state.tell(HappeningKind.HEAL, seat, by, amount=amount)


def afflict(state: State, seat: int, face: int, by: int = NO_SEAT) -> None:
    if Condition(face) not in state.conditions[seat]:
        conditions.gain(state, seat, Condition(face))
        state.tell(HappeningKind.AFFLICT, seat, by, face)


def suffer(state: State, seat: int, trait: str) -> None:
    """Take the wounds of each road, character or condition that has this trait."""
    for card in state.surroundings(seat):
        if trait in card.traits:
            wound(state, seat, card.traits[trait], cause=card.face)


def walk(state: State, seat: int, steps: int) -> None:
    """Move a pawn. Only the road on which it stops is entered."""
    start = state.pawns[seat]
    stop = max(0, min(END_OF_THE_ROAD, start + steps))
    if stop == start:
        return
    state.tell(
        HappeningKind.FORWARD if steps > 0 else HappeningKind.BACK, seat, amount=abs(stop - start)
    )
    state.pawns[seat] = stop
    state.agenda += (suffer, seat, "entry"), (turn_up_roads,)


def turn_up_roads(state: State) -> None:
    """Every road up to the one ahead of the leading pawn lies face up."""
    for card in state.roads[: max(state.pawns) + 2]:
        if card not in state.shown:
            state.need = new_tuple(Open, (TABLE, (card,), ""))
            state.agenda.append((_tell_road, state.roads.index(card)))
            return


def _tell_road(state: State, place: int) -> None:
    state.tell(HappeningKind.ROAD, face=state.shown[state.roads[place]], amount=place)
    turn_up_roads(state)

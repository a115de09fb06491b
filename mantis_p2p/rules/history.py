"""The table as it stood earlier, read back from the happenings, which need no secret."""

from mantis_p2p.rules.kinds import HappeningKind
from mantis_p2p.rules.state import MOST_WOUNDS, Condition, Happening, State


def rewound(state: State) -> State:
    """The game before its first happening, with the roads that have been turned up since.

    It is for looking at, and cannot be played on: `follow` keeps up only the players and the turn.
    """
    start = State(state.pack, state.players, state.first)
    start.roads, start.shown = state.roads, state.shown
    return start


def follow(state: State, happening: Happening) -> None:
    """Bring a rewound state past one more happening."""
    kind, seat, other, face, amount, _cards = happening
    match kind:
        case HappeningKind.TURN:
            state.turn = amount
            state.seat_players(seat)
            state.clear_turn()
        case HappeningKind.FORWARD:
            state.pawns[seat] += amount
        case HappeningKind.BACK:
            state.pawns[seat] -= amount
        case HappeningKind.WOUND:
            state.wounds[seat] += amount
        case HappeningKind.HEAL:
            state.wounds[seat] -= amount
        case HappeningKind.FAVOUR:
            state.wounds[other] = MOST_WOUNDS
        case HappeningKind.LAST_GASP:
            state.gasps[seat] = amount
        case HappeningKind.DEATH:
            state.dead += (seat,)
        case HappeningKind.CHARACTER:
            state.characters += (face,)
        case HappeningKind.GEAR | HappeningKind.AFFLICT:
            state.conditions[seat] += (Condition(face),)
        case (
            HappeningKind.CURE
            | HappeningKind.DISARM
            | HappeningKind.ANSWER
            | HappeningKind.WEAR_OFF
        ):
            state.conditions[seat] = tuple(c for c in state.conditions[seat] if c.face != face)
        case HappeningKind.COVER:
            state.cover[seat] += amount
        case HappeningKind.MOB:
            state.mob = amount
        case HappeningKind.DAMAGE:
            state.aimed += amount
        case HappeningKind.PROVOKE:
            state.provoked += amount

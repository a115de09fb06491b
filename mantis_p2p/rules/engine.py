"""The one way in which a game moves on: answer what it needs."""

from collections.abc import Mapping, Sequence
from gettext import gettext as _
from typing import Any

from mantis_p2p.rules import turn
from mantis_p2p.rules.cards import Pack
from mantis_p2p.rules.legality import checked_move, one_suit_only
from mantis_p2p.rules.needs import Ask, Claim, Declare, IllegalMove, Move, Need, Open
from mantis_p2p.rules.state import State, new_tuple

RULES_VERSION = 1


def start(pack: Pack, players: int, first: int = 0) -> State:
    if players not in (2, 3) or not 0 <= first < players:
        raise ValueError("a game has two or three players, and one of them goes first")
    state = State(pack, players, first)
    turn.set_up(state)
    advance(state)
    return state


def answer(state: State, reply: Any = None) -> None:
    """Meet `state.need`, and run on to the next. An illegal reply changes nothing."""
    need = state.need
    if type(need) is Ask:
        make_moves(state, reply, {})
        return
    if type(need) is Open:
        if need.suit and any(state.pack.cards[face].suit != need.suit for face in reply):
            raise one_suit_only()
        state.shown.update(zip(need.cards, reply, strict=True))
    elif type(need) is Claim:
        state.claims += (need,)
    elif type(need) is Declare:
        if reply is None:
            state.claims += (claim_of(need),)
        elif reply in need.faces:
            raise IllegalMove(_("An Unseen event is not shown."))
        else:
            state.shown[need.card] = reply
    elif need is None:
        raise IllegalMove(_("The game is over."))
    advance(state)


def claim_of(declare: Declare) -> Claim:
    """What the holder claims by not opening the card."""
    return new_tuple(Claim, (*declare, "outcome"))


def make_moves(state: State, reply: Sequence[Any], hidden: Mapping[int, int]) -> Need | None:
    """Answer an `Ask`. Every move is checked first, with the `hidden` faces that the caller has."""
    ask = state.need
    if type(ask) is not Ask:
        raise IllegalMove(_("The game is over."))
    seats = ask.seats
    if len(reply) != len(seats):
        raise ValueError("a reply needs one move from each seat that is asked")
    moves: tuple[Move, ...] = (checked_move(state, ask, seats[0], reply[0], hidden),)
    if len(seats) > 1:  # the main play
        moves += (checked_move(state, ask, seats[1], reply[1], hidden),)
    state.reply = moves
    return advance(state)


def advance(state: State) -> Need | None:
    """Take the need as met, and take steps from the agenda until one waits. Returns its need."""
    state.need = None
    agenda = state.agenda
    while agenda:
        # The last case would do for all, but Python makes the other calls much faster.
        step = agenda.pop()
        size = len(step)
        if size == 1:
            step[0](state)
        elif size == 2:
            step[0](state, step[1])
        elif size == 3:
            step[0](state, step[1], step[2])
        else:
            step[0](state, *step[1:])
        if state.need is not None:
            break
    return state.need

"""The one way in which a game moves on: answer what it needs."""

from collections.abc import Sequence
from gettext import gettext as _
from typing import Any

from mantis_p2p.rules import turn
from mantis_p2p.rules.cards import Pack
from mantis_p2p.rules.needs import Ask, Claim, Declare, IllegalMove, Move, Open
from mantis_p2p.rules.state import FULL_ENERGY, NONE, State

RULES_VERSION = 1


def start(pack: Pack, players: int, first: int = 0) -> State:
    if players not in (2, 3) or not 0 <= first < players:
        raise ValueError("a game has two or three players, and one of them goes first")
    state = State(pack, players, first)
    turn.set_up(state)
    _advance(state)
    return state


def answer(state: State, reply: Any = None) -> None:
    """Meet `state.need`, and run on to the next. An illegal reply changes nothing."""
    need = state.need
    if type(need) is Ask:
        if len(reply) != len(need.seats):
            raise ValueError("a reply needs one move from each seat that is asked")
        moves: tuple[Move, ...] = ()
        for seat in need.seats:
            move = reply[len(moves)]
            check_move(state, seat, move)
            moves += (tuple(move),)
        state.reply = moves
    elif type(need) is Open:
        for face in reply if need.suit else ():
            if state.pack.cards[face].suit != need.suit:
                raise one_suit_only()
        state.shown.update(zip(need.cards, reply, strict=True))
    elif type(need) is Claim:
        state.claims += (need,)
    elif type(need) is Declare:
        if reply is None:
            state.claims += (Claim(need.holder, need.card, need.faces, "outcome"),)
        elif reply in need.faces:
            raise IllegalMove(_("An Unseen event is not shown."))
        else:
            state.shown[need.card] = reply
    elif need is None:
        raise IllegalMove(_("The game is over."))
    state.need = None
    _advance(state)


def _advance(state: State) -> None:
    agenda = state.agenda
    while state.need is None and agenda:
        step = agenda.pop()
        # Python calls a function much faster with its arguments written out.
        size = len(step)
        if size == 1:
            step[0](state)
        elif size == 2:
            step[0](state, step[1])
        elif size == 3:
            step[0](state, step[1], step[2])
        else:
            step[0](state, *step[1:])


def one_suit_only() -> IllegalMove:
    return IllegalMove(_("The cards of one play must all be of one suit."))


def false_claim(rule: str) -> IllegalMove:
    """The rule that a `Claim` protects, for when it cannot be made."""
    if rule == "favour":
        return IllegalMove(_("Only a true witness can make the Favour's call."))
    return IllegalMove(_("An event must be resolved exactly as its card says."))


def check_move(state: State, seat: int, move: Move) -> None:
    """Refuse what anyone can see is illegal. Dealers hold the hidden cards to the rest."""
    ask = state.need
    if type(ask) is not Ask or seat not in ask.seats:
        raise IllegalMove(_("It is not this player's move."))
    if ask.choices:
        if len(move) != 1 or move[0] not in ask.choices:
            if ask.kind == "outcome":
                raise false_claim("outcome")
            raise IllegalMove(_("That is not one of the choices on offer."))
    elif ask.kind == "brief":
        _check_briefing(state, move)
    elif ask.kind in ("main_play", "bystander"):
        _check_action(state, ask, move)
        _check_slots(state, seat, move[1:])
    else:
        if ask.kind != "last_gasp" and len(move) != ask.amount:
            raise IllegalMove(_("That is not the number of cards asked for."))
        _check_slots(state, seat, move)


def _check_briefing(state: State, move: Move) -> None:
    if (
        len(move) != 2
        or not NONE <= move[1] <= turn.MOST_PROMISED
        or (move[0] != NONE and (state.event in state.shown or move[0] not in state.pack.unseen))
    ):
        raise IllegalMove(_("A briefing is picked from the list."))


def _check_action(state: State, ask: Ask, move: Move) -> None:
    kind, size = (move[0], len(move) - 1) if move else (NONE, 0)
    if kind == turn.PLAY and size:
        if ask.kind == "bystander":
            raise IllegalMove(_("The bystander plays no cards."))
    elif kind == turn.DISCARD:
        if not 1 <= size <= 2:
            raise IllegalMove(_("A discard is one card or two."))
    elif kind == turn.CONSERVE:
        if size != 1 or len(state.conserved_energy) >= FULL_ENERGY:
            raise IllegalMove(_("The conserved energy takes one card at a time, and holds four."))
    elif kind != turn.NOTHING or size:
        raise IllegalMove(_("A player plays, discards, conserves or does nothing."))


def _check_slots(state: State, seat: int, slots: Sequence[int]) -> None:
    for slot in slots:
        if not 0 <= slot < len(state.hands[seat]) or slots.count(slot) > 1:
            raise IllegalMove(_("A player can use only cards that they hold, each once."))

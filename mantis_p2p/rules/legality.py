"""Whether a move is legal, and which rule it breaks if not."""

from collections.abc import Mapping, Sequence, Set
from gettext import gettext as _
from operator import index
from typing import Any

from mantis_p2p.rules import effects, events, turn
from mantis_p2p.rules.cards import WITNESS
from mantis_p2p.rules.kinds import DecisionKind
from mantis_p2p.rules.needs import Ask, IllegalMove, Move
from mantis_p2p.rules.state import FULL_ENERGY, NO_FACE, NO_PROMISE, State

_Faces = Mapping[int, int]
"""The face of each hidden card that whoever checks the move knows."""


def one_suit_only() -> IllegalMove:
    return IllegalMove(_("The cards of one play must all be of one suit."))


def not_on_offer() -> IllegalMove:
    return IllegalMove(_("That is not one of the choices on offer."))


def false_claim(rule: str) -> IllegalMove:
    """The rule that a `Claim` protects, for when it cannot be made."""
    if rule == "favour":
        return IllegalMove(_("Only a true witness can make the Favour's call."))
    return IllegalMove(_("An event must be resolved exactly as its card says."))


def check_move(state: State, seat: int, move: Move) -> None:
    """Refuse what anyone can see is illegal. Dealers hold the hidden cards to the rest."""
    legal_move(state, seat, move, {})


def legal_move(state: State, seat: int, given: Any, hidden: _Faces) -> Move:
    """`given` as a move, unless the state or the `hidden` faces show that it breaks a rule."""
    ask = state.need
    if type(ask) is not Ask or seat not in ask.seats:
        raise IllegalMove(_("It is not this player's move."))
    return checked_move(state, ask, seat, given, hidden)


def checked_move(state: State, ask: Ask, seat: int, given: Any, hidden: _Faces) -> Move:
    """As `legal_move`, for a seat that is known to be asked."""
    move = given if type(given) is tuple else _whole_numbers(given)
    for number in move:
        if type(number) is not int:
            move = _whole_numbers(move)
            break
    if check := _CHECKS.get(ask.kind):
        check(state, ask, seat, move, hidden)
    elif len(move) != 1 or move[0] not in ask.choices:
        raise not_on_offer()
    return move


def _whole_numbers(given: Any) -> Move:
    try:
        if isinstance(given, str | Mapping | Set):
            raise TypeError
        return tuple(map(index, given))
    except TypeError:
        raise IllegalMove(_("A move is a list of whole numbers.")) from None


def _check_outcome(state: State, ask: Ask, seat: int, move: Move, hidden: _Faces) -> None:
    allowed = ask.choices
    if state.event in hidden:
        allowed = events.legal_outcomes(state, state.pack.cards[hidden[state.event]])
    if len(move) != 1 or move[0] not in allowed:
        raise false_claim("outcome")


def _check_favour(state: State, ask: Ask, seat: int, move: Move, hidden: _Faces) -> None:
    if len(move) != 1 or move[0] not in ask.choices:
        raise not_on_offer()
    if move[0] != effects.HANG_UP and hidden.get(state.roles[seat], WITNESS) != WITNESS:
        raise false_claim("favour")


def _check_briefing(state: State, ask: Ask, seat: int, move: Move, hidden: _Faces) -> None:
    may_name = () if state.event in state.shown else state.pack.unseen
    if (
        len(move) != 2
        or (move[0] != NO_FACE and move[0] not in may_name)
        or not NO_PROMISE <= move[1] <= turn.MOST_PROMISED
    ):
        raise IllegalMove(_("A briefing is picked from the list."))


def _check_action(state: State, ask: Ask, seat: int, move: Move, hidden: _Faces) -> None:
    action, slots = move[0] if move else None, move[1:]
    if action == turn.PLAY and slots:
        if seat == state.bystander:
            raise IllegalMove(_("The bystander plays no cards."))
        _check_play(state, ask, seat, slots, hidden)
    elif action == turn.DISCARD:
        if not 1 <= len(slots) <= 2:
            raise IllegalMove(_("A discard is one card or two."))
        _check_slots(state, seat, slots)
    elif action == turn.CONSERVE:
        if len(slots) != 1 or len(state.conserved_energy) >= FULL_ENERGY:
            raise IllegalMove(_("The conserved energy takes one card at a time, and holds four."))
        _check_slots(state, seat, slots)
    elif action != turn.NOTHING or slots:
        raise IllegalMove(_("A player plays, discards, conserves or does nothing."))


def _check_play(state: State, ask: Ask, seat: int, slots: Move, hidden: _Faces) -> None:
    _check_slots(state, seat, slots)
    if len(slots) > 1:
        # The hand has just been mixed, so none of it is face up.
        hand, cards, suit = state.hands[seat], state.pack.cards, None
        for slot in slots:
            if hand[slot] in hidden:
                earlier, suit = suit, cards[hidden[hand[slot]]].suit
                if earlier not in (None, suit):
                    raise one_suit_only()


def _check_cards_owed(state: State, ask: Ask, seat: int, move: Move, hidden: _Faces) -> None:
    if len(move) != ask.amount:
        raise IllegalMove(_("That is not the number of cards asked for."))
    _check_slots(state, seat, move)


def _check_slots(state: State, seat: int, slots: Sequence[int]) -> None:
    held = len(state.hands[seat])
    for slot in slots:
        if not 0 <= slot < held or slots.count(slot) > 1:
            raise IllegalMove(_("A player can use only cards that they hold, each once."))


_CHECKS = {
    DecisionKind.BRIEF: _check_briefing,
    DecisionKind.MAIN_PLAY: _check_action,
    DecisionKind.BYSTANDER: _check_action,
    DecisionKind.LAST_GASP: _check_play,
    DecisionKind.LOSE: _check_cards_owed,
    DecisionKind.GIVE: _check_cards_owed,
    DecisionKind.FAVOUR: _check_favour,
    DecisionKind.OUTCOME: _check_outcome,
}
"""Every other move is one of the `Ask`'s choices."""

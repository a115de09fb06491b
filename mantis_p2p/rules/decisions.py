"""Building a move from small decisions, in private, out of legal options only."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from gettext import gettext as _
from random import Random, SystemRandom
from typing import NamedTuple

from mantis_p2p.rules import effects, events, turn
from mantis_p2p.rules.cards import Card, Outcome, Pack
from mantis_p2p.rules.game import View
from mantis_p2p.rules.kinds import DecisionKind, OptionKind
from mantis_p2p.rules.legality import not_on_offer
from mantis_p2p.rules.needs import Ask, IllegalMove, Move
from mantis_p2p.rules.state import (
    FULL_ENERGY,
    FULL_HAND,
    NO_FACE,
    NO_PROMISE,
    State,
    new_tuple,
)


class Option(NamedTuple):
    """One answer to a decision. docs/bot-reference.md lists the kinds, and their fields."""

    kind: str
    card: Card | None = None
    seat: int | None = None
    amount: int = 0
    outcome: Outcome | None = None

    def __repr__(self) -> str:
        fields = zip(self._fields[1:], self[1:], (None, None, 0, None), strict=True)
        used = [f", {name}={value!r}" for name, value, usual in fields if value != usual]
        return f"Option({self.kind!r}{''.join(used)})"


class Decision(NamedTuple):
    kind: str
    options: tuple[Option, ...]
    card: Card | None = None
    """The card that is resolving, if one is."""
    chosen: tuple[Card, ...] = ()
    """The cards picked so far for this move."""


_SYSTEM_RANDOM = SystemRandom()

DONE, SILENT = Option(OptionKind.DONE), Option(OptionKind.SILENT)
_ACTIONS: dict[str, int] = {
    DecisionKind.PLAY: turn.PLAY,
    DecisionKind.DISCARD: turn.DISCARD,
    DecisionKind.CONSERVE: turn.CONSERVE,
}
_PLAY, _DISCARD = Option(OptionKind.PLAY), Option(OptionKind.DISCARD)
_CONSERVE, _NOTHING = Option(OptionKind.CONSERVE), Option(OptionKind.NOTHING)
_PICKS: dict[str, DecisionKind] = {kind: DecisionKind(kind) for kind in _ACTIONS}
"""The decision that follows each kind of main play."""
_PLAYING, _DISCARDING = DecisionKind.PLAY, DecisionKind.DISCARD
_CONSERVING, _GASPING = DecisionKind.CONSERVE, DecisionKind.LAST_GASP
"""Looked up once, since Python 3.11 is slow to find a member of an enum."""
_USED = -1
"""In place of the face of a slot that is already in the move."""
_PROMISES = (SILENT, *(Option(OptionKind.DAMAGE, amount=n) for n in range(turn.MOST_PROMISED + 1)))
_PROMISE = Decision(DecisionKind.PROMISE, _PROMISES)
_FROM_DECK = tuple(Option(OptionKind.DECK, amount=count) for count in range(FULL_HAND + 1))
_FIXED = {
    DecisionKind.MOVE: {
        turn.FORWARD: Option(OptionKind.FORWARD),
        turn.STAY: Option(OptionKind.STAY),
    },
    DecisionKind.SPEND: {
        turn.KEEP: Option(OptionKind.KEEP),
        turn.SPEND_TO_HEAL: Option(OptionKind.HEAL),
        turn.SPEND_TO_MOVE: Option(OptionKind.FORWARD),
    },
    DecisionKind.PROMISE: dict(enumerate(_PROMISES, NO_PROMISE)),
}

_Next = Decision | Move
_Menu = tuple[Decision, Mapping[Option, Move]]
"""A decision, with the move that each option makes if that is all there is to decide."""
_NO_MOVES: Mapping[Option, Move] = {}
_PROMISE_ALONE: _Menu = (
    _PROMISE,
    {each: (NO_FACE, n) for n, each in enumerate(_PROMISES, NO_PROMISE)},
)


class Draft:
    """A move in the making. Answer `decision` with `choose` until that returns the move."""

    decision: Decision
    _moves: Mapping[Option, Move]
    _action: str
    """What the cards are picked for. This and the next two are set when the picking begins."""
    _hand: list[int]
    """The face in each slot."""
    _wanted: int
    """How many cards make the move, or 0 if the player says when it is done."""

    def __init__(self, view: View, rng: Random | None = None) -> None:
        self._rng = rng or _SYSTEM_RANDOM
        self.view, self._menus = view, view.state.pack.derived(_Menus)
        self.begin(view)

    def begin(self, view: View) -> None:
        """Start over with another view, which is quicker than making a new draft."""
        state, seat = view.state, view.seat
        ask = state.need
        if seat is None or type(ask) is not Ask or seat not in ask.seats:
            raise IllegalMove(_("It is not this player's move."))
        if view is not self.view:
            self.view, self._menus = view, state.pack.derived(_Menus)
        self._seat = seat
        self._earlier: tuple[Decision, ...] = ()
        if opening := _OPENINGS.get(ask.kind):
            self.decision, self._moves = opening(self, ask)
        else:
            menus = self._menus
            self.decision, self._moves = menus.plain.get(ask) or menus.add_plain(ask, state)

    def choose(self, option: Option) -> Move | None:
        """Answer the decision. The move is returned once it is whole."""
        if self._moves and (move := self._moves.get(option)):
            return move
        decision = self.decision
        if option not in decision.options:
            raise not_on_offer()
        following = _STEPS[decision.kind](self, option)
        if type(following) is not Decision:
            return following  # type: ignore[return-value]
        self._earlier += (decision,)
        self.decision = following
        return None

    def undo(self) -> bool:
        """Take back the last choice, if there is one."""
        if not self._earlier:
            return False
        self.decision, self._earlier = self._earlier[-1], self._earlier[:-1]
        return True

    def _open_briefing(self, ask: Ask) -> _Menu:
        state = self.view.state
        return _PROMISE_ALONE if state.event in state.shown else self._menus.briefing

    def _open_action(self, ask: Ask) -> _Menu:
        state = self.view.state
        has_room = len(state.conserved_energy) < FULL_ENERGY
        return _ACTION_MENUS[ask.kind][not state.hands[self._seat]][not has_room]

    def _open_cards(self, ask: Ask) -> _Menu:
        return self._first_card(ask.kind, ask.amount), _NO_MOVES

    def _open_draw(self, ask: Ask) -> _Menu:
        state, offers, moves = self.view.state, self._menus.cards, {}
        for number in ask.choices:
            if number >= 0:
                moves[offers[state.shown[state.conserved_energy[number]]]] = (number,)
            else:
                moves[_FROM_DECK[ask.amount if number == turn.REST_FROM_DECK else 1]] = (number,)
        return new_tuple(Decision, (ask.kind, tuple(moves), None, ())), moves

    def _open_outcome(self, ask: Ask) -> _Menu:
        state, event = self.view.state, self.view.event
        numbers = events.legal_outcomes(state, event) if event else ask.choices
        options, moves = self._menus.outcomes(state), {}
        for number in numbers:
            moves[options[number]] = (number,)
        return new_tuple(Decision, (ask.kind, tuple(moves), None, ())), moves

    def _open_favour(self, ask: Ask) -> _Menu:
        if self.view.role == "assassin":
            ask = ask._replace(choices=ask.choices[:1])
        return _menu(ask, self.view.state)

    def _after_brief(self, option: Option) -> _Next:
        if option.card is None:
            return (NO_FACE, NO_PROMISE)
        if not option.card.strength:
            return (option.card.face, NO_PROMISE)
        return new_tuple(Decision, (_PROMISE.kind, _PROMISES, None, (option.card,)))

    def _after_promise(self, option: Option) -> _Next:
        (stated,) = self.decision.chosen
        return (stated.face, NO_PROMISE + _PROMISES.index(option))

    def _after_action(self, option: Option) -> _Next:
        action = _PICKS.get(option.kind)
        if action is None:
            return (turn.NOTHING,)
        return self._first_card(action, 1 if action is _CONSERVING else 0)

    def _first_card(self, action: str, wanted: int) -> Decision:
        """Of a play, a discard or any other pick from the hand."""
        view, offers = self.view, self._menus.cards
        # The hand has just been mixed, so none of it is face up.
        seen, hand, options, last = view.seen, [], [], NO_FACE
        for card in view.state.hands[self._seat]:
            hand.append(seen[card])
        for face in sorted(hand):
            if face != last:
                options.append(offers[last := face])
        self._hand, self._action, self._wanted = hand, action, wanted
        if action is _GASPING:
            options.append(DONE)
        return new_tuple(Decision, (action, tuple(options), None, ()))

    def _after_card(self, option: Option) -> _Next:
        action, offered, _resolving, chosen = self.decision
        if (card := option.card) is None:
            return self._slots(chosen)
        chosen += (card,)
        if len(chosen) == self._wanted:
            return self._slots(chosen)
        if action is _DISCARDING and len(chosen) == 2:
            return new_tuple(Decision, (action, (DONE,), None, chosen))
        if len(chosen) > 1 or self._wanted:
            options = [*offered]
        elif action is _DISCARDING:
            options = [*offered, DONE]
        else:
            options, suit = [], card.suit
            for each in offered:
                if each.card and each.card.suit == suit:
                    options.append(each)
            options.append(DONE)
        if chosen.count(card) == self._hand.count(card.face):
            options.remove(option)
        return new_tuple(Decision, (action, tuple(options), None, chosen))

    def _slots(self, chosen: tuple[Card, ...]) -> Move:
        hand = self._hand[:]
        slots = [_ACTIONS[self._action]] if self._action in _ACTIONS else []
        for card in chosen:
            slot = hand.index(card.face)
            if hand.count(card.face) > 1:
                slot = self._any_copy(hand, card.face)
            hand[slot] = _USED
            slots.append(slot)
        return tuple(slots)

    def _any_copy(self, hand: list[int], face: int) -> int:
        """Always taking the first would tell everyone that no earlier slot holds one."""
        return self._rng.choice([slot for slot, held in enumerate(hand) if held == face])


class _Menus:
    """One pack's stock of decisions. The same few come up all the time, so each is built once.

    Every view leads here, so nothing that a secret has narrowed may be kept.
    """

    def __init__(self, pack: Pack) -> None:
        self.cards = [Option(OptionKind.CARD, card) for card in pack.cards]
        statements = (SILENT, *[self.cards[face] for face in pack.unseen])
        self.briefing: _Menu = Decision(DecisionKind.BRIEF, statements), _NO_MOVES
        self.plain: dict[Ask, _Menu] = {}
        """Those that follow from the `Ask` alone."""
        self._outcomes: dict[int, dict[int, Option]] = {}

    def add_plain(self, ask: Ask, state: State) -> _Menu:
        menu = self.plain[ask] = _menu(ask, state)
        return menu

    def outcomes(self, state: State) -> Mapping[int, Option]:
        """Every outcome of the pack by its number, as it falls with the present mob."""
        if state.mob not in self._outcomes:
            self._outcomes[state.mob] = {events.AVERTED: Option(OptionKind.AVERTED)} | {
                n: Option(OptionKind.OUTCOME, amount=n, outcome=events.with_mob(state, n))
                for n in range(len(state.pack.outcomes))
            }
        return self._outcomes[state.mob]


def _menu(ask: Ask, state: State) -> _Menu:
    moves = {_describe(ask, number, state.pack): (number,) for number in ask.choices}
    resolving = None if ask.face == NO_FACE else state.pack.cards[ask.face]
    return Decision(ask.kind, tuple(moves), resolving), moves


def _describe(ask: Ask, number: int, pack: Pack) -> Option:
    match ask.kind:
        case DecisionKind.TARGET if number == effects.EVENT:
            return Option(OptionKind.EVENT)
        case DecisionKind.TARGET:
            return Option(OptionKind.PLAYER, seat=number)
        case DecisionKind.FAVOUR if number == effects.HANG_UP:
            return Option(OptionKind.HANG_UP)
        case DecisionKind.FAVOUR:
            return Option(OptionKind.CALL, seat=number)
        case DecisionKind.CHARACTER:
            return Option(OptionKind.CARD, pack.cards[number])
        case DecisionKind.PICK:
            return Option(OptionKind.SLOT, amount=number)
    return _FIXED[ask.kind][number]


def _actions(kind: str, has_cards: bool, has_room: bool) -> _Menu:
    options = []
    if has_cards:
        options = [_PLAY, _DISCARD] if kind == DecisionKind.MAIN_PLAY else [_DISCARD]
        if has_room:
            options.append(_CONSERVE)
    return Decision(kind, (*options, _NOTHING)), _NO_MOVES


_ACTION_MENUS: dict[str, list[list[_Menu]]] = {
    kind: [[_actions(kind, cards, room) for room in (True, False)] for cards in (True, False)]
    for kind in (DecisionKind.MAIN_PLAY, DecisionKind.BYSTANDER)
}


_OPENINGS: dict[str, Callable[[Draft, Ask], _Menu]] = {
    DecisionKind.BRIEF: Draft._open_briefing,
    DecisionKind.MAIN_PLAY: Draft._open_action,
    DecisionKind.BYSTANDER: Draft._open_action,
    DecisionKind.LAST_GASP: Draft._open_cards,
    DecisionKind.LOSE: Draft._open_cards,
    DecisionKind.GIVE: Draft._open_cards,
    DecisionKind.DRAW: Draft._open_draw,
    DecisionKind.OUTCOME: Draft._open_outcome,
    DecisionKind.FAVOUR: Draft._open_favour,
}
"""How each kind of move begins, unless its `Ask` says it all."""
_STEPS: dict[str, Callable[[Draft, Option], _Next]] = {
    DecisionKind.BRIEF: Draft._after_brief,
    DecisionKind.PROMISE: Draft._after_promise,
    DecisionKind.MAIN_PLAY: Draft._after_action,
    DecisionKind.BYSTANDER: Draft._after_action,
    DecisionKind.PLAY: Draft._after_card,
    DecisionKind.DISCARD: Draft._after_card,
    DecisionKind.CONSERVE: Draft._after_card,
    DecisionKind.LAST_GASP: Draft._after_card,
    DecisionKind.LOSE: Draft._after_card,
    DecisionKind.GIVE: Draft._after_card,
}

"""Building a move from small decisions, in private, out of legal options only."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache
from gettext import gettext as _
from random import Random, SystemRandom
from typing import NamedTuple

from mantis_p2p.rules import effects, events, turn
from mantis_p2p.rules.cards import Card, Outcome, Pack
from mantis_p2p.rules.game import View
from mantis_p2p.rules.kinds import DecisionKind, OptionKind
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
_WITH_AN_ACTION = (DecisionKind.MAIN_PLAY, DecisionKind.BYSTANDER)
_NARROWED_BY_A_SECRET = (DecisionKind.OUTCOME, DecisionKind.FAVOUR)
_OF_ONE_SUIT = (DecisionKind.PLAY, DecisionKind.LAST_GASP)
_OF_ANY_NUMBER = (DecisionKind.PLAY, DecisionKind.DISCARD)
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
_Menu = tuple[Decision, Mapping[Option, int]]
"""A decision, with the number that each option stands for if one number is the whole move."""


class Draft:
    """A move in the making. Answer `decision` with `choose` until that returns the move."""

    def __init__(self, view: View, rng: Random | None = None) -> None:
        seat, ask = view.seat, view.state.need
        if seat is None or type(ask) is not Ask or seat not in ask.seats:
            raise IllegalMove(_("It is not this player's move."))
        self.view = view
        self._seat = seat
        self._ask: Ask = ask
        self._rng = rng or _SYSTEM_RANDOM
        self._menus = view.state.pack.derived(_Menus)
        self._hand: list[int] = []
        """The face in each slot, once a card is to be picked."""
        self._earlier: list[Decision] = []
        self._action: str = ask.kind
        self._stated = NO_FACE
        self.decision, self._numbers = self._menu() if ask.choices else (self._first(), {})

    def choose(self, option: Option) -> Move | None:
        """Answer the decision. The move is returned once it is whole."""
        if option in self._numbers:
            return (self._numbers[option],)
        if option not in self.decision.options:
            raise IllegalMove(_("That is not one of the choices on offer."))
        following = _STEPS.get(self.decision.kind, Draft._after_card)(self, option)
        if not isinstance(following, Decision):
            return following
        self._earlier.append(self.decision)
        self.decision = following
        return None

    def undo(self) -> bool:
        """Take back the last choice, if there is one."""
        if not self._earlier:
            return False
        self.decision = self._earlier.pop()
        return True

    def _menu(self) -> _Menu:
        ask, view = self._ask, self.view
        menu = self._menus.of(ask, view.state)
        if ask.kind not in _NARROWED_BY_A_SECRET:
            return menu
        if ask.kind == DecisionKind.OUTCOME and (event := view.event):
            choices = events.legal_outcomes(view.state, event)
        elif ask.kind == DecisionKind.FAVOUR and view.role == "assassin":
            choices = ask.choices[:1]
        else:
            return menu
        kind, options, card, _chosen = menu[0]
        numbers = {options[ask.choices.index(number)]: number for number in choices}
        return new_tuple(Decision, (kind, tuple(numbers), card, ())), numbers

    def _first(self) -> Decision:
        kind, state = self._ask.kind, self.view.state
        if kind == DecisionKind.BRIEF:
            return self._menus.briefing if self.view.event_is_unseen else _PROMISE
        if kind not in _WITH_AN_ACTION:
            return self._cards(())
        has_room = len(state.conserved_energy) < FULL_ENERGY
        return _actions(kind, bool(state.hands[self._seat]), has_room)

    def _after_brief(self, option: Option) -> _Next:
        if option.card is None:
            return (NO_FACE, NO_PROMISE)
        if not option.card.strength:
            return (option.card.face, NO_PROMISE)
        self._stated = option.card.face
        return Decision(DecisionKind.PROMISE, _PROMISES, chosen=(option.card,))

    def _after_promise(self, option: Option) -> _Next:
        return (self._stated, NO_PROMISE if option == SILENT else option.amount)

    def _after_action(self, option: Option) -> _Next:
        if option == _NOTHING:
            return (turn.NOTHING,)
        self._action = _PICKS[option.kind]
        return self._cards(())

    def _after_card(self, option: Option) -> _Next:
        chosen = self.decision.chosen
        if option.card is not None:
            chosen += (option.card,)
            exactly = 1 if self._action == DecisionKind.CONSERVE else self._ask.amount
            if len(chosen) != exactly:
                return self._cards(chosen)
        slots = self._slots(chosen)
        return (_ACTIONS[self._action], *slots) if self._action in _ACTIONS else slots

    def _cards(self, chosen: tuple[Card, ...]) -> Decision:
        """The next card of a play, a discard or any other pick from the hand."""
        action, state, seen = self._action, self.view.state, self.view.seen
        if not self._hand:
            held = state.hands[self._seat]
            self._hand = [seen[card] if card in seen else state.shown[card] for card in held]
        cards, offers, left = state.pack.cards, self._menus.cards, self._hand[:]
        for card in chosen:
            left.remove(card.face)
        if chosen and action in _OF_ONE_SUIT:
            left = [face for face in left if cards[face].suit == chosen[0].suit]
        elif len(chosen) == 2 and action == DecisionKind.DISCARD:
            left = []
        options = tuple([offers[face] for face in sorted(set(left))])
        if action == DecisionKind.LAST_GASP or (chosen and action in _OF_ANY_NUMBER):
            options += (DONE,)
        return new_tuple(Decision, (action, options, None, chosen))

    def _slots(self, chosen: tuple[Card, ...]) -> Move:
        hand, slots = self._hand[:], []
        for card in chosen:
            slot = hand.index(card.face)
            if hand.count(card.face) > 1:
                # Always taking the first copy would tell everyone that no earlier slot holds one.
                slot = self._rng.choice([at for at, face in enumerate(hand) if face == card.face])
            hand[slot] = _USED
            slots.append(slot)
        return tuple(slots)


class _Menus:
    """One pack's stock of decisions. The same few come up all the time, so each is built once.

    Every view leads here, so nothing that a secret has narrowed may be kept.
    """

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._built: dict[tuple[object, ...], _Menu] = {}
        self.cards = tuple(Option(OptionKind.CARD, card) for card in pack.cards)
        self.briefing = Decision(
            DecisionKind.BRIEF, (SILENT, *[self.cards[face] for face in pack.unseen])
        )

    def of(self, ask: Ask, state: State) -> _Menu:
        if ask.kind == DecisionKind.DRAW:  # too many to keep
            return self._build(ask, state)
        key = ask.kind, ask.face, ask.choices, state.mob
        if (menu := self._built.get(key)) is None:
            menu = self._built[key] = self._build(ask, state)
        return menu

    def _build(self, ask: Ask, state: State) -> _Menu:
        numbers = {self._describe(ask, number, state): number for number in ask.choices}
        resolving = None if ask.face == NO_FACE else self._pack.cards[ask.face]
        return new_tuple(Decision, (ask.kind, tuple(numbers), resolving, ())), numbers

    def _describe(self, ask: Ask, number: int, state: State) -> Option:
        match ask.kind:
            case DecisionKind.DRAW:
                if number < 0:
                    return _FROM_DECK[ask.amount if number == turn.REST_FROM_DECK else 1]
                return self.cards[state.shown[state.conserved_energy[number]]]
            case DecisionKind.TARGET if number == effects.EVENT:
                return Option(OptionKind.EVENT)
            case DecisionKind.TARGET:
                return Option(OptionKind.PLAYER, seat=number)
            case DecisionKind.OUTCOME if number == events.AVERTED:
                return Option(OptionKind.AVERTED)
            case DecisionKind.OUTCOME:
                return Option(
                    OptionKind.OUTCOME, amount=number, outcome=events.with_mob(state, number)
                )
            case DecisionKind.FAVOUR if number == effects.HANG_UP:
                return Option(OptionKind.HANG_UP)
            case DecisionKind.FAVOUR:
                return Option(OptionKind.CALL, seat=number)
            case DecisionKind.CHARACTER:
                return self.cards[number]
            case DecisionKind.PICK:
                return Option(OptionKind.SLOT, amount=number)
        return _FIXED[ask.kind][number]


@cache
def _actions(kind: str, has_cards: bool, has_room: bool) -> Decision:
    options = []
    if has_cards:
        options = [_PLAY, _DISCARD] if kind == DecisionKind.MAIN_PLAY else [_DISCARD]
        if has_room:
            options.append(_CONSERVE)
    return Decision(kind, (*options, _NOTHING))


_STEPS: dict[str, Callable[[Draft, Option], _Next]] = {
    DecisionKind.BRIEF: Draft._after_brief,
    DecisionKind.PROMISE: Draft._after_promise,
    DecisionKind.MAIN_PLAY: Draft._after_action,
    DecisionKind.BYSTANDER: Draft._after_action,
}

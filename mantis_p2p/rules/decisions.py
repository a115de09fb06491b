"""Building a move from small decisions, in private, out of legal options only."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from gettext import gettext as _
from random import Random, SystemRandom
from typing import NamedTuple

from mantis_p2p.rules import events, turn
from mantis_p2p.rules.cards import Card, Outcome
from mantis_p2p.rules.needs import Ask, IllegalMove, Move
from mantis_p2p.rules.state import FULL_ENERGY, NONE
from mantis_p2p.rules.view import View


class Option(NamedTuple):
    """One answer to a decision. docs/bots.md lists the kinds, and the fields that each uses."""

    kind: str
    card: Card | None = None
    seat: int | None = None
    amount: int = 0
    outcome: Outcome | None = None


class Decision(NamedTuple):
    kind: str
    options: tuple[Option, ...]
    card: Card | None = None
    """The card that is resolving, if one is."""
    chosen: tuple[Card, ...] = ()
    """The cards picked so far for this move."""


DONE, SILENT = Option("done"), Option("silent")
_ACTIONS = {"play": turn.PLAY, "discard": turn.DISCARD, "conserve": turn.CONSERVE}
_PLAY, _DISCARD, _CONSERVE, _NOTHING = map(Option, (*_ACTIONS, "nothing"))
_PROMISES = (SILENT, *(Option("damage", amount=n) for n in range(turn.MOST_PROMISED + 1)))
_FIXED = {
    "move": {turn.FORWARD: Option("forward"), turn.STAY: Option("stay")},
    "spend": {
        turn.KEEP: Option("keep"),
        turn.SPEND_TO_HEAL: Option("heal"),
        turn.SPEND_TO_MOVE: Option("forward"),
    },
    "promise": dict(enumerate(_PROMISES, NONE)),
}

_Next = Decision | Move


class Draft:
    """A move in the making. Answer `decision` with `choose` until that returns the move."""

    def __init__(self, view: View, rng: Random | None = None) -> None:
        if view.seat is None or view.ask is None or view.seat not in view.ask.seats:
            raise IllegalMove(_("It is not this player's move."))
        self.view = view
        self._seat = view.seat
        self._ask: Ask = view.ask
        self._rng = rng or SystemRandom()
        self._numbers: dict[Option, int] = {}
        self._earlier: list[Decision] = []
        self._action = self._ask.kind
        self._stated = NONE
        self.decision = self._first()

    def choose(self, option: Option) -> Move | None:
        """Answer the decision. The move is returned once it is whole."""
        if option not in self.decision.options:
            raise IllegalMove(_("That is not one of the choices on offer."))
        if self._numbers:
            return (self._numbers[option],)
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

    def _first(self) -> Decision:
        ask, view = self._ask, self.view
        if ask.choices:
            self._numbers = dict(self._single_choices())
            resolving = None if ask.face == NONE else view.pack.cards[ask.face]
            return Decision(ask.kind, tuple(self._numbers), resolving)
        if ask.kind == "brief":
            if not view.event_is_unseen:
                return Decision("promise", _PROMISES)
            cards = view.pack.cards
            return Decision(
                "brief", (SILENT, *[Option("card", cards[f]) for f in view.pack.unseen])
            )
        if ask.kind not in ("main_play", "bystander"):
            return self._cards(())
        options = []
        if view.state.hands[self._seat]:
            options = [_PLAY, _DISCARD] if ask.kind == "main_play" else [_DISCARD]
            if len(view.state.conserved_energy) < FULL_ENERGY:
                options.append(_CONSERVE)
        return Decision(ask.kind, (*options, _NOTHING))

    def _single_choices(self) -> Iterable[tuple[Option, int]]:
        ask, view = self._ask, self.view
        choices = ask.choices
        if ask.kind in _FIXED:
            return [(_FIXED[ask.kind][number], number) for number in choices]
        if ask.kind == "outcome" and view.event:
            choices = events.legal_outcomes(view.state, view.event)
        elif ask.kind == "favour" and view.role == "assassin":
            choices = choices[:1]
        return [(self._describe(number), number) for number in choices]

    def _describe(self, number: int) -> Option:
        state = self.view.state
        match self._ask.kind:
            case "target":
                return Option("event") if number == NONE else Option("player", seat=number)
            case "outcome" if number == events.AVERTED:
                return Option("averted")
            case "outcome":
                return Option("outcome", amount=number, outcome=events.with_mob(state, number))
            case "draw" if number < 0:
                count = self._ask.amount if number == turn.REST_FROM_DECK else 1
                return Option("deck", amount=count)
            case "draw":
                return Option("card", state.face_up(state.conserved_energy[number]))
            case "favour":
                return Option("hang_up") if number == NONE else Option("call", seat=number)
            case "character":
                return Option("card", state.pack.cards[number])
        return Option("slot", amount=number)

    def _after_brief(self, option: Option) -> _Next:
        if option.card is None:
            return (NONE, NONE)
        if not option.card.strength:
            return (option.card.face, NONE)
        self._stated = option.card.face
        return Decision("promise", _PROMISES, chosen=(option.card,))

    def _after_promise(self, option: Option) -> _Next:
        return (self._stated, NONE if option == SILENT else option.amount)

    def _after_action(self, option: Option) -> _Next:
        if option == _NOTHING:
            return (turn.NOTHING,)
        self._action = option.kind
        return self._cards(())

    def _after_card(self, option: Option) -> _Next:
        chosen = self.decision.chosen
        if option.card is not None:
            chosen += (option.card,)
            exactly = 1 if self._action == "conserve" else self._ask.amount
            if len(chosen) != exactly:
                return self._cards(chosen)
        slots = self._slots(chosen)
        return (_ACTIONS[self._action], *slots) if self._action in _ACTIONS else slots

    def _cards(self, chosen: tuple[Card, ...]) -> Decision:
        """The next card of a play, a discard or any other pick from the hand."""
        action, left = self._action, list(self.view.hand)
        for card in chosen:
            left.remove(card)
        if chosen and action in ("play", "last_gasp"):
            left = [card for card in left if card.suit == chosen[0].suit]
        elif action == "discard" and len(chosen) == 2:
            left = []
        options = [Option("card", card) for card in dict.fromkeys(left)]
        if action == "last_gasp" or (chosen and action in ("play", "discard")):
            options.append(DONE)
        return Decision(action, tuple(options), chosen=chosen)

    def _slots(self, chosen: tuple[Card, ...]) -> Move:
        hand = list(map(self.view.face, self.view.state.hands[self._seat]))
        slots = []
        for card in chosen:
            copies = [slot for slot, held in enumerate(hand) if held is card]
            # Always taking the first copy would tell everyone that no earlier slot holds one.
            slot = self._rng.choice(copies) if len(copies) > 1 else copies[0]
            hand[slot] = None
            slots.append(slot)
        return tuple(slots)


_STEPS: dict[str, Callable[[Draft, Option], _Next]] = {
    "brief": Draft._after_brief,
    "promise": Draft._after_promise,
    "main_play": Draft._after_action,
    "bystander": Draft._after_action,
}

"""Moving cards between decks, hands and discards."""

from collections.abc import Sequence
from typing import Any

from mantis_p2p.rules.kinds import DecisionKind, HappeningKind
from mantis_p2p.rules.needs import TABLE, Ask, Need, Pass, Show, Shuffle
from mantis_p2p.rules.state import NO_FACE, NO_SEAT, State, new_tuple

SIGNS = "signs"
_MOST_NUMBERS = 2048
_NUMBERS = tuple(range(_MOST_NUMBERS))
"""Enough for most games. A slice of them is much quicker to make than new ones."""


def lay_out(state: State, faces: Sequence[int]) -> tuple[int, ...]:
    """Bring new cards into the game, face up."""
    cards = _number(state, len(faces))
    state.shown.update(zip(cards, faces, strict=True))
    return cards


def shuffle(state: State, pile: str, cards: tuple[int, ...]) -> None:
    """Make a deck of `cards`. Its top is the lowest new number."""
    state.decks[pile] = _shuffled(state, pile, TABLE, cards)


def reshuffle(state: State, pile: str) -> None:
    cards, state.discards[pile] = state.discards[pile], ()
    state.tell(HappeningKind("reshuffle_" + pile), amount=len(cards))
    shuffle(state, pile, cards)


def mix(state: State, seat: int) -> None:
    """Shuffle a hand before any choice from it, so that a card's slot tells nothing."""
    if hand := state.hands[seat]:
        state.hands[seat] = _shuffled(state, "hand", seat, hand)


def mix_signs(state: State, seat: int, true: int, false: Sequence[int]) -> tuple[int, ...]:
    """New cards that only this seat can tell apart: copies of its role, and the `false` faces."""
    return _shuffled(state, SIGNS, seat, (state.roles[seat],) * true + lay_out(state, false))


def ask_from_hand(state: State, ask: Ask, *step: Any) -> None:
    agenda = state.agenda
    agenda += step, (put, ask)
    for seat in ask.seats[1:]:
        agenda.append((mix, seat))
    mix(state, ask.seats[0])


def put(state: State, need: Need) -> None:
    """A step that waits, where the next on the agenda takes the reply."""
    state.need = need


def take_top(state: State, pile: str, count: int = 1) -> tuple[int, ...]:
    deck = state.decks[pile]
    state.decks[pile] = deck[count:]
    return deck[:count]


def take_from_hand(state: State, seat: int, cards: Sequence[int]) -> None:
    hand = list(state.hands[seat])
    for card in cards:
        hand.remove(card)
    state.hands[seat] = tuple(hand)


def at_slots(state: State, seat: int, slots: Sequence[int]) -> tuple[int, ...]:
    hand = state.hands[seat]
    cards: tuple[int, ...] = ()
    for slot in slots:
        cards += (hand[slot],)
    return cards


def deal(state: State, seat: int, count: int) -> None:
    """Draw action cards from the deck, remaking it from the discards if it runs out."""
    if deck := state.decks["actions"]:
        cards, state.decks["actions"] = deck[:count], deck[count:]
        state.hands[seat] += cards
        state.tell(HappeningKind.DRAW, seat, NO_SEAT, NO_FACE, len(cards), cards)
        state.need = new_tuple(Show, (seat, cards))
        count -= len(cards)
    elif state.discards["actions"]:
        reshuffle(state, "actions")
    else:
        return
    if count:
        state.then((deal, seat, count))


def discard_face_down(state: State, seat: int, cards: tuple[int, ...]) -> None:
    take_from_hand(state, seat, cards)
    state.discards["actions"] += cards
    state.tell(HappeningKind.DISCARD, seat, amount=len(cards), cards=cards)
    state.need = new_tuple(Pass, (seat, TABLE, cards))


def lose_cards(state: State, seat: int, count: int) -> None:
    """The player discards cards of their own choice."""
    if count := min(count, len(state.hands[seat])):
        ask_from_hand(state, Ask(DecisionKind.LOSE, (seat,), amount=count), _lose, seat)


def _lose(state: State, seat: int) -> None:
    discard_face_down(state, seat, at_slots(state, seat, state.reply[0]))


def _shuffled(state: State, pile: str, holder: int, cards: tuple[int, ...]) -> tuple[int, ...]:
    state.need = need = new_tuple(Shuffle, (pile, holder, cards, state.next_card))
    state.shuffles.append(need)
    return _number(state, len(cards))


def _number(state: State, count: int) -> tuple[int, ...]:
    first = state.next_card
    state.next_card = end = first + count
    return _NUMBERS[first:end] if end <= _MOST_NUMBERS else tuple(range(first, end))

"""A hand: as cards side by side, as a list with every text, or as a strip of names."""

from collections.abc import Callable, Sequence
from gettext import pgettext
from typing import NamedTuple

from mantis_p2p.rules import Card
from mantis_p2p.rules.effects import EFFECTS
from mantis_p2p.ui.fullscreen.lines import (
    THICK,
    THIN,
    Line,
    Span,
    at_most,
    beside,
    box,
    clickable,
    fit,
    pack,
    paragraph,
    tall,
)
from mantis_p2p.ui.text import pad, width
from mantis_p2p.ui.theme import SUIT_SYMBOLS
from mantis_p2p.ui.wording.terms import card_name, card_text, suit_name

WIDEST = 24
WITH_TEXT = 15
"""The narrowest card that has room for its text."""


class Held(NamedTuple):
    card: Card
    key: str = ""
    """The number that picks it, while it can be picked."""
    order: int = 0
    """Its place among the cards picked so far, from 1."""
    focused: bool = False
    idle: bool = False
    """It could be played, but would do nothing."""
    barred: bool = False
    """Other cards can be picked now, and this one cannot."""
    click: Callable[[], object] | None = None

    @property
    def colour(self) -> str:
        return "faint" if self.barred else self.card.suit

    @property
    def name_style(self) -> str:
        return "cursor" if self.focused else "faint" if self.barred else "strong"


def tagged(card: Card) -> Line:
    """A card's name, after its suit's symbol."""
    symbol = SUIT_SYMBOLS.get(card.suit)
    return [Span(f"{symbol} {card_name(card)}" if symbol else card_name(card), card.suit)]


def gist(card: Card) -> str:
    """What a card is for, in about nine columns."""
    effect = next((effect for effect in card.effects if not effect.when), None)
    if effect is None:
        return pgettext("card gist", "stays") if card.stays else ""
    n = f"{effect.amount}+" if effect.plus else effect.amount
    return EFFECTS[effect.do].gist().format(n=n)


def rows_for_texts(columns: int) -> int:
    return 16 if columns < 7 * WITH_TEXT else 11 if columns < 112 else 10 if columns < 140 else 8


def cards(hand: Sequence[Held], columns: int, rows: int) -> list[Line]:
    """Five rows hold a name and a gist. More hold the whole text, in two ranks if need be."""
    if rows <= 5:
        return _rank(hand, _widths(hand, columns), rows)
    if columns >= 7 * WITH_TEXT:
        return _rank(hand, [min(WIDEST, columns // max(7, len(hand)))] * len(hand), rows)
    half = max(4, (len(hand) + 1) // 2)
    ranks = hand[:half], hand[half:]
    return [line for r in ranks for line in _rank(r, [columns // half] * len(r), rows // 2)]


def backs(count: int, columns: int, rows: int) -> list[Line]:
    each = min(WIDEST, columns // max(7, count))
    back = box([], [[Span("░" * (each - 2), "faint")]] * (rows - 2), [], each, "faint")
    return beside([(back, each)] * count)


def listed(hand: Sequence[Held], columns: int) -> list[Line]:
    names = min(columns // 2, max((width(card_name(held.card)) for held in hand), default=0))
    lines = []
    for held in hand:
        start = [
            Span(pad(_mark(held), 2, ">") + " ", "accent bold"),
            Span(SUIT_SYMBOLS.get(held.card.suit, " ") + " ", held.colour),
            Span(pad(card_name(held.card), names), held.name_style),
            Span(" "),
        ]
        text = paragraph(card_text(held.card), columns - names - 6, "dim" if held.barred else "")
        for row, words in enumerate(text or [[]]):
            lines.append(clickable((fit([], names + 6) if row else start) + words, held.click))
    return lines


def strip(hand: Sequence[Held], columns: int) -> list[Line]:
    parts = [
        [
            Span(_mark(held), "accent bold"),
            Span(SUIT_SYMBOLS.get(held.card.suit, " "), held.colour),
            Span(card_name(held.card), held.name_style),
        ]
        for held in hand
    ]
    return pack([clickable(p, held.click) for p, held in zip(parts, hand, strict=True)], columns, 1)


def _mark(held: Held) -> str:
    return f"√{held.order}" if held.order else held.key


def _widths(hand: Sequence[Held], columns: int) -> list[int]:
    """Each card as wide as its name needs, and what is left goes to the narrowest."""
    widths = [2 + _needed(held.card) for held in hand]
    while widths and sum(widths) > columns:
        widths[widths.index(max(widths))] -= 1
    while widths and sum(widths) < columns and min(widths) < max(12, columns // 7):
        widths[widths.index(min(widths))] += 1
    return widths


def _needed(card: Card) -> int:
    words = card_name(card).split()
    splits = ((words[:at], words[at:]) for at in range(len(words) + 1))
    two_rows = min(max(width(" ".join(row)) for row in split) for split in splits)
    return min(WIDEST, max(two_rows, width(gist(card))))


def _rank(hand: Sequence[Held], widths: Sequence[int], rows: int) -> list[Line]:
    return beside([(_card(held, w, rows), w) for held, w in zip(hand, widths, strict=True)])


def _card(held: Held, columns: int, rows: int) -> list[Line]:
    card, inner = held.card, columns - 2
    name = paragraph(card_name(card), inner, held.name_style)
    faded = "faint" if held.barred else "dim" if held.idle else ""
    if rows <= 5:
        body = [*tall(at_most(name, 2, inner), 2), [Span(gist(card), faded)]]
    else:
        text = paragraph(card_text(card), inner, faded)
        body = tall(at_most(name + text, rows - 2, inner), rows - 2)
    top = [Span(SUIT_SYMBOLS.get(card.suit, ""), held.colour)]
    if mark := _mark(held):
        top += [Span(f" {mark} ", "accent cursor" if held.order else "accent bold")]
    foot = Span(suit_name(card.suit), held.colour)
    if held.idle:
        foot = Span(pgettext("card gist", "no use"), "danger")
    edge = THICK if held.focused or held.order else THIN
    return [
        clickable(row, held.click) for row in box(top, body, [foot], columns, held.colour, edge)
    ]

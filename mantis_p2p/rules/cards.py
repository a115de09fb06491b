"""Cards and packs, as the engine reads them. `packs/reading.py` builds them from TOML."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")

SUITS = ("amber", "lilac", "royal", "midnight", "hunter", "granite")
STRETCHES = {"start": 1, "dusk": 3, "night": 4, "small hours": 3, "end": 1}
"""The road, in order, with the number of cards laid out from each stretch."""

WITNESS, ASSASSIN = 0, 1
"""The two roles are the first two faces of every pack."""
WINS_WHEN = {"witness": "witnesses", "assassin": "assassin"}
"""For each role, the outcome with which it wins."""

SECOND_EFFECTS = ("draw", "inquire", "peek_last")
"""The effects that the first vocabulary lacks."""


class Bounds(NamedTuple):
    """The wounds and the roads between which a player must be, both ends included."""

    min_wounds: int = 0
    max_wounds: int = 8
    min_road: int = 0
    max_road: int = 11

    def hold(self, wounds: int, road: int) -> bool:
        return (
            self.min_wounds <= wounds <= self.max_wounds and self.min_road <= road <= self.max_road
        )


class Effect(NamedTuple):
    do: str
    amount: int = 0
    plus: int = 0
    """Added to the amount if the word `after` holds."""
    after: str = ""
    when: str = ""
    unless: str = ""
    on_self: bool = False
    affliction: int = -1
    only: Bounds | None = None
    """For the player on whom it falls, or for the card's own player if that is the event."""


class Outcome(NamedTuple):
    """One way in which an event can end."""

    active: int = 0
    """Wounds to the active player. Below zero, wounds healed."""
    partner: int = 0
    back: int = 0
    """Steps back (below zero, forward) for `who`, who also suffers `lose` and `affliction`."""
    lose: int = 0
    affliction: int = -1
    who: str = "active"

    @property
    def harms(self) -> bool:
        return max(self.active, self.partner, self.back, self.lose) > 0 or self.affliction >= 0


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Card:
    """One face. The fields are explained in docs/packs.md."""

    face: int
    deck: str
    name: str
    text: str = ""
    count: int = 1
    suit: str = ""
    tags: tuple[str, ...] = ()
    needs: str = ""
    aim: str = "self"
    reach: int = 1
    bystander: bool = False
    stays: bool = False
    effects: tuple[Effect, ...] = ()
    traits: Mapping[str, int] = field(default_factory=dict)
    stretch: str = ""
    unseen: bool = False
    strength: int = 0
    """Above zero for a threat; a mishap has none."""
    averted_by: tuple[str, ...] = ()
    outcomes: tuple[int, ...] = ()
    """Indexes into `Pack.outcomes`."""
    possible_outcomes: tuple[Outcome, ...] = ()
    """What those stand for, in the same order."""
    lasts: int = 0
    """The rounds after which it wears off as a condition, if it ever does."""
    answers: tuple[str, ...] = ()
    """The kinds of effect that it stops once, as gear."""
    reply: tuple[Effect, ...] = ()
    """What then happens to the player whose card it stopped."""
    on_conserve: bool = False

    def __repr__(self) -> str:
        return f"<{self.name}>"


@dataclass(frozen=True, repr=False)
class Pack:
    name: str = field(compare=False)
    cards: tuple[Card, ...] = field(compare=False)
    outcomes: tuple[Outcome, ...] = field(compare=False)
    """Every distinct outcome. Events share them, so that announcing one names no event."""
    encoded: bytes
    """The content in its one canonical spelling, which the table signs."""

    def __repr__(self) -> str:
        return f"<Pack {self.name} {self.digest.hex()[:8]}>"

    def __getstate__(self) -> dict[str, Any]:
        """Without the caches, which hold whatever any bot has derived."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    @cached_property
    def digest(self) -> bytes:
        return hashlib.sha256(self.encoded).digest()

    @cached_property
    def unseen(self) -> tuple[int, ...]:
        return tuple(card.face for card in self.cards if card.unseen)

    @cached_property
    def vocabulary(self) -> int:
        """2 if it uses anything that a table must play protocol 2 for, and otherwise 1."""
        helps = any(min(each.active, each.partner, each.back) < 0 for each in self.outcomes)
        return 2 if helps or any(map(_needs_the_second_vocabulary, self.cards)) else 1

    def deck(self, name: str) -> tuple[Card, ...]:
        return tuple(card for card in self.cards if card.deck == name)

    def card(self, name: str) -> Card:
        """The card with this English name. Raises `KeyError` if there is none."""
        return self._by_name[name]

    def pile(self, name: str, players: int) -> tuple[int, ...]:
        """The faces of a deck or a stretch of road before its first shuffle, with every copy."""
        if name == "roles":
            return (WITNESS,) * players + (ASSASSIN,)  # F1
        return self._piles.get((name, players), ())

    def derived(self, make: Callable[[Pack], T]) -> T:
        """`make(self)`, made once. Equal packs cannot share it, since each has its own cards."""
        try:
            made: T = self._derived[make]
        except KeyError:
            pass
        else:
            return made
        made = self._derived[make] = make(self)
        return made

    @cached_property
    def _derived(self) -> dict[object, Any]:
        return {}

    @cached_property
    def _by_name(self) -> dict[str, Card]:
        return {card.name: card for card in self.cards}

    @cached_property
    def _piles(self) -> dict[tuple[str, int], tuple[int, ...]]:
        piles: dict[tuple[str, int], list[int]] = {}
        for card in self.cards:
            for players in (3,) if card.bystander and card.deck == "actions" else (2, 3):
                key = card.stretch or card.deck, players
                piles.setdefault(key, []).extend([card.face] * card.count)
        return {key: tuple(faces) for key, faces in piles.items()}


def _needs_the_second_vocabulary(card: Card) -> bool:
    return bool(card.lasts or card.answers or card.on_conserve or "alibi" in card.traits) or any(
        effect.only or effect.do in SECOND_EFFECTS for effect in card.effects
    )

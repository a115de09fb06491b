"""The public state of a game.

Invariants:
- Nothing here is secret. Hidden cards are bare numbers, and only dealers know their faces.
- Every card is in exactly one place (see `places`), but for signs, which are only looked at.
- Between calls to `engine.answer`, `need` says what comes next, and is None only at the end.
- Every field is a number, a string, a tuple or a flat container of them, so copies are cheap.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from mantis_p2p.rules.cards import STRETCHES, Card, Pack
from mantis_p2p.rules.needs import Claim, Move, Need, Shuffle

ROADS = sum(STRETCHES.values())
END_OF_THE_ROAD = ROADS - 1
FULL_HAND = 7
FULL_ENERGY = 4
MOST_WOUNDS = 8
FATAL_GASP = 3

NONE = -1
"""Offered to bots, for any of the four below."""
NO_SEAT = NONE
NO_CARD = NONE
NO_FACE = NONE
"""No face at all, or one that is hidden or not stated."""
NO_PROMISE = NONE

Step = tuple[Any, ...]
"""A function of the state, then its other arguments."""


new_tuple = tuple.__new__
"""Makes a named tuple from all its fields, twice as fast as its own constructor."""
_new = object.__new__


class Happening(NamedTuple):
    """One public fact, in the order of play. docs/bot-reference.md lists the kinds."""

    kind: str
    seat: int = NO_SEAT
    other: int = NO_SEAT
    face: int = NO_FACE
    amount: int = 0
    cards: tuple[int, ...] = ()
    """Face-down cards involved. `View.face` knows those that the seat has seen."""


class Play(NamedTuple):
    """Cards that have left a hand and wait to resolve."""

    seat: int
    cards: tuple[int, ...]
    last_gasp: bool = False
    suit: str = ""
    words: tuple[str, ...] = ()
    """The suit and tags of the cards that have worked so far, for later ones to build on."""


class Condition(NamedTuple):
    face: int
    card: int = NO_CARD
    """Gear is a real card. An affliction is only a mark."""


class Expiry(NamedTuple):
    """When a condition that a player holds wears off."""

    seat: int
    face: int
    last_turn: int


class State:
    __slots__ = (  # noqa: RUF023 (grouped by meaning)
        "pack", "players", "first", "need", "reply", "agenda", "outcome",
        "turn", "active", "partner", "bystander", "mob",
        "wounds", "pawns", "gasps", "doomed", "dead", "characters", "conditions", "expiries",
        "roles", "roads", "hands", "conserved_energy", "decks", "discards", "aside",
        "event", "plays", "resolving", "aimed", "provoked", "played",
        "cover", "guards", "slipped", "stated", "promised",
        "next_card", "shown", "shuffles", "claims", "happenings",
    )  # fmt: skip

    def __init__(self, pack: Pack, players: int, first: int) -> None:
        self.pack = pack
        self.players = players
        self.first = first
        self.need: Need | None = None
        self.reply: tuple[Move, ...] = ()
        self.agenda: list[Step] = []
        self.outcome: str | None = None

        self.turn = 0
        self.seat_players(first)
        self.mob = 0

        self.wounds = [0] * players
        self.pawns = [0] * players
        self.gasps = [0] * players
        self.doomed: tuple[int, ...] = ()
        self.dead: tuple[int, ...] = ()
        self.characters: tuple[int, ...] = ()
        self.conditions: list[tuple[Condition, ...]] = [()] * players
        self.expiries: tuple[Expiry, ...] = ()

        self.roles: tuple[int, ...] = ()
        self.roads: tuple[int, ...] = ()
        self.hands: list[tuple[int, ...]] = [()] * players
        self.conserved_energy: tuple[int, ...] = ()
        self.decks: dict[str, tuple[int, ...]] = {}
        self.discards: dict[str, tuple[int, ...]] = {"events": (), "actions": (), "allies": ()}
        self.aside: tuple[int, ...] = ()

        self.event = NO_CARD
        self.plays: list[Play] = []
        self.resolving: tuple[int, ...] = ()
        self.clear_turn()

        self.next_card = 0
        self.shown: dict[int, int] = {}
        self.shuffles: list[Shuffle] = []
        self.claims: tuple[Claim, ...] = ()
        self.happenings: list[Happening] = []

    def seat_players(self, active: int) -> None:
        self.active = active
        self.partner = (active - 1) % self.players
        self.bystander = (active + 1) % 3 if self.players == 3 else NO_SEAT

    def clear_turn(self) -> None:
        self.aimed = 0
        self.provoked = 0
        self.played: tuple[str, ...] = ()
        self.cover = [0] * self.players
        self.guards = [NO_SEAT] * self.players
        self.slipped: tuple[int, ...] = ()
        self.stated = NO_FACE
        self.promised = (NO_PROMISE, NO_PROMISE)

    def copy(self) -> State:
        # Spelled out, as in `__init__`: a loop over the slots is three times slower, and every
        # view is a copy. Tuples are shared, and lists and dicts are copied.
        new = _new(State)
        new.pack = self.pack
        new.players = self.players
        new.first = self.first
        new.need = self.need
        new.reply = self.reply
        new.agenda = self.agenda.copy()
        new.outcome = self.outcome

        new.turn = self.turn
        new.active = self.active
        new.partner = self.partner
        new.bystander = self.bystander
        new.mob = self.mob

        new.wounds = self.wounds.copy()
        new.pawns = self.pawns.copy()
        new.gasps = self.gasps.copy()
        new.doomed = self.doomed
        new.dead = self.dead
        new.characters = self.characters
        new.conditions = self.conditions.copy()
        new.expiries = self.expiries

        new.roles = self.roles
        new.roads = self.roads
        new.hands = self.hands.copy()
        new.conserved_energy = self.conserved_energy
        new.decks = self.decks.copy()
        new.discards = self.discards.copy()
        new.aside = self.aside

        new.event = self.event
        new.plays = self.plays.copy()
        new.resolving = self.resolving
        new.aimed = self.aimed
        new.provoked = self.provoked
        new.played = self.played
        new.cover = self.cover.copy()
        new.guards = self.guards.copy()
        new.slipped = self.slipped
        new.stated = self.stated
        new.promised = self.promised

        new.next_card = self.next_card
        new.shown = self.shown.copy()
        new.shuffles = self.shuffles.copy()
        new.claims = self.claims
        new.happenings = self.happenings.copy()
        return new

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and all(
            getattr(self, name) == getattr(other, name) for name in self.__slots__
        )

    def then(self, *steps: Step) -> None:
        """Take these steps, in order, before anything that is already on the agenda."""
        self.agenda += steps[::-1]

    def wait(self, need: Need, *step: Any) -> None:
        """Stop until `need` is answered, and go on with `step` if there is one."""
        self.need = need
        if step:
            self.agenda.append(step)

    def tell(
        self,
        kind: str,
        seat: int = NO_SEAT,
        other: int = NO_SEAT,
        face: int = NO_FACE,
        amount: int = 0,
        cards: tuple[int, ...] = (),
    ) -> None:
        self.happenings.append(new_tuple(Happening, (kind, seat, other, face, amount, cards)))

    @property
    def choice(self) -> int:
        """The move just made, where that is a single number."""
        return self.reply[0][0]

    @property
    def order(self) -> tuple[int, ...]:
        """Active player, partner, bystander."""
        return (self.active, self.partner, self.bystander)[: self.players]

    def face_up(self, card: int) -> Card:
        return self.pack.cards[self.shown[card]]

    def surroundings(self, seat: int) -> list[Card]:
        """The road that a player stands on, their character and their conditions."""
        cards, found = self.pack.cards, []
        for condition in self.conditions[seat]:
            found.append(cards[condition.face])
        if seat < len(self.characters):
            found.append(cards[self.characters[seat]])
        if self.roads and (road := self.shown.get(self.roads[self.pawns[seat]])) is not None:
            found.append(cards[road])
        return found

    def trait(self, seat: int, name: str) -> int:
        # `surroundings` over again, since no question is asked more often than this one.
        cards, total = self.pack.cards, 0
        for face, _card in self.conditions[seat]:
            total += cards[face].traits.get(name, 0)
        if seat < len(self.characters):
            total += cards[self.characters[seat]].traits.get(name, 0)
        if self.roads and (road := self.roads[self.pawns[seat]]) in self.shown:
            total += cards[self.shown[road]].traits.get(name, 0)
        return total

    def has(self, seat: int, word: str, words: tuple[str, ...] = ()) -> bool:
        """Whether a word such as "gun" holds for a player, given the play's own `words`."""
        if word in words:
            return True
        for card in self.surroundings(seat):  # noqa: SIM110 (faster than `any`)
            if word in card.tags:
                return True
        return False

    def places(self) -> Iterator[tuple[str, tuple[int, ...]]]:
        """Every place where cards can be, with the cards that are there now."""
        yield "roles", self.roles
        yield "roads", self.roads
        yield "aside", self.aside
        yield "energy", self.conserved_energy
        yield "event", () if self.event == NO_CARD else (self.event,)
        yield "resolving", self.resolving
        for name, cards in self.decks.items():
            yield name, cards
        for name, cards in self.discards.items():
            yield f"{name} discards", cards
        for seat in range(self.players):
            yield f"hand {seat}", self.hands[seat]
            yield f"gear {seat}", tuple(c.card for c in self.conditions[seat] if c.card != NO_CARD)
        for play in self.plays:
            yield f"play {play.seat}", play.cards

    def summary(self) -> list[Any]:
        """What the state digest covers: enough to notice at once that two peers differ."""
        return [
            self.turn,
            self.active,
            self.mob,
            self.next_card,
            self.wounds,
            self.pawns,
            self.gasps,
            self.characters,
            [[condition.face for condition in held] for held in self.conditions],
            self.hands,
            self.conserved_energy,
            self.event,
            self.aimed,
            self.cover,
            self.outcome or "",
        ]

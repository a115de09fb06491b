"""What one seat knows."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from mantis_p2p.rules import effects, engine, events, plays, turn
from mantis_p2p.rules.cards import ASSASSIN, WITNESS, Card, Pack
from mantis_p2p.rules.needs import Ask, Move
from mantis_p2p.rules.state import NONE, Happening, State

if TYPE_CHECKING:
    from mantis_p2p.rules.game import Game
    from mantis_p2p.rules.sampling.sampler import Deductions


class Forecast(NamedTuple):
    """What one card of a play would do, if nothing else changed first."""

    card: Card
    idle: str
    """Why it would do nothing: "need" (see `card.needs`) or "reach". Empty if it works."""
    amounts: Mapping[str, int]
    """The size of each of its effects, such as `{"damage": 3}`."""


class View:
    """The public state, and the faces that one seat has seen. A spectator has no seat."""

    __slots__ = ("_deductions", "seat", "seen", "state")

    def __init__(self, state: State, seat: int | None, seen: Mapping[int, int]) -> None:
        self.state = state.copy()
        self.seat = seat
        self.seen = {**seen}
        self._deductions: Deductions | None = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and (
            (self.seat, self.seen, self.state) == (other.seat, other.seen, other.state)
        )

    def __repr__(self) -> str:
        names = ("seat", "role", "turn", "active", "pawns", "wounds", "event", "hand")
        return f"<View {', '.join(f'{name}={getattr(self, name)!r}' for name in names)}>"

    def face(self, card: int) -> Card | None:
        """The face of a numbered card, if this seat knows it."""
        face = self.seen.get(card)
        if face is None:
            face = self.state.shown.get(card)
        return None if face is None else self.state.pack.cards[face]

    @property
    def pack(self) -> Pack:
        return self.state.pack

    @property
    def players(self) -> int:
        return self.state.players

    @property
    def turn(self) -> int:
        return self.state.turn

    @property
    def active(self) -> int:
        return self.state.active

    @property
    def partner(self) -> int:
        return self.state.partner

    @property
    def bystander(self) -> int | None:
        return None if self.state.bystander == NONE else self.state.bystander

    @property
    def wounds(self) -> Sequence[int]:
        return self.state.wounds

    @property
    def pawns(self) -> Sequence[int]:
        return self.state.pawns

    @property
    def outcome(self) -> str | None:
        return self.state.outcome

    @property
    def happenings(self) -> Sequence[Happening]:
        return self.state.happenings

    @property
    def ask(self) -> Ask | None:
        """The move that the game waits for, whoever owes it."""
        need = self.state.need
        return need if type(need) is Ask else None

    @property
    def role(self) -> str | None:
        return None if self.seat is None else self.role_of(self.seat)

    def role_of(self, seat: int) -> str | None:
        card = self.face(self.state.roles[seat]) if self.state.roles else None
        if card is None:
            return None
        return "assassin" if card.face == ASSASSIN else "witness"

    @property
    def hand(self) -> tuple[Card, ...]:
        """This seat's cards, sorted by suit."""
        return () if self.seat is None else self.hand_of(self.seat)

    def hand_of(self, seat: int) -> tuple[Card, ...]:
        """The cards of a hand that this seat can see just now."""
        seen, shown, cards = self.seen, self.state.shown, self.state.pack.cards
        faces = [seen.get(card) or shown.get(card) for card in self.state.hands[seat]]
        return tuple([cards[face] for face in sorted(filter(None, faces))])  # face 0 is a role

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        return tuple(map(len, self.state.hands))

    @property
    def roads(self) -> tuple[Card | None, ...]:
        return tuple(map(self.face, self.state.roads))

    @property
    def characters(self) -> tuple[Card, ...]:
        return tuple(self.pack.cards[face] for face in self.state.characters)

    @property
    def conditions(self) -> tuple[tuple[Card, ...], ...]:
        cards = self.pack.cards
        return tuple(tuple(cards[c.face] for c in held) for held in self.state.conditions)

    @property
    def conserved_energy(self) -> tuple[Card, ...]:
        return tuple(map(self.state.face_up, self.state.conserved_energy))

    @property
    def event(self) -> Card | None:
        """This turn's event, if there is one and this seat has seen it."""
        return self.face(self.state.event)

    @property
    def event_is_unseen(self) -> bool:
        return self.state.event != NONE and self.state.event not in self.state.shown

    @property
    def stated_event(self) -> Card | None:
        """What the active player says the Unseen event is."""
        return None if self.state.stated == NONE else self.pack.cards[self.state.stated]

    def damage_needed(self, event: Card) -> int | None:
        """How much more damage would avert this event. None for a mishap."""
        if not event.strength:
            return None
        return max(0, event.strength + events.extra_strength(self.state) - self.state.aimed)

    def forecast(self, cards: Sequence[Card], last_gasp: bool = False) -> list[Forecast]:
        """What this seat's play of `cards`, in this order, would do."""
        state, seat = self.state, self._own_seat()
        words: tuple[str, ...] = ()
        found = []
        for card in cards:
            if not plays.works(state, seat, card, words):
                found.append(Forecast(card, "need", {}))
                continue
            amounts: dict[str, int] = {}
            in_reach = effects.targets(state, seat, card, last_gasp)
            for effect in card.effects if in_reach else ():
                if effects.applies(state, seat, effect, words):
                    amount = effects.amount_of(state, seat, effect, words)
                    amounts[effect.do] = amounts.get(effect.do, 0) + amount
            found.append(Forecast(card, "" if in_reach else "reach", amounts))
            words += (card.suit, *card.tags)
        return found

    def check(self, move: Move) -> None:
        """Raise `IllegalMove` for a move that breaks a rule, counting this seat's own secrets."""
        state, seat = self.state, self._own_seat()
        engine.check_move(state, seat, move)
        kind = self.ask.kind if self.ask else ""
        if kind == "outcome":
            if self.event and move[0] not in events.legal_outcomes(state, self.event):
                raise engine.false_claim("outcome")
        elif kind == "favour":
            if move[0] != effects.HANG_UP and self.seen[state.roles[seat]] != WITNESS:
                raise engine.false_claim("favour")
        elif kind == "last_gasp" or (kind == "main_play" and move[0] == turn.PLAY):
            slots = move if kind == "last_gasp" else move[1:]
            cards = [self.face(state.hands[seat][slot]) for slot in slots]
            if len({card.suit for card in cards if card}) > 1:
                raise engine.one_suit_only()

    def sample(self, rng: Random, roles: Sequence[str | None] | None = None) -> Game:
        """A full game that agrees with everything that this seat has seen.

        `roles` fixes each seat as "witness" or "assassin", or leaves it to chance with None.
        Roles that cannot be raise `ValueError`.
        """
        from mantis_p2p.rules.sampling.sampler import sample  # it builds a Game, which makes views

        return sample(self, rng, roles)

    def _own_seat(self) -> int:
        if self.seat is None:
            raise ValueError("a spectator makes no moves")
        return self.seat

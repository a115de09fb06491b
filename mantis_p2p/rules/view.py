"""What one seat knows."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from mantis_p2p.rules import events
from mantis_p2p.rules.cards import ASSASSIN, Card, Pack
from mantis_p2p.rules.forecast import Forecast, Trial
from mantis_p2p.rules.legality import legal_move
from mantis_p2p.rules.needs import Ask, Move
from mantis_p2p.rules.state import NO_CARD, NO_FACE, NO_SEAT, Happening, State


class BaseView:
    """All of `game.View` but `sample`, which makes a `Game`, and so is defined beside that."""

    __slots__ = ("seat", "seen", "state")

    def __init__(self, state: State, seat: int | None, seen: Mapping[int, int]) -> None:
        self.state = state.copy()
        self.seat = seat
        self.seen = {**seen}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, BaseView) and (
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
        return None if self.state.bystander == NO_SEAT else self.state.bystander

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
        return self.state.event != NO_CARD and self.state.event not in self.state.shown

    @property
    def stated_event(self) -> Card | None:
        """What the active player says the Unseen event is."""
        return None if self.state.stated == NO_FACE else self.pack.cards[self.state.stated]

    def damage_needed(self, event: Card) -> int | None:
        """How much more damage would avert this event. None for a mishap."""
        return events.damage_needed(self.state, event)

    def forecast(self, cards: Sequence[Card], last_gasp: bool = False) -> list[Forecast]:
        """What this seat's play of `cards`, in this order, would do. See `Trial` for how."""
        return list(self.trial(last_gasp).after_all(cards).forecasts)

    def trial(self, last_gasp: bool = False) -> Trial:
        """An empty play of this seat's, to try cards in."""
        return Trial.start(self.state, self._own_seat(), last_gasp)

    def check(self, move: Move) -> None:
        """Raise `IllegalMove` for a move that breaks a rule, counting this seat's own secrets."""
        legal_move(self.state, self._own_seat(), move, self.seen)

    def _own_seat(self) -> int:
        if self.seat is None:
            raise ValueError("a spectator makes no moves")
        return self.seat

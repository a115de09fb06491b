"""The table as it stood after some of the happenings, so that cards can resolve one at a time."""

from mantis_p2p.rules import (
    NO_FACE,
    NO_PROMISE,
    Card,
    Happening,
    HappeningKind,
    View,
    events,
    history,
)
from mantis_p2p.rules.state import ROADS


class Scene:
    def __init__(self, view: View, told: int | None = None) -> None:
        self.view = view
        self.told = len(view.happenings) if told is None else told
        self.state = history.rewound(view.state)
        """The players and the turn. The rest of the scene is what a state does not keep."""
        self.over = False
        self.energy: list[Card] = []
        self.roads: list[Card | None] = [None] * ROADS
        if view.roads:
            self.roads[0], self.roads[-1] = view.roads[0], view.roads[-1]
        self._clear_turn()
        for happening in view.happenings[: self.told]:
            history.follow(self.state, happening)
            self._follow(happening)
        if self.is_now:
            self.state = view.state  # no happening says how much cover a blow used

    @property
    def is_now(self) -> bool:
        return self.told == len(self.view.happenings)

    @property
    def turn(self) -> int:
        return self.state.turn

    @property
    def extra_strength(self) -> int:
        """What is added to this turn's threat, or was when it ended."""
        return self._final_extra if self.fate else events.extra_strength(self.state)

    def hand_of(self, seat: int) -> list[Card]:
        """Without the cards whose arrival has not been told yet."""
        hand = list(self.view.hand_of(seat))
        for happening in self.view.happenings[self.told :] if self.turn else ():
            if happening.seat == seat and happening.kind == HappeningKind.DRAW:
                for card in map(self.view.face, happening.cards):
                    if card in hand:
                        hand.remove(card)
        return hand

    def _clear_turn(self) -> None:
        self.drawn = self.unseen = False
        self.event: Card | None = None
        self.stated: Card | None = None
        self.fate: str | None = None
        """The kind of happening that ended the event, once one has."""
        self.promised: dict[int, int] = {}
        self.played: list[list[Card]] = [[] for _seat in range(self.view.players)]
        self.face_down = [0] * self.view.players
        self._final_extra = 0

    def _follow(self, happening: Happening) -> None:
        kind, seat, _other, face, amount, numbers = happening
        cards = self.view.pack.cards
        match kind:
            case HappeningKind.TURN:
                self._clear_turn()
            case HappeningKind.ROAD:
                self.roads[amount] = cards[face]
            case HappeningKind.EVENT:
                self.drawn, self.unseen = True, face == NO_FACE
                self.event = self.view.face(numbers[0])
            case HappeningKind.BRIEF | HappeningKind.PROMISE:
                if face != NO_FACE:
                    self.stated = cards[face]
                if amount != NO_PROMISE:
                    self.promised[seat] = amount
            case HappeningKind.PLAY:
                self.face_down[seat] += amount
            case HappeningKind.CARD | HappeningKind.NEED_NOT_MET:
                self.played[seat].append(cards[face])
                self.face_down[seat] -= 1
            case HappeningKind.AVERTED | HappeningKind.OUTCOME:
                self.fate, self._final_extra = kind, events.extra_strength(self.state)
            case HappeningKind.CONSERVE:
                self.energy.append(cards[face])
            case HappeningKind.TAKE:
                self.energy.remove(cards[face])
            case HappeningKind.SPEND | HappeningKind.DRAIN:
                self.energy.clear()
            case HappeningKind.END:
                self.over = True

"""The table as it stood after some of the happenings, so that cards can resolve one at a time."""

from mantis_p2p.rules import NONE, Card, Happening, View
from mantis_p2p.rules.state import MOST_WOUNDS, ROADS


class Scene:
    def __init__(self, view: View, told: int | None = None) -> None:
        self.view = view
        self.told = len(view.happenings) if told is None else told
        seats = range(view.players)
        self.turn, self.mob = 0, 0
        self.active, self.partner = NONE, NONE
        self.pawns = [0 for _seat in seats]
        self.wounds = [0 for _seat in seats]
        self.gasps = [0 for _seat in seats]
        self.dead: set[int] = set()
        self.over = False
        self.characters: dict[int, Card] = {}
        self.conditions: list[list[Card]] = [[] for _seat in seats]
        self.energy: list[Card] = []
        self.roads: list[Card | None] = [None] * ROADS
        if view.roads:
            self.roads[0], self.roads[-1] = view.roads[0], view.roads[-1]
        self._clear_turn()
        for happening in view.happenings[: self.told]:
            card = view.pack.cards[happening.face] if happening.face != NONE else None
            self._players(happening)
            self._event(happening, card)
            if card:
                self._cards(happening, card)
        if self.is_now:
            self.cover = list(view.state.cover)  # no happening says how much of it a blow used

    @property
    def is_now(self) -> bool:
        return self.told == len(self.view.happenings)

    @property
    def extra_strength(self) -> int:
        """What the mob, sabotage and the active player's surroundings add to this turn's threat."""
        if self._final_extra is not None:
            return self._final_extra
        seat = self.active
        around = [self.roads[self.pawns[seat]], self.characters.get(seat), *self.conditions[seat]]
        return self.mob + self.provoked + sum(c.traits.get("menace", 0) for c in around if c)

    def hand_of(self, seat: int) -> list[Card]:
        """Without the cards whose arrival has not been told yet."""
        hand = list(self.view.hand_of(seat))
        for happening in self.view.happenings[self.told :] if self.turn else ():
            if happening.seat == seat and happening.kind == "draw":
                for card in map(self.view.face, happening.cards):
                    if card in hand:
                        hand.remove(card)
        return hand

    def _clear_turn(self) -> None:
        self.drawn = self.unseen = False
        self.event: Card | None = None
        self.stated: Card | None = None
        self.fate = ""
        """Empty, "averted" or "outcome"."""
        self.aimed = self.provoked = 0
        self.promised: dict[int, int] = {}
        self.cover = [0] * self.view.players
        self.played: list[list[Card]] = [[] for _seat in self.pawns]
        self.face_down = [0] * self.view.players
        self._final_extra: int | None = None

    def _players(self, happening: Happening) -> None:
        seat, n = happening.seat, happening.amount
        match happening.kind:
            case "turn":
                self.turn, self.active, self.partner = n, seat, happening.other
                self._clear_turn()
            case "forward" | "back":
                self.pawns[seat] += n if happening.kind == "forward" else -n
            case "wound" | "heal":
                self.wounds[seat] += n if happening.kind == "wound" else -n
            case "favour":
                self.wounds[happening.other] = MOST_WOUNDS
            case "cover":
                self.cover[seat] += n
            case "last_gasp":
                self.gasps[seat] = n
            case "death":
                self.dead.add(seat)
            case "play":
                self.face_down[seat] += n
            case "spend" | "drain":
                self.energy.clear()
            case "end":
                self.over = True

    def _event(self, happening: Happening, card: Card | None) -> None:
        n = happening.amount
        match happening.kind:
            case "mob":
                self.mob = n
            case "event":
                self.drawn, self.unseen = True, card is None
                self.event = self.view.face(happening.cards[0])
            case "brief" | "promise":
                self.stated = card or self.stated
                if n != NONE:
                    self.promised[happening.seat] = n
            case "damage":
                self.aimed += n
            case "provoke":
                self.provoked += n
            case "averted" | "outcome":
                self.fate, self._final_extra = happening.kind, self.extra_strength

    def _cards(self, happening: Happening, card: Card) -> None:
        seat = happening.seat
        match happening.kind:
            case "character":
                self.characters[seat] = card
            case "road":
                self.roads[happening.amount] = card
            case "gear" | "afflict":
                self.conditions[seat].append(card)
            case "cure" | "disarm":
                self.conditions[seat].remove(card)
            case "conserve":
                self.energy.append(card)
            case "take":
                self.energy.remove(card)
            case "card" | "need_not_met":
                self.played[seat].append(card)
                self.face_down[seat] -= 1

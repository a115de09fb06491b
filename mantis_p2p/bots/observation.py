"""Views and options as numbers of a fixed shape, for learners. See docs/pettingzoo.md."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import accumulate
from random import Random

from mantis_p2p.rules import (
    ASSASSIN,
    NO_FACE,
    NO_SEAT,
    WITNESS,
    Card,
    Decision,
    DecisionKind,
    Game,
    HappeningKind,
    Option,
    OptionKind,
    Pack,
    View,
    default_pack,
    events,
)
from mantis_p2p.rules.state import END_OF_THE_ROAD, FULL_ENERGY, FULL_HAND, MOST_WOUNDS
from mantis_p2p.rules.turn import MOST_PROMISED

# Trained models depend on the order of these, so they are not simply the enums.
DECISIONS = (
    DecisionKind.CHARACTER, DecisionKind.MOVE, DecisionKind.SPEND, DecisionKind.BRIEF,
    DecisionKind.PROMISE, DecisionKind.MAIN_PLAY, DecisionKind.PLAY, DecisionKind.DISCARD,
    DecisionKind.CONSERVE, DecisionKind.TARGET, DecisionKind.PICK, DecisionKind.GIVE,
    DecisionKind.FAVOUR, DecisionKind.OUTCOME, DecisionKind.LOSE, DecisionKind.LAST_GASP,
    DecisionKind.BYSTANDER, DecisionKind.DRAW,
)  # fmt: skip
_PLAIN_OPTIONS = (
    OptionKind.FORWARD, OptionKind.STAY, OptionKind.KEEP, OptionKind.HEAL, OptionKind.SILENT,
    OptionKind.PLAY, OptionKind.DISCARD, OptionKind.CONSERVE, OptionKind.NOTHING, OptionKind.DONE,
    OptionKind.EVENT, OptionKind.AVERTED, OptionKind.HANG_UP,
)  # fmt: skip
_DEEDS: dict[str, str] = {
    HappeningKind.WOUND: "wounds_dealt",
    HappeningKind.HEAL: "wounds_healed",
    HappeningKind.OUTCOME: "wounds_announced",
}
_MANY = 127
"""Where a count that the rules do not bound is cut off, so that it fits a byte."""

_Field = tuple[str, int, Iterable[int]]
"""A name, the highest value, and the values."""


class Encoding:
    """The numbering for one pack and one size of table. Seats count clockwise from the viewer."""

    def __init__(self, players: int = 2, pack: Pack | None = None) -> None:
        self.players, self.pack = players, pack or default_pack()
        self._groups = {
            "held": self._faces("actions", "special"),
            "acting": self._faces("actions", "special", "allies"),
            "events": self._faces("events"),
            "roads": self._faces("roads"),
            "characters": self._faces("characters"),
            "conditions": [c.face for c in self.pack.cards if c.stays or c.deck == "afflictions"],
        }
        offered = (*self._groups["characters"], *self.pack.unseen, *self._groups["held"])
        self.actions: tuple[str, ...] = (
            *_PLAIN_OPTIONS,
            "deck one",
            "deck rest",
            *(f"damage {amount}" for amount in range(MOST_PROMISED + 1)),
            *(f"slot {slot}" for slot in range(FULL_HAND)),
            *(f"player {away}" for away in range(players)),
            *(f"call {away}" for away in range(1, players)),
            *(f"outcome {index}" for index in range(len(self.pack.outcomes))),
            *(f"card {self.pack.cards[face].name}" for face in offered),
        )
        """The name of each action."""
        self._numbers = {name: number for number, name in enumerate(self.actions)}

        any_view = Game.new(self.pack, players, Random(0)).view(0)
        shape = [(name, high, len([*each])) for name, high, each in self._fields(any_view, None)]
        ends = accumulate(size for _name, _high, size in shape)
        self.fields = {
            name: slice(end - size, end)
            for (name, _high, size), end in zip(shape, ends, strict=True)
        }
        """Where each field lies in an observation."""
        self.highs = [high for _name, high, size in shape for _each in range(size)]

    def observation(self, view: View, decision: Decision | None = None) -> list[int]:
        if view.players != self.players or view.pack != self.pack or view.seat is None:
            raise ValueError("an encoding needs a player's view, of its own pack and table size")
        found: list[int] = []
        for _name, high, values in self._fields(view, decision):
            found += [value if value < high else high for value in values]
        return found

    def options(self, view: View, decision: Decision) -> dict[int, Option]:
        """The legal actions, each with the option that it stands for."""
        return {self._numbers[self._name(view, option)]: option for option in decision.options}

    def _name(self, view: View, option: Option) -> str:
        if option.card:
            return f"card {option.card.name}"
        if option.seat is not None:
            return f"{option.kind} {(option.seat - (view.seat or 0)) % self.players}"
        if option.kind == OptionKind.DECK:
            return "deck one" if option.amount == 1 else "deck rest"
        return option.kind if option.kind in _PLAIN_OPTIONS else f"{option.kind} {option.amount}"

    def _faces(self, *decks: str) -> list[int]:
        return [card.face for card in self.pack.cards if card.deck in decks]

    def _count(self, group: str, *rows: Iterable[Card | None]) -> list[int]:
        """For each row, how many of its cards have each face of the group."""
        found: list[int] = []
        for row in rows:
            counts = dict.fromkeys(self._groups[group], 0)
            for card in row:
                if card:
                    counts[card.face] += 1
            found += counts.values()
        return found

    def _fields(self, view: View, decision: Decision | None) -> Iterator[_Field]:
        state, count, face, cards = view.state, self._count, view.face, view.pack.cards
        seats = [((view.seat or 0) + away) % self.players for away in range(self.players)]
        asked = decision or Decision("", ())
        picked = () if asked.kind == DecisionKind.PROMISE else asked.chosen
        yield "decision", 1, [int(kind == asked.kind) for kind in DECISIONS]
        yield "resolving", 1, count("acting", [asked.card])
        yield "chosen", FULL_HAND, count("held", picked)
        yield "last_chosen", 1, count("held", picked[-1:])

        yield "assassin", 1, [int(view.role_of(seat) == "assassin") for seat in seats]
        proved = {claim.holder for claim in state.claims if claim.rule == "favour"}
        yield "proved_witness", 1, [int(seat in proved) for seat in seats]
        yield "active", 1, [int(seat == view.active) for seat in seats]
        yield "turn", _MANY, [view.turn]
        yield "mob", _MANY, [state.mob]
        yield "pawns", END_OF_THE_ROAD, [view.pawns[seat] for seat in seats]
        yield "wounds", MOST_WOUNDS, [view.wounds[seat] for seat in seats]
        yield "gasps", _MANY, [state.gasps[seat] for seat in seats]
        yield "doomed", 1, [int(seat in state.doomed) for seat in seats]
        characters, conditions = view.characters, view.conditions
        yield "characters", 1, count("characters", *[characters[s : s + 1] for s in seats])
        yield "conditions", 1, count("conditions", *[conditions[seat] for seat in seats])
        yield "roads", 1, count("roads", *[[road] for road in view.roads])

        yield "hands", FULL_HAND + 1, count("held", *map(view.hand_of, seats))
        yield "hand_sizes", FULL_HAND + 1, [len(state.hands[seat]) for seat in seats]
        yield "conserved_energy", FULL_ENERGY, count("held", view.conserved_energy)
        yield "discards", _MANY, count("held", map(face, state.discards["actions"]))
        yield "deck_sizes", _MANY, [len(state.decks[deck]) for deck in ("actions", "events")]

        yield "event", 1, count("events", [view.event])
        yield "event_is_unseen", 1, [int(view.event_is_unseen)]
        yield "next_event", 1, count("events", map(face, state.decks["events"][:1]))
        yield "past_events", _MANY, count("events", map(face, state.discards["events"]))
        stated = asked.chosen if asked.kind == DecisionKind.PROMISE else ()
        yield "stated_event", 1, count("events", stated or [view.stated_event])
        yield "promised", MOST_PROMISED + 1, [amount + 1 for amount in state.promised]
        yield "aimed", _MANY, [state.aimed]
        extra = events.extra_strength(state)
        yield "extra_strength", _MANY, [max(0, extra), max(0, -extra)]
        yield "cover", _MANY, [state.cover[seat] for seat in seats]
        yield "guarded", 1, [int(state.guards[seat] != NO_SEAT) for seat in seats]
        yield "slipped", 1, [int(seat in state.slipped) for seat in seats]
        queued = [[c for p in state.plays if p.seat == seat for c in p.cards] for seat in seats]
        yield "queued", FULL_HAND, list(map(len, queued))
        yield "own_queue", FULL_HAND, count("held", map(face, queued[0]))

        played: list[list[Card]] = [[] for _seat in seats]
        totals = {kind: [[0] * self.players for _by in seats] for kind in _DEEDS}
        for fact in state.happenings:
            if fact.kind == HappeningKind.TURN:
                played = [[] for _seat in seats]
            elif fact.kind in (HappeningKind.CARD, HappeningKind.ALLY):
                played[fact.seat].append(cards[fact.face])
            elif fact.kind in (HappeningKind.WOUND, HappeningKind.HEAL) and fact.other != NO_SEAT:
                totals[fact.kind][fact.other][fact.seat] += fact.amount
            elif fact.kind == HappeningKind.OUTCOME and fact.face == NO_FACE:
                outcome = view.pack.outcomes[fact.amount]
                totals[HappeningKind.OUTCOME][fact.seat][fact.seat] += max(0, outcome.active)
                totals[HappeningKind.OUTCOME][fact.seat][fact.other] += max(0, outcome.partner)
        yield "played", FULL_HAND, count("acting", *[played[seat] for seat in seats])
        for kind, name in _DEEDS.items():
            yield name, _MANY, [totals[kind][by][to] for by in seats for to in seats]
        if self.pack.vocabulary > 1:  # so that other packs keep the shape that models were made for
            yield from self._later_fields(view, seats)

    def _later_fields(self, view: View, seats: list[int]) -> Iterator[_Field]:
        left = {(seat, face): last + 1 - view.turn for seat, face, last in view.state.expiries}
        held = self._groups["conditions"]
        yield "turns_left", _MANY, [left.get((seat, face), 0) for seat in seats for face in held]
        seen = [
            (fact.other, sign.face)
            for fact in view.happenings
            if fact.kind == HappeningKind.SIGN and (sign := view.face(fact.cards[0]))
        ]
        roles = (WITNESS, ASSASSIN)
        yield "signs", _MANY, [seen.count((seat, role)) for seat in seats for role in roles]

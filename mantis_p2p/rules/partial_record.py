"""A game that can be played again only as some of its players saw it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from mantis_p2p.rules import engine
from mantis_p2p.rules.game import Game, Record
from mantis_p2p.rules.needs import TABLE, Ask, Pass, Show, Shuffle
from mantis_p2p.rules.state import State


@dataclass(frozen=True)
class PartialRecord(Record):
    """It has no `orders`. Its steps can be looked at through their views, but not played on."""

    replies: tuple[object, ...] = field(hash=False)
    """The public answer to each need of the state."""
    seen: Mapping[int, Mapping[int, int]] = field(hash=False)
    """For each seat that has opened its cards, the face of every card that it saw."""
    faces: Mapping[int, int] = field(hash=False)
    """Every face that is known in the end."""

    @property
    def sealed(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(self.players) if seat not in self.seen)

    def steps(self) -> Iterator[Game]:
        state = engine.start(self.pack, self.players, self.first)
        seen: list[dict[int, int]] = [{} for _ in range(self.players)]
        for reply in self.replies:
            if type(state.need) is Ask:
                yield _PartialGame(state, self.faces, seen)
            seat, cards = _dealt(state)
            if seat in self.seen:
                seen[seat] |= {c: self.seen[seat][c] for c in cards if c in self.seen[seat]}
            engine.answer(state, reply)
        yield _PartialGame(state, self.faces, seen)


class _PartialGame(Game):
    def __init__(self, state: State, faces: Mapping[int, int], seen: list[dict[int, int]]) -> None:
        self.state, self.faces = state.copy(), {**faces}
        self.seen = [known.copy() for known in seen]


def _dealt(state: State) -> tuple[int, Iterable[int]]:
    """Who gets to see which cards when the present need is met."""
    match state.need:
        case Shuffle(holder=holder, first=first, cards=cards):
            return holder, range(first, first + len(cards))
        case Show(seat=seat, cards=cards) | Pass(to=seat, cards=cards):
            return seat, cards
    return TABLE, ()

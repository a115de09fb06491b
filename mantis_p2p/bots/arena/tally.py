"""What the arena counts. Only whole numbers are kept, so the order of adding cannot matter."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from math import sqrt

from mantis_p2p.rules import ASSASSIN, WINS_WHEN, Game, HappeningKind

_Z_95 = 1.959964


@dataclass
class Tally:
    decisions: int = 0
    turns: Counter[int] = field(default_factory=Counter)
    outcomes: Counter[tuple[bool, str]] = field(default_factory=Counter)
    """By whether there was an assassin, and who won."""
    seats: Counter[tuple[int, str]] = field(default_factory=Counter)
    """By the bot's place on the command line, and its role."""
    wins: Counter[tuple[int, str]] = field(default_factory=Counter)
    drawn_in: Counter[int] = field(default_factory=Counter)
    """By face, as are the rest."""
    played_in: Counter[int] = field(default_factory=Counter)
    played_by: Counter[int] = field(default_factory=Counter)
    won_by: Counter[int] = field(default_factory=Counter)

    @property
    def games(self) -> int:
        return self.turns.total()

    @property
    def median_turns(self) -> int:
        """The lower of the middle two, where there are two."""
        passed = 0
        for turns, games in sorted(self.turns.items()):
            passed += games
            if 2 * passed >= self.games:
                return turns
        return 0

    def count(self, game: Game, lineup: Sequence[int]) -> None:
        state = game.state
        roles = ["assassin" if game.face(card) == ASSASSIN else "witness" for card in state.roles]
        won = [state.outcome == WINS_WHEN[role] for role in roles]
        self.turns[state.turn] += 1
        self.outcomes["assassin" in roles, str(state.outcome)] += 1
        for seat, key in enumerate(zip(lineup, roles, strict=True)):
            self.seats[key] += 1
            self.wins[key] += won[seat]
        drawn, played = set(state.pack.pile("special", state.players)), set()
        for happening in state.happenings:
            if happening.kind == HappeningKind.DRAW:
                drawn.update(map(game.face, happening.cards))
            elif happening.kind == HappeningKind.CARD:
                played.add((happening.face, happening.seat))
        self.drawn_in.update(drawn)
        self.played_in.update({face for face, _seat in played})
        self.played_by.update(face for face, _seat in played)
        self.won_by.update(face for face, seat in played if won[seat])

    def add(self, other: Tally) -> None:
        for each in fields(self):
            setattr(self, each.name, getattr(self, each.name) + getattr(other, each.name))


def wilson(wins: int, games: int) -> tuple[float, float]:
    """The 95% score interval of a rate (Wilson, 1927)."""
    if not games:
        return 0.0, 1.0
    middle = wins + _Z_95**2 / 2
    margin = _Z_95 * sqrt(wins * (games - wins) / games + _Z_95**2 / 4)
    scale = games + _Z_95**2
    return max(0.0, (middle - margin) / scale), min(1.0, (middle + margin) / scale)

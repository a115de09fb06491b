"""What the arena counts. Only whole numbers are kept, so the order of adding cannot matter."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from mantis_p2p.bots.arena.plan import Lineup, Seating, role_of
from mantis_p2p.rules import WINS_WHEN, Game, HappeningKind

MOST_EXAMPLES = 10


class Match(NamedTuple):
    """Who was on which side. Bots are known by their places on the command line."""

    assassin: int | None
    witnesses: tuple[int, ...]
    outcome: str


class GameEnd(NamedTuple):
    number: int
    has_assassin: bool
    outcome: str
    turns: int
    last_gasp: bool


@dataclass
class Tally:
    decisions: int = 0
    turns: Counter[int] = field(default_factory=Counter)
    matches: Counter[Match] = field(default_factory=Counter)
    seats: Counter[tuple[int, str]] = field(default_factory=Counter)
    """By bot and role, as are the next three."""
    wins: Counter[tuple[int, str]] = field(default_factory=Counter)
    better: Counter[tuple[int, str]] = field(default_factory=Counter)
    """Paired deals that it won and the first bot did not."""
    worse: Counter[tuple[int, str]] = field(default_factory=Counter)
    drawn_in: Counter[int] = field(default_factory=Counter)
    """By face, as is the next."""
    played_in: Counter[int] = field(default_factory=Counter)
    held_by: Counter[tuple[int, str]] = field(default_factory=Counter)
    """By face and role, as are the next two."""
    played_by: Counter[tuple[int, str]] = field(default_factory=Counter)
    won_by: Counter[tuple[int, str]] = field(default_factory=Counter)
    ends: Counter[GameEnd] = field(default_factory=Counter)
    examples: dict[tuple[int, str], list[int]] = field(default_factory=dict)
    """The numbers of the first few games in which a bot "lost", or did "better" or "worse"."""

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

    def count_deal(self, games: Sequence[tuple[Seating, Game]]) -> None:
        """One game, or those that several bots have played on the same deal."""
        firsts_win = None
        for (number, lineup, _first, tested), game in games:
            won = self.count(game, lineup)
            for seat, bot in enumerate(lineup):
                if not won[seat]:
                    self._remember((bot, "lost"), [number])
            if tested is None:
                continue
            if firsts_win is None:
                firsts_win = won[tested]
            elif won[tested] != firsts_win:
                bot, role = lineup[tested], roles_in(game)[tested]
                (self.worse if firsts_win else self.better)[bot, role] += 1
                self._remember((bot, "worse" if firsts_win else "better"), [number])

    def count(self, game: Game, lineup: Lineup) -> list[bool]:
        """Returns whether each seat won."""
        state, roles = game.state, roles_in(game)
        won = [state.outcome == WINS_WHEN[role] for role in roles]
        seated = list(zip(lineup, roles, strict=True))
        assassin = next((bot for bot, role in seated if role == "assassin"), None)
        witnesses = tuple(sorted(bot for bot, role in seated if role == "witness"))
        self.turns[state.turn] += 1
        self.matches[Match(assassin, witnesses, str(state.outcome))] += 1
        for seat, key in enumerate(seated):
            self.seats[key] += 1
            self.wins[key] += won[seat]
        return won

    def count_cards(self, game: Game) -> None:
        state, roles = game.state, roles_in(game)
        drawn, played = set(state.pack.pile("special", state.players)), set()
        draw, card = HappeningKind.DRAW, HappeningKind.CARD
        cards: list[int] = []
        for happening in state.happenings:
            if (kind := happening.kind) is draw:
                cards += happening.cards
            elif kind is card:
                played.add((happening.face, happening.seat))
        drawn.update(map(game.faces.__getitem__, cards))
        self.drawn_in.update(drawn)
        self.played_in.update({face for face, _seat in played})
        for face, seat in played:
            self.played_by[face, roles[seat]] += 1
            if state.outcome == WINS_WHEN[roles[seat]]:
                self.won_by[face, roles[seat]] += 1

    def keep_end(self, number: int, game: Game) -> None:
        state, has_assassin = game.state, "assassin" in roles_in(game)
        self.ends[
            GameEnd(number, has_assassin, str(state.outcome), state.turn, any(state.gasps))
        ] += 1

    def count_hands(self, game: Game) -> None:
        # A hand is shuffled before every choice from it.
        mixes = [mix for mix in game.state.shuffles if mix.pile == "hand"]
        for seat, role in enumerate(roles_in(game)):
            cards = [card for mix in mixes if mix.holder == seat for card in mix.cards]
            self.held_by.update((face, role) for face in set(map(game.face, cards)))

    def _remember(self, key: tuple[int, str], numbers: list[int]) -> None:
        known = self.examples.get(key, [])
        if len(known) < MOST_EXAMPLES or min(numbers) < known[-1]:
            self.examples[key] = sorted({*known, *numbers})[:MOST_EXAMPLES]

    def add(self, other: Tally) -> None:
        self.decisions += other.decisions
        for name, counts in vars(other).items():
            if isinstance(counts, Counter):
                getattr(self, name).update(counts)
        for key, numbers in other.examples.items():
            self._remember(key, numbers)


def roles_in(game: Game) -> list[str]:
    return [role_of(game.face(card)) for card in game.state.roles]

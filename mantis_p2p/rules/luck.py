"""How a player's role, cards and events compare with chance.

Each draw is held against the cards that were left in its deck just then, any of which was as likely
to be on top. So what players discard, and when a deck is remade, cannot bias the comparison.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import erfc, sqrt
from random import Random
from typing import NamedTuple

from mantis_p2p.rules.cards import ASSASSIN, Card, Pack
from mantis_p2p.rules.game import Game
from mantis_p2p.rules.kinds import EffectKind, HappeningKind
from mantis_p2p.rules.state import NO_FACE

TOPICS = ("role", "cards", "events")
MOST_POINTS = 9
"""For one card, so that no pack can make the sums slow."""
MOST_EXACT = 400
"""Draws whose total is worked out exactly. For more, the normal curve is as good."""

_BY_AMOUNT = (EffectKind.DAMAGE, EffectKind.HEAL, EffectKind.COVER, EffectKind.FORWARD)
_BY_KIND: dict[str, int] = {EffectKind.SLIP: 2, EffectKind.CALL: 3, EffectKind.FAVOUR: 3}
_STAYS = 2


class Drawn(NamedTuple):
    points: int
    deck: Mapping[int, int]
    """How many cards of each number of points could have been drawn, this one among them."""


Draws = dict[str, list[Drawn]]
"""One player's, for each of `TOPICS`."""


@dataclass(frozen=True)
class Luck:
    """The total of some draws, and the chance of each total that they could have had."""

    draws: int
    total: int
    expected: float
    chances: Mapping[int, float]

    @property
    def fewer(self) -> float:
        return sum(chance for total, chance in self.chances.items() if total < self.total)

    @property
    def same(self) -> float:
        return self.chances.get(self.total, 0.0)

    @property
    def more(self) -> float:
        return sum(chance for total, chance in self.chances.items() if total > self.total)

    def percentile(self, lot: str) -> float:
        """From 0 to 100. A place among the ties is drawn by `lot`: any fixed one would bunch up."""
        return 100 * (self.fewer + Random(lot).random() * self.same)


def card_points(card: Card) -> int:
    """What an action card prints of damage, healing, cover and roads forward, and a few extras."""
    points = _STAYS * card.stays
    for effect in card.effects:
        if not effect.when:
            points += effect.amount if effect.do in _BY_AMOUNT else _BY_KIND.get(effect.do, 0)
    return min(MOST_POINTS, points)


def event_harm(pack: Pack, event: Card) -> int:
    """The wounds, steps back, lost cards and afflictions of its mildest outcome."""
    harms = []
    for outcome in (pack.outcomes[index] for index in event.outcomes):
        rest = outcome.back + outcome.lose + (outcome.affliction != NO_FACE)
        harms.append(outcome.active + outcome.partner + rest * (2 if outcome.who == "both" else 1))
    return min(MOST_POINTS, *harms)


def draws_in(game: Game) -> list[Draws]:
    """By seat, as far as the game has gone."""
    pack, players = game.state.pack, game.state.players
    roles = {0: players, 1: 1}  # F1
    found: list[Draws] = [
        {"role": [Drawn(int(game.face(role) == ASSASSIN), roles)], "cards": [], "events": []}
        for role in game.state.roles
    ]
    for seat, drawn in _from_deck(game, "actions", HappeningKind.DRAW, card_points):
        found[seat]["cards"].append(drawn)
    for seat, drawn in _from_deck(
        game, "events", HappeningKind.EVENT, lambda event: event_harm(pack, event)
    ):
        found[seat]["events"].append(drawn)
    return found


def compare(draws: Sequence[Drawn]) -> Luck:
    mean = variance = 0.0
    for _points, deck in draws:
        size = sum(deck.values())
        average = sum(points * count for points, count in deck.items()) / size
        mean += average
        variance += sum((points - average) ** 2 * count for points, count in deck.items()) / size
    chances = _exact(draws) if len(draws) <= MOST_EXACT else _normal(mean, sqrt(variance))
    return Luck(len(draws), sum(drawn.points for drawn in draws), mean, chances)


def _from_deck(
    game: Game, pile: str, kind: str, worth: Callable[[Card], int]
) -> Iterator[tuple[int, Drawn]]:
    state = game.state
    drawer = {
        card: each.seat for each in state.happenings if each.kind == kind for card in each.cards
    }
    for shuffle in state.shuffles:
        if shuffle.pile != pile:
            continue
        from_the_top = range(shuffle.first, shuffle.first + len(shuffle.cards))
        points = [worth(state.pack.cards[game.face(card)]) for card in from_the_top]
        left = Counter(points)
        for card, got in zip(from_the_top, points, strict=True):
            if card in drawer:
                yield drawer[card], Drawn(got, +left)
            left[got] -= 1


def _exact(draws: Sequence[Drawn]) -> dict[int, float]:
    chances = {0: 1.0}
    for _points, deck in draws:
        size = sum(deck.values())
        following: dict[int, float] = {}
        for points, count in deck.items():
            share = count / size
            for total, chance in chances.items():
                following[total + points] = following.get(total + points, 0.0) + chance * share
        chances = following
    return chances


def _normal(mean: float, deviation: float) -> dict[int, float]:
    if not deviation:
        return {round(mean): 1.0}
    totals = range(int(mean - 8 * deviation), int(mean + 8 * deviation) + 3)
    below = [erfc((mean - total + 0.5) / deviation / sqrt(2)) / 2 for total in totals]
    return {total: b - a for total, (a, b) in zip(totals, pairwise(below), strict=False)}

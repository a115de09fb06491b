from bisect import bisect
from collections import Counter
from functools import cache
from math import comb
from random import Random

import pytest

from mantis_p2p.bots import load, play_out
from mantis_p2p.rules import Game, default_pack
from mantis_p2p.rules.game import shuffler
from mantis_p2p.rules.luck import (
    MOST_EXACT,
    TOPICS,
    Drawn,
    card_points,
    compare,
    draws_in,
    event_harm,
)
from tests.protocol.table import SMALL
from tests.rules.playing import random_steps

PACK = default_pack()
ASSASSIN, WITNESS = (Drawn(points, {0: 2, 1: 1}) for points in (1, 0))


def played(seed, order=None):
    rng, players = Random(seed), 2 + seed % 2
    game = Game.new(PACK, players, order or rng, seed % players)
    return draws_in(play_out(game, [load("steady") for _ in range(players)], rng))


@cache
def fair_deals():
    """`steady` keeps good cards and discards poor ones, and its games end when its luck does."""
    return [played(seed) for seed in range(300)]


def is_uniform(percentiles):
    """By Kolmogorov and Smirnov's test, at p = 0.001."""
    ranked, n = sorted(percentiles), len(percentiles)
    return max(abs(bisect(ranked, each) / n - each / 100) for each in ranked) < 1.95 / n**0.5


@pytest.mark.slow
@pytest.mark.parametrize("topic", TOPICS)
def test_percentiles_are_uniform_over_fair_deals(topic):
    seats = [draws[topic] for game in fair_deals() for draws in game if draws[topic]]
    assert is_uniform([compare(each).percentile(str(at)) for at, each in enumerate(seats)])


@pytest.mark.slow
@pytest.mark.parametrize("topic", TOPICS)
def test_hundreds_of_fair_games_add_up_to_nothing_odd(topic):
    luck = compare([drawn for game in fair_deals() for draws in game for drawn in draws[topic]])
    assert 0.1 < luck.percentile("") < 99.9


@pytest.mark.slow
def test_a_deck_that_leans_is_not_uniform():
    def leaning(rng):
        def order(need, faces):
            if need.pile != "actions":
                return shuffler(rng)(need, faces)
            keys = [rng.random() + 0.05 * card_points(PACK.cards[face]) for face in faces]
            return sorted(range(len(faces)), key=keys.__getitem__)

        return order

    seats = [draws for seed in range(30) for draws in played(seed, leaning(Random(seed)))]
    assert not is_uniform([compare(draws["cards"]).percentile("") for draws in seats])


def test_each_draw_is_held_against_the_deck_as_it_then_was_even_once_it_is_remade():
    checked, remade = 0, False
    for seed in range(6):
        before = None
        for game in random_steps(seed, 3, SMALL, liked=("discard", "card", "stay")):
            drawn = [draws["cards"] for draws in draws_in(game)]
            deck = game.state.decks["actions"]
            left = Counter(card_points(SMALL.cards[game.face(card)]) for card in deck)
            if before and before[1]:
                new = [
                    d for old, now in zip(before[0], drawn, strict=True) for d in now[len(old) :]
                ]
                checked += bool(new)
                assert not new or before[1] in [each.deck for each in new]
            before = drawn, left
        remade |= any(each.kind == "reshuffle_actions" for each in game.state.happenings)
        for seat, draws in enumerate(draws_in(game)):
            own = [each for each in game.state.happenings if each.seat == seat]
            assert len(draws["cards"]) == sum(each.amount for each in own if each.kind == "draw")
            assert len(draws["events"]) == sum(each.kind == "event" for each in own)
    assert remade and checked > 20


def test_roles_follow_the_binomial_law():
    luck = compare([ASSASSIN] * 2 + [WITNESS] * 17)
    chances = [comb(19, k) * 2 ** (19 - k) / 3**19 for k in range(20)]
    assert (luck.total, luck.expected) == (2, pytest.approx(19 / 3))
    assert [luck.fewer, luck.same, luck.more] == pytest.approx(
        [sum(chances[:2]), chances[2], sum(chances[3:])]
    )


def test_past_the_exact_limit_the_normal_curve_is_within_half_a_point():
    n = MOST_EXACT + 1
    for k in (110, 125, 134, 150):
        luck = compare([ASSASSIN] * k + [WITNESS] * (n - k))
        exact = sum(comb(n, fewer) * 2 ** (n - fewer) for fewer in range(k)) / 3**n
        assert luck.fewer == pytest.approx(exact, abs=0.005)
        assert luck.fewer + luck.same + luck.more == pytest.approx(1)


@pytest.mark.parametrize("n", [3, MOST_EXACT + 1])
def test_a_deck_of_equal_cards_leaves_nothing_to_chance(n):
    assert compare([Drawn(2, {2: 5})] * n).same == 1


def test_worth_and_harm_are_read_from_the_card():
    worth = {
        "Switchblade": 2, "Press Pass": 2, "Unmarked Vial": 2, "Snub Revolver": 3,
        "Old Friend's Number": 3, "Side Alley": 2, "Sidelong Glance": 0,
    }  # fmt: skip
    harm = {
        "Chopper Squad": 8,
        "Roadblock": 6,
        "Crooked Patrolman": 2,
        "Razor Man": 3,
        "Alley Cat": 0,
    }
    assert {name: card_points(PACK.card(name)) for name in worth} == worth
    assert {name: event_harm(PACK, PACK.card(name)) for name in harm} == harm

from collections import Counter

import pytest

from mantis_p2p.bots import BotError
from mantis_p2p.bots.arena.batch import ArenaPlan, play_batch
from mantis_p2p.bots.arena.tally import Tally, wilson
from mantis_p2p.bots.arena.workers import on_cores
from mantis_p2p.bots.loading import BotFactory
from tests.bots.authors import BRIEF_PACK, write_bot
from tests.rules.scene import PLAIN, Scene


def plan(*specs, players=2, pack=PLAIN, seed=0, **limit):
    return ArenaPlan(tuple(map(BotFactory.read, specs)), players, seed, pack.encoded, **limit)


@pytest.mark.parametrize(("bots", "players"), [(1, 3), (2, 2), (2, 3), (3, 3), (4, 2)])
def test_each_bot_has_each_seat_equally_often_and_none_is_left_out_needlessly(bots, players):
    lineups = plan(*["random"] * bots, players=players).lineups
    seats = Counter(place for lineup in lineups for place in enumerate(lineup))
    assert (len(seats), len(set(seats.values()))) == (bots * players, 1)
    assert {len(set(lineup)) for lineup in lineups} == {min(bots, players)}


def test_a_game_is_the_same_in_any_batch_even_for_a_bot_that_uses_the_module_random(tmp_path):
    path = write_bot(
        tmp_path / "dice.py", "import random", "return random.choice(decision.options)"
    )
    run, parts = plan(path, "random"), Tally()
    for numbers in (range(7, 12), range(1, 7), range(1)):
        parts.add(play_batch(run, numbers))
    assert (
        parts == play_batch(run, range(12)) != play_batch(plan(path, "random", seed=1), range(12))
    )


def test_the_tally_credits_a_win_to_the_bot_its_role_and_the_cards_that_it_played():
    scene = Scene("Gun", "Knife", assassin=1, wounds=[7, 0])
    scene.do("main_play", "", "play Knife").do("target", "seat0").until(None)
    tally = Tally()
    tally.count(scene.game, (5, 2))
    assert tally.outcomes == {(True, "assassin"): 1}
    assert tally.seats == {(5, "witness"): 1, (2, "assassin"): 1}
    assert +tally.wins == {(2, "assassin"): 1}
    drawn = {PLAIN.cards[face].name for face in tally.drawn_in}
    assert drawn == {"Gun", "Knife", "Blank", "Favour"}
    assert tally.played_in == tally.played_by == tally.won_by == {PLAIN.card("Knife").face: 1}


def test_the_median_is_the_lower_of_the_middle_two():
    assert Tally(turns=Counter([9, 1, 5])).median_turns == 5
    assert Tally(turns=Counter([9, 1, 5, 7])).median_turns == 5


@pytest.mark.parametrize(("wins", "games"), [(0, 20), (81, 263), (29, 29)])
def test_each_end_of_an_interval_lies_1_96_of_its_own_standard_errors_away(wins, games):
    low, high = wilson(wins, games)
    assert low < high
    for end in (low, high):
        error = (end * (1 - end) / games) ** 0.5
        assert abs(wins / games - end) == pytest.approx(1.96 * error, abs=1e-5)


def test_a_bot_that_spins_is_named_with_its_line_and_game(tmp_path):
    path = write_bot(tmp_path / "spin.py", "while decision.kind == 'brief': pass")
    with pytest.raises(BotError) as caught:
        list(on_cores(plan(path, pack=BRIEF_PACK, seed=4, time_limit=1), 3, 1))
    told = str(caught.value)
    assert told.startswith(f'{path}:4: The bot {path} failed at the decision "brief" of turn 1.')
    assert told.endswith("(game 1 of --seed 4)")

from collections import Counter
from itertools import permutations
from math import log10
from random import Random

import pytest

from mantis_p2p.bots.arena.intervals import paired, wilson
from mantis_p2p.bots.arena.ratings import rate
from mantis_p2p.bots.arena.tally import Match


@pytest.mark.parametrize(("wins", "games"), [(0, 20), (81, 263), (29, 29)])
def test_each_end_of_an_interval_lies_1_96_of_its_own_standard_errors_away(wins, games):
    low, high = wilson(wins, games)
    assert low < high
    for end in (low, high):
        error = (end * (1 - end) / games) ** 0.5
        assert abs(wins / games - end) == pytest.approx(1.96 * error, abs=1e-5)


@pytest.mark.parametrize(("better", "worse"), [(0.1, 0.1), (0.2, 0.05), (0.03, 0.3)])
def test_a_paired_interval_holds_the_true_difference_19_times_in_20(better, worse):
    rng, held = Random(0), 0
    for _run in range(1000):
        deals = Counter(rng.choices("+-=", [better, worse, 1 - better - worse], k=150))
        low, high = paired(deals["+"], deals["-"], 150)
        held += low <= better - worse <= high
    assert 930 <= held <= 975


def test_no_differences_do_not_look_exact():
    low, high = paired(0, 0, 100)
    assert low == -high < -0.01


def test_a_gap_in_ratings_is_elos_whichever_role_has_the_advantage():
    """The first has odds of 9 as a witness and of 1 as the assassin, which is 3 with neither."""
    matches = {
        Match(1, (0,), "witnesses"): 9000,
        Match(1, (0,), "assassin"): 1000,
        Match(0, (1,), "witnesses"): 400,
        Match(0, (1,), "draw"): 200,
        Match(0, (1,), "assassin"): 400,
        Match(None, (0, 1), "nobody"): 5000,
    }
    first, second = rate(matches, 2)
    assert first.points - second.points == pytest.approx(400 * log10(3), abs=0.5)
    assert first.points + second.points == pytest.approx(3000)


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3])
def test_an_interval_holds_the_true_rating_19_times_in_20(players):
    rng, truth, held = Random(players), (1350, 1450, 1550, 1650), 0
    lineups = list(permutations(range(4), players))
    for _run in range(150):
        matches = Counter()
        for lineup in rng.choices(lineups, k=300):
            assassin, witnesses = (None, lineup) if rng.random() < 0.3 else (lineup[0], lineup[1:])
            lead = sum(truth[bot] for bot in witnesses) / len(witnesses)
            lead -= 1600 if assassin is None else truth[assassin] - 70
            won = rng.random() < 1 / (1 + 10 ** (-lead / 400))
            matches[Match(assassin, tuple(sorted(witnesses)), "witnesses" if won else "")] += 1
        held += sum(
            r.low <= true <= r.high for r, true in zip(rate(matches, 4), truth, strict=True)
        )
    assert 0.92 <= held / 600 <= 0.98


def test_a_bot_that_never_loses_or_never_plays_has_a_finite_rating():
    sweep = {Match(0, (1,), "assassin"): 10**8, Match(1, (0,), "witnesses"): 10**8}
    best, worst, idle = rate(sweep, 3)
    assert -4000 < worst.points < idle.points < best.points < 7000
    assert idle.high - idle.low > 1000

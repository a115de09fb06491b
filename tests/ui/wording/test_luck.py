import pytest

from mantis_p2p.rules.luck import Drawn
from mantis_p2p.ui.wording.luck import comparisons, how_often, luck_lines


def lines(role=(), cards=(), events=()):
    """Cards and events are each 0 or 1, at even odds."""
    draws = {
        "role": [Drawn(points, {0: 2, 1: 1}) for points in role],
        "cards": [Drawn(points, {0: 1, 1: 1}) for points in cards],
        "events": [Drawn(points, {0: 1, 1: 1}) for points in events],
    }
    return [" ".join(line.split()) for line in luck_lines(["Ada"], [comparisons(draws)])][1:]


def test_roles_over_many_games():
    assert lines(role=[1] * 2 + [0] * 17)[:2] == [
        "Role fewer [#...................] more unusual",
        "The assassin in 2 of 19 games; this or fewer happens 1 time in 40.",
    ]


def test_one_role_is_only_given_its_odds():
    assert lines(role=[0])[0] == "Role Witness, which happens 2 times in 3."


def test_little_worth_is_bad_luck_and_little_harm_is_good_luck():
    *figures, _about, warning = lines(cards=[0] * 10, events=[0] * 4)
    assert figures == [
        "Cards worse [#...................] better very unlucky",
        "10 drawn, worth 0 (average 5); this or fewer happens 1 time in 1000.",
        "Events worse [..................##] better lucky",
        "4 drawn, with harm 0 (average 2); this or fewer happens 1 time in 16.",
    ]
    assert "of these 2, expect one that happens only 1 time in 4." in warning


def test_the_picture_marks_every_deal_that_ties():
    assert lines(cards=[0, 1])[0] == "Cards worse [.....##########.....] better ordinary"


@pytest.mark.parametrize(
    ("chance", "words"),
    [
        (1, "nearly always"), (0.94, "9 times in 10"), (0.75, "3 times in 4"), (0.5, "1 time in 2"),
        (0.3, "3 times in 10"), (0.17, "1 time in 6"), (1 / 1234, "1 time in 1200"),
        (0, "less than 1 time in a million"),
    ],
)  # fmt: skip
def test_odds_are_round_numbers(chance, words):
    assert how_often(chance) == words

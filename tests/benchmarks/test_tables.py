"""Figures against their aims, and their place on a page."""

from benchmarks.tables import gain, lead, rewritten


def measures(text):
    """The first cell of each row that has figures for two players and three."""
    return [row.split("|")[1] for row in text.splitlines() if row.count("|") == 5]


def test_a_lead_must_be_large_enough_and_beyond_chance():
    assert lead("", [True] * 100, [True] * 80 + [False] * 20, 10).holds
    assert not lead("", [True] * 100, [True] * 95 + [False] * 5, 10).holds
    assert not lead("", [True] * 4, [True] * 3 + [False], 10).holds


def test_a_gain_past_its_limit_is_missed():
    assert gain("", [True] * 100, [True] * 96 + [False] * 4, 5).holds
    assert not gain("", [True] * 100, [True] * 94 + [False] * 6, 5).holds


def test_only_the_named_table_is_rewritten():
    page = "a\n<!-- one -->\nold\n<!-- end -->\n<!-- two -->\nkept\n<!-- end -->\n"
    assert rewritten(page, "one", "new") == page.replace("old", "new")

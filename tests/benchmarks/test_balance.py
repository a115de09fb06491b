"""The balance tables, with tiny counts."""

import pytest

from benchmarks import balance


@pytest.mark.slow
def test_every_row_is_measured_and_a_trial_run_leaves_the_page_alone(capsys, monkeypatch):
    monkeypatch.setattr(balance.Detective, "play_outs", 2)
    page = balance.PAGE.read_text(encoding="utf-8")
    status = balance.main(["--scale", "0.001", "--jobs", "1"])
    printed = capsys.readouterr().out

    def measures(text):
        return [row.split("|")[1] for row in text.splitlines() if row.count("|") == 5]

    assert measures(printed) == measures(page)
    assert status == ("**missed**" in printed)
    assert balance.PAGE.read_text(encoding="utf-8") == page


@pytest.mark.slow
def test_a_module_is_measured_by_its_own_rows_too(capsys):
    modules = ["--with", "hard-night", "--with", "evidence"]
    balance.main(["--scale", "0.001", "--jobs", "1", *modules])
    printed = capsys.readouterr().out
    assert all(row in printed for row in ("45–65%", "a last gasp", "by the Favour", "(standard: "))
    assert "<!-- game evidence hard-night -->" in balance.MODULES_PAGE.read_text(encoding="utf-8")


def test_a_lead_must_be_large_enough_and_beyond_chance():
    assert balance.lead("", [True] * 100, [True] * 80 + [False] * 20, 10).holds
    assert not balance.lead("", [True] * 100, [True] * 95 + [False] * 5, 10).holds
    assert not balance.lead("", [True] * 4, [True] * 3 + [False], 10).holds


def test_only_the_named_table_is_rewritten():
    page = "a\n<!-- one -->\nold\n<!-- end -->\n<!-- two -->\nkept\n<!-- end -->\n"
    assert balance.rewritten(page, "one", "new") == page.replace("old", "new")

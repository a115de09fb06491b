"""The balance tables, with tiny counts."""

import pytest

from benchmarks import balance
from tests.benchmarks.test_tables import measures


@pytest.mark.slow
def test_every_row_is_measured_and_a_trial_run_leaves_the_page_alone(capsys, monkeypatch):
    monkeypatch.setattr(balance.Detective, "play_outs", 2)
    page = balance.PAGE.read_text(encoding="utf-8")
    status = balance.main(["--scale", "0.001", "--jobs", "1"])
    printed = capsys.readouterr().out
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

"""The measures of table talk, over a few games."""

from collections import Counter
from random import Random

import pytest

from benchmarks import talk
from mantis_p2p import Statement
from mantis_p2p.bots import Steady


@pytest.mark.slow
def test_the_aims_hold_and_a_trial_run_leaves_the_page_alone(capsys):
    page = talk.PAGE.read_text(encoding="utf-8")
    assert talk.main(["--games", "24"]) == 0
    for row in capsys.readouterr().out.splitlines():
        assert "|".join(row.split("|")[:3]) in page
    assert talk.PAGE.read_text(encoding="utf-8") == page


@pytest.mark.slow
def test_the_twin_catches_a_tell_and_a_deaf_bot_meets_few_requests():
    class Telltale(Steady):
        def hear_statement(self, view, seat, statement):
            if seat == talk.PERSON:
                self.state(Statement("thank" if view.role == "assassin" else "agree"))

    missed = [name for name, _aim, _figure, holds in talk.measure(20, 1, Telltale) if not holds]
    assert missed[0].startswith("Lines that a twin") and missed[-1].startswith("Requests")


def test_the_regression_finds_a_small_tell_and_none_in_noise():
    rng = Random(0)
    seen = [talk.Seen(rng.random() < 0.3) for _row in range(2000)]

    def told(shift):
        def words(each):
            return Counter(thanks=rng.gauss(shift * each.is_assassin, 1))

        return talk.gain(seen, lambda each: Counter(turns=1), words)

    assert told(0.5)[0] > told(0.5)[1] and told(0)[0] < told(0)[1]

"""Training, and the measures of the built-in bots, with tiny counts."""

import json
from pathlib import Path

import pytest

from benchmarks import opponents, tells, train
from benchmarks.league.games import Entrant
from benchmarks.league.trials import Trials
from mantis_p2p.bots import Detective, Steady
from mantis_p2p.bots.builtin.experience import experience
from mantis_p2p.rules import Option
from tests.benchmarks.test_tables import measures
from tests.needs import need

pytestmark = pytest.mark.slow


@pytest.fixture
def history():
    need((Path(__file__).parents[2] / ".git").exists(), "a git clone, for the released bots")


def test_every_row_is_measured_and_a_trial_run_leaves_the_page_alone(capsys, monkeypatch, history):
    monkeypatch.setattr(Detective, "play_outs", 2)
    page = opponents.PAGE.read_text(encoding="utf-8")
    tells.main(["--scale", "0.01", "--jobs", "1"])
    opponents.main(["--scale", "0.001", "--jobs", "1"])
    assert measures(capsys.readouterr().out) == measures(page)
    assert opponents.PAGE.read_text(encoding="utf-8") == page


class Dawdler(Steady):
    def _move(self, view, decision):
        if self.assassin and view.turn <= view.players:
            return Option("stay")
        return super()._move(view, decision)


class Grateful(Steady):
    def hear_statement(self, view, seat, statement):
        if view.role == "assassin" and seat == 0:
            self.state(type(statement)("thank"))


@pytest.mark.parametrize(("bot", "deed"), [(Dawdler, "stay"), (Grateful, "says thank")])
def test_the_finder_finds_a_tell_in_deeds_and_in_talk(bot, deed):
    plainest = tells.tally_of(Trials(2, 1, 1), Entrant(bot), 40).tells()[0]
    assert plainest.deed.startswith(deed) and plainest.ratio > tells.MOST_RATIO


def test_training_moves_the_policy_and_repeats_for_any_number_of_jobs(tmp_path, history):
    for jobs in "12":
        train.main(["--generations=2", "--pairs=12", "--jobs", jobs, f"--out={tmp_path / jobs}"])
    once, again = (json.loads((tmp_path / jobs).read_bytes()) for jobs in "12")
    assert once == again
    start = type(experience().policy.witness)()._asdict()
    assert once["witness"].keys() == start.keys() and once["witness"] != start
    assert once["judges"].keys() == experience().judges.keys()

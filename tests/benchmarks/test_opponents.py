"""Training, and the measures of the built-in bots, with tiny counts."""

import json
from itertools import count
from pathlib import Path

import numpy as np
import pytest

from benchmarks import opponents, tells, train
from benchmarks.league.games import Entrant
from benchmarks.league.trials import Trials
from benchmarks.training import roles
from benchmarks.training.field import study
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
        sizes = "--generations=2", "--pairs=12", "--games=50"
        train.main([*sizes, "--jobs", jobs, f"--out={tmp_path / jobs}"])
    once, again = (json.loads((tmp_path / jobs).read_bytes()) for jobs in "12")
    assert once == again
    start = type(experience().policy.witness)()._asdict()
    assert once["witness"].keys() == start.keys() and once["witness"] != start
    assert once["judges"].keys() == experience().judges.keys()
    assert np.shape(once["roles"]["kinds"]) == np.shape(experience().roles.kinds)


def test_the_detective_can_be_trained_alone(tmp_path, history):
    train.main(["--generations=0", "--games=50", "--jobs=1", f"--out={tmp_path / 'new'}"])
    new, stored = (json.loads(path.read_bytes()) for path in (tmp_path / "new", train.STORED))
    assert {name for name in stored if new[name] != stored[name]} == {"judges", "roles"}


def studied_turns():
    """Of a game of three, as a batch of one."""
    games = (study(str(seed), experience().policy, experience().clues) for seed in count())
    turns = next(g.turns for g in games if g.turns and g.turns.seats.max() == 2)
    return roles.Turns(*[np.array([each], float) for each in turns[:-1]], [turns.assassin])


def test_the_role_model_is_trained_as_it_is_played(history):
    batch, model, loss = studied_turns(), experience().roles, 0.0
    scores = np.zeros((3, len(model.kinds)))
    for described, seats, evidence in zip(*[each[0] for each in batch[:-1]], strict=True):
        scores[seats.astype(int)] += [model.scores(turn) for turn in described]
        odds = np.exp([*(evidence + [model.log_odds(each) for each in scores]), 0])
        loss -= np.log(odds[batch.assassin[0]] / odds.sum()) / roles.BATCH
    assert roles.loss_and_slopes([*map(np.array, model)], batch)[0] == pytest.approx(loss)


def test_the_slopes_of_the_role_model_are_those_of_its_loss(history):
    batch, layers = studied_turns(), [*map(np.array, experience().roles)]
    loss, slopes = roles.loss_and_slopes(layers, batch)
    for layer, slope in zip(layers, slopes, strict=True):
        layer += (step := np.random.default_rng(0).normal(0, 1e-8, layer.shape))
        before, loss = loss, roles.loss_and_slopes(layers, batch)[0]
        assert loss - before == pytest.approx((slope * step).sum(), rel=1e-3)

"""How `detective` reads the others."""

from functools import cache
from math import log

import pytest

from mantis_p2p.bots import load, play_game
from mantis_p2p.bots.builtin.deduction import Deduction
from mantis_p2p.bots.builtin.experience import RoleModel, experience, is_attack
from mantis_p2p.bots.builtin.suspicion import Suspicion
from mantis_p2p.bots.builtin.talk.opinions import reasons
from mantis_p2p.bots.builtin.talk.testimony import DISTRUST
from mantis_p2p.talk import Reason
from tests.rules.scene import Scene


@cache
def game_of(seed):
    return play_game([load("steady") for _ in range(2 + seed % 2)], seed=seed)


def read(kind, view, until=None):
    reading = kind(view.players, experience().clues)
    reading.update(view, until)
    return reading


def before_any_attack(view):
    return next((n for n, fact in enumerate(view.happenings) if is_attack(fact)), None)


@pytest.fixture
def suspects_everyone(monkeypatch):
    """A model that would add 9 to the log odds for each turn."""
    monkeypatch.setattr(RoleModel, "scores", lambda model, turn: [9.0, 0.0])


@pytest.mark.slow
def test_it_names_the_assassin_better_than_the_clues_alone():
    surprise = {Suspicion: 0.0, Deduction: 0.0}
    for game in map(game_of, range(120)):
        view, opened = game.view(0), game.open_view()
        roles = [opened.role_of(seat) for seat in range(view.players)]
        for kind in surprise if view.role == "witness" else ():
            chances = read(kind, view, before_any_attack(view)).chances(0)
            truth = chances[roles.index("assassin")] if "assassin" in roles else 1 - sum(chances)
            surprise[kind] -= log(truth)
    assert surprise[Deduction] < 0.9 * surprise[Suspicion]


@pytest.mark.parametrize("seed", [0, 1])
def test_it_knows_what_the_others_make_of_the_game(seed):
    view = game_of(seed).view(0)
    plain, closer = (read(kind, view, before_any_attack(view)) for kind in (Suspicion, Deduction))
    assert closer.evidence[0] == plain.evidence[0] and closer.evidence[1] != plain.evidence[1]
    assert closer.uncorrected().evidence == pytest.approx(plain.evidence)


def test_the_stored_model_fits_the_turns_that_are_described(monkeypatch):
    widths, model = set(), experience().roles
    monkeypatch.setattr(RoleModel, "scores", lambda _model, turn: widths.add(len(turn)) or [0, 0])
    read(Deduction, game_of(1).view(0))
    assert widths == {len(row) for row in model.hidden}
    assert widths == {len(row) - len(model.hidden) for row in model.kinds}


def correction(scene):
    view = scene.until("move").game.view(1)
    return read(Deduction, view).evidence[0] - read(Suspicion, view).evidence[0]


def test_the_model_may_move_the_odds_only_so_fast_and_so_far(suspects_everyone):
    scene = Scene(events=["Calm"] * 6)
    assert [correction(scene.do("main_play")) for _turn in range(5)] == pytest.approx(
        [1, 2, 3, 3, 3]
    )


def test_it_stops_at_the_first_attack(suspects_everyone):
    scene = Scene("", "Knife", events=["Calm"] * 4).do("main_play")
    scene.do("main_play", "play Knife").do("target", "seat0").do("main_play")
    assert correction(scene) == pytest.approx(1)


def test_a_turn_that_the_model_held_against_a_player_is_given_as_a_reason(suspects_everyone):
    view = Scene(events=["Calm"] * 2).do("main_play").until("move").game.view(1)
    assert reasons(read(Deduction, view), 0, against=True)[0] == Reason("odd_play", 1)


def test_it_keeps_its_deductions_to_itself_until_it_warns(suspects_everyone):
    scene, bot = Scene("", "Tap", events=["Calm"] * 6), load("detective")
    sure_and_friendly = []
    for _turn in range(3):
        view = scene.do("move", "forward").do("main_play").until("move").game.view(1)
        bot._watch_table(view, ())
        is_friendly = bot._conversation._opinions.trusts(0)
        sure_and_friendly.append((bot.suspicion.evidence[0] > DISTRUST, is_friendly))
    assert (True, True) in sure_and_friendly and sure_and_friendly[-1] == (True, False)
    warning = bot._unsent[0]
    assert (warning.kind, warning.reason.kind) == ("warn", "odd_play")

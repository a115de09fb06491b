"""What is put down to inexperience, and what never is."""

from random import Random

import pytest

from mantis_p2p.bots import load
from mantis_p2p.bots.builtin.allowance import holding_back
from mantis_p2p.bots.builtin.suspicion import Suspicion
from tests.rules.scene import PLAIN, Scene

WEIGHTS = {"stay": 0.5, "lie": 3.0, "attack": 4.0}
STAYS = 4


def after_staying(main_play, events=()):
    """Seat 0 stays put in each of its turns, and makes the same main play in every turn."""
    scene = Scene("Knife", events=[*["Calm"] * 2 * STAYS, *events])
    for _round in range(STAYS):
        scene.do("main_play", main_play).do("main_play", "", main_play)
    return scene


def evidence(scene):
    reading = Suspicion(2, WEIGHTS)
    reading.update(scene.until("move").game.view(1))
    return reading.evidence[0]


def test_small_signs_count_for_less_against_one_who_keeps_discarding():
    assert evidence(after_staying("play Blank")) > 0.95 * STAYS * WEIGHTS["stay"]
    assert 0 < evidence(after_staying("discard Blank")) < 0.45 * STAYS * WEIGHTS["stay"]


def test_a_lie_and_an_attack_are_excused_in_nobody():
    liar = after_staying("discard Blank", ["Gang"]).do("brief", "Fumes").do("outcome", "0/2")
    assert evidence(liar) > WEIGHTS["lie"]
    killer = after_staying("discard Blank").do("main_play", "play Knife").do("target", "seat1")
    assert evidence(killer) > WEIGHTS["attack"]


def bot_beside(main_play, name="steady"):
    """The witness in seat 1, once seat 0 has stayed put and made this main play all along."""
    view = after_staying(main_play).until("move").game.view(1)
    bot = load(name)
    bot.rng = Random(0)
    bot.observe(view)
    return bot, view


def worth_of(card, bot, view):
    return bot.keep(view, [PLAIN.card(card)])[PLAIN.card(card)]


@pytest.mark.parametrize("card", ["Bandage", "Tap", "Favour"])
def test_beside_one_who_holds_back_steady_keeps_what_answers_an_attack(card):
    wary, calm = bot_beside("discard Blank"), bot_beside("play Blank")
    assert worth_of(card, *wary) > worth_of(card, *calm) + 1
    assert worth_of("Wall", *wary) == worth_of("Wall", *calm)


@pytest.mark.parametrize("name", ["rookie", "steady"])
def test_it_needs_more_proof_to_call_on_one_who_holds_back(name):
    (wary, view), (calm, same) = bot_beside("discard Blank", name), bot_beside("play Blank", name)
    assert 1 > wary.enough_to_call(view) > calm.enough_to_call(same)


def test_one_who_discards_but_helps_is_not_holding_back():
    assert holding_back(small_signs=1, habits=4) == 1
    assert holding_back(small_signs=-1, habits=4) == holding_back(small_signs=1, habits=1) == 0

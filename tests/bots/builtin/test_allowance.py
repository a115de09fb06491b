"""What is put down to inexperience, and what never is."""

from mantis_p2p.bots.builtin.suspicion import Suspicion
from tests.rules.scene import Scene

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

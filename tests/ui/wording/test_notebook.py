"""The notebook holds what one seat has seen, and nothing else."""

from random import Random

import pytest

from mantis_p2p.talk import Statement, spell
from mantis_p2p.ui.wording import evidence
from mantis_p2p.ui.wording.evidence import Spoken
from mantis_p2p.ui.wording.notebook import notebook
from tests.rules.effects.test_second_vocabulary import asked
from tests.rules.playing import random_steps
from tests.rules.scene import Scene
from tests.ui.learner import learnt

NAMES = ("Ann", "Bob", "Cy")
CANNOT_BE = "! The event cannot have been as told."


def page(view, name, chat=()):
    lines = [passage.text for passage in notebook(view, NAMES, chat)] + [""]
    start = next(at for at, line in enumerate(lines) if line.startswith(name))
    return lines[start : lines.index("", start)]


def said(scene, seat, kind, **fields):
    view = scene.game.view(seat)
    return Spoken(len(view.happenings), seat, spell(Statement(kind, **fields), view))


def test_a_sign_is_noted_with_its_odds_for_those_who_saw_it():
    game = asked(assassin=1).do("pick", "0").game
    assert "Turn 1: it says Assassin (odds of 3 to 1)" in page(game.view(0), "Bob")
    assert "Signs of their role" not in page(game.view(None), "Bob")


def test_a_promise_stands_beside_what_was_aimed_and_only_a_timely_revision_replaces_it():
    scene = Scene("Knife", "Knife", events=["Thug"]).do("brief", "4").do("promise", "3")
    chat = [said(scene, 1, "revise", amount=2), said(scene, 1, "offer_cover", amount=1, to=0)]
    assert "Turn 1: promised 4 damage" in page(scene.game.view(0), "Ann")
    scene.do("main_play", "play Knife", "play Knife")
    chat.append(said(scene, 0, "revise", amount=2, turn=1))
    view = scene.until("move").game.view(0)
    assert "Turn 1: promised 4 damage, aimed 2" in page(view, "Ann", chat)
    assert page(view, "Bob", chat)[2:] == [
        "Turn 1: promised 2 damage, aimed 2",
        "Turn 1: “I will give you 1 cover.” Delivered: 0.",
    ]


def test_a_promise_that_the_end_cuts_short_is_not_broken():
    scene = Scene("Knife", events=["Thug"], wounds=[0, 7]).do("brief", "4")
    view = scene.do("main_play", "play Knife").do("target", "seat1").until(None).game.view(0)
    (promise,) = evidence.promises(view, evidence.statements(view, ()))
    assert (promise.given, promise.falls_short) == (None, False)


@pytest.mark.parametrize(("told", "is_marked"), [("Gang", False), ("Sniper", True)])
def test_a_story_that_its_outcome_rules_out_is_marked(told, is_marked):
    scene = Scene("Knife", events=["Gang"]).do("brief", told).do("main_play", "play Knife")
    found = page(scene.until("move").game.view(1), "Ann")
    assert any(f"Said to be {told}" in line and "It is averted." in line for line in found)
    assert (CANNOT_BE in found) == is_marked


def test_harm_and_help_are_booked_to_the_one_who_did_them():
    scene = Scene("Knife", "Bandage", wounds=[3, 0]).do("main_play", "play Knife", "play Bandage")
    view = scene.do("target", "seat1").do("target", "seat0").game.view(0)
    assert page(view, "Ann")[1:] == ["Harm to others", "Turn 1: Bob takes 2 wounds (Knife)."]
    assert page(view, "Bob")[1] == "Help to others" and "Ann mends" in page(view, "Bob")[2]


def test_it_shows_the_event_that_was_glimpsed_and_not_the_one_that_was_not():
    found = " ".join(page(learnt().view, "Bob"))
    assert "You saw Alley Cat" in found and "Hired Muscle" not in found


@pytest.mark.slow
def test_it_reads_the_same_whatever_the_cards_are_that_the_seat_has_not_seen():
    glimpses = 0
    for seed in range(10):
        *_earlier, last = (
            game.view(0)
            for game in random_steps(seed, 2 + seed % 2, liked=("play", "card"))
            if game.ask
        )
        written = notebook(last, NAMES, ())
        assert written == notebook(last.sample(Random(seed)).view(0), NAMES, ())
        glimpses += sum("you glimpsed" in passage.text for passage in written)
    assert glimpses

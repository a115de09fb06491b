"""Which questions a person is spared, and that no secret has a say in it."""

from random import Random

import pytest

from mantis_p2p.rules import View, default_pack, effects, turn
from mantis_p2p.rules.forecast import fewest_for
from mantis_p2p.ui.coach import Lesson
from mantis_p2p.ui.fullscreen.table.chooser import Chooser
from mantis_p2p.ui.shortcuts import Shortcuts
from mantis_p2p.ui.wording.suggestion import suggested_play
from tests.rules.playing import random_steps
from tests.rules.scene import Scene


def no_lesson(decision):
    return None


def asked(scene):
    return scene.game.view(scene.game.ask.seats[0])


def with_every_order(view):
    shortcuts = Shortcuts()
    shortcuts.toggle_walking()
    shortcuts.aim_as_previewed(view, view.pack.cards)
    return shortcuts.answer(view, no_lesson)


@pytest.mark.slow
def test_what_is_skipped_is_legal_and_the_same_whatever_the_hidden_cards_are():
    skipped = set()
    for seed in range(12):
        for game in random_steps(seed, 2 + seed % 2):
            for seat in game.ask.seats if game.ask else ():
                view = game.view(seat)
                redealt = View(view.state, None, {}).sample(Random(seed)).view(seat)
                move = with_every_order(view)
                assert move == with_every_order(redealt)
                if move:
                    view.check(move)
                    skipped.add(game.ask.kind)
    assert skipped == {"draw", "promise", "move", "target"}


def test_a_target_is_asked_for_unless_the_play_was_confirmed_as_previewed():
    view = asked(Scene("Knife", events=["Thug"]).do("main_play", "play Knife").until("target"))
    assert Shortcuts().answer(view, no_lesson) is None
    assert with_every_order(view) == (effects.EVENT,)


@pytest.mark.parametrize(("wounds", "move"), [([2, 1], (0,)), ([1, 2], None)])
def test_care_goes_to_its_player_unless_another_has_more_wounds(wounds, move):
    scene = Scene("Bandage", wounds=wounds).do("main_play", "play Bandage").until("target")
    assert with_every_order(asked(scene)) == move


@pytest.mark.parametrize(
    ("mine", "theirs", "wanted"),
    [("silent", "silent", "Knife Knife"), ("silent", "9", ""), ("0", "silent", "Wall")],
)
def test_after_silence_the_suggested_play_stops_a_threat_that_is_left(mine, theirs, wanted):
    scene = Scene("Wall Knife Knife", events=["Thug"]).do("brief", mine).do("promise", theirs)
    play = suggested_play(scene.until("main_play").game.view(0))
    assert [card.name for card in play] == wanted.split()


@pytest.mark.parametrize(
    ("hand", "event", "wounds", "wanted"),
    [
        ("Bandage Tram", "Calm", [3, 3], "Tram"),
        ("Bandage Bandage Tram", "Calm", [4, 0], "Bandage"),
        ("Bandage Tram", "Calm", [0, 5], "Bandage"),
        ("Wall Wreck", "Calm", [0, 0], ""),
        ("Bandage Alley", "Fog", [5, 0], "Alley"),
        ("Tram Call Wall", "Blast", [0, 0], "Call Tram"),
    ],
)
def test_the_suggested_play_spends_only_what_is_of_use_now(hand, event, wounds, wanted):
    view = Scene(hand, events=[event], wounds=wounds).until("main_play").game.view(0)
    assert [card.name for card in suggested_play(view)] == wanted.split()


def test_a_promise_is_kept_with_the_card_that_a_weapon_builds_on():
    pack = default_pack()
    cans, pipe = pack.card("Row of Ash Cans"), pack.card("Lead Pipe")
    view = next(g for g in random_steps(0, 2) if g.ask.kind == "main_play").view(0)
    assert fewest_for(view.trial(), [pipe, cans], 2) == (cans, pipe)


def test_a_second_card_completes_a_discard_which_can_still_be_taken_back():
    view, sent, soon = Scene("Knife Bandage Wall").until("main_play").game.view(0), [], []
    chooser = Chooser(view, ["Ann", "Bob"], no_lesson, sent.append, Shortcuts(), soon.append)
    names = "Knife", "Bandage", "Wall"
    first, second, third = (str(view.hand.index(view.pack.card(name)) + 1) for name in names)
    for key in "D", first, second:
        chooser.type(key)
    assert chooser.unsent.words == "Discard: Knife, Bandage" and not sent
    chooser.undo()
    assert chooser.unsent is None and len(chooser.picked) == 1
    chooser.type(third)
    soon[-1].send()
    ((action, *slots),) = sent
    discarded = [view.face(view.state.hands[0][slot]).name for slot in slots]
    assert (action, discarded) == (turn.DISCARD, ["Knife", "Wall"])


@pytest.mark.parametrize(
    ("pawns", "wounds", "move"),
    [([0, 0], [0, 4], (turn.FORWARD,)), ([1, 0], [3, 3], (turn.FORWARD,)), ([1, 0], [0, 4], None)],
)
def test_one_who_keeps_walking_is_asked_again_when_ahead_and_someone_is_hurt(pawns, wounds, move):
    assert with_every_order(asked(Scene(pawns=pawns, wounds=wounds).until("move"))) == move


def test_the_draw_is_asked_on_request_and_in_a_lesson():
    view = asked(Scene().do("main_play", "conserve Blank").until("draw"))
    shortcuts = Shortcuts()
    assert shortcuts.answer(view, no_lesson) == (turn.REST_FROM_DECK,)
    assert shortcuts.answer(view, lambda decision: Lesson("Draw.")) is None
    shortcuts.toggle_drawing()
    assert shortcuts.answer(view, no_lesson) is None


def test_no_key_but_p_makes_a_main_play_that_cannot_be_taken_back():
    view = asked(Scene("Knife Knife", events=["Thug"]).do("brief", "3").until("main_play"))
    for key in "0123456789abcdefghijklmnopqrstuvwxyz":
        made, soon = [], []
        chooser = Chooser(view, "AB", no_lesson, made.append, Shortcuts(), soon.append)
        chooser.type(key)
        assert (bool(made), bool(soon)) == (key == "p", key == "k")
        chooser.undo()
        assert (chooser.unsent, chooser.picked, chooser.decision.kind) == (None, [], "main_play")


@pytest.mark.parametrize("players", [2, 3])
def test_a_dying_strike_starts_on_the_killer_and_is_always_asked(players):
    scene = Scene("Knife", *["Knife"] * (players - 1), players=players, wounds=[7, 0, 0][:players])
    scene.do("main_play", "", "play Knife").do("target", "seat0").do("last_gasp", "Knife")
    view = asked(scene.until("target"))
    chooser = Chooser(view, "ABC", no_lesson, print, Shortcuts(), print)
    assert chooser.buttons[chooser.cursor].seat == players - 1
    assert with_every_order(view) is None

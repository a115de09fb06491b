"""`Game.play` refuses an illegal move whole."""

from random import Random

import pytest

from mantis_p2p.rules import IllegalMove, turn
from tests.rules.playing import random_move, random_steps
from tests.rules.scene import Scene


def everything(game):
    copy = game.copy()
    return copy.state, copy.faces, copy.seen


def refuse(scene, rule, *moves):
    before = everything(scene.game)
    with pytest.raises(IllegalMove, match=rule):
        scene.game.play(*moves)
    assert everything(scene.game) == before
    assert scene.until(None).state.outcome


@pytest.mark.parametrize("seat", [0, 1])
def test_a_play_of_two_suits(seat):
    scene = Scene("Knife Vial", "Knife Vial").until("main_play")
    moves = [scene.move(0, "play Knife"), scene.move(1, "play Knife")]
    moves[seat] += scene.move(seat, "play Vial")[1:]
    refuse(scene, "one suit", *moves)


def test_a_last_gasp_of_two_suits():
    scene = Scene("Knife Bandage", events=["Blast"], wounds=[7, 0]).until("last_gasp")
    refuse(scene, "one suit", scene.move(0, "Bandage") + scene.move(0, "Knife"))


def test_an_outcome_that_is_not_on_the_unseen_card():
    scene = Scene(events=["Sniper"]).until("outcome")
    false_one = max(set(scene.game.ask.choices) - set(scene.move(0, "0/2")))
    refuse(scene, "exactly as its card says", (false_one,))


def test_an_assassins_call():
    scene = Scene("Tap", assassin=0).do("main_play", "play Tap Favour").until("favour")
    refuse(scene, "true witness", (1,))


@pytest.mark.parametrize(
    "move", [None, 1, "", "play", (1.0,), ("1",), (None,), ((1,),), {1}, {1: 1}, (turn.PLAY, 0.0)]
)
@pytest.mark.parametrize("kind", ["move", "main_play"])
def test_a_move_that_is_not_a_list_of_whole_numbers(kind, move):
    scene = Scene().until(kind)
    refuse(scene, "whole numbers", *[move] * len(scene.game.ask.seats))


def test_too_few_moves_or_too_many():
    game = Scene().until("main_play").game
    before = everything(game)
    for count in (0, 1, 3):
        with pytest.raises(ValueError, match="one move from each seat"):
            game.play(*[(turn.NOTHING,)] * count)
    assert everything(game) == before


def test_a_move_after_the_end():
    refuse(Scene().until(None), "game is over", (0,))


@pytest.mark.slow
def test_any_numbers_are_refused_whole_or_leave_a_game_that_can_go_on():
    rng, refused = Random(0), set()
    for seed in range(30):
        for game in random_steps(seed, 2 + seed % 2, liked=("play", "card", "forward")):
            for seat in game.ask.seats if game.ask else ():
                moves = {each: random_move(game.view(each), rng) for each in game.ask.seats}
                moves[seat] = list(moves[seat])
                at = rng.randrange(len(moves[seat]) + 1)
                moves[seat][at : at + 1] = [rng.choice(game.ask.choices or range(-1, 8))]
                tried = game.copy()
                try:
                    tried.play(*moves.values())
                except IllegalMove:
                    refused.add(game.ask.kind)
                    assert everything(tried) == everything(game)
                    continue
                while tried.ask and tried.state.turn == game.state.turn:
                    tried.play(*[random_move(tried.view(each), rng) for each in tried.ask.seats])
                assert tried.ask or tried.state.outcome
    assert refused >= {"main_play", "last_gasp", "outcome", "bystander", "brief", "lose"}

import re
from random import Random

import pytest

from mantis_p2p.cli.language import LANGUAGES, speak
from mantis_p2p.rules import Draft, Game, Happening, HappeningKind, default_pack
from mantis_p2p.ui.wording.narration import tell
from mantis_p2p.ui.wording.previews import preview, why_idle
from mantis_p2p.ui.wording.questions import ask, label
from tests.rules.scene import Scene

NAMES = ("Ada\x1b", "Bruno", "Cleo")


def story(game, seat, names=("Ada", "Bruno")):
    view = game.view(seat)
    return [tell(view, happening, names) or "" for happening in view.happenings]


@pytest.mark.parametrize("language", LANGUAGES)
def test_whole_games_are_told_with_no_blank_and_no_two_answers_alike(language):
    speak(["--lang", language])
    for seed in range(6):
        rng, said = Random(seed), []
        game = Game.new(default_pack(), 2 + seed % 2, rng)
        while game.ask:
            moves = []
            for view in map(game.view, game.ask.seats):
                draft, move = Draft(view, rng), None
                while move is None:
                    decision = draft.decision
                    labels = [label(view, decision, option, NAMES) for option in decision.options]
                    assert len(set(labels)) == len(labels)
                    said += [ask(view, decision, NAMES), *labels]
                    option = rng.choice(decision.options)
                    if decision.kind == "play" and option.card:
                        said.append(why_idle(view, option.card, decision.chosen) or "useful")
                        said.append(preview(view, [*decision.chosen, option.card]) or "no effect")
                    move = draft.choose(option)
                moves.append(move)
            game.play(*moves)
        said += filter(None, story(game, 0, NAMES))
        for words in said:
            assert words and words.isprintable()
            assert not re.search(r"[{}]|  | [.,]|\(\)|-1", words), words


def test_every_kind_of_happening_has_a_sentence():
    view = Scene().until(None).game.view(None)
    for kind in HappeningKind:
        assert tell(view, Happening(kind, 0, 1, view.pack.unseen[0], 1), NAMES), kind


def test_an_unseen_event_is_named_only_to_those_who_saw_it():
    game = Scene(events=["Gang"]).do("outcome", "0/2").game
    assert "Gang (threat 2)" in " ".join(story(game, 0))
    for seat in (1, None):
        assert "Ada announces the Unseen event's outcome: Bruno takes 2 wounds." in story(
            game, seat
        )
        assert "Gang" not in " ".join(story(game, seat))


def test_a_discard_is_named_only_to_its_maker():
    game = Scene("Knife Gun").do("main_play", "discard Knife Gun").game
    assert "Ada discards: Knife, Gun." in story(game, 0)
    assert "Ada discards 2 cards." in story(game, 1)


def test_an_old_outcome_is_told_as_it_fell_before_the_mob_closed_in():
    scene = Scene(events=["Blast"]).do("main_play")
    scene.state.mob = 1
    scene.state.tell("mob", amount=1)
    assert "Blast runs its course: Ada takes 1 wound, Bruno takes 1 wound." in story(scene.game, 0)


def test_an_outcome_is_told_once_unless_something_changes_it():
    told = story(Scene("Wall", events=["Blast"]).do("main_play").game, 0)
    assert " ".join(told).count("takes 1 wound") == 2  # once for each of them
    scene = Scene("Wall", events=["Thug"]).do("main_play", "play Wall").do("outcome", "2/0")
    assert "Ada takes 1 wound (Thug)." in story(scene.game, 0)
    scene = Scene(events=["Thug"], dusk=["Square"]).do("move", "forward").do("outcome", "2/0")
    assert "Ada takes 3 wounds (Thug)." in story(scene.game, 0)

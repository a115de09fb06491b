import json
from random import Random

import pytest

from mantis_p2p.bots.exec_requests import BadRequest, reply
from mantis_p2p.rules import DecisionKind, Draft, Option
from tests.rules.playing import random_steps
from tests.rules.scene import PLAIN, Scene

LIKED = [("play", "card", "forward"), ("conserve", "deck")]


def at_the_main_play(*options):
    """Seat 0 holds three knives."""
    view = Scene("Knife Knife Knife", events=["Thug"]).until("main_play").game.view(0)
    draft = Draft(view)
    for option in options:
        draft.choose(option)
    return view, draft.decision


def ask(view, decision, kind, **fields):
    return json.loads(json.dumps(reply({"ask": kind, **fields}, view, decision, seed=1)))


def test_a_forecast_is_the_views():
    view, decision = at_the_main_play()
    names = ["Knife", "Favour", "Knife"]
    told = ask(view, decision, "forecast", cards=names)["cards"]
    assert [(each["card"]["name"], each["idle"], each["amounts"]) for each in told] == [
        (each.card.name, each.idle, each.amounts)
        for each in view.forecast([*map(PLAIN.card, names)])
    ]
    assert told[0]["amounts"]["damage"] > 0


def test_every_option_is_tried_in_the_same_games_and_another_seed_gives_others():
    view, decision = at_the_main_play()

    def roles(**fields):
        games = ask(view, decision, "play_outs", games=12, turns=1, bot="random", **fields)["games"]
        return [game["roles"] for game in games]

    assert roles(option=0) == roles(option=1) != roles(option=0, seed=1)
    assert len({tuple(each) for each in roles(option=0)}) == 2


def test_a_whole_play_is_the_same_whether_it_is_asked_for_at_its_start_or_part_way():
    knife, fields = (
        Option("card", PLAIN.card("Knife")),
        {"games": 8, "turns": 1, "roles": ["witness"] * 2},
    )
    view, decision = at_the_main_play()
    whole = ask(view, decision, "play_outs", option=0, cards=["Knife"] * 3, **fields)
    nothing = ask(view, decision, "play_outs", option=len(decision.options) - 1, **fields)
    view, decision = at_the_main_play(Option("play"), knife)
    second = decision.options.index(knife)
    assert ask(view, decision, "play_outs", option=second, cards=["Knife"], **fields) == whole
    assert {(game["turn"], game["outcome"]) for game in whole["games"]} == {(view.turn + 1, None)}
    assert not any(sum(game["wounds"]) for game in whole["games"])
    assert any(sum(game["wounds"]) for game in nothing["games"])


def test_games_are_played_to_their_end_with_the_roles_that_are_asked_for():
    view, decision = at_the_main_play()
    fields = {"option": 0, "games": 6, "bot": "random"}
    told = ask(view, decision, "play_outs", roles=[None, "assassin"], **fields)
    assert [game["roles"] for game in told["games"]] == [["witness", "assassin"]] * 6
    assert all(game["won"] == (game["outcome"] == "witnesses") for game in told["games"])
    assert all(game["outcome"] for game in told["games"])
    assert told["wins"] == sum(game["won"] for game in told["games"])
    assert ask(view, decision, "play_outs", roles=["assassin", None], **fields)["games"] == []


@pytest.mark.slow
def test_any_option_of_any_decision_can_be_tried_and_the_view_stays_as_it_was():
    rng, kinds = Random(1), set()
    for seed in range(8):
        for game in random_steps(seed, 2 + seed % 2, liked=LIKED[seed // 4]):
            for seat in game.ask.seats if game.ask else ():
                draft, move = Draft(view := game.view(seat), rng), None
                while move is None:
                    decision, index = draft.decision, rng.randrange(len(draft.decision.options))
                    if decision.kind not in kinds or rng.random() < 0.1:
                        told = ask(view, decision, "play_outs", option=index, games=1, turns=1)
                        assert len(told["games"]) == 1
                    kinds.add(decision.kind)
                    move = draft.choose(decision.options[index])
                assert view == game.view(seat)
    assert kinds == set(DecisionKind)


TRY = {"ask": "play_outs", "option": 0, "games": 1}


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ({"ask": "hands"}, '"ask" must be one of: forecast, play_outs'),
        ({"ask": []}, '"ask" must be one of'),
        ({"ask": "forecast"}, '"cards" must be a list of at most 7'),
        ({"ask": "forecast", "cards": ["Knife"] * 8}, "at most 7"),
        ({"ask": "forecast", "cards": ["Thug"]}, "no action card named 'Thug'"),
        ({"ask": "forecast", "cards": [{}]}, "no action card named {}"),
        ({"ask": "forecast", "cards": [], "last_gasp": 1}, "true or false"),
        (TRY | {"game": 5}, 'no field "game"'),
        (TRY | {"option": -1}, '"option" must be a whole number from 0 to 3'),
        (TRY | {"games": 1001}, "from 1 to 1000"),
        (TRY | {"games": True}, '"games" must be'),
        (TRY | {"turns": 0}, '"turns" must be'),
        (TRY | {"seed": 0.5}, '"seed" must be'),
        (TRY | {"bot": "exec:sh"}, '"bot" must be one of: steady, random'),
        (TRY | {"roles": ["witness"]}, "for each seat"),
        (TRY | {"roles": [[], "spy"]}, "for each seat"),
        (TRY | {"cards": []}, "a legal way to finish"),
        (TRY | {"cards": ["Knife"] * 4}, "a legal way to finish"),
        (TRY | {"option": 3, "cards": ["Knife"]}, "a legal way to finish"),
    ],
)
def test_a_wrong_request_names_its_field(request_, cause):
    with pytest.raises(BadRequest) as caught:
        reply(request_, *at_the_main_play(), seed=1)
    assert cause in str(caught.value)

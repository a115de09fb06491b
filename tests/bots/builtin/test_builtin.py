"""How `steady` and `detective` behave. Their win rates are in docs/opponents.md."""

from functools import cache
from random import Random

import pytest

from mantis_p2p.bots import load, play_game
from mantis_p2p.bots.builtin import detective
from mantis_p2p.bots.builtin.experience import describe, experience, is_attack
from mantis_p2p.bots.builtin.likely_samples import likely_sample
from mantis_p2p.bots.builtin.suspicion import Suspicion
from mantis_p2p.bots.handler import Handler
from mantis_p2p.rules import NONE, Draft, Game, default_pack
from tests.rules.scene import PLAIN, Scene

both = pytest.mark.parametrize("name", ["steady", "detective"])


@cache
def games():
    return [play_game([load("steady") for _ in range(2 + n % 2)], seed=n) for n in range(40)]


def briefings(role):
    """Whether each briefing on an Unseen event was true."""
    for game in games():
        view = game.open_view()
        for fact in view.happenings:
            if fact.kind == "event":
                truth = view.face(fact.cards[0])
            elif fact.kind == "brief" and truth.unseen and view.role_of(fact.seat) == role:
                yield fact.face == truth.face


def asked(name, scene, seat):
    """The bot, once it has made the move that is due, and that move."""
    bot = load(name)
    bot.rng = Random(0)
    return bot, Handler(bot, Random(0)).move(scene.game.view(seat))


@pytest.mark.slow
def test_a_witness_always_briefs_truly():
    assert set(briefings("witness")) == {True}


def test_a_rookie_lies_as_the_assassin_alone():
    def story(assassin, seed):
        scene = Scene(events=["Gang"], wounds=[0, 2], assassin=assassin).until("brief")
        bot = load("rookie")
        bot.rng = Random(seed)
        return bot.decide(scene.game.view(0), scene.draft().decision).card.name

    assert {story(0, seed) for seed in range(40)} == {"Gang", "Sniper"}
    assert {story(None, seed) for seed in range(40)} == {"Gang"}


@both
@pytest.mark.parametrize(("wounds", "told"), [([0, 0], {"Gang"}), ([4, 6], {"Gang", "Sniper"})])
def test_an_assassin_thinks_of_lying_only_when_it_pays(name, wounds, told):
    scene = Scene(events=["Gang"], wounds=wounds, assassin=0).until("brief")
    bot, view = asked(name, scene, 0)[0], scene.game.view(0)
    assert {story.name for story, _outcome in bot.stories(view, view.event)} == told


@pytest.mark.slow
def test_an_assassin_hides_at_first_and_strikes_later():
    first_blows = []
    for view in (game.open_view() for game in games()):
        for fact in view.happenings:
            if fact.kind == "turn":
                turn = fact.amount
            is_blow = fact.kind == "wound" and fact.other not in (NONE, fact.seat)
            if is_blow and view.role_of(fact.other) == "assassin":
                first_blows.append(turn)
                break
    assert len(first_blows) >= 5 and sorted(first_blows)[len(first_blows) // 2] > 6


@both
def test_a_partner_answers_the_briefing_and_not_the_card_that_it_cannot_see(name):
    def promise(story):
        scene = Scene("", "Knife Knife Knife", events=["Fumes"], wounds=[3, 3]).do("brief", story)
        return asked(name, scene, 1)[1][0]

    assert (promise("Sniper 0"), promise("Sniper 2"), promise("Fumes")) == (4, 2, NONE)


@both
@pytest.mark.parametrize(
    "misdeed",
    [
        lambda: Scene("Knife").do("main_play", "play Knife").do("target", "seat1"),
        lambda: Scene(events=["Gang"]).do("brief", "Fumes").do("outcome", "0/2"),
    ],
    ids=["an attack", "a lie that the outcome gives away"],
)
def test_a_witness_grows_suspicious_and_says_so(name, misdeed):
    calm, _move = asked(name, Scene().do("move", "forward").until("move"), 1)
    wary, _move = asked(name, misdeed().until("move"), 1)
    assert calm.chances()[0] < 0.6 and wary.chances()[0] > 0.9
    assert list(calm._unsent) == []
    assert wary._unsent[0].startswith("Turn 2: I think that A is the assassin. On turn 1 they ")


@both
def test_saying_nothing_does_not_excuse_passing_on_the_harm(name):
    def suspicion(outcome):
        scene = Scene(events=["Gang"], wounds=[0, 5]).do("outcome", outcome).until("move")
        return asked(name, scene, 1)[0].suspicion

    assert "unfair" in [clue.name for clue in suspicion("0/2").clues if clue.seat == 0]
    assert suspicion("0/2").evidence[0] > suspicion("2/0").evidence[0]


@both
@pytest.mark.parametrize("card", ["Knife", "Round", "Bandage", "Blank"])
def test_what_it_takes_from_the_energy_does_not_depend_on_its_role(name, card):
    def draw(assassin):
        scene = Scene(assassin=assassin)
        deck = scene.state.decks["actions"]
        bait = next(each for each in deck if scene.game.face(each) == PLAIN.card(card).face)
        scene.state.decks["actions"] = (bait, *(each for each in deck if each != bait))
        scene.fill_energy(1).do("main_play", "discard Blank").until("draw")
        return asked(name, scene, 0)[1]

    assert draw(assassin=0) == draw(assassin=None)


def test_an_assassin_who_has_idled_a_lot_is_keener_to_play_a_card():
    def appeal_of_playing(earlier):
        scene = Scene("Mirror", events=["Calm"] * 9, assassin=0)
        for _round in range(4):
            scene.do("main_play", earlier).do("main_play", "", earlier)
        bot, view = asked("steady", scene.until("main_play"), 0)[0], scene.game.view(0)
        best = {plan.action: plan.score for plan in bot.plans(view, bot.stance(view))[::-1]}
        return best["play"] - best["discard"]

    assert appeal_of_playing("discard Blank") > appeal_of_playing("play Blank") + 1


@both
def test_a_dying_witness_strikes_nobody_without_cause(name):
    scene = Scene("Knife Brick", players=3, events=["Blast"], wounds=[8, 0, 0]).until("last_gasp")
    bot, move = asked(name, scene, 0)
    scene.game.play(move)
    while (ask := scene.game.ask) and ask.kind == "target":
        scene.game.play(Handler(bot, Random(0)).move(scene.game.view(0)))
    assert scene.told("death") == [0] and not any(map(is_attack, scene.state.happenings))


@pytest.mark.parametrize(("name", "knives"), [("rookie", 2), ("steady", 3)])
def test_a_rookie_sees_only_short_attacks(name, knives):
    scene = Scene("Knife Knife Knife", assassin=0, wounds=[0, 3]).until("main_play")
    bot, _move = asked(name, scene, 0)
    assert len(bot.attacks(scene.game.view(0))[0].cards) == knives


@pytest.mark.parametrize("assassin", [0, None])
def test_in_peace_the_detective_never_thinks_of_taking_gear(assassin):
    scene = Scene("Wreck Wall", events=["Calm"], assassin=assassin).until("main_play")
    bot, view = asked("detective", scene, 0)[0], scene.game.view(0)
    plays = [p for p in bot._plans_to_try(view) if p.action == "play" and p.stance.foe == NONE]
    played = {card.name for plan in plays for card in plan.cards}
    assert "Wall" in played and "Wreck" not in played


def test_the_detective_takes_the_character_with_a_gun_in_either_role():
    roles = set()
    for seed in range(40):
        game = Game.new(default_pack(), 3, Random(seed))
        view = game.view(game.ask.seats[0])
        decision = Draft(view, Random(0)).decision
        if "The Sergeant" in [option.card.name for option in decision.options]:
            assert load("detective").decide(view, decision).card.name == "The Sergeant"
            roles.add(view.role)
    assert roles == {"witness", "assassin"}


def test_the_detective_imagines_each_suspect_as_often_as_it_believes(monkeypatch):
    scene = Scene("Knife", "Bandage Wall Knife", events=["Calm", "Thug"], wounds=[4, 2])
    scene.do("main_play", "play Knife").do("target", "seat1").until("move")
    imagined = []

    def noting(view, assassin, rng):
        imagined.append(assassin)
        return likely_sample(view, assassin, rng)

    monkeypatch.setattr("mantis_p2p.bots.builtin.search.likely_sample", noting)
    bot, _move = asked("detective", scene, 1)
    assert 0 < len(imagined) <= detective.Detective.play_outs
    assert imagined.count(0) / len(imagined) == pytest.approx(bot.beliefs()[0], abs=0.2)


@pytest.mark.parametrize("pack", [default_pack(), PLAIN], ids=["standard", "another pack"])
@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.slow
def test_detectives_finish_a_game_and_a_seed_gives_the_same_one(monkeypatch, pack, players):
    monkeypatch.setattr(detective.Detective, "play_outs", 8)
    once, again = (play_game([load("detective") for _ in range(players)], pack) for _ in "12")
    assert once.state.outcome and once.state == again.state


def test_what_was_learnt_fits_the_positions_that_are_described():
    game = Game.new(default_pack(), 3, Random(0))
    while not game.state.turn:
        game.play(game.ask.choices[:1])
    position = describe(game.view(0), 1, Suspicion(3))
    for judge in experience().judges.values():
        assert {len(row) for row in judge.hidden} == {len(position) + 1}

"""How `steady` and `detective` behave. Their win rates are in docs/balance.md."""

from functools import cache
from random import Random

import pytest

from mantis_p2p.bots import load, play_game
from mantis_p2p.bots.builtin import detective
from mantis_p2p.bots.builtin.experience import describe, experience
from mantis_p2p.bots.builtin.likely_samples import likely_sample
from mantis_p2p.bots.builtin.suspicion import Suspicion
from mantis_p2p.bots.handler import Handler
from mantis_p2p.rules import NONE, Game, default_pack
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
def test_a_witness_always_briefs_truly_and_an_assassin_only_sometimes():
    assert set(briefings("witness")) == {True}
    assert set(briefings("assassin")) == {True, False}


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


def test_the_detective_as_the_assassin_does_not_arm_itself_in_plain_sight():
    def takes_the_knife(name):
        scene = Scene(assassin=0)
        deck = scene.state.decks["actions"]
        knife = next(card for card in deck if scene.game.face(card) == PLAIN.card("Knife").face)
        scene.state.decks["actions"] = (knife, *(card for card in deck if card != knife))
        scene.fill_energy(1).do("main_play", "discard Blank").until("draw")
        return asked(name, scene, 0)[1] == (0,)

    assert takes_the_knife("steady") and not takes_the_knife("detective")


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
    position = describe(game.view(0), 1, [Suspicion(3)] * 2)
    for judge in experience().judges.values():
        assert {len(row) for row in judge.hidden} == {len(position) + 1}

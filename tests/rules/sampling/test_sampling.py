"""No peeking. For a long run: MANTIS_GAMES=1000 pytest THIS_FILE."""

import gc
import os
from collections import Counter
from random import Random
from types import FunctionType, ModuleType

import pytest

from mantis_p2p.rules import ASSASSIN, Draft, Game, default_pack, start
from mantis_p2p.rules.game import View
from tests.rules.playing import random_move, random_steps
from tests.rules.scene import PLAIN, Scene

GAMES = int(os.environ.get("MANTIS_GAMES", "8"))


def long_game(seed, players, pack):
    """Its wounds close for 40 turns. Tracing a card is hardest once the deck has been remade."""
    for game in random_steps(seed, players, pack, ("stay", "hang_up", "discard", "play", "card")):
        if game.state.turn < 40 and game.ask and game.ask.kind != "last_gasp":
            game.state.wounds = [0] * players
        yield game


def in_play(game):
    return Counter(game.face(card) for _place, cards in game.state.places() for card in cards)


def names(game, cards):
    return [game.state.pack.cards[game.face(card)].name for card in cards]


def samples(view, count=200, roles=None):
    rng = Random(0)
    return [view.sample(rng, roles) for _each in range(count)]


def assert_agrees(sample, view, whole):
    state, cards = sample.state, view.pack.cards
    assert sample.view(view.seat) == view
    assert all(sample.face(card) == face for card, face in view.seen.items())
    assert in_play(sample) == whole
    assert all(sample.face(claim.card) in claim.faces for claim in state.claims)
    for play in state.plays:
        suits = {cards[sample.face(card)].suit for card in play.cards} | {play.suit} - {""}
        assert len(suits) <= 1
    for seat in range(state.players):
        own = sample.view(seat)
        assert own.role
        assert len(own.hand) == own.hand_sizes[seat]
        assert all(sample.face(card) == face for card, face in own.seen.items())


@pytest.mark.parametrize("pack", [default_pack(), PLAIN], ids=["standard", "plain"])
@pytest.mark.slow
def test_every_sample_keeps_the_view_holds_the_whole_pack_and_can_be_played_out(pack):
    rng, remade = Random(0), 0
    for seed in range(GAMES):
        players = 2 + seed % 2
        steps = (random_steps if seed % 3 else long_game)(seed, players, pack)
        for step, game in enumerate(steps):
            if step % (2 if game.state.plays else 9) == 0 or not game.ask:
                view = game.view(rng.choice([None, *range(players)]))
                sample = view.sample(rng)
                assert_agrees(sample, view, in_play(game))
                while step % 70 == 0 and sample.ask:
                    sample.play(*[random_move(sample.view(s), rng) for s in sample.ask.seats])
        remade += any(h.kind == "reshuffle_actions" for h in game.state.happenings)
    assert remade


def test_a_bot_inside_a_sample_can_take_samples_of_its_own():
    rng = Random(1)
    for step, game in enumerate(long_game(1, 3, PLAIN)):
        if step % 40 == 0:
            view = game.view(0).sample(rng).view(1)
            assert_agrees(view.sample(rng), view, in_play(game))


def test_samples_vary_all_that_is_hidden():
    game = Game.new(default_pack(), 3, Random(0))
    state, found = game.state, samples(game.view(None), 50)
    hidden = [*state.hands, state.roads[2:-1], *state.decks.values()]
    for cards in hidden:
        assert len({tuple(sorted(map(each.face, cards[:6]))) for each in found}) > 20
    assert len({tuple(map(each.face, state.roles)) for each in found}) == 4


@pytest.mark.parametrize(("players", "chance"), [(2, 1 / 2), (3, 1 / 3)])
def test_to_a_witness_another_player_is_the_assassin_as_often_as_the_deal_says(players, chance):
    found = samples(Scene(players=players).game.view(0), 900)
    guilty = sum(each.view(1).role == "assassin" for each in found)
    assert guilty / 900 == pytest.approx(chance, abs=0.05)


def test_a_hidden_hand_holds_a_card_as_often_as_the_deal_says():
    scene = Scene("Knife Knife").until("main_play")
    found = samples(scene.game.view(0), 1000)
    knives = sum(names(each, each.state.hands[1]).count("Knife") for each in found)
    unseen = len(PLAIN.pile("actions", 2)) - 6
    assert knives / 1000 == pytest.approx(6 * 4 / unseen, rel=0.15)


def test_a_card_taken_face_up_stays_in_that_hand_through_every_mix():
    scene = Scene("Mirror").do("main_play", "conserve Mirror", "discard Blank")
    scene.do("draw", "deck").do("draw", "Mirror").do("main_play").until("main_play")
    for each in samples(scene.game.view(0)):
        assert "Mirror" in names(each, each.state.hands[1])


def test_a_face_down_discard_may_or_may_not_be_the_special_card():
    scene = Scene().do("main_play", "", "discard Blank").until("main_play")
    kept = [
        "Favour" in names(each, each.state.hands[1]) for each in samples(scene.game.view(0), 700)
    ]
    assert sum(kept) / 700 == pytest.approx(6 / 7, abs=0.05)


def test_an_unseen_event_is_one_that_allows_the_outcome_that_was_announced():
    scene = Scene(events=["Gang"]).until("brief")
    event = scene.state.event
    could_be = {names(each, [event])[0] for each in samples(scene.game.view(1))}
    assert could_be == {"Gang", "Sniper", "Fumes"}
    scene.do("outcome", "0/2")
    could_be = {names(each, [event])[0] for each in samples(scene.game.view(1))}
    assert could_be == {"Gang", "Sniper"}


def test_whoever_has_made_the_call_is_a_witness_in_every_sample():
    scene = Scene("Tap", players=3).do("main_play", "play Tap Favour").do("favour", "seat1")
    view = scene.until("last_gasp").game.view(1)
    assert {each.view(0).role for each in samples(view)} == {"witness"}
    assert {each.view(2).role for each in samples(view)} == {"witness", "assassin"}
    with pytest.raises(ValueError, match="no deal agrees"):
        view.sample(Random(0), ["assassin", None, None])


def test_roles_can_be_fixed_but_not_against_what_is_known():
    view = Scene(players=3).game.view(0)
    for each in samples(view, 20, [None, None, "assassin"]):
        assert [each.face(card) == ASSASSIN for card in each.state.roles] == [False, False, True]
    for roles in (["assassin", None, None], [None, "assassin", "assassin"]):
        with pytest.raises(ValueError, match="no deal agrees"):
            view.sample(Random(0), roles)
    for roles in ([None], [None, "spy", None]):
        with pytest.raises(ValueError, match="for each seat"):
            view.sample(Random(0), roles)


def test_a_sample_depends_on_the_view_and_the_seed_alone():
    game = Scene().do("main_play", "", "discard Blank").until("main_play").game
    used, fresh = game.view(0), game.view(0)
    samples(used, 20)
    assert used.sample(Random(5)).faces == fresh.sample(Random(5)).faces


def test_a_view_in_the_middle_of_a_deal_cannot_be_sampled():
    with pytest.raises(ValueError, match="when a move is due"):
        View(start(PLAIN, 2), 0, {}).sample(Random(0))


def test_games_that_differ_only_in_the_secrets_of_others_look_the_same_all_the_way():
    one = Scene("Knife", "Gun Round", events=["Calm", "Gang"], assassin=1)
    other = Scene("Knife", "Soap Vial", events=["Calm", "Sniper"])
    assert one.game.view(1) != other.game.view(1)
    while one.state.turn < 5:
        views = [scene.game.view(0) for scene in (one, other)]
        assert views[0] == views[1]
        assert one.game.view(None) == other.game.view(None)
        assert views[0].sample(Random(0)).faces == views[1].sample(Random(0)).faces
        if 0 in one.game.ask.seats:
            assert Draft(views[0]).decision == Draft(views[1]).decision
        words = "0/2" if one.game.ask.kind == "outcome" else ""
        for scene in (one, other):
            scene.game.play(*[scene.move(seat, words) for seat in scene.game.ask.seats])
    assert one.told("outcome").count(1) == 2


def reachable_from(root):
    """By identity. Code leads everywhere in a process, so the walk does not enter it."""
    found, waiting = {}, [root]
    while waiting:
        item = waiting.pop()
        if id(item) not in found and not isinstance(item, type | FunctionType | ModuleType):
            found[id(item)] = item
            waiting += gc.get_referents(item)
    return found


def test_nothing_that_a_view_refers_to_leads_to_the_game_or_its_secrets():
    for step, game in enumerate(random_steps(3, 3, PLAIN)):
        if step % 40 == 0:
            secrets = {id(each) for each in (game, game.state, game.faces, *game.seen)}
            assert secrets <= reachable_from(game).keys()
            view = game.view(0)
            view.sample(Random(0))
            found = reachable_from(view)
            assert not secrets & found.keys()
            assert not any(isinstance(each, Random | Game) for each in found.values())
            for card in (*game.state.hands[1], game.state.roles[1], *game.state.decks["actions"]):
                assert view.face(card) is None or card in game.seen[0] | game.state.shown


def test_scribbling_on_a_view_leaves_the_game_alone():
    game = Scene().until("main_play").game
    before, view = game.copy(), game.view(0)
    view.state.wounds[1] = 8
    view.state.hands[1] = ()
    view.seen.clear()
    assert (game.state, game.seen) == (before.state, before.seen)

"""Whole games of random moves. For a long run: MANTIS_GAMES=10000 pytest -s THIS_FILE."""

import os
from collections import Counter
from random import Random

import pytest

from mantis_p2p.rules import Draft, Game, Record, default_pack
from mantis_p2p.rules.game import shuffler
from mantis_p2p.rules.state import State
from tests.rules.playing import random_move, random_steps
from tests.rules.scene import Scene

GAMES = int(os.environ.get("MANTIS_GAMES", "400"))
USES = ("card", "ally", "road", "character", "afflict")


def faces_in_play(game):
    return Counter(game.face(card) for _place, cards in game.state.places() for card in cards)


@pytest.mark.slow
def test_every_game_ends_loses_no_card_and_between_them_they_use_everything():
    pack, outcomes, used = default_pack(), Counter(), set()
    for seed in range(GAMES):
        # Left wholly to chance, players kill each other long before the last roads.
        liked = ("forward", "play", "card", "event", "hang_up") if seed % 4 > 1 else ()
        steps = random_steps(seed, 2 + seed % 2, liked=liked)
        game = next(steps)
        whole = faces_in_play(game)
        for step, _game in enumerate(steps):
            assert step < 5000
            if seed < 20:
                assert faces_in_play(game) == whole
        assert faces_in_play(game) == whole
        outcomes[game.state.outcome] += 1
        used |= {h.face for h in game.state.happenings if h.kind in USES}
        used |= {game.face(h.cards[0]) for h in game.state.happenings if h.kind == "event"}
        used |= {game.face(game.state.roads[pawn]) for pawn in game.state.pawns}
        used |= set(map(game.face, game.state.roles))
    print(f"{GAMES} games: {dict(outcomes)}")
    assert set(outcomes) == {"witnesses", "assassin", "draw", "nobody"}
    assert [card for card in pack.cards if card.face not in used] == []


def test_a_game_in_which_nobody_does_anything_still_ends():
    assert Scene().until(None).state.outcome == "nobody"


def test_a_record_plays_the_same_game_again():
    rng, orders, moves = Random(4), [], []

    def recorded(need, faces):
        orders.append(tuple(shuffler(rng)(need, faces)))
        return orders[-1]

    game = Game.new(default_pack(), 3, recorded, 2)
    states = [game.state.copy()]
    while game.ask:
        moves.append(tuple(random_move(game.view(seat), rng) for seat in game.ask.seats))
        game.play(*moves[-1])
        states.append(game.state.copy())
    record = Record(default_pack(), 3, 2, tuple(orders), tuple(moves))
    assert [step.state for step in record.steps()] == states


def test_a_copy_of_a_state_shares_nothing_that_can_change():
    state = Scene().until("main_play").state
    copy = state.copy()
    assert copy == state
    for name in State.__slots__:
        if isinstance(getattr(state, name), list | dict):
            assert getattr(copy, name) is not getattr(state, name), name


def test_the_slot_of_a_card_does_not_tell_whether_the_hand_holds_another_copy():
    view, slots = Scene().until("main_play").game.view(0), set()
    for seed in range(60):
        draft = Draft(view, Random(seed))
        draft.choose(next(o for o in draft.decision.options if o.kind == "conserve"))
        slots.add(draft.choose(draft.decision.options[0])[1])
    assert len(slots) == 6

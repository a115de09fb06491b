import pytest

from mantis_p2p.rules import events, history
from tests.rules.playing import random_steps

KEPT = ("turn", "active", "pawns", "wounds", "gasps", "dead", "characters", "mob", "aimed")


@pytest.mark.parametrize("players", [2, 3])
def test_the_happenings_add_up_to_the_engines_state(players):
    for seed in range(6):
        then, told = None, 0
        for game in random_steps(seed, players, liked=("play", "conserve", "forward", "card")):
            now = game.state
            then = then or history.rewound(now)
            for happening in now.happenings[told:]:
                history.follow(then, happening)
            told = len(now.happenings)
            for name in KEPT:
                assert getattr(then, name) == getattr(now, name), name
            for seat in range(players):
                assert then.surroundings(seat) == now.surroundings(seat)
            assert events.extra_strength(then) == events.extra_strength(now)

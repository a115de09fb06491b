"""An author's bot that leaves most decisions to a built-in."""

from copy import deepcopy

import pytest

from mantis_p2p.bots import Bot, Detective, Steady, load, play_game


class Wrapper(Bot):
    def __init__(self):
        self.inner = load("random")

    def decide(self, view, decision):
        return self.inner.decide(view, decision)


class AsyncWrapper(Bot):
    async def decide(self, view, decision):
        return load("random").decide(view, decision)


@pytest.mark.parametrize("kind", [Wrapper, AsyncWrapper])
def test_a_bot_that_wraps_another_depends_on_the_seed_alone(kind):
    def played(seed):
        return play_game([kind(), kind()], seed=seed).state

    assert played(1) == played(1)


def test_outside_a_seeded_game_each_bot_has_its_own_chance():
    play_game([Wrapper(), Wrapper()])
    assert len({load("random").rng.random() for _bot in range(3)}) == 3


def test_a_loaded_bot_can_be_copied():
    assert isinstance(deepcopy(load("steady")), Steady)


@pytest.mark.slow
@pytest.mark.parametrize(("base", "games"), [(Steady, 40), (Detective, 4)])
def test_a_built_in_carries_on_from_whatever_its_subclass_chose(base, games):
    class Meddler(base):
        play_outs = 12

        def decide(self, view, decision):
            if self.rng.random() < 0.3:
                return self.rng.choice(decision.options)
            return super().decide(view, decision)

    for seed in range(games):
        assert play_game([Meddler() for _seat in range(2 + seed % 2)], seed=seed).state.outcome

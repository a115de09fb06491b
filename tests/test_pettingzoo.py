import pickle
import re
import subprocess
import sys
from copy import deepcopy
from importlib.util import find_spec
from pathlib import Path
from random import Random

import pytest

from mantis_p2p.bots import play_game
from tests.needs import need
from tests.rules.packs.test_layers import BRICK, HEAD
from tests.rules.scene import PLAIN, Scene

pytestmark = pytest.mark.filterwarnings(
    # PettingZoo says these of every environment with a mask that is not on its own list.
    "ignore:Observation space for each agent probably should be",
    "ignore:Observation is not a NumPy array",
)


@pytest.fixture
def env():
    need(find_spec("pettingzoo"), "PettingZoo, which takes Python 3.14 at most")
    from mantis_p2p.pettingzoo import env

    return env


def take(game, *names):
    for name in names:
        game.step(game.encoding.actions.index(name))


def legal(game):
    mask = game.last()[0]["action_mask"]
    return [name for name, allowed in zip(game.encoding.actions, mask, strict=True) if allowed]


def resumed(env, scene, players=2):
    game = env(players, PLAIN)
    game.reset(0, {"game": scene.game})
    return game


def as_lists(observation):
    return {name: numbers.tolist() for name, numbers in observation.items()}


@pytest.mark.parametrize("players", [2, 3])
def test_it_passes_pettingzoos_own_tests(env, players):
    from pettingzoo.test import api_test, render_test, seed_test

    api_test(env(players=players), num_cycles=1000)
    seed_test(lambda: env(players=players))
    render_test(lambda render_mode=None: env(players, render_mode=render_mode))


@pytest.mark.slow
def test_rewards_go_to_the_side_that_wins(env):
    game, rng, found = env(2), Random(0), set()
    for seed in range(25):
        game.reset(seed)
        for _agent in game.agent_iter():
            observation, reward, over, _truncated, info = game.last()
            assert game.observation_space("player_0").contains(observation)
            if over:
                found.add((info["outcome"], info["role"], reward))
            else:
                assert (reward, info) == (0, {})
            game.step(None if over else rng.choice(observation["action_mask"].nonzero()[0]))
    decided = {
        ("witnesses", "witness", 1),
        ("witnesses", "assassin", -1),
        ("assassin", "witness", -1),
        ("assassin", "assassin", 1),
        ("nobody", "witness", -1),
    }
    assert found <= decided | {("draw", "witness", 0), ("draw", "assassin", 0)}
    assert len(found & decided) >= 3


def test_a_draw_rewards_nobody(env):
    scene = Scene("Knife", "Knife", assassin=1, wounds=[7, 7]).until("main_play")
    game = resumed(env, scene)
    take(game, "play", "card Knife", "done", "nothing", "player 1")
    take(game, "card Knife", "done", "player 1", "done")
    assert game.infos["player_0"]["outcome"] == "draw"
    assert game.rewards == {"player_0": 0, "player_1": 0}


def test_seeds_deal_different_games_and_an_unseeded_reset_goes_on_from_the_last(env):
    def hands(*seeds):
        game, dealt = env(), []
        for seed in seeds:
            game.reset(seed)
            dealt.append(tuple(game.last()[0]["observation"]))
        return dealt

    assert hands(1, None, 2) == hands(1, None, 2)
    assert len(set(hands(1, None, 2))) == 3


def test_the_secrets_of_others_change_no_observation_and_no_mask(env):
    one = resumed(env, Scene("Knife", "Gun Round", events=["Calm", "Gang"], assassin=1))
    other = resumed(env, Scene("Knife", "Soap Vial", events=["Calm", "Sniper"]))
    assert as_lists(one.observe("player_1")) != as_lists(other.observe("player_1"))
    harms_the_partner = f"outcome {PLAIN.card('Sniper').outcomes[0]}"
    for _step in range(20):
        assert as_lists(one.observe("player_0")) == as_lists(other.observe("player_0"))
        name = next(n for n in ("stay", "silent", "nothing", harms_the_partner) if n in legal(one))
        take(one, name)
        take(other, name)


def test_the_partner_learns_nothing_of_the_main_play_that_was_just_chosen(env):
    scene = Scene("Knife Knife").until("main_play")
    armed, idle = resumed(env, scene), resumed(env, scene)
    take(armed, "play", "card Knife")
    assert not armed.observe("player_1")["action_mask"].any()
    take(armed, "card Knife", "done")
    take(idle, "nothing")
    assert armed.agent_selection == "player_1"
    assert as_lists(armed.last()[0]) == as_lists(idle.last()[0])


def test_an_illegal_action_is_refused_with_the_legal_ones_and_changes_nothing(env):
    game = resumed(env, Scene())
    for action in (game.encoding.actions.index("done"), -1, 10**6, None):
        with pytest.raises(ValueError, match=r'decision "move".* 0 \(forward\), 1 \(stay\)'):
            game.step(action)
    assert legal(game) == ["forward", "stay"]


def to_the_end(game, seed):
    """All that the agents observe, with random legal actions."""
    rng, seen = Random(seed), []
    for agent in game.agent_iter():
        observation, reward, over, _truncated, _info = game.last()
        seen.append((agent, observation["observation"].tobytes(), reward))
        game.step(None if over else rng.choice(observation["action_mask"].nonzero()[0]))
    return seen


@pytest.mark.slow
@pytest.mark.parametrize("copied", [deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
@pytest.mark.parametrize("steps", [0, 7, 40])
def test_a_copy_made_at_any_step_plays_on_alike_and_apart(env, copied, steps):
    game, rng = copied(env(players=3)), Random(steps)
    game.encoding.pack.derived(lambda pack: lambda: "what a bot derives need not pickle")
    game.reset(seed=1)
    for _step in range(steps):
        game.step(rng.choice(game.last()[0]["action_mask"].nonzero()[0]))
    copy = copied(game)
    assert to_the_end(copy, 1) == to_the_end(game, 1)
    for each in (copy, game):
        each.reset()
    assert copy.last()[0]["observation"].tobytes() == game.last()[0]["observation"].tobytes()


def test_what_cannot_be_played_is_refused(env):
    with pytest.raises(ValueError, match="two or three players"):
        env(players=4)
    with pytest.raises(ValueError, match="render_mode"):
        env(render_mode="rgb_array")
    with pytest.raises(ValueError, match="this pack and table size"):
        resumed(env, Scene(), players=3)


def test_the_page_documents_every_field_in_order(env):
    page = (Path(__file__).parents[1] / "docs/pettingzoo.md").read_text(encoding="utf-8")
    table = page.partition("## The observation")[2].partition("\n## ")[0]
    listed = re.findall(r"^\| `(\w+)` \|", table, re.M)
    assert listed == list(env(modules=["evidence", "hard-night"]).encoding.fields)
    assert listed[:-2] == list(env().encoding.fields)


def test_the_python_on_the_page_runs(env):
    page, names = (Path(__file__).parents[1] / "docs/pettingzoo.md").read_text(encoding="utf-8"), {}
    for block in re.findall(r"```python\n(.*?)```", page, re.S):
        exec(block, names)
    assert names["game"].agents == []
    assert play_game([names["Learned"](), names["Learned"]()], PLAIN).state.outcome


def test_without_the_extra_the_import_says_what_to_install():
    code = "import sys; sys.modules['pettingzoo'] = None; import mantis_p2p.pettingzoo"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "pip install '.[rl]'" in done.stderr.splitlines()[-1]
    assert "3.15" in done.stderr.splitlines()[-1]


def test_a_module_adds_its_cards_to_the_actions(env, tmp_path):
    (path := tmp_path / "bricks.toml").write_bytes((HEAD + BRICK).encode())
    added = {*env(modules=[path]).encoding.actions} - {*env().encoding.actions}
    assert added == {"card Hod of Bricks"}

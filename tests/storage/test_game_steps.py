import re
from pathlib import Path
from random import Random

import pytest

from mantis_p2p import steps
from mantis_p2p.storage.game_files import open_game
from tests.rules.playing import random_move
from tests.ui import logs

ARENA_GAME = Path(__file__).with_name("version-1.arena")


def test_the_steps_hold_each_move_happening_and_line_once(tmp_path):
    found, result = list(steps(logs.saved("fair", tmp_path))), logs.report("fair")
    assert [tuple(step.moves.values()) for step in found] == [*result.record.moves, ()]
    assert all(tuple(step.moves) == step.game.ask.seats for step in found[:-1])
    assert [each for step in found for each in step.happenings] == result.state.happenings
    said = {(step.names[seat], text) for step in found[:1] for seat, text in step.chat}
    assert said == set(zip(logs.MARKUP, logs.CHAT, strict=True))
    assert not any(step.chat for step in found[1:])


def test_an_arena_game_has_its_chat_at_the_step_where_it_was_said():
    said = [(at, *line) for at, step in enumerate(steps(ARENA_GAME), 1) for line in step.chat]
    assert said and said == list(open_game(ARENA_GAME).source.chat)


def test_playing_a_step_on_leaves_the_later_ones_as_they_were(tmp_path):
    rng = Random(0)
    for step in steps(logs.saved("fair", tmp_path)):
        game, outcome = step.game, step.game.state.outcome
        while game.ask and game.state.turn < 3:
            game.play(*[random_move(game.view(seat), rng) for seat in game.ask.seats])
    assert (outcome, game.state.happenings) == (
        logs.report("fair").outcome,
        logs.report("fair").state.happenings,
    )


@pytest.mark.parametrize(
    ("name", "known"), [("one-seed", [True, False]), ("given-up", [True, True])]
)
def test_a_game_that_was_given_up_goes_as_far_as_its_seeds_allow(tmp_path, name, known):
    first, *_between, last = steps(logs.saved(name, tmp_path))
    assert [len(first.game.view(seat).hand) > 1 for seat in range(2)] == known
    assert (last.game.state.turn, last.moves) == (3, {})


def test_a_log_that_keeps_its_secrets_is_refused_at_once(tmp_path):
    with pytest.raises(ValueError, match="does not give up its secrets"):
        steps(logs.saved("unfinished", tmp_path))


def test_the_example_in_the_docs_runs(capsys, tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs" / "logs.md").read_text(encoding="utf-8")
    (tmp_path / "game.mantis").write_bytes(logs.log("fair"))
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"```python\n(.*?)```", page, re.S)[1], {})
    assert "holds" in capsys.readouterr().out

import random
import sys

import pytest

from mantis_p2p.bots import BUILT_IN, Bot, BotError, load, loading, play_game
from tests.bots.authors import BRIEF_PACK, write, write_bot

TWO_BOTS = """
    from mantis_p2p import Bot
    class Left(Bot):
        def decide(self, view, decision): return decision.options[0]
    class Right(Bot):
        def decide(self, view, decision): return decision.options[-1]
"""


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])


def refusal(spec):
    with pytest.raises(BotError) as caught:
        load(spec)
    return str(caught.value)


@pytest.mark.parametrize("name", BUILT_IN)
def test_each_built_in_loads_as_a_new_instance(name):
    assert isinstance(load(name), Bot)
    assert load(name) is not load(name)


@pytest.mark.parametrize("name", ["first.py", "můj bot-2.py", "random.py", "no_suffix"])
def test_a_file_of_any_name_plays_and_shadows_no_module(tmp_path, name):
    write_bot(tmp_path / name, "import random", "random.random()")
    assert play_game([load(name), load(str(tmp_path / name))], BRIEF_PACK).state.outcome
    assert sys.modules["random"] is random


def test_a_class_can_be_named_in_a_file_or_a_module(tmp_path):
    (tmp_path / "my_stable").mkdir()
    write(tmp_path / "my_stable/pair.py", TWO_BOTS)
    assert type(load("my_stable/pair.py:Right")).__name__ == "Right"
    assert type(load("my_stable.pair:Left")).__name__ == "Left"
    assert "Left, Right. Name one, as in pair.py:Left" in refusal("my_stable/pair.py")
    assert "no subclass of Bot named Middle" in refusal("my_stable/pair.py:Middle")


def test_a_file_may_build_on_its_neighbours_and_keep_helpers(tmp_path):
    (tmp_path / "far").mkdir()
    write(tmp_path / "far/my_neighbours.py", TWO_BOTS)
    text = """
        from __future__ import annotations
        from dataclasses import dataclass
        from my_neighbours import Left, Right
        class Base(Left): pass
        class _Helper(Right): pass
        @dataclass
        class Mine(Base):
            luck: float = 0
            def __post_init__(self): self.luck = self.rng.random()
    """
    bot = load(write(tmp_path / "far/mine.py", text))
    assert (type(bot).__name__, bot.luck > 0) == ("Mine", True)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("x = 1\nclass Mine(:\n", 2, "SyntaxError"),
        ("#\n\nimport not_installed_here\n", 3, "No module named 'not_installed_here'"),
        ("import sys\nsys.exit(0)\n", 2, "SystemExit"),
        (TWO_BOTS.partition("    class Right")[0] + "        def __init__(self): 1 / 0", 4, "Zero"),
    ],
)
def test_a_fault_in_loading_names_the_line(tmp_path, text, line, cause):
    path = write(tmp_path / "bad.py", text)
    assert refusal("bad.py").startswith(f"{path}:{line}: The bot bad.py could not be loaded.")
    assert cause in refusal("bad.py")


def test_what_is_no_bot_is_refused_with_the_cause(tmp_path, monkeypatch):
    write(tmp_path / "empty.py", "from mantis_p2p import Bot\nclass Mine(Bot): pass")
    (tmp_path / "binary.py").write_bytes(b"\xff\x00\xfe")
    causes = {
        "stedy": "A bot is random, rookie, steady, detective, a Python file",
        "": "There is no bot ''",
        "missing.py": "No such file",
        "empty.py": "no subclass of mantis_p2p.Bot with a method decide",
        "binary.py": "could not be loaded",
        "no_such_module:Mine": "No module named 'no_such_module'",
        "json:loads": "no subclass of Bot named loads",
        "exec:": "A command must follow",
        "exec:./missing": "was not found",
        "exec:node 'open": "cannot be read",
    }
    for spec, cause in causes.items():
        assert cause in refusal(spec)
    monkeypatch.setattr(loading, "MAX_BOT_BYTES", 10)
    assert "is larger than" in refusal("empty.py")

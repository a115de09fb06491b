import os
import sys
from pathlib import Path

import pytest

from mantis_p2p.bots import BotError, play_game
from mantis_p2p.bots.bot import RandomBot
from mantis_p2p.bots.exec_command import command_words
from mantis_p2p.bots.loading import BotFactory
from tests.bots.authors import BRIEF_PACK, exec_spec, write
from tests.needs import POSIX, only_on

EXE = ".exe" if sys.platform == "win32" else ""
FIRST = """
    import sys
    for line in sys.stdin:
        if line.startswith('{"type": "decide"'):
            print('{"choose": 0}', flush=True)
"""


@pytest.fixture
def home(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    (tmp_path / "Ann's bots").mkdir()
    for name in ("mine", "Ann's bots/my bot"):
        (tmp_path / (name + EXE)).touch(0o755)
    return tmp_path


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("mine", ["mine"]),
        ("./mine", ["mine"]),
        ("~/mine", ["mine"]),
        (f"Ann's bots/my bot{EXE}", ["Ann's bots/my bot"]),
        (f"~/Ann's bots/my bot{EXE}", ["Ann's bots/my bot"]),
        (f"""mine "~/Ann's bots/my bot{EXE}" """, ["mine", "Ann's bots/my bot"]),
    ],
)
def test_a_path_is_read_as_a_python_bots_is(home, command, words):
    assert list(map(Path, command_words(command, home))) == [home / (w + EXE) for w in words]


def test_an_argument_that_is_no_path_is_left_alone(home):
    assert command_words("mine ~/none ~3", home)[1:] == ["~/none", "~3"]


@only_on(*POSIX, why="Windows looks in the folder first")
def test_a_file_in_the_folder_does_not_hide_an_installed_program(home):
    (home / "sh").touch(0o755)
    assert str(Path(command_words("sh", home)[0]).parent) in os.get_exec_path()


@pytest.mark.parametrize("name", ["bot.lua", "bot.js", "bot"])
def test_a_script_without_its_interpreter_is_told_to_name_it(home, name):
    (home / name).touch(0o644)
    with pytest.raises(BotError, match=f"{name} cannot be run.*interpreter first"):
        command_words(name, home)


@pytest.mark.parametrize("file_is_in", ["typed", "worker"])
def test_it_runs_where_it_was_named_unless_only_the_worker_has_it(
    tmp_path, monkeypatch, file_is_in
):
    for folder in ("typed", "worker"):
        (tmp_path / folder).mkdir()
    write(tmp_path / file_is_in / "first.py", FIRST)
    monkeypatch.chdir(tmp_path / "typed")
    factory = BotFactory.read(exec_spec("-S", "first.py"))
    monkeypatch.chdir(tmp_path / "worker")
    assert play_game([factory.make(), RandomBot()], BRIEF_PACK).state.outcome

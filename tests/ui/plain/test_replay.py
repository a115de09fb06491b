import io
import subprocess
import sys
from random import Random

import pytest

from mantis_p2p.cli.main import main
from mantis_p2p.ui.plain.console import Console
from mantis_p2p.ui.plain.replay import step_through
from mantis_p2p.ui.theme import Theme
from tests.ui import logs
from tests.ui.learner import learnt

NAMES = ("Ada", "Sal")


def plainly(capsys, *answers):
    step_through(learnt().result.record, NAMES, None, answers, Console(Theme()))
    return capsys.readouterr().out


def test_plain_mode_steps_on_and_back_and_changes_eyes(capsys):
    printed = plainly(capsys, "3", "", "2", "7", "0")
    first, on, back, as_ada = printed.split("\nTurn 1 of 5, ")[1:]
    assert (first[:6], on[:6], back[:6]) == ("step 2", "step 3", "step 2")
    assert "Ada moves 1 road on." in on
    assert "Role: Assassin" in back
    assert "What Ada knows" in as_ada
    assert "Assassin" not in as_ada
    assert "Hand: The Favour, 6 hidden cards" in as_ada


def test_plain_mode_takes_the_number_row_and_drops_stray_keys(capsys):
    typed = plainly(capsys, "š\n", "\x1b[CĚ\n", "y\u0301\n", "é\n")
    assert typed == plainly(capsys, "3", "2", "7", "0")


def test_plain_mode_survives_any_answers_and_tells_the_rest_when_they_end(capsys):
    answers = Random(0).choices([*"123456789", "", "x", "-1", "²", "9" * 5000], k=60)
    for printed in (plainly(capsys, *answers), plainly(capsys)):
        assert "Sal is dead." in printed
        assert "In truth it is Alley Cat" in printed


@pytest.mark.slow
def test_a_pipe_of_any_bytes_gets_the_whole_story_in_ascii_if_asked(tmp_path):
    command = [sys.executable, "-m", "mantis_p2p", "replay", logs.saved("fair", tmp_path)]
    done = subprocess.run([*command, "--ascii"], input=b"\xff\x00\n", capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.isascii() and b"Unseen events" in done.stdout


def test_as_names_a_player_in_any_case(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr("sys.stdin", io.StringIO("0\n"))
    assert main(["replay", logs.saved("fair", tmp_path), "--as", logs.MARKUP[1].upper()]) == 0
    assert f"What {logs.MARKUP[1]} knows." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("verdict", "flags", "cause"),
    [
        ("fair", ["--as", "Nemo"], "Nobody in this game is called “Nemo”"),
        ("unfinished", [], "is waiting for"),
        ("cheated", [], "its verdict is “cheated”"),
        ("damaged", [], "The file was altered"),
    ],
)
def test_what_cannot_be_replayed_is_one_line_and_exit_2(capsys, tmp_path, verdict, flags, cause):
    assert main(["replay", logs.saved(verdict, tmp_path), *flags]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


@pytest.mark.parametrize(
    ("log", "words"),
    [
        ("unfinished-quit", ["Ada: assassin", "Bruno: witness", "Hands when the game stopped"]),
        ("unfinished-vanished", ["Ada: not known", "1 time in 2", "No seed came from: Ada"]),
    ],
)
def test_a_game_that_was_left_is_replayed_as_far_as_its_seeds_allow(
    capsys, monkeypatch, log, words
):
    monkeypatch.setattr("sys.stdin", io.StringIO("3\n3\n5\n7\n5\n8\n5\n"))
    assert main(["replay", str(logs.VECTORS.with_name("v2") / f"{log}.mantis")]) == 0
    shown = capsys.readouterr().out
    assert "Turn 2 of 2" in shown and all(each.lower() in shown.lower() for each in words)


def test_plain_mode_in_a_terminal_reads_numbers(terminal, tmp_path):
    term = terminal("replay", logs.saved("fair", tmp_path), "--plain", "--lang", "cs")
    term.sees("0. Ukončit přehrávání")
    term.type("3\r")
    term.sees("Tah 1/")
    term.type("0\r")
    assert term.ends() == 0

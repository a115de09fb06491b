"""Ctrl-Z and `fg` under a real shell with job control."""

import os
import shlex
import shutil
import signal
import sys

import pytest

from mantis_p2p.storage.data_folder import DataFolder
from tests.needs import need

GAME = shlex.join([sys.executable, "-m", "mantis_p2p", "play", "--bots", "1", "--name", "Ann"])


@pytest.fixture
def shell(terminal):
    """dash, since unlike bash it leaves the terminal just as a stopped job left it."""
    need(shutil.which("dash"), "dash")
    term = terminal(argv=["dash", "-i"], env={"PS1": "ready> ", "ENV": None})
    term.sees("ready>")
    return term


def suspend(term, how="ctrl-z"):
    seen = len(term.raw)
    if how == "ctrl-z":
        term.press("ctrl-z")
    else:
        os.killpg(term.foreground_job(), signal.SIGTSTP)
    term.until(lambda: b"ready>" in term.raw[seen:], timeout=20, why="the shell")
    term.check_restored()
    term.type("echo $((6 * 7))th\r")
    term.until(lambda: b"42th" in term.raw[seen:], why="the shell's answer")


def resume(term, words):
    term.screen.reset()
    term.type("fg\r")
    term.sees(words, timeout=20)


@pytest.mark.parametrize("how", ["ctrl-z", "signal"])
def test_the_full_screen_gives_the_shell_back_and_goes_on_where_it_was(shell, how):
    shell.type(f"{GAME}\r")
    shell.sees("Who are you")
    shell.type("thalf a")
    for _time in range(2):
        shell.sees("Say: half a")
        suspend(shell, how)
        resume(shell, "Who are you")
    shell.type(" line\r")
    shell.sees("» Mabel:")
    shell.click("Enter choose")
    shell.sees("Turn 1")
    shell.press("l")  # the table may have had room only for the answer
    shell.sees("Turn 1:")
    shell.press("home")
    shell.sees("» Ann: half a line")


def test_a_game_started_by_a_script_is_suspended_with_it(shell):
    shell.type(f"dash -c {shlex.quote(GAME + '; echo done')}\r")
    shell.sees("Who are you")
    suspend(shell)
    resume(shell, "Who are you")
    shell.press("1")
    shell.sees("Turn 1")


def test_a_game_sent_to_the_background_leaves_the_shell_alone(shell):
    shell.type(f"{GAME}\r")
    shell.sees("Who are you")
    suspend(shell)
    shell.type("bg; sleep 1; echo $((7 * 7))th\r")
    shell.sees("49th")
    shell.check_restored()
    resume(shell, "Who are you")
    shell.press("1")
    shell.sees("Turn 1")


def test_a_suspended_game_can_be_killed_and_is_kept(shell):
    shell.type(f"{GAME}\r")
    shell.sees("Who are you")
    game = shell.foreground_job()
    suspend(shell)
    os.killpg(game, signal.SIGTERM)
    os.killpg(game, signal.SIGCONT)
    shell.until(lambda: shell.type("jobs\r") or "Terminated" in shell.text, timeout=20)
    shell.check_restored()
    assert len(DataFolder().unfinished()) == 1


@pytest.mark.parametrize("how", ["ctrl-z", "signal"])
def test_plain_mode_gives_the_shell_back_and_asks_its_question_again(shell, how):
    shell.type(f"{GAME} --plain\r")
    shell.sees("Who are you")
    suspend(shell, how)
    resume(shell, "Who are you")
    shell.type("1\r")
    shell.sees("Turn 1")

"""Plain mode, through pipes and in a terminal."""

import re
import secrets
import subprocess
import sys

import pytest

from mantis_p2p import verify
from mantis_p2p.cli.main import main
from mantis_p2p.storage.data_folder import DataFolder
from tests.session.seats import SHORT
from tests.ui.fullscreen.player import play_out

SOLO = ("play", "--bots", "1", "--name", "Ann")
ONES = b"1\n" * 5000


def piped(typed, *arguments):
    command = [sys.executable, "-m", "mantis_p2p", *map(str, arguments)]
    done = subprocess.run(command, input=typed, capture_output=True, timeout=300, check=False)
    assert b"Traceback" not in done.stderr, done.stderr
    assert b"\x1b" not in done.stdout
    return done.returncode, (done.stdout + done.stderr).decode()


@pytest.mark.parametrize("bots", [1, 2])
@pytest.mark.slow
def test_a_pipe_of_ones_plays_a_fair_game_to_its_end(tmp_path, bots):
    log = tmp_path / "game.mantis"
    status, out = piped(ONES, "play", "--bots", bots, "--log", log)
    assert (status, verify(log).verdict) == (0, "fair")
    for words in ("Check words", "Your role: ", "What is your main play?", "Verdict: fair"):
        assert words in out
    assert out.count("By turn, in percent: ") == bots * bots  # each bot, of each other player


@pytest.mark.slow
def test_the_end_of_the_input_saves_the_game_and_the_same_command_resumes_it():
    status, first = piped(b"1\n", *SOLO, "--pack", SHORT)
    assert status == 3 and "The game is saved" in first
    status, second = piped(ONES, *SOLO, "--pack", SHORT)
    assert status == 0 and "Your unfinished game goes on" in second
    assert re.search("Check words.*", first)[0] in second


@pytest.mark.slow
def test_statements_the_notebook_and_old_chat_in_its_place_after_a_resume():
    # A number that is not on offer waits for a question, so what follows it is said in a turn.
    typed = b"say an old line\n1\n99\nm\n2\nm 99\nm 1 x\nm 1 7\n1\n99\nn\n"
    _status, first = piped(b"99\n" + typed, *SOLO, "--pack", SHORT)
    assert re.search(r"m \d+: Whom do you suspect\?", first)
    assert "A statement needs its m" in first
    assert "How much? 1, 2, 3" in first and "Ann (you)\n" in first
    status, second = piped(ONES, *SOLO, "--pack", SHORT)
    assert status == 0 and re.search(r"\[chat\] Ann: Can you \D+7", second)
    assert second.index("[chat] Ann: an old line") < second.index("Turn 1:")
    assert "*** THE ROLES ARE TURNED UP ***" in second


@pytest.mark.slow
def test_any_bytes_are_survived():
    junk = b"\xff\xfe\n99\n-1\n\n\xc2\xb2\n" + b"9" * 100_000 + b"\nsay " + b"x" * 600 + b"\n"
    status, out = piped(junk + b"1\r\n" * 2000, *SOLO, "--pack", SHORT)
    assert status == 0 and "That is not on offer" in out and "at most 500 characters" in out


@pytest.mark.slow
def test_a_pipe_of_the_czech_number_row_plays_a_game_and_is_letters_in_a_name():
    typed = "Áží\né\u0301\n".encode() + b"+\n" * 5000
    status, out = piped(typed, "--interface", "127.0.0.1", "--pack", SHORT)
    assert status == 0 and "Good evening, Áží" in out and "Verdict: fair" in out
    assert out.count("Type one of the numbers") == 1
    status, out = piped("é\n".encode(), "--interface", "127.0.0.1")
    assert status == 0 and "Type one of the numbers" not in out


def test_in_a_terminal_stray_keys_are_dropped_and_the_number_row_answers(terminal):
    term = terminal(*SOLO, "--plain")
    term.sees("Who are you tonight?")
    term.type("\x1b1\r\x1b[1;5\r\x1bOq\rsay čí\x1b[1;3D je\x1b[I to\r")
    term.sees("[chat] Ann: čí je to")
    assert b"Turn 1" not in term.raw
    term.type("\x1b[AĚ\r")
    term.until(lambda: b"Turn 1" in term.raw)
    term.type("q\r")
    term.sees("Leave, and resume later")
    term.type("e\u030c\r")
    assert term.ends() == 0 and len(DataFolder().unfinished()) == 1


@pytest.mark.slow
def test_a_pipe_gets_one_game_from_the_main_menu():
    status, out = piped(b"Ann\n" + ONES, "--interface", "127.0.0.1", "--pack", SHORT)
    assert status == 0 and "Good evening, Ann" in out and out.count("Verdict: fair") == 1


@pytest.mark.parametrize(
    "flags, cause",
    [
        (["--bots", "3"], "--bots"),
        (["--bots", "2", "--players", "2"], "not enough seats"),
        (["--bot", "nobody"], "There is no bot"),
        (["--tutorial", "--bots", "1"], "The tutorial has its own"),
        (["--bots", "1", "--log", "/no/such/folder/game.mantis"], "Cannot write the log"),
    ],
)
def test_wrong_usage_is_one_line_and_exit_2(capsys, flags, cause):
    assert main(["play", *flags]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


def test_a_dumb_terminal_gets_plain_mode_where_ctrl_c_asks_and_saves(terminal):
    term = terminal(*SOLO, env={"TERM": "dumb"})
    term.sees("Who are you tonight?")
    term.type("t\r")
    term.sees("The road ahead")
    term.type("?\r")
    term.sees("nobody in between")
    term.press("ctrl-c")
    term.sees("Leave, and resume later")
    term.type("2\r")
    assert term.ends() == 0
    assert b"\x1b" not in term.raw and len(DataFolder().unfinished()) == 1


def test_plain_mode_and_the_full_screen_play_one_game_and_talk(terminal, at_table):
    flags = (*at_table, "--players", "2", "--pack", SHORT)
    ann, bob = terminal(*flags, "--name", "Ann"), terminal(*flags, "--name", "Bob", "--plain")
    bob.sees("1. Agree to the players and the pack")
    assert "At the table: Ann" in bob.text
    bob.type("1\r")
    ann.click("Agree to the players")
    words = ann.until(lambda: re.search(r"Check words: (.*\w)", ann.lines[0]))[1]
    bob.sees(words)
    bob.type("say good evening\r")
    ann.sees("» Bob: good evening")
    ann.type("tand to you\r")
    bob.sees("[chat] Ann: and to you")

    def answer_for_bob():
        if re.match(r"\s+\d+\. ", bob.text.rstrip().splitlines()[-1]) and b"Verdict" not in bob.raw:
            bob.type("1\r")
            bob.read(0.2)

    play_out(ann, meanwhile=answer_for_bob)
    bob.sees("2. Replay the game")
    bob.type("say well played\r")
    ann.sees("» Bob: well played")
    ann.type("tand you\r")
    bob.sees("[chat] Ann: and you")
    bob.type("2\r")
    bob.sees("Leave the replay")
    bob.type("0\r")
    bob.until(lambda: bob.raw.count(b"What now?") == 2)
    bob.type("0\r")
    assert bob.ends() == 0
    assert b"Verdict: fair" in bob.raw and "Verdict: fair" in ann.text


@pytest.mark.slow
def test_a_module_can_be_read_before_the_deal(terminal, tmp_path):
    (mine := tmp_path / "mine.toml").write_bytes(b'extends = "standard"\nremove = "Yard Dog"')
    table = ("--table", f"test {secrets.token_hex(6)}", "--interface", "127.0.0.1")
    term = terminal("play", "--plain", "--name", "Ann", *table, "--with", mine)
    term.sees("0 added, 0 changed, 1 removed")
    term.type("c\r")
    term.sees("Removed: Yard Dog")

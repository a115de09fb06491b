"""`mantis bot` as real processes, whose links and mDNS keep to loopback."""

import asyncio
import json
import re
import secrets
import signal
import sys
from contextlib import ExitStack

import pytest

from mantis_p2p import join, verify
from mantis_p2p.bots.bot import RandomBot
from mantis_p2p.cli.main import main
from mantis_p2p.net import limits
from mantis_p2p.storage.journal import Journal
from tests.bots.authors import BRIEF, PATIENCE, finish, result_of, start, write_bot
from tests.bots.hosting.test_driver import drive
from tests.needs import POSIX, only_on
from tests.session.test_accidents import disk_is_full


class Table:
    def __init__(self, stack):
        self.name, self._stack = f"test {secrets.token_hex(6)}", stack

    def seat(self, bot, *flags):
        usual = ("--table", self.name, "--interface", "127.0.0.1", "--pack", BRIEF)
        process = self._stack.enter_context(start("bot", bot, *usual, *flags))
        self._stack.callback(process.kill)
        return process


@pytest.fixture
def table():
    with ExitStack() as stack:
        yield Table(stack)


@pytest.mark.slow
def test_two_bots_finish_with_one_head_and_report_it(table, tmp_path):
    path = write_bot(
        tmp_path / "loud.py", "print('hm')", "self.say('\\x1b[2Jhi') if not view.turn else 0"
    )
    seated = table.seat(path, "--json", "--log", tmp_path / "kept"), table.seat("steady")
    loud, steady = map(finish, seated)
    assert len(loud.stdout.splitlines()) == 1
    result = result_of(loud)
    checked = verify(tmp_path / "kept")
    assert (checked.verdict, result["turns"]) == ("fair", 3)
    assert [result[f] for f in ("game", "head", "outcome")] == [
        checked.game,
        checked.head,
        checked.outcome,
    ]
    assert result["players"][result["seat"]] == "loud"
    assert f"loud: {result['role'].title()}" in steady.stdout
    assert verify(result["log"]).head == verify(re.search("Log: (.*)", steady.stdout)[1]).head
    assert steady.returncode == 0
    assert " ".join(result["check_words"]) in steady.stderr
    assert "loud> \ufffd[2Jhi" in steady.stderr


@pytest.mark.slow
def test_a_bot_that_fails_is_mended_and_the_same_command_resumes_its_game(table, tmp_path):
    path = write_bot(tmp_path / "mine.py", "assert view.turn < 2")
    other, failed = table.seat("random", "--json"), finish(table.seat(path, "--json"))
    assert (failed.returncode, failed.stdout) == (1, "")
    assert re.search(r'mine.py:4: .* at the decision "\w+" of turn 2', failed.stderr)
    write_bot(tmp_path / "mine.py")
    resumed = finish(table.seat(path, "--json"))
    assert "Resuming" in resumed.stderr
    assert result_of(resumed)["head"] == result_of(finish(other))["head"]


@pytest.mark.slow
def test_a_bot_that_fails_after_the_end_still_gets_its_result(table, tmp_path):
    path = write_bot(tmp_path / "mine.py")
    with open(path, "a", encoding="utf-8") as file:
        file.write("\n def close(self): 1 / 0")
    table.seat("random")
    done = finish(table.seat(path, "--json"))
    assert (done.returncode, json.loads(done.stdout)["verdict"]) == (1, "fair")
    assert "mine.py:5: " in done.stderr
    assert "resume" not in done.stderr


@only_on(*POSIX, why="signals")
@pytest.mark.slow
def test_ctrl_c_keeps_the_game_until_it_is_given_up(table, tmp_path):
    path = write_bot(tmp_path / "spin.py", "print('spinning', flush=True)", "while True: pass")
    table.seat("random")
    spinning = table.seat(path)
    assert any("spinning" in line for line in spinning.stderr)
    spinning.send_signal(signal.SIGINT)
    assert finish(spinning).returncode == 130  # the bot's process shares the pipes read out here
    assert finish(table.seat(path, "--give-up")).returncode == 0
    again = finish(table.seat(path, "--give-up"))
    assert (again.returncode, "no unfinished game" in again.stderr) == (2, True)


def half_played(table, tmp_path):
    """The bot `stuck` has failed and left. Returns its file, and the other player's process."""
    path = write_bot(tmp_path / "stuck.py", "assert view.turn < 2")
    other = table.seat("random", "--json")
    assert finish(table.seat(path)).returncode == 1
    return path, other


@pytest.mark.slow
def test_giving_up_reaches_a_player_who_waits(table, tmp_path):
    path, other = half_played(table, tmp_path)
    done = finish(table.seat(path, "--give-up"))
    assert (done.returncode, "Could not reach" in done.stderr) == (0, False)
    assert finish(other).returncode == 3


@pytest.mark.slow
def test_giving_up_fails_if_it_cannot_be_saved_and_else_names_who_was_not_reached(
    table, tmp_path, monkeypatch, capfd
):
    path, other = half_played(table, tmp_path)
    other.kill()
    command = ["bot", path, "--table", table.name, "--interface", "127.0.0.1", "--give-up"]
    with monkeypatch.context() as patched:
        patched.setattr(Journal, "append", disk_is_full)
        assert main(command) == 2
    assert "mantis: The game is not given up, because" in capfd.readouterr().err
    assert main(command) == 0
    assert "Could not reach random, who will learn" in capfd.readouterr().err


@pytest.mark.slow
def test_the_result_is_printed_before_the_bot_is_closed_and_the_table_is_left(table, tmp_path):
    path = write_bot(tmp_path / "mine.py")
    with open(path, "a", encoding="utf-8") as file:
        file.write("\n def close(self): import time; time.sleep(600)")
    table.seat("random")
    lingering = table.seat(path, "--json")
    assert json.loads(lingering.stdout.readline())["verdict"] == "fair"
    lingering.kill()
    assert "time limit" not in finish(lingering).stderr


@pytest.mark.slow
async def test_a_bot_that_blocks_its_whole_interpreter_is_never_seen_as_away(table, tmp_path):
    # PyDLL keeps the GIL through the call, as a long computation in C would.
    seconds = int(limits.AWAY) + 2
    call = (
        f"'kernel32').Sleep({seconds}000)" if sys.platform == "win32" else f"None).sleep({seconds})"
    )
    sleep = f"import ctypes; ctypes.PyDLL({call}"
    slow = table.seat(write_bot(tmp_path / "slow.py", f"if not view.turn: {sleep}"), "--json")
    options = {"table": table.name, "interface": "127.0.0.1", "pack": BRIEF}
    async with asyncio.timeout(PATIENCE), join(**options) as seat:
        playing, snapshot = asyncio.create_task(drive(RandomBot(), seat)), seat.snapshot
        while not (snapshot.view and snapshot.view.turn):
            assert not (snapshot.view and any(player.away for player in snapshot.players))
            snapshot = await seat.changed(snapshot)
        last = await playing
    assert result_of(await asyncio.to_thread(finish, slow))["head"] == last.result.head


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["stedy"], "There is no bot 'stedy'"),
        (["no_such_module:Mine"], "No module named 'no_such_module'"),
        (["exec:./missing"], "was not found"),
        (["random", "--pace", "-1"], "not a number of seconds"),
        (["random", "--name", " "], "name is empty"),
        (["random", "--log", "no/such/folder/log"], "Cannot write the log"),
    ],
)
@pytest.mark.slow
def test_wrong_usage_is_one_line_and_exit_2(capfd, words, cause):
    assert main(["bot", *words, "--interface", "127.0.0.1"]) == 2
    out, err = capfd.readouterr()
    assert (out, len(err.splitlines()), cause in err) == ("", 1, True)

"""Nothing that a bot starts outlives its game, or the command."""

import os
import secrets
import signal
import subprocess
import time
from contextlib import contextmanager

import pytest

from tests.bots.authors import BRIEF, PATIENCE, exec_spec, start, wait_until, write
from tests.bots.locks import hold_lock, is_free
from tests.needs import POSIX, only_on

pytestmark = pytest.mark.slow

KINDS = ["exec", "python"]
COMMANDS = {
    "play": lambda bot: ("play", "--plain", "--bot", bot),
    "bot": lambda bot: ("bot", bot, "--table", secrets.token_hex(6), "--interface", "127.0.0.1"),
    "arena": lambda bot: ("arena", bot, "random", "--games", 2, "--jobs", 2),
    "one job": lambda bot: ("arena", bot, "random", "--games", 2, "--jobs", 1),
}
# A long call into C, during which no other thread of its process can act.
HANG = "open('hanging', 'w').close(); sum(range(10**10 * 3))"


def parent_bot(folder, kind, on_decide="pass"):
    """As it starts, it starts a child. Each holds a lock of its own for as long as it lives."""
    prologue = f"""
        import json, os, subprocess, sys, time
        {hold_lock("f'{os.getpid()}.lock'")}
    """
    write(folder / "child.py", prologue + f"    print(flush=True); time.sleep({PATIENCE})")
    prologue += """
        quiet = {"stdin": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        child = subprocess.Popen([sys.executable, "-S", "child.py"], stdout=-1, **quiet)
        child.stdout.readline()
    """
    program = f"""
        for line in sys.stdin:
            if json.loads(line)["type"] == "decide":
                {on_decide}
                print('{{"choose": 0}}', flush=True)
    """
    python = f"""
        from mantis_p2p import Bot
        class Parent(Bot):
            def decide(self, view, decision):
                {on_decide}
                return decision.options[0]
    """
    path = write(folder / "parent.py", prologue + (program if kind == "exec" else python))
    return exec_spec("-S", path) if kind == "exec" else path


@contextmanager
def running(folder, command, bot, *flags, **options):
    words = COMMANDS[command](bot)
    commands = [words]
    if command == "bot":
        commands.append(("bot", "random", *words[2:]))
    options |= {"cwd": folder, "stdin": subprocess.PIPE}
    processes = [start(*each, "--pack", BRIEF, *flags, **options) for each in commands]
    try:
        print("1\n" * 99, file=processes[0].stdin, flush=True)  # the moves of plain mode's player
        yield processes[0]
    finally:
        for process in processes:
            with process:
                process.kill()


def assert_all_end(folder):
    locks = list(folder.glob("*.lock"))
    assert len(locks) >= 2
    wait_until(lambda: all(map(is_free, locks)), patience=15)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("command", ["bot", "arena", "one job"])
def test_a_bots_children_end_with_the_game(tmp_path, command, kind):
    with running(tmp_path, command, parent_bot(tmp_path, kind)) as process:
        assert process.wait(PATIENCE) == 0, process.stderr.read()
    assert_all_end(tmp_path)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("command", ["bot", "arena"])
@pytest.mark.parametrize("fault", ["time.sleep(600)", "os._exit(9)"], ids=["hang", "crash"])
def test_they_end_when_it_fails(tmp_path, command, kind, fault):
    bot = parent_bot(tmp_path, kind, f"open('failing', 'w').close(); {fault}")
    with running(tmp_path, command, bot, "--time-limit", 4) as process:
        assert process.wait(PATIENCE) == 1
    assert (tmp_path / "failing").exists()
    assert_all_end(tmp_path)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("command", COMMANDS)
def test_they_end_when_the_command_is_killed(tmp_path, command, kind):
    with running(tmp_path, command, parent_bot(tmp_path, kind, HANG)) as process:
        wait_until((tmp_path / "hanging").exists)
        assert not all(map(is_free, tmp_path.glob("*.lock")))
        process.kill()
        assert_all_end(tmp_path)


@only_on(*POSIX, why="signals")
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("command", ["play", "bot", "arena"])
@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP", "SIGTERM"])
def test_they_end_at_a_signal_to_the_whole_job(tmp_path, command, kind, name):
    bot = parent_bot(tmp_path, kind, HANG)
    with running(tmp_path, command, bot, process_group=0) as process:
        wait_until((tmp_path / "hanging").exists)
        os.killpg(process.pid, getattr(signal, name))
        assert process.wait(15)
        assert_all_end(tmp_path)


@only_on(*POSIX, why="a shell's &")
@pytest.mark.parametrize("command", ["bot", "arena"])
def test_a_crash_is_noticed_although_a_child_was_left_every_descriptor(tmp_path, command):
    bot = parent_bot(tmp_path, "python", f"os.system('sleep {PATIENCE} &'); os._exit(9)")
    with running(tmp_path, command, bot) as process:
        assert process.wait(30) == 1


@only_on(*POSIX, why="Ctrl-Z")
def test_the_arenas_workers_stop_and_go_on_with_it(tmp_path):
    counting = "while True: open('count', 'a').write('.'); time.sleep(0.01)"
    bot, count = parent_bot(tmp_path, "python", counting), tmp_path / "count"
    with running(tmp_path, "arena", bot, process_group=0) as process:
        wait_until(count.exists)
        os.killpg(process.pid, signal.SIGTSTP)
        os.waitpid(process.pid, os.WUNTRACED)
        time.sleep(0.2)
        stopped_at = count.read_bytes()
        time.sleep(0.5)
        assert count.read_bytes() == stopped_at
        os.killpg(process.pid, signal.SIGCONT)
        wait_until(lambda: count.read_bytes() != stopped_at)

"""What a bot prints is kept, and stays off the full screen."""

import subprocess
import sys
import textwrap

import pytest

from mantis_p2p.cli import bot_output
from mantis_p2p.storage.data_folder import DataFolder
from tests.bots.authors import BRIEF, PATIENCE, exec_spec, finish, start, write

pytestmark = pytest.mark.slow

PYTHON = """
    import os, sys
    from mantis_p2p import Bot
    print("noise at import")
    class Loud(Bot):
        def decide(self, view, decision):
            print("noise žlutý")
            os.write(1, b"noise from C")
            print("noise at last", file=sys.stderr)
            raise KeyError
"""
PROGRAM = "import sys; print('noise at last', file=sys.stderr)"


@pytest.fixture(params=["python", "exec"])
def loud(request, tmp_path):
    """A bot that prints and then fails, which ends the command, and what it prints."""
    if request.param == "exec":
        return exec_spec("-c", PROGRAM), ["noise at last"]
    noises = [f"noise {each}" for each in ("at import", "žlutý", "from C", "at last")]
    return write(tmp_path / "loud.py", PYTHON), noises


def first_choices(term):
    term.until(lambda: term.press("enter") or term.process.poll() is not None)


def test_the_full_screen_keeps_it_in_a_file_and_says_where(terminal, loud):
    bot, noises = loud
    term = terminal("play", "--bot", bot, "--pack", BRIEF, size=(200, 24))
    first_choices(term)
    assert term.ends() == 1
    path = DataFolder().path / "bot-output.txt"
    assert f"What the bots printed is in {path}" in term.text
    assert all(noise in path.read_text(encoding="utf-8") for noise in noises)
    assert b"noise" not in term.raw.partition(b"The bot ")[0]


def test_nothing_is_said_of_bots_that_print_nothing(terminal):
    term = terminal("play", "--bot", exec_spec("-c", ""), "--pack", BRIEF)
    first_choices(term)
    assert (term.ends(), b"printed" in term.raw) == (1, False)
    assert not (DataFolder().path / "bot-output.txt").exists()


def test_plain_mode_shows_it_on_standard_error(loud):
    bot, noises = loud
    process = start("play", "--plain", "--bot", bot, "--pack", BRIEF, stdin=subprocess.PIPE)
    process.stdin.write("1\n" * 99)
    done = finish(process)
    assert all(noise in done.stderr for noise in noises)
    assert "noise" not in done.stdout


def test_the_file_gets_what_either_kind_of_bot_prints_on_any_system(loud, tmp_path):
    script = """
        import asyncio, contextlib, pathlib, sys
        from mantis_p2p.bots import BotError
        from mantis_p2p.cli.bot_output import OutputFile
        from tests.bots.hosting.test_driver import play
        with OutputFile(pathlib.Path(sys.argv[2])).collecting(), contextlib.suppress(BotError):
            print("ours", file=sys.stderr)
            asyncio.run(play(sys.argv[1]))
    """
    (bot, noises), path = loud, tmp_path / "kept"
    done = finish(start("-c", textwrap.dedent(script), bot, path, program=[sys.executable]))
    assert (done.stdout, done.stderr) == ("", "ours\n")
    assert all(noise in path.read_text(encoding="utf-8") for noise in noises)


def test_only_the_newest_output_is_kept(tmp_path):
    flood = "import sys; [print(n, '.' * 999, file=sys.stderr) for n in range(5000)]"
    with bot_output.OutputFile(path := tmp_path / "kept").collecting():
        subprocess.run([sys.executable, "-c", flood], check=True)
    assert bot_output.MAX_SIZE // 2 <= path.stat().st_size <= bot_output.MAX_SIZE
    assert path.read_bytes().splitlines()[-1].startswith(b"4999 ")


def test_a_file_that_cannot_be_written_holds_no_bot_up(tmp_path):
    output = bot_output.OutputFile(tmp_path / "no folder" / "kept")
    with output.collecting():
        flood = "import sys; sys.stderr.write('.' * 10**6)"
        subprocess.run([sys.executable, "-c", flood], check=True, timeout=PATIENCE)
    assert not output.written

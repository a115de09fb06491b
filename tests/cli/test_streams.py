"""Commands whose standard streams are closed, full, or pipes with no reader."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from mantis_p2p import verify
from tests.bots.authors import BRIEF, MANTIS, PATIENCE, finish, mantis, start
from tests.needs import POSIX, only_on

pytestmark = pytest.mark.slow
V1 = Path(__file__).parents[1] / "vectors" / "v1"
FAIR = V1 / "two-players.mantis"
in_a_shell = only_on(*POSIX, why="a shell that closes streams")


def redirected(redirection, *words):
    shell = ("sh", "-c", f'exec "$@" {redirection}', "-", *MANTIS)
    return mantis(*words, program=shell, stdin=subprocess.DEVNULL)


@in_a_shell
@pytest.mark.parametrize("closed", [">&-", "<&- 2>&-"])
@pytest.mark.parametrize(
    ("words", "status"),
    [
        (("verify", FAIR), 0),
        (("verify", V1 / "unfinished-cut.mantis"), 3),
        (("verify", "nowhere"), 2),
        (("replay", FAIR), 0),
        (("cards",), 0),
        (("completion", "bash"), 0),
        (("arena", "random", "--games", 1, "--jobs", 1), 0),
        (("--help",), 0),
    ],
)
def test_a_closed_stream_changes_no_exit_code(closed, words, status):
    done = redirected(closed, *words)
    assert done.returncode == status, done
    assert "mantis: " not in done.stdout  # `print` falls back on it when standard error is closed


@in_a_shell
def test_a_game_with_every_stream_closed_prints_nothing_into_its_files(tmp_path):
    log = tmp_path / "game.mantis"
    words = ("bot", "random", "--table", tmp_path.name[-20:], "--interface", "127.0.0.1")
    with start(*words, "--pack", BRIEF, "--name", "Other") as other:
        assert redirected("<&- >&- 2>&-", *words, "--log", log).returncode == 0
        assert finish(other).returncode == 0
    assert verify(log).verdict == "fair"


def test_a_program_that_was_given_no_streams_verifies_a_log():
    """As pythonw.exe and Windows' services start it."""
    script = (
        "import os, sys; from mantis_p2p.cli.main import main;"
        "os.closerange(0, 3); sys.stdin = sys.stdout = sys.stderr = None; sys.exit(main())"
    )
    assert mantis("verify", FAIR, program=(MANTIS[0], "-c", script)).returncode == 0


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize(
    ("words", "status"), [(("cards",), 141), (("verify", FAIR), 141), (("--help",), 0)]
)
def test_a_reader_that_goes_away_ends_a_command_in_silence(words, status, unbuffered):
    reading, writing = os.pipe()
    os.close(reading)
    done = mantis(*words, stdout=writing, env=os.environ | {"PYTHONUNBUFFERED": unbuffered})
    os.close(writing)
    assert (done.returncode, done.stderr) == (status, "")


@only_on("win32", why="a path that Windows calls an invalid argument")
def test_an_invalid_path_is_not_taken_for_a_closed_pipe():
    done = mantis("cards", "--export", "a?b.toml")
    assert done.returncode == 2 and "a?b.toml" in done.stderr


@only_on("linux", why="/dev/full")
def test_a_full_disk_behind_a_stream_is_one_line_and_exit_2(monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    done = redirected(">/dev/full", "verify", FAIR)
    assert (done.returncode, done.stderr) == (2, "mantis: No space left on device\n")
    assert redirected("2>/dev/full", "verify", "nowhere").returncode == 2


def test_pipes_carry_utf8_both_ways_whatever_the_locale():
    legacy = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}  # Windows has its own
    script = (
        "from mantis_p2p.cli.main import main;"
        "main(); main(['verify', 'nowhere']); print(ascii(input()))"
    )
    done = subprocess.run(
        [MANTIS[0], "-c", script, "--lang", "cs", "verify", FAIR],
        input="Jiří\n".encode(),
        capture_output=True,
        env=os.environ | legacy,
        timeout=PATIENCE,
    )
    assert ascii("Jiří") in done.stdout.decode()
    assert "Verdikt: férová hra" in done.stdout.decode()
    assert "složka" in done.stderr.decode()


def test_an_encoding_that_the_user_names_is_kept():
    env = os.environ | {"PYTHONIOENCODING": "cp852"}
    assert "férová hra" in mantis("verify", FAIR, "--lang", "cs", env=env, encoding="cp852").stdout


def test_the_null_device_is_no_terminal():
    code = "import sys, mantis_p2p.cli.streams as s; s.prepare()"
    code += "; print(sys.stdin.isatty(), repr(sys.stdin.read()))"
    out = subprocess.check_output([sys.executable, "-c", code], stdin=subprocess.DEVNULL)
    assert out.split() == [b"False", b"''"]

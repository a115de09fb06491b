import os
import re
import subprocess
import sys
from importlib.metadata import version

import pytest

from mantis_p2p.cli.main import build_parser, main
from tests.needs import only_on

COMMANDS = re.findall(r"\n {4}(\w+)", build_parser(()).format_help())


def mantis(*arguments, **options):
    command = [sys.executable, "-m", "mantis_p2p", *arguments]
    return subprocess.run(command, text=True, encoding="utf-8", timeout=120, **options)


def test_the_version_is_the_installed_one():
    assert mantis("--version", capture_output=True).stdout == f"mantis {version('mantis-p2p')}\n"


@pytest.mark.slow
def test_a_game_against_bots_in_plain_mode_loads_neither_mdns_nor_the_full_screen():
    command = [sys.executable, "-Ximporttime", "-m", "mantis_p2p", "play", "--bots", "1"]
    done = subprocess.run(command, input="", capture_output=True, encoding="utf-8", timeout=120)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert (done.returncode, "mantis_p2p.session.runner" in loaded) == (3, True)
    assert not loaded & {"zeroconf", "prompt_toolkit"}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["shuffle"], "shuffle"),
        (["verify"], "LOG"),
        (["cards", "--exp", "x"], "--exp"),
        (["cards", "--lang", "xx"], "xx"),
        (["cards", "\x1b[2J\n"], "[2J"),
    ],
)
def test_wrong_usage_is_one_line_and_exit_2(capsys, arguments, cause):
    assert main(arguments) == 2
    printed = capsys.readouterr()
    (line,) = printed.err.splitlines()
    assert cause in line
    assert line.isprintable()
    assert not printed.out


@pytest.mark.parametrize("flag", [["--lang", "cs"], ["--lang=cs"]])
@pytest.mark.parametrize("command", COMMANDS)
def test_the_language_may_come_before_or_after_any_command(capsys, command, flag):
    for arguments in ([*flag, command, "--help"], [command, *flag, "--help"]):
        os.environ["LANGUAGE"] = "en"
        with pytest.raises(SystemExit, match="0"):
            main(arguments)
        assert capsys.readouterr().out.startswith(f"použití: mantis {command} ")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--lang", "cs", "verify", "x"], "mantis: x: "),
        (["--lang", "cs", "verify", "x"], "neexistuje"),
        (["--lang", "en", "verify", "x", "--lang", "cs"], "neexistuje"),
        (["verify", "--", "--lang=cs"], "No such file"),
        (["--lang", "cs", "--players", "7"], "mantis play --help"),
        (["--name", "verify", "--players", "7"], "mantis play --help"),
        (["--lang", "verify", "x"], "invalid choice: 'verify'"),
        (["--lang"], "expected one argument"),
    ],
)
def test_the_last_language_counts_and_play_stays_the_default_command(capsys, arguments, said):
    assert main(arguments) == 2
    assert said in capsys.readouterr().err


@only_on("linux", why="bash 4 or newer")
@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("mantis ver", "verify"),
        ("mantis play --ta", "--table"),
        ("mantis play --bot roo", "rookie"),
        ("mantis bot det", "detective"),
        ("mantis arena steady roo", "rookie"),
        ("mantis bot mi", "mine.py"),
        ("mantis --la", "--lang"),
        ("mantis --lang c", "cs"),
        ("mantis --lang cs ver", "verify"),
        ("mantis --lang cs verify --ht", "--html"),
        ("mantis verify --lang c", "cs"),
    ],
)
def test_bash_completes_commands_and_flags(capsys, tmp_path, monkeypatch, typed, offered):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").touch()
    assert main(["completion", "bash"]) == 0
    press_tab = f"""
        COMP_WORDS=({typed}); COMP_CWORD={typed.count(" ")}
        $(complete -p mantis | sed 's/.*-F \\([^ ]*\\).*/\\1/'); echo "${{COMPREPLY[@]}}"
    """
    script = capsys.readouterr().out + press_tab
    bash = subprocess.run(["bash"], input=script, capture_output=True, encoding="utf-8")
    assert offered in bash.stdout.split()

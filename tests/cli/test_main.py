import shutil
import subprocess
import sys
from importlib.metadata import version

import pytest

from mantis_p2p.cli.main import main
from tests.needs import need


def mantis(*arguments, **options):
    command = [sys.executable, "-m", "mantis_p2p", *arguments]
    return subprocess.run(command, text=True, encoding="utf-8", timeout=120, **options)


def test_the_version_is_the_installed_one():
    assert mantis("--version", capture_output=True).stdout == f"mantis {version('mantis-p2p')}\n"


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


def test_a_reader_that_goes_away_causes_no_traceback():
    command = [sys.executable, "-m", "mantis_p2p", "cards"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode != 0


@pytest.mark.parametrize(
    ("typed", "offered"), [("mantis ver", "verify"), ("mantis play --ta", "--table")]
)
def test_bash_completes_commands_and_flags(capsys, typed, offered):
    need(sys.platform == "linux" and shutil.which("bash"), "needs bash 4 or newer")
    assert main(["completion", "bash"]) == 0
    press_tab = f"""
        COMP_WORDS=({typed}); COMP_CWORD={typed.count(" ")}
        $(complete -p mantis | sed 's/.*-F \\([^ ]*\\).*/\\1/'); echo "${{COMPREPLY[@]}}"
    """
    script = capsys.readouterr().out + press_tab
    bash = subprocess.run(["bash"], input=script, capture_output=True, encoding="utf-8")
    assert offered in bash.stdout.split()

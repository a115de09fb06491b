import json
import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack
from importlib.util import find_spec

import pytest

from mantis_p2p.bots.arena import workers
from mantis_p2p.cli.main import main
from tests.bots.authors import (
    BRIEF,
    finish,
    mantis,
    result_of,
    start,
    wait_until,
    write_bot,
)
from tests.needs import POSIX, need, not_under_wine, only_on


def rated(*words):
    report = result_of(mantis("arena", *words, "--json"))
    assert report.pop("seconds") > 0
    return report


@pytest.fixture
def dice(tmp_path):
    return write_bot(
        tmp_path / "dice.py", "import random", "return random.choice(decision.options)"
    )


def test_the_json_has_the_public_fields_and_they_add_up():
    report = rated("random", "steady", "--games", 12, "--players", 3, "--jobs", 1)
    some, none = report["with_assassin"], report["without_assassin"]
    assert (set(some), set(none)) == ({"witnesses", "assassin", "draw"}, {"witnesses", "nobody"})
    assert report["games"] == sum(some.values()) + sum(none.values()) == 12
    assert report["decisions"] > 12 * report["median_turns"] > 0
    assert [bot["name"] for bot in report["bots"]] == ["random", "steady"]
    witnesses, assassins = (
        [bot[r] for bot in report["bots"]] for r in ("as_witness", "as_assassin")
    )
    assert sum(each["games"] for each in assassins) == sum(some.values())
    assert sum(each["wins"] for each in assassins) == some["assassin"]
    assert sum(each["games"] for each in witnesses + assassins) == 36
    assert sum(each["wins"] for each in witnesses) == 2 * some["witnesses"] + 3 * none["witnesses"]
    assert all(card["played_in"] <= card["drawn_in"] <= 12 for card in report["cards"])


def test_the_result_depends_on_the_seed_and_not_on_the_jobs(dice):
    run = (dice, "steady", "--games", 12)
    assert rated(*run, "--jobs", 1) == rated(*run, "--jobs", 3)
    assert rated(*run, "--jobs", 1, "--seed", 1)["cards"] != rated(*run, "--jobs", 1)["cards"]


def test_the_table_gives_rates_with_intervals_and_a_bots_prints_stay_out_of_it(tmp_path):
    path = write_bot(tmp_path / "loud.py", "print('thinking')")
    done = mantis("arena", path, "--games", 6, "--pack", BRIEF)
    rate = r"\d+/\d+ +[\d.]+% \[ *[\d.]+-[\d.]+\]"
    assert re.search(rf"loud.py +{rate} +{rate}\n", done.stdout)
    assert re.search(rf"Coin +6 +6 \(100%\) +{rate}\n", done.stdout)
    assert "thinking" in done.stderr
    assert "thinking" not in done.stdout


@only_on(*POSIX, why="a pseudo-terminal")
def test_a_terminal_shows_a_progress_bar():
    import pty
    import termios

    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    done = mantis("arena", "random", "--games", 5, "--jobs", 1, stderr=theirs)
    shown = os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert (done.returncode, b"0/5" in shown) == (0, True)


def test_the_first_game_that_fails_is_reported_whatever_the_jobs(tmp_path):
    path = write_bot(tmp_path / "bad.py", "assert view.role == 'witness' or view.turn < 3")
    one, two = (mantis("arena", path, "--pack", BRIEF, "--json", "--jobs", n) for n in (1, 2))
    assert (one.returncode, one.stdout) == (two.returncode, two.stdout) == (1, "")
    assert one.stderr == two.stderr
    assert re.fullmatch(r"mantis: .*bad.py:4: .*decision .*game \d+ of --seed 0\)\n", one.stderr)


def test_a_worker_that_dies_is_reported(tmp_path):
    done = mantis("arena", write_bot(tmp_path / "bad.py", "import os; os._exit(9)"), "--jobs", 2)
    assert (done.returncode, "A worker process died" in done.stderr) == (1, True)


@only_on(*POSIX, why="signals")
def test_ctrl_c_ends_the_run_and_its_workers(tmp_path):
    began = tmp_path / "began"
    path = write_bot(tmp_path / "spin.py", f"open({str(began)!r}, 'w')", "while True: pass")
    process = start("arena", path, "--jobs", 2, "--time-limit", 999)
    wait_until(began.exists)
    process.send_signal(signal.SIGINT)
    assert finish(process).returncode == 130  # the workers share the pipes that this reads out


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["stedy"], "There is no bot 'stedy'"),
        (["none.py"], "No such file"),
        (["random", "--games", "0"], "whole number from 1"),
        (["random", "--jobs", "-1"], "whole number from 1"),
        (["random", "--jobs", "99999"], "at most"),
        (["random", "--players", "4"], "--players"),
        (["random", "--time-limit", "nan"], "above zero"),
        (["random", "--pack", "none.toml"], "No such file"),
        (["random", "--scheduler", " "], "needs the address"),
        (["random"] * 17, "at most 16 bots"),
    ],
)
def test_wrong_usage_is_one_line_and_exit_2(capfd, words, cause):
    assert main(["arena", *words]) == 2
    out, err = capfd.readouterr()
    assert (out, len(err.splitlines()), cause in err) == ("", 1, True)


def test_without_dask_a_scheduler_says_what_to_install(capfd, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert main(["arena", "random", "--scheduler", "127.0.0.1:8786"]) == 2
    assert "pip install '.[cluster]'" in capfd.readouterr().err


@not_under_wine("its Python has no Dask")
def test_a_scheduler_that_is_not_there_is_one_line(capfd, monkeypatch):
    need(find_spec("distributed"), "Dask")
    monkeypatch.setattr(workers, "CONNECT_WITHIN", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        assert main(["arena", "random", "--scheduler", address]) == 2
    (line,) = capfd.readouterr().err.splitlines()
    assert f"The Dask cluster at {address} could not play" in line


@not_under_wine("its Python has no Dask")
def test_a_dask_cluster_gives_the_same_result_and_needs_no_copy_of_the_bot(tmp_path):
    need(find_spec("distributed"), "Dask")
    where = "open('played here', 'w').close()"
    path = write_bot(tmp_path / "dice.py", where, "return self.rng.choice(decision.options)")
    run, far, contact = ("arena", path, "steady", "--games", 12), tmp_path / "far", tmp_path / "at"
    far.mkdir()
    local = result_of(mantis(*run, "--json", "--jobs", 1, cwd=tmp_path))
    loopback = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    with ExitStack() as stack:

        def dask(*words):
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            program = (sys.executable, "-m", "dask")
            process = stack.enter_context(
                start(*words, *loopback, program=program, cwd=far, **quiet)
            )
            stack.callback(process.kill)

        dask("scheduler", "--port", 0, "--scheduler-file", contact)
        wait_until(lambda: contact.exists() and contact.read_text().endswith("}"))
        address = json.loads(contact.read_text())["address"]
        arena = stack.enter_context(start(*run, "--json", "--scheduler", address))
        stack.callback(arena.kill)
        assert f"Waiting for a worker: dask worker {address}" in arena.stderr.readline()
        os.remove(path)
        dask("worker", address, "--no-nanny", "--nthreads", 2, "--local-directory", far)
        assert result_of(finish(arena)) | {"seconds": 0} == local | {"seconds": 0}
    assert (far / "played here").exists()

import argparse
import atexit
import json
import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack
from importlib.util import find_spec
from itertools import chain, product

import pytest

from mantis_p2p.bots.arena import workers
from mantis_p2p.cli.commands import arena
from mantis_p2p.cli.main import main
from mantis_p2p.storage.arena_games import decode
from mantis_p2p.storage.game_files import open_game
from tests.bots.authors import (
    BRIEF,
    MANTIS,
    PATIENCE,
    finish,
    mantis,
    result_of,
    start,
    wait_until,
    write,
    write_bot,
)
from tests.needs import POSIX, need, not_under_wine, only_on

RATE = r"\d+/\d+ +[\d.]+% \[ *[\d.]+- *[\d.]+\]"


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


@pytest.mark.slow
def test_the_result_depends_on_the_seed_and_not_on_the_jobs(dice):
    run = (dice, "steady", "--games", 12)
    assert rated(*run, "--jobs", 1) == rated(*run, "--jobs", 3)
    assert rated(*run, "--jobs", 1, "--seed", 1)["cards"] != rated(*run, "--jobs", 1)["cards"]


@pytest.mark.slow
def test_the_table_gives_rates_with_intervals_and_a_bots_prints_stay_out_of_it(tmp_path):
    path = write_bot(tmp_path / "loud.py", "print('thinking')")
    done = mantis("arena", path, "--games", 6, "--pack", BRIEF, "--cards")
    assert re.match(rf"Bot .*\n.*loud.py +{RATE} +{RATE}\n", done.stdout)
    assert len(re.findall(rf"Coin +(\d+) +\1 \(100%\) +{RATE}\n", done.stdout)) == 2
    assert "thinking" in done.stderr
    assert "thinking" not in done.stdout


@pytest.fixture
def here(capfd, monkeypatch):
    """For built-in bots, which need no process."""
    monkeypatch.setattr(atexit, "register", lambda *hook: None)

    def arena(*words):
        assert main(["arena", *map(str, words), "--jobs", "1"]) == 0
        return capfd.readouterr().out

    return arena


@pytest.mark.slow
def test_several_bots_are_ranked_and_their_meetings_add_up(here):
    run = ("random", "steady", "random", "--players", 2, "--games", 48)
    report = json.loads(here(*run, "--json", "--cards"))
    weak, strong, twin = report["bots"]
    assert (strong["rank"], {weak["rank"], twin["rank"]}) == (1, {2, 3})
    assert weak["rating"] < strong["rating_interval"][0] < strong["rating"]
    for place, bot in enumerate(report["bots"]):
        met = [each for each in report["head_to_head"] if each["assassin"] == place]
        counts = [sum(each[name] for each in met) for name in ("games", "assassin_wins")]
        assert counts == [bot["as_assassin"]["games"], bot["as_assassin"]["wins"]]
    for card in report["cards"]:
        assert card["wins"] == card["as_witness"]["wins"] + card["as_assassin"]["wins"]
        assert card["as_assassin"]["played_by"] <= card["as_assassin"]["held_by"]
    text = here(*run)
    assert re.match(rf".*\n1  steady +{strong['rating']:.0f} \[\d+-\d+\] +{RATE}\n", text)
    assert "Head to head" in text and "Favour" not in text


@pytest.mark.slow
def test_against_gives_the_difference_that_the_saved_games_show(here, tmp_path):
    run = ("random", "steady", "--against", "random", "--role", "assassin", "--games", 20)
    report, won = json.loads(here(*run, "--json", "--save", tmp_path)), {1: set(), 2: set()}
    for number, bot in product(range(1, 21), won):
        *_, end = open_game(tmp_path / f"game-{number}-bot-{bot}.arena").record.steps()
        won[bot] |= {number} if end.state.outcome == "assassin" else set()
    better, worse = sorted(won[2] - won[1]), sorted(won[1] - won[2])
    (found,) = report["differences"]
    assert (found["first_better"], found["first_worse"]) == (better[:10], worse[:10])
    assert found["difference"] == (len(won[2]) - len(won[1])) / 20 > found["interval"][0] > 0
    assert report["bots"][0]["first_lost"] == sorted({*range(1, 21)} - won[1])[:10]
    assert (report["games"], report["deals"], report["bots"][0]["rating"]) == (40, 20, None)
    assert "steady wins more often than random." in here(*run)


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "cs"])
@pytest.mark.parametrize(
    "words",
    [
        ["random"] * 16,
        ["random", "random", "--against", "random", "--cards"],
        ["random", "--against", "random"],
        ["random", "--players", 3, "--game", 3],
    ],
    ids=["ranking", "paired", "alone", "game"],
)
def test_every_printout_fits_80_columns(here, words, language):
    assert 20 < max(map(len, here(*words, "--games", 9, "--lang", language).splitlines())) < 80


def test_saving_replaces_an_earlier_game_and_no_other_file(here, capfd, tmp_path):
    run = ["random", "--games", "2", "--pack", str(BRIEF), "--save", str(tmp_path / "a/b")]
    here(*run)
    here(*run, "--players", 3)
    here(*run, "--seed", 5)
    assert len(open_game(tmp_path / "a/b/game-2.arena").names) == 3
    assert len(open_game(tmp_path / "a/b/seed-5-game-2.arena").names) == 2
    (mine := tmp_path / "a/b/game-2.arena").write_bytes(b"mine")
    assert main(["arena", *run, "--jobs", "1"]) == 2
    assert "holds something else" in capfd.readouterr().err
    assert mine.read_bytes() == b"mine"


@pytest.fixture
def versions(tmp_path):
    """Two bots that differ only in their brains, and that each ask a built-in for the rest."""
    for name, liked in (("old", "stay"), ("new", "forward")):
        (tmp_path / name).mkdir()
        write(tmp_path / name / "brain.py", f"LIKED = {liked!r}")
        write_bot(
            tmp_path / name / "bot.py",
            "import brain, mantis_p2p.bots as bots",
            "if decision.kind == 'move': self.note(brain.LIKED)",
            "liked = [option for option in decision.options if option.kind == brain.LIKED]",
            "return liked[0] if liked else bots.load('random').decide(view, decision)",
        )
    return [tmp_path / name / "bot.py" for name in ("old", "new")]


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.slow
def test_two_versions_give_the_same_games_for_any_jobs_and_one_at_a_time(versions, tmp_path):
    run = ("arena", *versions, "--against", "random", "--games", 8, "--save", "games", "--json")
    reports, files = [], []
    for place, flags in enumerate([("--jobs", 1), ("--jobs", 3), ("--game", 6)]):
        (cwd := tmp_path / str(place)).mkdir()
        reports.append(result_of(mantis(*run, *flags, cwd=cwd)) | {"seconds": 0})
        files.append(files_in(cwd / "games"))
    assert (reports[0], files[0], len(files[0])) == (reports[1], files[1], 16)
    assert files[2] == {name: data for name, data in files[0].items() if "game-6-" in name}
    notes = [{note.text for note in decode(data).notes} for _name, data in sorted(files[2].items())]
    assert notes == [{"stay"}, {"forward"}]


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


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "cause", "status"),
    [
        ("1 / 0", "bad bot.py:5: .*ZeroDivisionError", 1),
        ("import os; os._exit(9)", "A worker process died", 9),
    ],
)
def test_the_first_game_that_fails_is_reported_whatever_the_jobs_with_a_command_that_repeats_it(
    tmp_path, fault, cause, status
):
    path = write_bot(
        tmp_path / "bad bot.py", "if view.turn == 3 and self.rng.random() < 0.05:", f" {fault}"
    )
    flags = ("--against", "random", "--role", "witness", "--players", 3, "--seed", 4)
    run = ("arena", path, *flags, "--pack", BRIEF, "--json")
    one, two = (mantis(*run, "--jobs", n) for n in (1, 2))
    assert (one.returncode, one.stdout, one.stderr) == (two.returncode, two.stdout, two.stderr)
    assert (one.returncode, one.stdout) == (1, "")
    told, command = one.stderr.splitlines()
    number = re.fullmatch(rf"mantis: .*{cause}.*\(game (\d+) of --seed 4\)", told)[1]
    assert int(number) > 1
    assert command.startswith("To repeat it: mantis ") and command.endswith(f" --game {number}")
    typed = command.replace("To repeat it: mantis", f'"{sys.executable}" -m mantis_p2p')
    again = subprocess.run(typed, shell=True, capture_output=True, encoding="utf-8")
    assert again.returncode == status
    if status == 1:
        assert re.match(r"Traceback .*line 5, in decide\n +1 / 0\n", again.stderr, re.S)
        assert again.stderr.endswith(told + "\n")


def test_every_flag_that_can_change_a_game_is_in_the_command_that_repeats_it(here, tmp_path):
    (module := tmp_path / "module.toml").write_bytes(b'extends = "standard"')
    flags = {
        "--against": "random", "--role": "witness", "--players": "3", "--seed": "-4",
        "--with": str(module),
        "--pack": str(BRIEF), "--time-limit": "7", "--save": str(tmp_path), "--game": "1",
    }  # fmt: skip
    harmless = {"--games", "--jobs", "--scheduler", "--json", "--cards", "--pdb"}
    arena.add_arguments(parser := argparse.ArgumentParser(add_help=False))
    assert set(re.findall(r"--[\w-]+", parser.format_usage())) == harmless | set(flags)
    here("steady", *chain(*flags.items()))
    command = open_game(tmp_path / "seed--4-game-1.arena").source.command
    assert all(re.search(rf"{f} ['\"]?{re.escape(value)}", command) for f, value in flags.items())


def debugged(path, *flags, typed=""):
    command = [*MANTIS, "arena", path, "random", "--game", "1", "--pack", BRIEF, *flags]
    return subprocess.run(
        command, input=typed, capture_output=True, encoding="utf-8", timeout=PATIENCE
    )


@pytest.mark.slow
def test_one_game_waits_for_a_debugger_however_short_the_time_limit(tmp_path):
    path = write_bot(tmp_path / "bot.py", "if decision.kind == 'character': breakpoint()")
    typed = "import time; time.sleep(1)\np len(decision.options) * 111\nc\n"
    done = debugged(path, "--time-limit", "0.3", typed=typed)
    assert (done.returncode, bool(re.search("222|333", done.stderr))) == (0, True)
    assert done.stdout.startswith("Game 1 ends in turn 3.")


@pytest.mark.slow
def test_pdb_opens_in_the_frame_that_failed_and_the_game_is_saved_up_to_there(tmp_path):
    path = write_bot(tmp_path / "bot.py", "secret = 41", "assert view.turn < 2")
    done = debugged(path, "--pdb", "--save", tmp_path, typed="p secret + 1\nq\n")
    assert (done.returncode, "(Pdb) 42" in done.stderr) == (1, True)
    assert "To replay: mantis replay" in done.stderr
    assert "AssertionError" in open_game(tmp_path / "game-1.arena").source.failure


@pytest.mark.slow
@pytest.mark.parametrize("hang", ["while True: pass", "import time; time.sleep(600)"])
def test_one_game_shows_where_a_bot_hangs(tmp_path, hang):
    done = debugged(write_bot(tmp_path / "bot.py", hang), "--time-limit", "0.3")
    assert (done.returncode, 'bot.py", line 4, in decide' in done.stderr) == (1, True)
    assert "longer than the time limit of 0.3 s" in done.stderr
    assert "KeyboardInterrupt" not in done.stderr


@only_on(*POSIX, why="signals")
@pytest.mark.slow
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
        (["random", "--against", "stedy"], "There is no bot 'stedy'"),
        (["random", "--role", "mob"], "--role"),
        (["random", "--game", "0"], "whole number from 1"),
        (["random", "--pdb"], "needs --game"),
        (["random", "--save", __file__], "needs a folder"),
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
@pytest.mark.slow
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
@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_result_and_needs_no_copy_of_the_bot(tmp_path, versions):
    need(find_spec("distributed"), "Dask")
    where = "open('played here', 'w').close()"
    path = write_bot(tmp_path / "dice.py", where, "return self.rng.choice(decision.options)")
    run = ("arena", path, *versions, "--against", "random", "--games", 12, "--save", "games")
    far, near, contact = tmp_path / "far", tmp_path / "near", tmp_path / "at"
    far.mkdir()
    near.mkdir()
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
        arena = stack.enter_context(start(*run, "--json", "--scheduler", address, cwd=near))
        stack.callback(arena.kill)
        assert f"Waiting for a worker: dask worker {address}" in arena.stderr.readline()
        os.remove(path)
        dask("worker", address, "--no-nanny", "--nthreads", 2, "--local-directory", far)
        assert result_of(finish(arena)) | {"seconds": 0} == local | {"seconds": 0}
    assert (far / "played here").exists()
    assert files_in(near / "games") == files_in(tmp_path / "games")

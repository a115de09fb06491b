"""Whole games between `mantis bot` processes on separate hosts."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from mantis_p2p import verify
from tests.lan import until
from tests.needs import need
from tests.session.laptops import mid_game
from tests.session.seats import SHORT

BOT = ("bot", "random", "--table", "kitchen", "--json")


def assert_one_fair_game(results):
    assert len({(result["game"], result["head"]) for result in results}) == 1
    assert sorted(result["seat"] for result in results) == list(range(len(results)))
    for result in results:
        checked = verify(result["log"])
        assert (result["verdict"], checked.verdict) == ("fair", "fair")
        assert (checked.head, checked.outcome) == (result["head"], result["outcome"])


@pytest.mark.parametrize("players", [2, 3])
def test_bots_that_know_only_the_table_finish_with_one_head(lan, players):
    net = lan(players)
    bots = [net.start(host + 1, *BOT, "--players", players) for host in range(players)]
    results = [bot.finish() for bot in bots]
    assert_one_fair_game(results)
    assert len({tuple(result["check_words"]) for result in results}) == 1
    assert net.start(1, "verify", results[-1]["log"], "--json").finish()["verdict"] == "fair"


def test_of_four_who_start_at_once_three_play_and_one_is_told_that_it_is_full(lan):
    net = lan(4)
    flags = ("--players", 3, "--pack", SHORT, "--pace", 3600)
    bots = [net.start(host, *BOT, *flags) for host in (1, 2, 3, 4)]
    (extra,) = until(lambda: [bot for bot in bots if bot.poll() is not None])
    assert extra.ends() == 1
    assert "The table kitchen is full" in extra.err
    bots.remove(extra)
    for bot in bots:
        bot.says("Check words")
    assert len({re.search("Check words: (.*)", bot.err)[1] for bot in bots}) == 1


def test_two_pythons_with_other_hash_seeds_and_locales_write_the_same_bytes(lan):
    other = os.environ.get("MANTIS_OTHER_PYTHON")
    need(other, "MANTIS_OTHER_PYTHON, another version of Python with the project installed")
    assert subprocess.check_output([other, "-V"]) != subprocess.check_output([sys.executable, "-V"])
    net = lan(2)
    plain = {"PYTHONHASHSEED": "1", "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    czech = {"PYTHONHASHSEED": "2", "LC_ALL": "C.UTF-8", "LANGUAGE": "cs"}
    here = net.start(1, *BOT, "--code", "lamp", env=plain)
    flags = ("--code", "LAMP", "--name", "Žofie")
    there = net.spawn(2, other, "-m", "mantis_p2p", *BOT, *flags, env=czech)
    results = [here.finish(), there.finish()]
    assert_one_fair_game(results)
    assert "Žofie" in results[0]["players"]
    assert len({Path(result["log"]).read_bytes() for result in results}) == 1


def test_a_game_relies_on_nothing_that_windows_lacks(lan):
    as_on_windows = (
        "import asyncio, sys\n"
        "del asyncio.SelectorEventLoop.add_signal_handler\n"  # the base class's raises
        "from mantis_p2p.cli.main import main\n"
        "sys.exit(main())"
    )
    python = (sys.executable, "-X", "warn_default_encoding", "-W", "error::EncodingWarning")
    net = lan(2)
    bots = [net.spawn(h, *python, "-c", as_on_windows, *BOT, "--pack", SHORT) for h in (1, 2)]
    assert_one_fair_game([bot.finish() for bot in bots])


def test_a_peer_that_waits_stays_under_100_mb(lan):
    laptops = mid_game(lan(3), 3, pack=None)
    for laptop in laptops:
        status = Path(f"/proc/{laptop.process.pid}/status").read_text(encoding="ascii")
        assert int(re.search(r"VmHWM:\s*(\d+) kB", status)[1]) < 100_000


def test_a_bot_loads_no_library_that_its_game_does_not_need(lan):
    net = lan(2)
    listing = {"PYTHONPROFILEIMPORTTIME": "1"}
    bot, _other = (net.start(host, *BOT, "--pack", SHORT, env=listing) for host in (1, 2))
    bot.finish()
    loaded = set(re.findall(r"\| +(\w+)$", bot.err, re.MULTILINE))
    assert "zeroconf" in loaded
    assert not loaded & {"prompt_toolkit", "spake2", "tqdm", "numpy", "wcwidth", "tomli_w"}

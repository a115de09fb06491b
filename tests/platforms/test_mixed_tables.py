"""Windows under Wine, an imitated Mac and Linux at one table. Nobody is given an address."""

import pytest

from mantis_p2p import verify
from tests.bots.authors import write_bot
from tests.lan import ROOT, until
from tests.protocol.table import SMALL, finished
from tests.session.seats import SHORT

TABLE = ("--table", "kuchyň", "--json")


def assert_one_fair_game(results, logs):
    verified = [verify(log) for log in logs]
    ends = [(each["verdict"], each["head"]) for each in results]
    ends += [(each.verdict, each.head) for each in verified]
    assert set(ends) == {("fair", verified[0].head)}


def log_of(net, host):
    (log,) = net.home(host).rglob("*.mantis")
    return log


def test_windows_a_mac_and_linux_find_each_other_and_finish_one_game(lan, windows):
    net = lan(3)
    laptop, bot = windows(net, 1), ("bot", "steady", *TABLE, "--players", 3, "--name")
    on_windows = laptop.start(*bot, "Žofie")
    others = [net.start_mac(2, *bot, "Mac"), net.start(3, *bot, "Linux")]
    results = [laptop.finish(on_windows), *(each.finish() for each in others)]
    assert_one_fair_game(results, [log_of(net, host) for host in (1, 2, 3)])
    checked = laptop.finish(laptop.start("verify", laptop.path(log_of(net, 2)), "--json"))
    assert (checked["verdict"], checked["head"]) == ("fair", results[0]["head"])


def test_windows_and_a_mac_meet_with_no_third_laptop_to_introduce_them(lan, windows):
    net = lan(2)
    laptop, bot = windows(net, 1), ("bot", "random", *TABLE, "--code", "žlutá lampa")
    mac = net.start_mac(2, *bot, "--pack", SHORT)
    results = [laptop.finish(laptop.start(*bot)), mac.finish()]
    assert_one_fair_game(results, [log_of(net, 1), log_of(net, 2)])


@pytest.mark.parametrize(
    "bot",
    ["detective", r"examples\walker.py", "walker:Walker", r"exec:node examples\fighter.js"],
    ids=["built-in", "file", "module", "exec"],
)
def test_each_kind_of_bot_plays_on_windows_against_linux(lan, windows, bot):
    net = lan(2)
    laptop = windows(net, 1)
    modules = {"PYTHONPATH": laptop.path(ROOT / "examples")}
    on_windows = laptop.start("bot", bot, *TABLE, "--pack", laptop.path(SHORT), env=modules)
    on_linux = net.start(2, "bot", "random", *TABLE)
    results = [laptop.finish(on_windows), on_linux.finish()]
    assert_one_fair_game(results, [log_of(net, 1), log_of(net, 2)])


def test_a_windows_peer_that_is_killed_in_mid_game_resumes_it(lan, windows, tmp_path):
    net, held, go = lan(2), tmp_path / "held", tmp_path / "go"
    laptop = windows(net, 1)
    holder = write_bot(
        tmp_path / "holder.py",
        "import os, time",
        f"while view.turn >= 1 and not os.path.exists({str(go)!r}):",
        f" open({str(held)!r}, 'w').close(); time.sleep(0.05)",
    )
    on_linux = net.start(2, "bot", holder, *TABLE, "--pack", SHORT, "--time-limit", 300)
    command = ("bot", r"examples\walker.py", *TABLE)
    first = laptop.start(*command)
    until(held.exists, why=first.report)
    assert first.poll() is None, first.report()
    first.crash()
    again = laptop.start(*command)
    again.says("Resuming")
    go.touch()
    results = [laptop.finish(again), on_linux.finish()]
    assert_one_fair_game(results, [log_of(net, 1), log_of(net, 2)])


def test_the_bytes_of_a_game_are_the_same_on_windows(lan, windows):
    laptop = windows(lan(1), 1)
    script = (
        "import json, sys; from tests.protocol.table import SMALL, finished;"
        "print(json.dumps([sys.platform, finished(2, 0, SMALL).peers[0].log.hex()]))"
    )
    ours = finished(2, 0, SMALL).peers[0].log.hex()
    assert laptop.finish(laptop.python("-c", script)) == ["win32", ours]

"""How much mDNS a waiting laptop sends, and that the release still hears enough of it."""

import re
import time

import pytest

from tests.net.hosts import TableList
from tests.promises.conftest import released
from tests.session.laptops import Laptop
from tests.session.seats import SHORT

__all__ = ["released"]

COUNT_MDNS = """nft -f - <<END
table inet sent {
    chain output {
        type filter hook output priority 0;
        oifname eth0 udp dport 5353 counter accept
        oifname eth0 udp sport 5353 counter
    }
}
END"""


def packets(net):
    """All that both hosts have sent, by multicast or unicast, over IPv4 or IPv6."""
    tables = "".join(net.sh(host, "nft list table inet sent") for host in (1, 2))
    return sum(map(int, re.findall(r"packets (\d+)", tables)))


@pytest.mark.parametrize(
    ("tables", "at_most"), [(("kitchen", "kitchen"), 0), (("kitchen", "porch"), 10)]
)
def test_two_waiting_laptops_soon_fall_quiet(lan, tables, at_most):
    net = lan(2)
    for host in (1, 2):
        net.sh(host, COUNT_MDNS)
    laptops = [Laptop(net, host, table=tables[host - 1], players=3) for host in (1, 2)]
    began = max(laptop.sees(bool).at for laptop in laptops)
    time.sleep(began + 10 - time.monotonic())
    assert 0 < packets(net) <= 50
    time.sleep(7)  # the browser's last question comes after 14 seconds
    before = packets(net)
    time.sleep(10)
    assert packets(net) - before <= at_most
    assert [len(laptop.now.players) for laptop in laptops] == [tables.count(t) for t in tables]


@pytest.mark.parametrize("first", ["released", "ours"])
def test_the_release_and_ours_list_and_meet_each_other_once_announcing_is_over(
    lan, released, first
):
    net = lan(4)
    bot = ("bot", "random", "--table", "kitchen", "--pack", SHORT, "--json")
    starts = {
        "released": lambda host, *words: net.spawn(host, *released.mantis, *words),
        "ours": net.start,
    }
    early = starts.pop(first)(1, *bot)
    (start_other,) = starts.values()
    early.says("Waiting for players")
    time.sleep(4)
    lists = [TableList(net, 3), TableList(net, 4, released.python)]
    for tables in lists:
        tables.shows("kitchen")
    time.sleep(6)
    assert [tables.changes for tables in lists] == [1, 1]
    for tables in lists:
        tables.process.crash()  # or their questions would draw the answers for the others
    (table,) = start_other(2, "tables", "--json").finish()["tables"]
    assert table["name"] == "kitchen"
    late = start_other(2, *bot, "--name", "Late")
    results = [early.finish(), late.finish()]
    assert {(r["verdict"], r["head"]) for r in results} == {("fair", results[0]["head"])}

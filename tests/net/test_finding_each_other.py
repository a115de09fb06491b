"""Networks on which peers have been known not to meet."""

import asyncio
import shutil
import signal
import sys
import time

import pytest
from zeroconf import Zeroconf

from mantis_p2p.net import Home
from mantis_p2p.net.discovery import Discovery
from mantis_p2p.session.options import Options
from tests.lan import until
from tests.needs import need
from tests.net.hosts import TAKE_MDNS_PORT, TableList, close_firewall
from tests.session.laptops import MID_GAME, Laptop, finish, hold
from tests.session.seats import assert_fair, play_all


def hinted_address(laptop):
    return laptop.told("--connect").notices.partition("--connect ")[2].partition(". ")[0]


def clutter(net, host):
    """A dead VPN, and bridges that every laptop has at the same addresses. The Wi-Fi comes last."""
    devices = {f"br-{n}": f"172.17.{n}.1/24" for n in range(22)} | {"tun0": f"10.8.{host}.1/24"}
    steps = ["addr flush dev eth0"]
    for device, address in devices.items():
        steps += [f"link add {device} up type bridge", f"addr add {address} dev {device}"]
    steps += [
        "link add wlan0 link eth0 up type macvlan mode bridge",
        f"addr add {net.address(host)}/24 dev wlan0",
    ]
    net.sh(host, "\n".join(["ip -batch - <<END", *steps, "END"]))


def test_all_addresses_are_raced_and_the_key_decides_who_answered(lan):
    net = lan(2)
    for host in (1, 2):
        clutter(net, host)
    hosts = net.folder / "hosts"
    hosts.write_text("127.0.1.1 laptop\n", encoding="ascii")
    script = f'hostname laptop; mount --bind {hosts} /etc/hosts; exec "$@"'
    one_name = ("unshare", "--uts", "--mount", "sh", "-ec", script, "-")
    laptops = [Laptop(net, host, port=4700, wrapper=one_name) for host in (1, 2)]
    finish(*laptops)
    assert not any(seen.notices for laptop in laptops for seen in laptop.history)


def test_two_players_of_one_name_are_both_listed_and_told_apart(lan):
    net = lan(3)
    twins = [Laptop(net, host, name="Ann", players=3) for host in (1, 2)]
    for twin in twins:
        assert len(set(twin.sees(lambda s: s.players == ["Ann", "Ann"]).fingerprints)) == 2
    (table,) = until(lambda: net.start(3, "tables", "--json").finish()["tables"])
    assert table["players"] == ["Ann", "Ann"]


def test_a_copied_data_folder_is_named_as_the_cause(lan):
    net = lan(2)
    home = Home(net.home(1))
    save_lock = home.take_chair(Options(name="Ann"))
    home.identities("Ann", save_lock)
    save_lock.lock.release()
    shutil.copytree(net.home(1), net.home(2))
    for laptop in [Laptop(net, host, name="Ann") for host in (1, 2)]:
        laptop.told("a copy of your data folder")


def test_names_with_dots_emoji_and_many_bytes_work_and_avahi_lists_them(lan):
    path = "/usr/sbin:/usr/bin"
    tools = ("avahi-daemon", "avahi-browse", "dbus-daemon")
    need(all(shutil.which(tool, path=path) for tool in tools), "avahi-daemon, avahi-utils, dbus")
    net = lan(3)
    name, table = "Dr. J. " + "🦗" * 100, "no. 7.local. " + "🌙" * 100
    first = Laptop(net, 1, name=name, table=table, code="velvet lamp")
    # The daemons get a /run of their own, and end with the namespace's first process.
    avahi = net.spawn(
        3,
        *("unshare", "--mount", "--pid", "--kill-child", "sh", "-ec"),
        """PATH=$PATH:/usr/sbin; mount -t tmpfs none /run; mkdir /run/dbus
        dbus-daemon --system --fork --nopidfile
        avahi-daemon --daemonize --no-chroot --no-drop-root --no-rlimits
        exec avahi-browse --resolve --parsable _mantis-p2p._tcp""",
    )
    avahi.says(";10.77.0.1;")
    line = next(line for line in avahi.out.splitlines() if ";10.77.0.1;" in line)
    assert all(item in line for item in ('"table=no. 7.local. ', '"p0=Dr. J. ', '"locked=1"'))
    assert "velvet" not in avahi.out
    second = Laptop(net, 2, table=f" {table.upper()} ", code="velvet lamp")
    finish(first, second)
    assert name[:39] + "…" in second.now.players
    avahi.says("-;eth0;")


@pytest.mark.parametrize("firewalled", [False, True], ids=["pinged", "asked"])
def test_a_table_is_listed_while_it_is_there_and_gone_or_back_in_five_seconds(lan, firewalled):
    net = lan(2)
    if firewalled:
        close_firewall(net, 1, but_for_mdns=True)
    tables, ann = TableList(net, 2), Laptop(net, 1)
    tables.shows("kitchen")
    time.sleep(8)
    assert tables.changes == 1
    for stop, resume in (
        (ann.process.crash, ann.start),
        (lambda: net.cut(1), lambda: net.heal(1)),
        (
            lambda: ann.process.send_signal(signal.SIGSTOP),
            lambda: ann.process.send_signal(signal.SIGCONT),
        ),
    ):
        stop()
        stopped = time.monotonic()
        assert tables.shows() - stopped < 5
        resume()
        resumed = max(time.monotonic(), ann.sees(bool).at)
        assert tables.shows("kitchen") - resumed < 5


def test_those_who_started_with_the_wifi_down_meet_within_five_seconds_of_its_return(lan):
    net = lan(3)
    net.unplug(1)
    net.cut(2)
    net.sh(3, "ip addr flush dev eth0")
    laptops = [Laptop(net, host, players=3) for host in (1, 2, 3)]
    laptops[0].told("Is someone missing?")
    laptops[2].told("not on a network")
    net.heal(1, 2)
    net.sh(3, "ip addr add 10.77.0.3/24 dev eth0")
    back = time.monotonic()
    assert max(each.sees(lambda s: len(s.players) == 3).at for each in laptops) - back < 5
    finish(*laptops)


def test_one_who_was_cut_off_joins_two_who_have_stopped_asking_within_five_seconds(lan):
    net = lan(3)
    net.cut(3)
    laptops = [Laptop(net, host, players=3) for host in (1, 2, 3)]
    time.sleep(max(each.sees(bool).at for each in laptops) + 16 - time.monotonic())
    net.heal(3)
    back = time.monotonic()
    assert max(each.sees(lambda s: len(s.players) == 3).at for each in laptops) - back < 5


@pytest.mark.parametrize("routable", [False, True], ids=["link-local", "unique-local"])
def test_a_game_is_played_on_a_lan_with_only_ipv6(lan, routable):
    net = lan(2)
    for host in (1, 2):
        net.sh(host, "ip -4 addr flush dev eth0")
        if routable:
            net.sh(host, f"ip addr add fd77::{host}/64 dev eth0 nodad")
    finish(Laptop(net, 1), Laptop(net, 2, interface="fd77::2" if routable else None))


def test_every_advertised_address_answers_on_the_advertised_port(lan):
    net = lan(2)
    net.sh(1, "ip addr add fd77::1/64 dev eth0 nodad; ip addr add 10.78.0.1/24 dev eth0")
    net.sh(2, "ip addr add fd77::2/64 dev eth0 nodad; ip addr add 10.78.0.2/24 dev eth0")
    Laptop(net, 1)
    browse = """if True:
        import asyncio, json
        from mantis_p2p.net import Nearby
        from mantis_p2p.lobby.addresses import spelled
        async def main():
            async with Nearby() as nearby:
                await nearby.changed(())
                print(json.dumps([spelled(endpoint) for endpoint in nearby.peers[0][1]]))
        asyncio.run(main())"""
    addresses = net.spawn(2, sys.executable, "-c", browse).finish()
    hosts = {address.rpartition(":")[0] for address in addresses}
    assert hosts == {"10.77.0.1", "10.78.0.1", "[fd77::1]", "[fe80::1]"}
    flags = [f"--connect={address}" for address in addresses]
    findings = net.start(2, "doctor", "--json", *flags).finish()["findings"]
    for address in addresses:
        assert f"{address} answers, from the table kitchen." in [f["text"] for f in findings]


def test_without_mdns_a_hint_gives_an_address_that_works_even_after_a_restart(lan):
    net = lan(3)
    net.nomdns(1)
    net.spawn(2, sys.executable, "-c", TAKE_MDNS_PORT).says("held")
    ann, bob = (Laptop(net, host, players=3, hold=MID_GAME) for host in (1, 2))
    assert 9.9 < ann.told("--connect").at - ann.history[0].at < 15
    assert hinted_address(ann).startswith("10.77.0.1:")
    bob.told("Another program holds the mDNS port")
    addresses = [hinted_address(ann), hinted_address(bob)]
    cy = Laptop(net, 3, table=None, connect=addresses, hold=MID_GAME)
    hold(ann, bob, cy)
    ann.process.crash()
    ann.start()
    finish(*hold(ann, bob, cy))


def test_either_side_dials_when_a_firewall_drops_incoming_connections(lan):
    for firewalled in (1, 2):  # once the first to come, and once the last
        net = lan(2)
        close_firewall(net, firewalled, but_for_mdns=True)
        ann = Laptop(net, 1)
        ann.sees(lambda s: s.players)
        finish(ann, Laptop(net, 2))


def test_a_laptop_that_lets_in_only_replies_finds_one_that_comes_later(lan):
    net = lan(2)
    close_firewall(net, 1)
    # As on Windows, an answer by unicast to a question by multicast counts as a reply.
    net.sh(1, "nft add rule inet firewall input udp sport 5353 udp dport != 5353 accept")
    ann = Laptop(net, 1)
    ann.told("--connect")
    bob = Laptop(net, 2)
    assert bob.sees(lambda s: len(s.players) == 2).at - bob.history[0].at < 5
    finish(ann, bob)


def test_client_isolation_is_named_as_the_likely_cause(lan):
    net = lan(2)
    net.isolate(1, 2)
    ann, bob = Laptop(net, 1, port=4700), Laptop(net, 2, connect="10.77.0.1:4700")
    doctor = net.start(2, "doctor", "--connect", "10.77.0.1:4700")
    assert doctor.ends() == 1
    assert "10.77.0.1:4700 does not answer" in doctor.out and "client isolation" in doctor.out
    assert "client isolation" in bob.told("10.77.0.1:4700 does not answer").notices
    ann.told("client isolation")


def test_those_who_see_but_cannot_reach_each_other_are_told_which_address_fails(lan):
    net = lan(2)
    for host in (1, 2):
        clutter(net, host)
        close_firewall(net, host, but_for_mdns=True)
    ann, _bob = (Laptop(net, host, port=4700) for host in (1, 2))
    assert ann.sees(lambda s: s.notices).notices.startswith("10.77.0.2:4700 does not answer")
    doctor = net.start(1, "doctor")
    assert doctor.ends() == 1 and "10.77.0.2:4700 does not answer" in doctor.out
    assert "sudo ufw allow" in doctor.out


def test_an_interface_that_was_not_chosen_hears_nothing(lan):
    net = lan(2)
    Laptop(net, 1, interface="127.0.0.1", port=4700).sees(lambda s: s.players)
    Laptop(net, 1, name="Bob", table="porch").sees(lambda s: s.players)
    tables = until(lambda: net.start(2, "tables", "--json").finish()["tables"])
    assert [table["name"] for table in tables] == ["porch"]
    doctor = net.start(2, "doctor", "--connect", "10.77.0.1:4700", "--wait", 0.5)
    doctor.says("Nobody is listening at 10.77.0.1:4700")


async def test_no_blocking_mdns_call_is_made_and_dialling_does_not_wait_to_announce(
    room, monkeypatch
):
    def blocking(*_arguments, **_keywords):
        raise AssertionError("a blocking call")

    async def never_done(*_arguments):
        await asyncio.Event().wait()

    for name in dir(Zeroconf):
        if name == "close" or (not name.startswith(("_", "async_")) and name.endswith("_service")):
            monkeypatch.setattr(Zeroconf, name, blocking)
    ann = await room.sit("Ann")
    await room.port_of(ann)
    monkeypatch.setattr(Discovery, "_announce", never_done)
    bob = await room.sit("Bob")
    assert_fair(*await play_all(ann, bob))
    await asyncio.gather(ann.leave(), bob.leave())

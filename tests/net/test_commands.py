"""`mantis tables`, `mantis doctor`, and the flags that seat a player."""

import errno
import json
import socket
import sys

import pytest

from mantis_p2p.cli.main import main
from mantis_p2p.names import player_name, same_table, table_name
from mantis_p2p.net import hints
from mantis_p2p.session.limits import PORTS
from tests.lan import until
from tests.net.hosts import TAKE_MDNS_PORT, close_firewall
from tests.session.laptops import Laptop, mid_game


def faults(doctor):
    status = doctor.ends()
    findings = json.loads(doctor.out)["findings"]
    found = {finding["check"]: finding["text"] for finding in findings if finding["ok"] is False}
    assert status == bool(found)
    return found


def test_tables_lists_the_live_tables_with_sanitized_names(lan):
    net = lan(3)
    assert net.start(3, "tables", "--json", "--wait", 0.2).finish() == {"tables": []}
    mid_game(net, 2)
    Laptop(net, 3, name="\x1b[2JCy\n", table="Porch", players=3, code="lamp").sees(bool)

    def both_listed():
        as_json, as_text = net.start(3, "tables", "--json"), net.start(1, "tables")
        tables = as_json.finish()["tables"]
        return as_text.ends() == 0 and len(tables) == as_text.out.count("\n") == 2 and as_text

    kitchen, porch = until(both_listed).out.splitlines()
    assert kitchen.split()[:3] == ["kitchen", "2/2", "playing"] and "Ann" in kitchen
    assert porch.split()[:6] == ["Porch", "1/3", "gathering", "needs", "a", "code"]
    assert porch.isprintable() and porch.endswith("Cy")
    assert net.processes[-2].finish()["tables"][1] == {
        "name": "Porch", "players": ["\x1b[2JCy"], "seats": 3, "locked": True, "playing": False
    }  # fmt: skip


def test_doctor_names_each_fault_and_finds_none_on_a_sound_network(lan):
    net = lan(5)
    Laptop(net, 1, port=4700).sees(bool)
    net.spawn(3, sys.executable, "-c", TAKE_MDNS_PORT).says("held")
    net.sh(4, "ip addr flush dev eth0")
    net.home(4).write_bytes(b"")
    chain = "{ type filter hook input priority 0; udp dport 5353 drop; }"
    net.sh(5, f"nft 'add table inet wall; add chain inet wall input {chain}'")
    sound = net.start(2, "doctor")
    flags = {1: ("--port", 4700), 3: (), 4: ("--connect", "10.77.0.1:4700"), 5: ()}
    found = {host: net.start(host, "doctor", "--json", *more) for host, more in flags.items()}
    found = {host: faults(doctor) for host, doctor in found.items()}

    assert sound.ends() == 0, sound.report()
    assert "10.77.0.1:4700 answers, from the table kitchen." in sound.out
    assert list(found[1]) == ["port"] and "Port 4700 is in use" in found[1]["port"]
    assert "Another program holds the mDNS port" in found[3]["mdns"]
    assert "not on a network" in found[4]["network"]
    assert "Cannot write to the data folder" in found[4]["folder"]
    assert "No route to 10.77.0.1:4700" in found[4]["peer"]
    assert "let in UDP port 5353" in found[5]["mdns"]


def test_two_closed_firewalls_are_named_by_the_doctor_and_at_the_table(lan):
    net = lan(2)
    for host in (1, 2):
        close_firewall(net, host)
    ann = Laptop(net, 1)
    doctor = net.start(2, "doctor", "--json")
    assert "its firewall drops what comes in" in (fault := faults(doctor)["mdns"])
    assert "sudo ufw allow 5353/udp" in fault and "isolation" not in doctor.out
    assert "firewall" in ann.told("--connect").notices


def test_mdns_that_works_only_over_ipv6_or_loopback_is_a_fault(lan):
    net = lan(1)
    chain = "{ type filter hook input priority 0; iifname eth0 udp dport 5353 drop; }"
    net.sh(1, f"nft 'add table ip wall; add chain ip wall input {chain}'")
    assert "its own mDNS at 10.77.0.1" in faults(net.start_mac(1, "doctor", "--json"))["mdns"]


def test_with_nobody_heard_the_doctor_suspects_the_firewall_before_the_wifi(lan):
    doctor = lan(1).start(1, "doctor", "--wait", 0.5)
    assert doctor.ends() == 0
    assert doctor.out.index("firewall") < doctor.out.index("isolation") < doctor.out.index("ufw")


@pytest.mark.parametrize(
    ("platform", "words"),
    [
        ("win32", "Allow an app through firewall"),
        ("darwin", "Network, Firewall, Options"),
        ("linux", f"ufw allow {PORTS[0]}:{PORTS[-1]}/tcp"),
    ],
)
def test_each_system_has_its_own_steps_to_open_the_firewall(platform, words):
    assert words in hints.firewall_steps(platform)


def test_no_route_to_host_on_macos_names_the_local_network_permission():
    error = OSError(errno.EHOSTUNREACH, "No route to host")
    assert "Local Network" in hints.cannot_reach("10.0.0.7:4700", error, "darwin")
    assert "client isolation" in hints.cannot_reach("10.0.0.7:4700", error, "linux")


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--connect", "laptop"], "'laptop' is not HOST:PORT"),
        (["--connect", "127.0.0.1:70000"], "is not HOST:PORT"),
        (["--connect", ":4700"], "is not HOST:PORT"),
        (["--connect", "a..b:4700"], "is not HOST:PORT"),
        (["--port", "65536"], "A port is a number"),
        (["--table", "  "], "table's name is empty"),
        (["--name", " "], "player's name is empty"),
        (["--code", " - "], "code is empty"),
        (["--players", "4"], "--players"),
        (["--pace", "nan"], "not a number of seconds"),
        (["--pack", "missing.toml"], "missing.toml"),
        (["--interface", "eth9"], "'eth9' is not an address of this laptop, which has"),
    ],
)
def test_a_bad_flag_is_one_line_and_exit_2(capsys, flags, words):
    assert main(["bot", "random", "--interface", "127.0.0.1", *flags]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert words in line


def test_a_port_that_is_in_use_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert main(["bot", "random", "--interface", "127.0.0.1", "--port", port]) == 2
    assert f"Port {port} is in use" in capsys.readouterr().err


def test_long_names_are_shortened_and_long_tables_stay_apart():
    assert player_name("x" * 40) == "x" * 40
    assert player_name("x" * 41) == "x" * 39 + "…"
    assert player_name("Zo\udcff") == "Zo?"
    long = "a" * 100
    assert same_table(table_name(long + "b"), table_name(f" {long.upper()}B "))
    assert not same_table(table_name(long + "b"), table_name(long + "c"))
    assert same_table("Straße", "STRASSE")

"""Adapters as each system lists them, and a system that will not list them."""

import errno
import json
import sys

import ifaddr
import pytest

from mantis_p2p.cli.main import main
from mantis_p2p.errors import SeatError
from mantis_p2p.net import doctor
from mantis_p2p.net.interfaces import Address, Interfaces
from mantis_p2p.net.nearby import Nearby
from tests.session.seats import SHORT, eventually

WINDOWS = [
    ("Ethernet 2", "VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
    ("VMware Network Adapter VMnet8", "VMware Virtual Ethernet Adapter for VMnet8", "10.9.0.1"),
    ("vEthernet (WSL)", "Hyper-V Virtual Ethernet Adapter", "172.20.0.1"),
    ("Local Area Connection", "TAP-Windows Adapter V9", "10.8.0.6"),
    ("office", "WireGuard Tunnel", "10.6.0.2"),
    ("Ethernet", "Realtek PCIe GbE Family Controller", "169.254.3.4"),
    ("Loopback Pseudo-Interface 1", "Software Loopback Interface 1", "127.0.0.1"),
    ("Wi-Fi", "Intel(R) Wi-Fi 6 AX201 160MHz", "192.168.1.7"),
]
HYPER_V = [
    ("vEthernet (Default Switch)", "Hyper-V Virtual Ethernet Adapter", "172.20.0.1"),
    ("vEthernet (External)", "Hyper-V Virtual Ethernet Adapter #2", "192.168.1.7"),
]
MAC = [
    (device, device, ip)
    for device, ip in [
        ("lo0", "fe80::1"),
        ("utun0", "fe80::2"),
        ("awdl0", "fe80::3"),
        ("bridge100", "192.168.64.1"),
        ("utun3", "100.64.0.5"),
        ("en0", "192.168.1.7"),
    ]
]


def listed(monkeypatch, rows):
    """The addresses are only listed, and no socket is opened on them."""
    adapters = [
        ifaddr.Adapter(
            device if device == description else f"{{0000000{index}-1111-2222-3333-444444444444}}",
            description,
            [ifaddr.IP((ip, 0, index) if ":" in ip else ip, 24, device)],
            index,
        )
        for index, (device, description, ip) in enumerate(rows, 1)
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(Address, "usable", lambda _self: True)
    return Interfaces()


def refuse():
    raise OSError(errno.ENOBUFS, "No buffer space available")


@pytest.mark.parametrize("rows", [WINDOWS, HYPER_V, MAC], ids=["windows", "hyper-v", "mac"])
def test_the_real_address_is_offered_first_under_a_readable_name(monkeypatch, rows):
    interfaces = listed(monkeypatch, rows)
    assert interfaces.advertised[0] == "192.168.1.7"
    text = doctor._network(interfaces).text
    assert f"has 192.168.1.7 ({rows[-1][0]}), " in text and "{" not in text


def test_a_mac_with_its_wifi_off_is_on_no_network(monkeypatch):
    assert listed(monkeypatch, MAC[:3]).outward == []


def test_adapters_that_cannot_be_listed_are_named_as_the_fault(monkeypatch, capsys):
    monkeypatch.setattr(ifaddr, "get_adapters", refuse)
    sentence = "This laptop's addresses cannot be listed: No buffer space available."
    assert main(["doctor", "--json", "--wait", "0"]) == 1
    findings = json.loads(capsys.readouterr().out)["findings"]
    assert [finding["text"] for finding in findings if finding["ok"] is False] == [sentence]
    with pytest.raises(SeatError, match=sentence):
        Interfaces("127.0.0.1")


@pytest.mark.slow
async def test_discovery_goes_on_while_adapters_cannot_be_listed(room, monkeypatch):
    await room.sit("Ann")
    async with Nearby("127.0.0.1") as nearby:
        monkeypatch.setattr(ifaddr, "get_adapters", refuse)
        await eventually(lambda: nearby.interfaces.error)
        monkeypatch.undo()
        await eventually(lambda: not nearby.interfaces.error)
        assert room.table in [table.name for table in nearby.tables]


def test_a_laptop_whose_first_listings_fail_still_starts_and_meets_another(lan):
    net = lan(2)
    # Calls 3 and 4 are zeroconf's own, as it opens its IPv6 sockets.
    script = """if True:
        import errno, ifaddr, itertools, runpy
        real, calls = ifaddr.get_adapters, itertools.count()
        def get_adapters():
            if next(calls) in (0, 1, 4):
                raise OSError(errno.ENOBUFS, "No buffer space available")
            return real()
        ifaddr.get_adapters = get_adapters
        runpy.run_module("mantis_p2p", run_name="__main__")"""
    net.sh(1, "ip -4 addr flush dev eth0")
    bot = ("bot", "random", "--pack", SHORT, "--json")
    bots = [net.spawn(1, sys.executable, "-c", script, *bot), net.start(2, *bot)]
    assert [each.finish()["verdict"] for each in bots] == ["fair", "fair"]

"""Laptops whose sockets and loopback are made to behave as on macOS."""

import json

from tests.session.seats import SHORT


def test_two_macs_meet_and_play_and_a_third_lists_their_table(lan):
    net = lan(3)
    first = net.start_mac(1, "bot", "random", "--pack", SHORT, "--json")
    first.says("Waiting for players")
    assert len(net.start_mac(3, "tables", "--json").finish()["tables"]) == 1
    second = net.start_mac(2, "bot", "random", "--json")
    results = [first.finish(), second.finish()]
    assert {(r["verdict"], r["head"]) for r in results} == {("fair", results[0]["head"])}


def test_the_link_local_address_of_loopback_is_no_network(lan):
    net = lan(1)
    net.sh(1, "ip addr flush dev eth0")
    doctor = net.start_mac(1, "doctor", "--json", "--wait", 0.5)
    assert doctor.ends() == 1
    (network,) = (f for f in json.loads(doctor.out)["findings"] if f["check"] == "network")
    assert "not on a network" in network["text"]

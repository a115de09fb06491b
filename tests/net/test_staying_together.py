"""Networks that fail in the middle of a game."""

import signal
import time

from tests.session.laptops import MID_GAME, Laptop, finish, hold, mid_game


def test_a_closed_lid_and_lost_wifi_are_away_in_five_seconds_and_back_in_five(lan):
    net = lan(3)
    ann, bob, cy = mid_game(net, 3)
    bob.process.send_signal(signal.SIGSTOP)
    net.unplug(2)
    net.cut(3)
    gone = time.monotonic()
    ann.tell("say anyone there?")  # so that TCP has something to back off from
    assert ann.sees(lambda s: sorted(s.away) == ["Bob", "Cy"], after=gone).at - gone < 5
    assert cy.sees(lambda s: sorted(s.away) == ["Ann", "Bob"], after=gone).at - gone < 5
    time.sleep(gone + 30 - time.monotonic())
    net.heal(2, 3)
    bob.process.send_signal(signal.SIGCONT)
    back = time.monotonic()
    for laptop in (ann, bob, cy):
        assert laptop.sees(lambda s: s.chat and not s.away, after=back).at - back < 5
    finish(ann, bob, cy)


def test_a_laptop_that_comes_back_with_another_address_is_found_by_its_key(lan):
    net = lan(2)
    ann, bob = mid_game(net, 2)
    net.sh(2, "ip addr flush dev eth0")
    ann.sees(lambda s: s.away, latest=True)
    net.sh(2, "ip addr add 10.77.0.99/24 dev eth0")
    back = time.monotonic()
    assert ann.sees(lambda s: not s.away, after=back).at - back < 5
    finish(ann, bob)


def test_two_of_three_who_cannot_connect_meet_chat_and_play_through_the_third(lan):
    net = lan(3)
    net.isolate(1, 2)
    options = {"players": 3, "hold": MID_GAME}
    ann = Laptop(net, 1, **options)
    bob, cy = (Laptop(net, host, pack=None, **options) for host in (2, 3))
    hold(ann, bob, cy)
    ann.tell("say psst")
    bob.sees(lambda s: s.chat == ["Ann: psst"])
    finish(ann, bob, cy)


def test_a_game_goes_on_when_two_of_three_lose_each_other_in_the_middle(lan):
    net = lan(3)
    laptops = mid_game(net, 3)
    net.isolate(1, 3)
    finish(*laptops)


def test_three_find_each_other_and_finish_with_a_fifth_of_all_packets_lost(lan):
    net = lan(3)
    for host in (1, 2):  # every path has one of these on it, and one path has both
        net.loss(host, 20)
    finish(*(Laptop(net, host, players=3) for host in (1, 2, 3)), timeout=300)

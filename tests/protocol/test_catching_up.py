"""A save that lacks what its player has signed must not make a cheat of them."""

import pytest

from mantis_p2p.protocol import author
from mantis_p2p.protocol.codec import decode
from mantis_p2p.protocol.peer import Peer, Send
from mantis_p2p.rules import IllegalMove, turn
from tests.protocol.table import SMALL, Table


def at_main_play(players=2):
    """The table, and the place of the peer that commits first."""
    table = Table(players, 0, SMALL)
    table.play(until=lambda: table.peers[0].view.ask.kind == "main_play")
    first = table.peers[0].view.ask.seats[0]
    return table, next(at for at, peer in enumerate(table.peers) if peer.seat == first)


def restore(table, at, size):
    """Bring back the save as it was when it had `size` records."""
    del table.stored[at][size:]
    stored = [each.record for each in table.stored[at]]
    table.peers[at] = peer = Peer.restore(stored, table.identities[at])
    peer.catch_up_with(other for other in range(len(table.peers)) if other != at)
    return peer


def beat(table, *senders):
    for _beat in range(2):
        for sender in senders or range(len(table.peers)):
            for to, peer in enumerate(table.peers):
                if to != sender:
                    peer.receive(table.peers[sender].status(), 0, sender)
        table.deliver()


def assert_ends_fair(table):
    assert [peer.result.verdict for peer in table.play().peers] == ["fair"] * len(table.peers)


@pytest.mark.parametrize("lost", [1, 2, 3, 5, 8, 13, 21, 34])
@pytest.mark.slow
def test_whatever_the_save_has_lost_comes_back_before_anything_is_signed(lost):
    table, at = at_main_play()
    table.play(until=lambda: table.peers[0].view.turn == 2)
    table.peers[at].say("Said before.", 0)
    table.deliver()
    log = table.peers[at].log
    peer = restore(table, at, len(table.stored[at]) - lost)
    peer.say("Said after.", 0)
    assert (peer.asked, peer.drain()) == (False, [])
    with pytest.raises(IllegalMove):
        peer.choose((0,))
    beat(table)
    assert peer.log.startswith(log)
    assert [line.text for line in table.peers[1 - at].chat] == ["Said before.", "Said after."]
    assert_ends_fair(table)


@pytest.mark.parametrize("move", [(turn.NOTHING,), (turn.DISCARD, 5, 2), (turn.CONSERVE, 6)])
@pytest.mark.slow
def test_a_lost_main_play_is_found_again_from_its_commitment(move):
    table, at = at_main_play()
    size = len(table.stored[at])
    table.peers[at].choose(move)
    table.deliver()
    peer = restore(table, at, size)
    beat(table)
    assert not peer.asked
    assert_ends_fair(table)
    assert move in [reply[0] for reply in peer.result.record.moves if len(reply) == 2][:1]


def test_every_main_play_of_a_full_hand_is_tried():
    moves = set(author._main_plays(7))
    assert {(turn.PLAY, 6, 0, 5, 1, 4, 2, 3), (turn.PLAY, 0), (turn.DISCARD, 6, 0)} <= moves


def test_a_play_that_cannot_be_found_again_stops_the_peer_and_blames_nobody(monkeypatch):
    table, at = at_main_play()
    size = len(table.stored[at])
    table.peers[at].choose((turn.DISCARD, 0))
    table.deliver()
    monkeypatch.setattr(author, "_main_plays", lambda hand: [])
    peer = restore(table, at, size)
    beat(table)
    table.play()
    assert (peer.lost_choice, peer.asked, table.peers[1 - at].result) == (True, False, None)


def test_one_player_of_two_others_is_not_enough_to_catch_up_with():
    table, at = at_main_play(3)
    peer = restore(table, at, len(table.stored[at]))
    beat(table, (at + 1) % 3)
    assert peer.is_catching_up
    beat(table)
    assert peer.asked


def test_a_player_can_give_up_without_catching_up():
    table, at = at_main_play()
    peer = restore(table, at, len(table.stored[at]))
    peer.give_up()
    sent = [decode(event.data)[0] for event in peer.drain() if isinstance(event, Send)]
    assert sent == ["quit", "early seed"]
    peer.stop_waiting()
    assert peer.result.verdict == "unfinished"

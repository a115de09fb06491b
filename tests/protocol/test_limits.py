import tracemalloc

import pytest

from mantis_p2p.protocol import ledger, limits
from mantis_p2p.protocol.audit import audit
from mantis_p2p.protocol.codec import Malformed
from mantis_p2p.protocol.peer import Peer, Send
from tests.protocol.table import SMALL, Table, finished, records_of


def line(table, number, text="Hello."):
    return table.sign(1, "chat", number, 0, False, text, [0, number], bytes(32))


def test_a_line_of_chat_has_a_greatest_length():
    table = Table(2, 0, SMALL)
    peer = table.peers[0]
    peer.say("🦗" * limits.MAX_CHAT, 0)
    with pytest.raises(ValueError, match="at most 500 characters"):
        peer.say("x" * (limits.MAX_CHAT + 1), 0)
    with pytest.raises(Malformed):
        peer.receive(line(table, 0, "x" * (limits.MAX_CHAT + 1)), 0)
    assert len(peer.chat) == 1


def test_half_a_character_from_a_terminal_does_not_break_chat():
    peer = Table(2, 0, SMALL).peers[0]
    peer.say("caf\udce9", 0)
    assert peer.chat[0].text == "caf?"


def test_our_chat_has_a_greatest_rate():
    peer = Table(2, 0, SMALL).peers[0]
    for _ in range(limits.SAY_BURST):
        peer.say("Hello.", 0)
    with pytest.raises(ValueError, match="too much chat"):
        peer.say("Hello.", 0)
    peer.say("Hello.", 1 / limits.SAY_RATE)


def test_a_flood_of_chat_is_heard_at_the_greatest_rate():
    peer, speaker = Table(2, 0, SMALL).peers
    for second in range(limits.HEAR_BURST + 50):
        speaker.say("Hello.", second)
    flood = [event.data for event in speaker.drain() if isinstance(event, Send)]
    for now in (0, 2):
        for data in flood:
            peer.receive(data, now)
        assert len(peer.chat) == limits.HEAR_BURST + now * limits.HEAR_RATE


def test_a_player_has_a_greatest_number_of_lines(monkeypatch):
    table = Table(2, 0, SMALL)
    with pytest.raises(Malformed):
        table.peers[0].receive(line(table, limits.MAX_CHAT_LINES), 0)
    monkeypatch.setattr(limits, "MAX_CHAT_LINES", 1)
    table.peers[0].say("One.", 0)
    with pytest.raises(ValueError, match="in one game"):
        table.peers[0].say("Two.", 0)


@pytest.mark.parametrize(
    ("size", "how_many", "most"), [(10, 1500, 900_000), (500_000, 40, 12 << 20)]
)
@pytest.mark.slow
def test_records_that_come_before_their_turn_cannot_fill_memory(size, how_many, most):
    table = Table(2, 0, SMALL)
    tracemalloc.start()
    for number in range(100, 100 + how_many):
        body = number, b"", b"", "shuffle", [], [bytes(size)], 0
        table.peers[0].receive(table.sign(1, "entry", *body), 0)
    held, _peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < most
    table.deliver()
    assert any(peer.asked for peer in table.peers)


def test_one_status_is_answered_with_a_bounded_batch_and_the_rest_follows(monkeypatch):
    monkeypatch.setattr(limits, "MAX_CATCH_UP", 10_000)
    table = finished(2, 0, SMALL)
    player = Peer.restore((each.record for each in table.stored[0]), table.identities[0])
    watcher, batches = Peer(table.roster), []
    asking = [watcher.status()]
    while asking:
        player.receive(asking.pop(), 0, "watcher")
        sends = player.drain()
        batches.append(sum(len(send.data) for send in sends))
        for send in sends:
            watcher.receive(send.data, 0, "player")
        asking = [s.data for s in watcher.drain() if isinstance(s, Send) and s.to == "player"]
    assert watcher.head == player.head
    assert len(batches) > 3
    assert max(batches) < 10_200 + max(map(len, records_of(player.log)))


@pytest.mark.parametrize("by_chat", [False, True])
def test_a_log_that_reaches_its_greatest_size_stops_the_game_for_good(monkeypatch, by_chat):
    table = Table(2, 0, SMALL)
    table.deliver()
    most = len(table.peers[0].log) + 300
    monkeypatch.setattr(ledger, "MAX_LOG", most)
    if by_chat:
        table.peers[0].say("x" * 400, 0)
    table.play()
    table.peers[0].say("That was long.", 0)
    table.deliver()
    for peer, stored, identity in zip(table.peers, table.stored, table.identities, strict=True):
        assert len(peer.log) <= most
        assert "greatest size" in peer.result.reason
        assert peer.chat[-1].text == "That was long."
        assert audit(peer.log).verdict == "unfinished"
        assert Peer.restore((each.record for each in stored), identity).result == peer.result


def test_evidence_does_not_take_a_finished_log_past_its_greatest_size(monkeypatch):
    table = Table(2, 0, SMALL)
    table.deliver()
    peer = table.peers[0]
    peer.give_up()
    log = peer.log
    monkeypatch.setattr(ledger, "MAX_LOG", len(log))
    peer.receive(table.sign(1, "entry", 1, b"", b"", "", [], [], 0), 0)
    assert peer.log == log

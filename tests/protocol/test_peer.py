import pytest

from mantis_p2p.protocol import limits, records
from mantis_p2p.protocol.author import Author
from mantis_p2p.protocol.codec import Malformed, decode, encode
from mantis_p2p.protocol.ledger import Fate, Ledger
from mantis_p2p.protocol.peer import Peer, Send, Store
from mantis_p2p.protocol.versions import V1
from mantis_p2p.rules import IllegalMove, turn
from tests.protocol.table import FRIENDS, SMALL, Table, finished, gather, ledger_steps, records_of

pytestmark = pytest.mark.slow


def at_first(kind):
    table = Table(2, 0, SMALL)
    return table.play(until=lambda: table.peers[0].view.ask.kind == kind)


def by_turn(table):
    """The peer that must write next, and the other."""
    return sorted(table.peers, key=lambda peer: peer.seat != peer.view.ask.seats[0])


def saved(table, peer):
    return [each.record for each in table.stored[table.peers.index(peer)]]


def identity_of(table, peer):
    return table.identities[table.peers.index(peer)]


def test_a_move_is_refused_if_it_is_not_asked_for_or_not_legal():
    with pytest.raises(IllegalMove, match="not this player's move"):
        Table(2, 0, SMALL).peers[0].choose((0,))
    mover, other = by_turn(at_first("move"))
    for peer, move in [(other, (1,)), (mover, (2,)), (mover, (True,)), (mover, (1.0,))]:
        with pytest.raises(IllegalMove):
            peer.choose(move)
        assert peer.drain() == []
    assert mover.asked


def test_a_choice_cannot_be_changed_and_waits_for_its_turn():
    table = at_first("main_play")
    first, second = by_turn(table)
    second.choose((turn.DISCARD, 0))
    with pytest.raises(IllegalMove):
        second.choose((turn.NOTHING,))
    assert [type(event) for event in second.drain()] == [Store]
    assert second.waiting_for == (first.seat,)


@pytest.mark.parametrize("players", [2, 3])
def test_piles_that_the_set_up_does_not_need_are_shuffled_while_the_last_seat_chooses(players):
    table = Table(players)
    table.deliver()
    peers = sorted(table.peers, key=lambda peer: peer.seat)

    def shuffled():
        *_, ledger = ledger_steps(peers[0].log)
        return [e.subject[0] for e in ledger.entries if e.kind == "shuffle"][::players]

    def choose(peer):
        peer.choose(peer.view.ask.choices[:1])

    for peer in peers[:-2]:
        choose(peer)
        table.deliver()
    assert shuffled() == ["roles", "dusk", "actions"]
    before_last, last = peers[-2:]
    choose(before_last)
    last.receive(next(e.data for e in before_last.drain() if isinstance(e, Send)), 0)
    assert last.asked and last.waiting_for == (last.seat, 0)
    choose(last)
    assert last.waiting_for == (0,)
    for peer in peers:
        for other in peers:
            other.receive(peer.status(), 0, table.peers.index(peer))
    table.deliver()
    assert shuffled()[3:] == ["night", "small hours", "events", "allies"]
    assert [peer.view.turn for peer in peers] == [1] * players


def test_a_choice_and_then_its_commitment_are_stored_before_anything_is_sent():
    first, _second = by_turn(at_first("main_play"))
    first.choose((turn.DISCARD, 0))
    choice, commitment, send = first.drain()
    assert decode(choice.record)[-1] == [turn.DISCARD, 0] and choice.record not in first.log
    assert send == Send(commitment.record)


def restored(stored, identity):
    """From a save that is known to be whole."""
    peer = Peer.restore(stored, identity)
    peer.catch_up_with(())
    return peer


def test_a_restored_peer_has_the_same_hand_chat_and_head():
    table = at_first("main_play")
    table.peers[0].say("Back in a minute.", 0)
    table.deliver()
    for peer in table.peers:
        again = restored(saved(table, peer), identity_of(table, peer))
        assert (again.view, again.chat, again.log) == (peer.view, peer.chat, peer.log)
        assert (again.asked, again.drain()) == (True, [])


def test_a_peer_restored_from_any_point_writes_the_same_bytes_again():
    table = finished(2, 0, SMALL)
    stored = saved(table, table.peers[0])
    rewritten = set()
    for size in [*range(1, 24), *range(24, len(stored), 13), len(stored) - 2, len(stored) - 1]:
        events = restored(stored[:size], table.identities[0]).drain()
        rewritten.update(event.data for event in events if isinstance(event, Send))
    assert len(rewritten) > 10
    assert rewritten <= set(stored)


def test_a_choice_that_was_stored_but_never_sent_is_made_after_a_restart():
    table = at_first("main_play")
    first, _second = by_turn(table)
    first.choose((turn.DISCARD, 0))
    choice, *lost = first.drain()
    again = restored([*saved(table, first), choice.record], identity_of(table, first))
    assert (again.asked, again.drain()) == (False, lost)


def test_a_save_that_does_not_fit_is_refused():
    table = at_first("character")
    asked = by_turn(table)[0]
    stored, identity = saved(table, asked), identity_of(table, asked)
    tag, version, roster, seed = decode(stored[0])
    foreign = records_of(finished(2, 6, SMALL).peers[0].log)[1]
    for wrong in [
        [],
        stored[1:],
        [stored[0], *stored[2:]],
        [*stored, stored[3]],
        [*stored, foreign],
        [*stored, b"\xc1"],
        [*stored, encode(["chosen", table.peers[0].entries, ["x"]])],
        [*stored, encode(["chosen", table.peers[0].entries, [99]])],
        [*stored, encode(["chosen", 999, list(table.peers[0].view.ask.choices[:1])])],
        [stored[0], encode(["chosen", 0, [0]])],
        [encode([tag, version + 1, roster, seed])],
        [encode([tag, version, roster, seed[1:]])],
        [encode([tag, version, roster, bytes(32)]), *stored[1:]],
    ]:
        with pytest.raises(Malformed):
            Peer.restore(wrong, identity)
    with pytest.raises(Malformed):
        Peer.restore(stored, FRIENDS[2])


def test_an_entry_that_fails_our_own_checks_is_neither_stored_nor_sent(monkeypatch):
    mover, _other = by_turn(at_first("move"))
    monkeypatch.setattr(Author, "content", lambda *_: [[99]])
    with pytest.raises(RuntimeError):
        mover.choose((turn.FORWARD,))
    assert [decode(event.record)[0] for event in mover.drain()] == ["chosen"]


def test_an_entry_that_our_own_log_leaves_out_is_not_signed_again(monkeypatch):
    mover, _other = by_turn(at_first("move"))
    offered = []

    def leave_out(_ledger, record):
        assert not offered, "it would go on for ever"
        offered.append(record)
        return Fate.LEFT_OUT

    monkeypatch.setattr(Ledger, "add", leave_out)
    with pytest.raises(RuntimeError):
        mover.choose((turn.FORWARD,))
    assert [decode(event.record)[0] for event in mover.drain()] == ["chosen"]


def test_a_missing_seed_closes_the_game_after_a_wait_and_may_still_come():
    table = finished(2, 0, SMALL)
    signed = records_of(table.peers[0].log)[1:]
    watcher = Peer(table.roster)
    watcher.tick(-1000)
    for data in signed[:-3]:
        watcher.receive(data, 100)
    watcher.tick(100 + limits.SEED_WAIT - 1)
    assert watcher.result is None
    watcher.tick(100 + limits.SEED_WAIT)
    assert (watcher.result.verdict, watcher.result.outcome) == (
        "unfinished",
        table.peers[0].view.outcome,
    )
    for data in signed[-3:]:
        watcher.receive(data, 1000)
    assert watcher.result.verdict == "fair"


def test_chat_after_the_end_is_heard_but_leaves_the_log_alone():
    table = Table(2, 0, SMALL).play()
    log = table.peers[1].log
    table.peers[0].say("Again?", 0)
    table.deliver()
    assert ([said.text for said in table.peers[1].chat], table.peers[1].log) == (["Again?"], log)
    assert (
        Peer.restore(saved(table, table.peers[1]), table.identities[1]).chat == table.peers[1].chat
    )


def test_lines_that_arrive_out_of_order_are_heard_in_order():
    speaker, listener = Table(2, 0, SMALL).peers
    for text in ("One.", "Two."):
        speaker.say(text, 0)
    for send in reversed([event for event in speaker.drain() if isinstance(event, Send)]):
        listener.receive(send.data, 0)
    assert [said.text for said in listener.chat] == ["One.", "Two."]


@pytest.mark.parametrize("stopped", [False, True], ids=["after a seal", "after a stop"])
def test_two_forms_of_a_line_that_is_not_in_the_log_make_no_verdict_that_it_cannot_bear(stopped):
    table = finished(2, 0, SMALL, V1)
    watcher = Peer(table.roster)
    [speaker] = [at for at in (0, 1) if table.peers[at].seat == 0]
    identity, signed = table.identities[speaker], records_of(table.peers[0].log)[1:-1]
    for data in [records.sign(identity, table.roster, "quit")] if stopped else signed:
        watcher.receive(data, 0)
    log, number = watcher.log, 0 if stopped else 1
    for text in ("Yes.", "No."):
        watcher.receive(records.sign(identity, table.roster, "chat", number, 0, True, text), 0)
    assert (watcher.log, watcher.chat[-1].text) == (log, "Yes.")


def test_a_spectator_can_neither_speak_nor_give_up():
    watcher = Peer(gather(2, 0, SMALL)[0])
    with pytest.raises(ValueError, match="spectator"):
        watcher.say("Boo.", 0)
    watcher.give_up()
    assert watcher.result is None


def test_the_status_of_another_game_is_ignored():
    peer, stranger = Table(2, 0, SMALL).peers[0], Table(2, 1, SMALL).peers[1]
    peer.drain()
    peer.receive(stranger.status(), 0, 1)
    assert peer.drain() == []


def test_what_no_peer_would_send_is_malformed_and_changes_nothing():
    table = Table(2, 0, SMALL)
    peer, (game, signer) = table.peers[0], (table.roster.game, table.identities[1])

    def signed(purpose, *body):
        return encode([purpose, encode(body), signer.sign(purpose, encode(body))])

    log = peer.log
    for data in [
        b"",
        signed("decrypt this", 2, game, 1),
        signed("quit", 2, game, -1, 0, game),
        signed("quit", 2, game, 2, 0, game),
        signed("quit", 2, game, True, 0, game),
        signed("quit", 2, game, 1, -1, game),
        signed("quit", 2, game, 1),
        signed("entry", 2, game, 1, -1, game, b"", "agree", [], [], 0),
        signed("chat", 2, game, 1, -1, 0, True, "x", [0, 0], game),
        signed("chat", 2, game, 1, 0, -1, False, "x", [0, 0], game),
        signed("chat", 2, game, 1, 0, 0, False, "x", [-1, 0], game),
        signed("chat", 2, game, 1, 0, 0, False, "x", [0, 1], game),
        signed("chat", 2, game, 1, 0, 0, False, "x", [0, 0, 0], game),
        signed("chat", 2, game, 1, 0, 0, False, "x", ["0", 0], game),
        signed("chat", 2, game, 1, 0, 0, True, "x", [0, 0], game * 2),
        encode(["status", [2, game, -1, game, [[0, game]] * 2, False, []]]),
        encode(["status", [2, game, 0, game, [[0, game]], False, []]]),
    ]:
        with pytest.raises(Malformed):
            peer.receive(data, 0)
    assert records.read(signed("quit", 1, game, 1), table.roster) is None
    assert (peer.log, peer.result) == (log, None)

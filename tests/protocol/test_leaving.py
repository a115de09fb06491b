"""Giving up and vanishing: what opens, and what the log then says."""

import pytest

from mantis_p2p.protocol import limits
from mantis_p2p.protocol.audit import audit
from mantis_p2p.protocol.codec import decode
from mantis_p2p.protocol.peer import Peer, Send
from mantis_p2p.protocol.versions import V1
from mantis_p2p.rules import IllegalMove, turn
from tests.protocol.cheater import game_with
from tests.protocol.table import SMALL, Table, each_version, finished, log_of, records_of

pytestmark = pytest.mark.slow


def at(kind, players=2, number=0, **more):
    table = Table(players, number, SMALL, **more)
    return table.play(until=lambda: table.peers[0].view.ask.kind == kind)


def mover_first(table):
    return sorted(table.peers, key=lambda peer: peer.seat != peer.view.ask.seats[0])


def name(peer):
    return peer.players[peer.seat].name


def sent(peer):
    return [event.data for event in peer.drain() if isinstance(event, Send)]


class Gone:
    """In place of a peer that has vanished."""

    asked = False

    def receive(self, *_message):
        pass

    def drain(self):
        return []


def vanish(table, peer):
    table.peers[table.peers.index(peer)] = Gone()
    return [each for each in table.peers if isinstance(each, Peer)]


@pytest.mark.parametrize("players", [2, 3])
def test_when_a_player_gives_up_everyone_sees_at_once_who_held_what(players):
    table = at("main_play", players)
    mover, *_others, quitter = mover_first(table)
    views = [peer.view for peer in sorted(table.peers, key=lambda peer: peer.seat)]
    quitter.give_up()
    table.deliver()
    for peer in table.peers:
        result = peer.result
        assert (result.verdict, result.outcome, result.culprit) == ("unfinished", None, None)
        assert (result.gave_up, result.waiting_for) == ((quitter.seat,), (mover.seat,))
        assert result.reason == (
            f"{name(quitter)} gave up the game in turn 1. It was waiting for {name(mover)}."
        )
        assert result.roles == tuple(view.role for view in views)
        *_earlier, last = result.record.steps()
        assert [last.view(view.seat).hand for view in views] == [view.hand for view in views]
        assert audit(peer.log) == result


@each_version
def test_after_a_quit_nobody_moves_even_after_a_restart(version):
    table = at("move", version=version)
    mover, other = mover_first(table)
    other.give_up()
    table.deliver()
    with pytest.raises(IllegalMove):
        mover.choose((turn.FORWARD,))
    mover.give_up()
    assert mover.drain() == []
    for peer, stored, identity in zip(table.peers, table.stored, table.identities, strict=True):
        again = Peer.restore((each.record for each in stored), identity)
        again.catch_up_with(())
        assert (again.result, again.asked, again.drain()) == (peer.result, False, [])


def test_a_play_that_was_chosen_before_a_quit_is_not_made_after_it():
    table = at("main_play")
    first, second = mover_first(table)
    second.choose((turn.NOTHING,))
    second.give_up()
    first.choose((turn.NOTHING,))
    entries = first.entries
    table.deliver()
    assert [peer.entries for peer in table.peers] == [entries, entries]


def test_a_quit_is_stored_before_the_seed_is_sent():
    peer = at("move").peers[0]
    peer.give_up()
    kinds = [(type(event).__name__, decode(event[0])[0]) for event in peer.drain()]
    assert kinds[:1] + kinds[-1:] == [("Store", "quit"), ("Send", "early seed")]


def test_a_seed_without_a_quit_stops_nothing():
    table = at("move")
    table.peers[0].give_up()
    _quit, seed = sent(table.peers[0])
    log = table.peers[1].log
    table.peers[1].receive(seed, 0)
    assert (table.peers[1].log, table.peers[1].drain()) == (log, [])


def test_a_seed_before_the_draw_waits_for_it():
    table = Table(2, 0, SMALL)
    peer = table.peers[0]
    peer.give_up()
    peer.drain()
    peer.receive(table.sign(1, "early seed", bytes(32), bytes(32)), 0)
    assert (peer.result.verdict, peer.drain()) == ("unfinished", [])


def test_a_repeated_seed_is_damage():
    peer = at("move").peers[0]
    peer.give_up()
    whole = records_of(peer.log)
    assert audit(log_of([*whole, whole[-1]])).verdict == "damaged"


def test_a_game_given_up_before_the_draw_has_nothing_to_open():
    table = Table(2, 0, SMALL)
    table.peers[0].give_up()
    table.deliver()
    for peer in table.peers:
        assert "before its first turn" in peer.result.reason
        assert (peer.result.opened, peer.result.roles) == (None, (None, None))


@pytest.mark.parametrize("players", [2, 3])
def test_when_one_vanishes_the_others_open_their_own_cards_and_no_more(players):
    table = at("main_play", players)
    absent = mover_first(table)[0]
    present = vanish(table, absent)
    views = {peer.seat: peer.view for peer in present}
    present[0].give_up()
    table.beat()
    assert present[0].result is None
    table.beat(limits.STOP_WAIT)
    table.now += limits.STOP_WAIT
    for peer in present:
        peer.tick(table.now)
        peer.tick(table.now + limits.STOP_WAIT)
        result = peer.result
        assert (result.gave_up, result.waiting_for) == ((present[0].seat,), (absent.seat,))
        assert (result.record, result.opened.sealed) == (None, (absent.seat,))
        *_earlier, last = result.opened.steps()
        assert {seat: last.view(seat) for seat in views} == views
        assert last.open_view().hand_of(absent.seat) == ()
        assert audit(peer.log) == result


def test_the_absent_role_follows_only_where_the_assassin_is_known():
    found = set()
    for number in range(8):
        table = at("character", number=number)
        [peer] = vanish(table, table.peers[1])
        peer.give_up()
        peer.stop_waiting()
        found.add((peer.result.roles[peer.seat], peer.result.roles[1 - peer.seat]))
    assert found == {("assassin", "witness"), ("witness", None)}


def test_one_who_comes_back_learns_everything_and_opens_the_rest():
    table = at("move")
    absent = table.peers[1]
    [closer] = vanish(table, absent)
    closer.give_up()
    table.deliver()
    closer.stop_waiting()
    table.peers[1] = absent
    table.beat()
    assert closer.result.record == absent.result.record is not None


def test_a_seed_that_never_comes_does_not_keep_the_others_sealed():
    def keep_the_seed(me, due):
        me.notes["hopeless"] = me.state and me.view.seat != 0
        if due.kind == "seed" and me.view.seat == 0:
            me.expect_blame(me.number)

    cheater, [peer] = game_with(keep_the_seed)
    assert cheater.table.seeds[1 - cheater.member] not in peer.log
    peer.tick(limits.SEED_WAIT)
    assert (peer.result.gave_up, peer.result.waiting_for) == ((), (0,))
    assert peer.result.outcome and peer.result.opened.sealed == (0,)
    assert audit(peer.log) == peer.result


def test_a_false_move_that_was_never_proved_is_left_out_of_the_record():
    def play_two_suits_and_give_up(me, due):
        if me.is_asked("main_play"):
            hand = me.state.hands[me.view.seat]
            suits = {me.view.face(card).suit: slot for slot, card in enumerate(hand)}
            me.choose((turn.PLAY, *suits.values()))
        elif due.kind == "open" and me.state.need.suit:
            me.expect_blame(me.number)
            me.send(me.quit())
            me.send(me.sign("early seed", me.start.seed_salt, me.seed))

    _cheater, [peer] = game_with(play_two_suits_and_give_up)
    *_earlier, last = peer.result.record.steps()
    assert (peer.result.verdict, last.ask.kind) == ("unfinished", "main_play")


# The place of a quit


def test_a_quit_cannot_be_moved_to_an_earlier_place():
    table = at("main_play")
    table.peers[0].give_up()
    whole = records_of(table.peers[0].log)
    assert audit(log_of([*whole[:25], whole[-2]])).verdict == "damaged"


def test_in_protocol_1_the_verdict_does_not_vouch_for_the_place_of_a_quit():
    table = at("main_play", version=V1)
    table.peers[0].give_up()
    whole = records_of(table.peers[0].log)
    assert "that place is not signed" in audit(log_of([*whole[:25], whole[-1]], V1)).reason


@each_version
def test_a_staller_who_moves_after_the_quit_is_still_the_one_waited_for(version):
    table = at("character", version=version)
    staller, victim = mover_first(table)
    victim.give_up()
    staller.choose(staller.view.ask.choices[:1])
    table.deliver()
    assert victim.result.waiting_for == (staller.seat,)
    assert audit(victim.log) == victim.result


def test_a_staller_who_moves_and_gives_up_too_does_not_replace_the_first_quit():
    table = at("character")
    staller, victim = mover_first(table)
    victim.give_up()
    staller.choose(staller.view.ask.choices[:1])
    staller.give_up()
    table.deliver()
    assert victim.result == staller.result
    assert victim.result.gave_up == (victim.seat, staller.seat)
    assert victim.result.waiting_for[0] == staller.seat


def test_a_quit_cannot_be_dated_before_its_authors_own_entries():
    table = at("main_play")
    mover, other = mover_first(table)
    other.receive(table.sign(table.peers.index(mover), "quit", 0, table.roster.game), 0)
    other.stop_waiting()
    assert "in turn 1" in other.result.reason


def test_a_quit_on_another_fork_is_left_out():
    table = at("move")
    table.peers[0].receive(table.sign(1, "quit", 3, bytes(32)), 0)
    assert table.peers[0].drain() == []


def test_of_two_quits_by_one_player_all_keep_the_later():
    table = Table(2, 0, SMALL)
    early = table.sign(1, "quit", 0, table.roster.game)
    table.deliver()
    late = table.sign(1, "quit", table.peers[1].entries, table.peers[1].head)
    watchers = [Peer(table.roster), Peer(table.roster)]
    for watcher, quits in zip(watchers, [(early, late), (late, early)], strict=True):
        for data in [*records_of(table.peers[0].log)[1:], *quits]:
            watcher.receive(data, 0)
    assert watchers[0].status() == watchers[1].status()
    assert early not in watchers[1].log


@each_version
def test_a_peer_that_missed_the_end_hears_of_it_when_it_asks(version):
    table = at("move", version=version)
    quitter, other = table.peers
    quitter.give_up()
    quitter.drain()
    table.beat()
    assert other.result.verdict == "unfinished"
    quitter.receive(other.status(), 0, 1)
    assert quitter.drain() == []


def test_a_log_that_is_cut_after_a_quit_is_damaged_only_where_nothing_may_follow_one():
    for table, verdict in [(at("move"), "unfinished"), (at("move", version=V1), "damaged")]:
        table.peers[0].give_up()
        assert audit(table.peers[0].log + b"\0").verdict == verdict


def test_a_save_that_lost_its_quit_gets_it_back_before_it_moves():
    table = at("move")
    mover, _other = mover_first(table)
    member = table.peers.index(mover)
    stored = [each.record for each in table.stored[member]]
    mover.give_up()
    table.deliver()
    table.peers[member] = again = Peer.restore(stored, table.identities[member])
    again.catch_up_with([1 - member])
    again.receive(table.peers[1 - member].status(), 0, 1 - member)
    assert not again.asked
    table.beat()
    assert again.result == mover.result


def test_the_fields_of_json():
    table = at("move")
    mover, other = mover_first(table)
    other.give_up()
    table.deliver()
    summary, players = other.result.summary(), other.result.players
    assert summary["pack"] == {"name": SMALL.name, "hash": SMALL.digest.hex(), "custom": True}
    assert (summary["protocol"], summary["turns"]) == (2, 1)
    assert (summary["gave_up"], summary["waiting_for"]) == (name(other), [name(mover)])
    me = {"name": name(other), "fingerprint": players[other.seat].fingerprint}
    assert summary["players"][other.seat] == me | {"role": other.view.role}
    fair = finished(2).peers[0].result.summary()
    assert (fair["gave_up"], fair["waiting_for"], fair["pack"]["custom"]) == (None, [], False)

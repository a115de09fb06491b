"""What a sore loser can do with a game's last records, and with whom to send them to first."""

import pytest

from mantis_p2p.protocol import derive, ledger, limits
from mantis_p2p.protocol.audit import audit
from mantis_p2p.protocol.peer import Peer
from mantis_p2p.protocol.versions import V1, V2
from tests.protocol.cheater import game_with
from tests.protocol.table import SMALL, Table, each_version, finished, log_of, records_of

pytestmark = pytest.mark.slow


def settled(trick, version, seat):
    """The honest two of three, once they have compared notes and waited for the cheat at `seat`."""

    def from_that_seat(me, due):
        me.notes["hopeless"] = bool(me.state) and me.view.seat != seat
        if me.state and me.view.seat == seat:
            me.honest.sort(key=me.referee.draw.members.index)
            trick(me, due)

    cheater, honest = game_with(from_that_seat, players=3, version=version)
    cheater.table.beat()
    cheater.table.beat(limits.STOP_WAIT)
    for peer in honest:
        assert audit(peer.log) == peer.result
    return cheater, [peer.result for peer in honest]


def opens_its_role(me, due):
    return due.kind == "open" and due.subject[0][0] in me.state.roles


def second_form(me):
    """Another entry for the place of the cheat's first."""
    first = next(entry for entry in me.ledger.entries if entry.author == me.member)
    return me.entry(["no"], number=first.number, previous=first.previous)


@each_version
@pytest.mark.parametrize("told_first", [0, 1])
@pytest.mark.parametrize("stop", ["quit", "second form"])
def test_a_stop_sent_to_one_peer_after_a_role_keeps_the_outcome_from_nobody(
    version, told_first, stop
):
    def trick(me, due):
        if opens_its_role(me, due):
            role = me.entry(me.content())
            me.ledger.add(me.read(role))
            me.expect_blame(me.number)
            for data in (role, me.quit() if stop == "quit" else second_form(me)):
                me.send(data, me.honest[told_first])

    _cheater, (one, other) = settled(trick, version, seat=0)
    assert one.outcome == other.outcome is not None
    assert one.verdict == other.verdict == ("unfinished" if stop == "quit" else "cheated")
    assert one.waiting_for == other.waiting_for == ((0,) if stop == "quit" else ())


@each_version
def test_a_quit_that_overtakes_a_role_keeps_the_outcome_from_nobody(version):
    def trick(me, due):
        if opens_its_role(me, due):
            me.expect_blame(me.number)
            me.send(me.quit(), me.honest[1])
            me.send(me.entry(me.content()), me.honest[0])

    _cheater, (one, other) = settled(trick, version, seat=0)
    assert one.outcome == other.outcome is not None


@each_version
def test_a_bad_role_for_one_peer_and_a_good_one_for_the_other_give_one_outcome(version):
    def trick(me, due):
        if opens_its_role(me, due):
            me.expect_blame(me.number)
            me.send(me.entry([[0], b""]), me.honest[1])
            me.send(me.entry(me.content()), me.honest[0])

    _cheater, (one, other) = settled(trick, version, seat=2)
    assert (one.verdict, other.verdict) == ("cheated", "cheated")
    assert one.outcome == other.outcome is not None


def last_record(me, due):
    return due.kind == ("close" if me.version.closes else "seed")


@each_version
def test_a_quit_sent_ahead_of_the_last_entry_leaves_both_logs_fair(version):
    def trick(me, due):
        if last_record(me, due):
            me.expect_blame(me.number)
            me.send(me.quit(), me.honest[1])
            me.send(me.entry(me.content()), me.honest[0])

    _cheater, (one, other) = settled(trick, version, seat=2)
    assert one == other and one.verdict == "fair"


@each_version
@pytest.mark.parametrize("evidence", ["a bad entry", "two-faced chat"])
def test_a_quit_keeps_no_proved_cheat_out_of_a_log(version, evidence):
    def trick(me, due):
        if me.is_asked("move"):
            me.expect_blame(me.number)
            me.send(me.quit(), me.honest[1])
            if evidence == "a bad entry":
                me.send(me.entry([[7]]), me.honest[0])
            else:
                me.send(me.line("I trust you."), me.honest[0])
                me.send(me.line("I trust nobody."), me.honest[1])

    _cheater, results = settled(trick, version, seat=0)
    assert [(each.verdict, each.culprit_seat) for each in results] == [("cheated", 0)] * 2


@each_version
def test_evidence_reaches_a_peer_that_differs_in_nothing_else(version):
    table = Table(2, 0, SMALL, version)
    table.deliver()
    table.peers[0].give_up()
    table.beat()
    table.peers[0].receive(table.sign(1, "entry", 1, b"", b"", "", [], [], 0), 0)
    table.peers[0].drain()
    table.beat()
    assert table.peers[1].result.verdict == "cheated"


@pytest.mark.parametrize("spoiler", ["a second form", "a bad close"])
def test_once_the_honest_players_have_closed_a_cheat_cannot_split_their_verdicts(spoiler):
    def trick(me, due):
        if due.kind == "close":
            me.expect_blame(me.number)
            bad = second_form(me) if spoiler == "a second form" else me.entry(["no"])
            me.send(bad, me.honest[1])
            me.send(me.entry([]), me.honest[0])

    cheater, (one, other) = settled(trick, V2, seat=2)
    assert one == other and one.verdict == "fair"
    assert len({cheater.table.peers[at].log for at in cheater.honest}) == 1


def test_a_peer_that_holds_evidence_does_not_close_the_game():
    def trick(me, due):
        if due.kind == "close":
            me.expect_blame(me.number)
            me.send(second_form(me), me.honest[1])
            me.send(me.entry([]))

    _cheater, results = settled(trick, V2, seat=1)
    assert [(each.verdict, each.record is not None) for each in results] == [("cheated", True)] * 2


def test_after_a_bad_move_a_good_one_for_the_same_place_does_not_revive_the_game():
    def trick(me, due):
        if me.is_asked("move"):
            me.lie([[7]])
            me.send(me.entry(me.content()))

    cheater, [peer] = game_with(trick)
    assert (peer.result.verdict, peer.entries) == ("cheated", cheater.lied[1])


def test_the_first_culprit_stays_the_culprit():
    table = Table(3, 0, SMALL)
    table.deliver()
    for member in (1, 2):
        table.peers[0].receive(table.sign(member, "entry", member, b"", b"", "", [], [], 0), 0)
    assert table.peers[0].result.culprit == table.roster.members[1].name


def test_a_log_that_fills_up_as_the_roles_come_up_ends_the_game_quietly(monkeypatch):
    whole = records_of(Table(2, 0, SMALL).play().peers[0].log)
    monkeypatch.setattr(ledger, "MAX_LOG", len(log_of(whole[:-5])))
    assert all("greatest size" in p.result.reason for p in Table(2, 0, SMALL).play().peers)


def after_the_end(version):
    table = finished(2, 0, SMALL, version)
    winner = Peer.restore((each.record for each in table.stored[0]), table.identities[0])
    second = table.sign(1, "entry", 1, b"", b"", "", [], [], 0)
    winner.receive(second, 0)
    return table.peers[0], winner, second


def test_a_second_entry_after_the_end_changes_nothing():
    before, after, second = after_the_end(V2)
    assert (after.log, after.result, after.drain()) == (before.log, before.result, [])
    assert audit(log_of([*records_of(before.log), second])).verdict == "damaged"


def test_in_protocol_1_it_is_a_cheat_which_leaves_the_outcome_and_the_replay():
    before, after, _second = after_the_end(V1)
    result = audit(after.log)
    assert (result.verdict, result.outcome) == ("cheated", before.result.outcome)
    assert result.record == before.result.record is not None


@each_version
def test_nothing_can_be_put_into_a_fair_log(version):
    table = finished(2, 0, SMALL, version)
    whole = records_of(table.peers[0].log)
    quit = table.sign(0, "quit", 0, table.roster.game)
    for at in (1, len(whole) - 1, len(whole)):
        assert audit(log_of([*whole[:at], quit, *whole[at:]], version)).verdict == "damaged"


def test_in_protocol_1_a_padded_salt_is_not_taken_at_a_table_though_a_file_may_hold_one():
    def pad(size):
        def trick(me, due):
            if due.kind == "commit":
                me.write([derive.seed_commitment(me.signer, bytes(size), me.seed), me.content()[1]])
            elif due.kind == "seed":
                me.expect_blame(me.number)
                me.notes["seed"] = me.entry([bytes(size), *me.content()[1:]])
                me.send(me.notes["seed"])

        return game_with(trick, version=V1)

    cheater, [peer] = pad(limits.MAX_SALT)
    assert cheater.notes["seed"] in peer.log
    cheater, [peer] = pad(limits.MAX_SALT + 1)
    assert cheater.notes["seed"] not in peer.log
    in_a_file = audit(log_of([*records_of(peer.log), cheater.notes["seed"]], V1))
    assert in_a_file.checked.entries == peer.entries + 1

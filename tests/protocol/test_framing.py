"""Nothing that a cheat can do with an honest player's real records gets that player blamed."""

from hashlib import sha512
from random import Random

import pytest

from mantis_p2p.crypto.hashing import digest
from mantis_p2p.protocol import records
from mantis_p2p.protocol.audit import audit
from mantis_p2p.protocol.codec import Malformed, decode, encode
from mantis_p2p.protocol.peer import Peer
from mantis_p2p.rules import turn
from tests.protocol.cheater import game_with
from tests.protocol.table import SMALL, Table, each_version, finished, log_of, records_of

pytestmark = pytest.mark.slow


def earlier_records(players):
    """From a game between the same friends, with the same keys, table and pack."""
    table = Table(players, 99, SMALL)
    table.deliver()
    table.peers[0].say("I am the assassin.", 0)
    table.peers[0].give_up()
    return records_of(table.peers[0].log)[1:]


@pytest.mark.parametrize("players", [2, 3])
def test_records_of_an_earlier_game_are_dropped_live(players):
    table, earlier = Table(players, 0, SMALL), earlier_records(players)
    for _round in range(2):
        for peer in table.peers:
            before = peer.log
            for data in earlier:
                peer.receive(data, 0)
            assert (peer.log, peer.result) == (before, None)
        table.deliver()
    assert table.play().peers[0].result.verdict == "fair"


def test_a_record_of_an_earlier_game_in_a_file_is_damage():
    whole, earlier = records_of(finished(2, 0, SMALL).peers[0].log), earlier_records(2)
    for at in range(6):
        for spliced in ([*whole[: at + 1], earlier[at]], [*whole[: at + 2], earlier[at]]):
            result = audit(log_of(spliced))
            assert (result.verdict, result.culprit) == ("damaged", None)
    for chat_or_quit in earlier[-3:]:
        assert audit(log_of([*whole[:5], chat_or_quit])).verdict == "damaged"


def test_a_record_moved_into_this_game_loses_its_signature():
    table = Table(2, 0, SMALL)
    purpose, body, signature = decode(earlier_records(2)[1])
    version, _game, *rest = decode(body)
    moved = encode([purpose, encode([version, table.roster.game, *rest]), signature])
    with pytest.raises(Malformed, match="signature"):
        table.peers[0].receive(moved, 0)
    assert table.peers[0].result is None


def test_an_entry_signed_in_anothers_name_is_dropped():
    table = Table(2, 0, SMALL)
    body = encode([2, table.roster.game, 1, 1, table.peers[0].head, b"", "agree", [], ["bad"], 0])
    with pytest.raises(Malformed, match="signature"):
        table.peers[0].receive(encode(["entry", body, table.identities[0].sign("entry", body)]), 0)
    assert table.peers[0].result is None


def test_the_games_own_records_replayed_in_any_order_change_nothing():
    table = finished(2, 0, SMALL)
    signed = records_of(table.peers[0].log)[1:] * 2
    Random(0).shuffle(signed)
    watcher = Peer(table.roster)
    for data in signed:
        watcher.receive(data, 0)
    assert (watcher.result.verdict, watcher.head) == ("fair", table.peers[0].head)


def signed_another_way(identity, data):
    """Ed25519 is deterministic only by the signer's good will. This takes 1 for the nonce."""
    purpose, body, _signature = decode(data)
    order, base = 2**252 + 27742317777372353535851937790883648493, b"\x58" + b"\x66" * 31
    secret = int.from_bytes(sha512(identity.secret).digest()[:32], "little") & 2**254 - 8 | 2**254
    hashed = sha512(base + identity.key + digest(purpose, body)).digest()
    response = (1 + int.from_bytes(hashed, "little") * secret) % order
    return encode([purpose, body, base + response.to_bytes(32, "little")])


def test_a_second_signature_on_one_body_makes_no_second_record():
    table = Table(2, 0, SMALL)
    table.peers[0].say("Hello.", 0)
    table.deliver()
    before = table.peers[1].log
    for data in records_of(before)[1:4]:
        author = table.identities[records.read(data, table.roster).author]
        table.peers[1].receive(signed_another_way(author, data), 0)
    assert (table.peers[1].log, table.peers[1].result) == (before, None)


def fork(me, due):
    """Tell the two others different moves, and let them go on from there."""
    if me.is_asked("character") and me.view.seat > 0:
        me.notes["hopeless"] = True
    elif me.is_asked("character"):
        me.expect_blame(me.number)
        me.notes["entries"] = [me.entry([[face]]) for face in me.view.ask.choices[:2]]


def test_what_an_honest_player_signs_on_the_other_side_of_a_fork_is_not_held_against_them():
    cheater, honest = game_with(fork, players=3)
    for peer, data in zip(honest, cheater.notes["entries"], strict=True):
        peer.receive(data, 0)
    [mover], [other] = [p for p in honest if p.asked], [p for p in honest if not p.asked]
    mover.choose(mover.view.ask.choices[:1])
    answer = mover.drain()[-1].data
    other.drain()

    other.receive(answer, 0)
    assert other.result is None
    assert audit(log_of([*records_of(other.log), answer])).culprit is None

    # Even with no relay, comparing notes brings the fork to light.
    mover.receive(other.status(), 0, cheater.table.peers.index(other))
    cheater.table.deliver()
    culprit = cheater.table.roster.members[cheater.member].name
    assert [audit(peer.log).culprit for peer in honest] == [culprit, culprit]


@pytest.mark.parametrize("asker", [0, 1])
def test_a_fork_comes_to_light_though_the_cheat_gave_up_while_the_others_were_apart(asker):
    cheater, honest = game_with(fork, players=3)
    for peer, data in zip(honest, cheater.notes["entries"], strict=True):
        peer.receive(data, 0)
        if peer.asked:
            peer.choose(peer.view.ask.choices[:1])
        peer.receive(cheater.quit(), 0)
        peer.drain()
    for source, to in [(honest[asker], honest[1 - asker]), (honest[1 - asker], honest[asker])] * 2:
        to.receive(source.status(), 0)
        for send in to.drain():
            source.receive(send.data, 0)
        source.drain()  # what it passes on unasked is lost
    culprit = cheater.table.roster.members[cheater.member].name
    assert [audit(peer.log).culprit for peer in honest] == [culprit, culprit]


@each_version
def test_an_entry_after_the_last_is_left_out(version):
    table = finished(2, 0, SMALL, version)
    whole, peer = records_of(table.peers[0].log), table.peers[0]
    extra = table.sign(0, "entry", peer.entries, peer.head, b"", "", [], [], 1)
    assert audit(log_of([*whole, extra])).verdict == "damaged"


def test_an_entry_from_another_fork_at_a_place_already_filled_blames_nobody():
    table = Table(2, 0, SMALL)
    table.deliver()
    stray = table.sign(1, "entry", 2, bytes(32), b"", "", [], [], 0)
    table.peers[0].receive(stray, 0)
    assert table.peers[0].result is None


@each_version
def test_withholding_a_players_chat_does_not_make_their_seal_a_lie(version):
    table = finished(2, 0, SMALL, version)
    whole = records_of(table.peers[0].log)[1:]
    watcher = Peer(table.roster)
    for data in sorted(whole, key=lambda data: decode(data)[0] == "chat"):
        assert watcher.result is None
        watcher.receive(data, 0)
    assert watcher.result.verdict == "fair"


def test_what_is_said_after_a_seal_or_a_stop_is_not_held_against_anyone():
    table = Table(2, 0, SMALL)
    table.deliver()
    quitter, other = table.peers
    quitter.give_up()
    quitter.say("Sorry.", 0)
    late_line = quitter.drain()[-1].data
    other.receive(late_line, 0)
    assert (other.result, other.chat) == (None, ())
    for data in records_of(quitter.log)[-2:]:
        other.receive(data, 0)
    assert (other.result.verdict, other.chat[0].text) == ("unfinished", "Sorry.")
    assert audit(other.log) == other.result


def test_silence_after_an_illegal_choice_is_unfinished_and_never_takes_effect():
    def go_silent(me, due):
        if me.is_asked("main_play"):
            me.choose((turn.PLAY, 7))
        elif due.kind == "reveal":
            me.expect_blame(me.number)

    cheater, [peer] = game_with(go_silent)
    result = audit(peer.log)
    assert (result.verdict, result.culprit) == ("unfinished", None)
    assert f"waiting for {cheater.table.roster.members[cheater.member].name}" in result.reason

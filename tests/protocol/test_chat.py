"""The order of chat in a log, and who can change it."""

from itertools import permutations

import pytest

from mantis_p2p.protocol import derive, records
from mantis_p2p.protocol.audit import audit
from mantis_p2p.protocol.codec import decode
from mantis_p2p.protocol.peer import Peer
from mantis_p2p.protocol.versions import V1
from tests.protocol.table import SMALL, Table, each_version, ledger_steps, log_of, records_of

pytestmark = pytest.mark.slow


def texts(result):
    return [line.text for line in result.chat]


def talked():
    """A fair game with a question and its answer, both between the same two entries."""
    table = Table(2, 0, SMALL)
    table.deliver()
    for speaker, text in [(1, "Are you a witness?"), (0, "Yes.")]:
        table.peers[speaker].say(text, 0)
        table.deliver()
    return table.play()


def is_chat(record):
    return decode(record)[0] == "chat"


def test_every_player_ends_with_the_same_file_however_their_lines_crossed():
    table = Table(3, 0, SMALL)
    while table.deliver() or table.move():
        for peer in table.peers:
            if table.rng.random() < 0.2:
                table.now += 1
                peer.say(f"It is {table.now}.", table.now)
    assert len({peer.log for peer in table.peers}) == 1
    result = audit(table.peers[0].log)
    assert result.verdict == "fair" and any(line.crossed for line in result.chat)


def test_nobody_can_reorder_two_speakers_or_move_a_line():
    whole = records_of(talked().peers[0].log)
    assert texts(audit(log_of(whole))) == ["Are you a witness?", "Yes."]
    first = next(at for at in range(1, len(whole)) if is_chat(whole[at]))
    window = slice(first - 1, first + 3)
    for order in list(permutations(whole[window]))[1:]:
        moved = [*whole[: window.start], *order, *whole[window.stop :]]
        assert audit(log_of(moved)).verdict == "damaged"


def test_lines_that_crossed_have_one_order_and_the_lower_one_is_marked():
    table = Table(2, 0, SMALL)
    table.deliver()
    table.peers[1].say("Yes.", 0)
    table.peers[0].say("Are you the assassin?", 0)
    table.deliver()
    assert audit(table.peers[0].log).chat == audit(table.peers[1].log).chat
    whole = records_of(table.play().peers[1].log)
    chat = audit(log_of(whole)).chat
    assert [(line.text, line.crossed) for line in chat] == [
        ("Are you the assassin?", False),
        ("Yes.", True),
    ]
    at = next(at for at in range(1, len(whole)) if is_chat(whole[at]))
    whole[at : at + 2] = whole[at + 1], whole[at]
    assert audit(log_of(whole)).verdict == "damaged"


def test_the_last_seat_cannot_replace_its_lines():
    table = Table(2, 0, SMALL)
    table.deliver()
    last = next(at for at, peer in enumerate(table.peers) if peer.seat == 1)
    table.play(until=lambda: table.peers[0].view.ask.kind == "main_play")
    table.peers[last].say("I am a witness.", 0)
    log = table.play().peers[0].log
    whole, (*_earlier, ledger) = records_of(log), ledger_steps(log)
    [line] = ledger.chat.lines[last]
    other = table.sign(last, "chat", 0, line.after, False, "I lied.", line.heard, line.seen)
    forged = [other if record == line.data else record for record in whole]
    # It can sign its own last entries again, but not those of the others, which follow them.
    for end in (len(whole), len(whole) - 2):
        assert audit(log_of(forged[:end])).verdict == "cheated"
    seed = ledger.entries[-3]
    seal = derive.chat_seal(table.roster.game, records.read(other, table.roster).name)
    body = seed.number, seed.previous, seed.state, "seed", [], [*seed.content[:3], seal], 1
    forged[-3] = table.sign(last, "entry", *body)
    assert audit(log_of(forged[:-2])).verdict == "unfinished"
    assert audit(log_of(forged)).verdict == "damaged"


def test_a_line_waits_for_the_line_and_the_entry_that_it_answers():
    table = talked()
    signed = records_of(table.peers[0].log)[1:]
    watcher = Peer(table.roster)
    for data in sorted(signed, key=is_chat)[::-1]:
        watcher.receive(data, 0)
    assert [line.text for line in watcher.chat] == ["Are you a witness?", "Yes."]
    assert watcher.log == table.peers[0].log


def test_a_line_that_answers_what_we_never_heard_blames_nobody():
    table = Table(2, 0, SMALL)
    table.deliver()
    peer = table.peers[0]
    peer.receive(table.sign(1, "chat", 0, peer.entries, False, "Yes.", [0, 0], bytes(32)), 0)
    assert (peer.chat, peer.drain()) == ((), [])


def test_late_lines_are_heard_in_order_and_give_way_to_a_line_for_the_log():
    table = Table(2, 0, SMALL, V1)
    peer = table.peers[0]
    peer.give_up()
    for number, late, text in [(1, True, "B"), (0, True, "A"), (0, False, "C"), (1, True, "D")]:
        peer.receive(table.sign(1, "chat", number, 0, late, text), 0)
    assert [line.text for line in peer.chat] == ["A", "B", "C", "D"]


def test_in_protocol_1_a_backdated_line_stands_where_it_was_heard():
    table = Table(2, 0, SMALL, V1)
    table.deliver()
    table.peers[0].say("Yes.", 0)
    table.peers[0].receive(table.sign(1, "chat", 0, 0, False, "Are you the assassin?"), 0)
    assert texts(audit(table.peers[0].log)) == ["Yes.", "Are you the assassin?"]


@each_version
def test_what_is_said_after_a_quit_does_not_spoil_a_game_that_still_ends(version):
    table = Table(2, 0, SMALL, version)

    def give_up_as_the_roles_come_up(peer):
        if peer.view and peer.view.outcome and not peer.chat:
            peer.give_up()
            peer.say("Enough.", 0)

    table.after_each_message = give_up_as_the_roles_come_up
    for peer in table.play().peers:
        assert (peer.result.verdict, texts(peer.result)) == ("fair", [])
        assert peer.chat[0].text == "Enough."
        assert audit(peer.log) == peer.result

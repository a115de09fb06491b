"""The four verdicts, and what becomes of a log that was altered or cut."""

from functools import cache
from itertools import pairwise
from random import Random

import pytest

from mantis_p2p.protocol import logfile, records
from mantis_p2p.protocol.audit import NotALog, audit
from mantis_p2p.protocol.codec import Malformed, decode, encode
from mantis_p2p.protocol.ledger import Ledger
from mantis_p2p.protocol.limits import MAX_LOG, MAX_MESSAGE
from mantis_p2p.protocol.peer import Peer
from mantis_p2p.protocol.roster import Roster
from mantis_p2p.protocol.versions import NEWEST, V1
from tests.protocol.table import SMALL, Table, finished, gather, log_of, records_of

pytestmark = pytest.mark.slow

FIRST_LINE = logfile.first_line(NEWEST)


@cache
def fair_log():
    return min((finished(2, n, SMALL).peers[0].log for n in (0, 6)), key=len)


def flipped(data, at, bits=1):
    return data[:at] + bytes([data[at] ^ bits]) + data[at + 1 :]


def assert_damaged(log):
    result = audit(log)
    assert (result.verdict, result.culprit, result.outcome, result.record) == (
        "damaged", None, None, None,
    )  # fmt: skip
    return result


def some_places():
    """Every record of the start, where an audit is quick, then a few more, and the last three."""
    size = len(records_of(fair_log()))
    return [*range(1, 9), *Random(0).sample(range(9, size - 3), 4), *range(size - 3, size)]


def test_every_single_byte_of_a_log_is_guarded():
    """An audit for each byte would take hours, so this asks the two guards that it would meet."""
    log = fair_log()
    whole, start = logfile.split(log).records, len(FIRST_LINE)
    in_last_record = len(log) - len(whole[-1])
    # A CRC-32 notices any one byte, so all that needs showing is that each frame is under one.
    at = start
    for record in whole[:-1]:
        for offset in (*range(logfile.FRAME_SIZE + 1), logfile.FRAME_SIZE + len(record) - 1):
            assert logfile.split(flipped(log, at + offset, 0x80)).broken
        at += logfile.FRAME_SIZE + len(record)
    for offset in range(at, in_last_record):
        assert logfile.split(flipped(log, offset)).broken
    roster = Roster.decode(whole[0])
    for offset in range(len(whole[-1])):
        try:
            assert records.read(flipped(whole[-1], offset), roster) is None
        except Malformed:
            continue


def test_a_changed_byte_is_damage_and_blames_nobody():
    log, rng = fair_log(), Random(1)
    places = [*rng.sample(range(len(FIRST_LINE), len(log)), 12), len(log) - 1]
    for at in [*range(len(FIRST_LINE), 4200, 97), *places]:
        assert_damaged(flipped(log, at, rng.randrange(1, 256)))


def test_a_changed_byte_in_the_first_line_makes_a_file_that_is_no_log():
    for at in range(len(FIRST_LINE)):
        with pytest.raises(NotALog):
            audit(flipped(fair_log(), at))


def test_a_changed_byte_is_damage_even_if_the_frames_are_made_to_fit():
    whole, rng = records_of(fair_log()), Random(2)
    for at in [0, 0, 0, *some_places()]:
        changed = flipped(whole[at], rng.randrange(3, len(whole[at])), rng.randrange(1, 256))
        assert_damaged(log_of([*whole[:at], changed, *whole[at + 1 :]]))


def test_a_dropped_record_is_damage_and_the_verdict_says_where():
    whole = records_of(fair_log())
    for at in some_places()[:-1]:
        result = assert_damaged(log_of(whole[:at] + whole[at + 1 :]))
        assert at > 8 or result.entry == at - 1
    assert_damaged(log_of(whole[1:]))


def test_a_repeated_record_is_damage():
    whole = records_of(fair_log())
    for at in [0, *some_places()]:
        assert_damaged(log_of(whole[: at + 1] + whole[at:]))
    assert_damaged(log_of([*whole, whole[5]]))


def test_a_moved_entry_is_damage():
    whole = records_of(fair_log())
    entries = [at for at in range(1, len(whole)) if decode(whole[at])[0] == "entry"]
    for at, to in [*pairwise(entries[:9]), entries[-2:], (entries[-1], 3)]:
        moved = whole[:at] + whole[at + 1 :]
        assert_damaged(log_of([*moved[:to], whole[at], *moved[to:]]))


def test_chat_can_be_neither_dropped_nor_repeated():
    whole = records_of(fair_log())
    first, _second = [at for at in range(1, len(whole)) if decode(whole[at])[0] == "chat"]
    assert_damaged(log_of(whole[:first] + whole[first + 1 :]))
    assert_damaged(log_of(whole[: first + 1] + whole[first:]))


def test_in_protocol_1_a_line_of_chat_that_is_moved_up_in_the_file_is_still_shown_in_its_place():
    table = Table(2, 0, SMALL, V1)
    table.peers[0].say("Early.", 0)
    table.play(until=lambda: table.peers[0].entries > 20)
    table.peers[1].say("Late.", 0)
    roster, *signed = records_of(table.play().peers[0].log)
    moved = sorted(signed, key=lambda record: b"Late." not in record)
    assert [line.text for line in audit(log_of([roster, *moved], V1)).chat] == ["Early.", "Late."]


@pytest.mark.parametrize("extra", [b"\0", b"\0" * 8, b"more text than a frame's start"])
def test_bytes_after_the_end_are_damage(extra):
    assert_damaged(fair_log() + extra)


@pytest.mark.parametrize("record", [b"", bytes(MAX_MESSAGE + 1)], ids=["empty", "huge"])
def test_a_frame_of_an_impossible_size_is_damage_even_where_the_file_is_cut(record):
    log = log_of([*records_of(fair_log())[:3], record])
    assert logfile.split(log[: len(log) - len(record) // 2]).broken


def test_a_log_cut_anywhere_is_unfinished():
    log = fair_log()
    for size in [*range(1, 40), *range(40, 4500, 61), *Random(3).sample(range(len(log)), 8)]:
        result = audit(log[:size])
        assert (result.verdict, result.culprit, result.record) == ("unfinished", None, None)


def test_an_unfinished_log_says_whose_turn_it_was():
    table = Table(2, 0, SMALL)
    table.deliver()
    [peer] = [peer for peer in table.peers if peer.asked]
    result = audit(peer.log)
    assert (result.verdict, result.outcome) == ("unfinished", None)
    assert f"waiting for {peer.players[peer.seat].name}" in result.reason
    assert all(each.order is None for each in result.shuffles if len(each.cards) > 1)


def test_a_log_without_its_last_seed_keeps_its_outcome():
    whole, cut = audit(fair_log()), audit(log_of(records_of(fair_log())[:-3]))
    assert (cut.verdict, cut.outcome) == ("unfinished", whole.outcome)
    assert f"{whole.players[-1].name} to reveal a seed" in cut.reason
    assert [seed.seed is None for seed in cut.seeds] == [False, True]


@pytest.mark.parametrize("data", [b"", b"%PDF-1.7", b"\n" + FIRST_LINE])
def test_a_file_that_is_no_log_gets_no_verdict(data):
    with pytest.raises(NotALog, match="not the log"):
        audit(data)


def test_a_log_of_another_version_gets_no_verdict():
    with pytest.raises(NotALog, match="another version"):
        audit(b"mantis log 3\n")
    with pytest.raises(NotALog, match="rules 99"):
        audit(log_of([encode([1, 99, "whatever comes next"])]))


@pytest.mark.parametrize("ending", [b"\r\n", b"\r", b"\r\r\n"])
def test_a_log_that_was_copied_as_text_is_told_so(ending):
    with pytest.raises(NotALog, match="line endings"):
        audit(fair_log().replace(b"\n", ending))


def test_a_first_line_of_another_version_than_the_roster_is_damage():
    assert_damaged(log_of(records_of(fair_log())[:9], V1))


def test_a_version_that_was_changed_by_accident_is_damage():
    assert_damaged(flipped(fair_log(), len(FIRST_LINE) + logfile.FRAME_SIZE + 2, 4))


def test_a_log_past_the_limit_is_refused_at_once():
    with pytest.raises(NotALog, match="at most 64 MB"):
        audit(FIRST_LINE.ljust(MAX_LOG + 1, b"\0"))


@pytest.mark.parametrize("twin", ["ＡDA ", "\N{CYRILLIC CAPITAL LETTER A}da"])
def test_a_cheat_who_takes_a_friends_name_is_told_apart_by_key(twin):
    roster, identities, _seeds = gather(2, 0, SMALL, names=("Ada", twin))
    state = Ledger(roster).referee.state_digest
    early = records.sign(identities[1], roster, "entry", 0, roster.game, state, "agree", [], [], 0)
    peer = Peer(roster)
    peer.receive(early, 0)
    assert roster.members[1].fingerprint in peer.result.reason


def test_a_line_of_chat_keeps_its_place_among_the_happenings():
    table = Table(2, 0, SMALL)
    table.peers[0].say("Before the deal.", 0)
    table.play(until=lambda: table.peers[1].view.turn == 2)
    told = len(table.peers[1].view.happenings)
    table.peers[1].say("In the second turn.", 0)
    assert audit(table.play().peers[0].log).chat_places == (0, told)

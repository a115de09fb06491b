from dataclasses import replace

import pytest

from mantis_p2p.crypto.keys import Identity
from mantis_p2p.protocol import derive
from mantis_p2p.protocol.check_words import WORDS
from mantis_p2p.protocol.codec import Malformed, decode, encode
from mantis_p2p.protocol.roster import Member, OtherVersion, Roster
from mantis_p2p.protocol.versions import NEWEST, V1
from mantis_p2p.rules import MAX_PACK_BYTES, default_pack
from tests.crypto.test_keys import SMALL_ORDER
from tests.protocol.table import SMALL, gather

ROSTER = gather(3, 0, SMALL)[0]
ADA, BRUNO, CLEO = ROSTER.members


def test_every_peer_builds_the_same_roster():
    assert Roster("kitchen", [CLEO, ADA, BRUNO], SMALL, NEWEST).game == ROSTER.game
    assert Roster.decode(ROSTER.encoded).members == ROSTER.members


def test_the_game_id_covers_every_part_of_the_roster():
    changes = {"name": "Eve", "nonce": bytes(32), "is_bot": True, "run_by": BRUNO.key}
    rosters = [
        ROSTER,
        Roster("kitchen", ROSTER.members, SMALL, V1),
        Roster("attic", ROSTER.members, SMALL),
        Roster("kitchen", ROSTER.members, default_pack()),
        *(
            Roster("kitchen", [replace(ADA, **{field: value}), BRUNO, CLEO], SMALL)
            for field, value in changes.items()
        ),
    ]
    assert len({roster.game for roster in rosters}) == len(rosters)


@pytest.mark.parametrize("key", SMALL_ORDER, ids=range(8))
def test_a_signing_key_of_small_order_gets_no_seat(key):
    with pytest.raises(Malformed, match="anyone could sign"):
        Member.from_wire([key, *ADA.to_wire()[1:]])


@pytest.mark.parametrize(
    "change", [{"name": ""}, {"name": "x" * 41}, {"nonce": b""}, {"run_by": b"x"}], ids=str
)
def test_a_member_out_of_shape_is_refused(change):
    with pytest.raises(Malformed):
        replace(ADA, **change)


def test_a_table_seats_two_or_three_different_keys_under_a_short_name():
    fourth = replace(ADA, key=Identity(bytes(32)).key)
    for members in ([ADA], [*ROSTER.members, fourth], [ADA, replace(ADA, name="Twin")]):
        with pytest.raises(Malformed):
            Roster("kitchen", members, SMALL)
    with pytest.raises(Malformed):
        Roster("x" * 201, ROSTER.members, SMALL)


def test_a_roster_has_one_spelling_and_a_pack_within_its_limit():
    *start, members, pack = decode(ROSTER.encoded)
    for wrong in (
        [members[::-1], pack],
        [members, pack + b" "],
        [members, bytes(MAX_PACK_BYTES + 1)],
    ):
        with pytest.raises(Malformed):
            Roster.decode(encode([*start, *wrong]))


def test_a_roster_of_another_version_says_which():
    with pytest.raises(OtherVersion, match="protocol 7 and rules 1"):
        Roster.decode(encode([7, *decode(ROSTER.encoded)[1:]]))


def test_there_is_one_check_word_for_each_byte():
    assert len(set(WORDS)) == len(WORDS) == 256


def test_the_check_words_follow_from_the_game_and_from_every_coin():
    draws = [(b"g", [b"a", b"b"]), (b"h", [b"a", b"b"]), (b"g", [b"c", b"b"]), (b"g", [b"a", b"c"])]
    assert len({derive.draw(*each).check_words for each in draws}) == len(draws)

"""The stored vectors and sample files. They are read as they are, and never made again."""

import json
import shutil
from pathlib import Path

import pytest

from mantis_p2p.protocol import records
from mantis_p2p.protocol.audit import audit
from mantis_p2p.protocol.peer import Peer, Send
from mantis_p2p.protocol.roster import Roster
from tests.protocol.table import FRIENDS, records_of
from tests.session.seats import assert_fair, play_all
from tests.vectors import files
from tests.vectors.answers import answer

V1 = Path(__file__).with_name("v1")
LAYERS = (
    "encoding", "hashing", "signatures", "group", "records",
    "derivations", "pack", "proofs", "game", "links",
)  # fmt: skip


def stored(name):
    return json.loads((V1 / f"{name}.json").read_bytes())


@pytest.mark.parametrize("layer", LAYERS)
def test_each_case_gives_what_is_stored(layer):
    cases = stored(layer)
    assert cases
    for case in cases:
        assert answer(case) == case["gives"], case


@pytest.mark.parametrize("name", stored("logs"))
def test_a_sample_log_keeps_its_verdict(name):
    found = files.about_log((V1 / name).read_bytes())
    assert found == stored("logs")[name]
    verdict = name.removesuffix(".mantis").partition("-")[0]
    is_fair = verdict not in ("cheated", "damaged", "unfinished")
    assert found["verdict"] == ("fair" if is_fair else verdict)


def test_a_sample_log_can_be_replayed_in_the_open():
    report = audit((V1 / "every-operation.mantis").read_bytes())
    *_earlier, last = report.record.steps()
    assert last.state == report.state


def test_a_peer_with_the_same_seed_and_moves_writes_a_sample_log_byte_for_byte():
    """So a game that was saved by an earlier release is never signed in a second form."""
    first, *signed = records_of((V1 / "every-operation.mantis").read_bytes())
    roster = Roster.decode(first)
    read = [records.read(data, roster) for data in signed]
    own = [each for each in read if each.author == 0 and isinstance(each, records.Entry)]
    moves = iter([each.content[-1] for each in own if each.kind in ("move", "reveal")])
    identity = next(friend for friend in FRIENDS if friend.key == roster.members[0].key)
    peer = Peer(roster, identity, own[-1].content[1])
    for record in read:
        if record not in own:
            peer.receive(record.data, now=0)
        while peer.asked:
            peer.choose(tuple(next(moves)))
    assert {event.data for event in peer.drain() if isinstance(event, Send)} == set(signed)


@pytest.fixture
def home(tmp_path):
    return shutil.copytree(V1 / "home", tmp_path / "home")


async def test_the_sample_save_and_identity_resume_and_play_to_a_fair_end(home):
    place = await files.resume(home)
    try:
        assert files.about_seat(place.snapshot) == stored("home")["save"]
        assert_fair(*await play_all(place))
    finally:
        await place.leave()


def test_the_sample_past_game_is_listed(home):
    assert files.about_past(home) == stored("home")["past"]

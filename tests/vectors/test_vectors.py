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

V1, V2 = (Path(__file__).with_name(name) for name in ("v1", "v2"))
FILES = ("logs", "home")


def stored(folder, name):
    return json.loads((folder / f"{name}.json").read_bytes())


def named(path):
    return f"{path.parent.name}/{path.name}"


def in_each_set(pattern):
    return [path for folder in (V1, V2) for path in sorted(folder.glob(pattern))]


@pytest.mark.parametrize(
    "path", [p for p in in_each_set("*.json") if p.stem not in FILES], ids=named
)
def test_each_case_gives_what_is_stored(path):
    cases = stored(path.parent, path.stem)
    assert cases
    for case in cases:
        assert answer(case) == case["gives"], case


@pytest.mark.parametrize("path", in_each_set("*.mantis"), ids=named)
def test_a_sample_log_keeps_its_verdict(path):
    found = files.about_log(path.read_bytes())
    assert found == stored(path.parent, "logs")[path.name]
    verdict = path.stem.partition("-")[0]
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


@pytest.fixture(params=[V1, V2], ids=["v1", "v2"])
def folder(request):
    return request.param


@pytest.fixture
def home(folder, tmp_path):
    return shutil.copytree(folder / "home", tmp_path / "home")


async def test_the_sample_save_and_identity_resume_and_play_to_a_fair_end(folder, home):
    seat = await files.resume(home)
    try:
        assert files.about_seat(seat.snapshot) == stored(folder, "home")["save"]
        assert_fair(*await play_all(seat))
    finally:
        await seat.leave()


def test_the_sample_past_game_is_listed(folder, home):
    assert files.about_past(home) == stored(folder, "home")["past"]

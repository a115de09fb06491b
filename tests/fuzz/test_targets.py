"""The fuzz targets still reach what they are meant to. None of this needs atheris."""

from importlib import import_module
from random import Random

import msgpack
import pytest

from fuzz import TARGETS, logs
from fuzz.memory import remembering
from fuzz.mutation import mutated
from fuzz.splices import TO_THE_END, Splice, game, samples
from mantis_p2p.protocol import records
from tests.protocol.table import records_of

REACHED = {
    "messages": {"advertised", "let in", "turned away", "entered", "taken", "unfinished", "fair"},
    "logs": {"unfinished", "fair"},
    "saves": {"listed", "resumed"},
    "packs": {"played"},
}


@pytest.fixture(autouse=True, scope="module")
def _quick():
    with remembering():
        yield


@pytest.mark.parametrize("name", TARGETS)
@pytest.mark.slow
def test_every_seed_is_taken_and_noise_is_refused(name):
    target = import_module(f"fuzz.{name}")
    outcomes = set(map(target.read, target.seeds()))
    assert outcomes >= REACHED[name]
    assert not outcomes & {"refused", "damaged", "cheated"}
    assert target.read(b"noise") == "refused"


@pytest.mark.slow
def test_mutated_records_get_past_their_signatures_and_checksums():
    at, commitments = next((at, data) for at, data in samples(0) if b"commit" in data)
    seed, rng = bytes(Splice(0, at, TO_THE_END, [commitments])), Random(0)
    inputs = [mutated(seed, rng, lambda data: data[::-1]) for _try in range(40)]
    assert all(msgpack.unpackb(data) for data in inputs if data != seed[::-1])
    assert {"cheated", "damaged"} <= set(map(logs.read, inputs))


def test_a_spliced_log_is_judged_by_the_roster_that_it_holds():
    table = game(0)
    roster, first, second = records_of(table.peers[0].log)[:3]
    entry = records.read(second, table.roster)
    place = entry.number, entry.previous, entry.state, entry.kind, entry.subject
    bad = records.sign(table.identities[entry.author], table.roster, "entry", *place, [0], 0)
    assert logs.read(bytes(Splice(1, 0, TO_THE_END, [roster, first, bad]))) == "cheated"

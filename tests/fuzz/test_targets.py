"""The fuzz targets still reach what they are meant to. None of this needs atheris."""

from importlib import import_module
from random import Random

import msgpack
import pytest

from fuzz import TARGETS, logs
from fuzz.memory import remembering
from fuzz.mutation import mutated
from fuzz.splices import TO_THE_END, Splice, samples

REACHED = {
    "messages": {"advertised", "let in", "turned away", "entered", "taken", "fair"},
    "logs": {"unfinished", "fair"},
    "saves": {"listed", "resumed"},
    "packs": {"played"},
}


@pytest.fixture(autouse=True, scope="module")
def _quick():
    with remembering():
        yield


@pytest.mark.parametrize("name", TARGETS)
def test_every_seed_is_taken_and_noise_is_refused(name):
    target = import_module(f"fuzz.{name}")
    outcomes = set(map(target.read, target.seeds()))
    assert outcomes >= REACHED[name]
    assert not outcomes & {"refused", "damaged", "cheated"}
    assert target.read(b"noise") == "refused"


def test_mutated_records_get_past_their_signatures_and_checksums():
    at, commitments = next((at, data) for at, data in samples(0) if b"commit" in data)
    seed, rng = bytes(Splice(0, at, TO_THE_END, [commitments])), Random(0)
    inputs = [mutated(seed, rng, lambda data: data[::-1]) for _try in range(40)]
    assert all(msgpack.unpackb(data) for data in inputs if data != seed[::-1])
    assert {"cheated", "damaged"} <= set(map(logs.read, inputs))

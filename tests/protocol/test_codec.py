import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mantis_p2p.protocol.codec import Malformed, decode, encode, fields, numbers
from mantis_p2p.protocol.limits import MAX_ITEMS, MAX_MESSAGE, MAX_NESTING

plain = st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | st.text() | st.binary()
values = plain | st.lists(plain | st.lists(plain) | st.dictionaries(st.text(), plain))

REFUSED = {
    "a padded number": b"\xcd\x00\x01",
    "a padded length": b"\xd9\x01a",
    "a repeated key": b"\x82\xa1a\x01\xa1a\x02",
    "a key of bytes": b"\x81\xc4\x01a\x01",
    "a key that is a list": b"\x81\x90\x01",
    "a fraction": encode(1.5),
    "an extension": b"\xd4\x01\x00",
    "a timestamp": b"\xd6\xff\0\0\0\0",
    "broken text": b"\xa1\xff",
    "more after the end": b"\x01\x01",
    "a cut value": b"\x92\x01",
    "nothing": b"",
    "too deep": b"\x91" * (MAX_NESTING + 1) + b"\x01",
    "far too deep": b"\x91" * 100_000 + b"\x01",
    "too many items": encode([0] * (MAX_ITEMS + 1)),
    "too many keys": encode(dict.fromkeys(map(str, range(MAX_ITEMS + 1)))),
    "too long": encode(bytes(MAX_MESSAGE)),
}


@given(values)
@pytest.mark.slow
def test_a_value_comes_back_as_it_was(value):
    assert decode(encode(value)) == value


@given(st.binary(max_size=12))
def test_any_bytes_are_refused_or_are_the_one_spelling_of_their_value(data):
    try:
        assert encode(decode(data)) == data
    except Malformed:
        return


@pytest.mark.parametrize("what", REFUSED)
def test_what_msgpack_would_let_through_is_refused(what):
    with pytest.raises(Malformed):
        decode(REFUSED[what])


def test_the_greatest_depth_is_allowed():
    assert decode(b"\x91" * MAX_NESTING + b"\x01")


def test_lists_that_are_announced_and_never_sent_cost_no_memory():
    data = (b"\xdc" + MAX_ITEMS.to_bytes(2)) * 500
    tracemalloc.start()
    with pytest.raises(Malformed):
        decode(data)
    _held, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 200_000


@pytest.mark.parametrize("wrong", [[True], [1, 2], [], b"\x01", {"a": 1}, None])
def test_fields_have_exact_types(wrong):
    assert fields([1], int) == [1]
    with pytest.raises(Malformed):
        fields(wrong, int)


@pytest.mark.parametrize("wrong", [[1, True], [[1]], b"\x01"])
def test_true_is_not_a_number(wrong):
    with pytest.raises(Malformed):
        numbers(wrong)

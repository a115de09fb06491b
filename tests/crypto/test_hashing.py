import hmac
from collections import Counter
from hashlib import sha256

from mantis_p2p.crypto.hashing import Stream, digest


def test_a_digest_is_sha256_over_parts_behind_their_lengths():
    spelled = b"\0\0\0\x0cmantis-p2p/1" + b"\0\0\0\x01p" + b"\0\0\0\x02ab" + b"\0\0\0\x08"
    assert digest("p", b"ab", 258) == sha256(spelled + b"\0\0\0\0\0\0\x01\x02").digest()


def test_parts_cannot_run_into_each_other():
    ways = [("a", b"bc"), ("ab", b"c"), ("a", b"b", b"c"), ("a", b"bc", b""), ("abc",)]
    assert len({digest(*way) for way in ways}) == len(ways)


def test_a_stream_is_keyed_by_hkdf():
    extracted = hmac.digest(bytes(32), b"secret", "sha256")
    key = hmac.digest(extracted, digest("purpose", 5) + b"\x01", "sha256")
    stream = Stream(b"secret", "purpose", 5)
    for counter in range(3):
        assert stream.block() == sha256(key + counter.to_bytes(4)).digest()


def test_numbers_below_an_awkward_bound_are_uniform():
    stream = Stream(b"secret", "test")
    counts = Counter(stream.below(5) for _ in range(5000))
    assert sorted(counts) == [0, 1, 2, 3, 4]
    assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 18.5  # p = 0.001

from itertools import pairwise

import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from hypothesis import given
from hypothesis import strategies as st

from mantis_p2p.crypto.elgamal import face_point, in_the_clear, public_key, remask, unseal
from mantis_p2p.crypto.group import (
    INFINITY,
    ORDER,
    BadEncoding,
    G,
    combine,
    combine_secret,
    hash_to_point,
    quick_scalar,
    read_point,
    read_points,
    read_scalars,
)

scalars = st.sampled_from([0, 1, -1, ORDER, ORDER - 1]) | st.integers(-ORDER, 2 * ORDER)


def by_openssl(scalar):
    key = ec.derive_private_key(scalar % ORDER, ec.SECP256K1()).public_key()
    return key.public_bytes(Encoding.X962, PublicFormat.CompressedPoint)


@given(scalars, scalars, scalars)
def test_both_multiplications_agree_with_openssl(a, b, c):
    expected = by_openssl(a * b + c) if (a * b + c) % ORDER else bytes(33)
    for add_up in (combine, combine_secret):
        assert bytes(add_up([(a, public_key(b)), (c, G)])) == expected


def test_quick_scalars_differ_for_all_numbers_of_128_bits():
    """Two are equal only if a + b·λ = 0 for small a, b. As λ² + λ + 1 = 0, the order would then
    divide a² − ab + b², which is positive and far smaller."""
    root = quick_scalar(1 << 64)
    assert (root * root + root + 1) % ORDER == 0
    most = (1 << 64) - 1
    assert quick_scalar((1 << 128) - 1) == (most + most * root) % ORDER


def test_infinity_is_an_ordinary_point():
    assert G - G == INFINITY == -INFINITY == combine([(5, INFINITY)]) == read_point(bytes(33))
    assert G + INFINITY == G


@pytest.mark.parametrize(
    "data",
    [b"", bytes(G)[:-1], bytes(G) + b"\0", b"\x04" + bytes(G)[1:], b"\x02" + (5).to_bytes(32)],
    ids=["empty", "short", "long", "wrong tag", "off the curve"],
)
def test_what_is_no_point_is_refused(data):
    with pytest.raises(BadEncoding):
        read_point(data)


def test_a_point_or_a_scalar_has_one_spelling():
    assert read_point(b"\x02" + (1).to_bytes(32)) != INFINITY
    with pytest.raises(BadEncoding):
        read_point(b"\x02" + (2**256 - 2**32 - 977 + 1).to_bytes(32))
    with pytest.raises(BadEncoding):
        read_scalars(ORDER.to_bytes(32), 1)


def test_the_number_of_points_and_scalars_is_exact():
    with pytest.raises(BadEncoding):
        read_points(bytes(G) * 2, 1)
    with pytest.raises(BadEncoding):
        read_scalars(bytes(64), 1)


def test_faces_and_generators_are_not_small_multiples_of_one_point():
    points = [*map(face_point, range(40)), *(hash_to_point("generator", i) for i in range(40))]
    multiples = {combine([(k, base)]) for base in (G, *points) for k in (2, 3, 4, 5)}
    assert len({G, *points}) == 81
    assert not multiples & set(points)
    assert len({b - a for a, b in pairwise(points)}) == 79


def test_a_card_under_the_table_key_needs_every_secret():
    card = remask(in_the_clear(7), public_key(11) + public_key(13), 99)
    assert unseal(card, 11 + 13) == face_point(7)
    assert face_point(7) not in (unseal(card, 11), unseal(card, 13), card.body)

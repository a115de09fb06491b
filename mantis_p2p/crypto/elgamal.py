"""Sealed cards: ElGamal encryptions of the point that stands for a face."""

from collections.abc import Iterable
from typing import NamedTuple

from mantis_p2p.crypto.group import (
    INFINITY,
    G,
    Point,
    combine_secret,
    hash_to_point,
    read_points,
    write_points,
)


class Sealed(NamedTuple):
    """(mask · G, face + mask · key). Whoever knows the key's logarithm can take the mask off."""

    lock: Point
    body: Point


def face_point(face: int) -> Point:
    """Hashed to the curve: with multiples of one point, a masked deck gives away its order."""
    return hash_to_point("face", face)


def in_the_clear(face: int) -> Sealed:
    """A card that everyone knows. With no mask, it is an encryption under every key."""
    return Sealed(INFINITY, face_point(face))


def public_key(secret: int) -> Point:
    return combine_secret([(secret, G)])


def remask(card: Sealed, key: Point, mask: int) -> Sealed:
    return Sealed(combine_secret([(mask, G)], card.lock), combine_secret([(mask, key)], card.body))


def unseal(card: Sealed, secret: int) -> Point:
    return combine_secret([(-secret, card.lock)], card.body)


def write_cards(cards: Iterable[Sealed]) -> bytes:
    return write_points([point for card in cards for point in card])


def read_cards(data: bytes, expected: int) -> list[Sealed]:
    points = read_points(data, 2 * expected)
    return list(map(Sealed, points[::2], points[1::2]))

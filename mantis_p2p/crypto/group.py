"""The group secp256k1, written additively. Only this module touches libsecp256k1.

The library has no zero scalar and no point at infinity. Here both are ordinary values, so that no
message, however it was chosen, can make a formula fail.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import count
from typing import Any

from btclib_secp256k1 import ffi, lib
from btclib_secp256k1.context import ctx

from mantis_p2p.crypto.hashing import Stream, digest

ORDER = 0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFEBAAEDCE6AF48A03BBFD25E8CD0364141
POINT_SIZE = 33
SCALAR_SIZE = 32

_LAMBDA = 0x5363AD4CC05C30E0A5261C028812645A122E22EA20816678DF02967C1B23BD72
"""A cube root of 1. Multiplying a point by it takes one operation on its x."""
_RAW = ffi.typeof("secp256k1_pubkey *")
_BUFFER = ffi.typeof("unsigned char[65]")
_LENGTH = ffi.typeof("size_t *")
_COMPRESSED = 258  # SECP256K1_EC_COMPRESSED, which the binding does not export
_BOTH_COORDINATES = lib.btclib_secp256k1_ecdh_hash_function_xy


class BadEncoding(ValueError):
    """Bytes that are not the points or scalars that they should be."""


class Point:
    """Immutable. `bytes(point)` is its compressed form, and 33 zeros for infinity."""

    __slots__ = ("_encoded", "_raw")

    def __init__(self, raw: Any, encoded: bytes = b"") -> None:
        self._raw = raw
        self._encoded = encoded

    def __bytes__(self) -> bytes:
        if not self._encoded:
            out = ffi.new(_BUFFER)
            length = ffi.new(_LENGTH, POINT_SIZE)
            lib.secp256k1_ec_pubkey_serialize(ctx, out, length, self._raw, _COMPRESSED)
            self._encoded = ffi.buffer(out, POINT_SIZE)[:]
        return self._encoded

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Point) and bytes(self) == bytes(other)

    def __hash__(self) -> int:
        return hash(bytes(self))

    def __add__(self, other: "Point") -> "Point":
        return total((self, other))

    def __sub__(self, other: "Point") -> "Point":
        return total((self, -other))

    def __neg__(self) -> "Point":
        if self._raw is None:
            return self
        raw = ffi.new(_RAW, self._raw[0])
        lib.secp256k1_ec_pubkey_negate(ctx, raw)
        return Point(raw)


Term = tuple[int, Point]


def total(points: Iterable[Point]) -> Point:
    return _sum([point._raw for point in points if point._raw is not None])


def combine(terms: Iterable[Term], *plus: Point) -> Point:
    """The sum of scalar · point over `terms`, and of `plus`. For public scalars only."""
    products = [point._raw for point in plus if point._raw is not None]
    for scalar, point in terms:
        scalar %= ORDER
        if scalar == 0 or point._raw is None:
            continue
        if point is G:
            raw = ffi.new(_RAW)
            lib.secp256k1_ec_pubkey_create(ctx, raw, scalar.to_bytes(SCALAR_SIZE))
        else:
            raw = ffi.new(_RAW, point._raw[0])
            lib.secp256k1_ec_pubkey_tweak_mul(ctx, raw, scalar.to_bytes(SCALAR_SIZE))
        products.append(raw)
    return _sum(products)


def combine_secret(terms: Iterable[Term], *plus: Point) -> Point:
    """The same as `combine`, with the library's constant-time multiplications."""
    products = [point._raw for point in plus if point._raw is not None]
    for scalar, point in terms:
        scalar %= ORDER
        if scalar == 0 or point._raw is None:
            continue
        raw = ffi.new(_RAW)
        factor = scalar.to_bytes(SCALAR_SIZE)
        if point is G:
            lib.secp256k1_ec_pubkey_create(ctx, raw, factor)
        else:
            out = ffi.new(_BUFFER, b"\x04")  # the tag of an uncompressed point
            lib.secp256k1_ecdh(ctx, out + 1, point._raw, factor, _BOTH_COORDINATES, ffi.NULL)
            lib.secp256k1_ec_pubkey_parse(ctx, raw, out, 65)
        products.append(raw)
    return _sum(products)


def _sum(raws: list[Any]) -> Point:
    if len(raws) < 2:
        return Point(raws[0]) if raws else INFINITY
    raw = ffi.new(_RAW)
    return Point(raw) if lib.secp256k1_ec_pubkey_combine(ctx, raw, raws, len(raws)) else INFINITY


def read_point(data: bytes) -> Point:
    if data == bytes(INFINITY):
        return INFINITY
    raw = ffi.new(_RAW)
    if len(data) != POINT_SIZE or not lib.secp256k1_ec_pubkey_parse(ctx, raw, data, POINT_SIZE):
        raise BadEncoding("not a point")
    return Point(raw, data)


def read_points(data: bytes, expected: int) -> list[Point]:
    if len(data) != expected * POINT_SIZE:
        raise BadEncoding("the wrong number of points")
    return [read_point(data[at : at + POINT_SIZE]) for at in range(0, len(data), POINT_SIZE)]


def write_points(points: Iterable[Point]) -> bytes:
    return b"".join([point._encoded or bytes(point) for point in points])


def read_scalars(data: bytes, expected: int) -> list[int]:
    if len(data) != expected * SCALAR_SIZE:
        raise BadEncoding("the wrong number of scalars")
    starts = range(0, len(data), SCALAR_SIZE)
    scalars = [int.from_bytes(data[at : at + SCALAR_SIZE]) for at in starts]
    if max(scalars, default=0) >= ORDER:
        raise BadEncoding("a scalar that is not reduced")
    return scalars


def write_scalars(scalars: Iterable[int]) -> bytes:
    return b"".join([(scalar % ORDER).to_bytes(SCALAR_SIZE) for scalar in scalars])


def draw_scalars(stream: Stream, how_many: int) -> list[int]:
    """One block each. `ORDER` is within 2^-127 of 2^256, so reducing leaves no usable bias."""
    return [int.from_bytes(stream.block()) % ORDER for _ in range(how_many)]


def quick_scalar(number: int) -> int:
    """A different scalar for each number of 128 bits, by which `combine` multiplies sooner.

    The library writes any scalar as a + b·λ (Gallant, Lambert and Vanstone, 2001). Here a and b
    have 64 bits in place of 128, so it needs half the doublings.
    """
    high, low = divmod(number, 1 << 64)
    return (low + high * _LAMBDA) % ORDER


def hash_to_scalar(purpose: str, *parts: bytes) -> int:
    return int.from_bytes(digest(purpose, *parts)) % ORDER


@lru_cache(maxsize=1 << 14)
def hash_to_point(purpose: str, index: int) -> Point:
    """A point whose logarithm nobody knows: the first hash that is an x, with its even y."""
    attempts = count()
    while True:
        try:
            return read_point(b"\x02" + digest(purpose, index, next(attempts)))
        except BadEncoding:
            continue


INFINITY = Point(None, bytes(POINT_SIZE))
G = read_point(bytes.fromhex("0279BE667EF9DCBBAC55A06295CE870B07029BFCDB2DCE28D959F2815B16F81798"))

"""The one hash, and the one way to turn a secret into random-looking values."""

from functools import cache
from hashlib import sha256

from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

DOMAIN = b"mantis-p2p/1"
DIGEST_SIZE = 32


def digest(purpose: str, *parts: bytes | int) -> bytes:
    """SHA-256 of the domain, the purpose and the parts, each behind its length in four bytes.

    A number is a part of eight bytes. Lengths and numbers are big-endian.
    """
    return sha256(_heading(purpose) + _spell(parts)).digest()


@cache
def _heading(purpose: str) -> bytes:
    return _spell((DOMAIN, purpose.encode()))


def _spell(parts: tuple[bytes | int, ...]) -> bytes:
    pieces: list[bytes] = []
    for part in parts:
        data = part.to_bytes(8) if isinstance(part, int) else part
        pieces += (len(data).to_bytes(4), data)
    return b"".join(pieces)


class Stream:
    """Values that only the holder of `secret` can predict, and that serve one purpose."""

    def __init__(self, secret: bytes, purpose: str, *parts: bytes | int) -> None:
        self._key = HKDF(SHA256(), 32, salt=None, info=digest(purpose, *parts)).derive(secret)
        self._drawn = 0

    def block(self) -> bytes:
        """The next 32 bytes: SHA-256 of the key and a counter."""
        block = sha256(self._key + self._drawn.to_bytes(4)).digest()
        self._drawn += 1
        return block

    def below(self, bound: int) -> int:
        """A uniform number under `bound`: the top bits of the next block that gives one."""
        spare_bits = 256 - (bound - 1).bit_length()
        while True:
            number = int.from_bytes(self.block()) >> spare_bits
            if number < bound:
                return number

    def permutation(self, size: int) -> list[int]:
        """Fisher–Yates, from the last place down."""
        order = list(range(size))
        for place in range(size - 1, 0, -1):
            other = self.below(place + 1)
            order[place], order[other] = order[other], order[place]
        return order

"""Who a player is: an Ed25519 key. A public key is plain bytes everywhere."""

import os
from functools import lru_cache

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from mantis_p2p.crypto.hashing import digest

KEY_SIZE = 32
SIGNATURE_SIZE = 64

_FIELD = 2**255 - 19
_ORDER_EIGHT = 0x7A03AC9277FDC74EC6CC392CFA53202A0F67100D760B3CBA4FD84D3D706A17C7
_SMALL_ORDER = {0, 1, _FIELD - 1, _ORDER_EIGHT, _FIELD - _ORDER_EIGHT}
"""The y coordinates of the eight points for which one signature fits many messages."""


class Identity:
    """A signing key. `secret` is what to save, and `key` is what to publish."""

    def __init__(self, secret: bytes) -> None:
        self._private = Ed25519PrivateKey.from_private_bytes(secret)
        self.secret = secret
        self.key = self._private.public_key().public_bytes_raw()

    @classmethod
    def generate(cls) -> "Identity":
        return cls(os.urandom(KEY_SIZE))

    def sign(self, purpose: str, message: bytes) -> bytes:
        """A signature that is worth nothing for any other purpose."""
        return self._private.sign(digest(purpose, message))


def is_sound_key(key: bytes) -> bool:
    """False for a key of the wrong size, of small order, or with a second spelling."""
    y = int.from_bytes(key, "little") % 2**255
    return len(key) == KEY_SIZE and y < _FIELD and y not in _SMALL_ORDER


def is_signed(key: bytes, purpose: str, message: bytes, signature: bytes) -> bool:
    public = _load(key)
    if public is None:
        return False
    try:
        public.verify(signature, digest(purpose, message))
    except InvalidSignature:
        return False
    return True


def fingerprint(key: bytes) -> str:
    """A key in a form that people can compare, such as `3fa2-91c0-77de-0b14-c5e9`."""
    return digest("fingerprint", key)[:10].hex("-", 2)


@lru_cache(maxsize=16)
def _load(key: bytes) -> Ed25519PublicKey | None:
    return Ed25519PublicKey.from_public_bytes(key) if is_sound_key(key) else None

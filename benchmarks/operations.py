"""Curve multiplications and signature operations: counting them, and what each costs bare."""

import os
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

from btclib_secp256k1 import ffi, lib
from btclib_secp256k1.context import ctx
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from mantis_p2p.crypto import group, keys, shuffle
from mantis_p2p.protocol import records

_MULTIPLICATIONS = ("secp256k1_ec_pubkey_create", "secp256k1_ec_pubkey_tweak_mul", "secp256k1_ecdh")
_QUICK = "by a quick scalar"
"""Such a multiplication is cheaper, so it is counted and priced apart."""
_BATCH = 20


@contextmanager
def counted() -> Iterator[Counter[str]]:
    counts: Counter[str] = Counter()

    def counting(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            counts[name] += 1
            return function(*arguments)

        return call

    quick: set[bytes] = set()

    def quick_scalar(number: int) -> int:
        quick.add((scalar := group.quick_scalar(number)).to_bytes(32))
        return scalar

    def tweak(context: Any, point: Any, scalar: bytes) -> Any:
        counts[_QUICK if scalar in quick else _MULTIPLICATIONS[1]] += 1
        return lib.secp256k1_ec_pubkey_tweak_mul(context, point, scalar)

    library = {name: getattr(lib, name) for name in dir(lib)}
    library |= {name: counting(name, library[name]) for name in _MULTIPLICATIONS}
    library[_MULTIPLICATIONS[1]] = tweak
    with (
        patch.object(shuffle, "quick_scalar", quick_scalar),
        patch.object(group, "lib", SimpleNamespace(**library)),
        patch.object(keys.Identity, "sign", counting("sign", keys.Identity.sign)),
        patch.object(records, "is_signed", counting("verify", records.is_signed)),
    ):
        yield counts


class Prices:
    """The libraries' own calls, on buffers that are already there, and nothing of ours."""

    def __init__(self) -> None:
        point, out = ffi.new("secp256k1_pubkey *"), ffi.new("unsigned char[64]")
        create, tweak, ecdh = (getattr(lib, name) for name in _MULTIPLICATIONS)
        as_it_is = lib.btclib_secp256k1_ecdh_hash_function_xy
        private, message = Ed25519PrivateKey.generate(), os.urandom(32)
        public, signature = private.public_key(), private.sign(message)
        quick = group.quick_scalar(int.from_bytes(os.urandom(16))).to_bytes(32)
        self._calls: dict[str, Callable[[bytes], object]] = {
            _MULTIPLICATIONS[0]: lambda scalar: create(ctx, point, scalar),
            _MULTIPLICATIONS[1]: lambda scalar: tweak(ctx, point, scalar),
            _MULTIPLICATIONS[2]: lambda scalar: ecdh(ctx, out, point, scalar, as_it_is, ffi.NULL),
            _QUICK: lambda _scalar: tweak(ctx, point, quick),
            "sign": private.sign,
            "verify": lambda _scalar: public.verify(signature, message),
        }
        self._spent = dict.fromkeys(self._calls, 0.0)
        self._samples = 0

    def sample(self) -> None:
        """Call this often: a machine's speed drifts."""
        scalars = [os.urandom(32) for _call in range(_BATCH)]
        for name, call in self._calls.items():
            call(scalars[0])  # to warm the caches
            began = time.process_time()
            for scalar in scalars:
                call(scalar)
            self._spent[name] += time.process_time() - began
        self._samples += _BATCH

    def of(self, counts: Counter[str]) -> float:
        return sum(counts[name] * spent for name, spent in self._spent.items()) / self._samples

"""Mutations that keep an input msgpack, and reach into the msgpack that its bytes fields hold."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from random import Random
from typing import Any

import msgpack

from mantis_p2p.crypto.group import ORDER, POINT_SIZE, SCALAR_SIZE, G

Scramble = Callable[[bytes], bytes]

_NUMBERS = (-1, 0, 1, 2, 3, 9, 99, 255, 2000, 65536, 2**31, 2**32, 2**63 - 1, 2**64 - 1, -(2**63))
_TEXTS = ("", " ", "\0", "\n", "\x1b[2J", "{name}", "%s", "<b>", "\u202e", "ß", "\ufdfa" * 40)
_OTHERS = (None, True, False, 1.5, b"", bytes(32), [], [[]], [0, 0], [-1], {}, {"a": 1}, "x" * 501)
_POINTS = (bytes(POINT_SIZE), bytes(G), bytes(-G))
_SCALARS = tuple(number.to_bytes(SCALAR_SIZE) for number in (0, 1, ORDER - 1, ORDER))


def unpacked(data: object) -> list[Any] | None:
    """The list that `data` spells, if it spells one."""
    try:
        value = msgpack.unpackb(data) if isinstance(data, bytes) else None
    except (ValueError, msgpack.UnpackException):
        return None
    return value if isinstance(value, list) else None


def mutated(data: bytes, rng: Random, scramble: Scramble) -> bytes:
    """`scramble` changes bytes with no regard for what they mean."""
    tree = unpacked(data)
    if not tree or rng.random() < 0.03:
        return scramble(data)
    places = list(_places(tree))
    nested = [(parent, key) for parent, key in places if unpacked(parent[key])]
    if nested and rng.random() < 0.85:
        parent, key = rng.choice(nested)
        parent[key] = mutated(parent[key], rng, scramble)
    else:
        _change(*rng.choice(places), places, rng, scramble)
    return msgpack.packb(tree)


def _places(parent: Any) -> Iterator[tuple[Any, Any]]:
    for key in range(len(parent)) if isinstance(parent, list) else parent:
        yield parent, key
        if isinstance(parent[key], list | dict):
            yield from _places(parent[key])


def _change(
    parent: Any, key: Any, places: list[tuple[Any, Any]], rng: Random, scramble: Scramble
) -> None:
    alike = [(p, k) for p, k in places if type(p[k]) is type(parent[key])]
    donor, donor_key = rng.choice(alike if rng.random() < 0.7 else places)
    graft, roll = deepcopy(donor[donor_key]), rng.random()
    if roll < 0.1:
        del parent[key]
    elif roll < 0.25 and isinstance(parent, list):
        parent.insert(key, graft)
    elif roll < 0.25 and isinstance(donor, dict):
        parent[donor_key] = graft
    elif roll < 0.4:
        parent[key] = graft
    elif roll < 0.5:
        parent[key] = rng.choice(_NUMBERS + _TEXTS + _OTHERS)
    else:
        parent[key] = _near(parent[key], rng, scramble)


def _near(value: Any, rng: Random, scramble: Scramble) -> Any:
    """Another value of the same type."""
    coin = rng.random() < 0.5
    match value:
        case bool():
            return not value
        case int() if coin and abs(value) < 2**62:
            return value + rng.randint(-3, 3)
        case int():
            return rng.choice(_NUMBERS)
        case str():
            return scramble(value.encode()).decode(errors="replace") if coin else rng.choice(_TEXTS)
        case bytes() if coin and len(value) >= SCALAR_SIZE:
            edge = rng.choice(_SCALARS if len(value) % POINT_SIZE else _POINTS)
            end = len(value) - len(edge) * rng.randrange(len(value) // len(edge))
            return value[: end - len(edge)] + edge + value[end:]
        case bytes():
            return scramble(value)
        case list():
            return value[::-1] if coin else [*value, rng.randrange(8)]
    return value

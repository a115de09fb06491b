"""Strict msgpack: one spelling for each value, few types, and limits on size and depth."""

from typing import Any

import msgpack

from mantis_p2p.protocol.limits import MAX_ITEMS, MAX_MESSAGE, MAX_NESTING

_PLAIN = frozenset({int, bytes, str, bool, type(None)})


class Malformed(ValueError):
    """Bytes or values that are not what the protocol calls for."""


def encode(value: object) -> bytes:
    data: bytes = msgpack.packb(value)
    return data


def decode(data: bytes, limit: int = MAX_MESSAGE) -> Any:
    """Lists, maps with text keys, text, bytes, whole numbers, booleans and nil."""
    if len(data) > limit:
        raise Malformed(f"over {limit} bytes")
    try:
        # Skipping builds nothing, so lists that are announced and never sent cost no memory.
        scout = msgpack.Unpacker(max_buffer_size=len(data) + 1)
        scout.feed(data)
        scout.skip()
        value = msgpack.unpackb(data, max_array_len=MAX_ITEMS, max_map_len=MAX_ITEMS)
    except (ValueError, OverflowError, msgpack.UnpackException) as error:
        raise Malformed("not msgpack within the limits") from error
    _check_types([value], MAX_NESTING)
    if encode(value) != data:
        raise Malformed("not in its shortest form")
    return value


def fields(value: object, *types: type) -> list[Any]:
    """`value`, if it is a list of exactly these types. A boolean is not a number here."""
    if type(value) is not list or tuple(map(type, value)) != types:
        raise Malformed("the wrong fields")
    return value


def numbers(value: object) -> tuple[int, ...]:
    """`value`, if it is a list of whole numbers."""
    if type(value) is not list or any(type(item) is not int for item in value):
        raise Malformed("not a list of numbers")
    return tuple(value)


def texts(value: object) -> tuple[str, ...]:
    """`value`, if it is a list of texts."""
    if type(value) is not list or any(type(item) is not str for item in value):
        raise Malformed("not a list of texts")
    return tuple(value)


def _check_types(items: list[Any], depth_left: int) -> None:
    for item in items:
        kind = type(item)
        if kind in _PLAIN:
            continue
        if depth_left == 0:
            raise Malformed("nested too deeply")
        if kind is list:
            _check_types(item, depth_left - 1)
        elif kind is dict and all(type(key) is str for key in item):
            _check_types(list(item.values()), depth_left - 1)
        else:
            raise Malformed("a type that the protocol does not use")

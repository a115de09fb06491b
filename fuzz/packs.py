"""Packs, as files and as a log or a peer carries them. One that is taken must also play."""

import json
import tomllib
from contextlib import suppress
from itertools import islice
from operator import attrgetter
from pathlib import Path
from zlib import crc32

import msgpack
import tomli_w

from fuzz.mutation import unpacked
from mantis_p2p.rules import Card, Pack, PackError, decode_pack, read_pack
from mantis_p2p.rules.packs.reading import DEFAULT_PACK, as_toml
from tests.protocol.table import SMALL
from tests.rules.playing import random_steps

_ROOT = Path(__file__).parent.parent
_FILES = (DEFAULT_PACK, _ROOT / "examples/blackout.toml", _ROOT / "tests/protocol/small.toml")
_MOST_MOVES = 150
_fields = attrgetter(*Card.__slots__)


def seeds() -> list[bytes]:
    texts = [path.read_text(encoding="utf-8") for path in _FILES]
    spelled = [text.encode(encoding) for text in texts[1:] for encoding in ("utf-8", "utf-16")]
    return [*(msgpack.packb([tomllib.loads(text)]) for text in texts), *spelled, SMALL.encoded]


def read(data: bytes) -> str:
    """A pack's fields in msgpack, which are then spelled both ways, or else a file as it is."""
    toml = canonical = data
    match unpacked(data):
        case [dict(content)]:
            with suppress(TypeError, AttributeError, RecursionError):  # a value with no spelling
                canonical = json.dumps(content).encode()
                toml = tomli_w.dumps(content).encode()
    outcome = "refused"
    for reader, spelling in ((read_pack, toml), (decode_pack, canonical)):
        try:
            pack = reader(spelling)
        except PackError:
            continue
        _use(pack, seed=crc32(data))
        outcome = "played"
    return outcome


def _use(pack: Pack, seed: int) -> None:
    ours, theirs = (list(map(_fields, each.cards)) for each in (pack, decode_pack(pack.encoded)))
    assert ours == theirs, "a peer would play with other cards"
    assert read_pack(as_toml(pack).encode()) == pack, "its export is another pack"
    for _game in islice(random_steps(seed, 2 + seed % 2, pack), _MOST_MOVES):
        pass

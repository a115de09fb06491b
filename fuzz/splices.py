"""Inputs made of a real game, with a stretch of its records replaced and signed afresh.

They stand for a player who signs whatever they like, so no signature or checksum stops them.
"""

from functools import cache
from itertools import islice
from typing import Any, NamedTuple

import msgpack

from fuzz.mutation import unpacked
from mantis_p2p.crypto.keys import SIGNATURE_SIZE
from mantis_p2p.protocol import records
from mantis_p2p.protocol.author import Author
from mantis_p2p.protocol.versions import NEWEST, V1
from tests.protocol.table import SMALL, Table, finished, ledger_steps, records_of

GAMES = 3
TO_THE_END = 9999
LEFT_AT = 45
"""The place in the log, a little after the deal, at which a player gives up."""


def game(number: int) -> Table:
    """Short games of two and of three players, with every kind of entry, and chat.

    The last is of protocol 1.
    """
    players, deal, version = ((2, 6, NEWEST), (3, 1, NEWEST), (2, 6, V1))[number]
    return finished(players, deal, SMALL, version)


class Splice(NamedTuple):
    game: int
    start: int
    stop: int
    items: list[bytes]

    def __bytes__(self) -> bytes:
        return msgpack.packb(self)

    @classmethod
    def read(cls, data: object) -> "Splice | None":
        match unpacked(data):
            case [int(number), int(start), int(stop), list(items)] if min(start, stop) >= 0:
                return cls(number % GAMES, start, stop, [i for i in items if isinstance(i, bytes)])
        return None


def samples(number: int) -> list[tuple[int, bytes]]:
    """The first record of each kind in a game, and each seed, with its place in the log."""
    table, found = game(number), {}
    for at, data in list(enumerate(records_of(table.peers[0].log)))[1:]:
        record = records.read(data, table.roster)
        kind: Any = type(record)
        if isinstance(record, records.Entry):
            is_decision = record.kind in ("move", "choice", "reveal")
            kind = record.kind, record.subject[0] if is_decision else record.kind == "seed" and at
        found.setdefault(kind, (at, data))
    return list(found.values())


@cache
def giving_up(number: int) -> list[bytes]:
    """A `quit`, and where the protocol has them, every player's early seed."""
    table = game(number)
    *_earlier, ledger = islice(ledger_steps(table.peers[0].log), LEFT_AT - 1)
    found = [table.sign(1, "quit", len(ledger.entries), ledger.head)]
    for member, seed in enumerate(table.seeds if ledger.version.reveals_early else ()):
        found.append(table.sign(member, "early seed", *Author(ledger, member, seed).opened_seed()))
    return found


def signed_afresh(data: bytes, number: int) -> bytes:
    """A record with the signature of the author whom it names. Its spelling is left as it is."""
    identities = game(number).identities
    match unpacked(data):
        case [str(purpose), bytes(body), bytes(old)] if len(old) == SIGNATURE_SIZE:
            match unpacked(body):
                case [_, _, int(author), *_]:
                    signer = identities[author % len(identities)]
                    return data.replace(old, signer.sign(purpose, body))
    return data

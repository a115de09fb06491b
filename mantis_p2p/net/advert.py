"""What a laptop says over mDNS. It is a hint for finding peers, and nothing rests on it.

The service type is `_mantis-p2p._tcp.local.`. The instance and the host are both named
`mantis-LABEL`, where LABEL is the first 20 hex digits of SHA-256(key + folded table name in UTF-8),
so no name that a person typed is ever a DNS label. The TXT record holds:

    v       the version of this record, 1
    key     the identity key, in hex
    table   the table's name; empty while a peer waits to learn it over `--connect`
    seats   2 or 3
    locked  1 if the table has a code, else 0
    stage   gathering, playing, over or watching
    p0..p2  the names of the players at the table, as far as this laptop knows them
"""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from typing import NamedTuple

from mantis_p2p.lobby.limits import TABLE_SIZES
from mantis_p2p.lobby.presence import Stage
from mantis_p2p.names import folded, player_name, table_name

SERVICE = "_mantis-p2p._tcp.local."


class Advert(NamedTuple):
    key: bytes
    table: str
    seats: int
    locked: bool
    stage: Stage
    players: tuple[str, ...]

    @property
    def label(self) -> str:
        return "mantis-" + hashlib.sha256(self.key + folded(self.table).encode()).hexdigest()[:20]

    @property
    def instance(self) -> str:
        return f"{self.label}.{SERVICE}"

    def properties(self) -> dict[str, str]:
        return {
            "v": "1",
            "key": self.key.hex(),
            "table": self.table,
            "seats": str(self.seats),
            "locked": str(int(self.locked)),
            "stage": self.stage.value,
        } | {f"p{seat}": name for seat, name in enumerate(self.players)}

    @classmethod
    def read(cls, properties: Mapping[str, str | None]) -> Advert | None:
        """`v` is not checked: a peer of another version is dialled, and then told to update."""
        try:
            advert = cls(
                key=bytes.fromhex(properties.get("key") or ""),
                table=table_name(properties.get("table") or ""),
                seats=int(properties.get("seats") or ""),
                locked=properties.get("locked") == "1",
                stage=Stage(properties.get("stage") or ""),
                players=tuple(player_name(n) for i in range(3) if (n := properties.get(f"p{i}"))),
            )
        except ValueError:
            return None
        return advert if len(advert.key) == 32 and advert.seats in TABLE_SIZES else None

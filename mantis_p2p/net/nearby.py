"""The live list of tables on this network."""

from __future__ import annotations

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from mantis_p2p.lobby.addresses import Endpoint
from mantis_p2p.lobby.presence import Stage
from mantis_p2p.names import folded
from mantis_p2p.net import hints, limits
from mantis_p2p.net.advert import Advert
from mantis_p2p.net.interfaces import Interfaces


@dataclass(frozen=True)
class TableInfo:
    """Every name is as a stranger sent it: sanitize it before showing it."""

    name: str
    players: tuple[str, ...]
    seats: int
    locked: bool
    playing: bool


def tables_of(adverts: list[Advert]) -> tuple[TableInfo, ...]:
    groups: dict[tuple[str, bool], list[Advert]] = {}
    for advert in sorted(adverts, key=lambda a: a.key):
        if advert.table and advert.stage in (Stage.GATHERING, Stage.PLAYING):
            groups.setdefault((folded(advert.table), advert.locked), []).append(advert)
    tables = []
    for _name, group in sorted(groups.items()):
        best = max(group, key=lambda a: (a.stage is Stage.PLAYING, len(a.players)))
        playing = best.stage is Stage.PLAYING
        tables.append(TableInfo(best.table, best.players, best.seats, best.locked, playing))
    return tuple(tables)


class Nearby:
    """Listens while it is open: `async with Nearby() as nearby`."""

    def __init__(self, interface: str | None = None) -> None:
        # With zeroconf, measured at 30 ms, and a game against bots has no use for it.
        from mantis_p2p.net.discovery import Discovery

        self.interfaces = Interfaces(interface)
        self._changed = asyncio.Event()
        self._discovery = Discovery(self.interfaces, self._changed.set)
        self._since = time.monotonic()

    async def __aenter__(self) -> Self:
        self._discovery.start()
        return self

    async def __aexit__(self, *_error: object) -> None:
        await self._discovery.close()

    @property
    def peers(self) -> list[tuple[Advert, list[Endpoint]]]:
        return self._discovery.fresh()

    @property
    def port_taken(self) -> bool:
        return self._discovery.port_taken

    @property
    def tables(self) -> tuple[TableInfo, ...]:
        return tables_of([advert for advert, _endpoints in self.peers])

    @property
    def notices(self) -> tuple[str, ...]:
        if self.tables or time.monotonic() - self._since < limits.HINT_AFTER:
            return ()
        return (
            hints.no_tables()
            if self.interfaces.outward
            else hints.no_network(self.interfaces.error),
        )

    async def changed(self, since: tuple[TableInfo, ...]) -> tuple[TableInfo, ...]:
        """The tables, as soon as they are not `since`, or the notices change."""
        notices = self.notices
        while self.tables == since and self.notices == notices:
            self._changed.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(0.25):  # a crash is no news, only silence
                    await self._changed.wait()
        return self.tables

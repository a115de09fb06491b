"""Advertises this laptop over mDNS, and keeps the list of the others that are there."""

from __future__ import annotations

import asyncio
import itertools
import math
import time
from collections.abc import Callable

from zeroconf import (
    DNSAddress,
    DNSCache,
    DNSPointer,
    RecordUpdate,
    RecordUpdateListener,
    ServiceInfo,
    Zeroconf,
)

from mantis_p2p.lobby.addresses import Endpoint
from mantis_p2p.net import limits, sightings, tcp
from mantis_p2p.net.advert import SERVICE, Advert
from mantis_p2p.net.interfaces import Interfaces
from mantis_p2p.net.mdns import MdnsSockets, service_info
from mantis_p2p.net.query_schedule import STEP, PeerSearch, QueryPlan, QuerySchedule
from mantis_p2p.net.windows import ignore_resets

_ANNOUNCEMENT_PAUSES = (1.0, 1.0, 2.0)
"""From each announcement to the next. zeroconf's own come faster than RFC 6762 allows."""


class Discovery(RecordUpdateListener):
    def __init__(
        self,
        interfaces: Interfaces,
        on_change: Callable[[], None],
        search: Callable[[], PeerSearch | None] = PeerSearch,
    ) -> None:
        """While `search()` is None, this laptop only answers and listens."""
        super().__init__()
        self._interfaces = interfaces
        self._on_change = on_change
        self._search = search
        self._ipv4, self._ipv6 = self._sockets = [MdnsSockets(interfaces, self) for _ in range(2)]
        self._schedule = QuerySchedule()
        self._sightings: dict[str, sightings.Sighting] = {}
        self._has_news = False
        self._goodbyes: set[str] = set()
        self._pings: dict[str, asyncio.Task[None]] = {}
        self._answered_at: dict[str, Endpoint] = {}
        self._mine: tuple[Advert, int] | None = None
        self._announced = -math.inf
        self._announcing: asyncio.Task[None] | None = None
        self._task: asyncio.Task[None] | None = None

    @property
    def port_taken(self) -> bool:
        return (self._ipv4 if self._ipv4.opened_on else self._ipv6).port_taken

    def start(self) -> None:
        ignore_resets()
        self._task = asyncio.create_task(self._run())

    async def close(self) -> None:
        if tasks := list(filter(None, (self._task, *self._pings.values()))):
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
        self._say_goodbye()
        for sockets in self._sockets:
            await sockets.close()

    def fresh(self) -> list[tuple[Advert, list[Endpoint]]]:
        """Those who have been heard of in the last few seconds."""
        now = time.monotonic()
        return [
            (sighting.advert, sighting.endpoints)
            for name, sighting in sorted(self._sightings.items())
            if sighting.advert and self._schedule.silence(name, sighting, now) < limits.AWAY
        ]

    async def _run(self) -> None:
        await self._follow_interfaces()
        for step in itertools.count(1):
            self._step(time.monotonic())
            await asyncio.sleep(STEP)
            if step % round(limits.BEAT / STEP) == 0:
                await self._follow_interfaces(moved=self._interfaces.rescan())

    async def _follow_interfaces(self, *, moved: bool = False) -> None:
        """Sockets that failed to open are tried again each time."""
        opened = False
        for sockets in self._sockets:
            wanted = self._interfaces.for_multicast(v6=sockets is self._ipv6)
            if moved or sockets.opened_on != wanted:
                await sockets.open(wanted)
                sockets.browse()
                opened |= bool(sockets.opened_on)
        if opened:
            self._schedule.restart()
            self._publish()
        if opened or moved:
            self._read_caches()
            self._on_change()

    # Answering

    def advertise(self, advert: Advert, port: int) -> None:
        if self._mine == (advert, port):
            return
        if self._mine and self._mine[0].label != advert.label:
            self._say_goodbye()
        self._mine = (advert, port)
        self._publish()

    def _publish(self) -> None:
        if self._announcing:
            self._announcing.cancel()
        ready = [sockets for sockets in self._sockets if sockets.opened_on]
        if self._mine and ready:
            info = service_info(*self._mine, self._interfaces.advertised)
            for sockets in ready:
                sockets.answer_with(info)
            self._announcing = asyncio.create_task(self._announce(ready, info))

    async def _announce(self, ready: list[MdnsSockets], info: ServiceInfo) -> None:
        for pause in _ANNOUNCEMENT_PAUSES:
            await asyncio.sleep(self._announced + pause - time.monotonic())
            self._announced = time.monotonic()
            for sockets in ready:
                sockets.announce(info)

    def _say_goodbye(self) -> None:
        if self._announcing:
            self._announcing.cancel()
        for sockets in self._sockets:
            sockets.say_goodbye()

    # Asking

    def _step(self, now: float) -> None:
        if (search := self._search()) is None:
            return
        own = self._mine[0].instance if self._mine else ""
        # At another laptop's address, our own name is a copied data folder, which may leave.
        if (seen := self._sightings.get(own)) and not self._interfaces.elsewhere(seen.endpoints):
            self._schedule.confirm(own, now)
        plan = self._schedule.plan(self._sightings, search, now)
        for name in plan.ping:
            if name not in self._pings and len(self._pings) < limits.VISITORS:
                self._pings[name] = asyncio.create_task(self._ping(name, self._sightings[name]))
        if plan.lost:
            self._forget(plan.lost)
        if plan.ask:
            self._ask(plan, own, now)

    def _ask(self, plan: QueryPlan, own: str, now: float) -> None:
        # A peer that we cannot reach may be able to reach us, so then we answer ourselves too.
        names = (name for name in plan.known if not (plan.urgent and name == own))
        known = sightings.known_answers(self._caches(), names, now)
        lately = now - (limits.ASK_ALONE - STEP)
        ready = [sockets for sockets in self._sockets if sockets.opened_on]
        is_routine = not plan.urgent and bool(known)
        if is_routine and all(sockets.was_asked(known, lately) for sockets in ready):
            return
        recent = (s for s in self._sightings.values() if now - s.heard < 2 * limits.ASK_ALONE)
        missing = [name for sighting in recent for name in sighting.missing]
        for sockets in ready:
            sockets.ask(known, missing, now)
        self._schedule.asked(now)

    async def _ping(self, name: str, sighting: sightings.Sighting) -> None:
        async def at(ip: str, endpoint: Endpoint) -> None:
            if await tcp.ping(self._interfaces, ip, endpoint[1]):
                self._answered_at.setdefault(name, endpoint)
                self._schedule.confirm(name, time.monotonic())
                for attempt in attempts:
                    attempt.cancel()

        endpoints = self._interfaces.preferring_elsewhere(sighting.endpoints)
        if (last := self._answered_at.pop(name, None)) in endpoints:
            endpoints = {last}
        routes = ((ip, each) for each in endpoints for ip in self._interfaces.routes(each[0]))
        attempts = [asyncio.create_task(at(*route)) for route in routes]
        try:
            await asyncio.gather(*attempts, return_exceptions=True)
        finally:
            del self._pings[name]

    # Listening

    def async_update_records(self, zc: Zeroconf, now: float, records: list[RecordUpdate]) -> None:
        for record in (update.new for update in records):
            self._has_news |= record.key.endswith(SERVICE) or isinstance(record, DNSAddress)
            if isinstance(record, DNSPointer) and record.key == SERVICE and record.ttl == 0:
                self._goodbyes.add(record.alias_key)

    def async_update_records_complete(self) -> None:
        if self._has_news:
            goodbyes, self._goodbyes, self._has_news = self._goodbyes, set(), False
            self._forget(list(goodbyes))

    def _forget(self, names: list[str]) -> None:
        for name in names:
            sightings.forget(self._caches(), name)
        self._read_caches()

    def _read_caches(self) -> None:
        before = self.fresh()
        self._sightings = sightings.read(self._caches(), time.monotonic())
        self._answered_at = {n: at for n, at in self._answered_at.items() if n in self._sightings}
        if self.fresh() != before:
            self._on_change()

    def _caches(self) -> list[DNSCache]:
        return [cache for sockets in self._sockets for cache in sockets.caches]

"""mDNS through zeroconf: answer for this laptop, and keep asking who else is there.

zeroconf's browser waits before its first question, backs off to minutes, and believes a crashed
peer for over an hour. So the questions are ours, and an answer counts only for a few seconds.
"""

from __future__ import annotations

import asyncio
import itertools
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from zeroconf import (
    DNSAddress,
    DNSOutgoing,
    DNSPointer,
    DNSQuestion,
    DNSRecord,
    DNSService,
    DNSText,
    RecordUpdate,
    RecordUpdateListener,
    ServiceInfo,
    Zeroconf,
)
from zeroconf.asyncio import AsyncZeroconf

from mantis_p2p.lobby.addresses import Endpoint, ip_text
from mantis_p2p.lobby.limits import ADDRESSES
from mantis_p2p.net import limits
from mantis_p2p.net.advert import SERVICE, Advert
from mantis_p2p.net.interfaces import Interfaces

_QUERY, _INTERNET, _POINTER, _ANY = 0, 1, 12, 255
_FIRST_PAUSES = (0.15, 0.35, 0.5)


@dataclass
class Sighting:
    heard: float
    advert: Advert | None = None
    server: str = ""
    port: int = 0
    addresses: dict[str, float] = field(default_factory=dict)

    @property
    def endpoints(self) -> list[Endpoint]:
        return [(ip, self.port) for ip in self.addresses]


class Discovery(RecordUpdateListener):
    def __init__(
        self, interfaces: Interfaces, on_change: Callable[[], None], curious: Callable[[], bool]
    ) -> None:
        """Questions are asked only while `curious()`."""
        super().__init__()
        self._interfaces = interfaces
        self._on_change = on_change
        self._curious = curious
        self._sightings: dict[str, Sighting] = {}
        # The asker has a port of its own, so that answers come at once and to this very process.
        self._asker: AsyncZeroconf | None = None
        self._responders: list[AsyncZeroconf] = []
        self._mine: tuple[Advert, int] | None = None
        self._announcing: asyncio.Task[None] | None = None
        self._task: asyncio.Task[None] | None = None
        self.port_taken = False

    def start(self) -> None:
        self._task = asyncio.create_task(self._run())

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])
        self._say_goodbye()
        await self._close_sockets()

    def fresh(self) -> list[tuple[Advert, list[Endpoint]]]:
        """Those who have answered in the last few seconds."""
        since = time.monotonic() - limits.AWAY
        return [
            (s.advert, s.endpoints)
            for s in self._sightings.values()
            if s.advert and s.port and s.addresses and s.heard > since
        ]

    def advertise(self, advert: Advert, port: int) -> None:
        if self._mine == (advert, port):
            return
        if self._mine and self._mine[0].label != advert.label:
            self._say_goodbye()
        self._mine = (advert, port)
        self._announce()

    async def _run(self) -> None:
        await self._open_sockets()
        for pause in itertools.chain(_FIRST_PAUSES, itertools.repeat(limits.BEAT)):
            if self._curious():
                self._ask()
            await asyncio.sleep(pause)
            if self._interfaces.rescan():
                await self._close_sockets()
                await self._open_sockets()
                self._on_change()

    async def _open_sockets(self) -> None:
        self._asker = self._open((False, True), unicast=True)
        # One for each family, since macOS joins no IPv4 group on an IPv6 socket.
        opened = (self._open((is_v6,), unicast=False) for is_v6 in (False, True))
        self._responders = list(filter(None, opened))
        self.port_taken = self._asker is not None and not self._responders
        for instance in filter(None, (self._asker, *self._responders)):
            await instance.zeroconf.async_wait_for_start()
            for reader in instance.zeroconf.engine.readers:
                self._interfaces.confine(reader.sock)
            instance.zeroconf.async_add_listener(self, None)
        self._announce()

    def _open(self, families: tuple[bool, ...], *, unicast: bool) -> AsyncZeroconf | None:
        # One socket for each interface and family is enough, and loopback has no IPv6 multicast.
        chosen: dict[tuple[int, bool], str | int] = {}
        for address in self._interfaces.addresses[:ADDRESSES]:
            if address.is_v6 not in families:
                continue
            if not address.is_v6:
                chosen.setdefault((address.index, False), address.ip)
            elif not address.is_loopback:
                chosen[address.index, True] = address.ip if self._interfaces.only else address.index
        try:
            return AsyncZeroconf(list(chosen.values()), unicast=unicast) if chosen else None
        except (OSError, RuntimeError):
            return None

    async def _close_sockets(self) -> None:
        if self._announcing:
            self._announcing.cancel()
        for instance in filter(None, (self._asker, *self._responders)):
            # With nothing registered, closing does not spend a quarter of a second on goodbyes.
            instance.zeroconf.generate_unregister_all_services()
            await instance.async_close()
        self._asker, self._responders = None, []

    def _say_goodbye(self) -> None:
        if self._announcing:
            self._announcing.cancel()
        for responder in self._responders:
            zeroconf = responder.zeroconf
            if goodbye := zeroconf.generate_unregister_all_services():
                zeroconf.async_send(goodbye)

    def _announce(self) -> None:
        if not (self._mine and all(each.zeroconf.started for each in self._responders)):
            return
        advert, port = self._mine
        info = ServiceInfo(
            SERVICE,
            f"{advert.label}.{SERVICE}",
            port,
            properties=advert.properties(),
            server=f"{advert.label}.local.",
            parsed_addresses=self._interfaces.advertised,
        )
        if self._announcing:
            self._announcing.cancel()
        self._announcing = asyncio.create_task(self._broadcast(self._responders, info))

    @staticmethod
    async def _broadcast(responders: list[AsyncZeroconf], info: ServiceInfo) -> None:
        # An update skips the second of probing, which a name made from a key does not need.
        await asyncio.gather(*[await each.async_update_service(info) for each in responders])

    def _ask(self) -> None:
        now = time.monotonic()
        # A new id each time, or responders take the question for an echo of the last.
        question = DNSOutgoing(_QUERY, multicast=False, id_=1 + secrets.randbelow(65535))
        question.add_question(DNSQuestion(SERVICE, _POINTER, _INTERNET))
        for name, sighting in self._sightings.items():
            if sighting.heard > now - limits.AWAY and not (sighting.advert and sighting.addresses):
                for missing in filter(None, (name, sighting.server)):
                    question.add_question(DNSQuestion(missing, _ANY, _INTERNET))
        if self._asker:
            self._asker.zeroconf.async_send(question)

    def async_update_records(self, zc: Zeroconf, now: float, records: list[RecordUpdate]) -> None:
        before = self.fresh()
        clock = time.monotonic()
        for record in sorted((r.new for r in records), key=lambda r: isinstance(r, DNSAddress)):
            if not record.is_expired(now):
                self._note(record, clock)
            elif isinstance(record, DNSPointer) and record.ttl == 0:
                self._sightings.pop(record.alias.lower(), None)
        if self.fresh() != before:
            self._on_change()

    def _note(self, record: DNSRecord, now: float) -> None:
        if isinstance(record, DNSAddress):
            for sighting in self._sightings.values():
                if sighting.server == record.key:
                    _note_address(sighting, record.address, now)
            return
        name = record.alias.lower() if isinstance(record, DNSPointer) else record.key
        if not name.endswith("." + SERVICE):
            return
        if name not in self._sightings and len(self._sightings) >= limits.ADVERTS:
            del self._sightings[min(self._sightings, key=lambda n: self._sightings[n].heard)]
        sighting = self._sightings.setdefault(name, Sighting(now))
        sighting.heard = now
        if isinstance(record, DNSService):
            sighting.server, sighting.port = record.server.lower(), record.port
        elif isinstance(record, DNSText):
            text = ServiceInfo(SERVICE, f"any.{SERVICE}", properties=record.text)
            sighting.advert = Advert.read(text.decoded_properties)


def _note_address(sighting: Sighting, packed: bytes, now: float) -> None:
    recent = {ip: at for ip, at in sighting.addresses.items() if at > now - limits.AWAY}
    with suppress(ValueError):
        if (ip := ip_text(packed)) in recent or len(recent) < ADDRESSES:
            recent[ip] = now
    sighting.addresses = recent

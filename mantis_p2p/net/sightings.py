"""Who is advertised, as read from zeroconf's caches. Each set of sockets has a cache of its own."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

from zeroconf import DNSAddress, DNSCache, DNSPointer, DNSRecord, DNSService, DNSText, ServiceInfo

from mantis_p2p.lobby.addresses import Endpoint, ip_text
from mantis_p2p.lobby.limits import ADDRESSES
from mantis_p2p.net import limits
from mantis_p2p.net.advert import SERVICE, Advert

R = TypeVar("R", bound=DNSRecord)


class Sighting(NamedTuple):
    """One instance of the service. Times are those of `time.monotonic`, as zeroconf's are."""

    advert: Advert | None
    """None if the TXT record is missing or unsound."""
    endpoints: list[Endpoint]
    heard: float
    refresh_at: float
    """When half the life of its shortest record is over."""
    missing: tuple[str, ...] = ()
    """The names whose records did not come with the answer."""


def read(caches: Sequence[DNSCache], now: float) -> dict[str, Sighting]:
    newest: dict[str, DNSPointer] = {}
    for pointer in _records(caches, SERVICE, DNSPointer, now):
        if pointer.alias_key.endswith("." + SERVICE) and len(newest) < limits.ADVERTS:
            newest.setdefault(pointer.alias_key, pointer)
    return {name: _sighting(caches, pointer, now) for name, pointer in newest.items()}


def forget(caches: Iterable[DNSCache], name: str) -> None:
    """Drop an instance, so that no question calls it known (RFC 6762, section 10.4)."""
    for cache in caches:
        pointers = [p for p in cache.entries_with_name(SERVICE) if _points_to(p, name)]
        cache.async_remove_records([*pointers, *cache.entries_with_name(name)])


def known_answers(caches: Sequence[DNSCache], names: Iterable[str], now: float) -> set[DNSRecord]:
    wanted = set(names)
    return {p for p in _records(caches, SERVICE, DNSPointer, now) if p.alias_key in wanted}


def _points_to(record: DNSRecord, name: str) -> bool:
    return isinstance(record, DNSPointer) and record.alias_key == name


def _records(caches: Sequence[DNSCache], name: str, kind: type[R], now: float) -> list[R]:
    """Newest first. A record that another has replaced is left in a cache with a TTL of 1."""
    records = (r for cache in caches for r in cache.entries_with_name(name) if isinstance(r, kind))
    live = (record for record in records if record.ttl > 1 and not record.is_expired(1000 * now))
    return sorted(live, key=lambda record: -record.created)


def _sighting(caches: Sequence[DNSCache], pointer: DNSPointer, now: float) -> Sighting:
    name = pointer.alias_key
    services = _records(caches, name, DNSService, now)
    texts = _records(caches, name, DNSText, now)
    ips = _addresses(_records(caches, services[0].server, DNSAddress, now)) if services else []
    if not (texts and ips):
        heard = pointer.created / 1000
        return Sighting(None, [], heard, heard, (name, *(s.server for s in services[:1])))
    service = services[0]
    properties = ServiceInfo(SERVICE, f"any.{SERVICE}", properties=texts[0].text).decoded_properties
    return Sighting(
        Advert.read(properties),
        [(ip, service.port) for ip in ips],
        heard=service.created / 1000,
        refresh_at=service.get_expiration_time(50) / 1000,
    )


def _addresses(records: list[DNSAddress]) -> list[str]:
    """An answer by unicast replaces nothing, so those that were not repeated are left out."""
    ips: set[str] = set()
    for record in records:
        if records[0].created - record.created < 1000 * limits.AWAY and len(ips) < ADDRESSES:
            with suppress(ValueError):
                ips.add(ip_text(record.address))
    return sorted(ips)

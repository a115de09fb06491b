"""Why peers may not be finding each other: the checks behind `mantis doctor`."""

from __future__ import annotations

import asyncio
import os
from collections.abc import Awaitable, Iterable
from dataclasses import dataclass
from gettext import gettext as _

from mantis_p2p.errors import SeatError
from mantis_p2p.lobby.addresses import Endpoint, host_and_port, spelled
from mantis_p2p.lobby.presence import Stage
from mantis_p2p.names import TABLE_LENGTH
from mantis_p2p.net import hints, limits, tls, wire
from mantis_p2p.net.advert import Advert
from mantis_p2p.net.dialler import connect, resolve
from mantis_p2p.net.discovery import Discovery
from mantis_p2p.net.interfaces import Interfaces
from mantis_p2p.net.link import BROKEN, Link
from mantis_p2p.protocol.roster import OtherVersion
from mantis_p2p.storage.data_folder import DataFolder
from mantis_p2p.storage.files import write_whole


@dataclass(frozen=True)
class Finding:
    check: str
    """`folder`, `network`, `port`, `mdns` or `peer`."""
    ok: bool | None
    """None if it proves nothing either way."""
    text: str


async def diagnose(
    interface: str | None, addresses: list[str], port: int, wait: float
) -> list[Finding]:
    interfaces = Interfaces(interface)
    given = [[host_and_port(address)] for address in addresses]
    findings = [_folder(DataFolder()), _network(interfaces), _port(interfaces, port)]
    mdns, found = await _listen(interfaces, wait)
    calls = (_call(interfaces, endpoints) for endpoints in (given + found)[: limits.VISITORS])
    findings += [mdns, *await asyncio.gather(*calls)]
    if not given and not found:
        sentence = _(
            "No other player was heard. If a friend has a table open, this network blocks mDNS or "
            "has client isolation. To tell which, run mantis doctor with the --connect address "
            "that appears on their screen."
        )
        findings.append(Finding("peer", None, sentence))
    return findings


def _folder(home: DataFolder) -> Finding:
    try:
        with home.in_turn():
            write_whole(home.path / "trial", bytes(64 * 1024), sync=False)
            (home.path / "trial").unlink()
    except SeatError as error:
        return Finding("folder", False, str(error))
    return Finding("folder", True, _("Games can be saved in {path}.").format(path=home.path))


def _network(interfaces: Interfaces) -> Finding:
    if not (interfaces.outward or interfaces.only):
        return Finding("network", False, hints.no_network())
    listed = ", ".join(f"{a.ip} ({a.device})" for a in interfaces.outward or interfaces.addresses)
    return Finding("network", True, _("This laptop has {addresses}.").format(addresses=listed))


def _port(interfaces: Interfaces, port: int) -> Finding:
    try:
        interfaces.listen(port).close()
    except SeatError as error:
        return Finding("port", False, str(error))
    return Finding("port", True, _("This laptop can listen for other players."))


async def _listen(interfaces: Interfaces, wait: float) -> tuple[Finding, list[list[Endpoint]]]:
    """Advertise as a spectator of no table, whom nobody dials, and see whether that comes back."""
    trial = Advert(os.urandom(32), "", 2, False, Stage.WATCHING, ())
    discovery = Discovery(interfaces, on_change=lambda: None, curious=lambda: True)
    discovery.advertise(trial, 9)
    discovery.start()
    try:
        await asyncio.sleep(wait)
        heard = discovery.fresh()
    finally:
        await discovery.close()
    if discovery.port_taken:
        finding = Finding("mdns", False, hints.mdns_port_taken())
    elif any(advert == trial for advert, _endpoints in heard):
        finding = Finding("mdns", True, _("This laptop sends and hears mDNS."))
    else:
        sentence = _(
            "This laptop does not hear its own mDNS. Let UDP port 5353 through its firewall, or "
            "use --connect."
        )
        finding = Finding("mdns", False, sentence)
    return finding, [endpoints for advert, endpoints in heard if advert.table]


async def _call(interfaces: Interfaces, endpoints: list[Endpoint]) -> Finding:
    ordered = sorted(interfaces.elsewhere(endpoints) or endpoints, key=lambda e: (":" in e[0], e))
    return await _best_of(_try_endpoint(interfaces, endpoint) for endpoint in ordered)


async def _best_of(attempts: Iterable[Awaitable[Finding]]) -> Finding:
    """One that is answered is enough."""
    findings = await asyncio.gather(*attempts)
    return next((finding for finding in findings if finding.ok), findings[0])


async def _try_endpoint(interfaces: Interfaces, endpoint: Endpoint) -> Finding:
    try:
        routes = await resolve(interfaces, endpoint[0])
    except OSError as error:
        return Finding("peer", False, hints.cannot_reach(spelled(endpoint), error))
    return await _best_of(_knock(interfaces, endpoint, ip) for ip in routes)


async def _knock(interfaces: Interfaces, endpoint: Endpoint, ip: str) -> Finding:
    address = spelled(endpoint)
    try:
        sock = await connect(interfaces, ip, endpoint[1])
    except OSError as error:
        return Finding("peer", False, hints.cannot_reach(address, error))
    try:
        async with asyncio.timeout(limits.HANDSHAKE_TIME / 2):
            link = await Link.secure(sock, tls.dialling(), dialled=True)
            try:
                hello = await link.read(limits.HANDSHAKE_FRAME)
            finally:
                link.abort()
    except OtherVersion as error:
        return Finding("peer", False, hints.other_version(address, error.versions, wire.VERSIONS))
    except BROKEN:
        hello = None
    if isinstance(hello, wire.Hello):
        sentence = _("{address} answers, from the table {table}.")
        table = hello.table[:TABLE_LENGTH]
        return Finding("peer", True, sentence.format(address=address, table=table))
    sentence = _("Something answers at {address}, but not this game.")
    return Finding("peer", False, sentence.format(address=address))

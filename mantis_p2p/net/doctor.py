"""Why peers may not be finding each other: the checks behind `mantis doctor`."""

from __future__ import annotations

import asyncio
import os
import time
from collections.abc import Awaitable, Iterable
from dataclasses import dataclass
from gettext import gettext as _

from mantis_p2p.errors import SeatError
from mantis_p2p.lobby.addresses import Endpoint, host_and_port, spelled
from mantis_p2p.lobby.presence import Stage
from mantis_p2p.names import TABLE_LENGTH
from mantis_p2p.net import hints, limits, sightings, tls, wire
from mantis_p2p.net.advert import Advert
from mantis_p2p.net.discovery import Discovery
from mantis_p2p.net.interfaces import Interfaces
from mantis_p2p.net.link import BROKEN, Link
from mantis_p2p.net.mdns import MdnsSockets, service_info
from mantis_p2p.net.tcp import connect, resolve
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
    mdns, found = await asyncio.gather(_mdns(interfaces), _listen(interfaces, wait))
    calls = (_call(interfaces, endpoints) for endpoints in (given + found)[: limits.VISITORS])
    peers = await asyncio.gather(*calls)
    return [*findings, mdns, *peers, *_advice(mdns, peers)]


def _advice(mdns: Finding, peers: list[Finding]) -> list[Finding]:
    """Windows and macOS may let a laptop hear itself through a closed firewall."""
    if not mdns.ok:
        return [] if peers else [Finding("peer", None, _("No other player was heard."))]
    if not peers:
        sentence = _(
            "No other player was heard. If a friend has a table open, suspect the firewalls of "
            "both laptops first. Or this network blocks mDNS or has client isolation: to tell "
            "which, run mantis doctor with the --connect address that appears on their screen."
        )
    elif not all(peer.ok for peer in peers):
        sentence = _("If firewalls are in the way, it is enough to open one of the two.")
    else:
        return []
    return [Finding("peer", None, f"{sentence} {hints.firewall_steps()}")]


def _folder(folder: DataFolder) -> Finding:
    try:
        with folder.locked():
            write_whole(folder.path / "trial", bytes(64 * 1024), sync=False)
            (folder.path / "trial").unlink()
    except SeatError as error:
        return Finding("folder", False, str(error))
    return Finding("folder", True, _("Games can be saved in {path}.").format(path=folder.path))


def _network(interfaces: Interfaces) -> Finding:
    if not (interfaces.outward or interfaces.only):
        return Finding("network", False, hints.no_network(interfaces.error))
    listed = ", ".join(f"{a.ip} ({a.device})" for a in interfaces.outward or interfaces.addresses)
    return Finding("network", True, _("This laptop has {addresses}.").format(addresses=listed))


def _port(interfaces: Interfaces, port: int) -> Finding:
    try:
        interfaces.listen(port).close()
    except SeatError as error:
        return Finding("port", False, str(error))
    return Finding("port", True, _("This laptop can listen for other players."))


async def _mdns(interfaces: Interfaces) -> Finding:
    """Ask for an advert of our own, which nobody dials, at the likeliest address alone.

    To hear it over loopback or the other family would prove nothing about the way a friend comes.
    """
    if not interfaces.addresses:
        return Finding("mdns", None, _("Without an address, mDNS cannot be tried."))
    address = (interfaces.outward or interfaces.addresses)[0]
    trial = Advert(os.urandom(32), "", 2, False, Stage.WATCHING, ())
    sockets = MdnsSockets(interfaces, listener=None)
    try:
        await sockets.open([address.ip])
        if sockets.port_taken:
            return Finding("mdns", False, hints.mdns_port_taken())
        sockets.answer_with(service_info(trial, 9, [address.ip]))
        for _question in range(2):
            sockets.ask((), (), time.monotonic())
            for _tenth in range(10):
                await asyncio.sleep(0.1)
                if trial.instance in sightings.read(sockets.caches, time.monotonic()):
                    return Finding("mdns", True, _("This laptop sends and hears mDNS."))
    finally:
        sockets.say_goodbye()
        await sockets.close()
    sentence = _(
        "This laptop does not hear its own mDNS at {address}. Most likely its firewall drops what "
        "comes in."
    ).format(address=address.ip)
    return Finding("mdns", False, f"{sentence} {hints.firewall_steps()}")


async def _listen(interfaces: Interfaces, wait: float) -> list[list[Endpoint]]:
    discovery = Discovery(interfaces, on_change=lambda: None)
    discovery.start()
    try:
        await asyncio.sleep(wait)
        return [endpoints for advert, endpoints in discovery.fresh() if advert.table]
    finally:
        await discovery.close()


async def _call(interfaces: Interfaces, endpoints: list[Endpoint]) -> Finding:
    ordered = sorted(interfaces.preferring_elsewhere(endpoints), key=lambda e: (":" in e[0], e))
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
    return await _best_of(_try_address(interfaces, endpoint, ip) for ip in routes)


async def _try_address(interfaces: Interfaces, endpoint: Endpoint, ip: str) -> Finding:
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

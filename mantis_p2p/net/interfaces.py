"""This laptop's addresses, and the sockets that keep to `--interface`."""

from __future__ import annotations

import errno
import ipaddress
import socket
import sys
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from gettext import gettext as _

import ifaddr

from mantis_p2p.errors import SeatError, in_words
from mantis_p2p.lobby.addresses import Endpoint
from mantis_p2p.lobby.limits import ADDRESSES
from mantis_p2p.net import hints, limits
from mantis_p2p.net.windows import portable_errno

_IP_MULTICAST_ALL = 49
_VIRTUAL_DEVICES = (
    "anpi", "awdl", "br-", "bridge", "cali", "cni", "docker", "feth", "gif", "ipsec", "llw", "lxc",
    "lxd", "podman", "ppp", "stf", "tailscale", "tap", "tun", "utun", "vboxnet", "veth", "virbr",
    "vmenet", "vmnet", "vnic", "wg", "zt",
)  # fmt: skip
"""How Linux and macOS usually name the devices of containers, virtual machines and VPNs."""
_VIRTUAL_DRIVERS = (
    "anyconnect", "bluetooth", "fortinet", "hamachi", "juniper", "nordlynx", "pangp", "tailscale",
    "tap-", "tunnel", "virtual", "vpn", "wintun", "wireguard", "zerotier",
)  # fmt: skip
"""The same on Windows, as words in an adapter's description."""


@dataclass(frozen=True)
class Address:
    index: int
    ip: str
    device: str
    """The name that the system's settings show, such as `en0` or `Wi-Fi`."""
    description: str
    """The driver's name on Windows, and elsewhere the device's again."""

    @property
    def is_v6(self) -> bool:
        return ":" in self.ip

    @cached_property
    def is_loopback(self) -> bool:
        """macOS gives its loopback device fe80::1 as well."""
        return ipaddress.ip_address(self.ip).is_loopback or self.device in ("lo", "lo0")

    @cached_property
    def is_virtual(self) -> bool:
        described = any(word in self.description.lower() for word in _VIRTUAL_DRIVERS)
        return described or self.device.startswith(_VIRTUAL_DEVICES)

    @property
    def rank(self) -> tuple[bool, bool, bool, bool, int, str]:
        """Lowest where a friend is likeliest to be, since only so many addresses are used."""
        # Hyper-V can move the real address to a virtual adapter. Its own networks' end in 1.
        is_gateway = self.is_virtual and self.ip.endswith(".1")
        self_assigned = ipaddress.ip_address(self.ip).is_link_local
        return self.is_virtual, is_gateway, self.is_v6, self_assigned, self.index, self.ip

    @property
    def needs_scope(self) -> bool:
        return _needs_scope(self.ip)

    @property
    def family(self) -> socket.AddressFamily:
        return socket.AF_INET6 if self.is_v6 else socket.AF_INET

    def at(self, port: int) -> tuple[str, int] | tuple[str, int, int, int]:
        return (self.ip, port, 0, self.index) if self.needs_scope else (self.ip, port)

    def usable(self) -> bool:
        """A new IPv6 address is listed a second or two before it can be bound."""
        try:
            with socket.socket(self.family, socket.SOCK_DGRAM) as trial:
                trial.bind(self.at(0))
        except OSError:
            return False
        return True


def _needs_scope(ip: str) -> bool:
    return ":" in ip and ipaddress.ip_address(ip).is_link_local


class Interfaces:
    """All of them, or only the one with the address that the player chose."""

    def __init__(self, chosen: str | None = None) -> None:
        self.addresses: tuple[Address, ...] = ()
        self.only: Address | None = None
        self.error: OSError | None = None
        """Why the addresses could not be listed the last time."""
        self.rescan()
        if chosen is not None:
            if self.error:
                raise SeatError(hints.no_network(self.error))
            self.only = self._find(chosen)
            self.addresses = (self.only,)

    def _find(self, chosen: str) -> Address:
        with suppress(ValueError):
            ip, _percent, scope = chosen.strip().partition("%")
            for address in self.addresses:
                on_device = scope in ("", address.device, str(address.index))
                if on_device and ipaddress.ip_address(address.ip) == ipaddress.ip_address(ip):
                    return address
        raise SeatError(
            _("{address} is not an address of this laptop, which has {addresses}.").format(
                address=repr(chosen), addresses=", ".join(a.ip for a in self.addresses) or "-"
            )
        )

    def rescan(self) -> bool:
        """Say whether anything has changed. If the system will not tell, nothing has."""
        try:
            adapters, self.error = ifaddr.get_adapters(), None
        except OSError as error:
            self.error = error
            return False
        found = {
            Address(
                adapter.index or 0,
                ip.ip if isinstance(ip.ip, str) else ip.ip[0],
                ip.nice_name,
                adapter.nice_name,
            )
            for adapter in adapters
            for ip in adapter.ips
        }
        if self.only:
            found = {self.only for a in found if (a.index, a.ip) == (self.only.index, self.only.ip)}
        before = self.addresses
        usable = (a for a in found if a in before or a.usable())
        self.addresses = tuple(sorted(usable, key=lambda a: a.rank))
        return self.addresses != before

    @property
    def outward(self) -> list[Address]:
        """The addresses that another laptop could use, the likeliest first."""
        # A Mac's tunnels have link-local addresses even with the Wi-Fi off.
        return [
            a for a in self.addresses if not (a.is_loopback or (a.is_virtual and a.needs_scope))
        ]

    @property
    def advertised(self) -> list[str]:
        addresses = self.outward or self.addresses
        return list(dict.fromkeys(a.ip for a in addresses))[:ADDRESSES]

    def elsewhere(self, endpoints: Iterable[Endpoint]) -> set[Endpoint]:
        """Those at which this laptop would not reach only itself."""
        ours = {address.ip for address in self.addresses}
        return {endpoint for endpoint in endpoints if endpoint[0] not in ours}

    def preferring_elsewhere(self, endpoints: Collection[Endpoint]) -> set[Endpoint]:
        """A peer with no address but ours is on this laptop."""
        return self.elsewhere(endpoints) or set(endpoints)

    def for_multicast(self, *, v6: bool) -> list[str | int]:
        """One address or index for each interface, as zeroconf takes them."""
        chosen: dict[int, str | int] = {}
        for address in self.addresses[:ADDRESSES]:
            # Loopback has no IPv6 multicast.
            if address.is_v6 == v6 and not (v6 and address.is_loopback):
                by_index = v6 and not self.only
                chosen.setdefault(address.index, address.index if by_index else address.ip)
        return list(chosen.values())

    def routes(self, ip: str) -> list[str]:
        """The ways to dial `ip`. A link-local address could be on any of our links."""
        if self.only:
            target = ipaddress.ip_address(ip)
            if (":" in ip) != self.only.is_v6 or (self.only.is_loopback and not target.is_loopback):
                return []
        if "%" in ip or not _needs_scope(ip):
            return [ip]
        scoped = dict.fromkeys(f"{ip}%{a.index}" for a in self.addresses if a.needs_scope)
        return list(scoped)[: limits.SCOPES]

    def confine(self, sock: socket.socket) -> None:
        """Linux hands a wildcard socket the multicast of every interface and both families."""
        if sys.platform == "linux" and sock.family == socket.AF_INET6:
            with suppress(OSError):
                sock.setsockopt(socket.IPPROTO_IP, _IP_MULTICAST_ALL, 0)
        if sys.platform == "linux" and self.only:
            device = self.only.device.partition(":")[0].encode()
            with suppress(OSError):
                sock.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, device)

    def listen(self, port: int) -> socket.socket:
        """One socket for IPv4 and IPv6, so that both have the same port."""
        try:
            if self.only:
                server = socket.create_server(self.only.at(port), family=self.only.family)
            elif socket.has_dualstack_ipv6():
                server = socket.create_server(
                    ("", port), family=socket.AF_INET6, dualstack_ipv6=True
                )
            else:
                server = socket.create_server(("", port))
        except OSError as error:
            if portable_errno(error) == errno.EADDRINUSE:
                sentence = _("Port {port} is in use. Choose another, or leave out --port.")
            else:
                sentence = _("Cannot listen on port {port}: {reason}.")
            raise SeatError(sentence.format(port=port, reason=in_words(error))) from error
        server.setblocking(False)
        return server

    def outgoing(self, ip: str) -> socket.socket:
        sock = socket.socket(socket.AF_INET6 if ":" in ip else socket.AF_INET)
        try:
            sock.setblocking(False)
            if self.only:
                sock.bind(self.only.at(0))
        except OSError:
            sock.close()
            raise
        return sock

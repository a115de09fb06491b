"""How a laptop's address is spelt, in a presence and by a player. No sockets."""

import ipaddress
from gettext import gettext as _

from mantis_p2p.errors import SeatError

Endpoint = tuple[str, int]


def ip_text(address: bytes | str) -> str:
    """One spelling for one address. Raises `ValueError` for what no laptop could have."""
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address) and ip.ipv4_mapped:
        ip = ip.ipv4_mapped
    if ip.is_multicast or ip.is_unspecified:
        raise ValueError(f"{ip} is not the address of a host")
    return str(ip)


def spelled(endpoint: Endpoint) -> str:
    host, port = endpoint
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def host_and_port(text: str) -> tuple[str, int]:
    host, _colon, port = text.strip().rpartition(":")
    host = host.removeprefix("[").removesuffix("]")
    try:
        sound = host.encode("idna") and port.isascii() and 0 < int(port) <= 65535
    except ValueError:
        sound = False
    if not sound or not host.isprintable():
        raise SeatError(
            _("{address} is not HOST:PORT, such as 192.168.1.7:4700.").format(address=repr(text))
        )
    return host, int(port)

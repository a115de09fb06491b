"""What to tell a player when peers do not meet: the likely cause, and what to do about it."""

from __future__ import annotations

import errno
import socket
import sys
from gettext import gettext as _


def no_network() -> str:
    return _("This laptop is not on a network, so only players on this laptop can be found.")


def no_tables() -> str:
    return _(
        "No table has been seen. If a friend has opened one, the network may block mDNS: "
        "join with the --connect address on their screen, or run mantis doctor."
    )


def nobody_found(address: str) -> str:
    return _(
        "Is someone missing? If this network blocks mDNS, they can reach you with "
        "--connect {address}. If that fails too, the Wi-Fi may have client isolation: "
        "try a phone's hotspot."
    ).format(address=address)


def mdns_port_taken() -> str:
    return _("Another program holds the mDNS port, 5353, so others cannot see this laptop.")


def cannot_reach(address: str, error: OSError, platform: str = sys.platform) -> str:
    if isinstance(error, socket.gaierror):
        sentence = _("The name in {address} is not known on this network. Use its IP address.")
    elif isinstance(error, ConnectionRefusedError):
        sentence = _("Nobody is listening at {address}. Check the port, and that the game is open.")
    elif error.errno == errno.EHOSTUNREACH and platform == "darwin":
        sentence = _(
            "No route to {address}. Allow your terminal under System Settings, Privacy & "
            "Security, Local Network. If it is allowed, the Wi-Fi may have client isolation."
        )
    elif error.errno == errno.ENETUNREACH:
        sentence = _("No route to {address}. Check that both laptops are on the same network.")
    else:
        sentence = _(
            "{address} does not answer. The Wi-Fi may have client isolation (try a phone's "
            "hotspot), or a firewall may be in the way."
        )
    return sentence.format(address=address)


def other_version(host: str, theirs: tuple[int, int], ours: tuple[int, int]) -> str:
    if theirs > ours:
        sentence = _(
            "The player at {host} has a newer mantis-p2p (protocol {theirs}; you have {ours}). "
            "You should update."
        )
    else:
        sentence = _(
            "The player at {host} has an older mantis-p2p (protocol {theirs}; you have {ours}). "
            "They should update."
        )
    return sentence.format(host=host, theirs="{}.{}".format(*theirs), ours="{}.{}".format(*ours))


def same_key(host: str) -> str:
    return _(
        "The player at {host} has your key: it is this very game, or a copy of your data folder. "
        "Check the address, or choose another --name."
    ).format(host=host)


def other_table(host: str, table: str) -> str:
    return _("The player at {host} is at another table, {table}.").format(host=host, table=table)


def code_on_one_side(host: str, ours: bool) -> str:
    if ours:
        return _("The player at {host} has typed no code, and you have.").format(host=host)
    return _("The table at {host} has a code. Ask for it, and add --code.").format(host=host)


def other_code(host: str) -> str:
    return _("The player at {host} has typed another code than yours.").format(host=host)


def too_many_guesses(host: str) -> str:
    return _("There have been too many wrong codes, so {host} must wait.").format(host=host)

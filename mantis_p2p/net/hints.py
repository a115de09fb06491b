"""What to tell a player when peers do not meet: the likely cause, and what to do about it."""

from __future__ import annotations

import errno
import socket
import sys
from gettext import gettext as _

from mantis_p2p.errors import in_words
from mantis_p2p.net.windows import portable_errno


def no_network(error: OSError | None) -> str:
    if error:
        sentence = _("This laptop's addresses cannot be listed: {reason}.")
        return sentence.format(reason=in_words(error))
    return _("This laptop is not on a network, so only players on this laptop can be found.")


def no_tables() -> str:
    return _(
        "No table has been seen. If a friend has opened one, a firewall or the network may block "
        "mDNS: join with the --connect address on their screen, or run mantis doctor."
    )


def nobody_found(address: str) -> str:
    return _(
        "Is someone missing? If this network blocks mDNS, they can reach you with "
        "--connect {address}. If that fails too, suspect a firewall (run mantis doctor) or "
        "client isolation on the Wi-Fi (try a phone's hotspot)."
    ).format(address=address)


def mdns_port_taken() -> str:
    return _("Another program holds the mDNS port, 5353, so others cannot see this laptop.")


def firewall_steps(platform: str = sys.platform) -> str:
    if platform == "win32":
        return _(
            "To open this laptop's firewall: in Windows Security, go to Firewall & network "
            "protection, Allow an app through firewall, Change settings, and tick Python for this "
            "kind of network, private or public."
        )
    if platform == "darwin":
        return _(
            "To open this laptop's firewall: in System Settings, go to Network, Firewall, Options, "
            "turn off Block all incoming connections, and allow Python. Also allow your terminal "
            "under Privacy & Security, Local Network."
        )
    return _(
        "To open this laptop's firewall: let in UDP port 5353, and TCP ports 20000 to 29999 or "
        "your --port. With ufw: sudo ufw allow 5353/udp; sudo ufw allow 20000:29999/tcp. With "
        "firewalld: sudo firewall-cmd --add-service=mdns --add-port=20000-29999/tcp."
    )


def cannot_reach(address: str, error: OSError, platform: str = sys.platform) -> str:
    number = portable_errno(error)
    if isinstance(error, socket.gaierror):
        sentence = _("The name in {address} is not known on this network. Use its IP address.")
    elif number == errno.ECONNREFUSED:
        sentence = _("Nobody is listening at {address}. Check the port, and that the game is open.")
    elif number == errno.EHOSTUNREACH and platform == "darwin":
        sentence = _(
            "No route to {address}. Allow your terminal under System Settings, Privacy & "
            "Security, Local Network. If it is allowed, the Wi-Fi may have client isolation."
        )
    elif number == errno.ENETUNREACH:
        sentence = _("No route to {address}. Check that both laptops are on the same network.")
    else:
        sentence = _(
            "{address} does not answer. Suspect that laptop's firewall (run mantis doctor there) "
            "or client isolation on the Wi-Fi (try a phone's hotspot)."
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

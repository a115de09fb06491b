"""The flags that `play`, `bot` and `watch` share, and the `Options` that they make."""

import argparse
import math
from gettext import gettext as _
from pathlib import Path
from typing import Any

from mantis_p2p.cli import pack_flags
from mantis_p2p.protocol.versions import NEWEST, VERSIONS
from mantis_p2p.session.options import Options


def add_interface_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--interface", metavar="ADDRESS", help=_("use only this interface, for mDNS too")
    )


def add_connect_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--connect",
        metavar="HOST:PORT",
        action="append",
        default=[],
        help=_("reach a peer without mDNS; may be repeated"),
    )


def add_network_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--name", help=_("your name at the table"))
    add("--table", metavar="NAME", help=_("everyone who names the same table sits at it"))
    add("--code", metavar="WORDS", help=_("only those who type the same code get in"))
    add("--port", type=int, default=0, help=_("listen on this port"))
    add_connect_argument(parser)
    add_interface_argument(parser)
    add("--log", metavar="FILE", type=Path, help=_("also keep the log here, as the game goes"))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_network_arguments(parser)
    add = parser.add_argument
    add("--players", type=int, choices=(2, 3), help=_("the number of seats at the table"))
    add("--pace", metavar="SECONDS", type=seconds, help=_("a bot's pause before each move"))
    pack_flags.add_arguments(parser)
    add(
        "--protocol",
        type=int,
        choices=sorted(VERSIONS),
        default=NEWEST.number,
        help=_("play this version, for the sake of an older spectator or verifier"),
    )


def seconds(text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 <= value <= 86400:
        sentence = _("{text} is not a number of seconds, from 0 to 86400")
        raise argparse.ArgumentTypeError(sentence.format(text=repr(text)))
    return value


def options(args: argparse.Namespace, **overrides: Any) -> Options:

    plain = ("name", "table", "players", "code", "port", "interface", "log", "protocol")
    given = {flag: getattr(args, flag) for flag in plain if hasattr(args, flag)}
    given["connect"] = tuple(args.connect)
    if pack_flags.are_given(args):
        given["pack"] = pack_flags.pack(args)
    made = Options(**given | overrides)
    made.check()
    return made

"""`mantis doctor`. Exits 1 if it found a fault."""

import argparse
import asyncio
import json
from gettext import gettext as _

from mantis_p2p.cli import table_flags
from mantis_p2p.net.doctor import diagnose
from mantis_p2p.session.options import Options
from mantis_p2p.ui.text import in_columns


def add_arguments(parser: argparse.ArgumentParser) -> None:
    table_flags.add_connect_argument(parser)
    table_flags.add_interface_argument(parser)
    add = parser.add_argument
    add("--port", type=int, default=0, help=_("check that this port is free"))
    add(
        "--wait",
        metavar="SECONDS",
        type=table_flags.seconds,
        default=2.0,
        help=_("how long to listen (default: 2)"),
    )
    add("--json", action="store_true", help=_("print one JSON object"))


def run(args: argparse.Namespace) -> int:

    Options(port=args.port).check()
    findings = asyncio.run(diagnose(args.interface, args.connect, args.port, args.wait))
    if args.json:
        print(json.dumps({"findings": [vars(finding) for finding in findings]}))
    else:
        marks = {True: _("ok"), False: _("PROBLEM"), None: _("note")}
        print(*in_columns([(marks[each.ok], each.text) for each in findings]), sep="\n")
    return int(any(finding.ok is False for finding in findings))

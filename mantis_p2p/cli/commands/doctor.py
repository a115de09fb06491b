"""`mantis doctor`. Exits 1 if it found a fault."""

import argparse
import json
from gettext import gettext as _

from mantis_p2p.cli import table_flags
from mantis_p2p.cli.errors import UsageError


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
    import asyncio

    from mantis_p2p.errors import SeatError
    from mantis_p2p.net.doctor import diagnose
    from mantis_p2p.session.options import Options
    from mantis_p2p.ui.text import pad, sanitize, width

    try:
        Options(port=args.port).check()
        findings = asyncio.run(diagnose(args.interface, args.connect, args.port, args.wait))
    except SeatError as error:
        raise UsageError(str(error)) from error
    if args.json:
        print(json.dumps({"findings": [vars(finding) for finding in findings]}))
    else:
        marks = {True: _("ok"), False: _("PROBLEM"), None: _("note")}
        columns = max(map(width, marks.values()))
        for finding in findings:
            print(f"{pad(marks[finding.ok], columns)}  {sanitize(finding.text)}")
    return int(any(finding.ok is False for finding in findings))

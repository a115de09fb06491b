"""`mantis tables`."""

import argparse
import asyncio
import json
from gettext import gettext as _

from mantis_p2p.cli import table_flags
from mantis_p2p.net.nearby import Nearby, TableInfo
from mantis_p2p.ui.text import in_columns


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--wait",
        metavar="SECONDS",
        type=table_flags.seconds,
        default=1.5,
        help=_("how long to listen (default: 1.5)"),
    )
    table_flags.add_interface_argument(parser)
    parser.add_argument("--json", action="store_true", help=_("print one JSON object"))


def run(args: argparse.Namespace) -> int:

    async def listen() -> tuple[TableInfo, ...]:
        async with Nearby(args.interface) as nearby:
            await asyncio.sleep(args.wait)
            return nearby.tables

    tables = asyncio.run(listen())
    if args.json:
        print(json.dumps({"tables": [vars(table) for table in tables]}))
    elif tables:
        _list(tables)
    else:
        print(_("No table is open nearby. If one should be, run mantis doctor."))
    return 0


def _list(tables: tuple[TableInfo, ...]) -> None:

    rows = [
        (
            table.name,
            f"{len(table.players)}/{table.seats}",
            _("playing") if table.playing else _("gathering"),
            _("needs a code") if table.locked else "",
            ", ".join(table.players),
        )
        for table in tables
    ]
    print(*in_columns(rows), sep="\n")

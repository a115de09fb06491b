"""`mantis tables`."""

from __future__ import annotations

import argparse
import json
from gettext import gettext as _
from typing import TYPE_CHECKING

from mantis_p2p.cli import table_flags
from mantis_p2p.cli.errors import UsageError

if TYPE_CHECKING:
    from mantis_p2p.net.nearby import TableInfo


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
    import asyncio

    from mantis_p2p.errors import SeatError
    from mantis_p2p.net.nearby import Nearby

    async def listen() -> tuple[TableInfo, ...]:
        async with Nearby(args.interface) as nearby:
            await asyncio.sleep(args.wait)
            return nearby.tables

    try:
        tables = asyncio.run(listen())
    except SeatError as error:
        raise UsageError(str(error)) from error
    if args.json:
        print(json.dumps({"tables": [vars(table) for table in tables]}))
    elif tables:
        _list(tables)
    else:
        print(_("No table is open nearby. If one should be, run mantis doctor."))
    return 0


def _list(tables: tuple[TableInfo, ...]) -> None:
    from mantis_p2p.ui.text import pad, sanitize, width

    rows = [
        (
            sanitize(table.name),
            f"{len(table.players)}/{table.seats}",
            _("playing") if table.playing else _("gathering"),
            _("needs a code") if table.locked else "",
            sanitize(", ".join(table.players)),
        )
        for table in tables
    ]
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (pad(cell, columns) for cell, columns in zip(row, widths, strict=True) if columns)
        print("  ".join(cells).rstrip())

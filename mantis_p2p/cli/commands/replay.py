"""`mantis replay`."""

from __future__ import annotations

import argparse
import io
import sys
from gettext import gettext as _
from pathlib import Path
from typing import TYPE_CHECKING

from mantis_p2p.cli import screen_flags
from mantis_p2p.cli.commands import verify
from mantis_p2p.cli.errors import UsageError

if TYPE_CHECKING:
    from mantis_p2p.rules import Record
    from mantis_p2p.ui.theme import Theme


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("log", metavar="LOG", type=Path, help=_("the log of a game"))
    parser.add_argument(
        "--as", dest="player", metavar="NAME", help=_("show only what this player knew")
    )
    screen_flags.add_arguments(parser)


def load(path: Path) -> tuple[Record, list[str]]:
    """The game in a log, and its players' names by seat. Only a fair log gives up its secrets."""
    from mantis_p2p.ui.wording.verdicts import verdict_name

    report = verify.audit_file(path)
    if report.record is None:
        message = _("{path} cannot be replayed, since its verdict is “{verdict}”. {reason}")
        verdict = verdict_name(report.verdict)
        raise UsageError(message.format(path=path, verdict=verdict, reason=report.reason))
    return report.record, verify.findings(report).names


def run(args: argparse.Namespace) -> int:
    from mantis_p2p.ui.theme import find_theme, has_terminal

    record, names = load(args.log)
    seat = None if args.player is None else _seat_of(args.player, names)
    theme = find_theme(args.theme, args.ascii)
    if not args.plain and has_terminal():
        import asyncio

        try:
            asyncio.run(_show(record, names, seat, theme))
        except asyncio.CancelledError:  # the terminal has gone, or we were told to end
            raise KeyboardInterrupt from None
        return 0
    from mantis_p2p.ui.plain.console import Console
    from mantis_p2p.ui.plain.replay import step_through

    # With the output in a pager or a file, nobody at the keyboard would see a menu.
    asks = sys.stdin is not None and (args.plain or sys.stdout.isatty() or not sys.stdin.isatty())
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    step_through(record, names, seat, sys.stdin if asks else None, Console(theme))
    return 0


async def _show(record: Record, names: list[str], seat: int | None, theme: Theme) -> None:
    from mantis_p2p.ui.fullscreen.app import App
    from mantis_p2p.ui.fullscreen.replay import Replay

    async with App(theme) as app:
        await app.show(Replay(record, names, seat))


def _seat_of(wanted: str, names: list[str]) -> int:
    from mantis_p2p.ui.text import sanitize

    typed = sanitize(wanted).strip()
    for spelling in (str, str.casefold):
        for seat, name in enumerate(names):
            if spelling(name.strip()) == spelling(typed):
                return seat
    message = _("Nobody in this game is called “{name}”. The players: {names}.")
    raise UsageError(message.format(name=typed, names=", ".join(names)))

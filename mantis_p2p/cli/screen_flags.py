"""Choosing between the full screen and plain mode, and giving the terminal back afterwards."""

import argparse
import asyncio
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from gettext import gettext as _

from mantis_p2p.cli.bot_output import OutputFile
from mantis_p2p.cli.table_loop import TableLoop
from mantis_p2p.storage.data_folder import DataFolder
from mantis_p2p.storage.settings import read_settings
from mantis_p2p.ui.frontend import ExitRequested, Frontend
from mantis_p2p.ui.plain.frontend import Plain
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.theme import Theme, find_theme, has_terminal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--plain", action="store_true", help=_("print lines and numbered menus"))
    add(
        "--theme",
        choices=("dark", "light"),
        help=_("the colours (default: the main menu's setting, or dark)"),
    )
    add("--ascii", action="store_true", help=_("draw with ASCII characters only"))


def chosen_theme(args: argparse.Namespace) -> Theme:
    return find_theme(args.theme, args.ascii, remembered=read_settings().theme)


def run_frontend(
    table_loop: TableLoop, args: argparse.Namespace, plan: Callable[[Frontend], Awaitable[None]]
) -> int:
    """Carry out the plan on this terminal, and return the exit code."""
    theme, plain = chosen_theme(args), args.plain or not has_terminal()
    output = OutputFile(DataFolder().path / "bot-output.txt")

    async def carry_out() -> None:
        with suppress(ExitRequested):
            if plain:
                await plan(Plain(theme))
            else:
                # With prompt_toolkit, measured at 40% of the imports of `mantis play`.
                from mantis_p2p.ui.fullscreen.app import App
                from mantis_p2p.ui.fullscreen.frontend import FullScreen

                with output.collecting():
                    async with App(theme) as app:
                        await plan(FullScreen(app))

    try:
        asyncio.run(carry_out())
    except asyncio.CancelledError:  # the terminal has gone, or we were told to end
        raise KeyboardInterrupt from None
    finally:
        # The full screen is wiped as it closes, so what matters of it is said again.
        sentences = [*([] if plain else table_loop.result_lines), *table_loop.exit_lines]
        if output.written:
            sentences.append(_("What the bots printed is in {path}").format(path=output.path))
        with suppress(OSError):
            for sentence in sentences:
                print(sanitize(sentence), file=sys.stderr if table_loop.status else sys.stdout)
    return table_loop.status

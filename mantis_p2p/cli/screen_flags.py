"""Choosing between the full screen and plain mode, and giving the terminal back afterwards."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from gettext import gettext as _
from typing import TYPE_CHECKING

from mantis_p2p.cli.errors import UsageError

if TYPE_CHECKING:
    from mantis_p2p.cli.table_loop import TableLoop
    from mantis_p2p.ui.frontend import Frontend


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--plain", action="store_true", help=_("print lines and numbered menus"))
    add("--theme", choices=("dark", "light"), help=_("the colours (default: dark)"))
    add("--ascii", action="store_true", help=_("draw with ASCII characters only"))


def run_frontend(
    table_loop: TableLoop, args: argparse.Namespace, plan: Callable[[Frontend], Awaitable[None]]
) -> int:
    """Carry out the plan on this terminal, and return the exit code."""
    import asyncio

    from mantis_p2p.errors import SeatError
    from mantis_p2p.ui.frontend import ExitRequested
    from mantis_p2p.ui.text import sanitize
    from mantis_p2p.ui.theme import find_theme, has_terminal

    theme, plain = find_theme(args.theme, args.ascii), args.plain or not has_terminal()

    async def carry_out() -> None:
        with suppress(ExitRequested):
            if plain:
                from mantis_p2p.ui.plain.frontend import Plain

                await plan(Plain(theme))
            else:
                from mantis_p2p.ui.fullscreen.app import App
                from mantis_p2p.ui.fullscreen.frontend import FullScreen

                async with App(theme) as app:
                    await plan(FullScreen(app))

    try:
        asyncio.run(carry_out())
    except SeatError as error:
        raise UsageError(str(error)) from error
    except asyncio.CancelledError:  # the terminal has gone, or we were told to end
        raise KeyboardInterrupt from None
    finally:
        with suppress(OSError):
            # The full screen is wiped as it closes, so what matters of it is said again.
            for sentence in (
                table_loop.exit_lines if plain else table_loop.result_lines + table_loop.exit_lines
            ):
                print(sanitize(sentence), file=sys.stderr if table_loop.status else sys.stdout)
    return table_loop.status

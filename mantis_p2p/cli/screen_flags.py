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
    from mantis_p2p.cli.table_loop import Evening
    from mantis_p2p.ui.frontend import Front


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--plain", action="store_true", help=_("print lines and numbered menus"))
    add("--theme", choices=("dark", "light"), help=_("the colours (default: dark)"))
    add("--ascii", action="store_true", help=_("draw with ASCII characters only"))


def spend(
    evening: Evening, args: argparse.Namespace, plan: Callable[[Front], Awaitable[None]]
) -> int:
    """Carry out the plan on this terminal, and return the exit code."""
    import asyncio

    from mantis_p2p.errors import SeatError
    from mantis_p2p.ui.frontend import Quit
    from mantis_p2p.ui.text import harmless
    from mantis_p2p.ui.theme import find_look, has_terminal

    look, plain = find_look(args.theme, args.ascii), args.plain or not has_terminal()

    async def carry_out() -> None:
        with suppress(Quit):
            if plain:
                from mantis_p2p.ui.plain.frontend import Plain

                await plan(Plain(look))
            else:
                from mantis_p2p.ui.fullscreen.app import Shell
                from mantis_p2p.ui.fullscreen.frontend import FullScreen

                async with Shell(look) as shell:
                    await plan(FullScreen(shell))

    try:
        asyncio.run(carry_out())
    except SeatError as error:
        raise UsageError(str(error)) from error
    except asyncio.CancelledError:  # the terminal has gone, or we were told to end
        raise KeyboardInterrupt from None
    finally:
        with suppress(OSError):
            # The full screen is wiped as it closes, so what matters of it is said again.
            for sentence in evening.farewell if plain else evening.recap + evening.farewell:
                print(harmless(sentence), file=sys.stderr if evening.status else sys.stdout)
    return evening.status

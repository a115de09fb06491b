"""What the commands that run someone's bot have in common."""

import argparse
import atexit
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from gettext import gettext as _

from mantis_p2p.bots.bot import TIME_LIMIT
from mantis_p2p.ui.text import sanitize

_STDOUT, _STDERR = 1, 2


def bot_help() -> str:
    return _("random, steady, detective, a Python file, module:Class or exec:COMMAND")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--time-limit",
        metavar="SECONDS",
        type=_seconds,
        default=TIME_LIMIT,
        help=_("how long a bot may take over one decision (default: %(default)g)"),
    )
    parser.add_argument("--json", action="store_true", help=_("print one JSON object"))


def _seconds(text: str) -> float:
    try:
        if float(text) > 0:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(_("must be a number of seconds above zero"))


def tell(text: str, indent: str = "") -> None:
    print(indent + sanitize(text), file=sys.stderr, flush=True)


@contextmanager
def prints_to_stderr() -> Iterator[None]:
    """Keep standard output for the result, whatever a bot or its child processes print."""
    sys.stdout.flush()
    kept = os.dup(_STDOUT)
    os.dup2(_STDERR, _STDOUT)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(kept, _STDOUT)
        os.close(kept)
        # Registered last, so run first: before any exit hook of the bot's.
        atexit.register(os.dup2, _STDERR, _STDOUT)

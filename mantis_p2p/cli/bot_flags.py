"""What the commands that run someone's bot have in common."""

import argparse
import sys
from gettext import gettext as _

from mantis_p2p.bots.bot import TIME_LIMIT
from mantis_p2p.ui.text import sanitize


def bot_help() -> str:
    return _("random, rookie, steady, detective, a Python file, module:Class or exec:COMMAND")


def complete_as_a_bot(action: argparse.Action) -> None:
    """`mantis completion` defines the function."""
    vars(action)["complete"] = {"bash": "_mantis_bots", "zsh": "_mantis_bots", "tcsh": "f"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--time-limit",
        metavar="SECONDS",
        type=seconds_above_zero,
        default=TIME_LIMIT,
        help=_("how long a bot may take over one decision (default: %(default)g)"),
    )
    parser.add_argument("--json", action="store_true", help=_("print one JSON object"))


def seconds_above_zero(text: str) -> float:
    try:
        if float(text) > 0:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(_("must be a number of seconds above zero"))


def tell(text: str, indent: str = "") -> None:
    print(indent + sanitize(text), file=sys.stderr, flush=True)

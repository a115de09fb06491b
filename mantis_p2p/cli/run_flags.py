"""The flags of the commands that play many games between bots."""

import argparse
from gettext import gettext as _

from mantis_p2p.bots.arena.workers import MOST_JOBS, all_cores
from mantis_p2p.cli.errors import UsageError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--games", metavar="N", type=count, default=1000, help=_("default: %(default)s"))
    add("--seed", metavar="S", type=int, default=0, help=_("default: %(default)s"))
    add("--jobs", metavar="N", type=count, help=_("processes (default: one for each core)"))


def count(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 9 and int(text)):
        raise argparse.ArgumentTypeError(_("must be a whole number from 1 to 999999999"))
    return int(text)


def jobs(args: argparse.Namespace) -> int:
    if args.jobs and args.jobs > MOST_JOBS:
        raise UsageError(_("--jobs can be at most {most}.").format(most=MOST_JOBS))
    return args.jobs or all_cores()

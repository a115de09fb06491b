"""`mantis completion`."""

import argparse

import shtab

from mantis_p2p.bots import BUILT_IN
from mantis_p2p.cli.main import build_parser

_BOTS = " ".join(BUILT_IN)
_BOT_COMPLETERS = {
    "bash": f'_mantis_bots() {{ compgen -W "{_BOTS}" -- "$1"; compgen -f -- "$1"; }}',
    "zsh": f"_mantis_bots() {{ compadd {_BOTS}; _files; }}",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "tcsh"))


def run(args: argparse.Namespace) -> int:
    print(shtab.complete(build_parser(), args.shell, preamble=_BOT_COMPLETERS.get(args.shell, "")))
    return 0

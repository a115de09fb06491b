"""`mantis completion`."""

import argparse

import shtab

from mantis_p2p.cli.main import build_parser


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "tcsh"))


def run(args: argparse.Namespace) -> int:
    print(shtab.complete(build_parser(), args.shell))
    return 0

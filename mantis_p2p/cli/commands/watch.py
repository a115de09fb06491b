"""`mantis watch`."""

import argparse

from mantis_p2p.cli import screen_flags, table_flags
from mantis_p2p.cli.table_loop import TableLoop


def add_arguments(parser: argparse.ArgumentParser) -> None:
    table_flags.add_network_arguments(parser)
    screen_flags.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    options, table_loop = table_flags.options(args, watch=True), TableLoop()
    return screen_flags.run_frontend(
        table_loop, args, lambda frontend: table_loop.play(frontend, options)
    )

"""`mantis watch`."""

from __future__ import annotations

import argparse

from mantis_p2p.cli import fronts, seating


def add_arguments(parser: argparse.ArgumentParser) -> None:
    seating.add_network_arguments(parser)
    fronts.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    from mantis_p2p.cli.evening import Evening

    options, evening = seating.options(args, watch=True), Evening()
    return fronts.spend(evening, args, lambda front: evening.visit(front, options))

"""`mantis export`."""

import argparse
import io
import sys
from collections.abc import Iterable, Iterator
from gettext import gettext as _
from itertools import chain
from pathlib import Path
from typing import TextIO

from mantis_p2p.cli.errors import FAILED, complain
from mantis_p2p.cli.named_games import LOG_SUFFIX, NamedGames
from mantis_p2p.cli.output_file import check_replaceable
from mantis_p2p.seat import Result
from mantis_p2p.storage import arena_games
from mantis_p2p.storage.game_steps import last_view, placed_chat
from mantis_p2p.ui.export import ExportRow, is_export, rows_of, write_csv, write_jsonl


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = _("the log of a game, a report, a saved arena game, or a folder of them")
    parser.add_argument("logs", metavar="LOG", nargs="+", type=Path, help=about)
    about = _("default: csv if the output's name ends in .csv, and else jsonl")
    parser.add_argument("--format", choices=("jsonl", "csv"), help=about)
    about = _("write to this file, and not to standard output")
    parser.add_argument("--output", metavar="FILE", type=Path, help=about)
    about = _("write CSV with semicolons, as Excel expects where the decimal mark is a comma")
    parser.add_argument("--semicolons", action="store_true", help=about)


def run(args: argparse.Namespace) -> int:
    if args.output:
        check_replaceable(args.output, is_export)
    named = NamedGames(args.logs, [LOG_SUFFIX, arena_games.SUFFIX])
    games = _games(named)
    if (first := next(games, None)) is None:  # an earlier export is then left as it is
        return named.exit_code
    rows = chain(first, chain.from_iterable(games))
    if args.output:
        with open(args.output, "w", encoding="utf-8", newline="") as out:
            _write(rows, out, args)
    else:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(newline="")  # or Windows would end each row of CSV twice
        _write(rows, sys.stdout, args)
    return named.exit_code


def _games(named: NamedGames) -> Iterator[Iterator[ExportRow]]:
    for path, game in named:
        if isinstance(result := game.source, Result) and result.verdict != "fair":
            message = _("{path} is exported as far as it goes. {reason}")
            complain(message.format(path=path, reason=result.reason))
            named.codes.add(0 if game.proved else FAILED)
        yield rows_of(game.game, game.names, last_view(game), placed_chat(game))


def _write(rows: Iterable[ExportRow], out: TextIO, args: argparse.Namespace) -> None:
    looks_like_csv = args.semicolons or (args.output and args.output.suffix.lower() == ".csv")
    if args.format == "csv" or (args.format is None and looks_like_csv):
        write_csv(rows, out, ";" if args.semicolons else ",")
    else:
        write_jsonl(rows, out)

"""`mantis verify`."""

import argparse
import json
import shutil
import sys
from collections.abc import Iterable, Iterator
from gettext import gettext as _
from itertools import chain, islice
from pathlib import Path

from mantis_p2p.cli.errors import EXIT_CODES, UsageError, about_file
from mantis_p2p.cli.named_games import LOG_SUFFIX, NamedGames
from mantis_p2p.cli.output_file import check_replaceable
from mantis_p2p.protocol.audit import NotALog
from mantis_p2p.rules.luck import Luck
from mantis_p2p.rules.packs.differences import differences
from mantis_p2p.seat import Result
from mantis_p2p.storage.game_files import GameFile
from mantis_p2p.storage.report_logs import MAX_CARRIED, is_report
from mantis_p2p.ui.text import wrap
from mantis_p2p.ui.wording import verification
from mantis_p2p.ui.wording.series import Series, closing_lines, listed_lines
from mantis_p2p.ui.wording.verdicts import verdict_line


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = _("the log of a game, a report, or a folder of logs")
    parser.add_argument("logs", metavar="LOG", nargs="+", type=Path, help=about)
    parser.add_argument(
        "--html", metavar="FILE", type=Path, help=_("also write a report, as one web page")
    )
    parser.add_argument("--json", action="store_true", help=_("print one JSON object a log"))


def run(args: argparse.Namespace) -> int:
    if args.html:
        check_replaceable(args.html, is_report)
    named = NamedGames(args.logs, [LOG_SUFFIX])
    if args.html and len(named.files) > 1:
        _check_room(sum(path.stat().st_size for path in named.files if path.is_file()))
    games = _signed(named)
    first = list(islice(games, 2))
    if len(first) == 1 and len(args.logs) == 1 and named.files == args.logs:
        _one(first[0], args)
    elif first:
        _several(chain(first, games), args)
    return named.exit_code


def _signed(named: NamedGames) -> Iterator[GameFile]:
    for path, game in named:
        try:
            named.codes.add(EXIT_CODES[game.result.verdict])
        except NotALog as error:
            named.refuse(f"{path}: {error}")
        else:
            yield game


def _one(game: GameFile, args: argparse.Namespace) -> None:
    result = game.result
    if args.html:
        from mantis_p2p.ui.report import page  # slow to load, and seldom asked for

        _write(args.html, page(result, game.log, args.html.name))
    if args.json:
        print(json.dumps(_fields(result)))
        return
    verdict, *rest = verification.explain(result)
    scope = [f"  {verification.only_the_log()}"] if game.in_report else []
    rows = _print([verdict, *scope, *rest])
    if sys.stdout.isatty() and rows >= shutil.get_terminal_size().lines:  # it has scrolled away
        caveats = [f"  {caveat}" for caveat in verification.caveats(result)]
        _print(["", verdict_line(result.verdict), *scope, *caveats])


def _several(games: Iterable[GameFile], args: argparse.Namespace) -> None:
    series, logs, in_report = Series(), [], False
    for game in games:
        listed = series.add(game.result)
        in_report |= game.in_report
        if args.html:
            logs.append(game.log)
        if args.json:
            print(json.dumps(_fields(game.result)), flush=True)
        else:
            _print(listed_lines(listed))
    if not args.json:
        _print([*closing_lines(series), *[f"  {verification.only_the_log()}"] * in_report])
    if args.html:
        from mantis_p2p.ui.report.series import series_page  # as above

        _write(args.html, series_page(series, logs, args.html.name))


def _fields(result: Result) -> dict[str, object]:
    pack = result.pack
    luck = [
        {topic: _figures(luck, f"{result.game} {seat} {topic}") for topic, luck in found}
        for seat, found in enumerate(verification.luck_of(result))
    ]
    return result.summary() | {
        "log": str(result.log),
        "one_laptop": verification.on_one_laptop(result),
        "pack_differences": [each._asdict() for each in differences(pack)] if pack else None,
        "luck": luck or None,
    }


def _figures(luck: Luck, lot: str) -> dict[str, float]:
    shares = {"fewer": luck.fewer, "same": luck.same, "more": luck.more}
    figures = {"expected": luck.expected, **shares, "percentile": luck.percentile(lot)}
    rounded = {name: float(f"{figure:.6g}") for name, figure in figures.items()}
    return {"draws": luck.draws, "total": luck.total, **rounded}


def _print(lines: Iterable[str]) -> int:
    """Returns how many rows they took."""
    rows = list(lines)
    if sys.stdout.isatty():  # wrapped with an indent, or a long name could start a row of its own
        columns = max(20, shutil.get_terminal_size().columns - 1)
        rows = [row for line in rows for row in wrap(line, columns, _indent(line))]
    print("\n".join(rows), flush=True)
    return len(rows)


def _indent(line: str) -> str:
    return " " * max(4, 2 + len(line) - len(line.lstrip(" ")))


def _check_room(size: int) -> None:
    if size > MAX_CARRIED:
        message = _("A report carries at most {size} MB of logs. Name fewer, or leave out --html.")
        raise UsageError(message.format(size=MAX_CARRIED >> 20))


def _write(path: Path, page: str) -> None:
    try:
        path.write_bytes(page.encode())
    except OSError as error:
        raise UsageError(about_file(path, error)) from None
    print(_("Wrote the report to {path}.").format(path=path), file=sys.stderr)

"""`mantis verify`."""

import argparse
import json
import shutil
import sys
from gettext import gettext as _
from pathlib import Path

from mantis_p2p.cli.errors import EXIT_CODES, UsageError, about_file
from mantis_p2p.protocol.audit import NotALog, audit_file
from mantis_p2p.seat import Result
from mantis_p2p.ui.text import wrap
from mantis_p2p.ui.wording.verification import explain


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("log", metavar="LOG", type=Path, help=_("the log of a game"))
    parser.add_argument(
        "--html", metavar="FILE", type=Path, help=_("also write a report, as one web page")
    )
    parser.add_argument("--json", action="store_true", help=_("print one JSON object"))


def run(args: argparse.Namespace) -> int:
    result = checked(args.log)
    if args.html:
        _write_page(result, args.html)
    if args.json:
        print(json.dumps(result.summary()))
    else:
        _explain(result)
    return EXIT_CODES[result.verdict]


def checked(log: Path) -> Result:
    try:
        return audit_file(log)
    except OSError as error:
        raise UsageError(about_file(log, error)) from None
    except NotALog as error:
        raise UsageError(f"{log}: {error}") from None


def _explain(result: Result) -> None:
    lines = list(explain(result))
    if sys.stdout.isatty():  # wrapped with an indent, or a long name could start a row of its own
        columns = max(20, shutil.get_terminal_size().columns - 1)
        lines = [row for line in lines for row in wrap(line, columns, "    ")]
    print("\n".join(lines))


def _write_page(result: Result, path: Path) -> None:
    """Only an earlier report is written over: a slip of the hand must not cost the log itself."""
    from mantis_p2p.ui.report import is_report, page  # slow to load, and seldom asked for

    if path.is_file():
        with open(path, "rb") as file:
            beginning = file.read(1024)
        if beginning and not is_report(beginning):
            message = _("{path} holds something else, which would be lost. Choose another name.")
            raise UsageError(message.format(path=path))
    try:
        path.write_bytes(page(result).encode())
    except OSError as error:
        raise UsageError(about_file(path, error)) from None
    print(_("Wrote the report to {path}.").format(path=path), file=sys.stderr)

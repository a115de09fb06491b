"""`mantis verify`."""

from __future__ import annotations

import argparse
import json
import shutil
import sys
from gettext import gettext as _
from pathlib import Path
from typing import TYPE_CHECKING

from mantis_p2p.cli.errors import EXIT_CODES, UsageError, about_file

if TYPE_CHECKING:
    from mantis_p2p.protocol.report import Report
    from mantis_p2p.ui.wording.verification import Findings


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("log", metavar="LOG", type=Path, help=_("the log of a game"))
    parser.add_argument(
        "--html", metavar="FILE", type=Path, help=_("also write a report, as one web page")
    )
    parser.add_argument("--json", action="store_true", help=_("print one JSON object"))


def run(args: argparse.Namespace) -> int:
    if args.html:
        _check_replaceable(args.html)
    report = audit_file(args.log)
    if args.html:
        _write_page(report, args.html)
    if args.json:
        print(json.dumps(_summary(report)))
    else:
        _explain(report)
    return EXIT_CODES[report.verdict]


def audit_file(path: Path) -> Report:
    from mantis_p2p.protocol.audit import NotALog, audit
    from mantis_p2p.protocol.limits import MAX_LOG

    try:
        with open(path, "rb") as file:
            return audit(file.read(MAX_LOG + 1))
    except OSError as error:
        raise UsageError(about_file(path, error)) from None
    except NotALog as error:
        raise UsageError(f"{path}: {error}") from None


def findings(report: Report) -> Findings:
    """The report as data for the screens, which know nothing of the protocol."""
    from mantis_p2p.ui.wording.verification import Deal, Findings, Pass, Signer

    names = {member.key: member.name for member in report.players}
    players = tuple(
        Signer(
            member.name,
            member.fingerprint,
            member.is_bot,
            names.get(member.run_by),
            member == report.culprit,
            *seed,
        )
        for member, seed in zip(report.players, report.seeds, strict=True)
    )
    deals = []
    for each in report.shuffles:
        steps = each.steps or (None,) * len(each.entries)
        passes = tuple(map(Pass, each.shufflers, each.entries, steps))
        deals.append(Deal(each.pile, each.holder, each.first, len(each.cards), passes, each.order))
    return Findings(
        verdict=report.verdict,
        reason=report.reason,
        outcome=report.outcome,
        entry=report.entry,
        game=report.game,
        head=report.head,
        table=report.table,
        players=players,
        check_words=report.check_words,
        checked=report.checked._asdict(),
        deals=tuple(deals),
        chat=tuple((report.players.index(said.speaker), said.text) for said in report.chat),
        state=report.state,
        record=report.record,
    )


def _explain(report: Report) -> None:
    from mantis_p2p.ui.text import wrap
    from mantis_p2p.ui.wording.verification import explain

    lines = list(explain(findings(report)))
    if sys.stdout.isatty():  # wrapped with an indent, or a long name could start a row of its own
        columns = max(20, shutil.get_terminal_size().columns - 1)
        lines = [row for line in lines for row in wrap(line, columns, "    ")]
    print("\n".join(lines))


def _summary(report: Report) -> dict[str, object]:
    return {
        "verdict": report.verdict,
        "game": report.game,
        "head": report.head,
        "outcome": report.outcome,
        "culprit": report.culprit.name if report.culprit else None,
        "entry": report.entry,
        "reason": report.reason,
    }


def _check_replaceable(path: Path) -> None:
    """Only an earlier report is written over: a slip of the hand must not cost the log itself."""
    from mantis_p2p.ui.report import is_report

    if path.is_file():
        with open(path, "rb") as file:
            beginning = file.read(1024)
        if beginning and not is_report(beginning):
            message = _("{path} holds something else, which would be lost. Choose another name.")
            raise UsageError(message.format(path=path))


def _write_page(report: Report, path: Path) -> None:
    from mantis_p2p.ui.report import page

    try:
        path.write_bytes(page(findings(report)).encode())
    except OSError as error:
        raise UsageError(about_file(path, error)) from None
    print(_("Wrote the report to {path}.").format(path=path), file=sys.stderr)

"""Checking a log file, by the same path as a live game."""

import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from gettext import gettext as _
from os import PathLike
from pathlib import Path

from mantis_p2p.protocol import logfile, records
from mantis_p2p.protocol.codec import Malformed
from mantis_p2p.protocol.ledger import Fate, Ledger
from mantis_p2p.protocol.limits import MAX_LOG
from mantis_p2p.protocol.result import result_of
from mantis_p2p.protocol.roster import OtherVersion, Roster
from mantis_p2p.protocol.versions import VERSIONS
from mantis_p2p.seat import Result

_READ_AHEAD = 32


class NotALog(ValueError):
    """A file on which this program can give no verdict. The message says why."""


def audit(data: bytes) -> Result:
    frames = _frames(data)
    if not frames.records and not frames.broken:
        return Result("unfinished", _("The log ends before it says who played."))
    try:
        ledger = Ledger(Roster.decode(frames.records[0] if frames.records else b""))
    except Malformed as error:
        if isinstance(error, OtherVersion) and not frames.broken:
            raise NotALog(str(error)) from error
        return Result("damaged", _("The file was altered: its list of players cannot be read."))
    if not data.startswith(ledger.log.writer.opening):  # the first line names another version
        return _damaged(ledger)
    is_whole = not frames.broken
    for record in _signed(frames.records[1:], ledger.roster):
        # In a file, what a live peer would drop or hold back is damage.
        if record is None or ledger.add(record) is not Fate.LOGGED:
            is_whole = False
            break
    if ledger.cheat:
        return result_of(ledger)  # the evidence stands, whatever follows it
    if ledger.is_complete:
        is_whole = ledger.log.writer.data == data
    elif frames.cut and ledger.quits and not ledger.version.reveals_early:
        is_whole = False  # no writer puts anything after such a `quit`
    return result_of(ledger) if is_whole else _damaged(ledger)


def audit_file(path: str | PathLike[str]) -> Result:
    """Raises `OSError` or `NotALog`."""
    with open(path, "rb") as file:
        return replace(audit(file.read(MAX_LOG + 1)), log=Path(path))


def _frames(data: bytes) -> logfile.Frames:
    if len(data) > MAX_LOG:
        raise NotALog(_("A log may be at most {size} MB.").format(size=MAX_LOG >> 20))
    lines = map(logfile.first_line, VERSIONS.values())
    if data and any(line.startswith(data[: len(line)]) for line in lines):
        return logfile.split(data)
    if re.match(logfile.FAMILY + rb"\d+\r", data):
        raise NotALog(
            _(
                "This log was copied as text, which changed its line endings. It is a binary file: "
                "get it again as one, or inside a zip."
            )
        )
    if re.match(logfile.FAMILY + rb"\d+\n", data):
        raise NotALog(_("This log is of another version. Update this program to check it."))
    raise NotALog(_("This file is not the log of a game."))


def _signed(frames: list[bytes], roster: Roster) -> Iterator[records.Signed | None]:
    """The record in each frame, or None if no member signed it for this game.

    Both curve libraries free the GIL, so a second core checks signatures ahead of the proofs.
    """

    def read(data: bytes) -> records.Signed | None:
        try:
            return records.read(data, roster)
        except Malformed:
            return None

    with ThreadPoolExecutor(1) as helper:
        ready: list[records.Signed | None] = []
        for at in range(0, len(frames), _READ_AHEAD):
            coming = helper.submit(list, map(read, frames[at : at + _READ_AHEAD]))
            yield from ready
            ready = coming.result()
        yield from ready


def _damaged(ledger: Ledger) -> Result:
    entry = len(ledger.entries)
    reason = _("The file was altered where entry {entry} should be. No player is to blame.")
    return replace(
        result_of(ledger),
        verdict="damaged",
        reason=reason.format(entry=entry),
        outcome=None,
        entry=entry,
        record=None,
        partial_record=None,
        roles=(None,) * len(ledger.roster.members),
        gave_up=(),
        waiting_for=(),
    )

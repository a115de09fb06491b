"""What `mantis bot` prints: progress on standard error, and each game's result."""

from collections.abc import Callable
from gettext import gettext as _
from typing import Any

from mantis_p2p.cli import bot_flags
from mantis_p2p.rules import WINS_WHEN
from mantis_p2p.seat import Phase, Result, Seat, Snapshot
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.wording.players import table_names
from mantis_p2p.ui.wording.terms import ending, role_name
from mantis_p2p.ui.wording.verdicts import verdict_name


async def report(seat: Seat, show: Callable[[Snapshot, Result], None]) -> None:
    """The result is shown at once, so that a kill while the bot closes or leaves cannot lose it."""
    snapshot, lines_told = seat.snapshot, 0
    told: list[str] = []
    while snapshot.phase is not Phase.REFUSED:
        holding = _what_holds(snapshot)
        for sentence in holding:
            if sentence not in told:
                bot_flags.tell(sentence)
        for line in snapshot.chat[lines_told:]:
            bot_flags.tell(f"{line.speaker.name}> {line.text}", "  ")
        if snapshot.result:
            show(snapshot, snapshot.result)
            return
        told, lines_told = holding, len(snapshot.chat)
        snapshot = await seat.changed(snapshot)


def _what_holds(snapshot: Snapshot) -> list[str]:
    """Each of these sentences is told as it becomes true."""
    names = ", ".join(player.name for player in snapshot.players)
    found = []
    if snapshot.phase is Phase.GATHERING:
        sentence = _("Waiting for players at the table {table}: {taken} of {seats} seats taken.")
        taken, seats = len(snapshot.players), snapshot.seats
        if snapshot.table and 0 < taken < seats:
            found.append(sentence.format(table=snapshot.table, taken=taken, seats=seats))
    elif snapshot.phase is Phase.CONFIRMING:
        found.append(_("The table is full: {names}.").format(names=names))
    elif snapshot.check_words:
        sentence = _("The game is on. Check words: {words}.")
        found.append(sentence.format(words=" ".join(snapshot.check_words)))
    if snapshot.phase is not Phase.OVER:
        away = (player.name for player in snapshot.players if player.away)
        found += [_("{name} is away.").format(name=name) for name in away]
    return [*found, *snapshot.notices]


def summary(last: Snapshot, result: Result) -> dict[str, Any]:
    view = last.view
    return result.summary() | {
        "turns": view.turn if view else 0,
        "players": [player.name for player in last.players],
        "seat": view.seat if view else None,
        "role": view.role if view else None,
        "log": str(result.log) if result.log else None,
        "check_words": last.check_words,
    }


def in_words(last: Snapshot, result: Result) -> str:
    lines = []
    if last.view and result.outcome:
        lines.append(ending(result.outcome))
        for seat, player in enumerate(last.players):
            if role := last.view.role_of(seat):
                lines.append(f"  {sanitize(player.name)}: {role_name(role)}")
    lines.append(f"{result.verdict}: {sanitize(result.reason)}")
    if result.log:
        lines.append(_("Log: {path}").format(path=sanitize(str(result.log))))
    return "\n".join(lines)


def in_one_line(number: int, last: Snapshot, result: Result) -> str:
    role = last.view.role if last.view else None
    facts = [verdict_name(result.verdict)]
    if role and result.outcome and result.verdict != "cheated":
        won = _("a win") if result.outcome == WINS_WHEN[role] else _("a loss")
        facts.append(_("a draw") if result.outcome == "draw" else won)
    if role:
        facts.append(role_name(role))
    names = zip(table_names(last.players), last.players, strict=True)
    facts.append(", ".join(name for name, player in names if not player.is_me))
    if result.log:
        facts.append(str(result.log))
    return sanitize(_("Game {number}: {facts}").format(number=number, facts=" | ".join(facts)))

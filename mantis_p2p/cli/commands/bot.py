"""`mantis bot`."""

from __future__ import annotations

import argparse
import asyncio
import json
import logging
from contextlib import AsyncExitStack
from gettext import gettext as _
from typing import TYPE_CHECKING, Any

from mantis_p2p.bots import BotError
from mantis_p2p.bots.hosting.driver import Driver, drive, refused_chat
from mantis_p2p.bots.hosting.host import BotHost, open_host
from mantis_p2p.cli import bot_flags, table_flags
from mantis_p2p.cli.errors import EXIT_CODES, FAILED, UsageError
from mantis_p2p.seat import Phase, Result, Seat, Snapshot
from mantis_p2p.ui.text import sanitize

if TYPE_CHECKING:
    from mantis_p2p.session.network_seat import NetworkSeat
    from mantis_p2p.session.options import Options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("bot", metavar="BOT", help=bot_flags.bot_help())
    table_flags.add_arguments(parser)
    parser.add_argument(
        "--give-up",
        action="store_true",
        help=_("leave the table's unfinished game for good, and play none"),
    )
    bot_flags.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    from mantis_p2p.session.members import bot_name

    name = bot_name(args.bot) if args.name is None else args.name
    options = table_flags.options(args, name=name, is_bot=True)
    if args.give_up:
        return asyncio.run(_give_up(options))
    with bot_flags.prints_to_stderr():
        refused_chat.addHandler(logging.StreamHandler())
        try:
            bot = open_host(args.bot, args.time_limit)
        except BotError as error:
            raise UsageError(str(error)) from None
        last, fault = asyncio.run(_play(bot, options, args.pace or 0.0, args.time_limit))
    if fault:
        bot_flags.tell(f"mantis: {fault}")
    if last.phase is Phase.REFUSED:
        bot_flags.tell(f"mantis: {' '.join(last.notices)}")
    elif last.phase is Phase.PLAYING:
        bot_flags.tell(_("The game is saved. Mend the bot, and run the same command to resume."))
    if last.result is None:
        return FAILED
    if args.json:
        print(json.dumps(_summary(last, last.result)))
    else:
        _show(last, last.result)
    return FAILED if fault else EXIT_CODES[last.result.verdict]


async def _sit(options: Options) -> NetworkSeat:
    from mantis_p2p.errors import SeatError
    from mantis_p2p.session.network_seat import sit

    try:
        return await sit(options)
    except SeatError as error:
        raise UsageError(str(error)) from None


async def _give_up(options: Options) -> int:
    place = await _sit(options)
    if not place.resumed:
        await place.leave()
        raise UsageError(_("There is no unfinished game with this --name and --table."))
    await place.give_up()
    bot_flags.tell(_("The game is given up, and the table is free."))
    return 0


async def _play(
    bot: BotHost, options: Options, pace: float, time_limit: float
) -> tuple[Snapshot, BotError | None]:
    async with AsyncExitStack() as stack:
        stack.push_async_callback(bot.close)
        place = await _sit(options)
        stack.push_async_callback(place.leave)
        if place.resumed:
            bot_flags.tell(_("Resuming the unfinished game."))
        # A game that `mantis play` began may have left other bots in this seat's care.
        others = [drive(each.spec, each.sitting, pace, time_limit) for each in place.bots]
        jobs = (_report_progress(place), Driver(bot, place, pace).play(), *others)
        tasks: list[asyncio.Task[Any]] = [asyncio.create_task(job) for job in jobs]
        try:
            await asyncio.gather(*tasks)
        except BotError as fault:
            return place.snapshot, fault
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
        return place.snapshot, None


async def _report_progress(sitting: Seat) -> None:
    snapshot, lines_told = sitting.snapshot, 0
    told: list[str] = []
    while snapshot.phase is not Phase.REFUSED:
        holding = _what_holds(snapshot)
        for sentence in holding:
            if sentence not in told:
                bot_flags.tell(sentence)
        for line in snapshot.chat[lines_told:]:
            bot_flags.tell(f"{line.speaker.name}> {line.text}", "  ")
        if snapshot.phase is Phase.OVER:
            return
        told, lines_told = holding, len(snapshot.chat)
        snapshot = await sitting.changed(snapshot)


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


def _summary(last: Snapshot, result: Result) -> dict[str, Any]:
    view = last.view
    return {
        "game": result.game,
        "head": result.head,
        "outcome": result.outcome,
        "turns": view.turn if view else 0,
        "players": [player.name for player in last.players],
        "seat": view.seat if view else None,
        "role": view.role if view else None,
        "log": str(result.log) if result.log else None,
        "verdict": result.verdict,
        "culprit": result.culprit,
        "reason": result.reason,
        "check_words": last.check_words,
    }


def _show(last: Snapshot, result: Result) -> None:
    from mantis_p2p.ui.wording.terms import ending, role_name

    lines = []
    if last.view and result.outcome:
        lines.append(ending(result.outcome))
        for seat, player in enumerate(last.players):
            if role := last.view.role_of(seat):
                lines.append(f"  {sanitize(player.name)}: {role_name(role)}")
    lines.append(f"{result.verdict}: {sanitize(result.reason)}")
    if result.log:
        lines.append(_("Log: {path}").format(path=sanitize(str(result.log))))
    print("\n".join(lines))

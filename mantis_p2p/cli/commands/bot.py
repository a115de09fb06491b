"""`mantis bot`."""

import argparse
import asyncio
import json
import logging
from collections.abc import Callable
from contextlib import AsyncExitStack
from gettext import gettext as _
from typing import Any

from mantis_p2p.bots import BotError
from mantis_p2p.bots.hosting.driver import Driver, refused_chat
from mantis_p2p.bots.hosting.seated_bots import SeatedBots
from mantis_p2p.bots.loading import BotFactory
from mantis_p2p.cli import bot_flags, bot_output, table_flags
from mantis_p2p.cli.errors import EXIT_CODES, FAILED, UsageError
from mantis_p2p.seat import Phase, Result, Seat, Snapshot
from mantis_p2p.session.members import bot_name
from mantis_p2p.session.network_seat import sit
from mantis_p2p.session.options import Options
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.wording.giving_up import given_up
from mantis_p2p.ui.wording.terms import ending, role_name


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
    name = bot_name(args.bot) if args.name is None else args.name
    options = table_flags.options(args, name=name, is_bot=True)
    if args.give_up:
        return asyncio.run(_give_up(options))
    refused_chat.addHandler(logging.StreamHandler())
    with bot_output.to_stderr() as output:

        def show(last: Snapshot, result: Result) -> None:
            text = json.dumps(_summary(last, result)) if args.json else _in_words(last, result)
            print(text, file=output, flush=True)

        return asyncio.run(_play(args, options, show))


async def _give_up(options: Options) -> int:
    seat = await sit(options)
    if not seat.resumed:
        await seat.leave()
        raise UsageError(_("There is no unfinished game with this --name and --table."))
    for sentence in given_up(await seat.give_up()):
        bot_flags.tell(sentence)
    return 0


async def _play(
    args: argparse.Namespace, options: Options, show: Callable[[Snapshot, Result], None]
) -> int:
    pace = args.pace or 0.0
    others = SeatedBots(pace, args.time_limit)
    async with AsyncExitStack() as stack:
        try:
            host = await stack.enter_async_context(others.host(BotFactory.read(args.bot)))
        except BotError as error:
            raise UsageError(str(error)) from None
        seat = await sit(options)
        stack.push_async_callback(seat.leave)
        if seat.resumed:
            bot_flags.tell(_("Resuming the unfinished game."))
        reporting = asyncio.create_task(_report(seat, show))
        stack.callback(reporting.cancel)
        try:
            async with others.running():
                # A game that `mantis play` began may have left other bots in this seat's care.
                others.start(seat.bots, seat.bot_folder)
                await Driver(host, seat, pace).play()
                await others.finish()
        except BotError as error:
            bot_flags.tell(f"mantis: {error}")
            failed = True
        else:
            failed = False
        last = seat.snapshot
        if last.phase in (Phase.OVER, Phase.REFUSED):
            await reporting
        elif last.phase is Phase.PLAYING:
            bot_flags.tell(
                _("The game is saved. Mend the bot, and run the same command to resume.")
            )
    return FAILED if failed or not last.result else EXIT_CODES[last.result.verdict]


async def _report(seat: Seat, show: Callable[[Snapshot, Result], None]) -> None:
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
    bot_flags.tell(f"mantis: {' '.join(snapshot.notices)}")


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
    return result.summary() | {
        "turns": view.turn if view else 0,
        "players": [player.name for player in last.players],
        "seat": view.seat if view else None,
        "role": view.role if view else None,
        "log": str(result.log) if result.log else None,
        "check_words": last.check_words,
    }


def _in_words(last: Snapshot, result: Result) -> str:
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

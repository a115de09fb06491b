"""`mantis bot`."""

import argparse
import asyncio
import gc
import json
import logging
import math
from contextlib import AsyncExitStack
from dataclasses import replace
from gettext import gettext as _
from typing import TextIO

from mantis_p2p.bots import BotError
from mantis_p2p.bots.hosting.driver import Driver, refused_chat
from mantis_p2p.bots.hosting.host import BotHost
from mantis_p2p.bots.hosting.seated_bots import SeatedBots
from mantis_p2p.bots.loading import BotFactory
from mantis_p2p.cli import bot_flags, bot_output, bot_report, table_flags
from mantis_p2p.cli.errors import EXIT_CODES, FAILED, UsageError
from mantis_p2p.seat import Phase, Result, Snapshot
from mantis_p2p.session.members import bot_name
from mantis_p2p.session.network_seat import NetworkSeat, sit
from mantis_p2p.session.options import Options
from mantis_p2p.session.patience import kept_waiting
from mantis_p2p.storage.files import unused_name
from mantis_p2p.ui.wording.giving_up import given_up

RETRY = 5.0
"""Seconds before a bot with more games to play returns to a table that has turned it away."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    bot_flags.complete_as_a_bot(add("bot", metavar="BOT", help=bot_flags.bot_help()))
    table_flags.add_arguments(parser)
    add(
        "--games",
        metavar="N|forever",
        type=_number_of_games,
        help=_("play game after game, and print a line for each"),
    )
    add(
        "--patience",
        metavar="SECONDS",
        type=bot_flags.seconds_above_zero,
        help=_("give a game up when the others have kept the bot waiting this long"),
    )
    add(
        "--give-up",
        action="store_true",
        help=_("leave the table's unfinished game for good, and play none"),
    )
    bot_flags.add_arguments(parser)


def _number_of_games(text: str) -> float:
    if text == "forever":
        return math.inf
    if text.isdecimal() and float(text) > 0:
        return float(text)
    raise argparse.ArgumentTypeError(_("must be a whole number above zero, or forever"))


def run(args: argparse.Namespace) -> int:
    name = bot_name(args.bot) if args.name is None else args.name
    options = table_flags.options(args, name=name, is_bot=True)
    if args.give_up and (args.games or args.patience):
        raise UsageError(_("--give-up plays no game, so it takes no --games or --patience."))
    if args.give_up:
        return asyncio.run(_give_up(options))
    try:
        factory = BotFactory.read(args.bot)
    except BotError as error:
        raise UsageError(str(error)) from None
    refused_chat.addHandler(logging.StreamHandler())
    with bot_output.to_stderr() as output:
        return asyncio.run(_BotGames(factory, options, args, output).play())


async def _give_up(options: Options) -> int:
    seat = await sit(options)
    if not seat.resumed:
        await seat.leave()
        raise UsageError(_("There is no unfinished game with this --name and --table."))
    for sentence in given_up(await seat.give_up()):
        bot_flags.tell(sentence)
    return 0


class _BotGames:
    """Each game has a new bot and a new seat, so that no guest leaves anything behind."""

    def __init__(
        self, factory: BotFactory, options: Options, args: argparse.Namespace, output: TextIO
    ) -> None:
        self._factory, self._options, self._args, self._output = factory, options, args, output
        self._wanted: float = args.games or 1
        self._pace: float = args.pace or 0.0
        self._played = 0
        self._exit_codes = {0}

    async def play(self) -> int:
        """Returns the exit code."""
        refusal = ""
        while self._played < self._wanted:
            if (last := await self._one_game()) is None:
                return FAILED
            if self._played < self._wanted:
                gc.collect()  # a seat is a cycle, and left alone Python would let many pile up
            before, refusal = refusal, " ".join(last.notices) if last.phase is Phase.REFUSED else ""
            if refusal and not self._played:
                bot_flags.tell(f"mantis: {refusal}")
                return FAILED
            if refusal:  # others took the table between two of our games
                if refusal != before:
                    bot_flags.tell(f"{refusal} {_('The bot will keep trying.')}")
                await asyncio.sleep(RETRY)
        return FAILED if FAILED in self._exit_codes else max(self._exit_codes)

    async def _one_game(self) -> Snapshot | None:
        """Returns the last snapshot, or None if a bot has failed."""
        others = SeatedBots(self._pace, self._args.time_limit)
        async with AsyncExitStack() as stack:
            try:
                host = await stack.enter_async_context(others.host(self._factory))
            except BotError as error:
                raise UsageError(str(error)) from None
            seat = await sit(self._next_options())
            stack.push_async_callback(seat.leave)
            if seat.needs_code and self._wanted > 1:  # or the next game would be open to strangers
                raise UsageError(_("This table has a code, and a rematch needs it. Add --code."))
            if seat.resumed:
                bot_flags.tell(_("Resuming the unfinished game."))
            reporting = asyncio.create_task(bot_report.report(seat, self._show))
            stack.callback(reporting.cancel)
            try:
                async with others.running():
                    # A game that `mantis play` began may have left other bots in this seat's care.
                    others.start(seat.bots, seat.bot_folder)
                    await self._drive(host, seat)
                    await others.finish()
            except BotError as error:
                bot_flags.tell(f"mantis: {error}")
                failed = True
            else:
                failed = False
            last = seat.snapshot
            if last.result:
                await reporting
                self._exit_codes.add(EXIT_CODES[last.result.verdict])
            elif failed and last.phase is Phase.PLAYING:
                bot_flags.tell(
                    _("The game is saved. Mend the bot, and run the same command to resume.")
                )
        return None if failed else last

    def _next_options(self) -> Options:
        log = self._options.log
        return replace(self._options, log=unused_name(log) if log and self._played else log)

    async def _drive(self, host: BotHost, seat: NetworkSeat) -> None:
        """Until the game ends, or the bot's patience does."""
        patience = self._args.patience
        playing = asyncio.create_task(Driver(host, seat, self._pace).play())
        tasks: list[asyncio.Task[object]] = [playing]
        if patience:
            tasks.append(asyncio.create_task(kept_waiting(seat, patience)))
        try:
            done, _pending = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                task.result()  # raises what it raised
            if not (playing.done() or seat.snapshot.result):
                sentence = _("Giving the game up, after waiting {seconds:g} s for the others.")
                bot_flags.tell(sentence.format(seconds=patience))
                await seat.give_up()
            if seat.snapshot.result:  # there is none if the others backed out before the deal
                await playing
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    def _show(self, last: Snapshot, result: Result) -> None:
        self._played += 1
        if self._args.json:
            text = json.dumps(bot_report.summary(last, result))
        elif self._args.games:
            text = bot_report.in_one_line(self._played, last, result)
        else:
            text = bot_report.in_words(last, result)
        print(text, file=self._output, flush=True)

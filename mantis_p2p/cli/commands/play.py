"""`mantis play`."""

import argparse
from gettext import gettext as _

from mantis_p2p.cli import bot_flags, screen_flags, table_flags
from mantis_p2p.cli.errors import UsageError
from mantis_p2p.cli.menu_backend import TablesAndSaves
from mantis_p2p.cli.table_loop import TableLoop
from mantis_p2p.rules import WINS_WHEN
from mantis_p2p.storage.settings import read_settings
from mantis_p2p.ui.frontend import Frontend
from mantis_p2p.ui.main_menu import MainMenu


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--bots", metavar="N", type=int, choices=(0, 1, 2), help=_("fill this many seats with bots")
    )
    about = _("the bot that fills them: rookie, steady (the default), detective, or your own")
    bot_flags.complete_as_a_bot(add("--bot", metavar="BOT", help=about))
    about = _("practise this role against bots, or learn it with --tutorial")
    add("--role", choices=tuple(WINS_WHEN), help=about)
    add("--tutorial", action="store_true", help=_("learn the game in five minutes"))
    table_flags.add_arguments(parser)
    screen_flags.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    role = None if args.tutorial else args.role
    count = 1 if args.bots is None and (args.bot or role) else args.bots or 0
    if role and args.players == count + 1:
        args.players = None  # the bots fill the table, so no other laptop is wanted
    bot = args.bot or "steady"
    options = table_flags.options(args, bots=(bot,) * count, role=role)
    names_a_game = any(
        (options.bots, options.table, options.players, options.connect, options.code, options.port)
    )
    if args.tutorial and (names_a_game or options.pack or options.log):
        raise UsageError(_("The tutorial has its own table and cards, and keeps no log."))
    table_loop = TableLoop(bot, read_settings().pace if args.pace is None else args.pace)
    if args.bot:
        table_loop.check_bot()

    async def plan(frontend: Frontend) -> None:
        if args.tutorial:
            await table_loop.learn(frontend, options.name, args.role or "witness")
        elif names_a_game:
            await table_loop.play(frontend, options)
        else:
            await MainMenu(frontend, TablesAndSaves(frontend, table_loop, options)).run()

    return screen_flags.run_frontend(table_loop, args, plan)

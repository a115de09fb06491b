"""`mantis arena`."""

import argparse
import json
import shlex
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import closing
from gettext import gettext as _
from pathlib import Path

from mantis_p2p.bots import BotError
from mantis_p2p.bots.arena import debugging, workers
from mantis_p2p.bots.arena.batch import NotLoaded, Played
from mantis_p2p.bots.arena.plan import MOST_BOTS, ArenaPlan
from mantis_p2p.bots.arena.results import ROLES, Json, summarize
from mantis_p2p.bots.arena.tally import Tally
from mantis_p2p.bots.bot import TIME_LIMIT
from mantis_p2p.bots.loading import BotFactory
from mantis_p2p.cli import bot_flags, bot_output, pack_flags, run_flags
from mantis_p2p.cli.arena_tables import describe_game, describe_run
from mantis_p2p.cli.errors import FAILED, UsageError, about_file
from mantis_p2p.cli.progress import progress
from mantis_p2p.cli.run_flags import count
from mantis_p2p.rules import Pack
from mantis_p2p.storage import arena_games
from mantis_p2p.ui.text import sanitize


class _GameFailed(Exception):
    def __init__(self, played: Played) -> None:
        self.played = played


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    bot_flags.complete_as_a_bot(add("bots", metavar="BOT", nargs="+", help=bot_flags.bot_help()))
    add("--against", metavar="BOT", help=_("each BOT plays the same deals against this one"))
    add("--role", choices=ROLES, help=_("of the first BOT, or with --against of each"))
    add("--players", type=int, choices=(2, 3), help=_("seats (default: 3 for three bots, else 2)"))
    run_flags.add_arguments(parser)
    add("--save", metavar="FOLDER", type=Path, help=_("keep each game there, for `mantis replay`"))
    add("--game", metavar="N", type=count, help=_("play only this game, with whole tracebacks"))
    add("--pdb", action="store_true", help=_("with --game: open the debugger where a bot fails"))
    add("--cards", action="store_true", help=_("also show how each card did, in each role"))
    add("--scheduler", metavar="ADDRESS", help=_("play on this Dask cluster"))
    pack_flags.add_arguments(parser)
    bot_flags.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    pack = pack_flags.pack(args)
    with bot_output.to_stderr():
        plan = _plan(args, pack)
        folder = _made_folder(args.save) if args.save else Path()
        began = time.perf_counter()
        try:
            if args.game:
                tally, lines = _play_one(plan, args, folder)
            else:
                tally = _play_all(plan, args, folder)
        except (NotLoaded, workers.ClusterError, arena_games.BadArenaGame) as error:
            raise UsageError(str(error)) from None
        except BotError as error:
            bot_flags.tell(f"mantis: {error}")
            return FAILED
        except _GameFailed as failed:
            _explain(failed.played, plan, args)
            return FAILED
    report = summarize(plan, tally, time.perf_counter() - began) | {"game": args.game}
    if args.json:
        print(json.dumps(report))
        return 0
    if not args.game:
        lines = [*describe_run(report, args.cards), *_how_to_look(report, plan, args)]
    print("\n".join(lines).rstrip("\n"))
    return 0


def _plan(args: argparse.Namespace, pack: Pack) -> ArenaPlan:
    paired = args.against is not None
    specs = [*args.bots, args.against] if paired else args.bots
    if len(specs) > MOST_BOTS:
        raise UsageError(_("An arena takes at most {most} bots.").format(most=MOST_BOTS))
    if args.scheduler is not None and not args.scheduler.strip():
        raise UsageError(_("--scheduler needs the address of a Dask scheduler."))
    if args.pdb and not args.game:
        raise UsageError(_("--pdb needs --game."))
    try:
        factories = tuple(map(BotFactory.read, specs))
    except BotError as error:
        raise UsageError(str(error)) from None
    return ArenaPlan(
        factories,
        args.players or (3 if len(specs) == 3 and not paired else 2),
        args.seed,
        pack.encoded,
        args.time_limit,
        role=args.role,
        paired=paired,
        save=args.save is not None,
        cards=args.cards or args.json,
        hands=args.cards,
        command=_command(args),
    )


def _command(args: argparse.Namespace) -> str:
    """With every flag that a game can depend on. A bot can tell whether its notes are saved."""
    flags = {
        "--against": args.against,
        "--role": args.role,
        "--players": args.players,
        "--seed": args.seed or None,
        "--pack": args.pack,
        "--time-limit": None if args.time_limit == TIME_LIMIT else f"{args.time_limit:g}",
        "--save": args.save,
    }
    given = [word for pair in flags.items() if pair[1] is not None for word in pair]
    given += [word for module in args.modules for word in ("--with", module)]
    return _as_typed(["arena", *args.bots, *given])


def _as_typed(arguments: Sequence[object]) -> str:
    words = ["mantis", *map(str, arguments)]
    command = subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
    return command if command.isprintable() else sanitize(command)


def _made_folder(path: Path) -> Path:
    """Absolute, since a bot in this process may change the working folder."""
    if path.exists() and not path.is_dir():
        raise UsageError(_("--save needs a folder, and {path} is a file.").format(path=path))
    path.mkdir(parents=True, exist_ok=True)
    return path.absolute()


def _play_all(plan: ArenaPlan, args: argparse.Namespace, folder: Path) -> Tally:
    if args.scheduler:
        batches = workers.on_cluster(plan, args.games, args.scheduler, bot_flags.tell)
    else:
        batches = workers.on_cores(plan, args.games, run_flags.jobs(args))
    total, games = Tally(), args.games * plan.games_a_deal
    with closing(batches), progress(games) as advance:
        for played in batches:
            _take(played, folder)
            total.add(played.tally)
            advance(played.tally.games)
    return total


def _play_one(plan: ArenaPlan, args: argparse.Namespace, folder: Path) -> tuple[Tally, list[str]]:
    played, games = debugging.play_here(plan, args.game - 1, args.pdb)
    _take(played, folder)
    lines = [line for seating, game in games for line in describe_game(plan, seating, game)]
    return played.tally, lines + [_to_replay(args.save / name) for name in played.files]


def _take(played: Played, folder: Path) -> None:
    for name, data in played.files.items():
        try:
            arena_games.save(folder / name, data)
        except OSError as error:
            raise UsageError(about_file(folder / name, error)) from None
    if played.failure:
        raise _GameFailed(played)


def _explain(failed: Played, plan: ArenaPlan, args: argparse.Namespace) -> None:
    bot_flags.tell(f"mantis: {failed.failure}")
    if not args.game:
        words = _("To repeat it: {command}")
        print(words.format(command=plan.command_for(failed.end)), file=sys.stderr)
    if failed.failed_file:
        print(_to_replay(args.save / failed.failed_file), file=sys.stderr)


def _how_to_look(report: Json, plan: ArenaPlan, args: argparse.Namespace) -> list[str]:
    if not args.save:
        return [_("To look at game N, add: --game N --save FOLDER")]
    differences = report["differences"]
    numbers = differences[0]["first_worse"] if differences else report["bots"][0]["first_lost"]
    example = plan.seatings(min(numbers, default=1) - 1)[bool(differences)]
    return [_to_replay(args.save / plan.file_name(example))]


def _to_replay(path: Path) -> str:
    return _("To replay: {command}").format(command=_as_typed(["replay", path]))

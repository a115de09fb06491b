"""`mantis replay`."""

import argparse
import asyncio
import io
import sys
from gettext import gettext as _
from pathlib import Path

from mantis_p2p.bots.builtin.talk.replaying import suspicions
from mantis_p2p.cli import screen_flags
from mantis_p2p.cli.errors import UsageError, about_file
from mantis_p2p.storage.arena_games import ArenaGame
from mantis_p2p.storage.game_files import GameFile, open_game
from mantis_p2p.ui.fullscreen.app import App
from mantis_p2p.ui.fullscreen.replay import Replay
from mantis_p2p.ui.plain.console import Console
from mantis_p2p.ui.plain.replay import step_through
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.theme import Theme, has_terminal
from mantis_p2p.ui.wording.playback import TableTalk
from mantis_p2p.ui.wording.verification import no_replay, player_names


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "log", metavar="LOG", type=Path, help=_("the log of a game, or a game that the arena saved")
    )
    parser.add_argument(
        "--as", dest="player", metavar="NAME", help=_("show only what this player knew")
    )
    screen_flags.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    opened = _opened(args.log)
    source = opened.source
    talk = None
    if isinstance(source, ArenaGame):
        record, names, arena = source.record, list(map(sanitize, source.names)), source
    elif source.opened is None:
        raise UsageError(no_replay(source))
    else:
        record, names, arena = source.opened, player_names(source), None
        talk = TableTalk.of(source, suspicions(source))
    seat = None if args.player is None else _seat_of(args.player, names, opened)
    theme = screen_flags.chosen_theme(args)
    if not args.plain and has_terminal():
        try:
            asyncio.run(_show(Replay(record, names, seat, arena, talk), theme))
        except asyncio.CancelledError:  # the terminal has gone, or we were told to end
            raise KeyboardInterrupt from None
        return 0
    # With the output in a pager or a file, nobody at the keyboard would see a menu.
    asks = sys.stdin is not None and (args.plain or sys.stdout.isatty() or not sys.stdin.isatty())
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    step_through(record, names, seat, sys.stdin if asks else None, Console(theme), arena, talk)
    return 0


def _opened(path: Path) -> GameFile:
    try:
        return open_game(path)
    except OSError as error:
        raise UsageError(about_file(path, error)) from None
    except ValueError as error:
        raise UsageError(f"{path}: {error}") from None


async def _show(replay: Replay, theme: Theme) -> None:
    async with App(theme) as app:
        await app.show(replay)


def _seat_of(wanted: str, shown: list[str], opened: GameFile) -> int:
    """A name as the replay shows it, or else as its player typed it, if that fits only one."""
    for names in (shown, list(map(sanitize, opened.names))):
        for spelling in (str, str.casefold):
            spelt = [spelling(name.strip()) for name in names]
            if spelt.count(typed := spelling(sanitize(wanted).strip())) == 1:
                return spelt.index(typed)
    message = _("Nobody in this game is called “{name}”. The players: {names}.")
    raise UsageError(message.format(name=sanitize(wanted).strip(), names=", ".join(shown)))

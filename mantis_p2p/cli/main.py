"""The `mantis` command. Only the module of the command that was asked for is loaded."""

import argparse
import gc
import sys
from collections.abc import Sequence
from gettext import gettext as _
from importlib import import_module
from typing import NoReturn

from mantis_p2p import __version__
from mantis_p2p.cli import language, streams
from mantis_p2p.cli.errors import UsageError, about_file, complain
from mantis_p2p.errors import PackError, SeatError

INTERRUPTED, PIPE_CLOSED = 130, 141
_GENERAL_FLAGS = ("-h", "--help", "--version")


def _commands() -> dict[str, str]:
    return {
        "play": _("open the main menu, or sit at a table (the default)"),
        "bot": _("seat a bot at a table, with no screen"),
        "tables": _("list the live tables nearby"),
        "watch": _("follow a game as a spectator"),
        "verify": _("check a log and explain the verdict"),
        "replay": _("step through a finished game with every secret shown"),
        "export": _("write games as rows, for a spreadsheet or a script"),
        "stats": _("show your record, in all and against each opponent"),
        "arena": _("play many games between bots, and rate them"),
        "cards": _("list, check or export a pack of cards"),
        "balance": _("compare how a pack plays with the standard one"),
        "doctor": _("say why peers may not be finding each other"),
        "completion": _("print a completion script for your shell"),
    }


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(
            _("{problem} (see `{usage} --help`)").format(problem=message, usage=self.prog)
        )


def build_parser(loaded: Sequence[str] | None = None) -> argparse.ArgumentParser:
    """The parser, with the flags of the `loaded` commands, or of them all."""
    description = _("Mantis Falls for two or three players on a LAN, with no host to trust.")
    parser = _Parser(prog="mantis", description=description, allow_abbrev=False)
    about = _("show program's version number and exit")  # Python 3.11 leaves its own in English
    parser.add_argument("--version", action="version", version=f"mantis {__version__}", help=about)
    _add_language_flag(parser)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, summary in _commands().items():
        # No abbreviations: a flag added later must not break a script that relied on one.
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        _add_language_flag(command)
        if loaded is None or name in loaded:
            module = import_module(f"mantis_p2p.cli.commands.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser


def _add_language_flag(parser: argparse.ArgumentParser) -> None:
    about = _("the language (default: the main menu's setting, or the locale's)")
    parser.add_argument(language.FLAG, choices=language.LANGUAGES, help=about)


def main(argv: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if argv is None else argv
    gc.set_threshold(10_000)  # or a tenth of each launch goes on searching new modules for garbage
    streams.prepare()
    language.speak(arguments)
    try:
        status = _run(arguments)
        sys.stdout.flush()
    except (UsageError, PackError, SeatError) as error:
        return complain(str(error))
    except OSError as error:
        if streams.is_closed_pipe(error):
            return PIPE_CLOSED
        return complain(about_file(error.filename, error))
    except KeyboardInterrupt:
        return INTERRUPTED
    finally:
        streams.drop_unwritable()
    return status


def _run(arguments: Sequence[str]) -> int:
    command = next(iter(language.after_flag(arguments)), None)
    if command is None or (command.startswith("-") and command not in _GENERAL_FLAGS):
        command, arguments = "play", ["play", *arguments]
    args = build_parser([command]).parse_args(arguments)
    gc.freeze()  # what is loaded by now stays, so no search for garbage need look at it again
    status: int = args.run(args)
    return status

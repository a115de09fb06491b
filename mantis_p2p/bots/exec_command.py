"""From what follows `exec:` to a program and its arguments. No shell is involved."""

import os
import shlex
import shutil
import sys
from gettext import gettext as _
from pathlib import Path

from mantis_p2p.bots.bot import BotError

_WINDOWS_PROGRAMS = (".com", ".exe", ".bat", ".cmd")
"""All that Windows starts without a shell. It calls every file executable, and PATHEXT has .js."""


def command_words(command: str, folder: Path) -> list[str]:
    """Paths are read as a Python bot's is: from `folder`, with `~`, and with no need for `./`."""
    if not folder.is_dir():
        message = _("The folder {path}, in which its game began, has gone.")
        raise BotError(message.format(path=folder))
    name, *arguments = _words(command, folder)
    return [_find_program(os.path.expanduser(name), folder), *map(_from_home, arguments)]


def names_a_file_in(folder: Path, command: str) -> bool:
    words = _words(command, folder)
    return any(os.path.isfile(folder / word) for word in words if not os.path.isabs(word))


def _words(command: str, folder: Path) -> list[str]:
    """A path that stands alone needs no quotes, whatever spaces or apostrophes it has."""
    return [command] if os.path.isfile(folder / os.path.expanduser(command)) else _split(command)


def _split(command: str) -> list[str]:
    reader = shlex.shlex(command, posix=True)
    reader.whitespace_split, reader.commenters = True, ""
    if sys.platform == "win32":
        reader.escape = ""  # a backslash is part of a path
    try:
        words = list(reader)
    except ValueError as error:
        raise BotError(_("Its command cannot be read: {error}.").format(error=error)) from None
    if not words:
        raise BotError(_("A command must follow exec:, as in exec:./my-bot."))
    return words


def _from_home(argument: str) -> str:
    """An argument need not be a path, so `~` counts only if it leads to something."""
    path = os.path.expanduser(argument)
    return path if os.path.exists(path) else argument


def _find_program(name: str, folder: Path) -> str:
    """`shutil.which` alone would look in our own working folder."""
    # As in a shell, a file here does not hide an installed program, except on Windows.
    places, endings = [*os.get_exec_path(), ""], [""]
    if sys.platform == "win32":
        places = ["", *places]
        endings = [""] if name.lower().endswith(_WINDOWS_PROGRAMS) else [*_WINDOWS_PROGRAMS]
    if has_path := bool(os.path.dirname(name)):
        places = [""]
    for place in places:
        for ending in endings:
            if program := shutil.which(str(folder / place / (name + ending))):
                return program
    if os.path.isfile(folder / name):
        message = _(
            "The file {name} cannot be run. Make it executable, or put its interpreter first, "
            "as in exec:node bot.js."
        )
        raise BotError(message.format(name=folder / name))
    message = _("The program {name} was not found, or cannot be run.")
    raise BotError(message.format(name=folder / name if has_path else name))

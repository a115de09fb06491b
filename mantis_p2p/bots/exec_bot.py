"""`exec:` bots: a program in any language that speaks JSON lines."""

from __future__ import annotations

import json
import os
import shlex
import shutil
import subprocess
import sys
import weakref
from contextlib import suppress
from gettext import gettext as _
from pathlib import Path
from typing import IO, cast

from mantis_p2p.bots import json_messages
from mantis_p2p.bots.bot import Bot, BotError
from mantis_p2p.bots.process_tree import ProcessTree, start_program
from mantis_p2p.errors import in_words
from mantis_p2p.rules import Decision, Happening, HappeningKind, Option, View

VERSION = 1
MAX_LINE = 64 * 1024

_TIME_TO_EXIT = 0.5
_QUOTED = 80


class ExecBot(Bot):
    """One process for one seat of one game. It starts when there is first something to tell it."""

    def __init__(self, command: str, folder: Path | None = None) -> None:
        """The program is looked for, and run, as if its command were typed in `folder`."""
        name, *arguments = _split(command)
        self._words = [_find_program(name, folder or Path.cwd()), *arguments]
        self._folder = folder
        self._process: subprocess.Popen[bytes] | None = None

    def decide(self, view: View, decision: Decision) -> Option:
        self._send(json_messages.decision(view, decision))
        while True:
            line, answer = self._receive()
            asides = {"say": self.say, "note": self.note}
            given = [key for key in asides if isinstance(answer.get(key), str)]
            for key in given:
                asides[key](answer[key])
            if given and "choose" not in answer:
                continue
            index = answer.get("choose")
            if type(index) is int and 0 <= index < len(decision.options):
                return decision.options[index]
            message = _('It answered {line}, but "choose" must be a whole number from 0 to {last}.')
            raise BotError(message.format(line=line, last=len(decision.options) - 1))

    def hear(self, view: View, happening: Happening) -> None:
        self._send(json_messages.happening(view, happening))
        if happening.kind == HappeningKind.END:
            self._send(json_messages.ending(view))

    def hear_chat(self, speaker: str, text: str) -> None:
        self._send({"type": "chat", "speaker": speaker, "text": text})

    def close(self) -> None:
        if process := self._process:
            with suppress(OSError):
                cast(IO[bytes], process.stdin).close()
            with suppress(subprocess.TimeoutExpired):
                process.wait(_TIME_TO_EXIT)
            self._abort()
            cast(IO[bytes], process.stdout).close()

    def _abort(self) -> None:
        if self._process:
            self._end()

    def _started(self) -> subprocess.Popen[bytes]:
        if self._process is None:
            try:
                process, tree = start_program(self._words, self._folder)
            except OSError as error:
                message = _("It could not be started: {error}.")
                raise BotError(message.format(error=in_words(error))) from None
            self._end = weakref.finalize(self, _kill, process, tree)
            self._process = process
            self._send({"type": "hello", "version": VERSION, "seed": self.rng.getrandbits(32)})
        return self._process

    def _send(self, message: json_messages.Json) -> None:
        pipe = cast(IO[bytes], self._started().stdin)
        with suppress(OSError):  # if it has gone, that shows when its answer is next needed
            pipe.write(json.dumps(message).encode() + b"\n")
            pipe.flush()

    def _receive(self) -> tuple[str, json_messages.Json]:
        process, line = self._started(), b""
        while not line.strip():
            line = cast(IO[bytes], process.stdout).readline(MAX_LINE + 1)
            if not line:
                raise _gone(process)
            if len(line) > MAX_LINE:
                message = _("It wrote a line of more than {size} kB.")
                raise BotError(message.format(size=MAX_LINE // 1024))
        quoted = repr(line.decode(errors="replace").strip()[:_QUOTED])
        with suppress(ValueError, RecursionError):
            if isinstance(answer := json.loads(line), dict):
                return quoted, answer
        message = _("It wrote {line}, which is not a JSON object. Notes belong on standard error.")
        raise BotError(message.format(line=quoted))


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


def _find_program(name: str, folder: Path) -> str:
    """`shutil.which` alone would look in our own working folder."""
    if not folder.is_dir():
        message = _("The folder {path}, in which its game began, has gone.")
        raise BotError(message.format(path=folder))
    places, endings = os.get_exec_path(), [""]
    if sys.platform == "win32":
        places, endings = ["", *places], [*os.environ.get("PATHEXT", ".EXE").split(";"), ""]
    if has_path := bool(os.path.dirname(name)):
        places = [""]
    for place in places:
        for ending in endings:
            if program := shutil.which(str(folder / place / (name + ending))):
                return program
    message = _("The program {name} was not found, or cannot be run.")
    raise BotError(message.format(name=folder / name if has_path else name))


def _gone(process: subprocess.Popen[bytes]) -> BotError:
    try:
        status = process.wait(_TIME_TO_EXIT * 10)
    except subprocess.TimeoutExpired:
        return BotError(_("It closed its output without answering."))
    return BotError(_("It exited with status {status} without answering.").format(status=status))


def _kill(process: subprocess.Popen[bytes], tree: ProcessTree) -> None:
    tree.kill()
    process.wait()

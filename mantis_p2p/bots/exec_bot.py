"""`exec:` bots: a program in any language that speaks JSON lines."""

from __future__ import annotations

import json
import subprocess
import weakref
from contextlib import suppress
from gettext import gettext as _
from pathlib import Path
from typing import IO, cast

from mantis_p2p.bots import json_messages
from mantis_p2p.bots.bot import Bot, BotError
from mantis_p2p.bots.exec_command import command_words, names_a_file_in
from mantis_p2p.bots.process_tree import ProcessTree, start_program
from mantis_p2p.errors import in_words
from mantis_p2p.rules import Decision, Happening, HappeningKind, Option, View
from mantis_p2p.talk import Statement

VERSION = 1
MAX_LINE = 64 * 1024

_TIME_TO_EXIT = 0.5
_QUOTED = 80


class ExecBot(Bot):
    """One process for one seat of one game. It starts when there is first something to tell it."""

    def __init__(
        self, command: str, folder: Path | None = None, named_in: Path | None = None
    ) -> None:
        """The program is looked for, and run, as if its command were typed in `folder`.

        By default that is `named_in` if its files are there, or else the working folder.
        """
        if folder is None and named_in and names_a_file_in(named_in, command):
            folder = named_in
        self._words = command_words(command, folder or Path.cwd())
        self._folder = folder
        self._process: subprocess.Popen[bytes] | None = None
        self._has_pack = False
        self._has_asked = False
        self._is_awaited = False

    def decide(self, view: View, decision: Decision) -> Option:
        self._tell(view, json_messages.decision(view, decision))
        while True:
            line, answer = self._receive()
            asides = {"say": self.say, "note": self.note}
            given = [key for key in asides if isinstance(answer.get(key), str)]
            for key in given:
                asides[key](answer[key])
            if answer.get("state") is not None:
                self._state_from(line, answer["state"], view)
                given.append("state")
            if "ask" in answer and "choose" not in answer:
                self._reply(line, answer, view, decision)
                continue
            if given and "choose" not in answer:
                continue
            index = answer.get("choose")
            if type(index) is int and 0 <= index < len(decision.options):
                self._has_asked = False
                return decision.options[index]
            message = _('It answered {line}, but "choose" must be a whole number from 0 to {last}.')
            raise BotError(message.format(line=line, last=len(decision.options) - 1))

    def hear(self, view: View, happening: Happening) -> None:
        self._tell(view, json_messages.happening(view, happening))
        if happening.kind == HappeningKind.END:
            self._send(json_messages.ending(view))

    def hear_chat(self, speaker: str, text: str) -> None:
        self._send({"type": "chat", "speaker": speaker, "text": text})

    def hear_statement(self, view: View, seat: int, statement: Statement) -> None:
        self._tell(view, json_messages.statement(view, seat, statement))

    def close(self) -> None:
        if process := self._process:
            with suppress(OSError):
                cast(IO[bytes], process.stdin).close()
            with suppress(subprocess.TimeoutExpired):
                process.wait(_TIME_TO_EXIT)
            self._abort()
            cast(IO[bytes], process.stdout).close()

    def why_slow(self) -> str:
        """What its author should look at, if the call in progress has run out of time."""
        hints = []
        if self._is_awaited:
            hints.append(_("Does it end each line with a newline, and then flush its output?"))
        if self._has_asked:
            hints.append(_("The play-outs that it asks for count towards the limit."))
        return " ".join(hints) or _("It must go on reading its input between its decisions.")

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
            self._seed = self.rng.getrandbits(32)
            self._send({"type": "hello", "version": VERSION, "seed": self._seed})
        return self._process

    def _state_from(self, line: str, fields: object, view: View) -> None:
        try:
            self.state(json_messages.read_statement(view, fields))
        except ValueError as error:
            message = _("It cannot state {statement}. {problem}")
            raise BotError(message.format(statement=line, problem=error)) from None

    def _reply(
        self, line: str, request: json_messages.Json, view: View, decision: Decision
    ) -> None:
        # With `steady`, measured at a tenth of importing the bots, and most programs ask nothing.
        from mantis_p2p.bots.exec_requests import BadRequest, reply

        self._has_asked = True
        try:
            self._send(reply(request, view, decision, self._seed))
        except BadRequest as error:
            message = _("Its request {line} cannot be met. {problem}")
            raise BotError(message.format(line=line, problem=error)) from None

    def _tell(self, view: View, message: json_messages.Json) -> None:
        """The pack is known only once there is a view, which chat may come before."""
        if not self._has_pack:
            self._has_pack = True
            self._send(json_messages.whole_pack(view.pack))
        self._send(message)

    def _send(self, message: json_messages.Json) -> None:
        pipe = cast(IO[bytes], self._started().stdin)
        with suppress(OSError):  # if it has gone, that shows when its answer is next needed
            pipe.write(json.dumps(message).encode() + b"\n")
            pipe.flush()

    def _receive(self) -> tuple[str, json_messages.Json]:
        process, line = self._started(), b""
        while not line.strip():
            self._is_awaited = True
            line = cast(IO[bytes], process.stdout).readline(MAX_LINE + 1)
            self._is_awaited = False
            if not line:
                raise _gone(process)
            if len(line) > MAX_LINE:
                message = _("It wrote a line of more than {size} kB.")
                raise BotError(message.format(size=MAX_LINE // 1024))
        quoted = repr(line.decode(errors="replace").strip()[:_QUOTED])
        try:
            text = line.decode("utf-8-sig")  # some Windows runtimes begin with a byte order mark
        except UnicodeDecodeError:
            message = _("It wrote {line}, which is not UTF-8. Lines are UTF-8 on every system.")
            raise BotError(message.format(line=quoted)) from None
        with suppress(ValueError, RecursionError):
            if isinstance(answer := json.loads(text), dict):
                return quoted, answer
        message = _("It wrote {line}, which is not a JSON object. Notes belong on standard error.")
        raise BotError(message.format(line=quoted))


def _gone(process: subprocess.Popen[bytes]) -> BotError:
    try:
        status = process.wait(_TIME_TO_EXIT * 10)
    except subprocess.TimeoutExpired:
        return BotError(_("It closed its output without answering."))
    return BotError(_("It exited with status {status} without answering.").format(status=status))


def _kill(process: subprocess.Popen[bytes], tree: ProcessTree) -> None:
    tree.kill()
    process.wait()

"""Sentences that point a bot's author at the line of theirs that went wrong."""

from __future__ import annotations

import inspect
import os
import reprlib
import sys
import sysconfig
import traceback
from collections.abc import Iterable
from enum import StrEnum, auto
from gettext import gettext as _
from pathlib import Path
from types import CodeType, FrameType
from typing import NamedTuple

from mantis_p2p.bots.bot import Bot, BotError
from mantis_p2p.rules import Decision, View

Frames = Iterable[tuple[FrameType, int]]
"""Frames and their line numbers, the outermost first."""

_LONGEST = 300
_ADAPTERS = ("mantis_p2p.bots.bot", "mantis_p2p.bots.exec_bot")
_PACKAGE = str(Path(__file__).parents[1])


class Method(StrEnum):
    """The methods that a bot may define, to be named in a message."""

    INIT = "__init__"
    DECIDE = auto()
    HEAR = auto()
    HEAR_CHAT = auto()
    HEAR_STATEMENT = auto()
    CLOSE = auto()


class Call(NamedTuple):
    """What a bot was asked to do."""

    method: Method
    decision: str = ""
    turn: int = 0

    @classmethod
    def to_move(cls, view: View) -> Call:
        return cls(Method.DECIDE, view.ask.kind if view.ask else "", view.turn)

    def failed(self, bot: str) -> str:
        if self.decision:
            message = _('The bot {bot} failed at the decision "{kind}" of turn {turn}.')
            return message.format(bot=bot, kind=self.decision, turn=self.turn)
        return _("The bot {bot} failed in {method}().").format(bot=bot, method=self.method)


def name_of(bot: Bot) -> str:
    return str(vars(bot).get("_spec") or type(bot).__name__)


def file_of(bot: Bot | type[Bot], method: Method) -> str | None:
    code = _code(bot, method)
    return code.co_filename if code else None


def _code(bot: Bot | type[Bot], method: Method) -> CodeType | None:
    function = inspect.unwrap(getattr(bot, method))
    is_ours = getattr(function, "__module__", None) in _ADAPTERS
    return None if is_ours else getattr(function, "__code__", None)


def own_line(frames: Frames, file: str | None) -> str | None:
    """The innermost line in the bot's file, or in a module of its author's that it calls."""
    libraries = (_PACKAGE, "<frozen", *map(sysconfig.get_path, ("stdlib", "purelib", "platlib")))
    found = None
    for frame, line in frames:
        name = frame.f_code.co_filename
        if name == file or (found and not name.startswith(libraries)):
            found = f"{name}:{line}"
    return found


def first_line(bot: Bot, method: Method) -> str | None:
    """Where a method begins, for a fault that leaves no frame to point at."""
    code = _code(bot, method)
    return f"{code.co_filename}:{code.co_firstlineno}" if code else None


def running_in(thread: int) -> list[tuple[FrameType, int]]:
    frame = sys._current_frames().get(thread)
    return list(traceback.walk_stack(frame))[::-1] if frame else []


def failure(where: str | None, what: str, problem: str) -> BotError:
    return BotError(f"{where}: {what} {problem}" if where else f"{what} {problem}")


def not_loaded(bot: str) -> str:
    return _("The bot {bot} could not be loaded.").format(bot=bot)


def changed_view(bot: str, view: View) -> BotError:
    """Legal options make an illegal move only if the view that they came from was changed."""
    what = Call.to_move(view).failed(bot)
    return failure(None, what, _("It changed its view. To try a move, use view.sample(rng)."))


def raised(error: BaseException) -> str:
    if isinstance(error, BotError):
        return str(error)
    told = error.msg if isinstance(error, SyntaxError) else str(error)
    text = f"{type(error).__name__}: {told}" if told else type(error).__name__
    return _("It raised {error}").format(error=text[:_LONGEST])


def where_raised(error: BaseException, file: str | None) -> str | None:
    if isinstance(error, SyntaxError) and error.lineno and os.path.isabs(error.filename or ""):
        return f"{error.filename}:{error.lineno}"
    return own_line(traceback.walk_tb(error.__traceback__), file)


def illegal(answer: object, decision: Decision) -> str:
    short = reprlib.Repr()
    short.maxother = _LONGEST
    kinds = ", ".join(dict.fromkeys(option.kind for option in decision.options))
    message = _("It returned {answer}, which is not one of decision.options ({kinds}).")
    return message.format(answer=short.repr(answer), kinds=kinds)


def too_slow(seconds: float) -> str:
    message = _("It took longer than the time limit of {seconds:g} s (see --time-limit).")
    return message.format(seconds=seconds)

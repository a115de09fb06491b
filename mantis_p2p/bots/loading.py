"""From what a user types as BOT to a bot."""

from __future__ import annotations

import hashlib
import os
import sys
import traceback
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from functools import cache
from gettext import gettext as _
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from random import Random
from types import ModuleType

from mantis_p2p.bots import faults, imports
from mantis_p2p.bots.bot import Bot, BotError
from mantis_p2p.bots.exec_bot import ExecBot
from mantis_p2p.bots.faults import Method
from mantis_p2p.errors import in_words

BUILT_IN = {
    "random": "mantis_p2p.bots.bot:RandomBot",
    "rookie": "mantis_p2p.bots.builtin.rookie:Rookie",
    "steady": "mantis_p2p.bots.builtin.steady:Steady",
    "detective": "mantis_p2p.bots.builtin.detective:Detective",
}
MAX_BOT_BYTES = 8 * 1024 * 1024


@dataclass(frozen=True)
class BotFactory:
    """All that another process needs to make a bot: a file travels as its text."""

    spec: str
    folder: Path | None = None
    """What `spec` is relative to, if not the working folder of whoever makes the bot."""
    path: str = ""
    source: bytes = b""
    class_name: str = ""
    named_in: Path | None = None
    """The working folder of whoever named an `exec:` bot. A cluster's worker may lack it."""

    @classmethod
    def read(cls, spec: str, folder: Path | None = None) -> BotFactory:
        """Understand a BOT without running any of it."""
        if spec in BUILT_IN:
            return cls(spec, folder)
        if spec.startswith("exec:"):
            return cls(spec, folder, named_in=None if folder else Path.cwd())
        before, _colon, after = spec.rpartition(":")
        if before.endswith(".py") and after.isidentifier():
            return cls(spec, folder, *_read_file(before, folder), after)
        if spec.endswith(".py") or os.path.isfile(_within(folder, spec)):
            return cls(spec, folder, *_read_file(spec, folder))
        if after.isidentifier() and all(part.isidentifier() for part in before.split(".")):
            return cls(spec, folder)
        message = _(
            "There is no bot {spec}. A bot is random, rookie, steady, detective, a Python file, "
            "module:Class or exec:COMMAND."
        )
        raise BotError(message.format(spec=repr(spec)))

    @property
    def is_users_python(self) -> bool:
        return self.spec not in BUILT_IN and not self.spec.startswith("exec:")

    def make(self, seed: int | str | None = None) -> Bot:
        """A new instance, whose `rng` is ready before its `__init__` runs."""
        file: str | None = self.path
        folder = self._import_folder()
        try:
            if self.spec.startswith("exec:"):
                bot: Bot = ExecBot(self.spec.removeprefix("exec:"), self.folder, self.named_in)
            else:
                if folder and self.folder:
                    _prefer_to_working_folder(self.folder)
                with imports.loading_from(folder) if folder else nullcontext():
                    kind = _find_class(self)
                    if folder:
                        file = file or faults.file_of(kind, Method.INIT)
                    bot = kind.__new__(kind)
                    if seed is not None:
                        bot.rng = Random(seed)
                    kind.__init__(bot)
        except (Exception, SystemExit) as error:
            file = file or _first_import(traceback.walk_tb(error.__traceback__))
            where = faults.where_raised(error, file)
            raise self._failure(where, faults.raised(error)) from error
        vars(bot).update(_spec=self.spec, _import_folder=folder)
        return bot

    def hung(self, thread: int, seconds: float) -> BotError:
        frames = faults.running_in(thread)
        where = faults.own_line(frames, self.path or _first_import(frames))
        return self._failure(where, faults.too_slow(seconds))

    def _import_folder(self) -> str | None:
        if not self.is_users_python:
            return None
        return os.path.dirname(self.path) or str(self.folder or Path.cwd())

    def _failure(self, where: str | None, problem: str) -> BotError:
        return faults.failure(where, faults.not_loaded(self.spec), problem)


def load(spec: str) -> Bot:
    """A new bot, for one seat of one game. Raises `BotError`."""
    return BotFactory.read(spec).make()


def forget_bots() -> None:
    """For a process that outlives a run: the next one must see what was edited in between."""
    _find_class.cache_clear()
    imports.forget()


def move_to(folder: Path) -> None:
    """Make it the working folder, and import nothing more from the one that is left."""
    if folder != (left := Path.cwd()):
        sys.path[:] = [
            str(folder) if Path(entry).absolute() == left else entry for entry in sys.path
        ]
        with suppress(OSError):  # if it has gone, a bot that needs it fails to load
            os.chdir(folder)


def _within(folder: Path | None, name: str) -> str:
    return os.path.join(folder or "", os.path.expanduser(name))


def _read_file(name: str, folder: Path | None) -> tuple[str, bytes]:
    path = _within(folder, name)
    try:
        with open(path, "rb") as file:
            source = file.read(MAX_BOT_BYTES + 1)
    except OSError as error:
        message = _("The bot {path} cannot be read: {error}.")
        raise BotError(message.format(path=path, error=in_words(error))) from None
    if len(source) > MAX_BOT_BYTES:
        message = _("The bot {path} is larger than {size} MB.")
        raise BotError(message.format(path=path, size=MAX_BOT_BYTES >> 20))
    return os.path.abspath(path), source


@cache
def _find_class(factory: BotFactory) -> type[Bot]:
    if factory.path:
        module, name = _run_file(factory.path, factory.source), factory.class_name
    else:
        module_name, name = BUILT_IN.get(factory.spec, factory.spec).split(":")
        if factory.spec not in BUILT_IN:
            package = module_name.partition(".")[0]
            if not (package in sys.modules or find_spec(package)):
                message = _("No module named {name} is installed, or is in {path}.")
                raise BotError(message.format(name=repr(package), path=imports.current()))
        module = import_module(module_name)
    if not name:
        return _only_bot(module)
    found = getattr(module, name, None)
    if not (isinstance(found, type) and issubclass(found, Bot) and found.decide is not Bot.decide):
        message = _("It has no subclass of Bot named {name} with a method decide.")
        raise BotError(message.format(name=name))
    return found


def _run_file(path: str, source: bytes) -> ModuleType:
    # Under a name of its own, so that a bot in random.py does not become the module `random`.
    module = ModuleType("mantis_bot_" + hashlib.sha256(os.fsencode(path) + source).hexdigest()[:16])
    module.__file__ = path
    sys.modules[module.__name__] = module
    exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    return module


def _prefer_to_working_folder(folder: Path) -> None:
    """For a script's process, whose working folder is not ours to change."""
    entries = [Path(entry).absolute() for entry in sys.path]
    if Path.cwd() in entries and folder not in entries:
        sys.path.insert(entries.index(Path.cwd()), str(folder))


def _only_bot(module: ModuleType) -> type[Bot]:
    """The bot that a file defines. Base classes and private helpers do not count."""
    own = {
        value: None
        for value in vars(module).values()
        if isinstance(value, type)
        and issubclass(value, Bot)
        and value.__module__ == module.__name__
        and value.decide is not Bot.decide
    }
    bots = [bot for bot in own if not any(bot in other.__mro__[1:] for other in own)]
    bots = [bot for bot in bots if not bot.__name__.startswith("_")] or bots
    if not bots:
        raise BotError(_("It defines no subclass of mantis_p2p.Bot with a method decide."))
    if len(bots) > 1:
        message = _("It defines several bots: {names}. Name one, as in {example}.")
        names = [bot.__name__ for bot in bots]
        example = f"{Path(str(module.__file__)).name}:{names[0]}"
        raise BotError(message.format(names=", ".join(names), example=example))
    return bots[0]


def _first_import(frames: faults.Frames) -> str | None:
    codes = (frame.f_code for frame, _line in frames)
    return next((code.co_filename for code in codes if code.co_name == "<module>"), None)

"""The built-in bots of the first release, taken from git history and run on today's engine."""

import sys
from functools import cache
from importlib import import_module
from pathlib import Path
from subprocess import check_output
from tempfile import TemporaryDirectory

from mantis_p2p.bots import Bot
from scripts.install_released import RELEASED

_FOLDER = "mantis_p2p/bots/builtin"
_PACKAGE = "released_bots"
_RENAMED = {
    "mantis_p2p.bots.builtin": _PACKAGE,
    "do in effects.ON_A_PLAYER": "effects.EFFECTS[do].on_a_player",
}


def released(name: str) -> Bot:
    """`name` is "steady" or "detective"."""
    _unpacked()
    return getattr(import_module(f"{_PACKAGE}.{name}"), name.title())()


@cache
def _unpacked() -> TemporaryDirectory:
    def git(*arguments: str) -> str:
        return check_output(["git", *arguments], cwd=Path(__file__).parents[2], encoding="utf-8")

    scratch = TemporaryDirectory()
    (package := Path(scratch.name, _PACKAGE)).mkdir()
    for name in git("ls-tree", "--name-only", f"{RELEASED}:{_FOLDER}").split():
        text = git("show", f"{RELEASED}:{_FOLDER}/{name}")
        for old, new in _RENAMED.items():
            text = text.replace(old, new)
        (package / name).write_text(text, encoding="utf-8")
    sys.path.append(scratch.name)
    return scratch

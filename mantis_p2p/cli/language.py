"""Choosing the language. All text goes through gettext's global domain, which is bound here."""

import gettext
import locale
import os
from collections.abc import Sequence
from pathlib import Path

LANGUAGES = ("en", "cs")
DOMAIN = "mantis"
CATALOGUES = Path(__file__).parents[1] / "locale"


def speak(arguments: Sequence[str]) -> None:
    """Follow `--lang`, or else the locale. This runs before parsing, so that errors follow too."""
    gettext.bindtextdomain(DOMAIN, CATALOGUES)
    gettext.textdomain(DOMAIN)
    if language := _asked_for(arguments) or _of_windows():
        os.environ["LANGUAGE"] = language


def _asked_for(arguments: Sequence[str]) -> str | None:
    for flag, following in zip(arguments, [*arguments[1:], ""], strict=False):
        name, equals, value = flag.partition("=")
        if name == "--lang":
            return value if equals else following
    return None


def _of_windows() -> str | None:
    """Windows keeps the locale out of the environment, where gettext looks."""
    if os.name != "nt" or os.environ.keys() & {"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"}:
        return None
    name = locale.getlocale()[0] or ""
    return "cs" if name.lower().startswith(("cs", "czech")) else None

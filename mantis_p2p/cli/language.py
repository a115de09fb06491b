"""Choosing the language. All text goes through gettext's global domain, which is bound here."""

import gettext
import locale
import os
import re
import sys
from collections.abc import Sequence
from itertools import pairwise, takewhile
from pathlib import Path

from mantis_p2p.storage.settings import read_settings

if sys.platform == "win32":
    import ctypes

FLAG = "--lang"
LANGUAGE_NAMES = {"en": "English", "cs": "Čeština"}
LANGUAGES = tuple(LANGUAGE_NAMES)
DOMAIN = "mantis"
CATALOGUES = Path(__file__).parents[1] / "locale"
_READ_BY_GETTEXT = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


def speak(arguments: Sequence[str]) -> None:
    """Follow `--lang`, or else the setting, the environment or the system's display language.

    This runs before parsing, so that errors follow too.
    """
    gettext.bindtextdomain(DOMAIN, CATALOGUES)
    gettext.textdomain(DOMAIN)
    wanted = _asked_for(arguments)[::-1]
    if not wanted and (remembered := read_settings().language) in LANGUAGES:
        wanted = [remembered]
    if not wanted and not any(map(os.environ.get, _READ_BY_GETTEXT)):
        wanted = _display_languages()
    if language := next((each for each in wanted if each in LANGUAGES), None):
        os.environ["LANGUAGE"] = language


def after_flag(arguments: Sequence[str]) -> Sequence[str]:
    """The arguments, without any `--lang` that they start with."""
    while arguments and arguments[0].partition("=")[0] == FLAG:
        arguments = arguments[2 if arguments[0] == FLAG else 1 :]
    return arguments


def _asked_for(arguments: Sequence[str]) -> list[str]:
    asked = []
    for flag, following in pairwise([*takewhile(lambda word: word != "--", arguments), ""]):
        name, equals, value = flag.partition("=")
        if name == FLAG:
            asked.append(value if equals else following)
    return asked


def _display_languages() -> list[str]:
    """What the user reads the system's menus in, best first. This is not the regional format."""
    if sys.platform == "win32":
        tags = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    elif sys.platform == "darwin":
        # Terminal sets no LANG when the language and the region make no locale, as in cs_DE.
        with os.popen("defaults read -g AppleLanguages 2>/dev/null") as listing:
            tags = listing.read()
    else:
        tags = ""
    return re.findall(r"\b[a-z]{2,3}(?![a-z])", tags)

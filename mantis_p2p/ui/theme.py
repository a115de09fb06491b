"""Colours and glyphs, and what to do on a terminal that lacks them."""

import os
import sys
import unicodedata
from typing import NamedTuple

from mantis_p2p.ui.text import width

SUIT_SYMBOLS = {
    "amber": "♥", "lilac": "◊", "royal": "♦", "midnight": "♠", "hunter": "♣", "granite": "■",
}  # fmt: skip

# Each theme paints its own background, so that it reads the same on any terminal.
# All of these are among the 256 standard colours.
DARK = {
    "paper": "#121212", "ink": "#d0d0d0", "strong": "#ffffff", "dim": "#949494",
    "faint": "#626262", "asphalt": "#303030", "bar": "#262626", "accent": "#ffd787",
    "good": "#87d787", "danger": "#ff5f5f", "secret": "#d7afff", "talk": "#87d7d7",
    "amber": "#ffaf00", "lilac": "#d7afff", "royal": "#5fafff", "midnight": "#8787d7",
    "hunter": "#5faf5f", "granite": "#bcbcbc",
    "seat0": "#5fd7ff", "seat1": "#ffaf87", "seat2": "#afd75f",
}  # fmt: skip
LIGHT = {
    "paper": "#eeeeee", "ink": "#262626", "strong": "#000000", "dim": "#585858",
    "faint": "#808080", "asphalt": "#d0d0d0", "bar": "#dadada", "accent": "#870000",
    "good": "#005f00", "danger": "#af0000", "secret": "#5f00af", "talk": "#005f5f",
    "amber": "#875f00", "lilac": "#8700af", "royal": "#005fd7", "midnight": "#00005f",
    "hunter": "#005f00", "granite": "#4e4e4e",
    "seat0": "#005f87", "seat1": "#af005f", "seat2": "#5f5f00",
}  # fmt: skip
BACKGROUNDS = ("paper", "asphalt", "bar")

_ASCII = {
    "─╌–—": "-", "━═": "=", "│┃║": "|", "╭╮╰╯┌┐└┘┏┓┗┛├┤": "+", "♥": "@", "◊": "?", "♦": "$",
    "♠": "&", "♣": "!", "■█▀▄": "#", "░": ":", "●•": "*", "○·": ".", "□": "_", "►›→»": ">",
    "←‹«": "<", "↑": "^", "↓": "v", "…": "~", "×": "x", "√": "+", "†": "X", "“”„": '"', "‘’‚": "'",
}  # fmt: skip
_ASCII_FOR = {glyph: plain for glyphs, plain in _ASCII.items() for glyph in glyphs}


class Theme(NamedTuple):
    light: bool = False
    colour: bool = True
    ascii: bool = False

    def styles(self) -> dict[str, str]:
        """A prompt_toolkit style for each word that a `Span` may use."""
        colours = LIGHT if self.light else DARK
        styles = {word: f"bg:{c}" if word in BACKGROUNDS else c for word, c in colours.items()}
        styles["paper"] += " " + colours["ink"]
        styles["strong"] += " bold"
        return styles | {"bold": "bold", "cursor": "reverse bold"}


def find_theme(
    theme: str | None = None, ascii_only: bool = False, remembered: str | None = None
) -> Theme:
    """What the flags or the settings ask for, or else what the environment says of the terminal."""
    environ = os.environ
    theme = theme or environ.get("MANTIS_THEME") or remembered
    background = environ.get("COLORFGBG", "").rpartition(";")[2]
    locale = environ.get("LC_ALL") or environ.get("LC_CTYPE") or environ.get("LANG") or ""
    return Theme(
        light=theme == "light" if theme else background in ("7", "15"),
        colour=not environ.get("NO_COLOR"),
        ascii=ascii_only
        or locale in ("C", "POSIX")
        or environ.get("TERM", "").startswith("vt")
        or not (sys.stdout.encoding or "").lower().startswith("utf"),
    )


def has_terminal() -> bool:
    """Whether there is a terminal that a full screen can be drawn on."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout and sys.stdout.isatty()):
        return False
    if sys.platform == "win32":
        # This module exists only on Windows.
        from prompt_toolkit.output.win32 import NoConsoleScreenBufferError, Win32Output

        try:
            Win32Output(sys.stdout).get_win32_screen_buffer_info()
        except NoConsoleScreenBufferError:  # Git Bash
            return False
    return os.environ.get("TERM") not in ("dumb", "unknown")


def as_ascii(text: str) -> str:
    """The nearest ASCII, in exactly as many columns."""
    return text if text.isascii() else "".join(map(_ascii_for, text))


def _ascii_for(character: str) -> str:
    columns = width(character)
    bare = unicodedata.normalize("NFD", character)[0]
    return _ASCII_FOR.get(character) or (bare if bare.isascii() else "?" * columns)

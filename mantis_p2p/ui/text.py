"""Text that is safe to show, and that fits its columns."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

MOST_ACCENTS = 3
"""On one letter. More would pile up over the neighbouring lines."""

# Letters and marks by category, but blank on screen, or wide on some terminals only.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0000-\U000e0fff]"
)


def N_(message: str) -> str:
    """Mark a message for translation where it is written; `_` translates it where it is used."""
    return message


def sanitize(text: str) -> str:
    """Someone's text as one line that cannot move the cursor, turn round or hide anything.

    Runs of space become one, so that padding cannot push words to the start of the next row.
    """
    if text.isascii() and text.isprintable() and "  " not in text:
        return text
    kept: list[str] = []
    accents = 0
    for char in _INVISIBLE.sub("", text):
        category = unicodedata.category(char)
        if category in ("Mn", "Me"):
            accents += 1
            if kept and accents <= MOST_ACCENTS:
                kept.append(char)
        elif category != "Cf":
            accents = 0
            if not char.isspace():
                kept.append("\ufffd" if category in ("Cc", "Cs") else char)
            elif kept[-1:] != [" "]:
                kept.append(" ")
    return unicodedata.normalize("NFC", "".join(kept))


def width(text: str) -> int:
    """The columns that sanitized text takes on a terminal."""
    return len(text) if text.isascii() else sum(map(_columns, text))


def clip(text: str, columns: int, ellipsis: str = "…") -> str:
    """At most `columns` wide, ending in the ellipsis if anything was cut."""
    if width(text) <= columns:
        return text
    if width(ellipsis) > columns:
        ellipsis = ""
    return text[: _fitting(text, columns - width(ellipsis))] + ellipsis


def pad(text: str, columns: int, align: str = "<", ellipsis: str = "…") -> str:
    """Exactly `columns` wide. `align` is "<", "^" or ">"."""
    text = clip(text, columns, ellipsis)
    spare = columns - width(text)
    left = {"<": 0, "^": spare // 2, ">": spare}[align]
    return " " * left + text + " " * (spare - left)


def in_columns(rows: Sequence[Sequence[str]], align: str = "") -> list[str]:
    """Rows of anyone's text, in columns. `align` has a sign of `pad` for each of the first ones."""
    return aligned([list(map(sanitize, row)) for row in rows], align)


def aligned(cells: Sequence[Sequence[str]], align: str = "") -> list[str]:
    """As `in_columns`, for text that is sanitized already."""
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    formats = list(zip(widths, align.ljust(len(widths), "<"), strict=False))
    return [
        "  ".join(
            pad(cell, *form) for cell, form in zip(row, formats, strict=True) if form[0]
        ).rstrip()
        for row in cells
    ]


def wrap(text: str, columns: int, indent: str = "") -> list[str]:
    """Rows of at most `columns`, broken between words. Rows after the first start with `indent`."""
    if width(indent) + 2 > columns:
        indent = ""
    rows: list[str] = []
    margin = ""
    while text:
        end = max(1, _fitting(text, columns - width(margin)))
        if end < len(text) and (space := text.rfind(" ", 0, end + 1)) > 0:
            end = space
        rows.append(margin + text[:end].rstrip(" "))
        text, margin = text[end:].lstrip(" "), indent
    return rows or [""]


def _fitting(text: str, columns: int) -> int:
    """How many characters fit."""
    for count, char in enumerate(text):
        columns -= 1 if char < "\x80" else _columns(char)
        if columns < 0:
            return count
    return len(text)


@lru_cache(maxsize=4096)
def _columns(char: str) -> int:
    from wcwidth import wcwidth  # measured at 20 ms, and ASCII does without

    return max(0, wcwidth(char))

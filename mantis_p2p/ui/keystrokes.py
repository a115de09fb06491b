"""What a keyboard sends: where one key ends, and which keys stand for digits."""

import re
import unicodedata

ESC = "\x1b"

_NUMBER_ROWS = ("+ěščřžýáíé", "+ľščťžýáíé")
"""What Czech and Slovak keyboards, QWERTZ or QWERTY, give for 1 to 0 unless Shift is held."""
_DIGITS = {
    key: digit
    for row in _NUMBER_ROWS
    for keys in (row, row.upper())  # Caps Lock
    for key, digit in zip(keys, "1234567890", strict=True)
}
ACCENT_MAY_FOLLOW = {unicodedata.normalize("NFD", key)[0] for key in _DIGITS if key.isalpha()}
"""Some systems send a letter of the number row as one of these, and then its accent."""

# The shapes are those of ECMA-48, so that a key which we have never heard of is still one key.
_UNFINISHED = r"\[M[^\x1b]{0,2} | \[\[ | \[[0-?]*[ -/]* | O[0-?]*"
_KEY = re.compile(
    rf"""
    \x1b+ (?:                                       # Alt puts one more Esc in front
        \[M[^\x1b]{{3}}                             # the mouse, in its oldest form
      | \[\[[A-E]                                   # F1 to F5 on the Linux console
      | \[\d+\$                                     # Shift and a key in rxvt
      | \[(?![M\[])[0-?]*[ -/]*[@-~]                # a control sequence
      | O[0-?]*[@-~]                                # F1 to F4, the arrows, the keypad
      | [\]P^_][^\x07\x1b]*(?:\x07|\x1b\\)          # the terminal's answer to a query
      | (?P<unfinished> {_UNFINISHED})
      | .[\u0300-\u036f]*                           # Alt and a character
    )?
    | .[\u0300-\u036f]*                             # a character, with its accents
    """,
    re.VERBOSE | re.DOTALL,
)


def split_keys(text: str) -> list[str]:
    return [key[0] for key in _KEY.finditer(text)]


def is_unfinished(key: str) -> bool:
    """Whether this is the start of an escape sequence, and more than the Esc key."""
    match = _KEY.fullmatch(key)
    return bool(match and match["unfinished"])


def without_escapes(line: str) -> str:
    """A line less the arrows, Alt keys and the like that were pressed while it was typed."""
    return "".join(key for key in split_keys(line) if not key.startswith(ESC))


def as_digits(typed: str) -> str:
    """The number that `typed` stands for on the number row. Any other text comes back as it is."""
    number = "".join(_DIGITS.get(key, key) for key in unicodedata.normalize("NFC", typed))
    return number if number.rstrip(".").isdecimal() else typed

"""How the names of players and tables, and a table's code, are spelt and compared."""

import hashlib
import unicodedata
from collections.abc import Sequence

MAX_NAME = 40
"""Characters in a player's name."""
TABLE_LENGTH = 60
DEFAULT_TABLE = "mantis"
OFFLINE_TABLE = "bots"
"""That of a game against one's own bots."""
PRACTICE_TABLE = "practice"
"""That of a game whose role was chosen. It is in the roster, so the log says so too."""


def tidy(text: str) -> str:
    """One spelling for one text. Bytes that the terminal could not decode become `?`."""
    return unicodedata.normalize("NFC", text.encode("utf-8", "replace").decode("utf-8")).strip()


def folded(text: str) -> str:
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", tidy(text)).casefold())


def player_name(typed: str) -> str:
    name = tidy(typed)
    return name if len(name) <= MAX_NAME else name[: MAX_NAME - 1] + "…"


def table_name(typed: str) -> str:
    """A long name ends in a hash of the whole, so that two of them stay two tables."""
    name = tidy(typed)
    if len(name) <= TABLE_LENGTH:
        return name
    tail = hashlib.sha256(folded(name).encode()).hexdigest()[:8]
    return f"{name[: TABLE_LENGTH - 9]}…{tail}"


def same_table(one: str, other: str) -> bool:
    return folded(one) == folded(other)


def namesakes(names: Sequence[str]) -> list[bool]:
    """For each name, whether another could be taken for it. Such names are shown with their key."""
    letters = list(map(_letters, names))
    return [sum(_look_alike(one, other) for other in letters) > 1 for one in letters]


def _letters(name: str) -> str:
    """Without accents, signs and spaces, and with one form for shapes that fonts draw alike."""
    blank = "\N{HANGUL CHOSEONG FILLER}\N{HANGUL JUNGSEONG FILLER}"  # letters that draw nothing
    bare = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", folded(name))))
    return bare.translate(str.maketrans("i10", "llo", blank)).replace("rn", "m")


def _script(letter: str) -> str:
    """A Latin letter outside ASCII, such as ɑ, counts as of another script."""
    return "ASCII" if letter.isascii() else unicodedata.name(letter, "?").split()[0]


def _look_alike(one: str, other: str) -> bool:
    """Any letter of one script may be drawn like some letter of another."""
    return len(one) == len(other) and all(
        a == b or _script(a) != _script(b) for a, b in zip(one, other, strict=True)
    )


def code_bytes(code: str) -> bytes:
    kept = (c for c in folded(code) if not c.isspace() and unicodedata.category(c) != "Pd")
    return "".join(kept).encode()

"""How the names of players and tables, and a table's code, are spelt and compared."""

import hashlib
import unicodedata
from collections.abc import Sequence

MAX_NAME = 40
"""Characters in a player's name."""
TABLE_LENGTH = 60
DEFAULT_TABLE = "mantis"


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
    letters = ["".join(filter(str.isalnum, folded(name))) for name in names]
    return [letters.count(each) > 1 for each in letters]


def code_bytes(code: str) -> bytes:
    kept = (c for c in folded(code) if not c.isspace() and unicodedata.category(c) != "Pd")
    return "".join(kept).encode()

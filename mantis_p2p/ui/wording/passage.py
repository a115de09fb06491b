"""Text to read, as both frontends and the report take it."""

from typing import NamedTuple


class Passage(NamedTuple):
    """One paragraph of harmless text. An empty one is a gap."""

    text: str
    style: str = ""
    depth: int = 0


GAP = Passage("")

"""The versions of the protocol, and all in which they differ. The roster carries one."""

from typing import NamedTuple


class Version(NamedTuple):
    number: int
    signs_places: bool = False
    """A `quit` and a line of chat sign where they were made, and an entry counts its author's
    lines."""
    reveals_early: bool = False
    """A game that has stopped gives up its seeds."""
    closes: bool = False
    """After the seeds everyone signs the whole game, and its log then has only one form."""
    fixes_secrets: bool = False
    """A salt has 32 bytes, and a card key is the one that the seed gives."""
    vocabulary: int = 1
    """The highest `Pack.vocabulary` that its roster may carry."""


V1 = Version(1)
V2 = Version(
    2, signs_places=True, reveals_early=True, closes=True, fixes_secrets=True, vocabulary=2
)

VERSIONS = {version.number: version for version in (V1, V2)}
NEWEST = V2


def oldest_with(vocabulary: int) -> Version:
    return min(version for version in VERSIONS.values() if version.vocabulary >= vocabulary)

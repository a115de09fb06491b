"""What a restored peer waits for before it signs again."""

from collections.abc import Hashable

from mantis_p2p.protocol.status import Status


class CatchUp:
    def __init__(self) -> None:
        self.links: set[Hashable] | None = None
        """Those that speak for every other player. None while some player cannot be reached."""
        self.unsaid: list[str] = []
        """Chat waits too: a line's number may already have been used."""
        self._latest: dict[Hashable, Status] = {}

    def hear(self, link: Hashable, status: Status) -> None:
        self._latest[link] = status

    def is_done(self, ours: Status) -> bool:
        return self.links is not None and all(
            link in self._latest and _holds_all_of(ours, self._latest[link]) for link in self.links
        )


def _holds_all_of(ours: Status, theirs: Status) -> bool:
    # One who has fewer entries may be holding a later one of ours, which came before its turn.
    lines = zip(ours.chat, theirs.chat, strict=True)
    return ours.head == theirs.head and all(our[0] >= their[0] for our, their in lines)

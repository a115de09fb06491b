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
        """One who has less than we do may hold a later record of ours, which came too early."""
        return self.links is not None and all(self._latest.get(link) == ours for link in self.links)

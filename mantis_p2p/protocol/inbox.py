"""Bounds on what other peers can make us hold."""

from collections.abc import Callable, Hashable

from mantis_p2p.protocol.ledger import Fate
from mantis_p2p.protocol.limits import MAX_EARLY, MAX_EARLY_BYTES
from mantis_p2p.protocol.records import Signed


class EarlyRecords:
    """Records that came before their turn. What finds no room comes again after the next status."""

    def __init__(self) -> None:
        self._held: dict[bytes, tuple[Signed, Hashable]] = {}

    def __contains__(self, data: bytes) -> bool:
        return data in self._held

    def hold(self, record: Signed, link: Hashable) -> None:
        size = len(record.data) + sum(map(len, self._held))
        if len(self._held) < MAX_EARLY and size <= MAX_EARLY_BYTES:
            self._held[record.data] = record, link

    def offer_again(self, add: Callable[[Signed, Hashable], Fate]) -> None:
        """Offer each to `add`, until none that is left can be settled."""
        before = None
        while before != len(self._held):
            before = len(self._held)
            for data, (record, link) in list(self._held.items()):
                if add(record, link) is not Fate.EARLY:
                    del self._held[data]

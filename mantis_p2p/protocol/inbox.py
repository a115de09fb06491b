"""Bounds on what other peers can make us hold or hear."""

from collections.abc import Callable, Hashable

from mantis_p2p.protocol.ledger import Fate
from mantis_p2p.protocol.limits import MAX_EARLY, MAX_EARLY_BYTES
from mantis_p2p.protocol.records import Signed


class Allowance:
    """A token bucket: `burst` at once, and then `rate` a second."""

    def __init__(self, burst: int, rate: float) -> None:
        self._burst = burst
        self._rate = rate
        self._left = float(burst)
        self._at: float | None = None

    def take(self, now: float) -> bool:
        waited = 0.0 if self._at is None else max(0.0, now - self._at)
        self._left, self._at = min(self._burst, self._left + waited * self._rate), now
        if self._left < 1:
            return False
        self._left -= 1
        return True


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

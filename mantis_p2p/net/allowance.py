"""Rates: a token bucket, and the guesses that strangers may make at a table's code."""

from __future__ import annotations

from mantis_p2p.net import limits


class Allowance:
    def __init__(self, burst: float, per_second: float, now: float) -> None:
        self._burst = self._left = burst
        self._per_second = per_second
        self._at = now

    def left(self, now: float) -> float:
        return min(self._burst, self._left + (now - self._at) * self._per_second)

    def spend(self, now: float, amount: float = 1) -> bool:
        left = self.left(now)
        if left < amount:
            return False
        self._left, self._at = left - amount, now
        return True

    def refund(self) -> None:
        self._left += 1


class Guesses:
    """Each run of SPAKE2 is one guess, whichever side dialled. A right one is given back."""

    def __init__(self, now: float) -> None:
        self._all = Allowance(*limits.GUESSES, now)
        self._by_host: dict[str, Allowance] = {}

    def take(self, host: str, now: float) -> bool:
        # Only a host that has spent something is remembered, so the common rate bounds this.
        full = limits.GUESSES_PER_HOST[0]
        self._by_host = {h: a for h, a in self._by_host.items() if a.left(now) < full}
        own = self._by_host.setdefault(host, Allowance(*limits.GUESSES_PER_HOST, now))
        return own.left(now) >= 1 and self._all.spend(now) and own.spend(now)

    def was_right(self, host: str) -> None:
        self._all.refund()
        if host in self._by_host:
            self._by_host[host].refund()

"""A limit on a rate. The time is an argument."""


class TokenBucket:
    """A token bucket: `burst` at once, and then so many a second."""

    def __init__(self, burst: float, per_second: float) -> None:
        self._burst = self._left = burst
        self._per_second = per_second
        self._at: float | None = None

    def left(self, now: float) -> float:
        waited = 0.0 if self._at is None else max(0.0, now - self._at)
        return min(self._burst, self._left + waited * self._per_second)

    def spend(self, now: float, amount: float = 1) -> bool:
        left = self.left(now)
        if left < amount:
            return False
        self._left, self._at = left - amount, now
        return True

    def refund(self) -> None:
        self._left += 1

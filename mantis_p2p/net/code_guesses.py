"""The guesses that strangers may make at a table's code."""

from mantis_p2p.net import limits
from mantis_p2p.protocol.token_bucket import TokenBucket


class CodeGuesses:
    """Each run of SPAKE2 is one guess, whichever side dialled. A right one is given back."""

    def __init__(self) -> None:
        self._all = TokenBucket(*limits.GUESSES)
        self._by_host: dict[str, TokenBucket] = {}

    def take(self, host: str, now: float) -> bool:
        # Only a host that has spent something is remembered, so the common rate bounds this.
        full = limits.GUESSES_PER_HOST[0]
        self._by_host = {h: a for h, a in self._by_host.items() if a.left(now) < full}
        own = self._by_host.setdefault(host, TokenBucket(*limits.GUESSES_PER_HOST))
        return own.left(now) >= 1 and self._all.spend(now) and own.spend(now)

    def was_right(self, host: str) -> None:
        self._all.refund()
        if host in self._by_host:
            self._by_host[host].refund()

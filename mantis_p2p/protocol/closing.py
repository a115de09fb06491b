"""When a peer stops waiting for the last records of a game, and gives its player the verdict."""

import math

from mantis_p2p.protocol import limits
from mantis_p2p.protocol.ledger import Ledger


class Closing:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._deadline = math.inf
        self.is_over = False
        """It stays so, though records that come later may still improve the verdict."""

    def tick(self, now: float) -> None:
        state = self._ledger.referee.state
        if self._ledger.ended:
            self._deadline = min(self._deadline, now + limits.STOP_WAIT)
        elif state and state.outcome:
            self._deadline = min(self._deadline, now + limits.SEED_WAIT)
        self.is_over = self.is_over or now >= self._deadline

    def look(self) -> None:
        self.is_over = self.is_over or (self._ledger.ended and not self._expects_more())

    def _expects_more(self) -> bool:
        ledger, referee = self._ledger, self._ledger.referee
        if referee.due is None or ledger.overflow:
            return False
        if ledger.cheat:
            is_stuck = referee.due.author == ledger.cheat.culprit or referee.due.kind == "close"
            return referee.is_finishing and not (is_stuck or referee.is_broken)
        lacks_seeds = len(referee.seeds) < len(ledger.roster.members)
        return referee.is_finishing or bool(
            ledger.version.reveals_early and referee.state and lacks_seeds
        )

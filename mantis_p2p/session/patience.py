"""How long the other laptops have kept this one waiting."""

import asyncio
import time
from contextlib import suppress

from mantis_p2p.seat import Phase, Snapshot
from mantis_p2p.session.network_seat import NetworkSeat

_LOOK = 1.0
"""Seconds between looks at the clock."""


class Patience:
    """Only a step of the game renews it. Chat does not, nor does going away and coming back."""

    def __init__(self, seconds: float, now: float) -> None:
        self.left = self._whole = seconds
        self._looked = now
        self._waiting_at: Snapshot | None = None

    def look(self, waiting_at: Snapshot | None, now: float) -> None:
        """`waiting_at` is the present snapshot, or None unless it is the others' turn to act."""
        # Counted look by look, so that time under our own closed lid is held against nobody.
        passed, self._looked = min(now - self._looked, 2 * _LOOK), now
        before, self._waiting_at = self._waiting_at, waiting_at
        if before and waiting_at and _same_step(before, waiting_at):
            self.left -= passed
        else:
            self.left = self._whole


async def kept_waiting(seat: NetworkSeat, seconds: float) -> None:
    """Returns once the game has stood still for so long, with nothing owed by this laptop."""
    patience = Patience(seconds, time.monotonic())
    while True:
        snapshot = seat.snapshot
        patience.look(snapshot if waits_for_others(seat) else None, time.monotonic())
        if patience.left <= 0:
            return
        with suppress(TimeoutError):
            async with asyncio.timeout(min(_LOOK, max(patience.left, _LOOK / 20))):
                await seat.changed(snapshot)


def waits_for_others(seat: NetworkSeat) -> bool:
    snapshot = seat.snapshot
    local = [snapshot, *(bot.sitting.snapshot for bot in seat.bots)]
    if snapshot.phase is not Phase.PLAYING or any(each.asked for each in local):
        return False
    if seat.is_catching_up:  # even what is ours to write waits until everyone is back
        return True
    ours = {at for each in local for at, player in enumerate(each.players) if player.is_me}
    return not (snapshot.waiting_for and ours.issuperset(snapshot.waiting_for))


def _same_step(before: Snapshot, now: Snapshot) -> bool:
    return before.view is now.view and before.waiting_for == now.waiting_for

"""How far the story has been told. The game runs ahead, and a person needs time to read."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from mantis_p2p.rules import Happening, HappeningKind, View
from mantis_p2p.ui.wording.moments import MOMENTS
from mantis_p2p.ui.wording.narration import tell

BRIEF, USUAL, LONG, MOMENT = 0.3, 0.7, 1.2, 2.5
"""Seconds that a happening is shown before the next."""
_MINOR = (
    HappeningKind.DRAW, HappeningKind.TAKE, HappeningKind.PLAY, HappeningKind.NOTHING,
    HappeningKind.STAY, HappeningKind.ROAD, HappeningKind.FORWARD, HappeningKind.TURN,
)  # fmt: skip
_MAJOR = (
    HappeningKind.EVENT, HappeningKind.OUTCOME, HappeningKind.AVERTED, HappeningKind.MOB,
)  # fmt: skip
_PAUSES: dict[str, float] = dict.fromkeys(_MINOR, BRIEF) | dict.fromkeys(_MAJOR, LONG)
_PAUSES |= dict.fromkeys(MOMENTS, MOMENT)
_TOO_FAR_BEHIND = 80
_HURRY = 1.0
"""A skip also covers what arrives in this many seconds, since bots move in bursts."""


class Pace:
    def __init__(self, on_step: Callable[[], None]) -> None:
        self.told = 0
        self._view: View | None = None
        self._happenings: Sequence[Happening] = ()
        self._on_step = on_step
        self._news = asyncio.Event()
        self._next_at = self._hurry_until = 0.0

    @property
    def is_behind(self) -> bool:
        return self.told < len(self._happenings)

    def hear(self, view: View, at_once: bool = False) -> None:
        self._view, self._happenings = view, (happenings := view.happenings)
        backlog = len(happenings) - self.told
        if at_once or not 0 <= backlog <= _TOO_FAR_BEHIND:
            self.told = len(happenings)
        elif time.monotonic() < self._hurry_until:
            self._hurry()
        self._news.set()

    def skip(self) -> None:
        self._hurry_until = time.monotonic() + _HURRY
        self._hurry()
        self._on_step()

    def _hurry(self) -> None:
        """To the end, but for the next moment, which takes a key of its own to skip."""
        while self.is_behind:
            self.told += 1
            if self._happenings[self.told - 1].kind in MOMENTS:
                self._next_at, self._hurry_until = time.monotonic() + MOMENT, 0.0
                return

    def start_afresh(self) -> None:
        """The person has just moved, so they have read everything and await the result."""
        self._next_at = self._hurry_until = 0.0

    def _pause(self, happening: Happening) -> float:
        has_words = self._view and tell(self._view, happening, "???")
        return _PAUSES.get(happening.kind, USUAL) if has_words else 0.0

    async def run(self) -> None:
        while True:
            self._news.clear()
            wait = self._next_at - time.monotonic()
            if self.is_behind and wait <= 0:
                pause = self._pause(self._happenings[self.told])
                self.told, self._next_at = self.told + 1, time.monotonic() + pause
                self._on_step()
                continue
            with suppress(TimeoutError):
                async with asyncio.timeout(wait if self.is_behind else None):
                    await self._news.wait()

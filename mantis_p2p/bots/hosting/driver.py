"""A bot at a live table."""

from __future__ import annotations

import asyncio
import logging
import time
from collections import deque

from mantis_p2p.bots import faults
from mantis_p2p.bots.hosting.host import BotHost
from mantis_p2p.rules import DecisionKind, IllegalMove, View
from mantis_p2p.seat import Phase, Seat, Snapshot

refused_chat = logging.getLogger(__name__)
"""Told of each line of chat that the table refused."""
refused_chat.addHandler(logging.NullHandler())

_MOVES_REMEMBERED = 20


class Driver:
    """Carries the table's news to a bot, and its moves and chat back."""

    def __init__(self, bot: BotHost, seat: Seat, pace: float) -> None:
        """No move is sent sooner than `pace` seconds after it was asked, thinking included."""
        self._bot, self._seat, self._pace = bot, seat, pace
        self._lines_heard = 0
        self._view_heard: View | None = None
        self._thinking: deque[float] = deque([0.0], maxlen=_MOVES_REMEMBERED)

    async def play(self) -> Snapshot:
        """Until the game is over or refused. Raises `BotError`, and leaves the seat as it is."""
        if (snapshot := self._seat.snapshot).view and snapshot.view.turn:
            # The bot hears a resumed game from its start, but has answered all that already.
            await self._listen(snapshot)
            self._bot.said()
        while True:
            snapshot = self._seat.snapshot
            if snapshot.phase is Phase.CONFIRMING and any(
                player.is_me and not player.ready for player in snapshot.players
            ):
                self._seat.confirm()
            began = time.monotonic()
            await self._listen(snapshot)
            if snapshot.view:
                self._speak()
            if snapshot.phase in (Phase.OVER, Phase.REFUSED):
                await self._bot.close_bot()
                return snapshot
            if snapshot.asked and snapshot.view:
                await self._move(snapshot.view, began)
            else:
                await self._seat.changed(snapshot)

    async def _listen(self, snapshot: Snapshot) -> None:
        view = snapshot.view
        at_rest = view and (view.ask or view.outcome)  # so that every view can be sampled
        if self._bot.listens and view and at_rest and view is not self._view_heard:
            self._view_heard = view
            await self._bot.catch_up(view)
        lines, self._lines_heard = snapshot.chat[self._lines_heard :], len(snapshot.chat)
        for line in lines:
            if not line.speaker.is_me:
                await self._bot.tell_chat(line.speaker.name, line.text)

    async def _move(self, view: View, began: float) -> None:
        move = await self._bot.move(view)
        taken = time.monotonic() - began
        if view.turn:  # a bot's first move may include its warming up
            self._thinking.append(taken)
        least = self._pace
        if _a_secret_may_narrow(view):
            # Most bots are quick when there is no choice, and a quick hang-up marks the assassin.
            least = max(least, *self._thinking)
        await asyncio.sleep(max(0, least - taken))
        self._speak()
        if self._seat.snapshot.asked:
            try:
                self._seat.submit(move)
            except IllegalMove as error:
                raise faults.changed_view(self._bot.name, view) from error

    def _speak(self) -> None:
        for text in self._bot.said():
            try:
                self._seat.say(text)
            except ValueError as refusal:
                refused_chat.warning("%s", refusal)


def _a_secret_may_narrow(view: View) -> bool:
    """This reads public state alone, so the wait is the same whatever the secret is."""
    kind = view.ask.kind if view.ask else None
    return kind == DecisionKind.FAVOUR or (kind == DecisionKind.OUTCOME and view.event_is_unseen)

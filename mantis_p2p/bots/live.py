"""A bot at a live table."""

from __future__ import annotations

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from mantis_p2p.bots.bot import TIME_LIMIT, Bot, BotError
from mantis_p2p.bots.handler import Handler
from mantis_p2p.bots.thread import TICK, BotThread
from mantis_p2p.rules import View
from mantis_p2p.sitting import Phase, Sitting, Snapshot

T = TypeVar("T")

unsaid = logging.getLogger(__name__)
"""Told of each line of chat that the table refused."""
unsaid.addHandler(logging.NullHandler())

_NARROWED_BY_A_SECRET = ("favour", "outcome")
_MOVES_REMEMBERED = 20
_TIME_TO_CLOSE_AFTER_A_FAULT = 1.0


async def drive(
    bot: Bot, sitting: Sitting, pace: float = 0.0, time_limit: float = TIME_LIMIT
) -> Snapshot:
    """Play a seat until its game is over or refused. Raises `BotError`, and leaves the seat be.

    No move is sent sooner than `pace` seconds after it was asked for, thinking included.
    """
    handler = Handler(bot)
    with BotThread(time_limit) as thread:
        thread.handlers = (handler,)
        driver = _Driver(handler, thread, sitting, pace)
        try:
            last = await driver.play()
        except BaseException:
            thread.interrupt()
            with suppress(BotError, TimeoutError):  # the first fault is the one to report
                await asyncio.wait_for(driver.call(handler.close), _TIME_TO_CLOSE_AFTER_A_FAULT)
            raise
        await driver.call(handler.close)
        return last


class _Driver:
    def __init__(self, handler: Handler, thread: BotThread, sitting: Sitting, pace: float) -> None:
        self._handler, self._thread, self._sitting, self._pace = handler, thread, sitting, pace
        self._lines_heard = 0
        self._view_heard: View | None = None
        self._thinking: deque[float] = deque([0.0], maxlen=_MOVES_REMEMBERED)

    async def play(self) -> Snapshot:
        while True:
            snapshot = self._sitting.snapshot
            if snapshot.phase is Phase.CONFIRMING and any(
                player.is_me and not player.ready for player in snapshot.players
            ):
                self._sitting.confirm()
            began = time.monotonic()
            await self._listen(snapshot)
            if snapshot.phase in (Phase.OVER, Phase.REFUSED):
                return snapshot
            if snapshot.asked and snapshot.view:
                await self._move(snapshot.view, began)
            else:
                await self._sitting.changed(snapshot)

    async def call(self, job: Callable[[], T]) -> T:
        future = asyncio.wrap_future(self._thread.submit(job))
        try:
            while not (await asyncio.wait([future], timeout=TICK))[0]:
                self._thread.check()
            return future.result()
        finally:
            future.cancel()

    async def _listen(self, snapshot: Snapshot) -> None:
        handler, view = self._handler, snapshot.view
        at_rest = view and (view.ask or view.outcome)  # so that every view can be sampled
        if handler.listens and view and at_rest and view is not self._view_heard:
            self._view_heard = view
            await self.call(partial(handler.catch_up, _copy(view)))
        lines, self._lines_heard = snapshot.chat[self._lines_heard :], len(snapshot.chat)
        for line in lines:
            if not line.speaker.is_me:
                await self.call(partial(handler.tell_chat, line.speaker.name, line.text))
        if view:
            self._speak()

    async def _move(self, view: View, began: float) -> None:
        move = await self.call(partial(self._handler.move, _copy(view)))
        self._thinking.append(taken := time.monotonic() - began)
        least = self._pace
        if view.ask and view.ask.kind in _NARROWED_BY_A_SECRET:
            # Most bots are quick when there is no choice, and a quick hang-up marks the assassin.
            least = max(least, *self._thinking)
        await asyncio.sleep(max(0, least - taken))
        self._speak()
        if self._sitting.snapshot.asked:
            self._sitting.submit(move)

    def _speak(self) -> None:
        for text in self._handler.said():
            try:
                self._sitting.say(text)
            except ValueError as refusal:
                unsaid.warning("%s", refusal)


def _copy(view: View) -> View:
    """The screen and the peer share the snapshot's view, and a bot may scribble on its own."""
    return View(view.state, view.seat, view.seen)

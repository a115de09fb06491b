"""A bot at a live table."""

from __future__ import annotations

import asyncio
import logging
import math
from collections import deque
from collections.abc import Callable, Sequence

from mantis_p2p.bots import faults
from mantis_p2p.bots.hosting.host import BotHost
from mantis_p2p.rules import DecisionKind, IllegalMove, View
from mantis_p2p.seat import Phase, Player, Seat, Snapshot

refused_chat = logging.getLogger(__name__)
"""Told of each line of chat that the table refused."""
refused_chat.addHandler(logging.NullHandler())

_MOVES_REMEMBERED = 20
_LONGEST_HOLD = 20.0
"""Seconds that a main play is held back for a person at another laptop, who may have walked off."""
_LONGEST_EXCHANGE = 30
"""Lines from other bots, with no move and no person's line among them, that a bot may answer."""


class Driver:
    """Carries the table's news to a bot, and its moves and chat back."""

    def __init__(self, bot: BotHost, seat: Seat, pace: float, person: Seat | None = None) -> None:
        """No move is sent sooner than `pace` seconds after it was asked, thinking included.

        `person` is the seat of whoever plays at this laptop.
        """
        self._bot, self._seat, self._pace, self._person = bot, seat, pace, person
        self._lines_heard = 0
        self._view_heard: View | None = None
        self._exchange = 0
        self._thinking: deque[float] = deque([0.0], maxlen=_MOVES_REMEMBERED)

    async def play(self) -> Snapshot:
        """Until the game is over or refused. Raises `BotError`, and leaves the seat as it is.

        Beside a person, a built-in bot stays to talk the game over until this is cancelled.
        """
        if (snapshot := self._seat.snapshot).view and snapshot.view.turn:
            # The bot hears a resumed game from its start, but has answered all that already.
            await self._listen(snapshot, is_old=True)
            self._bot.said()
        while True:
            snapshot = self._seat.snapshot
            if snapshot.phase is Phase.CONFIRMING and any(
                player.is_me and not player.ready for player in snapshot.players
            ):
                self._seat.confirm()
            began = _now()
            await self._listen(snapshot)
            if snapshot.view:
                self._speak()
            stays = self._person and self._bot.is_built_in and self._bot.converses
            is_played_out = snapshot.view and snapshot.view.outcome
            if snapshot.phase in (Phase.OVER, Phase.REFUSED) and not (stays and is_played_out):
                await self._bot.close_bot()
                return snapshot
            if snapshot.asked and snapshot.view:
                await self._move(snapshot.view, began)
            else:
                await self._seat.changed(snapshot)

    async def _listen(self, snapshot: Snapshot, is_old: bool = False) -> None:
        view, bot = snapshot.view, self._bot
        at_rest = view and (view.ask or view.outcome)  # so that every view can be sampled
        if view and at_rest and view is not self._view_heard:
            self._view_heard, self._exchange = view, 0
            if bot.listens or bot.converses:
                await bot.catch_up(view, snapshot.players)
        lines, self._lines_heard = snapshot.chat[self._lines_heard :], len(snapshot.chat)
        for line in lines:
            speaker = line.speaker
            if speaker.is_me:
                continue
            self._exchange = self._exchange + 1 if speaker.is_bot else 0
            await bot.tell_chat(speaker.name, line.text)
            if bot.hears_statements and (known := self._view_heard or view):
                seat, typed = snapshot.players.index(speaker), not (speaker.is_bot or is_old)
                await bot.tell_meaning(known, seat, line.text, typed)
            if self._exchange > _LONGEST_EXCHANGE:
                bot.said()

    async def _move(self, view: View, began: float) -> None:
        held = await self._let_people_choose_first(view)
        if not self._seat.snapshot.asked:
            return
        move = await self._bot.move(view)
        taken = _now() - began - held
        if view.turn:  # a bot's first move may include its warming up
            self._thinking.append(taken)
        # In silence, or its next line would show when it had finished.
        await asyncio.sleep(max(0, self._time_to_show(view, taken) - taken))
        if (left := began + self._pace - _now()) > 0:
            if self._bot.hears_statements:
                await self._talk_while(lambda: True, self._seat, left)
            else:
                await asyncio.sleep(left)
        self._speak()
        if self._seat.snapshot.asked:
            try:
                self._seat.submit(move)
            except IllegalMove as error:
                raise faults.changed_view(self._bot.name, view) from error

    def _time_to_show(self, view: View, taken: float) -> float:
        """How long the bot should seem to have thought, so that its speed tells no secret."""
        if not self._bot.is_built_in:
            # Most bots are quick when there is no choice, and a quick hang-up marks the assassin.
            return max(self._thinking) if _a_secret_may_narrow(view) else 0.0
        longest = self._bot.longest_thought(view.ask.kind) if view.ask else 0.0
        if not longest or _are_one_laptops_bots(self._seat.snapshot.players):
            return 0.0
        # A laptop that is too slow for the bound shows only how many times over it went.
        return longest * max(1, math.ceil(taken / longest))

    async def _let_people_choose_first(self, view: View) -> float:
        """A built-in bot holds its main play back while it can still be asked for something.

        Returns the seconds that this took, which depend on no secret of the bot's.
        """
        began, person, seat = _now(), self._person, self._seat
        if not (self._bot.converses and view.ask and view.ask.kind == DecisionKind.MAIN_PLAY):
            return 0.0
        if person and person.snapshot.asked:
            await self._talk_while(lambda: person.snapshot.asked, person, None)
        elif view.seat == view.partner and not seat.snapshot.players[view.active].is_bot:
            # Only the active player's choice shows before ours is made: theirs is written first.
            await self._talk_while(
                lambda: view.active in seat.snapshot.waiting_for, seat, _LONGEST_HOLD
            )
        return _now() - began

    async def _talk_while(
        self, holds: Callable[[], bool], watched: Seat, seconds: float | None
    ) -> None:
        """Go on hearing and answering, for at most so long, with a move still owed."""
        end = None if seconds is None else _now() + seconds
        while True:
            seen = watched.snapshot
            await self._listen(self._seat.snapshot)
            self._speak()
            if not (holds() and self._seat.snapshot.asked):
                return
            try:
                async with asyncio.timeout(None if end is None else end - _now()):
                    await watched.changed(seen)
            except TimeoutError:
                return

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


def _are_one_laptops_bots(players: Sequence[Player]) -> bool:
    return all(each.is_bot for each in players) and sum(not each.run_by for each in players) == 1


def _now() -> float:
    return asyncio.get_running_loop().time()

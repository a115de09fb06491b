"""Where a bot at a live table does its thinking, so that the table never waits on it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import Self, TypeVar

from mantis_p2p.bots.faults import Call, Method
from mantis_p2p.bots.handler import Handler
from mantis_p2p.rules import Move, View
from mantis_p2p.seat import Player

T = TypeVar("T")


class BotHost(ABC):
    """The methods of a `Handler`, to be awaited one at a time. Each may raise `BotError`."""

    name: str
    listens: bool
    hears_statements: bool
    converses: bool
    is_built_in = False

    async def __aenter__(self) -> Self:
        """Load the bot."""
        try:
            await self._load()
        except BaseException:
            await self.close()
            raise
        return self

    async def __aexit__(self, *_error: object) -> None:
        await self.close()

    def longest_thought(self, kind: str) -> float:
        """Seconds that cover a built-in bot's thinking over a move of this kind."""
        return 0.0

    async def move(self, view: View) -> Move:
        return await self._run(partial(Handler.move, view=_copy(view)), Call.to_move(view))

    async def catch_up(self, view: View, players: Sequence[Player]) -> None:
        job = partial(Handler.catch_up, view=_copy(view), players=players)
        await self._run(job, Call(Method.HEAR))

    async def tell_chat(self, speaker: str, text: str) -> None:
        job = partial(Handler.tell_chat, speaker=speaker, text=text)
        await self._run(job, Call(Method.HEAR_CHAT))

    async def tell_meaning(self, view: View, seat: int, text: str, typed: bool) -> None:
        job = partial(Handler.tell_meaning, view=_copy(view), seat=seat, text=text, typed=typed)
        await self._run(job, Call(Method.HEAR_STATEMENT))

    async def close_bot(self) -> None:
        await self._run(Handler.close, Call(Method.CLOSE))

    @abstractmethod
    def said(self) -> list[str]:
        """The lines that the bot has said since this was last asked."""

    @abstractmethod
    async def close(self) -> None:
        """Break off any call, give the bot a moment to close if it has not, and let it go."""

    @abstractmethod
    async def _load(self) -> None:
        """Sets `name`, and the rest as the `Handler` has them."""

    @abstractmethod
    async def _run(self, job: Callable[[Handler], T], call: Call) -> T:
        """`call` is what to report if the handler itself cannot."""


def _copy(view: View) -> View:
    """The screen and the peer share the snapshot's view, and a bot may change its own."""
    return View(view.state, view.seat, view.seen)

"""What a bot's author sees."""

from __future__ import annotations

from collections import deque
from collections.abc import Awaitable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING

from mantis_p2p.rules import Decision, Happening, Option, View
from mantis_p2p.talk import Statement

if TYPE_CHECKING:
    from mantis_p2p.seat import Player

TIME_LIMIT = 60.0
"""Seconds that a bot may take over one decision, unless it is given another limit."""

_MOST_UNSENT = 20

_seeds: ContextVar[_HelperSeeds | None] = ContextVar("seeds", default=None)


@contextmanager
def seeding_helpers(seed: int | str) -> Iterator[None]:
    """Seed the bots that bots make for themselves, as one does that asks `steady` for advice."""
    before = _seeds.set(_HelperSeeds(seed))
    try:
        yield
    finally:
        _seeds.reset(before)


class _HelperSeeds:
    def __init__(self, seed: int | str) -> None:
        self._seed = seed

    @cached_property
    def rng(self) -> Random:
        """Made on first use: seeding is slow, and most games have no helpers."""
        return Random(f"{self._seed} helpers")


class BotError(Exception):
    """A bot could not be loaded, or raised, hung or chose badly. The message says where."""


class Bot:
    """A player. Each instance plays one seat of one game. Any method may be `async`."""

    _unread_notes: deque[str] | None = None
    """None unless somebody is keeping them."""
    _import_folder: str | None = None
    """Where its own modules are, if it was loaded from a user's file."""

    def decide(self, view: View, decision: Decision) -> Option | Awaitable[Option]:
        """Return one of `decision.options`."""
        raise NotImplementedError("a bot needs a method decide(self, view, decision)")

    def hear(self, view: View, happening: Happening) -> Awaitable[None] | None:
        """Called once for each public fact, in order. `view` may already be further on."""
        return None

    def hear_chat(self, speaker: str, text: str) -> Awaitable[None] | None:
        """Called for each line that another player says."""
        return None

    def hear_statement(self, view: View, seat: int, statement: Statement) -> Awaitable[None] | None:
        """Called after `hear_chat` for each line that is a statement. It may be a lie."""
        return None

    def close(self) -> Awaitable[None] | None:
        """Called last, however the game ends."""
        return None

    def say(self, text: str) -> None:
        """Chat. The line is sent when the method that says it returns."""
        self._unsent.append(str(text))

    def state(self, statement: Statement) -> None:
        """Make a statement. It is sent as a line of chat, in order with those of `say`."""
        if not isinstance(statement, Statement):
            raise TypeError(f"state() takes a Statement, not {statement!r}; say() takes text")
        self._unsent.append(statement)

    def note(self, text: object) -> None:
        """Explain the decision in hand, for the replay of an arena game. No player sees it."""
        if self._unread_notes is not None:
            self._unread_notes.append(str(text))

    @property
    def keeps_notes(self) -> bool:
        """False if `note` would be ignored, so that a costly one need not be worked out."""
        return self._unread_notes is not None

    def _watch_table(self, view: View, players: Sequence[Player]) -> None:
        """For a built-in bot at a table: the game has moved on, whoever's move it is."""

    def _hear_typing(self, view: View, seat: int, text: str) -> None:
        """For a built-in bot at a table: a person has said something that is no statement."""

    def _longest_thought(self, kind: str) -> float:
        """For a built-in bot at a table: seconds enough for a whole move of this kind.

        It always takes that long, so the answer must depend on no secret.
        """
        return 0.0

    def _abort(self) -> None:
        """Called from another thread, to free one that waits on something outside Python."""

    # These are made on first use, so that a subclass need not call `super().__init__()`.

    @cached_property
    def rng(self) -> Random:
        """The bot's own source of chance, which the arena seeds."""
        seeds = _seeds.get()
        return Random(seeds.rng.getrandbits(64) if seeds else None)

    @cached_property
    def _unsent(self) -> deque[str | Statement]:
        return deque(maxlen=_MOST_UNSENT)


class RandomBot(Bot):
    """Takes any legal option."""

    def decide(self, view: View, decision: Decision) -> Option:
        return self.rng.choice(decision.options)

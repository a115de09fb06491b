"""What a bot's author sees."""

from __future__ import annotations

from collections import deque
from collections.abc import Awaitable
from functools import cached_property
from random import Random

from mantis_p2p.rules import Decision, Happening, Option, View

TIME_LIMIT = 60.0
"""Seconds that a bot may take over one decision, unless it is given another limit."""

_MOST_UNSENT = 20


class BotError(Exception):
    """A bot could not be loaded, or raised, hung or chose badly. The message says where."""


class Bot:
    """A player. Each instance plays one seat of one game. Any method may be `async`."""

    _notes: list[str] | None = None
    """A list only while somebody is keeping them."""

    def decide(self, view: View, decision: Decision) -> Option | Awaitable[Option]:
        """Return one of `decision.options`."""
        raise NotImplementedError("a bot needs a method decide(self, view, decision)")

    def hear(self, view: View, happening: Happening) -> Awaitable[None] | None:
        """Called once for each public fact, in order. `view` may already be further on."""
        return None

    def hear_chat(self, speaker: str, text: str) -> Awaitable[None] | None:
        """Called for each line that another player says."""
        return None

    def close(self) -> Awaitable[None] | None:
        """Called last, however the game ends."""
        return None

    def say(self, text: str) -> None:
        """Chat. The line is sent when the method that says it returns."""
        self._unsent.append(str(text))

    def note(self, text: object) -> None:
        """Explain the decision in hand, for the replay of an arena game. No player sees it."""
        if self._notes is not None:
            self._notes.append(str(text))

    def _abort(self) -> None:
        """Called from another thread, to free one that waits on something outside Python."""

    # These are made on first use, so that a subclass need not call `super().__init__()`.

    @cached_property
    def rng(self) -> Random:
        """The bot's own source of chance, which the arena seeds."""
        return Random()

    @cached_property
    def _unsent(self) -> deque[str]:
        return deque(maxlen=_MOST_UNSENT)


class RandomBot(Bot):
    """Takes any legal option."""

    def decide(self, view: View, decision: Decision) -> Option:
        return self.rng.choice(decision.options)

"""The hook through which the tutorial speaks at the table, on the full screen or in plain mode."""

from collections.abc import Callable
from typing import NamedTuple

from mantis_p2p.rules import Decision, Option
from mantis_p2p.seat import Snapshot


class Lesson(NamedTuple):
    text: str
    allowed: tuple[Option, ...] | None = None
    """The only options to offer, if the lesson needs a certain move."""


Coach = Callable[[Snapshot, Decision | None], Lesson | None]
"""Asked at every redraw, so it must change nothing. There is no decision while others move."""


def on_offer(decision: Decision, lesson: Lesson | None) -> tuple[Option, ...]:
    """The options that a lesson leaves. One that fits none of them leaves them all."""
    allowed = lesson.allowed if lesson and lesson.allowed else ()
    return tuple(option for option in decision.options if option in allowed) or decision.options

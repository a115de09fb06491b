"""Making allowance for a beginner, who gives the small signs of an assassin by accident."""

from math import tanh

HABITS = {
    "discard": 0.8,
    "nothing": 0.8,
    "conserve": 0.0,
    "play": -0.45,
    "promise_nothing": 0.2,
    "promise_much": -0.9,
    "outdo_promise": 1.2,
}
"""For each, the log of how much likelier it is from a beginner than from a practised player."""

GRAVE = frozenset({"attack", "revenge", "sabotage", "lie", "hang_up", "proved"})
"""The clues that are excused in nobody."""

_PRIOR = -1.0
"""The log odds that a player is a beginner, before any habit is seen."""
_MOST_EXCUSED = 0.6
"""Or an assassin need only discard and promise nothing, to be safe from all but proof."""


def habit_of_promising(promised: int, aimed: int) -> str | None:
    """In a turn with a threat to fight."""
    if aimed > promised:
        return "outdo_promise"
    return "promise_much" if promised > 2 else None if promised else "promise_nothing"


def excuse(small_signs: float, habits: float) -> float:
    """How much of the small signs is put down to inexperience, given the sum of the habits."""
    is_a_beginner = (1 + tanh((_PRIOR + habits) / 2)) / 2
    return max(0.0, small_signs) * min(_MOST_EXCUSED, is_a_beginner)

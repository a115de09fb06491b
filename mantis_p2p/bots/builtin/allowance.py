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
_BEYOND_PRACTISED = 1.5
"""A sum of habits that a practised player seldom reaches. From twice this, the case is plain."""
_HELPFUL = -0.5
"""Small signs that add up to this or less show a player who helps, whatever their habits."""


def habit_of_promising(promised: int, aimed: int) -> str | None:
    """In a turn with a threat to fight."""
    if aimed > promised:
        return "outdo_promise"
    return "promise_much" if promised > 2 else None if promised else "promise_nothing"


def excuse(small_signs: float, habits: float) -> float:
    """How much of the small signs is put down to inexperience, given the sum of the habits."""
    is_a_beginner = (1 + tanh((_PRIOR + habits) / 2)) / 2
    return max(0.0, small_signs) * min(_MOST_EXCUSED, is_a_beginner)


def holding_back(small_signs: float, habits: float) -> float:
    """How plainly a player keeps out of the fight, from 0 to 1.

    So does a beginner, and so does an assassin that is saving up weapons. Little tells them apart.
    """
    if habits <= _BEYOND_PRACTISED:
        return 0.0
    return min(1.0, habits / _BEYOND_PRACTISED - 1) * max(0.0, min(1.0, small_signs - _HELPFUL))

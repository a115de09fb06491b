"""What a bot will still give up because one player asks.

It runs low, or an assassin need only keep asking to empty a witness's hand.
"""

_WHOLE = 4.0
"""In the unit of `valuation`."""
_REMEMBERED = 0.9
"""The share of a grant's cost that still counts a turn later."""


class Goodwill:
    """Only earlier turns count, so that a request that is made twice gets the same answer."""

    def __init__(self) -> None:
        self._costs: dict[tuple[str, int], float] = {}

    def spend(self, kind: str, turn: int, cost: float) -> None:
        self._costs[kind, turn] = cost

    def left(self, turn: int) -> float:
        spent = sum(
            cost * _REMEMBERED ** (turn - then)
            for (_kind, then), cost in self._costs.items()
            if then < turn
        )
        return max(0.0, _WHOLE - spent)

    def has_granted(self, kind: str, turn: int) -> bool:
        return any(granted == kind and then < turn for granted, then in self._costs)

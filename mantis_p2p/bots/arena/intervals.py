"""95% intervals for what the arena counts."""

from math import sqrt

Z_95 = 1.959964


def wilson(wins: int, games: int) -> tuple[float, float]:
    """The score interval of a rate (Wilson, 1927)."""
    if not games:
        return 0.0, 1.0
    middle = wins + Z_95**2 / 2
    margin = Z_95 * sqrt(wins * (games - wins) / games + Z_95**2 / 4)
    scale = games + Z_95**2
    return max(0.0, (middle - margin) / scale), min(1.0, (middle + margin) / scale)


def paired(better: int, worse: int, deals: int) -> tuple[float, float]:
    """Of the difference between two rates on the same deals, given those on which they differed.

    It is Wald's, with half a deal added to each of the four ways that a pair can go, so that few
    differences, or none, do not make it look exact.
    """
    lead, scale = better - worse, deals + 2
    margin = Z_95 * sqrt(better + worse + 1 - lead**2 / scale)
    return max(-1.0, (lead - margin) / scale), min(1.0, (lead + margin) / scale)

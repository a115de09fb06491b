"""Ratings on the Elo scale, fitted to all the games at once.

A side's strength is the mean of its bots' ratings. The log odds that the witnesses win are their
strength, less the assassin's, plus an advantage that is the same for all. With no assassin they
play against the road, which has a strength of its own. A draw is half a win for each side.

That is a logistic regression. Newton's method finds its best fit, and the curvature there gives
the intervals. A weak prior keeps the rating of a bot that never loses finite.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping
from math import log, sqrt, tanh
from typing import NamedTuple

from mantis_p2p.bots.arena.intervals import Z_95
from mantis_p2p.bots.arena.tally import Match

MEAN = 1500

_POINTS = 400 / log(10)
"""For one unit of log odds."""
_PRIOR = (_POINTS / 700) ** 2
"""The precision of a belief that ratings lie some 700 points from the mean."""
_SCORES = {"witnesses": 1.0, "draw": 0.5}
_MOST_STEPS = 100
_CLOSE_ENOUGH = 1e-9

Matrix = list[list[float]]


class Rating(NamedTuple):
    points: float
    low: float
    high: float


def rate(matches: Mapping[Match, int], bots: int) -> list[Rating]:
    """They average `MEAN`, and each interval is that of the distance from it."""
    # Sorted, so that not even the rounding depends on the order in which games were counted.
    rows = [
        (_terms(match, bots), _SCORES.get(match.outcome, 0.0), matches[match])
        for match in sorted(matches, key=repr)
    ]
    fit = [0.0] * (bots + 2)
    for _step in range(_MOST_STEPS):
        slope, curvature = _derivatives(rows, fit)
        covariance = _inverse(curvature)
        step = [_dot(row, slope) for row in covariance]
        longest = max(map(abs, step))
        fit = [each + change / max(1.0, longest) for each, change in zip(fit, step, strict=True)]
        if longest < _CLOSE_ENOUGH:
            break
    ratings = []
    for bot in range(bots):
        from_mean = [(other == bot) - 1 / bots for other in range(bots)] + [0.0, 0.0]
        variance = _dot(from_mean, [_dot(row, from_mean) for row in covariance])
        points, margin = MEAN + _POINTS * _dot(from_mean, fit), _POINTS * Z_95 * sqrt(variance)
        ratings.append(Rating(points, points - margin, points + margin))
    return ratings


def _terms(match: Match, bots: int) -> dict[int, float]:
    """The weight of each unknown: the bots, then the witnesses' advantage, then the road."""
    terms: dict[int, float] = defaultdict(float)
    for bot, seats in Counter(match.witnesses).items():
        terms[bot] = seats / len(match.witnesses)
    if match.assassin is None:
        terms[bots + 1] = -1.0
    else:
        terms[match.assassin] -= 1.0
        terms[bots] = 1.0
    return terms


def _derivatives(
    rows: list[tuple[dict[int, float], float, int]], fit: list[float]
) -> tuple[list[float], Matrix]:
    """Of the log posterior: the first, and minus the second."""
    slope = [-_PRIOR * each for each in fit]
    curvature = [[_PRIOR * (i == j) for j in range(len(fit))] for i in range(len(fit))]
    for terms, score, games in rows:
        chance = (1 + tanh(sum(fit[i] * weight for i, weight in terms.items()) / 2)) / 2
        for i, weight in terms.items():
            slope[i] += games * (score - chance) * weight
            for j, other in terms.items():
                curvature[i][j] += games * chance * (1 - chance) * weight * other
    return slope, curvature


def _dot(one: list[float], other: list[float]) -> float:
    return sum(a * b for a, b in zip(one, other, strict=True))


def _inverse(matrix: Matrix) -> Matrix:
    """By Gauss-Jordan. It is positive definite and has 18 rows at most, so it needs no NumPy."""
    size = len(matrix)
    rows = [row + [float(i == j) for j in range(size)] for i, row in enumerate(matrix)]
    for i in range(size):
        pivot = [value / rows[i][i] for value in rows[i]]
        rows = [[a - row[i] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[i] = pivot
    return [row[size:] for row in rows]

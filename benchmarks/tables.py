"""Figures with their aims and intervals, as the tables of a page in docs/."""

import re
from collections.abc import Iterable, Sequence
from math import sqrt
from pathlib import Path
from statistics import mean, stdev
from typing import NamedTuple

from mantis_p2p.bots.arena.intervals import wilson

DOCS = Path(__file__).parents[1] / "docs"
MISSED = "**missed**"


class Row(NamedTuple):
    """One measure for one size of table."""

    measure: str
    aim: str
    figure: str
    holds: bool = True


def margin(differences: Sequence[float]) -> tuple[float, float]:
    """A mean, and half of its 95% interval, in points."""
    return 100 * mean(differences), 196 * stdev(differences) / sqrt(len(differences))


def rate(measure: str, found: Sequence[bool], least: int = 0, most: int = 100) -> Row:
    times, games = sum(found), max(1, len(found))
    low, high = wilson(times, games)
    figure = f"{times / games:.1%} ({100 * low:.0f}–{100 * high:.0f})"
    aim = "" if (least, most) == (0, 100) else f"{least}–{most}%"
    return Row(measure, aim, figure, least <= 100 * times / games <= most)


def difference(one: Sequence[bool], other: Sequence[bool]) -> tuple[float, float, str]:
    points, error = margin([a - b for a, b in zip(one, other, strict=True)])
    return points, error, f"{points:+.1f} ± {error:.1f} ({mean(one):.1%} to {mean(other):.1%})"


def lead(measure: str, better: Sequence[bool], worse: Sequence[bool], least: int) -> Row:
    points, error, figure = difference(better, worse)
    return Row(measure, f"{least} or more", figure, points >= least and points > error)


def gain(measure: str, one: Sequence[bool], other: Sequence[bool], most: int | None = None) -> Row:
    points, _error, figure = difference(one, other)
    if most is None:
        return Row(measure, "", figure)
    return Row(measure, f"{most} or less", figure, points <= most)


def table(columns: dict[str, Iterable[Row]]) -> str:
    lines = [f"| Measure | Aim | {' | '.join(columns)} |", "|---|---|" + "---|" * len(columns)]
    for rows in zip(*columns.values(), strict=True):
        figures = [row.figure if row.holds else f"{row.figure} {MISSED}" for row in rows]
        lines.append("| " + " | ".join([rows[0].measure, rows[0].aim, *figures]) + " |")
    return "\n".join(lines)


def rewritten(page: str, name: str, text: str) -> str:
    """The page with a new table between the comments that name it."""
    pattern = rf"(<!-- {name} -->\n).*?(<!-- end -->)"
    return re.sub(pattern, lambda found: f"{found[1]}{text}\n{found[2]}", page, flags=re.DOTALL)


def rewrite(page: Path, name: str, text: str) -> None:
    page.write_text(rewritten(page.read_text(encoding="utf-8"), name, text), encoding="utf-8")

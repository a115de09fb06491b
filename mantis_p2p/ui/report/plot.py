"""Road and wounds by turn, as inline SVG."""

from collections.abc import Sequence
from gettext import gettext as _
from math import ceil
from xml.etree.ElementTree import Element

from mantis_p2p.rules.state import MOST_WOUNDS, ROADS
from mantis_p2p.ui.report.markup import player, tag
from mantis_p2p.ui.wording.hindsight import Standing

WIDTH, HEIGHT = 360, 200
LEFT, RIGHT, TOP, BOTTOM = 26, 350, 20, 176
APART = 2.2
"""How far the seats' lines are set off, so that one never hides another."""


def plots(course: Sequence[Standing], names: Sequence[str], lies: Sequence[int]) -> list[Element]:
    """`lies` are the turns in which an Unseen event was called something else."""
    legend = [
        tag("li", tag("svg", _line(seat, "0,4 32,4"), viewBox="0 0 32 8"), player(seat, name))
        for seat, name in enumerate(names)
    ]
    if lies:
        legend.append(tag("li", tag("span.danger", "▼"), _("a lie about an event")))
    places = [tuple(pawn + 1 for pawn in each.pawns) for each in course]  # as the table counts
    roads = _chart(_("Road, by turn"), places, ROADS, lies)
    wounds = _chart(_("Wounds, by turn"), [each.wounds for each in course], MOST_WOUNDS, lies)
    return [tag("ul.legend", *legend), tag("div.plots", roads, wounds)]


def _chart(title: str, rows: list[tuple[int, ...]], most: int, lies: Sequence[int]) -> Element:
    turns, seats = max(1, len(rows) - 1), len(rows[0])

    def x(turn: int) -> float:
        return round(LEFT + (RIGHT - LEFT) * turn / turns, 1)

    def y(value: int, nudge: float = 0) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * value / most + nudge, 1)

    marks = []
    for value in range(0, most + 1, 2):
        marks.append(tag("line.grid", x1=LEFT, x2=RIGHT, y1=y(value), y2=y(value)))
        marks.append(tag("text", str(value), x=LEFT - 7, y=y(value, 4), text_anchor="end"))
    for turn in range(0, turns + 1, ceil(turns / 10)):
        marks.append(tag("text", str(turn), x=x(turn), y=HEIGHT - 6, text_anchor="middle"))
    marks += [tag("path.lie", d=f"M{x(turn)} {TOP - 6} l-4 -8 h8 z") for turn in lies]
    for seat in range(seats):
        nudge = APART * (seat - (seats - 1) / 2)
        points = (f"{x(turn)},{y(row[seat], nudge)}" for turn, row in enumerate(rows))
        marks.append(_line(seat, " ".join(points)))
    picture = tag("svg", *marks, viewBox=f"0 0 {WIDTH} {HEIGHT}", role="img", aria_label=title)
    return tag("figure", tag("figcaption", title), picture)


def _line(seat: int, points: str) -> Element:
    return tag(f"polyline.seat{seat}", points=points)

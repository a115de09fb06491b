"""Each player's luck, with a histogram of what chance could have given."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from gettext import gettext as _
from math import ceil
from xml.etree.ElementTree import Element

from mantis_p2p.ui.report.markup import tag
from mantis_p2p.ui.wording.luck import Comparison, about_luck, many_figures

WIDTH, HEIGHT = 240, 78
MARGIN, TOP, BOTTOM = 14, 22, 62
MOST_BARS = 50
TOO_LOW_TO_SEE = 0.005
"""Of the highest bar."""


def luck_cards(
    headings: Sequence[Element], players: Sequence[Sequence[Comparison]]
) -> Iterator[Element]:
    key = _(
        "The bars show how often fair deals give each total. The arrow marks what the player got, "
        "and the coloured bars are that total and those beyond it."
    )
    yield tag("p", about_luck(), " ", key)
    cards = [
        tag("div.card", heading, *map(_figure, found))
        for heading, found in zip(headings, players, strict=True)
    ]
    yield tag("div.players", *cards)
    yield tag("p.caveat", many_figures(players))


def _figure(comparison: Comparison) -> Element:
    sentence = tag("p", comparison.sentence)
    if not comparison.has_picture:
        return tag("figure.luck", tag("figcaption", comparison.title), sentence)
    caption = tag("figcaption", f"{comparison.title}: {comparison.judgement}")
    return tag("figure.luck", caption, _histogram(comparison), sentence)


def _histogram(comparison: Comparison) -> Element:
    luck, side = comparison.luck, -1 if comparison.more_is_worse else 1
    least = TOO_LOW_TO_SEE * max(luck.chances.values())
    seen = {total: chance for total, chance in luck.chances.items() if chance >= least}
    step = ceil((max(luck.total, *seen) - min(luck.total, *seen) + 1) / MOST_BARS)
    bars: dict[int, float] = defaultdict(float, {0: 0.0})  # bar 0 holds the player's own total
    for total, chance in seen.items():
        bars[side * round((total - luck.total) / step + 1e-9)] += chance
    first, highest = min(bars), max(bars.values())
    room = (WIDTH - 2 * MARGIN) / (max(bars) - first + 1)
    outward = -side if comparison.is_low else side

    def x(bar: float) -> float:
        return round(MARGIN + room * (bar - first), 1)

    marks = []
    for bar, chance in sorted(bars.items()):
        top = round(BOTTOM - (BOTTOM - TOP) * chance / highest, 1)
        outline = f"M{x(bar)} {BOTTOM} V{top} H{x(bar + 0.85)} V{BOTTOM} z"
        marks.append(tag("path.beyond" if bar * outward >= 0 else "path.bar", d=outline))
    left, right = comparison.ends
    marks += [
        tag("line.grid", x1=0, x2=WIDTH, y1=BOTTOM, y2=BOTTOM),
        tag("path.own", d=f"M{x(0.425)} {TOP - 2} l-4 -7 h8 z"),
        tag("text", str(luck.total), x=x(0.425), y=TOP - 12, text_anchor="middle"),
        tag("text", left, x=0, y=HEIGHT - 3),
        tag("text", right, x=WIDTH, y=HEIGHT - 3, text_anchor="end"),
    ]
    label = comparison.sentence
    return tag("svg", *marks, viewBox=f"0 0 {WIDTH} {HEIGHT}", role="img", aria_label=label)

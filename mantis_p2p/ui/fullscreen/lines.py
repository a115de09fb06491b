"""Lines of styled text, measured in terminal columns."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from mantis_p2p.ui.text import clip, width, wrap


class Span(NamedTuple):
    text: str
    """Already sanitized."""
    style: str = ""
    """Words from `Theme.styles`, with spaces between."""
    click: Callable[[], object] | None = None


Line = list[Span]

_width = lru_cache(maxsize=2048)(width)  # a frame measures the same borders many times over

THIN, THICK = "╭─╮│╰╯", "┏━┓┃┗┛"


def length(line: Iterable[Span]) -> int:
    return sum([_width(span.text) for span in line])


def cut(line: Line, columns: int) -> Line:
    """At most `columns` wide."""
    if length(line) <= columns:
        return line
    kept: Line = []
    for span in line:
        if width(span.text) >= columns:
            return [*kept, span._replace(text=clip(span.text + "…", max(0, columns)))]
        kept.append(span)
        columns -= width(span.text)
    return kept


def fit(line: Line, columns: int, fill: str = " ", style: str = "") -> Line:
    """Exactly `columns` wide."""
    if (spare := columns - length(line)) < 0:
        line = cut(line, columns)
        spare = columns - length(line)
    return [*line, Span(fill * spare, style)] if spare > 0 else list(line)


def centre(line: Line, columns: int) -> Line:
    return [Span(" " * ((columns - length(line)) // 2)), *line]


def spread(left: Line, right: Line, columns: int, fill: str = " ", style: str = "") -> Line:
    """One at each end. The left gives way."""
    right = cut(right, columns)
    return fit(left, columns - length(right), fill, style) + right


def flow(line: Line, columns: int, indent: str = "") -> list[Line]:
    """Wrap between words, keeping each character's style."""
    text = "".join(span.text for span in line)
    if width(text) <= columns:
        return [line]
    rows: list[Line] = []
    at = 0
    for row in wrap(text, columns, indent):
        words = row.removeprefix(indent) if rows else row
        at = text.index(words, at)
        rows.append([Span(row[: len(row) - len(words)]), *_between(line, at, at + len(words))])
        at += len(words)
    return rows


def _between(line: Line, start: int, end: int) -> Line:
    kept = []
    for span in line:
        if text := span.text[max(0, start) : max(0, end)]:
            kept.append(span._replace(text=text))
        start, end = start - len(span.text), end - len(span.text)
    return kept


def paragraph(text: str, columns: int, style: str = "") -> list[Line]:
    return [[Span(row, style)] for row in wrap(text, columns)] if text else []


def at_most(lines: list[Line], rows: int, columns: int) -> list[Line]:
    """The first `rows`, ending in an ellipsis if there were more."""
    if len(lines) <= rows or rows < 1:
        return lines[: max(0, rows)]
    return [*lines[: rows - 1], cut([*lines[rows - 1], Span("…", "dim")], columns)]


def tall(lines: list[Line], rows: int) -> list[Line]:
    """Exactly `rows` lines."""
    return lines[: max(0, rows)] + [[] for _row in range(rows - len(lines))]


def indented(lines: Iterable[Line], columns: int = 1) -> list[Line]:
    return [[Span(" " * columns), *line] for line in lines]


def beside(blocks: Sequence[tuple[list[Line], int]]) -> list[Line]:
    """Blocks side by side, each with its width."""
    rows = zip_longest(*(lines for lines, _columns in blocks))
    return [
        [
            s
            for line, (_, columns) in zip(row, blocks, strict=True)
            for s in fit(line or [], columns)
        ]
        for row in rows
    ]


def rule(title: Line, columns: int, right: Line | None = None) -> Line:
    left = [Span("─ ", "faint"), *title, Span(" ")] if title else []
    right = [Span(" "), *right, Span(" ─", "faint")] if right else []
    return spread(left, right, columns, "─", "faint")


def box(
    top: Line, body: list[Line], bottom: Line, columns: int, style: str, edge: str = THIN
) -> list[Line]:
    """A frame, with words set into its top and bottom edges."""
    inner = columns - 2

    def side(left: str, line: Line, fill: str, right: str) -> Line:
        return [Span(left, style), *fit(line, inner, fill, style), Span(right, style)]

    return [
        side(edge[0], top, edge[1], edge[2]),
        *(side(edge[3], line, " ", edge[3]) for line in body),
        side(edge[4], bottom, edge[1], edge[5]),
    ]


def clickable(line: Line, click: Callable[[], object] | None) -> Line:
    return [span._replace(click=click) for span in line]


def pack(parts: Iterable[Line], columns: int, gap: int = 2) -> list[Line]:
    """As many parts to a row as fit, none of them broken."""
    rows: list[Line] = []
    for part in parts:
        if rows and length(rows[-1]) + gap + length(part) <= columns:
            rows[-1] += [Span(" " * gap), *part]
        else:
            rows.append(list(part))
    return rows


def joined(parts: Iterable[Line], between: Span) -> Line:
    return [span for part in parts if part for span in (between, *part)][1:]


def title_bar(left: Line, right: Line, columns: int) -> Line:
    line = spread([Span(" "), *left], [Span(" "), *right, Span(" ")], columns)
    return [span._replace(style=f"bar {span.style}") for span in line]

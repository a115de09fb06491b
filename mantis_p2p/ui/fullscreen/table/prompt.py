"""The foot of the table: the question, its choices, and a word about the one under the cursor."""

from mantis_p2p.rules import DecisionKind
from mantis_p2p.ui.fullscreen.lines import (
    Line,
    Span,
    at_most,
    clickable,
    fit,
    flow,
    indented,
    length,
    pack,
    paragraph,
    tall,
)
from mantis_p2p.ui.fullscreen.table.chooser import Button, Chooser
from mantis_p2p.ui.text import pad, width

ROWS = 3
"""Kept free even while there is no question, so that the cards do not jump."""
_COLUMNS_FOR_DETAILS = 64


def lesson_lines(text: str, columns: int) -> list[Line]:
    return [[Span("┃ ", "talk"), *row] for row in paragraph(text, columns - 2, "talk bold")]


def prompt(chooser: Chooser, columns: int, most: int) -> list[Line]:
    question = flow([Span("► ", "accent"), Span(chooser.question, "accent bold")], columns, "  ")
    if chooser.decision.kind == DecisionKind.CHARACTER and columns >= _COLUMNS_FOR_DETAILS:
        return question + _window(_with_details(chooser, columns), most - len(question))
    details = [at_most(flow(_detail(b), columns - 2), 2, columns - 2) for b in chooser.buttons]
    # As tall as the tallest, or moving the cursor would move the cards.
    detail = tall(details[chooser.cursor], max(map(len, details)))
    parts = [
        _drawn(button, at == chooser.cursor)
        for at, button in enumerate(chooser.buttons)
        if button.slot is None
    ]
    rows = pack([row for part in parts for row in _wrapped(part, columns - 1)], columns - 1, 1)
    forecast = [Span(" " + chooser.forecast, "strong")] if chooser.forecast else []
    below: list[Line] = []
    if len(rows) == 1 and length(rows[-1] + forecast) < columns:
        rows[-1] += forecast
    elif forecast:
        below = at_most(flow(forecast, columns - 1, " "), 2, columns - 1)
    rows = _window(rows, most - len(question) - len(below) - 1) + below
    return question + indented(rows) + indented(detail, 2)


def _wrapped(button: Line, columns: int) -> list[Line]:
    """One that is wider than the window gets whole rows to itself."""
    rows = flow(button, columns, "   ")
    return rows if len(rows) == 1 else [fit(row, columns) for row in rows]


def _detail(button: Button) -> Line:
    """The warning comes first, since a narrow window loses the end."""
    return [Span(button.warning and button.warning + " ", "danger"), Span(button.detail)]


def _drawn(button: Button, focused: bool, label_width: int = 0) -> Line:
    words = button.label and " " + pad(button.label, max(label_width, width(button.label)))
    if focused:
        return clickable([Span(f"[{button.key}{words}]", "cursor")], button.act)
    return clickable(
        [Span(f" {button.key}", "accent bold"), Span(f"{words} ", "strong")], button.act
    )


def _with_details(chooser: Chooser, columns: int) -> list[Line]:
    label_width = max(width(button.label) for button in chooser.buttons)
    return [
        row
        for at, button in enumerate(chooser.buttons)
        for row in flow(
            [
                Span(" "),
                *_drawn(button, at == chooser.cursor, label_width),
                Span(" "),
                *_detail(button),
            ],
            columns,
            " " * min(label_width + 6, columns // 3),
        )
    ]


def _window(rows: list[Line], most: int) -> list[Line]:
    """As many rows as there is room for, the cursor's among them."""
    most = max(1, most)
    at = next((n for n, row in enumerate(rows) if any(s.style == "cursor" for s in row)), 0)
    start = max(0, min(at - most // 2, len(rows) - most))
    return rows[start : start + most]

"""The foot of the table: the question, its choices, and a word about the one under the cursor."""

from mantis_p2p.ui.fullscreen.lines import (
    Line,
    Span,
    at_most,
    clickable,
    flow,
    indented,
    pack,
    paragraph,
    tall,
)
from mantis_p2p.ui.fullscreen.table.chooser import Choice, Chooser
from mantis_p2p.ui.text import pad, width

ROWS = 3
"""Kept free even while there is no question, so that the cards do not jump."""
_ROOM_FOR_TEXTS = 64


def lesson_lines(text: str, columns: int) -> list[Line]:
    return [[Span("┃ ", "talk"), *row] for row in paragraph(text, columns - 2, "talk bold")]


def prompt(chooser: Chooser, columns: int, most: int) -> list[Line]:
    question = flow([Span("► ", "accent"), Span(chooser.question, "accent bold")], columns, "  ")
    if chooser.decision.kind == "character" and columns >= _ROOM_FOR_TEXTS:
        return question + _window(_with_details(chooser, columns), most - len(question))
    details = [at_most(flow(_detail(c), columns - 2), 2, columns - 2) for c in chooser.choices]
    # As tall as the tallest, or moving the cursor would move the cards.
    detail = tall(details[chooser.cursor], max(map(len, details)))
    parts = [
        _button(choice, at == chooser.cursor)
        for at, choice in enumerate(chooser.choices)
        if choice.slot is None
    ]
    buttons = pack(parts, columns - 1, 1)
    if forecast := chooser.forecast:
        last = [*(buttons.pop() if buttons else []), Span(" " + forecast, "strong")]
        buttons += at_most(flow(last, columns - 1), 2, columns - 1)
    return question + indented(_window(buttons, most - len(question) - 1)) + indented(detail, 2)


def _detail(choice: Choice) -> Line:
    """The warning comes first, since a narrow window loses the end."""
    return [Span(choice.warning and choice.warning + " ", "danger"), Span(choice.detail)]


def _button(choice: Choice, focused: bool, room: int = 0) -> Line:
    words = choice.label and " " + pad(choice.label, max(room, width(choice.label)))
    if focused:
        return clickable([Span(f"[{choice.key}{words}]", "cursor")], choice.act)
    return clickable(
        [Span(f" {choice.key}", "accent bold"), Span(f"{words} ", "strong")], choice.act
    )


def _with_details(chooser: Chooser, columns: int) -> list[Line]:
    room = max(width(choice.label) for choice in chooser.choices)
    return [
        row
        for at, choice in enumerate(chooser.choices)
        for row in flow(
            [Span(" "), *_button(choice, at == chooser.cursor, room), Span(" "), *_detail(choice)],
            columns,
            " " * min(room + 6, columns // 3),
        )
    ]


def _window(rows: list[Line], most: int) -> list[Line]:
    """As many rows as there is room for, the cursor's among them."""
    most = max(1, most)
    at = next((n for n, row in enumerate(rows) if any(s.style == "cursor" for s in row)), 0)
    start = max(0, min(at - most // 2, len(rows) - most))
    return rows[start : start + most]

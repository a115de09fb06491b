"""A moment, drawn across the middle of the table in place of the event and the feed."""

from collections.abc import Sequence

from mantis_p2p.ui.fullscreen.lines import (
    THICK,
    Line,
    Span,
    at_most,
    beside,
    box,
    centre,
    flow,
    indented,
    paragraph,
    tall,
)
from mantis_p2p.ui.fullscreen.table.panels import role_span
from mantis_p2p.ui.fullscreen.table.scene import Scene
from mantis_p2p.ui.wording.moments import headline

_WIDEST_ROLE = 26
_FRAMED, _TALLEST = 3, 9


def moment(scene: Scene, names: Sequence[str], columns: int, rows: int) -> list[Line] | None:
    """None unless the last thing told is a moment."""
    found = headline(scene.view, scene.told - 1, names) if scene.told else None
    if found is None:
        return None
    if rows < _FRAMED:
        words = [Span(f" {found.title} ", "danger cursor"), Span(" " + found.story, "strong")]
        lines = at_most(flow(words, columns), rows, columns)
    elif scene.over:
        lines = [centre([Span(found.title, "accent bold")], columns)][: rows - _FRAMED]
        lines += _roles(scene, names, columns, min(rows - len(lines), _TALLEST))
    else:
        text = paragraph(found.story, columns - 4, "strong")
        title = centre([Span(f" {found.title} ", "danger cursor")], columns - 2)
        title[0] = Span(THICK[1] * len(title[0].text), "danger")
        lines = box(
            title,
            _centred(text, columns - 2, min(rows, _TALLEST) - 2),
            [],
            columns,
            "danger",
            THICK,
        )
    return tall(tall([], (rows - len(lines)) // 2) + lines, rows)


def _roles(scene: Scene, names: Sequence[str], columns: int, rows: int) -> list[Line]:
    each, cards = min(_WIDEST_ROLE, columns // len(names)), []
    for seat, name in enumerate(names):
        role = scene.view.role_of(seat)
        face = [[role_span(role)]] if role else []
        top = [Span(f" {'† ' * (seat in scene.state.dead)}{name} ", f"seat{seat} bold")]
        style = "danger" if role == "assassin" else "good"
        cards.append(
            (box(top, _centred(face, each - 3, rows - 2), [], each - 1, style, THICK), each)
        )
    return indented(beside(cards), (columns - each * len(names)) // 2)


def _centred(lines: list[Line], columns: int, rows: int) -> list[Line]:
    kept = [centre(line, columns) for line in at_most(lines, rows, columns)]
    return tall(tall([], (rows - len(kept)) // 2) + kept, rows)

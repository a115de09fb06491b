"""A page to read, which scrolls."""

from collections.abc import Iterable
from functools import partial
from gettext import gettext as _
from typing import TypeVar

from mantis_p2p.ui.fullscreen.lines import Line, Span, indented, title_bar
from mantis_p2p.ui.fullscreen.screen import Key, Screen
from mantis_p2p.ui.text import wrap
from mantis_p2p.ui.wording.passage import Passage

T = TypeVar("T")

END = 1 << 30
"""A row that is past the last."""
_WIDEST = 110


def rows_of(passages: Iterable[Passage], columns: int) -> list[Line]:
    return [
        [Span("  " * depth + row, style)]
        for text, style, depth in passages
        for row in wrap(text, max(8, columns - 2 * depth), "  " if depth else "")
    ]


class Scroll(Screen[T]):
    top = 0
    _page = _last = 0

    def heading(self) -> Line:
        raise NotImplementedError

    def body(self, columns: int) -> list[Line]:
        raise NotImplementedError

    def draw(self, width: int, height: int) -> list[Line]:
        columns = min(_WIDEST, width - 2)
        body, self._page = self.body(columns), max(1, height - 1)
        self._last = max(0, len(body) - self._page)
        self.top = max(0, min(self.top, self._last))
        more = _("more below ↓") if self.top < self._last else ""
        bar = title_bar(
            self.heading(), [Span(more, "accent", partial(self._by, self._page))], width
        )
        return [bar, *indented(body[self.top : self.top + self._page], (width - columns) // 2)]

    def scrolling_keys(self) -> list[Key]:
        page = max(1, self._page - 1)
        moves = {
            "up": -1, "wheel-up": -3, "wheel-down": 3, "pageup": -page, "pagedown": page,
            "space": page, "home": -END, "end": END,
        }  # fmt: skip
        return [
            Key(("down",), "↑↓", _("scroll"), partial(self._by, 1), True),
            *(Key((name,), "", "", partial(self._by, rows)) for name, rows in moves.items()),
        ]

    def _by(self, rows: int) -> None:
        self.top = max(0, self.top + rows)


class Reader(Scroll[None]):
    def __init__(self, title: str, passages: Iterable[Passage]) -> None:
        self._title, self._passages = title, list(passages)

    def heading(self) -> Line:
        return [Span(self._title, "strong")]

    def body(self, columns: int) -> list[Line]:
        return rows_of(self._passages, columns)

    def keys(self) -> list[Key]:
        back = Key(("escape", "q", "enter"), "Esc", _("back"), partial(self.close, None))
        return [*self.scrolling_keys(), back]

"""The screens between games: a menu, a question to type an answer to, and a wait."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from functools import partial
from gettext import gettext as _
from typing import Any, TypeVar

from mantis_p2p.ui.frontend import ExitRequested, Menu
from mantis_p2p.ui.fullscreen.banner import banner
from mantis_p2p.ui.fullscreen.lines import (
    Line,
    Span,
    at_most,
    box,
    centre,
    clickable,
    flow,
    indented,
    paragraph,
    rule,
    tall,
)
from mantis_p2p.ui.fullscreen.screen import Key, Screen, TextInput
from mantis_p2p.ui.text import pad, sanitize, width

T = TypeVar("T")

_MENU_WIDTH = 74
_USUAL_ROWS = 23
"""What the banner and a menu take. A taller window has a gap above them."""


def menu_width(columns: int) -> int:
    return max(8, min(_MENU_WIDTH, columns - 2))


def under_the_banner(screen: Screen[Any], body: list[Line], columns: int, rows: int) -> list[Line]:
    top = banner(columns, rows - len(body), blocks=not screen.app.theme.ascii)
    gap = max(0, min((rows - _USUAL_ROWS) // 3, rows - len(body) - len(top)))
    return [*tall([], gap), *top, *indented(body, (columns - menu_width(columns)) // 2)]


def quit_key(screen: Screen[Any]) -> Key:
    return Key(("ctrl-c",), "", "", partial(screen.fail, ExitRequested()))


class MenuScreen(Screen[T | None]):
    def __init__(self, menu: Menu[T], updates: AsyncIterator[Menu[T]] | None = None) -> None:
        self._menu, self._updates, self._cursor = menu, updates, 0

    async def run(self) -> None:
        if self._updates is None:
            return
        async for menu in self._updates:
            # The cursor stays on its item, so that Enter never joins a table that just slid there.
            labels = [item.label for item in menu.items]
            label = self._menu.items[self._cursor].label
            self._menu, self._cursor = menu, labels.index(label) if label in labels else 0
            self.app.redraw()

    def keys(self) -> list[Key]:
        items, keys = self._menu.items, []
        if items:
            numbers = "1" if len(items) == 1 else f"1-{min(9, len(items))}"
            chosen = partial(self._choose, self._cursor)
            keys = [Key(("enter",), f"{numbers} ↑↓ Enter", _("choose"), chosen)]
            keys += [Key((str(n + 1),), "", "", partial(self._choose, n)) for n in range(9)]
            keys.append(Key(("up", "left", "wheel-up"), "", "", partial(self._move, -1)))
            keys.append(Key(("down", "right", "tab", "wheel-down"), "", "", partial(self._move, 1)))
        back = partial(self.close, None)
        if self._menu.back:
            return [*keys, Key(("q",), "Q", self._menu.back.lower(), back), quit_key(self)]
        return [*keys, Key(("escape", "q", "backspace"), "Esc", _("back"), back), quit_key(self)]

    def draw(self, width: int, height: int) -> list[Line]:
        columns = menu_width(width)
        title = paragraph(self._menu.title, columns, "strong")
        notes = [row for note in self._menu.notes for row in paragraph(note, columns, "dim")]
        notes = [[], *notes][: height // 3] if notes else []
        items = self._items(columns, height - len(title) - len(notes) - 1)
        return under_the_banner(self, [*title, [], *items, *notes], width, height)

    def _items(self, columns: int, rows: int) -> list[Line]:
        items, at = self._menu.items, 0
        lines: list[Line] = []
        label_width = min(columns - 6, max((width(item.label) for item in items), default=0))
        for n, item in enumerate(items):
            if item.heading:
                lines += [[], rule([Span(item.heading, "accent")], columns)]
            number, label = str(n + 1) if n < 9 else " ", pad(item.label, label_width)
            line = [Span(f"  {number} ", "accent bold"), Span(f"{label} ")]
            if n == self._cursor:
                at, line = len(lines), [Span("►", "accent"), Span(f" {number} {label} ", "cursor")]
            line.append(Span(f" {item.detail}", "dim"))
            indent = " " * (label_width + 6) if label_width + 30 <= columns else "    "
            wrapped = at_most(flow(line, columns, indent), 2, columns)
            lines += [clickable(row, partial(self._choose, n)) for row in wrapped]
        rows = max(1, rows)
        start = max(0, min(at - rows // 2, len(lines) - rows))
        return lines[start : start + rows]

    def _move(self, by: int) -> None:
        self._cursor = (self._cursor + by) % len(self._menu.items)

    def _choose(self, index: int) -> None:
        if index < len(self._menu.items):
            self.close(self._menu.items[index].value)


class Dialog(MenuScreen[T]):
    """A menu across the foot of another screen. Ctrl-C answers it with `on_interrupt`."""

    def __init__(self, menu: Menu[T], behind: Screen[Any], on_interrupt: T) -> None:
        super().__init__(menu)
        self._behind, self._on_interrupt = behind, on_interrupt
        self.interrupted = False

    def keys(self) -> list[Key]:
        return [Key(("ctrl-c",), "", "", self._interrupt), *super().keys()]

    def draw(self, width: int, height: int) -> list[Line]:
        title = [Span(f" {self._menu.title} ", "strong")]
        frame = box(title, indented(self._items(width - 4, height - 2)), [], width, "accent")
        behind = [clickable(line, None) for line in self._behind.draw(width, height)]
        return tall(behind, height - len(frame)) + frame

    def _interrupt(self) -> None:
        self.interrupted = True
        self.close(self._on_interrupt)


class InputScreen(Screen[str | None]):
    def __init__(self, question: str, default: str, limit: int) -> None:
        self._question, self._default = question, default
        self.text_input = TextInput(
            "►", lambda text: self.close(text.strip() or default), limit=limit
        )

    def keys(self) -> list[Key]:
        return [
            Key(("enter",), "Enter", _("go on"), lambda: None),
            Key(("escape",), "Esc", _("back"), partial(self.close, None)),
            quit_key(self),
        ]

    def draw(self, width: int, height: int) -> list[Line]:
        body = paragraph(self._question, menu_width(width), "strong")
        if self._default:
            hint = _("Type it, or just press Enter for: {default}")
            body += paragraph(
                hint.format(default=sanitize(self._default)), menu_width(width), "dim"
            )
        lines = under_the_banner(self, [*body, [], []], width, height)
        assert self.text_input
        self.text_input.row, self.text_input.margin = (
            len(lines) - 1,
            (width - menu_width(width)) // 2,
        )
        return lines


class Wait(Screen[T]):
    """Closes with the result of some work. Ctrl-C stops waiting for it."""

    def __init__(self, sentence: str, work: Awaitable[T]) -> None:
        self._sentence, self._work = sentence, asyncio.ensure_future(work)

    async def run(self) -> None:
        self.close(await self._work)

    def keys(self) -> list[Key]:
        return [quit_key(self)]

    def draw(self, width: int, height: int) -> list[Line]:
        return [*tall([], height // 2), centre([Span(self._sentence, "accent")], width)]

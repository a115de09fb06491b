"""A part of the window that shows lines, and turns the mouse into their clicks."""

import asyncio
from collections.abc import Callable
from functools import cache

from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.layout import UIContent, UIControl
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from mantis_p2p.ui.fullscreen.lines import Line, fit
from mantis_p2p.ui.text import width as width_of
from mantis_p2p.ui.theme import Theme, as_ascii

DOUBLE_CLICK_TENTHS = 6
"""Of a second. Windows and macOS allow five, from one press to the next."""
_SHAKE = 2
"""How many columns the mouse may slip between the two clicks. It may slip one row."""
_WHEEL = {MouseEventType.SCROLL_UP: "wheel-up", MouseEventType.SCROLL_DOWN: "wheel-down"}


def fragments(line: Line, theme: Theme) -> StyleAndTextTuples:
    spell = as_ascii if theme.ascii else str
    return [(_classes(span.style), spell(span.text)) for span in line]


@cache
def _classes(style: str) -> str:
    return " ".join(f"class:{word}" for word in style.split())


class Canvas(UIControl):
    def __init__(
        self,
        theme: Theme,
        draw: Callable[[int, int], list[Line]],
        press: Callable[[str], None],
        act: Callable[[Callable[[], object]], None],
    ) -> None:
        self._theme, self._draw, self._press, self._act = theme, draw, press, act
        self._lines: list[Line] = []
        self._last_click = (0, 0)
        self._double_click_time: asyncio.Task[None] | None = None

    def is_focusable(self) -> bool:
        return True

    def create_content(self, width: int, height: int) -> UIContent:
        self._lines = [fit(line, width) for line in self._draw(width, height)] or [[]]
        rows = [fragments(line, self._theme) for line in self._lines]
        return UIContent(rows.__getitem__, len(rows), show_cursor=False)

    def outdate(self) -> None:
        """What is shown belongs to a question that may be over, so it takes no more clicks."""
        self._lines = []

    def mouse_handler(self, mouse_event: MouseEvent) -> object:
        if name := _WHEEL.get(mouse_event.event_type):
            self._press(name)
            return None
        is_released = mouse_event.event_type is MouseEventType.MOUSE_UP
        if not is_released or mouse_event.button in (MouseButton.RIGHT, MouseButton.MIDDLE):
            return NotImplemented  # no redraw for a mouse that only passes by
        index, row = mouse_event.position  # counted in characters, not in columns
        if row < len(self._lines):
            self._click(index, row)
        return None

    def _click(self, index: int, row: int) -> None:
        line = self._lines[row]
        texts = [fragment[1] for fragment in fragments(line, self._theme)]
        if self._repeats_last_click(width_of("".join(texts)[:index]), row):
            return
        for span, text in zip(line, texts, strict=True):
            if 0 <= index < len(text) and span.click:
                self._act(span.click)
            index -= len(text)

    def _repeats_last_click(self, column: int, row: int) -> bool:
        (last_column, last_row), self._last_click = self._last_click, (column, row)
        is_soon = bool(self._double_click_time and self._double_click_time.cancel())
        self._double_click_time = asyncio.create_task(_wait_out_a_double_click())
        return is_soon and abs(column - last_column) <= _SHAKE and abs(row - last_row) <= 1


async def _wait_out_a_double_click() -> None:
    # In steps, since the first click may start slow work, and the second is read only after it.
    for _tenth in range(DOUBLE_CLICK_TENTHS):
        await asyncio.sleep(0.1)

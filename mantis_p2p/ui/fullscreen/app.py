"""The full-screen application: a stack of screens, of which the top one is drawn and gets keys."""

from __future__ import annotations

import asyncio
import contextlib
import signal
from collections.abc import Callable, Coroutine
from functools import cache, partial
from types import TracebackType
from typing import Any, Self, TypeVar

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import (
    BufferControl,
    ConditionalContainer,
    Float,
    FloatContainer,
    HSplit,
    Layout,
    UIContent,
    UIControl,
    Window,
)
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.styles import Style

from mantis_p2p.ui.fullscreen.key_line import key_line
from mantis_p2p.ui.fullscreen.lines import Line, Span, fit
from mantis_p2p.ui.fullscreen.screen import Screen, TextInput
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.theme import Theme, as_ascii, find_theme

T = TypeVar("T")

_ALWAYS = {
    "c-m": "enter", "c-j": "enter", "escape": "escape", "c-c": "ctrl-c", "c-i": "tab",
    "<sigint>": "ctrl-c", "up": "up", "down": "down", "pageup": "pageup", "pagedown": "pagedown",
    "<scroll-up>": "wheel-up", "<scroll-down>": "wheel-down",
}  # fmt: skip
_UNLESS_TYPING = {
    " ": "space", "c-h": "backspace", "left": "left", "right": "right", "home": "home",
    "end": "end",
}  # fmt: skip
_DIGITS = str.maketrans("+ěščřžýáíé", "1234567890")
"""A Czech keyboard's top row gives these unless Shift is held."""
_WHEEL = {MouseEventType.SCROLL_UP: "wheel-up", MouseEventType.SCROLL_DOWN: "wheel-down"}


class App:
    """`async with App() as app: result = await app.show(screen)`."""

    def __init__(self, theme: Theme | None = None) -> None:
        self.theme = theme or find_theme()
        self._screens: dict[Screen[Any], Screen[Any] | None] = {}
        """From the bottom up, each with the one that it was laid on."""
        self._tasks: dict[asyncio.Task[object], Screen[Any]] = {}
        self._entry: TextInput | None = None
        self._buffer = Buffer(multiline=False, on_text_changed=self._typed)
        self._application = self._build_application()

    async def __aenter__(self) -> Self:
        loop, started = asyncio.get_running_loop(), asyncio.Event()
        self._owner = asyncio.current_task()
        self._running = asyncio.create_task(
            self._application.run_async(pre_run=started.set, set_exception_handler=False)
        )
        self._running.add_done_callback(self._lost_terminal)
        await started.wait()
        # Being killed must also put the terminal back.
        self._on_terminate = signal.signal(
            signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(self._lost_terminal, None)
        )
        return self

    async def __aexit__(
        self, kind: type[BaseException] | None, error: object, trace: TracebackType | None
    ) -> None:
        signal.signal(signal.SIGTERM, self._on_terminate)
        self._running.remove_done_callback(self._lost_terminal)
        if self._application.future and not self._application.future.done():
            self._application.exit()
        with contextlib.suppress(EOFError):
            await self._running

    def show(self, screen: Screen[T]) -> Coroutine[Any, Any, T]:
        """Lay a screen on top of the others. Awaiting the result gives what it closes with.

        It is on top from this call on: the next key may already be here, and is meant for it.
        """
        screen.app, screen.closed = self, asyncio.get_running_loop().create_future()
        screen.closed.add_done_callback(lambda _closed: self._take_away(screen))
        self._screens[screen] = self._top
        self.start(screen, screen.run())
        self.redraw()
        return asyncio.wait_for(screen.closed, None)

    def _take_away(self, screen: Screen[Any]) -> None:
        del self._screens[screen]
        for other, beneath in self._screens.items():
            if beneath is screen:
                other.closed.cancel()
        for task, owner in list(self._tasks.items()):
            if owner is screen:
                task.cancel()
        self.redraw()

    @property
    def _top(self) -> Screen[Any] | None:
        return next((s for s in reversed(self._screens) if not s.closed.done()), None)

    def start(self, screen: Screen[Any], work: Coroutine[Any, Any, object]) -> None:
        task = asyncio.create_task(work)
        self._tasks[task] = screen
        task.add_done_callback(self._finished)

    def redraw(self) -> None:
        self._application.invalidate()

    def ring(self) -> None:
        self._application.output.bell()

    def press(self, name: str) -> None:
        self._act(partial(self._dispatch, name))

    def hand_down(self, name: str) -> None:
        """Close the top screen, and give a key to the one beneath."""
        if screen := self._top:
            screen.close(None)
        self._dispatch(name)

    def _dispatch(self, name: str) -> None:
        if not (screen := self._top):
            return
        if screen.entry and name == "enter":
            screen.entry.accept(screen.entry.text)
            return
        keys = screen.keys()
        for wanted in (name, name.lower()):
            if key := next((key for key in keys if wanted in key.names), None):
                key.action()
                return
        if name == "ctrl-c":
            screen.close(None)

    def _act(self, action: Callable[[], object]) -> None:
        if not (screen := self._top):
            return
        try:
            action()
        except Exception as error:
            screen.fail(error)
        self._follow_entry()  # at once, since the next key may be here before the next redraw
        self.redraw()

    def _finished(self, task: asyncio.Task[object]) -> None:
        screen = self._tasks.pop(task)
        if not task.cancelled() and (error := task.exception()):
            screen.fail(error)
        self.redraw()

    def _lost_terminal(self, _task: object) -> None:
        if self._owner:
            self._owner.cancel()

    def _follow_entry(self) -> None:
        entry = screen.entry if (screen := self._top) else None
        if entry is not self._entry:
            self._entry = entry
            self._buffer.reset(Document(entry.text if entry else ""))
            self._application.layout.focus(self._typing_window if entry else self._main_window)

    def _typed(self, buffer: Buffer) -> None:
        if self._entry:
            if len(buffer.text) > self._entry.limit:
                buffer.text = buffer.text[: self._entry.limit]
            self._entry.text = buffer.text

    def _draw(self, width: int, height: int) -> list[Line]:
        if not (screen := self._top):
            return []
        try:
            lines = screen.draw(width, height)[:height]
        except Exception as error:
            screen.fail(error)
            return []
        row = self._entry.row if self._entry else None
        self._float.top = height - 1 if row is None else min(row, height - 1)
        return lines

    def _draw_keys(self, width: int, height: int) -> list[Line]:
        if not (screen := self._top):
            return []
        return [key_line(screen.step(), screen.keys(), width, self._dispatch)]

    def _fragments(self, line: Line) -> StyleAndTextTuples:
        plain = as_ascii if self.theme.ascii else str
        return [(_classes(span.style), plain(span.text)) for span in line]

    def _prompt(self, line: int, wrapped: int) -> StyleAndTextTuples:
        prompt = f"{' ' * self._entry.margin}{self._entry.prompt} " if self._entry else ""
        return self._fragments([Span(prompt, "accent")])

    def _build_application(self) -> Application[None]:
        typing = Condition(lambda: self._entry is not None)
        self._main_window = Window(_Canvas(self, self._draw), always_hide_cursor=True)
        self._typing_window = Window(
            BufferControl(self._buffer),
            height=1,
            get_line_prefix=self._prompt,
            style="class:paper class:strong",
        )
        keys = Window(_Canvas(self, self._draw_keys), height=1, style="class:bar")
        # The entry floats, so that opening it moves nothing. It covers the last row, or its own.
        self._float = Float(ConditionalContainer(self._typing_window, typing), left=0, right=0)
        parts = [FloatContainer(self._main_window, [self._float]), keys]
        app: Application[None] = Application(
            Layout(HSplit(parts, style="class:paper"), self._main_window),
            Style.from_dict(self.theme.styles()),
            include_default_pygments_style=False,
            key_bindings=self._bindings(typing),
            full_screen=True,
            mouse_support=True,
            min_redraw_interval=0.03,  # a deal is hundreds of snapshots, too many to draw
            color_depth=None if self.theme.colour else ColorDepth.DEPTH_1_BIT,
            before_render=lambda app: self._follow_entry(),
        )
        app.ttimeoutlen = 0.05  # how long Esc might still be the start of an arrow key
        return app

    def _bindings(self, typing: Condition) -> KeyBindings:
        bindings = KeyBindings()

        def presses(name: str) -> Callable[[KeyPressEvent], None]:
            return lambda event: self.press(name)

        for key, name in _ALWAYS.items():
            bindings.add(key, eager=True)(presses(name))
        for key, name in _UNLESS_TYPING.items():
            bindings.add(key, filter=~typing)(presses(name))
        bindings.add("<any>", filter=~typing)(
            lambda event: self.press(event.data.translate(_DIGITS))
        )

        @bindings.add("<bracketed-paste>")
        def paste(event: KeyPressEvent) -> None:
            if self._entry:  # pasted text is never taken for keys
                self._buffer.insert_text(sanitize(event.data[: self._entry.limit]))

        return bindings


@cache
def _classes(style: str) -> str:
    return " ".join(f"class:{word}" for word in style.split())


class _Canvas(UIControl):
    def __init__(self, app: App, draw: Callable[[int, int], list[Line]]) -> None:
        self._app, self._draw = app, draw
        self._lines: list[Line] = []

    def is_focusable(self) -> bool:
        return True

    def create_content(self, width: int, height: int) -> UIContent:
        self._lines = [fit(line, width) for line in self._draw(width, height)] or [[]]
        fragments = list(map(self._app._fragments, self._lines))
        return UIContent(fragments.__getitem__, len(fragments), show_cursor=False)

    def mouse_handler(self, mouse_event: MouseEvent) -> object:
        if name := _WHEEL.get(mouse_event.event_type):
            self._app.press(name)
            return None
        released = mouse_event.event_type is MouseEventType.MOUSE_UP
        if released and mouse_event.button not in (MouseButton.RIGHT, MouseButton.MIDDLE):
            index, row = mouse_event.position  # counted in characters, not in columns
            line = self._lines[row] if row < len(self._lines) else []
            for span, (_, text, *_) in zip(line, self._app._fragments(line), strict=True):
                if 0 <= index < len(text) and span.click:
                    self._app._act(span.click)
                    return None
                index -= len(text)
        return NotImplemented  # no redraw for a mouse that only passes by

"""The full-screen application: a stack of screens, of which the top one is drawn and gets keys."""

from __future__ import annotations

import asyncio
import contextlib
import signal
from collections.abc import Callable, Coroutine
from functools import partial
from types import TracebackType
from typing import Any, Self, TypeVar

from prompt_toolkit.application import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.input import create_input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import (
    BufferControl,
    ConditionalContainer,
    Float,
    FloatContainer,
    HSplit,
    Layout,
    Window,
)
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.styles import Style

from mantis_p2p.ui.fullscreen.canvas import Canvas, fragments
from mantis_p2p.ui.fullscreen.key_line import key_line
from mantis_p2p.ui.fullscreen.keyboard import ESC_SECONDS, Keyboard
from mantis_p2p.ui.fullscreen.lines import Line, Span
from mantis_p2p.ui.fullscreen.screen import Screen, TextInput
from mantis_p2p.ui.fullscreen.suspending import suspending
from mantis_p2p.ui.keystrokes import as_digits
from mantis_p2p.ui.signals import handled
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.theme import Theme, find_theme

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


class App:
    """`async with App() as app: result = await app.show(screen)`."""

    def __init__(self, theme: Theme | None = None) -> None:
        self.theme = theme or find_theme()
        self._screens: dict[Screen[Any], Screen[Any] | None] = {}
        """From the bottom up, each with the one that it was laid on."""
        self._tasks: dict[asyncio.Task[object], Screen[Any]] = {}
        self._input: TextInput | None = None
        self._signals = contextlib.ExitStack()
        self._canvases = [
            Canvas(self.theme, draw, self.press, self._act)
            for draw in (self._draw, self._draw_keys)
        ]
        self._buffer = Buffer(multiline=False, on_text_changed=self._typed)
        self._application = self._build_application()

    def set_light(self, light: bool) -> None:
        self.theme = self.theme._replace(light=light)
        self._application.style = Style.from_dict(self.theme.styles())

    async def __aenter__(self) -> Self:
        loop, started = asyncio.get_running_loop(), asyncio.Event()
        self._owner = asyncio.current_task()
        self._suspend = self._signals.enter_context(suspending())
        self._running = asyncio.create_task(
            self._application.run_async(pre_run=started.set, set_exception_handler=False)
        )
        self._running.add_done_callback(self._lost_terminal)
        await started.wait()
        # Being killed must also put the terminal back.
        self._signals.enter_context(
            handled(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(self._lost_terminal, None))
        )
        return self

    async def __aexit__(
        self, kind: type[BaseException] | None, error: object, trace: TracebackType | None
    ) -> None:
        self._signals.close()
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
        screen.closed.add_done_callback(lambda _closed: self._remove(screen))
        self._screens[screen] = self._top
        self.start(screen, screen.run())
        self.redraw()
        return asyncio.wait_for(screen.closed, None)

    def _remove(self, screen: Screen[Any]) -> None:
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

    def _repaint(self) -> None:
        """Draw every cell again, whatever has been written over them."""
        output = self._application.output
        output.erase_screen()
        output.cursor_goto(0, 0)
        self._application.renderer.reset(leave_alternate_screen=False)

    def ring(self) -> None:
        self._application.output.bell()

    def press(self, name: str) -> None:
        self._act(partial(self._dispatch, name))

    def close_and_press(self, name: str) -> None:
        """Close the top screen, and give a key to the one beneath."""
        if screen := self._top:
            screen.close(None)
        self._dispatch(name)

    def _dispatch(self, name: str) -> None:
        if not (screen := self._top):
            return
        if screen.text_input and name == "enter":
            screen.text_input.accept(screen.text_input.text)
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
        for canvas in self._canvases:
            canvas.outdate()
        self._focus_input()  # at once, since the next key may be here before the next redraw
        self.redraw()

    def _finished(self, task: asyncio.Task[object]) -> None:
        screen = self._tasks.pop(task)
        if not task.cancelled() and (error := task.exception()):
            screen.fail(error)
        self.redraw()

    def _lost_terminal(self, _task: object) -> None:
        if self._owner:
            self._owner.cancel()

    def _focus_input(self) -> None:
        wanted = screen.text_input if (screen := self._top) else None
        if wanted is not self._input:
            self._input = wanted
            self._buffer.reset(Document(wanted.text if wanted else ""))
            self._application.layout.focus(self._input_window if wanted else self._main_window)

    def _typed(self, buffer: Buffer) -> None:
        if self._input:
            if len(buffer.text) > self._input.limit:
                buffer.text = buffer.text[: self._input.limit]
            self._input.text = buffer.text

    def _draw(self, width: int, height: int) -> list[Line]:
        if not (screen := self._top):
            return []
        try:
            lines = screen.draw(width, height)[:height]
        except Exception as error:
            screen.fail(error)
            return []
        row = self._input.row if self._input else None
        self._float.top = height - 1 if row is None else min(row, height - 1)
        return lines

    def _draw_keys(self, width: int, height: int) -> list[Line]:
        if not (screen := self._top):
            return []
        return [key_line(screen.step(), screen.keys(), width, self._dispatch)]

    def _prompt(self, line: int, wrapped: int) -> StyleAndTextTuples:
        prompt = f"{' ' * self._input.margin}{self._input.prompt} " if self._input else ""
        return fragments([Span(prompt, "accent")], self.theme)

    def _build_application(self) -> Application[None]:
        typing = Condition(lambda: self._input is not None)
        main, bottom = self._canvases
        self._main_window = Window(main, always_hide_cursor=True)
        self._input_window = Window(
            BufferControl(self._buffer),
            height=1,
            get_line_prefix=self._prompt,
            style="class:paper class:strong",
        )
        keys = Window(bottom, height=1, style="class:bar")
        # It floats, so that opening it moves nothing. It covers the last row, or its own.
        self._float = Float(ConditionalContainer(self._input_window, typing), left=0, right=0)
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
            input=Keyboard(create_input(), typing),
            before_render=lambda app: self._focus_input(),
        )
        app.ttimeoutlen = ESC_SECONDS
        return app

    def _bindings(self, typing: Condition) -> KeyBindings:
        bindings = KeyBindings()

        def presses(name: str) -> Callable[[KeyPressEvent], None]:
            return lambda event: self.press(name)

        for key, name in _ALWAYS.items():
            bindings.add(key, eager=True)(presses(name))
        for key, name in _UNLESS_TYPING.items():
            bindings.add(key, filter=~typing)(presses(name))
        bindings.add("c-l")(lambda event: self._repaint())
        bindings.add("c-z")(lambda event: self._suspend())

        @bindings.add("<any>")
        def character(event: KeyPressEvent) -> None:
            if isinstance(event.key_sequence[0].key, Keys):  # a key with a name, and no use here
                return
            if self._input:
                self._buffer.insert_text(event.data)
            else:
                self.press(as_digits(event.data))

        @bindings.add("<bracketed-paste>")
        def paste(event: KeyPressEvent) -> None:
            if self._input:  # pasted text is never taken for keys
                self._buffer.insert_text(sanitize(event.data[: self._input.limit]))

        return bindings

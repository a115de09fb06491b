"""What a screen is: lines to draw, and one table of keys that feeds dispatch and the key line."""

import asyncio
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from mantis_p2p.ui.fullscreen.lines import Line
from mantis_p2p.ui.theme import Theme

T = TypeVar("T")


class Key(NamedTuple):
    names: tuple[str, ...]
    """Characters, or: enter escape space tab backspace up down left right home end pageup
    pagedown ctrl-c wheel-up wheel-down."""
    shown: str
    """How the key line writes it. Empty for a key that the line leaves out."""
    does: str
    action: Callable[[], object]
    spare: bool = False
    """Whether its words are the first to go when the line is too long."""


@dataclass
class TextInput:
    """A line of text that is being typed. While there is one, characters go to it."""

    prompt: str
    accept: Callable[[str], object]
    text: str = ""
    limit: int = 200
    row: int | None = None
    """The row that it stands on, if not the one above the key line."""
    margin: int = 1


class ScreenStack(Protocol):
    """What a screen may ask of the application that shows it."""

    theme: Theme

    def show(self, screen: "Screen[T]") -> Coroutine[Any, Any, T]: ...

    def start(self, screen: "Screen[Any]", work: Coroutine[Any, Any, object]) -> None: ...

    def close_and_press(self, name: str) -> None: ...

    def redraw(self) -> None: ...

    def ring(self) -> None: ...


class Screen(Generic[T]):
    app: ScreenStack
    closed: asyncio.Future[T]
    text_input: TextInput | None = None

    def draw(self, width: int, height: int) -> list[Line]:
        raise NotImplementedError

    def keys(self) -> list[Key]:
        """The keys that work just now. The first to name a key gets it."""
        raise NotImplementedError

    def step(self) -> str:
        """The words at the left end of the key line."""
        return ""

    async def run(self) -> None:
        """Work that goes on for as long as the screen is open."""

    def close(self, result: T) -> None:
        if not self.closed.done():
            self.closed.set_result(result)

    def fail(self, error: BaseException) -> None:
        """Raise from `App.show`, so that the terminal is put back before anything is printed."""
        if not self.closed.done():
            self.closed.set_exception(error)

    def start(self, work: Coroutine[Any, Any, object]) -> None:
        """Begin something from a key, such as showing another screen. It ends with this one."""
        self.app.start(self, work)

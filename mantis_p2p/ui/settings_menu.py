"""The main menu's settings: the name, the language, the theme and the bots' pace."""

from collections.abc import Awaitable, Callable, Mapping
from gettext import gettext as _
from gettext import pgettext
from typing import Protocol

from mantis_p2p.names import MAX_NAME
from mantis_p2p.ui.frontend import ExitRequested, Frontend, Item, Menu
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.wording.players import safe_name

PACES = (0.0, 1.0, 2.0, 4.0)


class SettingsBackend(Protocol):
    """Each change holds at once, and is remembered. If it cannot be, `SeatError` says why."""

    name: str
    """The player's. Empty until they have given one."""
    languages: Mapping[str, str]
    """Each one's own name, by its code."""

    @property
    def pace(self) -> float: ...

    def suggested_name(self) -> str: ...

    def rename(self, name: str) -> None: ...

    def set_language(self, code: str) -> None: ...

    def set_theme(self, theme: str) -> None: ...

    def set_pace(self, seconds: float) -> None: ...


class SettingsMenu:
    def __init__(self, frontend: Frontend, backend: SettingsBackend) -> None:
        self._frontend, self._backend = frontend, backend

    async def run(self) -> None:
        while change := await self._frontend.choose(self._menu()):
            await change()

    async def rename(self) -> None:
        default = self._backend.suggested_name()
        name = await self._frontend.ask(_("What is your name?"), default, MAX_NAME)
        if name is not None and sanitize(name).strip():
            self._backend.rename(name)
        elif name is not None:
            await self.rename()
        elif not self._backend.name:
            raise ExitRequested

    def _menu(self) -> Menu[Callable[[], Awaitable[None]]]:
        backend = self._backend
        language = backend.languages[pgettext("the code of this language", "en")]
        items: list[Item[Callable[[], Awaitable[None]]]] = [
            Item(_("Change your name"), self.rename, safe_name(backend.name, MAX_NAME)),
            Item(_("Language"), self._language, language),
            Item(_("Theme"), self._theme, _themes()["light" if self._frontend.light else "dark"]),
            Item(_("The bots' pace"), self._pace, _pace_words(backend.pace)),
        ]
        note = _("These are remembered. Each name has its own key, and its own record.")
        return Menu(_("Settings"), items, [note])

    async def _language(self) -> None:
        items = [Item(name, code) for code, name in self._backend.languages.items()]
        if code := await self._frontend.choose(Menu(_("Language"), items)):
            self._backend.set_language(code)

    async def _theme(self) -> None:
        items = [Item(name, theme) for theme, name in _themes().items()]
        if theme := await self._frontend.choose(Menu(_("Theme"), items)):
            self._frontend.light = theme == "light"
            self._backend.set_theme(theme)

    async def _pace(self) -> None:
        items = [Item(_pace_words(seconds), seconds) for seconds in PACES]
        if (seconds := await self._frontend.choose(Menu(_("The bots' pace"), items))) is not None:
            self._backend.set_pace(seconds)


def _themes() -> dict[str, str]:
    return {"dark": _("Dark"), "light": _("Light")}


def _pace_words(seconds: float) -> str:
    words = _("A pause of {seconds:g} s before each move") if seconds else _("No pause")
    return words.format(seconds=seconds)

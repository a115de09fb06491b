"""The `Frontend` that draws on the whole terminal."""

from collections.abc import AsyncIterator, Awaitable, Sequence
from gettext import gettext as _
from typing import TypeVar

from mantis_p2p.rules import Record
from mantis_p2p.seat import Phase
from mantis_p2p.ui.frontend import Item, Menu, NextStep, TableContext, TableExit
from mantis_p2p.ui.fullscreen.app import App
from mantis_p2p.ui.fullscreen.end_screen import EndScreen
from mantis_p2p.ui.fullscreen.gathering import Gathering
from mantis_p2p.ui.fullscreen.menus import InputScreen, MenuScreen, Wait
from mantis_p2p.ui.fullscreen.replay import Replay
from mantis_p2p.ui.fullscreen.table_screen import TableScreen
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.wording.playback import TableTalk

T = TypeVar("T")


class FullScreen:
    attended = True

    def __init__(self, app: App) -> None:
        self._app = app

    @property
    def light(self) -> bool:
        return self._app.theme.light

    @light.setter
    def light(self, light: bool) -> None:
        self._app.set_light(light)

    async def choose(
        self, menu: Menu[T], updates: AsyncIterator[Menu[T]] | None = None
    ) -> T | None:
        return await self._app.show(MenuScreen(menu, updates))

    async def ask(self, question: str, default: str = "", limit: int = 60) -> str | None:
        return await self._app.show(InputScreen(question, default, limit))

    async def tell(self, sentences: Sequence[str]) -> None:
        await self.choose(Menu(sanitize(" ".join(sentences)), [Item(_("Back"), None)]))

    async def wait(self, sentence: str, work: Awaitable[T]) -> T:
        return await self._app.show(Wait(sentence, work))

    async def sit(self, context: TableContext) -> TableExit:
        while (phase := context.seat.snapshot.phase) is not Phase.REFUSED:
            screen = (
                TableScreen(context) if phase in (Phase.PLAYING, Phase.OVER) else Gathering(context)
            )
            if table_exit := await self._app.show(screen):
                return table_exit
        return TableExit.OVER

    async def reveal(self, context: TableContext, offers: Sequence[NextStep]) -> NextStep:
        return await self._app.show(EndScreen(context, offers))

    async def replay(self, record: Record, names: Sequence[str], talk: TableTalk) -> None:
        await self._app.show(Replay(record, names, talk=talk))

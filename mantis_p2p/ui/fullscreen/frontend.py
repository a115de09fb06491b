"""The `Front` that draws on the whole terminal."""

from collections.abc import AsyncIterator, Awaitable, Sequence
from gettext import gettext as _
from typing import TypeVar

from mantis_p2p.rules import Record
from mantis_p2p.seat import Phase
from mantis_p2p.ui.frontend import Afterwards, Item, Menu, Parting, Visit
from mantis_p2p.ui.fullscreen.app import Shell
from mantis_p2p.ui.fullscreen.gathering import Gathering
from mantis_p2p.ui.fullscreen.menus import MenuScreen, Question, Wait
from mantis_p2p.ui.fullscreen.table.table_screen import Table
from mantis_p2p.ui.text import harmless

T = TypeVar("T")


class FullScreen:
    attended = True

    def __init__(self, shell: Shell) -> None:
        self._shell = shell

    async def choose(
        self, menu: Menu[T], updates: AsyncIterator[Menu[T]] | None = None
    ) -> T | None:
        return await self._shell.show(MenuScreen(menu, updates))

    async def ask(self, question: str, default: str = "", limit: int = 60) -> str | None:
        return await self._shell.show(Question(question, default, limit))

    async def tell(self, sentences: Sequence[str]) -> None:
        await self.choose(Menu(harmless(" ".join(sentences)), [Item(_("Back"), None)]))

    async def wait(self, sentence: str, work: Awaitable[T]) -> T:
        return await self._shell.show(Wait(sentence, work))

    async def sit(self, visit: Visit) -> Parting:
        while (phase := visit.sitting.snapshot.phase) is not Phase.REFUSED:
            screen = Table(visit) if phase in (Phase.PLAYING, Phase.OVER) else Gathering(visit)
            if parting := await self._shell.show(screen):
                return parting
        return Parting.OVER

    async def reveal(self, visit: Visit, offers: Sequence[Afterwards]) -> Afterwards:
        from mantis_p2p.ui.fullscreen.end_screen import Ending

        return await self._shell.show(Ending(visit, offers))

    async def replay(self, record: Record, names: Sequence[str]) -> None:
        from mantis_p2p.ui.fullscreen.replay import Replay

        await self._shell.show(Replay(record, names))

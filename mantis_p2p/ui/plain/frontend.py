"""Plain mode: printed lines and numbered menus, for screen readers and pipes."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Sequence
from gettext import gettext as _
from typing import TypeVar

from mantis_p2p.rules import Record
from mantis_p2p.ui.frontend import ExitRequested, Item, Menu, NextStep, TableContext, TableExit
from mantis_p2p.ui.plain.console import Console
from mantis_p2p.ui.plain.table import PlainTable, numbered, pick
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.theme import Theme
from mantis_p2p.ui.wording.game_over import closing_words

T = TypeVar("T")


class Plain:
    def __init__(self, theme: Theme) -> None:
        self._console = Console(theme)

    @property
    def attended(self) -> bool:
        return self._console.attended

    async def choose(
        self, menu: Menu[T], updates: AsyncIterator[Menu[T]] | None = None
    ) -> T | None:
        shown = [menu]

        async def follow(updates: AsyncIterator[Menu[T]]) -> None:
            async for update in updates:
                shown[0] = update
                self._list(update)

        self._list(menu)
        following = asyncio.create_task(follow(updates)) if updates else None
        try:
            while (line := await self._read()).lower() not in ("0", "q"):
                if item := pick(shown[0].items, line):
                    return item.value
                self._console.write(_("Type one of the numbers, then Enter."))
            return None
        finally:
            if following:
                following.cancel()

    async def ask(self, question: str, default: str = "", limit: int = 60) -> str | None:
        self._console.write(f"{question} [{sanitize(default)}]" if default else question)
        return await self._read() or default

    async def tell(self, sentences: Sequence[str]) -> None:
        for sentence in sentences:
            self._console.write(sanitize(sentence))

    async def wait(self, sentence: str, work: Awaitable[T]) -> T:
        return await work

    async def sit(self, context: TableContext) -> TableExit:
        return await PlainTable(self._console, context).play()

    async def reveal(self, context: TableContext, offers: Sequence[NextStep]) -> NextStep:
        self._console.write()
        for passage in closing_words(context):
            self._console.write(passage.text, passage.depth)
        labels = {NextStep.REMATCH: _("Rematch"), NextStep.REPLAY: _("Replay the game")}
        items = [Item(labels[offer], offer) for offer in offers]
        if not (self.attended and items):
            return NextStep.DONE
        return await self.choose(Menu(_("What now?"), items, back=_("Leave"))) or NextStep.DONE

    async def replay(self, record: Record, names: Sequence[str]) -> None:
        from mantis_p2p.ui.plain.replay import step_through

        console = self._console
        await console.lend(lambda lines: step_through(record, names, None, lines, console))

    def _list(self, menu: Menu[T]) -> None:
        self._console.write()
        self._console.write(menu.title)
        numbered(self._console, menu.items)
        self._console.write(f"0. {menu.back or _('Back')}", 1)
        for note in menu.notes:
            self._console.write(note)

    async def _read(self) -> str:
        if (line := await self._console.read()) is None:
            raise ExitRequested
        return line

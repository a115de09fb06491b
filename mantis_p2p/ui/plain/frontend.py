"""The `Frontend` of plain mode."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from gettext import gettext as _
from typing import TypeVar

from mantis_p2p.rules import Record
from mantis_p2p.ui.frontend import ExitRequested, Item, Menu, NextStep, TableContext, TableExit
from mantis_p2p.ui.plain.console import Console
from mantis_p2p.ui.plain.menus import number_in, numbered, pick
from mantis_p2p.ui.plain.replay import step_through
from mantis_p2p.ui.plain.table import PlainTable
from mantis_p2p.ui.plain.talking import PlainTalking
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.theme import Theme
from mantis_p2p.ui.wording.playback import TableTalk

T = TypeVar("T")


class Plain:
    def __init__(self, theme: Theme) -> None:
        self._console = Console(theme)
        self.light = theme.light
        self._console.repeat_after_suspension()

    @property
    def attended(self) -> bool:
        return self._console.attended

    async def choose(
        self, menu: Menu[T], updates: AsyncIterator[Menu[T]] | None = None
    ) -> T | None:
        return await self._choose(menu, updates)

    async def _choose(
        self,
        menu: Menu[T],
        updates: AsyncIterator[Menu[T]] | None = None,
        handles: Callable[[str], bool] = lambda line: False,
    ) -> T | None:
        async def follow(updates: AsyncIterator[Menu[T]]) -> None:
            nonlocal menu
            async for menu in updates:
                self._list(menu)

        self._list(menu)
        following = asyncio.create_task(follow(updates)) if updates else None
        try:
            while (line := await self._read()).lower() != "q" and number_in(line) != "0":
                if item := pick(menu.items, line):
                    return item.value
                if not handles(line):
                    self._console.write(_("Type one of the numbers, then Enter."))
                    self._list(menu)
            return None
        finally:
            if following:
                following.cancel()

    async def ask(self, question: str, default: str = "", limit: int = 60) -> str | None:
        self._console.ask(f"{question} [{sanitize(default)}]" if default else question)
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
        for passage in context.closing_words():
            self._console.write(passage.text, passage.depth)
        labels = {NextStep.REMATCH: _("Rematch"), NextStep.REPLAY: _("Replay the game")}
        items = [Item(labels[offer], offer) for offer in offers]
        if not (self.attended and items):
            return NextStep.DONE
        seat = context.seat
        talking = PlainTalking(self._console, seat, len(seat.snapshot.chat))

        async def listen() -> None:
            while True:
                talking.write_chat(snapshot := seat.snapshot)
                await seat.changed(snapshot)

        notes = [] if context.watching else [_("Chat is still open: say TEXT")]
        menu = Menu(_("What now?"), items, notes, back=_("Leave"))
        listening = asyncio.create_task(listen())
        try:
            return await self._choose(menu, handles=talking.handles) or NextStep.DONE
        finally:
            listening.cancel()

    async def replay(self, record: Record, names: Sequence[str], talk: TableTalk) -> None:
        console = self._console
        await console.run_blocking(
            lambda lines: step_through(record, names, None, lines, console, talk=talk)
        )

    def _list(self, menu: Menu[T]) -> None:
        self._console.write()
        back = (f"0. {menu.back or _('Back')}", 1)
        notes = [(note, 0) for note in menu.notes]
        self._console.ask(menu.title, [*numbered(menu.items), back, *notes])

    async def _read(self) -> str:
        if (line := await self._console.read()) is None:
            raise ExitRequested
        return line

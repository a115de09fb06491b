"""Bare `mantis`: tables nearby, a new table, bots, the tutorial, unfinished and past games."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import AbstractAsyncContextManager
from gettext import gettext as _
from gettext import ngettext
from pathlib import Path
from typing import NamedTuple, Protocol

from mantis_p2p.errors import SeatError
from mantis_p2p.names import MAX_NAME, TABLE_LENGTH
from mantis_p2p.seat import Result
from mantis_p2p.ui.frontend import ExitRequested, Frontend, Item, Menu
from mantis_p2p.ui.text import clip, sanitize
from mantis_p2p.ui.wording.giving_up import given_up
from mantis_p2p.ui.wording.players import safe_name
from mantis_p2p.ui.wording.verdicts import verdict_name
from mantis_p2p.ui.wording.verification import no_replay, player_names


class ListedTable(NamedTuple):
    name: str
    players: tuple[str, ...]
    seats: int
    locked: bool
    playing: bool


class TableList(NamedTuple):
    """Every name is as a stranger sent it."""

    tables: Sequence[ListedTable]
    notices: Sequence[str]


class ListedGame(NamedTuple):
    path: Path
    """Its save, or its log once it has ended."""
    table: str
    players: tuple[str, ...]
    when: float
    verdict: str = "unfinished"
    outcome: str | None = None
    won: bool | None = None


class MenuBackend(Protocol):
    """The tables and the saves. What cannot be done raises `SeatError`."""

    name: str
    """The player's. Empty until they have given one."""

    def suggested_name(self) -> str: ...

    def rename(self, name: str) -> None: ...

    def nearby(self) -> AbstractAsyncContextManager[AsyncIterator[TableList]]:
        """The list as it stands, and again after each change."""

    def unfinished(self) -> Sequence[ListedGame]: ...

    def unfinished_at(self, table: ListedTable) -> ListedGame | None:
        """The player's own game, if that is what this table is playing."""

    def past(self) -> Sequence[ListedGame]: ...

    def verify(self, game: ListedGame) -> Result: ...

    async def learn(self) -> None: ...

    async def play_bots(self, bots: tuple[str, ...]) -> None: ...

    async def open_table(self, name: str, seats: int, code: str | None) -> None: ...

    async def join(self, table: ListedTable, code: str | None) -> None:
        """As a spectator, if it is playing already."""

    async def resume(self, game: ListedGame) -> None: ...

    async def give_up(self, game: ListedGame) -> Sequence[str]:
        """Returns the players who could not be told."""


_Choice = ListedTable | Callable[[], Awaitable[None]]


class MainMenu:
    def __init__(self, frontend: Frontend, backend: MenuBackend) -> None:
        self._frontend, self._backend = frontend, backend

    async def run(self) -> None:
        if not self._backend.name:
            await self._rename()
        while choice := await self._choose():
            try:
                await (self._join(choice) if isinstance(choice, ListedTable) else choice())
            except SeatError as error:
                await self._frontend.tell([str(error)])
            if not self._frontend.attended:
                return

    async def _choose(self) -> _Choice | None:
        fixed = await asyncio.to_thread(self._fixed_items)

        name = safe_name(self._backend.name, MAX_NAME)

        def menu(nearby: TableList) -> Menu[_Choice]:
            tables = [self._table_item(table) for table in nearby.tables]
            tables[:1] = [item._replace(heading=_("Tables nearby")) for item in tables[:1]]
            notes = nearby.notices or ([] if tables else [_("Looking for tables nearby…")])
            title = _("Good evening, {name}.").format(name=name)
            return Menu(title, fixed + tables, notes, back=_("Quit"))

        async with self._backend.nearby() as lists:
            first = menu(await anext(lists))
            return await self._frontend.choose(first, (menu(each) async for each in lists))

    def _table_item(self, table: ListedTable) -> Item[_Choice]:
        words = _("Watch: {table}") if table.playing else _("Join: {table}")
        needs_code = table.locked
        if self._backend.unfinished_at(table):
            words, needs_code = _("Resume: {table}"), False
        facts = [f"{len(table.players)}/{table.seats}", _("needs a code") if needs_code else ""]
        detail = " · ".join(filter(None, [*facts, _names(table.players)]))
        return Item(words.format(table=clip(sanitize(table.name), 24)), table, detail)

    def _fixed_items(self) -> list[Item[_Choice]]:
        items: list[Item[_Choice]] = [
            Item(_("Play against bots"), self._against_bots, _("Alone, right now")),
            Item(_("Open a new table"), self._open_table, _("For friends on this network")),
            Item(_("Learn to play"), self._backend.learn, _("A tutorial of five minutes")),
        ]
        for label, action, n in (
            (_("Unfinished games"), self._unfinished, len(self._backend.unfinished())),
            (_("Past games"), self._past, len(self._backend.past())),
        ):
            count = ngettext("{n} game", "{n} games", n).format(n=n) if n else _("None")
            items.append(Item(label, action, count))
        return [*items, Item(_("Change your name"), self._rename)]

    async def _rename(self) -> None:
        default = self._backend.suggested_name()
        name = await self._frontend.ask(_("What is your name?"), default, MAX_NAME)
        if name is not None and sanitize(name).strip():
            self._backend.rename(name)
        elif name is not None:
            await self._rename()
        elif not self._backend.name:
            raise ExitRequested

    async def _against_bots(self) -> None:
        steady, detective = _("Quick and sensible"), _("Thinks harder, and is harder to fool")
        items: list[Item[tuple[str, ...]]] = [
            Item(_("One steady bot"), ("steady",), steady),
            Item(_("Two steady bots"), ("steady",) * 2),
            Item(_("One detective"), ("detective",), detective),
            Item(_("Two detectives"), ("detective",) * 2),
        ]
        if bots := await self._frontend.choose(Menu(_("Who walks with you tonight?"), items)):
            await self._backend.play_bots(bots)

    async def _open_table(self) -> None:
        frontend = self._frontend
        table = await frontend.ask(_("What is the table called?"), self._backend.name, TABLE_LENGTH)
        if not table:
            return
        sizes = [Item(_("Two players"), 2), Item(_("Three players"), 3)]
        note = _("You can fill empty seats with bots.")
        if not (players := await frontend.choose(Menu(_("How many seats?"), sizes, [note]))):
            return
        code = await frontend.ask(_("A code to keep strangers out? Leave it empty for none."))
        if code is not None:
            await self._backend.open_table(table, players, code.strip() or None)

    async def _join(self, table: ListedTable) -> None:
        if game := self._backend.unfinished_at(table):
            await self._backend.resume(game)
        elif not table.locked:
            await self._backend.join(table, None)
        elif code := await self._frontend.ask(_("What is the table's code?")):
            await self._backend.join(table, code)

    async def _unfinished(self) -> None:
        items = [
            Item(_names(game.players), game, _when(game.when, game.table))
            for game in self._backend.unfinished()
        ]
        notes = [] if items else [_("You have no unfinished game.")]
        if not (game := await self._frontend.choose(Menu(_("Unfinished games"), items, notes))):
            return
        never = _("It ends for everyone, with no winner.")
        ways = [
            Item(_("Resume"), self._backend.resume),
            Item(_("Give up for good"), self._give_up, never),
        ]
        if way := await self._frontend.choose(Menu(_names(game.players), ways)):
            await way(game)

    async def _give_up(self, game: ListedGame) -> None:
        telling = self._backend.give_up(game)
        not_reached = await self._frontend.wait(_("Telling the other players…"), telling)
        await self._frontend.tell(given_up(not_reached))

    async def _past(self) -> None:
        items = [
            Item(_names(game.players), game, f"{_fate(game)} · {_when(game.when, game.table)}")
            for game in self._backend.past()
        ]
        note = _("Pick one to replay it.") if items else _("You have not finished a game yet.")
        if game := await self._frontend.choose(Menu(_("Past games"), items, [note])):
            checking = asyncio.to_thread(self._backend.verify, game)
            result = await self._frontend.wait(_("Checking the log…"), checking)
            if result.opened:
                await self._frontend.replay(result.opened, player_names(result))
            else:
                await self._frontend.tell([no_replay(result)])


def _names(players: Iterable[str]) -> str:
    return ", ".join(safe_name(name, 12) for name in players)


def _when(seconds: float, table: str) -> str:
    return f"{time.strftime('%Y-%m-%d %H:%M', time.localtime(seconds))} · {sanitize(table)}"


def _fate(game: ListedGame) -> str:
    if game.verdict != "fair" or game.won is None:
        return verdict_name(game.verdict)
    return _("a draw") if game.outcome == "draw" else _("a win") if game.won else _("a loss")

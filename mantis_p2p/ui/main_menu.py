"""Bare `mantis`: tables nearby, a new table, bots, the tutorial, unfinished and past games."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager
from gettext import gettext as _
from pathlib import Path
from typing import NamedTuple, Protocol

from mantis_p2p.errors import SeatError
from mantis_p2p.names import MAX_NAME, TABLE_LENGTH
from mantis_p2p.rules import WINS_WHEN, Pack
from mantis_p2p.ui.cards_menu import CardsMenu, PackFiles
from mantis_p2p.ui.frontend import Frontend, Item, Menu
from mantis_p2p.ui.past_menu import PastGames, PastMenu
from mantis_p2p.ui.settings_menu import SettingsBackend, SettingsMenu
from mantis_p2p.ui.text import clip, sanitize
from mantis_p2p.ui.wording.giving_up import given_up
from mantis_p2p.ui.wording.players import name_list, safe_name
from mantis_p2p.ui.wording.stats import game_count
from mantis_p2p.ui.wording.terms import role_name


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
    """One that is unfinished."""

    path: Path
    table: str
    players: tuple[str, ...]
    when: float


class MenuBackend(SettingsBackend, PastGames, PackFiles, Protocol):
    """The tables and the saves. What cannot be done raises `SeatError`."""

    @property
    def pack(self) -> Pack | None:
        """The one that the command named."""

    def nearby(self) -> AbstractAsyncContextManager[AsyncIterator[TableList]]:
        """The list as it stands, and again after each change."""

    def unfinished(self) -> Sequence[ListedGame]: ...

    def unfinished_at(self, table: ListedTable) -> ListedGame | None:
        """The player's own game, if that is what this table is playing."""

    async def learn(self, role: str) -> None: ...

    async def play_bots(self, bots: tuple[str, ...], role: str | None, pack: Pack) -> None: ...

    async def open_table(self, name: str, seats: int, code: str | None, pack: Pack) -> None: ...

    async def join(self, table: ListedTable, code: str | None) -> None:
        """As a spectator, if it is playing already."""

    async def resume(self, game: ListedGame) -> None: ...

    async def give_up(self, game: ListedGame) -> Sequence[str]:
        """Returns the players who could not be told."""


_Action = Callable[[], Awaitable[None]]
_Choice = ListedTable | _Action


class MainMenu:
    def __init__(self, frontend: Frontend, backend: MenuBackend) -> None:
        self._frontend, self._backend = frontend, backend
        self._settings, self._past = SettingsMenu(frontend, backend), PastMenu(frontend, backend)
        self._cards = CardsMenu(frontend, backend, backend.pack)
        self._role: str | None = None

    async def run(self) -> None:
        if not self._backend.name:
            await self._settings.rename()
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
        detail = " · ".join(filter(None, [*facts, name_list(table.players)]))
        return Item(words.format(table=clip(sanitize(table.name), 24)), table, detail)

    def _fixed_items(self) -> list[Item[_Choice]]:
        items: list[Item[_Choice]] = [
            Item(_("Play against bots"), self._against_bots, _("Alone, right now")),
            Item(_("Open a new table"), self._open_table, _("For friends on this network")),
            Item(_("Learn to play"), self._learn, _("A short lesson in each role")),
        ]
        for label, action, n in (
            (_("Unfinished games"), self._unfinished, len(self._backend.unfinished())),
            (_("Past games"), self._past.games, self._backend.count_past()),
        ):
            items.append(Item(label, action, game_count(n) if n else _("None")))
        return [
            *items,
            Item(_("Your record"), self._past.record, _("Against each opponent")),
            Item(_("Settings"), self._settings.run, _("Name, language, theme and pace")),
        ]

    async def _learn(self) -> None:
        items = [
            Item(_("Lesson 1: the witness"), "witness", _("The whole game, in five minutes")),
            Item(_("Lesson 2: the assassin"), "assassin", _("Three turns on the other side")),
        ]
        if role := await self._frontend.choose(Menu(_("Learn to play"), items)):
            await self._backend.learn(role)

    async def _against_bots(self) -> None:
        items: list[Item[tuple[str, ...] | _Action]] = [
            Item(_("One rookie"), ("rookie",), _("Easy: new in town, and makes mistakes")),
            Item(_("Two rookies"), ("rookie",) * 2),
            Item(_("One steady bot"), ("steady",), _("Medium: quick and sensible")),
            Item(_("Two steady bots"), ("steady",) * 2),
            Item(_("One detective"), ("detective",), _("Hard: thinks ahead, and is hard to fool")),
            Item(_("Two detectives"), ("detective",) * 2),
        ]
        while True:
            role = f"{role_name(self._role)} · {_('practice')}" if self._role else _("As dealt")
            ways: list[Item[tuple[str, ...] | _Action]] = [
                Item(_("Your role"), self._choose_role, role, heading=_("Change first")),
                Item(_("Cards"), self._cards.run, self._cards.name),
            ]
            choice = await self._frontend.choose(
                Menu(_("Who walks with you tonight?"), items + ways)
            )
            if not callable(choice):
                break
            await choice()
        if choice:
            await self._backend.play_bots(choice, self._role, self._cards.pack)

    async def _choose_role(self) -> None:
        items = [Item(_("As dealt"), ""), *(Item(role_name(role), role) for role in WINS_WHEN)]
        note = _("A game in a chosen role is practice, and is kept apart in your record.")
        if (role := await self._frontend.choose(Menu(_("Your role"), items, [note]))) is not None:
            self._role = role or None

    async def _open_table(self) -> None:
        frontend = self._frontend
        table = await frontend.ask(_("What is the table called?"), self._backend.name, TABLE_LENGTH)
        if not (table and (players := await self._choose_seats())):
            return
        code = await frontend.ask(_("A code to keep strangers out? Leave it empty for none."))
        if code is not None:
            await self._backend.open_table(table, players, code.strip() or None, self._cards.pack)

    async def _choose_seats(self) -> int | None:
        note = _("You can fill empty seats with bots.")
        while True:
            items: list[Item[int | _Action]] = [
                Item(_("Two players"), 2),
                Item(_("Three players"), 3),
                Item(_("Cards"), self._cards.run, self._cards.name, heading=_("Change first")),
            ]
            choice = await self._frontend.choose(Menu(_("How many seats?"), items, [note]))
            if not callable(choice):
                return choice
            await choice()

    async def _join(self, table: ListedTable) -> None:
        if game := self._backend.unfinished_at(table):
            await self._backend.resume(game)
        elif not table.locked:
            await self._backend.join(table, None)
        elif code := await self._frontend.ask(_("What is the table's code?")):
            await self._backend.join(table, code)

    async def _unfinished(self) -> None:
        items = [
            Item(name_list(game.players), game, _when(game.when, game.table))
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
        if way := await self._frontend.choose(Menu(name_list(game.players), ways)):
            await way(game)

    async def _give_up(self, game: ListedGame) -> None:
        telling = self._backend.give_up(game)
        not_reached = await self._frontend.wait(_("Telling the other players…"), telling)
        await self._frontend.tell(given_up(not_reached))


def _when(seconds: float, table: str) -> str:
    return f"{time.strftime('%Y-%m-%d %H:%M', time.localtime(seconds))} · {sanitize(table)}"

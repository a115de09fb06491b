"""Bare `mantis`: tables nearby, a new table, bots, the tutorial, unfinished and past games."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from dataclasses import replace
from gettext import gettext as _
from gettext import ngettext

from mantis_p2p.cli.commands.verify import checked
from mantis_p2p.cli.errors import UsageError
from mantis_p2p.cli.table_loop import TableLoop
from mantis_p2p.errors import SeatError
from mantis_p2p.names import MAX_NAME, TABLE_LENGTH, same_table
from mantis_p2p.net.nearby import Nearby, TableInfo
from mantis_p2p.session.network_seat import sit
from mantis_p2p.session.options import Options
from mantis_p2p.storage.data_folder import DataFolder
from mantis_p2p.storage.past_games import PastGame
from mantis_p2p.storage.saves import SavedGame
from mantis_p2p.ui.frontend import ExitRequested, Frontend, Item, Menu
from mantis_p2p.ui.text import clip, sanitize
from mantis_p2p.ui.wording.players import safe_name
from mantis_p2p.ui.wording.verdicts import verdict_name
from mantis_p2p.ui.wording.verification import no_replay, player_names

_Choice = TableInfo | Callable[[], Awaitable[None]]


class MainMenu:
    def __init__(self, frontend: Frontend, table_loop: TableLoop, options: Options) -> None:
        self._frontend, self._table_loop, self._options = frontend, table_loop, options
        self._home = DataFolder()
        self._name = options.name or self._home.name or ""

    async def run(self) -> None:
        if not self._name:
            await self._rename()
        while self._name and (choice := await self._choose()):
            table_loop = self._table_loop
            table_loop.status, table_loop.result_lines, table_loop.exit_lines = 0, [], []
            try:
                await (self._join(choice) if isinstance(choice, TableInfo) else choice())
            except (SeatError, UsageError) as error:
                await self._frontend.tell([str(error)])
            if not self._frontend.attended:
                return
            if table_loop.status and table_loop.exit_lines:
                await self._frontend.tell(table_loop.exit_lines)
                table_loop.exit_lines = []
            table_loop.status = 0

    async def _choose(self) -> _Choice | None:
        fixed = await asyncio.to_thread(self._fixed_items)

        def menu(nearby: Nearby) -> Menu[_Choice]:
            tables = [_table_item(table) for table in nearby.tables]
            tables[:1] = [item._replace(heading=_("Tables nearby")) for item in tables[:1]]
            notes = nearby.notices or ([] if tables else [_("Looking for tables nearby…")])
            title = _("Good evening, {name}.").format(name=safe_name(self._name, MAX_NAME))
            return Menu(title, fixed + tables, notes, back=_("Quit"))

        async def updates(
            nearby: Nearby, shown: tuple[TableInfo, ...]
        ) -> AsyncIterator[Menu[_Choice]]:
            while True:
                shown = await nearby.changed(shown)
                yield menu(nearby)

        async with Nearby(self._options.interface) as nearby:
            return await self._frontend.choose(menu(nearby), updates(nearby, nearby.tables))

    def _fixed_items(self) -> list[Item[_Choice]]:
        items: list[Item[_Choice]] = [
            Item(_("Play against bots"), self._against_bots, _("Alone, right now")),
            Item(_("Open a new table"), self._open_table, _("For friends on this network")),
            Item(_("Learn to play"), self._learn, _("A tutorial of five minutes")),
        ]
        for label, action, n in (
            (_("Unfinished games"), self._unfinished, len(self._home.unfinished())),
            (_("Past games"), self._past, len(self._home.past())),
        ):
            count = ngettext("{n} game", "{n} games", n).format(n=n) if n else _("None")
            items.append(Item(label, action, count))
        return [*items, Item(_("Change your name"), self._rename)]

    async def _rename(self) -> None:
        default = self._name or self._home.default_name()
        name = await self._frontend.ask(_("What is your name?"), default, MAX_NAME)
        if name is not None and sanitize(name).strip():
            self._home.remember_name(name)
            self._name = self._home.name or name
        elif name is not None:
            await self._rename()
        elif not self._name:
            raise ExitRequested

    async def _learn(self) -> None:
        await self._table_loop.learn(self._frontend, self._name)

    async def _visit(self, options: Options) -> None:
        self._options = replace(self._options, log=None)  # a second game must not overwrite it
        await self._table_loop.play(self._frontend, replace(options, name=self._name))

    async def _against_bots(self) -> None:
        steady, detective = _("Quick and sensible"), _("Thinks harder, and is harder to fool")
        items: list[Item[tuple[str, ...]]] = [
            Item(_("One steady bot"), ("steady",), steady),
            Item(_("Two steady bots"), ("steady",) * 2),
            Item(_("One detective"), ("detective",), detective),
            Item(_("Two detectives"), ("detective",) * 2),
        ]
        if bots := await self._frontend.choose(Menu(_("Who walks with you tonight?"), items)):
            await self._visit(replace(self._options, bots=bots))

    async def _open_table(self) -> None:
        frontend = self._frontend
        table = await frontend.ask(_("What is the table called?"), self._name, TABLE_LENGTH)
        if not table:
            return
        sizes = [Item(_("Two players"), 2), Item(_("Three players"), 3)]
        note = _("You can fill empty seats with bots.")
        if not (players := await frontend.choose(Menu(_("How many seats?"), sizes, [note]))):
            return
        code = await frontend.ask(_("A code to keep strangers out? Leave it empty for none."))
        if code is not None:
            code = code.strip() or None
            await self._visit(replace(self._options, table=table, players=players, code=code))

    async def _join(self, table: TableInfo) -> None:
        for game in self._home.unfinished():
            ours = set(game.players) == set(table.players) and game.name == self._name
            if ours and not game.offline and same_table(game.table, table.name):
                await self._resume(game)
                return
        code = None
        if table.locked and not (code := await self._frontend.ask(_("What is the table's code?"))):
            return
        options = replace(self._options, table=table.name, code=code, watch=table.playing)
        await self._visit(options)

    async def _unfinished(self) -> None:
        items = [
            Item(_company(game.players), game, _when(game.when, game.table))
            for game in self._home.unfinished()
        ]
        notes = [] if items else [_("You have no unfinished game.")]
        if not (game := await self._frontend.choose(Menu(_("Unfinished games"), items, notes))):
            return
        never = _("It ends for everyone, with no winner.")
        ways = [Item(_("Resume"), self._resume), Item(_("Give up for good"), self._discard, never)]
        if way := await self._frontend.choose(Menu(_company(game.players), ways)):
            await way(game)

    async def _resume(self, game: SavedGame) -> None:
        await self._visit(replace(self._options, save=game.path))

    async def _discard(self, game: SavedGame) -> None:
        async def give_up() -> tuple[str, ...]:
            seat = await sit(replace(self._options, save=game.path, log=None))
            return await seat.give_up()

        await self._frontend.wait(_("Telling the other players…"), give_up())

    async def _past(self) -> None:
        items = [
            Item(_company(game.players), game, f"{_fate(game)} · {_when(game.when, game.table)}")
            for game in self._home.past()
        ]
        note = _("Pick one to replay it.") if items else _("You have not finished a game yet.")
        if game := await self._frontend.choose(Menu(_("Past games"), items, [note])):
            checking = asyncio.to_thread(checked, game.log)
            result = await self._frontend.wait(_("Checking the log…"), checking)
            if result.record:
                await self._frontend.replay(result.record, player_names(result))
            else:
                await self._frontend.tell([no_replay(result)])


def _table_item(table: TableInfo) -> Item[_Choice]:
    words = _("Watch: {table}") if table.playing else _("Join: {table}")
    facts = [f"{len(table.players)}/{table.seats}", _("needs a code") if table.locked else ""]
    detail = " · ".join(filter(None, [*facts, _company(table.players)]))
    return Item(words.format(table=clip(sanitize(table.name), 24)), table, detail)


def _company(players: Iterable[str]) -> str:
    return ", ".join(safe_name(name, 12) for name in players)


def _when(seconds: float, table: str) -> str:
    return f"{time.strftime('%Y-%m-%d %H:%M', time.localtime(seconds))} · {sanitize(table)}"


def _fate(game: PastGame) -> str:
    if game.verdict != "fair" or game.won is None:
        return verdict_name(game.verdict)
    return _("a draw") if game.outcome == "draw" else _("a win") if game.won else _("a loss")

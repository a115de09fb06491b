"""What the main menu's choices do: the network, the data folder and the table loop behind it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from typing import Any

from mantis_p2p.cli.errors import about_file
from mantis_p2p.cli.table_loop import TableLoop
from mantis_p2p.errors import SeatError
from mantis_p2p.names import same_table
from mantis_p2p.net.nearby import Nearby
from mantis_p2p.protocol.audit import NotALog, audit_file
from mantis_p2p.seat import Result
from mantis_p2p.session.network_seat import sit
from mantis_p2p.session.options import Options
from mantis_p2p.storage.data_folder import DataFolder
from mantis_p2p.storage.saves import SavedGame
from mantis_p2p.ui.frontend import Frontend
from mantis_p2p.ui.main_menu import ListedGame, ListedTable, TableList


class TablesAndSaves:
    """The `MenuBackend` of `mantis play`. The command's flags hold for every game."""

    def __init__(self, frontend: Frontend, table_loop: TableLoop, options: Options) -> None:
        self._frontend, self._table_loop, self._options = frontend, table_loop, options
        self._folder = DataFolder()
        self.name = options.name or self._folder.name or ""

    def suggested_name(self) -> str:
        return self.name or self._folder.default_name()

    def rename(self, name: str) -> None:
        self._folder.remember_name(name)
        self.name = self._folder.name or name

    @asynccontextmanager
    async def nearby(self) -> AsyncIterator[AsyncIterator[TableList]]:
        async with Nearby(self._options.interface) as nearby:
            yield _table_lists(nearby)

    def unfinished(self) -> list[ListedGame]:
        return [_listed(game) for game in self._folder.unfinished()]

    def unfinished_at(self, table: ListedTable) -> ListedGame | None:
        for game in self._folder.unfinished():
            ours = set(game.players) == set(table.players) and game.name == self.name
            if ours and not game.offline and same_table(game.table, table.name):
                return _listed(game)
        return None

    def past(self) -> list[ListedGame]:
        return [
            ListedGame(g.log, g.table, g.players, g.when, g.verdict, g.outcome, g.won)
            for g in self._folder.past()
        ]

    def verify(self, game: ListedGame) -> Result:
        try:
            return audit_file(game.path)
        except OSError as error:
            raise SeatError(about_file(game.path, error)) from None
        except NotALog as error:
            raise SeatError(f"{game.path}: {error}") from None

    async def learn(self) -> None:
        await self._table_loop.learn(self._frontend, self.name)

    async def play_bots(self, bots: tuple[str, ...]) -> None:
        await self._play(bots=bots)

    async def open_table(self, name: str, seats: int, code: str | None) -> None:
        await self._play(table=name, players=seats, code=code)

    async def join(self, table: ListedTable, code: str | None) -> None:
        await self._play(table=table.name, code=code, watch=table.playing)

    async def resume(self, game: ListedGame) -> None:
        await self._play(save=game.path)

    async def give_up(self, game: ListedGame) -> tuple[str, ...]:
        self._table_loop.forget()  # or it would say on exit that this game is saved
        seat = await sit(replace(self._options, save=game.path, log=None))
        return await seat.give_up()

    async def _play(self, **choices: Any) -> None:
        frontend, table_loop = self._frontend, self._table_loop
        options = replace(self._options, name=self.name, **choices)
        self._options = replace(self._options, log=None)  # a second game must not overwrite it
        table_loop.forget()
        await table_loop.play(frontend, options)
        if frontend.attended and table_loop.status:
            # Back in the menu, a failure is told now and is not the command's exit code.
            if table_loop.exit_lines:
                await frontend.tell(table_loop.exit_lines)
            table_loop.status, table_loop.exit_lines = 0, []


async def _table_lists(nearby: Nearby) -> AsyncIterator[TableList]:
    tables = nearby.tables
    while True:
        listed = [ListedTable(t.name, t.players, t.seats, t.locked, t.playing) for t in tables]
        yield TableList(listed, nearby.notices)
        tables = await nearby.changed(tables)


def _listed(game: SavedGame) -> ListedGame:
    return ListedGame(game.path, game.table, game.players, game.when)

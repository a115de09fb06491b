"""What the main menu's choices do: the network, the data folder and the table loop behind it."""

import asyncio
import os
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from mantis_p2p.cli import language
from mantis_p2p.cli.errors import about_file
from mantis_p2p.cli.table_loop import TableLoop, bots_suspicions
from mantis_p2p.errors import SeatError
from mantis_p2p.names import same_table
from mantis_p2p.net.nearby import Nearby
from mantis_p2p.protocol.audit import NotALog, audit_file
from mantis_p2p.rules import Pack
from mantis_p2p.seat import Result
from mantis_p2p.session.network_seat import sit
from mantis_p2p.session.options import Options
from mantis_p2p.stats import PlayedGame
from mantis_p2p.storage import game_details
from mantis_p2p.storage.data_folder import DataFolder
from mantis_p2p.storage.saves import SavedGame
from mantis_p2p.storage.settings import read_settings
from mantis_p2p.ui.frontend import Frontend
from mantis_p2p.ui.main_menu import ListedGame, ListedTable, TableList
from mantis_p2p.ui.wording.players import offline_table_title
from mantis_p2p.ui.wording.suspicions import Suspicions

_PACKS_REMEMBERED, _FILES_TRIED = 5, 20


class TablesAndSaves:
    """The `MenuBackend` of `mantis play`. The command's flags hold for every game."""

    languages: Mapping[str, str] = language.LANGUAGE_NAMES

    def __init__(self, frontend: Frontend, table_loop: TableLoop, options: Options) -> None:
        self._frontend, self._table_loop, self._options = frontend, table_loop, options
        self._folder = DataFolder()
        self.name = options.name or self._folder.name or ""

    def suggested_name(self) -> str:
        return self.name or self._folder.default_name()

    def rename(self, name: str) -> None:
        self._folder.remember_name(name)
        self.name = self._folder.name or name

    @property
    def pace(self) -> float:
        return self._table_loop.pace

    def set_language(self, code: str) -> None:
        language.speak([language.FLAG, code])
        self._folder.remember("language", code)

    def set_theme(self, theme: str) -> None:
        self._folder.remember("theme", theme)

    def set_pace(self, seconds: float) -> None:
        self._table_loop.pace = seconds
        self._folder.remember("pace", seconds)

    @property
    def pack(self) -> Pack | None:
        return self._options.pack

    def pack_files(self) -> list[Path]:
        folders = (self._folder.path / "packs", Path())
        found = (sorted(folder.glob("*.toml"))[:_FILES_TRIED] for folder in folders)
        return list(filter(os.path.isfile, chain(map(Path, read_settings().packs), *found)))

    def remember_pack(self, path: Path) -> None:
        paths = dict.fromkeys([str(path.absolute()), *read_settings().packs])
        self._folder.remember("packs", list(paths)[:_PACKS_REMEMBERED])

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

    def count_past(self) -> int:
        return len(self._folder.past())

    async def past(self) -> list[PlayedGame]:
        # One at a time, so that Ctrl-C need not wait for a folder of logs to be checked.
        games = await asyncio.to_thread(self._folder.past)
        return [await asyncio.to_thread(game_details.played, game) for game in games]

    def suspicions(self, result: Result) -> Suspicions:
        return bots_suspicions(result)

    def verify(self, log: Path) -> Result:
        try:
            return audit_file(log)
        except OSError as error:
            raise SeatError(about_file(log, error)) from None
        except NotALog as error:
            raise SeatError(f"{log}: {error}") from None

    async def learn(self, role: str) -> None:
        await self._table_loop.learn(self._frontend, self.name, role)

    async def play_bots(self, bots: tuple[str, ...], role: str | None, pack: Pack) -> None:
        await self._play(bots=bots, role=role, pack=pack)

    async def open_table(self, name: str, seats: int, code: str | None, pack: Pack) -> None:
        await self._play(table=name, players=seats, code=code, pack=pack)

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
    table = offline_table_title(game.table) if game.offline else game.table
    return ListedGame(game.path, table, game.players, game.when)

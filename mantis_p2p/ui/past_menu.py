"""The main menu's past games, and the record that they add up to."""

import asyncio
import time
from collections.abc import Sequence
from gettext import gettext as _
from pathlib import Path
from typing import Protocol

from mantis_p2p.names import MAX_NAME
from mantis_p2p.seat import Result
from mantis_p2p.stats import PlayedGame, Stats
from mantis_p2p.ui.frontend import Frontend, Item, Menu
from mantis_p2p.ui.wording import stats as wording
from mantis_p2p.ui.wording.playback import TableTalk
from mantis_p2p.ui.wording.players import name_list, safe_name
from mantis_p2p.ui.wording.suspicions import Suspicions
from mantis_p2p.ui.wording.verification import no_replay, player_names


class PastGames(Protocol):
    name: str

    def count_past(self) -> int: ...

    async def past(self) -> Sequence[PlayedGame]:
        """Newest first."""

    def verify(self, log: Path) -> Result: ...

    def suspicions(self, result: Result) -> Suspicions: ...


class PastMenu:
    def __init__(self, frontend: Frontend, backend: PastGames) -> None:
        self._frontend, self._backend = frontend, backend

    async def games(self) -> None:
        await self._offer(_("Past games"), await self._read())

    async def record(self) -> None:
        stats = Stats.of(self._backend.name, await self._read())
        rows = zip(wording.opponents(stats), stats.opponents, strict=True)
        items = [Item(name, (name, each.games), figures) for (name, figures), each in rows]
        notes = [f"{label}: {figures}" for label, figures in wording.totals(stats)]
        title = _("Record: {name}").format(name=safe_name(stats.name, MAX_NAME))
        menu = Menu(title, items, notes or [_("You have not finished a game yet.")])
        while chosen := await self._frontend.choose(menu):
            await self._offer(*chosen)

    async def _read(self) -> Sequence[PlayedGame]:
        return await self._frontend.wait(_("Reading past games…"), self._backend.past())

    async def _offer(self, title: str, games: Sequence[PlayedGame]) -> None:
        items, last_day = [], ""
        for game in games:
            day, hour = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.when)).split()
            names = [game.name] * (game.name != self._backend.name)
            names += [each.name for each in game.details.opponents]
            heading, last_day = "" if day == last_day else day, day
            facts = f"{wording.game_facts(game)} · {hour}"
            items.append(Item(name_list(names), game.log, facts, heading))
        note = _("Pick one to replay it.") if items else _("You have not finished a game yet.")
        if log := await self._frontend.choose(Menu(title, items, [note])):
            checking = asyncio.to_thread(self._backend.verify, log)
            result = await self._frontend.wait(_("Checking the log…"), checking)
            if result.opened:
                talk = TableTalk.of(result, self._backend.suspicions(result))
                await self._frontend.replay(result.opened, player_names(result), talk)
            else:
                await self._frontend.tell([no_replay(result)])

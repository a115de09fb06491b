"""For scripts: join a table, play a bot there, and verify a log or step through it."""

from __future__ import annotations

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from os import PathLike
from typing import Any, cast

from mantis_p2p.bots import Bot, load
from mantis_p2p.bots.bot import TIME_LIMIT
from mantis_p2p.bots.hosting.driver import Driver
from mantis_p2p.bots.hosting.seated_bots import SeatedBots
from mantis_p2p.bots.hosting.thread_host import ThreadHost
from mantis_p2p.errors import SeatError
from mantis_p2p.rules import PackError
from mantis_p2p.rules.packs.reading import load_pack
from mantis_p2p.seat import Phase, Result, Seat, Snapshot
from mantis_p2p.session.members import bot_name
from mantis_p2p.session.network_seat import BotSeat, NetworkSeat, sit
from mantis_p2p.session.options import Options
from mantis_p2p.storage.game_files import open_game
from mantis_p2p.storage.game_steps import GameStep, steps_of

__all__ = ["SeatError", "join", "play", "steps", "verify"]


@asynccontextmanager
async def join(
    *, pace: float = 0.0, time_limit: float = TIME_LIMIT, **options: Any
) -> AsyncIterator[NetworkSeat]:
    """Sit at a table for the length of an `async with`. An unfinished game is kept, and resumed.

    The keywords are the fields of `mantis_p2p.net.Options`, such as `table`, `name`, `players` and
    `code`. `pack` and `log` may be paths, and `modules` lists what `--with` takes.
    Raises `SeatError` if they cannot be used.

    The seated bots play by themselves, with `pace` and `time_limit` as in `play`, but for one whose
    `sitting` the script takes. If one fails, the block is broken off with `BotError`.
    """
    bots = SeatedBots(pace, time_limit, processes=False)
    seat = await sit(_options(options), _ScriptSeat)
    try:
        async with bots.running():
            yield cast(_ScriptSeat, seat).with_bots(bots)
            await bots.finish()
    finally:
        await seat.leave()


async def play(
    bot: Bot | str, *, pace: float = 0.0, time_limit: float = TIME_LIMIT, **options: Any
) -> Snapshot:
    """Play one game to its end, and return its last snapshot, whose `result` has the verdict.

    `bot` is a `Bot`, or is named as on the command line. `pace` and `time_limit` are the least
    and the most seconds for a move, and the other keywords are those of `join`.
    Raises `SeatError` if the table turns the bot away, and `BotError` if a bot fails.
    """
    player = load(bot) if isinstance(bot, str) else bot
    name = bot_name(bot) if isinstance(bot, str) else type(bot).__name__
    options = {"name": name, "is_bot": True} | options
    async with (
        join(pace=pace, time_limit=time_limit, **options) as seat,
        ThreadHost(player, time_limit) as host,
    ):
        last = await Driver(host, seat, pace).play()
    if last.phase is Phase.REFUSED:
        raise SeatError(" ".join(last.notices))
    return last


def verify(path: str | PathLike[str]) -> Result:
    """Check a log, or the one in a report, as `mantis verify` does.

    Raises `OSError`, or `ValueError` if it is no log.
    """
    return open_game(path).result


def steps(path: str | PathLike[str]) -> Iterator[GameStep]:
    """A log or a saved arena game, before each move and after the last, with its secrets.

    Raises `OSError`, or `ValueError` if it is neither, or does not give up its secrets.
    """
    return steps_of(open_game(path))


class _ScriptSeat(NetworkSeat):
    """A seat whose bots are played for the script, until it takes their seats."""

    _seated: SeatedBots

    def with_bots(self, seated: SeatedBots) -> _ScriptSeat:
        self._seated = seated
        seated.start(super().bots, self.bot_folder)
        return self

    @property
    def bots(self) -> tuple[BotSeat, ...]:
        return tuple(_TakeableSeat.of(bot, self._seated) for bot in super().bots)

    async def add_bot(self, spec: str) -> BotSeat:
        self._seated.start([await super().add_bot(spec)], self.bot_folder)
        return self.bots[-1]

    async def rematch(self, code: str | None = None) -> NetworkSeat:
        await self._seated.finish()
        return cast(_ScriptSeat, await super().rematch(code)).with_bots(self._seated)


class _TakeableSeat(BotSeat):
    """Getting its `sitting`, by name, by index or by unpacking, stops our bot there for good."""

    _seated: SeatedBots

    @classmethod
    def of(cls, bot: BotSeat, seated: SeatedBots) -> BotSeat:
        made = cls(*bot)
        made._seated = seated
        return made

    @property
    def sitting(self) -> Seat:
        self._seated.stop(seat := super().sitting)
        return seat

    def __iter__(self) -> Iterator[Any]:
        return iter((self.spec, self.sitting))

    def __getitem__(self, index: Any) -> Any:
        return self.spec if index == 0 else tuple(self)[index]


def _options(keywords: dict[str, Any]) -> Options:
    for name in keywords.keys() & {"connect", "bots"}:
        value = keywords[name]
        keywords[name] = (value,) if isinstance(value, str) else tuple(value)
    pack, modules = keywords.get("pack"), keywords.pop("modules", None) or ()
    if pack is not None or modules:
        try:
            keywords["pack"] = load_pack(pack, modules)
        except PackError as error:
            raise SeatError(str(error)) from error
    return Options(**keywords)

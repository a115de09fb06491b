"""For scripts: join a table, play a bot there and verify a log, without the command line."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from os import PathLike
from typing import Any

from mantis_p2p.bots import Bot, load
from mantis_p2p.bots.bot import TIME_LIMIT
from mantis_p2p.bots.hosting.driver import drive
from mantis_p2p.errors import SeatError
from mantis_p2p.protocol.audit import audit_file
from mantis_p2p.rules import Pack, PackError
from mantis_p2p.rules.packs.reading import load_pack
from mantis_p2p.seat import Phase, Result, Snapshot
from mantis_p2p.session.members import bot_name
from mantis_p2p.session.network_seat import NetworkSeat, sit
from mantis_p2p.session.options import Options

__all__ = ["SeatError", "join", "play", "verify"]


@asynccontextmanager
async def join(**options: Any) -> AsyncIterator[NetworkSeat]:
    """Sit at a table for the length of an `async with`. An unfinished game is kept, and resumed.

    The keywords are the fields of `mantis_p2p.net.Options`, such as `table`, `name`, `players` and
    `code`. `pack` and `log` may be paths. Raises `SeatError` if they cannot be used.
    """
    place = await sit(_options(options))
    try:
        yield place
    finally:
        await place.leave()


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
    async with join(**{"name": name, "is_bot": True} | options) as place:
        seats = [(player, place), *((load(seat.spec), seat.sitting) for seat in place.bots)]
        playing = [asyncio.create_task(drive(*seat, pace, time_limit)) for seat in seats]
        try:
            last, *_others = await asyncio.gather(*playing)
        finally:
            for task in playing:
                task.cancel()
            await asyncio.wait(playing)
    if last.phase is Phase.REFUSED:
        raise SeatError(" ".join(last.notices))
    return last


def verify(path: str | PathLike[str]) -> Result:
    """Check a log as `mantis verify` does. Raises `OSError`, or `ValueError` if it is no log."""
    return audit_file(path)


def _options(keywords: dict[str, Any]) -> Options:
    for name in keywords.keys() & {"connect", "bots"}:
        value = keywords[name]
        keywords[name] = (value,) if isinstance(value, str) else tuple(value)
    if (pack := keywords.get("pack")) is not None and not isinstance(pack, Pack):
        try:
            keywords["pack"] = load_pack(pack)
        except PackError as error:
            raise SeatError(str(error)) from error
    return Options(**keywords)

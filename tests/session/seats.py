"""Players for in-process tests. Their links and their mDNS are real, and keep to loopback."""

import asyncio
import secrets
from pathlib import Path
from random import Random

import pytest

from mantis_p2p.net.nearby import Nearby
from mantis_p2p.rules import read_pack
from mantis_p2p.seat import Phase
from mantis_p2p.session.network_seat import sit
from mantis_p2p.session.options import Options
from tests.rules.playing import random_move

PATIENCE = 120
SHORT = Path(__file__).with_name("short.toml")
SHORT_PACK = read_pack(SHORT.read_bytes())
ENDED = (Phase.OVER, Phase.REFUSED)


class Room:
    """One table with a name of its own, since tests that run side by side share loopback."""

    def __init__(self, folder):
        self.folder = folder
        self.table = f"test {secrets.token_hex(6)}"
        self.seats = []

    async def sit(self, name, **options):
        usual = {"table": self.table, "interface": "127.0.0.1", "home": self.folder / name}
        return self.keep(await sit(Options(name=name, **usual | {"pack": SHORT_PACK} | options)))

    async def dealt(self, *names, **options):
        """A game at its first decision."""
        seats = [await self.sit(name, players=len(names), **options) for name in names]
        await deal(*seats)
        return seats

    def identity_of(self, seat):
        return seat._runner.startup.identities[0]

    def key_of(self, seat):
        return self.identity_of(seat).key

    async def port_of(self, seat):
        """Where mDNS says that it listens."""
        key = self.key_of(seat)
        async with Nearby("127.0.0.1") as nearby:
            return await eventually(
                lambda: next((at[0][1] for advert, at in nearby.peers if advert.key == key), None)
            )

    def keep(self, seat):
        self.seats.append(seat)
        return seat


@pytest.fixture
async def room(tmp_path):
    made = Room(tmp_path)
    yield made
    await asyncio.gather(*(seat.leave() for seat in made.seats))


async def sees(seat, condition):
    """The first snapshot for which `condition` holds."""
    snapshot = seat.snapshot
    try:
        async with asyncio.timeout(PATIENCE):
            while not condition(snapshot):
                snapshot = await seat.changed(snapshot)
    except TimeoutError:
        pytest.fail(f"never came about; the last snapshot was {snapshot}")
    return snapshot


async def told(seat, words):
    return await sees(seat, lambda s: any(words in notice for notice in s.notices))


async def eventually(condition):
    async with asyncio.timeout(PATIENCE):
        while not (value := condition()):
            await asyncio.sleep(0.02)
    return value


async def play(seat, until=lambda snapshot: False):
    """Confirm and make random moves, up to the end or the first snapshot that `until` accepts."""
    rng = Random(0)

    def is_done(snapshot):
        if snapshot.phase in ENDED or until(snapshot):
            return True
        if snapshot.phase is Phase.CONFIRMING:
            seat.confirm()
        elif snapshot.asked:
            seat.submit(random_move(snapshot.view, rng))
        return False

    return await sees(seat, is_done)


async def play_all(*seats, until=lambda snapshot: False):
    """The last snapshot of each seat. Their bots play too."""
    bots = [bot.sitting for seat in seats for bot in seat.bots]
    return (await asyncio.gather(*(play(s, until) for s in (*seats, *bots))))[: len(seats)]


async def deal(*seats):
    """Bring a table to its first decision, and leave that unmade."""
    await play_all(*seats, until=lambda snapshot: snapshot.view is not None)
    await eventually(lambda: any(p.snapshot.asked for p in _with_bots(seats)))
    await eventually(lambda: all(p.snapshot.view.ask for p in _with_bots(seats)))


def _with_bots(seats):
    return [*seats, *(bot.sitting for seat in seats for bot in seat.bots)]


def names(snapshot):
    return sorted(player.name for player in snapshot.players)


def assert_fair(*snapshots):
    assert [s.result and s.result.verdict for s in snapshots] == ["fair"] * len(snapshots), (
        snapshots
    )
    assert len({s.result.head for s in snapshots}) == 1

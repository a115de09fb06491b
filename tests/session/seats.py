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
        self.places = []

    async def sit(self, name, **options):
        usual = {"table": self.table, "interface": "127.0.0.1", "home": self.folder / name}
        return self.keep(await sit(Options(name=name, **usual | {"pack": SHORT_PACK} | options)))

    async def dealt(self, *names, **options):
        """A game at its first decision."""
        places = [await self.sit(name, players=len(names), **options) for name in names]
        await deal(*places)
        return places

    def identity_of(self, place):
        return place._runner.startup.identities[0]

    def key_of(self, place):
        return self.identity_of(place).key

    async def port_of(self, place):
        """Where mDNS says that it listens."""
        key = self.key_of(place)
        async with Nearby("127.0.0.1") as nearby:
            return await eventually(
                lambda: next((at[0][1] for advert, at in nearby.peers if advert.key == key), None)
            )

    def keep(self, place):
        self.places.append(place)
        return place


@pytest.fixture
async def room(tmp_path):
    made = Room(tmp_path)
    yield made
    await asyncio.gather(*(place.leave() for place in made.places))


async def sees(sitting, condition):
    """The first snapshot for which `condition` holds."""
    snapshot = sitting.snapshot
    try:
        async with asyncio.timeout(PATIENCE):
            while not condition(snapshot):
                snapshot = await sitting.changed(snapshot)
    except TimeoutError:
        pytest.fail(f"never came about; the last snapshot was {snapshot}")
    return snapshot


async def told(sitting, words):
    return await sees(sitting, lambda s: any(words in notice for notice in s.notices))


async def eventually(condition):
    async with asyncio.timeout(PATIENCE):
        while not (value := condition()):
            await asyncio.sleep(0.02)
    return value


async def play(sitting, until=lambda snapshot: False):
    """Confirm and make random moves, up to the end or the first snapshot that `until` accepts."""
    rng = Random(0)

    def is_done(snapshot):
        if snapshot.phase in ENDED or until(snapshot):
            return True
        if snapshot.phase is Phase.CONFIRMING:
            sitting.confirm()
        elif snapshot.asked:
            sitting.submit(random_move(snapshot.view, rng))
        return False

    return await sees(sitting, is_done)


async def play_all(*places, until=lambda snapshot: False):
    """The last snapshot of each place. Their bots play too."""
    bots = [bot.sitting for place in places for bot in place.bots]
    return (await asyncio.gather(*(play(s, until) for s in (*places, *bots))))[: len(places)]


async def deal(*places):
    """Bring a table to its first decision, and leave that unmade."""
    await play_all(*places, until=lambda snapshot: snapshot.view is not None)
    await eventually(lambda: any(p.snapshot.asked for p in _with_bots(places)))
    await eventually(lambda: all(p.snapshot.view.ask for p in _with_bots(places)))


def _with_bots(places):
    return [*places, *(bot.sitting for place in places for bot in place.bots)]


def names(snapshot):
    return sorted(player.name for player in snapshot.players)


def assert_fair(*snapshots):
    assert [s.result and s.result.verdict for s in snapshots] == ["fair"] * len(snapshots), (
        snapshots
    )
    assert len({s.result.head for s in snapshots}) == 1

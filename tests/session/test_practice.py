"""Choosing a role against one's own bots."""

import asyncio
from collections import Counter

import pytest

from mantis_p2p.errors import SeatError
from mantis_p2p.protocol.opening import dealt_roles
from mantis_p2p.session.network_seat import sit
from mantis_p2p.session.options import Options
from mantis_p2p.session.seeds import new_seeds
from mantis_p2p.stats import Stats
from mantis_p2p.storage import game_details
from mantis_p2p.storage.data_folder import DataFolder
from tests.protocol.table import Table
from tests.session.seats import SHORT_PACK, assert_fair, play, sees

pytestmark = pytest.mark.slow


async def seated(room, role, bots=1, **more):
    options = Options(name="Ann", bots=("steady",) * bots, role=role, pack=SHORT_PACK, **more)
    return room.keep(await sit(options))


async def role_at(seat):
    for each in (seat, *(bot.sitting for bot in seat.bots)):
        each.confirm()
    return (await sees(seat, lambda now: now.view and now.view.role)).view.role


async def finish(seat):
    return (await asyncio.gather(play(seat), *(play(bot.sitting) for bot in seat.bots)))[0]


@pytest.mark.parametrize(("role", "bots"), [("assassin", 2), ("witness", 1)])
async def test_the_role_is_dealt_and_the_game_is_practice_after_a_resume_and_a_rematch(
    room, role, bots
):
    first = await seated(room, role, bots)
    assert await role_at(first) == role
    await first.leave()
    (saved,) = DataFolder().unfinished()
    resumed = room.keep(await sit(Options(save=saved.path)))
    assert_fair(await finish(resumed))
    again = room.keep(await resumed.rematch())
    assert (again.options.role, await role_at(again)) == (role, role)
    await again.give_up()
    stats = Stats.of("Ann", map(game_details.played, DataFolder().past()))
    assert (stats.practice.games, stats.practice.gave_up) == (2, 1)
    assert (stats.total.games, stats.opponents) == (0, [])
    kept = [*map(game_details.played, DataFolder().past())]
    for game in kept:
        game.log.with_suffix(".details").unlink()
    assert [*map(game_details.played, DataFolder().past())] == kept


async def test_a_saved_game_is_resumed_only_by_asking_for_the_same_role(room):
    for resumed in (False, True):
        for role in ("assassin", None, "witness"):
            seat = await seated(room, role)
            assert (seat.resumed, seat.options.role) == (resumed, role)
            await role_at(seat)
            await seat.leave()


def test_a_chosen_witness_may_meet_an_assassin_in_any_seat_or_none():
    roster = Table(3, 1, SHORT_PACK).roster
    keys = [member.key for member in roster.members]
    deals = Counter()
    for _game in range(80):
        roles = dealt_roles(
            roster, dict(zip(keys, new_seeds(roster, keys, "witness"), strict=True))
        )
        deals[tuple(roles[key][0] for key in keys)] += 1
    assert set(map("".join, deals)) == {"www", "waw", "wwa"}


@pytest.mark.parametrize(
    "more",
    [{"table": "den"}, {"players": 3}, {"code": "x"}, {"connect": ("127.0.0.1:1",)}, {"bots": ()}],
)
def test_a_role_is_refused_where_another_laptop_could_play(more):
    with pytest.raises(SeatError, match="only against your own bots"):
        Options(**{"bots": ("random",), "role": "assassin"} | more).check()


def test_an_unknown_role_is_refused_and_not_searched_for():
    with pytest.raises(SeatError, match="witness or assassin"):
        Options(bots=("random",), role="detective").check()

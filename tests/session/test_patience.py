from dataclasses import replace

import pytest

from mantis_p2p.seat import ChatLine, Phase, Player, Snapshot
from mantis_p2p.session.patience import Patience, waits_for_others
from tests.rules.scene import Scene
from tests.session.seats import eventually, play, sees

BOB = Player("Bob", "b")
WAITING = Snapshot(Phase.PLAYING, "t", 2, (BOB,), view=Scene().game.view(0), waiting_for=(0,))


def left_after(*snapshots):
    """Of ten seconds, with one look a second."""
    patience = Patience(10, now=0)
    for second, snapshot in enumerate(snapshots):
        patience.look(snapshot, second)
    return patience.left


def test_neither_chat_nor_going_away_renews_it():
    chatting = replace(WAITING, chat=(ChatLine(BOB, "one moment"),))
    away = replace(WAITING, players=(replace(BOB, away=True),))
    assert left_after(WAITING, chatting, away, WAITING) == 7


@pytest.mark.parametrize("change", [{"view": Scene().game.view(0)}, {"waiting_for": (1,)}])
def test_a_step_of_the_game_renews_it(change):
    later = replace(WAITING, **change)
    assert left_after(WAITING, WAITING, WAITING, later, later) == 9


def test_time_that_is_ours_is_not_counted():
    assert left_after(WAITING, WAITING, None, None, WAITING) == 10


def test_a_night_under_a_closed_lid_counts_for_two_seconds():
    patience = Patience(10, now=0)
    for now in (0, 30000):
        patience.look(WAITING, now)
    assert patience.left == 8


@pytest.mark.slow
async def test_only_the_laptop_that_owes_no_move_waits(room):
    alone = await room.sit("Cy", table="elsewhere " + room.table[-8:])
    assert not waits_for_others(alone)
    seats = await room.dealt("Ann", "Bob")
    assert [waits_for_others(seat) for seat in seats] == [not s.snapshot.asked for s in seats]
    assert any(map(waits_for_others, seats))


@pytest.mark.slow
async def test_a_bot_that_this_laptop_runs_is_not_one_of_the_others(room):
    ann = await room.sit("Ann", table=None, bots=("random",))
    await play(ann, until=lambda now: ann.bots[0].sitting.snapshot.asked)
    assert not waits_for_others(ann)


@pytest.mark.slow
async def test_a_resumed_game_waits_for_the_others_although_the_move_is_ours(room):
    seats = await room.dealt("Ann", "Bob")
    name = next(seat.options.name for seat in seats if seat.snapshot.asked)
    for seat in seats:
        await seat.leave()
    seat = await room.sit(name)
    now = await sees(seat, lambda now: now.view)
    assert [now.players[at].is_me for at in now.waiting_for] == [True]
    await eventually(lambda: waits_for_others(seat))

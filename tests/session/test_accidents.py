"""Nothing stored is lost, and no accident makes a cheat."""

import asyncio
import errno
import os
import shutil

import pytest

from mantis_p2p import verify
from mantis_p2p.errors import SeatError
from mantis_p2p.seat import Phase
from mantis_p2p.storage import past_games
from mantis_p2p.storage.data_folder import DataFolder
from mantis_p2p.storage.journal import Journal
from tests.bots.authors import mantis
from tests.session.seats import assert_fair, deal, play, play_all, sees, told
from tests.session.test_resuming import SOLO, left_solo_game

pytestmark = pytest.mark.slow


def save_of(room, name):
    (path,) = (room.folder / name / "saves").glob("*.save")
    return path


def in_turn(number):
    return lambda snapshot: snapshot.view and snapshot.view.ask and snapshot.view.turn >= number


def disk_is_full(*_arguments, **_keywords):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@pytest.mark.parametrize("accident", ["cut", "old copy"])
@pytest.mark.parametrize("bots", [(), ("random",)], ids=["alone", "with a bot"])
async def test_a_save_that_has_lost_its_end_catches_up_and_finishes_fair(room, accident, bots):
    log = room.folder / "game.mantis"
    options = {"players": 2 + len(bots), "bots": bots, "log": log}
    ann, bob = await room.sit("Ann", **options), await room.sit("Bob")
    await play_all(ann, bob, until=in_turn(1))
    copy = save_of(room, "Ann").read_bytes()
    await play_all(ann, bob, until=in_turn(2))
    ann.say("Before.")
    await sees(bob, lambda s: s.chat)
    await ann.leave()
    whole = save_of(room, "Ann").read_bytes()
    save_of(room, "Ann").write_bytes(whole[:-4096] if accident == "cut" else copy)

    ann = await room.sit("Ann", **options)
    ann.say("After.")
    ends = await play_all(ann, bob)
    assert_fair(*ends)
    assert [line.text for line in verify(log).chat] == ["Before.", "After."]


async def test_a_resumed_game_says_why_it_waits_for_those_who_are_away(room):
    for seat in await room.dealt("Ann", "Bob"):
        await seat.leave()
    for name in ("Ann", "Bob"):
        seat = await room.sit(name)
        assert not (await told(seat, "wait until everyone is back")).asked
        await seat.leave()


async def test_a_cut_save_of_a_game_against_bots_goes_on_from_where_it_ends(room):
    seat = await room.sit("Ann", **SOLO)
    await play_all(seat, until=in_turn(2))
    await seat.leave()
    save_of(room, "Ann").write_bytes(save_of(room, "Ann").read_bytes()[:-4096])
    assert_fair(*await play_all(await room.sit("Ann", **SOLO)))


async def test_giving_up_a_saved_game_reaches_a_player_who_is_waiting(room):
    ann, bob = await room.sit("Ann", code="lamp"), await room.sit("Bob", code="lamp", is_bot=True)
    await deal(ann, bob)
    await bob.leave()
    flags = ("--name", "Bob", "--table", room.table, "--interface", "127.0.0.1", "--give-up")
    home = os.environ | {"MANTIS_HOME": str(room.folder / "Bob")}
    assert (await asyncio.to_thread(mantis, "bot", "random", *flags, env=home)).returncode == 0
    assert "Bob gave up" in ann.snapshot.result.reason


async def test_giving_up_says_who_could_not_be_told(room):
    for seat in await room.dealt("Ann", "Bob"):
        await seat.leave()
    assert await (await room.sit("Ann")).give_up() == ("Bob",)


async def test_giving_up_on_a_full_disk_fails_and_keeps_the_game(room, monkeypatch):
    await left_solo_game(room)
    seat = await room.sit("Ann", **SOLO)
    with monkeypatch.context() as patched:
        patched.setattr(Journal, "append", disk_is_full)
        with pytest.raises(SeatError, match=r"not given up.*No space left"):
            await seat.give_up()
    assert_fair(*await play_all(await room.sit("Ann", **SOLO)))


async def test_with_no_room_for_the_log_the_seed_is_sent_and_the_log_is_made_later(
    room, monkeypatch
):
    seats = await room.dealt("Ann", "Bob")
    with monkeypatch.context() as patched:
        patched.setattr(past_games, "write_whole", disk_is_full)
        ends = await play_all(*seats)
        assert_fair(*ends)
        await told(seats[0], "The log cannot be kept in the data folder: No space left")
        await seats[0].leave()
    assert not (await room.sit("Ann")).resumed
    (past,) = DataFolder(room.folder / "Ann").past()
    assert verify(past.log).head == ends[0].result.head


async def test_a_game_that_was_killed_on_its_end_screen_is_not_shown_again(room):
    ann, bob = await room.dealt("Ann", "Bob")
    first = (await play_all(ann, bob))[0].result
    path, left_behind = save_of(room, "Ann"), save_of(room, "Ann").read_bytes()
    await asyncio.gather(ann.leave(), bob.leave())
    path.write_bytes(left_behind)
    second, _bobs = await play_all(await room.sit("Ann"), await room.sit("Bob"))
    assert second.result.game != first.game
    assert len(DataFolder(room.folder / "Ann").past()) == 2


async def test_the_logs_folder_can_be_deleted_in_mid_game(room):
    seat = await room.sit("Ann", **SOLO)
    await deal(seat)
    shutil.rmtree(room.folder / "Ann" / "logs")
    (last,) = await play_all(seat)
    assert (last.notices, verify(last.result.log).verdict) == ((), "fair")


async def test_a_save_that_is_deleted_in_mid_game_is_written_again(room):
    seat = await room.sit("Ann", **SOLO)
    await deal(seat)
    save_of(room, "Ann").unlink()
    (before,) = await play_all(seat, until=in_turn(2))
    await seat.leave()
    assert (await room.sit("Ann", **SOLO)).snapshot.check_words == before.check_words


async def test_a_second_game_with_the_same_log_keeps_the_first_and_says_where(room):
    log, games = room.folder / "game.mantis", []
    for _game in range(2):
        seat = await room.sit("Ann", log=log, **SOLO)
        games += await play_all(seat)
        await seat.leave()
    earlier = log.with_stem("game-earlier")
    assert [verify(each).game for each in (earlier, log)] == [each.result.game for each in games]
    assert games[1].notices == (f"The log that had that name is now {earlier}.",)


async def test_another_bot_gets_a_game_of_its_own_and_the_saved_one_waits(room):
    before, _game = await left_solo_game(room)
    other = await room.sit("Ann", **SOLO | {"bots": ("steady",)})
    assert not other.resumed
    assert (await room.sit("Ann", **SOLO)).snapshot.view == before.view


async def test_at_a_table_a_resumed_game_keeps_its_bots_and_says_so(room):
    ann, bob = await room.sit("Ann", players=3, bots=("steady",)), await room.sit("Bob")
    await deal(ann, bob)
    await ann.leave()
    ann = await room.sit("Ann", players=3, bots=("detective",))
    await told(ann, "goes on with the bots that began it: steady")
    assert [bot.spec for bot in ann.bots] == ["steady"]


async def test_a_save_and_its_rematch_remember_the_folder_of_their_bots(room, monkeypatch):
    monkeypatch.chdir(room.folder)
    await left_solo_game(room)
    monkeypatch.chdir(room.folder / "Ann")
    seat = await room.sit("Ann", **SOLO)
    await play_all(seat)
    assert seat.bot_folder == room.keep(await seat.rematch()).bot_folder == room.folder


async def test_a_locked_table_that_was_resumed_without_its_code_stays_locked_for_a_rematch(room):
    ann, bob = await room.dealt("Ann", "Bob", code="lamp")
    await ann.leave()
    ann = await room.sit("Ann")
    await play_all(ann, bob)
    assert (ann.needs_code, bob.needs_code) == (True, False)
    with pytest.raises(SeatError, match="a rematch needs it"):
        await ann.rematch()
    ann, bob = map(room.keep, await asyncio.gather(ann.rematch("lamp"), bob.rematch()))
    await sees(ann, lambda s: s.phase is Phase.CONFIRMING)
    await told(await room.sit("Stranger"), "has a code")
    assert_fair(*await asyncio.gather(play(ann), play(bob)))

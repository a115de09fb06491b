"""Leaving, returning and giving up, and the data folder that makes them possible."""

import asyncio
import os
import stat

import pytest

from mantis_p2p import verify
from mantis_p2p.errors import SeatError
from mantis_p2p.net import Home
from mantis_p2p.net.link import Link
from mantis_p2p.net.wire import GameMessage
from mantis_p2p.protocol.status import is_status
from mantis_p2p.seat import Phase
from mantis_p2p.storage import files, journal
from mantis_p2p.storage.data_folder import DataFolder
from tests.needs import POSIX, only_on
from tests.session.seats import assert_fair, deal, play_all, sees, told

SOLO = {"table": None, "bots": ("random",)}


async def left_solo_game(room):
    seat = await room.sit("Ann", **SOLO)
    await deal(seat)
    await seat.leave()
    (game,) = DataFolder(room.folder / "Ann").unfinished()
    return seat.snapshot, game


async def test_the_others_see_who_is_away_and_all_can_leave_and_resume_another_day(room):
    ann, bob = await room.dealt("Ann", "Bob")
    before = ann.snapshot
    await bob.leave()
    away = await sees(ann, lambda s: any(player.away for player in s.players))
    assert [player.name for player in away.players if player.away] == ["Bob"]
    await ann.leave()

    (game,) = DataFolder(room.folder / "Ann").unfinished()
    assert (game.table, game.name, sorted(game.players)) == (room.table, "Ann", ["Ann", "Bob"])
    ann, bob = await room.sit("Ann", table=None, save=game.path), await room.sit("Bob")
    assert ann.resumed and bob.resumed
    assert (ann.snapshot.view, ann.snapshot.check_words) == (before.view, before.check_words)
    assert_fair(*await play_all(ann, bob))


async def test_a_finished_game_moves_from_the_unfinished_to_the_past(room):
    before, _game = await left_solo_game(room)
    seat = await room.sit("Ann", **SOLO)
    assert seat.snapshot.view == before.view
    (last,) = await play_all(seat)
    await seat.leave()
    home = DataFolder(room.folder / "Ann")
    (past,) = home.past()
    assert home.unfinished() == []
    assert (past.verdict, past.outcome, past.role) == ("fair", last.result.outcome, last.view.role)
    assert past.won == (past.outcome[:7] == past.role[:7])
    assert verify(past.log).head == last.result.head
    assert not (await room.sit("Ann", **SOLO)).resumed


async def test_a_second_window_cannot_open_the_same_save(room):
    await room.dealt("Ann", "Bob")
    (game,) = DataFolder(room.folder / "Ann").unfinished()
    with pytest.raises(SeatError, match="already open in another window"):
        await room.sit("Ann", save=game.path)
    with pytest.raises(SeatError, match="already open in another window"):
        Home(room.folder / "Ann").discard(game)
    again = await room.sit("Ann")
    refused = await told(again, "This laptop has a game at that table as Ann")
    assert (again.resumed, refused.phase) == (False, Phase.REFUSED)


async def test_players_who_share_a_data_folder_each_get_their_own_hand_back(room):
    shared = {"home": room.folder / "shared"}
    seats = await room.dealt("Ann", "Bob", "Ann", **shared)
    views = [seat.snapshot.view for seat in seats]
    for seat in seats:
        await seat.leave()
    bob, *anns = [await room.sit(name, **shared) for name in ("Bob", "Ann", "Ann")]
    assert [seat.snapshot.view for seat in (anns[0], bob, anns[1])] == views


@only_on(*POSIX, why="file modes")
async def test_secrets_are_readable_only_by_their_owner(room):
    mask = os.umask(0)
    try:
        await room.dealt("Ann", "Bob")
    finally:
        os.umask(mask)
    home = room.folder / "Ann"
    modes = {path: stat.S_IMODE(path.stat().st_mode) for path in (home, *home.rglob("*"))}
    assert {"identity", "link.pem"} <= {path.name for path in modes}
    assert ".save" in {path.suffix for path in modes}
    assert {path: mode for path, mode in modes.items() if mode & 0o077} == {}


async def test_no_record_leaves_the_laptop_before_it_is_synced(room, monkeypatch):
    synced, sent, early = {}, [], []
    sync, send = files.sync_to_disk, Link.send

    def noting_sync(descriptor):
        sync(descriptor)
        for path in (room.folder / "Ann" / "saves").glob("*.save*"):
            if path.stat().st_ino == os.fstat(descriptor).st_ino:
                synced["Ann"] = path.read_bytes()

    def noting_send(link, message):
        if isinstance(message, GameMessage) and link.key != ann_key and not is_status(message.data):
            (sent if message.data in synced.get("Ann", b"") else early).append(message)
        send(link, message)

    for module in (files, journal):
        monkeypatch.setattr(module, "sync_to_disk", noting_sync)
    monkeypatch.setattr(Link, "send", noting_send)
    ann = await room.sit("Ann")
    ann_key = room.key_of(ann)
    assert_fair(*await play_all(ann, await room.sit("Bob")))
    assert len(sent) > 20 and not early


async def test_giving_up_ends_the_game_for_all_and_frees_the_table(room):
    ann, bob = await room.dealt("Ann", "Bob")
    await bob.give_up()
    result = (await sees(ann, lambda s: s.result)).result
    assert (result.verdict, result.culprit) == ("unfinished", None)
    assert "Bob" in result.reason
    assert verify(result.log).reason == result.reason
    await ann.leave()
    ann, bob = await room.sit("Ann"), await room.sit("Bob")
    assert not (ann.resumed or bob.resumed)
    assert_fair(*await play_all(ann, bob))


async def test_a_game_given_up_while_the_other_was_away_ends_when_they_next_meet(room):
    for seat in await room.dealt("Ann", "Bob"):
        await seat.leave()
    home = Home(room.folder / "Bob")
    await asyncio.to_thread(home.discard, *home.unfinished())
    assert home.unfinished() == []
    ann, bob = await room.sit("Ann"), await room.sit("Bob")
    assert ann.resumed and not bob.resumed
    assert "Bob" in (await sees(ann, lambda s: s.result)).result.reason
    assert_fair(*await play_all(room.keep(await ann.rematch()), bob))


async def test_a_player_who_lost_their_save_is_never_dealt_that_game_again(room):
    ann, bob = await room.dealt("Ann", "Bob")
    view = ann.snapshot.view
    await bob.leave()
    DataFolder(room.folder / "Bob").unfinished()[0].path.unlink()
    bob = await room.sit("Bob")
    await told(bob, "Ann is still in an earlier game with you")
    assert (await told(ann, "Bob no longer has this game")).view == view


async def test_a_game_is_backed_out_of_when_a_player_who_could_not_sign_comes_back_without_it(room):
    ann, bob = await room.sit("Ann"), await room.sit("Bob")
    for seat in (ann, bob):
        await sees(seat, lambda s: s.phase is Phase.CONFIRMING)
    (lock,) = (room.folder / "Bob" / "saves").iterdir()
    (draft := lock.with_name(f"{lock.stem}.save.{os.getpid()}.part")).mkdir()  # so Bob cannot save
    ann.confirm()
    bob.confirm()
    assert "Free some space" not in (await told(bob, "paused until it can be saved")).notices[0]
    await sees(ann, lambda s: s.phase is Phase.PLAYING)
    await bob.leave()
    draft.rmdir()
    assert_fair(*await play_all(ann, await room.sit("Bob")))


async def test_a_save_damaged_in_the_middle_is_reported_and_left_alone(room):
    _before, game = await left_solo_game(room)
    damaged = bytearray(game.path.read_bytes())
    damaged[len(damaged) // 2] ^= 1
    game.path.write_bytes(damaged)
    with pytest.raises(SeatError, match=r"cannot be read \(record \d+ is damaged\)"):
        await room.sit("Ann", **SOLO)
    assert game.path.read_bytes() == damaged


async def test_a_damaged_or_replaced_identity_is_reported(room):
    await left_solo_game(room)
    identity = room.folder / "Ann" / "identity"
    identity.write_bytes(identity.read_bytes()[:-9])
    with pytest.raises(SeatError, match="identity is damaged"):
        await room.sit("Ann", **SOLO)
    identity.unlink()
    with pytest.raises(SeatError, match="another identity file"):
        await room.sit("Ann", **SOLO)


async def test_files_that_cannot_be_used_are_refused_before_sitting_down(room):
    essay = room.folder / "essay.txt"
    essay.write_bytes(b"Chapter one")
    with pytest.raises(SeatError, match="is not a log, and what it holds would be lost"):
        await room.sit("Ann", log=essay)
    with pytest.raises(SeatError, match="Cannot write the log"):
        await room.sit("Ann", log=room.folder / "missing" / "game.mantis")
    with pytest.raises(SeatError, match="Cannot write to the data folder"):
        await room.sit("Ann", home=essay)
    with pytest.raises(SeatError, match="is not a saved game"):
        await room.sit("Ann", save=essay)
    assert essay.read_bytes() == b"Chapter one"


async def test_trouble_with_the_log_file_does_not_stop_the_game(room):
    log = room.folder / "game.mantis"
    seat = await room.sit("Ann", log=log, **SOLO)
    await deal(seat)
    log.unlink()
    log.mkdir()
    (last,) = await play_all(seat)
    assert "The --log file cannot be written" in last.notices[0]
    assert verify(last.result.log).verdict == "fair"


async def test_a_log_file_that_is_deleted_in_mid_game_is_written_whole_again(room):
    log = room.folder / "game.mantis"
    seat = await room.sit("Ann", log=log, **SOLO)
    await deal(seat)
    log.unlink()
    await play_all(seat)
    assert verify(log).verdict == "fair"

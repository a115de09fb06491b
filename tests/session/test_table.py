"""Sitting down together: the lobby, packs, bots, chat, spectators and rematches."""

import asyncio
import socket
import threading
from dataclasses import replace

import pytest

import mantis_p2p
from mantis_p2p import Bot, verify
from mantis_p2p.errors import SeatError
from mantis_p2p.net.nearby import Nearby
from mantis_p2p.protocol import limits
from mantis_p2p.protocol.audit import audit
from mantis_p2p.protocol.author import Author
from mantis_p2p.protocol.peer import Peer
from mantis_p2p.rules import IllegalMove, default_pack, read_pack
from mantis_p2p.seat import Phase
from mantis_p2p.session import startup
from mantis_p2p.storage.data_folder import DataFolder
from tests.session.seats import (
    SHORT,
    SHORT_PACK,
    assert_fair,
    deal,
    eventually,
    names,
    play,
    play_all,
    sees,
    told,
)

OTHER_PACK = read_pack(SHORT.read_bytes().replace(b'"Short"', b'"Other"'))


def is_confirming(snapshot):
    return snapshot.phase is Phase.CONFIRMING


def is_refused(snapshot):
    return snapshot.phase is Phase.REFUSED


async def test_nothing_is_dealt_until_all_have_seen_who_is_there_and_confirmed(room):
    ann = await room.sit("Ann")
    bob = await room.sit("Bob", table=f"  {room.table.upper()} ")
    for seat in (ann, bob):
        assert names(await sees(seat, is_confirming)) == ["Ann", "Bob"]
    ann.confirm()
    waiting = await sees(bob, lambda s: any(player.ready for player in s.players))
    assert {p.name: p.ready for p in waiting.players} == {"Ann": True, "Bob": False}
    assert is_confirming(ann.snapshot) and not DataFolder(room.folder / "Ann").unfinished()
    await deal(ann, bob)
    assert ann.snapshot.check_words == bob.snapshot.check_words != ()


async def test_a_confirmation_does_not_carry_over_to_other_players(room):
    ann, bob = await room.sit("Ann"), await room.sit("Bob")
    await sees(ann, is_confirming)
    ann.confirm()
    await bob.leave()
    cy = await room.sit("Cy")
    await sees(cy, lambda s: is_confirming(s) and names(s) == ["Ann", "Cy"])
    cy.confirm()
    asked = await sees(ann, lambda s: any(p.name == "Cy" and p.ready for p in s.players))
    assert is_confirming(asked)
    assert not next(player for player in asked.players if player.is_me).ready


async def test_a_latecomer_takes_no_seat_and_is_told_that_the_table_is_full(room):
    ann, bob = await room.sit("Ann"), await room.sit("Bob")
    for seat in (ann, bob):
        await sees(seat, is_confirming)
    cy = await room.sit("Cy")
    assert names(await told(cy, "You get a seat only if someone leaves")) == ["Ann", "Bob"]
    await deal(ann, bob)
    assert "is full. Choose another" in (await sees(cy, is_refused)).notices[0]


@pytest.mark.parametrize(
    ("late", "told_late", "told_first"),
    [
        ({"players": 3}, "Ann came first, and asked for 2 seats", "Bob asked for 3 seats"),
        ({"pack": OTHER_PACK}, "Ann came first, with another pack", "Bob brought another pack"),
        ({"bots": ("random",)}, "too full for you and your bots", "Bob brought too many bots"),
    ],
)
async def test_both_are_told_when_a_latecomer_wants_another_game(room, late, told_late, told_first):
    ann = await room.sit("Ann", players=2)
    bob = await room.sit("Bob", **late)
    assert is_refused(await told(bob, told_late))
    await bob.leave()
    assert (await told(ann, told_first)).phase is Phase.GATHERING
    await room.sit("Bob")
    await sees(ann, lambda s: is_confirming(s) and not s.notices)


async def test_built_in_packs_that_differ_say_who_should_update(room, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr(startup, "default_pack", lambda: OTHER_PACK)
        older.setattr(startup, "__version__", "0.0.9")
        ann = await room.sit("Ann", pack=None)
    bob = await room.sit("Bob", pack=None)
    await told(bob, "Ann has older cards, from mantis-p2p 0.0.9. They should update.")
    await told(ann, f"from mantis-p2p {mantis_p2p.__version__}. You should update.")


async def test_a_pack_is_sent_to_the_others_who_agree_to_it(room):
    ann = await room.sit("Ann", pack=None)
    bob = await room.sit("Bob", pack=OTHER_PACK)
    assert (await sees(ann, is_confirming)).custom_pack == "Other"
    last, _bobs = await play_all(ann, bob)
    assert last.view.pack == OTHER_PACK != default_pack()
    assert audit(last.result.log.read_bytes()).record.pack == OTHER_PACK


async def test_a_game_against_bots_opens_no_socket(room, monkeypatch):
    def refuse(*_arguments, **_keywords):
        raise AssertionError("a socket was opened")

    monkeypatch.setattr(socket.socket, "__init__", refuse)
    (last,) = await play_all(await room.sit("Ann", table=None, bots=("random", "random")))
    assert_fair(last)
    assert names(last) == ["Ann", "random", "random II"]


async def test_a_bot_takes_an_empty_seat_and_all_see_who_runs_it(room):
    ann, bob = await room.sit("Ann", players=3), await room.sit("Bob")
    await sees(ann, lambda s: len(s.players) == 2)
    await ann.add_bot("/home/ann/secret/sly.py")
    with pytest.raises(SeatError, match="no free seat"):
        await ann.add_bot("random")
    (bot,) = [player for player in (await sees(bob, is_confirming)).players if player.is_bot]
    assert (bot.name, bot.run_by) == ("sly", "Ann")
    await deal(ann, bob)
    await ann.leave()
    await sees(bob, lambda s: sorted(p.name for p in s.players if p.away) == ["Ann", "sly"])
    ann = await room.sit("Ann")
    assert [bot.spec for bot in ann.bots] == ["/home/ann/secret/sly.py"]
    assert_fair(*await play_all(ann, bob))


async def test_chat_reaches_all_is_kept_in_the_log_and_has_limits(room):
    ann, bob = await room.dealt("Ann", "Bob")
    with pytest.raises(ValueError, match=f"at most {limits.MAX_CHAT} characters"):
        ann.say("x" * (limits.MAX_CHAT + 1))
    lines = ["<3 & \x1b[2J", "é" * limits.MAX_CHAT, *map(str, range(limits.SAY_BURST - 2))]
    for line in lines:
        ann.say(line)
    with pytest.raises(ValueError, match="too much chat"):
        for _more in range(limits.SAY_BURST):
            ann.say("more")
    heard = (await sees(bob, lambda s: len(s.chat) >= len(lines))).chat[: len(lines)]
    assert [(line.speaker.name, line.text) for line in heard] == [("Ann", text) for text in lines]
    _anns, last = await play_all(ann, bob)
    assert [said.text for said in audit(last.result.log.read_bytes()).chat][: len(lines)] == lines
    bob.say("good game")
    await sees(ann, lambda s: s.chat[-1].text == "good game")


async def test_a_move_that_is_not_legal_or_not_asked_for_is_refused_at_once(room):
    seats = await room.dealt("Ann", "Bob")
    for seat in seats:
        with pytest.raises(IllegalMove):
            seat.submit((99, 99))
    assert_fair(*await play_all(*seats))


async def test_the_loop_and_its_heartbeats_run_while_a_deck_is_shuffled(room, monkeypatch):
    content, shuffling, go_on = Author.content, threading.Event(), threading.Event()

    def slow_content(author, due, *rest):
        if due.kind == "shuffle":
            shuffling.set()
            assert go_on.wait(60), "the loop was blocked"
        return content(author, due, *rest)

    monkeypatch.setattr(Author, "content", slow_content)
    ann, bob = await room.sit("Ann"), await room.sit("Bob")
    game = asyncio.create_task(play_all(ann, bob))
    await eventually(shuffling.is_set)
    await room.sit("Wyn", watch=True)
    for seat in (ann, bob):
        assert not any(p.away for p in (await sees(seat, lambda s: s.watchers)).players)
    go_on.set()
    assert_fair(*await game)


async def test_a_fault_of_our_own_is_raised_and_leaves_the_game_resumable(room, monkeypatch):
    solo = {"table": None, "bots": ("random",)}
    seat = await room.sit("Ann", **solo)
    await deal(seat)
    with monkeypatch.context() as broken, pytest.raises(ZeroDivisionError):
        broken.setattr(Peer, "choose", lambda *_arguments: 1 / 0)
        await play_all(seat)
    await seat.leave()
    seat = await room.sit("Ann", **solo)
    assert seat.resumed
    assert_fair(*await play_all(seat))


async def test_a_spectator_joins_late_is_shown_and_sees_only_what_is_public(room):
    ann, bob = await room.dealt("Ann", "Bob")
    ann.say("hello")
    wyn = await room.sit("Wyn", watch=True, pack=None, log=room.folder / "watched.mantis")
    watching = await sees(wyn, lambda s: s.view and s.view.ask and s.chat)
    assert (watching.view.seat, watching.view.seen, watching.asked) == (None, {}, False)
    assert watching.view.state == ann.snapshot.view.state
    assert [watching.view.role_of(seat) for seat in (0, 1)] == [None, None]
    assert watching.check_words == ann.snapshot.check_words
    for seat in (ann, bob):
        await sees(seat, lambda s: s.watchers == ("Wyn",))
    with pytest.raises(ValueError, match="spectator cannot chat"):
        wyn.say("he has the knife")
    assert_fair(*await play_all(ann, bob, wyn))
    assert verify(room.folder / "watched.mantis").verdict == "fair"
    await wyn.leave()
    await sees(ann, lambda s: not s.watchers)


async def test_a_spectator_who_comes_first_takes_no_seat_and_misses_nothing(room):
    wyn = await room.sit("Wyn", watch=True)
    ann = await room.sit("Ann")
    assert names(await sees(ann, lambda s: s.watchers)) == ["Ann"]
    bob = await room.sit("Bob")

    async def play_and_go(seat):
        last = await play(seat)
        await seat.leave()
        return last

    assert_fair(*await asyncio.gather(*map(play_and_go, (ann, bob, wyn))))


async def test_a_spectator_needs_the_code(room):
    ann, _bob = await room.dealt("Ann", "Bob", code="lamp")
    without = await room.sit("Val", watch=True)
    wrong = await room.sit("Uri", watch=True, code="lump")
    right = await room.sit("Wyn", watch=True, code="lamp")
    assert (await sees(right, lambda s: s.view)).check_words == ann.snapshot.check_words
    for seat, words in ((without, "has a code"), (wrong, "another code")):
        refused = await sees(seat, is_refused)
        assert words in refused.notices[0] and not refused.players
    assert ann.snapshot.watchers == ("Wyn",)


async def test_a_rematch_that_starts_at_once_leaves_both_logs_whole(room):
    async def twice(name):
        first = await room.sit(name, code="lamp", log=room.folder / f"{name}.mantis")
        last = await play(first)
        return last, await play(room.keep(await first.rematch()))

    anns, bobs = await asyncio.gather(twice("Ann"), twice("Bob"))
    for ann, bob, ending in zip(anns, bobs, (".mantis", "-2.mantis"), strict=True):
        assert_fair(ann, bob)
        for name in ("Ann", "Bob"):
            checked = verify(room.folder / (name + ending))
            assert (checked.verdict, checked.head) == ("fair", ann.result.head)
    assert anns[0].result.game != anns[1].result.game
    assert [game.verdict for game in DataFolder(room.folder / "Ann").past()] == ["fair", "fair"]


async def test_whoever_is_still_reading_the_end_is_told_of_the_rematch(room):
    ann, bob = await room.sit("Ann", players=3, bots=("random",)), await room.sit("Bob")
    with pytest.raises(SeatError, match="not over yet"):
        await ann.rematch()
    _anns, last = await play_all(ann, bob)
    ann = room.keep(await ann.rematch())
    assert (await told(bob, "Ann is at the table again")).result == last.result
    bob = room.keep(await bob.rematch())
    assert names(await sees(bob, is_confirming)) == ["Ann", "Bob", "random"]


async def test_the_list_of_tables_follows_a_table_from_its_opening_to_its_end(room):
    async with Nearby("127.0.0.1") as nearby:

        async def listed(condition):
            def look():
                ours = [table for table in nearby.tables if table.name == room.table]
                return condition(ours) and (ours or True)

            return await eventually(look)

        ann = await room.sit("Ann", code="lamp")
        (table,) = await listed(bool)
        assert vars(table) == {
            "name": room.table, "players": ("Ann",), "seats": 2, "locked": True, "playing": False
        }  # fmt: skip
        bob = await room.sit("Bob", code="lamp")
        await deal(ann, bob)
        (playing,) = await listed(lambda ours: ours and ours[0].playing)
        assert sorted(playing.players) == ["Ann", "Bob"]
        assert replace(playing, players=table.players, playing=False) == table
        await play_all(ann, bob)
        await listed(lambda ours: not ours)


async def test_a_script_joins_plays_and_verifies_without_the_command_line(room):
    class First(Bot):
        def decide(self, view, decision):
            return decision.options[0]

    where = {"table": room.table, "interface": "127.0.0.1", "pack": SHORT}
    async with mantis_p2p.join(name="Ann", **where) as ann:
        await sees(ann, lambda s: s.players)
        bot = asyncio.create_task(mantis_p2p.play(First(), **where))
        await play(ann, until=lambda s: s.asked)
        with pytest.raises(SeatError, match="is full"):
            await mantis_p2p.play("random", **where)
        mine, theirs = await play(ann), await bot
    assert_fair(mine, theirs)
    assert names(theirs) == ["Ann", "First"] and theirs.view.pack == SHORT_PACK
    assert verify(theirs.result.log).head == mine.result.head
    with pytest.raises(ValueError, match="not the log of a game"):
        verify(SHORT)
    with pytest.raises(SeatError, match=r"test_table\.py: "):
        await mantis_p2p.play("random", **where | {"pack": __file__})

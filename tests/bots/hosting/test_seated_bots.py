"""The bots that a script seats beside itself."""

import asyncio

import pytest

from mantis_p2p import join, play
from mantis_p2p.api import SeatError
from mantis_p2p.bots import BotError
from mantis_p2p.net import BotSeat, Place
from tests.bots.authors import BRIEF_PACK, PATIENCE, write, write_bot
from tests.rules.packs.test_layers import BRICK, HEAD
from tests.session import seats

pytestmark = pytest.mark.slow


async def test_seated_bots_play_by_themselves_and_in_a_rematch_too():
    async with join(bots=["random", "steady"], pack=BRIEF_PACK) as seat:
        assert isinstance(seat, Place)
        assert [bot.spec for bot in seat.bots] == ["random", "steady"]  # looking takes nothing
        first = await seats.play(seat)
        again = await seat.rematch()
        second = await seats.play(again)
        await again.leave()
    assert (first.result.verdict, second.result.verdict) == ("fair", "fair")
    assert first.result.game != second.result.game


async def test_a_bot_that_is_added_in_the_lobby_plays(tmp_path):
    table = seats.Room(tmp_path).table
    async with join(table=table, interface="127.0.0.1", players=2, pack=BRIEF_PACK) as seat:
        await seats.sees(seat, lambda now: now.players)
        await seat.add_bot("random")
        assert (await seats.play(seat)).result.verdict == "fair"


async def test_a_seated_bot_hears_the_end_and_is_closed_before_the_block_is_left(tmp_path):
    text = f"""
        import pathlib, time
        from mantis_p2p.bots.bot import RandomBot
        class Slow(RandomBot):
            def hear(self, view, happening):
                time.sleep(0.3 * (happening.kind == "end"))
                self.last = happening.kind
            def close(self):
                pathlib.Path({str(tmp_path / "last")!r}).write_text(self.last)
    """
    await play("random", bots=write(tmp_path / "slow.py", text), pack=BRIEF_PACK)
    assert (tmp_path / "last").read_text() == "end"


@pytest.mark.parametrize(
    "take", [lambda bot: bot.sitting, lambda bot: bot[1], lambda bot: [*bot][1]]
)
async def test_a_seat_that_the_script_takes_is_the_scripts_alone(take):
    async with join(bots="only a name", pack=BRIEF_PACK) as seat:
        assert isinstance(seat.bots[0], BotSeat)
        lasts = await asyncio.gather(seats.play(seat), seats.play(take(seat.bots[0])))
    seats.assert_fair(*lasts)


async def test_a_bot_whose_seat_is_taken_while_it_thinks_never_moves(tmp_path):
    thinking, go = tmp_path / "thinking", tmp_path / "go"
    lines = f"open({str(thinking)!r}, 'w').close()", f"while not os.path.exists({str(go)!r}): pass"
    bot = write_bot(tmp_path / "slow.py", "import os", *lines)
    async with join(bots=[bot, "random"], pack=BRIEF_PACK) as seat:
        mine = asyncio.create_task(seats.play(seat))
        await seats.eventually(thinking.exists)
        taken = seat.bots[0].sitting
        go.touch()
        await asyncio.sleep(0.3)
        assert (taken.snapshot.asked, taken.snapshot.view.turn) == (True, 0)
        seats.assert_fair(await seats.play(taken), await mine)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("1 / 0", "bad.py:4: .* ZeroDivisionError"),
        ("while True: pass", "bad.py:4: .* time limit"),
        (")", "bad.py:4: .* could not be loaded"),
    ],
)
async def test_a_bots_failure_breaks_off_the_script_and_keeps_the_game(tmp_path, line, cause):
    bot = write_bot(tmp_path / "bad.py", line)
    with pytest.raises(BotError, match=cause):
        async with asyncio.timeout(PATIENCE), join(bots=bot, pack=BRIEF_PACK, time_limit=1) as seat:
            await seats.play(seat)
    assert not asyncio.current_task().cancelling()
    write_bot(tmp_path / "bad.py")
    async with join(bots=bot) as seat:
        assert seat.resumed
        assert (await seats.play(seat)).result.verdict == "fair"


@pytest.mark.parametrize("error", [KeyError, TimeoutError])
async def test_the_scripts_own_error_passes_as_it_is(error):
    with pytest.raises(error):
        async with join(bots="random", pack=BRIEF_PACK):
            raise error


async def test_a_script_brings_modules_to_its_game(tmp_path):
    (path := tmp_path / "bricks.toml").write_bytes((HEAD + BRICK).encode())
    last = await play("random", bots="random", pack=BRIEF_PACK, modules=[path])
    assert last.result.verdict == "fair" and last.result.pack.card("Hod of Bricks")
    with pytest.raises(SeatError, match=r"nothing\.toml"):
        await play("random", bots="random", modules="nothing.toml")

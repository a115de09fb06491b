"""`mantis bot --games` and `--patience`, as a real process whose guests sit in this one."""

import asyncio
import json
import re
from contextlib import ExitStack
from pathlib import Path

import pytest

from benchmarks.standing import held_by
from mantis_p2p import verify
from mantis_p2p.cli.commands import bot as bot_command
from mantis_p2p.cli.main import main
from mantis_p2p.protocol.codec import encode
from mantis_p2p.protocol.peer import Peer, Send
from mantis_p2p.seat import Phase
from tests.bots.authors import PATIENCE, finish, start, write_bot
from tests.needs import only_on
from tests.session.seats import SHORT, assert_fair, play, sees

slow = pytest.mark.slow


@pytest.fixture
def standing(room):
    def seat(*flags, bot="random"):
        usual = ("--table", room.table, "--interface", "127.0.0.1", "--pack", SHORT)
        process = stack.enter_context(start("bot", bot, *usual, *flags))
        stack.callback(process.kill)
        return process

    with ExitStack() as stack:
        yield seat


async def next_line(pipe):
    line = await asyncio.wait_for(asyncio.to_thread(pipe.readline), PATIENCE)
    assert line, "the bot has exited"
    return line


async def says(process, words):
    while words not in await next_line(process.stderr):
        pass


async def whole_game(room, name):
    seat = await room.sit(name)
    last = await play(seat)
    await seat.leave()
    assert_fair(last)
    return last


def mid_game(now):
    return now.asked and now.view.turn == 1


@slow
async def test_it_outlasts_guests_who_vanish_and_prints_a_line_a_game(room, standing, tmp_path):
    bot = standing("--games", 2, "--patience", 2, "--log", tmp_path / "kept.mantis")
    ann = await room.sit("Ann")
    await sees(ann, lambda now: now.phase is Phase.CONFIRMING)
    await ann.leave()

    bob = await room.sit("Bob")
    await play(bob, until=mid_game)
    await bob.leave()
    assert re.match(r"Game 1: unfinished \| \w+ \| Bob \| ", await next_line(bot.stdout))

    await says(bot, "Giving the game up, after waiting 2 s")
    await says(bot, "Waiting for players")
    bob = await room.sit("Bob")
    assert (await sees(bob, lambda now: now.result)).result.verdict == "unfinished"
    await bob.leave()

    last = await whole_game(room, "Cy")
    done = await asyncio.to_thread(finish, bot)
    line = re.fullmatch(r"Game 2: fair \| a (win|loss|draw) \| \w+ \| Cy \| (.*)\n", done.stdout)
    assert (Path(line[2]).name, verify(line[2]).head) == ("kept-2.mantis", last.result.head)
    assert (verify(tmp_path / "kept.mantis").verdict, done.returncode) == ("unfinished", 3)


@slow
async def test_a_guest_who_only_talks_is_given_up_on_but_its_own_thinking_is_not(
    room, standing, tmp_path
):
    path = write_bot(tmp_path / "slow.py", "import time; time.sleep(0 if view.turn else 3)")
    bot = standing("--patience", 2, "--json", bot=path)
    ann = await room.sit("Ann")
    assert mid_game(await play(ann, until=mid_game))
    async with asyncio.timeout(PATIENCE):
        while not ann.snapshot.result:
            ann.say("one moment")
            await asyncio.sleep(1)
    done = await asyncio.to_thread(finish, bot)
    assert (done.returncode, json.loads(done.stdout)["verdict"]) == (3, "unfinished")


@slow
@pytest.mark.parametrize("withheld", [b"", encode("seed")], ids=["everything", "the seed"])
async def test_it_waits_no_longer_for_a_guest_before_the_deal_or_after_the_last_move(
    room, standing, monkeypatch, withheld
):
    drain = Peer.drain

    def the_rest(peer):
        return [e for e in drain(peer) if not (isinstance(e, Send) and withheld in e.data)]

    monkeypatch.setattr(Peer, "drain", the_rest)
    bot = standing("--patience", 2, "--json")
    playing = asyncio.create_task(play(await room.sit("Ann")))
    done = await asyncio.to_thread(finish, bot)
    playing.cancel()
    result = json.loads(done.stdout)
    assert (result["verdict"], bool(result["outcome"])) == ("unfinished", bool(withheld))
    assert "Giving the game up" in done.stderr


@slow
@only_on("linux", why="/proc")
async def test_game_after_game_leaves_no_file_thread_or_process_behind(room, standing, tmp_path):
    bot = standing("--games", "forever", "--json", bot=write_bot(tmp_path / "mine.py"))
    held = []
    await says(bot, "Waiting for players")
    for _game in range(4):
        last = await whole_game(room, "Ann")
        assert json.loads(await next_line(bot.stdout))["head"] == last.result.head
        await says(bot, "Waiting for players")
        held.append(await asyncio.to_thread(held_by, bot.pid))
    first, last = held[0], held[-1]
    assert (last.files, last.processes) == (first.files, first.processes)
    assert last.threads < first.threads + 3  # asyncio's pool may grow, but not by one a game


@slow
async def test_it_returns_to_a_table_that_others_took_between_its_games(room, monkeypatch, capfd):
    monkeypatch.setattr(bot_command, "RETRY", 0.1)
    sit, tries, taken = bot_command.sit, [], asyncio.Event()
    loop = asyncio.get_running_loop()

    async def take_the_table():
        return await room.dealt("Bob", "Cy")

    async def sit_late(options):
        tries.append(options)
        if len(tries) == 2:
            tries[-1] = await asyncio.wrap_future(
                asyncio.run_coroutine_threadsafe(take_the_table(), loop)
            )
        elif len(tries) == 3:
            loop.call_soon_threadsafe(taken.set)
        return await sit(options)

    monkeypatch.setattr(bot_command, "sit", sit_late)
    flags = ["--table", room.table, "--interface", "127.0.0.1", "--pack", str(SHORT)]
    bot = asyncio.create_task(asyncio.to_thread(main, ["bot", "random", "--games", "2", *flags]))
    await whole_game(room, "Ann")
    await asyncio.wait_for(taken.wait(), PATIENCE)
    for seat in tries[1]:
        await seat.leave()
    await whole_game(room, "Ann")
    assert await bot == 0
    assert "is full. Choose another, or watch this one. The bot will keep" in capfd.readouterr().err


@slow
async def test_a_locked_table_that_was_resumed_without_its_code_is_not_opened_to_all(
    room, standing
):
    bot = standing("--code", "lamp")
    await play(await room.sit("Ann", code="lamp"), until=mid_game)
    bot.kill()
    bot.wait()
    done = await asyncio.to_thread(finish, standing("--games", 2))
    assert (done.returncode, "Add --code" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        *((["--games", bad], "or forever") for bad in ("0", "-1", "1.5", "inf", "always", "")),
        *((["--patience", bad], "above zero") for bad in ("0", "-1", "nan", "long")),
        (["--games", "2", "--give-up"], "plays no game"),
    ],
)
def test_wrong_usage_is_one_line_and_exit_2(capfd, flags, cause):
    assert main(["bot", "random", "--interface", "127.0.0.1", *flags]) == 2
    out, err = capfd.readouterr()
    assert (out, len(err.splitlines()), cause in err) == ("", 1, True)

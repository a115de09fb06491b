"""Bots at real tables. A table of one laptop opens no socket, and plays the whole protocol."""

import asyncio
import multiprocessing
import threading
import time
from dataclasses import replace

import pytest

from mantis_p2p import join
from mantis_p2p.bots import BotError
from mantis_p2p.bots.bot import TIME_LIMIT, RandomBot
from mantis_p2p.bots.hosting.bot_thread import BotThread
from mantis_p2p.bots.hosting.driver import Driver
from mantis_p2p.bots.hosting.seated_bots import SeatedBots
from mantis_p2p.bots.hosting.thread_host import ThreadHost
from mantis_p2p.bots.loading import BotFactory
from mantis_p2p.rules import NONE
from mantis_p2p.seat import Phase, Snapshot
from tests.bots.authors import BRIEF_PACK, PATIENCE, write, write_bot
from tests.bots.test_runner import AsyncListener, Listener
from tests.rules.scene import Scene


async def drive(bot, seat, pace=0, time_limit=TIME_LIMIT):
    """Play a seat with a `Bot`, or with a BOT as `mantis bot` would."""
    if isinstance(bot, str):
        host = SeatedBots(time_limit=time_limit).host(BotFactory.read(bot))
    else:
        host = ThreadHost(bot, time_limit)
    async with host:
        return await Driver(host, seat, pace).play()


async def play(mine, other="random", **limits):
    """Play, or resume, this laptop's game. Returns the last snapshot of the first seat."""
    async with asyncio.timeout(PATIENCE), join(bots="random", pack=BRIEF_PACK) as seat:
        seats = drive(mine, seat, **limits), drive(other, seat.bots[0].sitting)
        tasks = [asyncio.create_task(seat) for seat in seats]
        try:
            return (await asyncio.gather(*tasks))[0]
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)


@pytest.mark.slow
async def test_bots_hear_facts_and_chat_at_a_table_as_in_the_arena():
    mine, other = AsyncListener(), Listener()
    last = await play(mine, other)
    assert last.result.verdict == "fair"
    assert mine.heard == other.heard == last.view.happenings
    assert mine.chat == [("random", f"I sit at {1 - last.view.seat}")]
    assert (mine.closed, other.closed) == (1, 1)


@pytest.mark.slow
async def test_a_bot_in_its_own_process_hears_speaks_samples_and_is_closed(tmp_path):
    text = f"""
        from pathlib import Path
        from mantis_p2p import Bot
        class Mine(Bot):
            heard, cards = 0, None
            async def hear(self, view, happening):
                self.heard += 1
            def hear_chat(self, speaker, text):
                self.say(f"{{speaker}} says: {{text}}")
            def decide(self, view, decision):
                self.cards = self.cards or view.pack.cards
                assert set(view.hand) <= set(self.cards)
                assert view.sample(self.rng).view(view.seat) == view
                return decision.options[0]
            def close(self):
                Path({str(tmp_path / "heard")!r}).write_text(str(self.heard))
    """
    other = Listener()
    last = await play(write(tmp_path / "mine.py", text), other)
    assert last.result.verdict == "fair"
    assert [text for _who, text in other.chat] == [f"random says: I sit at {1 - last.view.seat}"]
    assert int((tmp_path / "heard").read_text()) == len(last.view.happenings)
    assert not multiprocessing.active_children()


@pytest.mark.slow
async def test_the_loop_goes_on_while_a_bot_blocks_even_in_an_async_method():
    loop = asyncio.get_running_loop()

    class Blocking(RandomBot):
        async def decide(self, view, decision):
            answered = threading.Event()
            loop.call_soon_threadsafe(answered.set)
            assert answered.wait(PATIENCE)
            return super().decide(view, decision)

    assert (await play(Blocking())).result.verdict == "fair"


@pytest.mark.parametrize(
    ("fault", "line", "cause"),
    [
        ("1 / 0", 5, "ZeroDivisionError"),
        ("return 'forward'", 3, "not one of decision.options"),
        ("while True: pass", 5, "longer than the time limit of 1 s"),
        ("import time; time.sleep(600)", 5, "longer than the time limit"),
        # One call into C, during which no other thread of its process can run.
        ("sum(range(10**13))", 5, "longer than the time limit"),
        ("import os; os.abort()", 5, "Its process crashed"),
    ],
)
@pytest.mark.slow
async def test_a_fault_names_the_decision_and_line_and_the_game_can_be_resumed(
    tmp_path, fault, line, cause
):
    (folder := tmp_path / "new\\tests ž").mkdir(parents=True)  # as a Windows path has, anywhere
    path = write_bot(folder / "můj.py", "if decision.kind == 'move':", " " + fault)
    with pytest.raises(BotError) as caught:
        await play(path, time_limit=1 if "time limit" in cause else PATIENCE)
    told = str(caught.value)
    assert told.startswith(f'{path}:{line}: The bot {path} failed at the decision "move" of turn ')
    assert cause in told
    assert not multiprocessing.active_children()
    async with join(bots="random") as seat:
        assert seat.resumed


@pytest.mark.slow
async def test_a_resumed_bot_hears_the_game_from_its_start_and_does_not_repeat_itself():
    class Greeting(Listener):
        def hear(self, view, happening):
            super().hear(view, happening)
            if happening.kind == "turn" and happening.amount == 1:
                self.say("Off we go")

    class Failing(Greeting):
        def decide(self, view, decision):
            return None if view.turn == 3 else super().decide(view, decision)

    with pytest.raises(BotError):
        await play(Failing())
    last = await play(mended := Greeting())
    assert last.result.verdict == "fair"
    assert mended.heard == last.view.happenings
    assert [line.text for line in last.chat].count("Off we go") == 1


@pytest.mark.slow
async def test_an_async_bot_that_hangs_is_blamed_where_it_waits():
    class Waiting(Listener):
        async def decide(self, view, decision):
            await asyncio.sleep(600)

    line = Waiting.decide.__code__.co_firstlineno + 1
    with pytest.raises(BotError, match=rf"test_driver.py:{line}: .* time limit"):
        await play(bot := Waiting(), time_limit=1)
    assert bot.closed == 1


async def test_chat_past_the_tables_limits_is_dropped_and_the_game_goes_on(caplog):
    class Loud(RandomBot):
        def decide(self, view, decision):
            self.say("a" * 100_000)
            return super().decide(view, decision)

    last = await play(Loud())
    assert (last.result.verdict, last.chat) == ("fair", ())
    assert "may have at most" in caplog.text


@pytest.mark.slow
def test_a_bot_that_hangs_as_it_is_imported_is_not_waited_for(tmp_path, monkeypatch):
    monkeypatch.setattr("mantis_p2p.bots.hosting.bot_thread.LEAST_TO_LOAD", 0)
    path = write(tmp_path / "slow.py", "import time\ntime.sleep(5)")
    with BotThread(0.5) as thread, pytest.raises(BotError, match=r"slow.py:2: .* limit"):
        thread.run(lambda: thread.make(BotFactory.read(path)))


async def test_a_bot_that_cannot_be_loaded_leaves_no_process(tmp_path):
    with pytest.raises(BotError, match=r"bad.py:1: .* could not be loaded"):
        await drive(write(tmp_path / "bad.py", "import not_installed_here"), None)
    assert not multiprocessing.active_children()


class Timed:
    """Seat 0 of a scene, which notes how long each kind of move took to arrive."""

    def __init__(self, scene, last):
        self.scene, self.last, self.took = scene, last, {}
        self.snapshot = Snapshot(Phase.PLAYING, "", 2, ())
        self._ask()

    def _ask(self):
        game = self.scene.game
        while 0 not in game.ask.seats:
            game.play(*[self.scene.move(seat, "") for seat in game.ask.seats])
        self.snapshot = replace(self.snapshot, view=game.view(0), asked=True)
        self.asked_at = time.monotonic()

    def submit(self, move):
        game = self.scene.game
        self.took[game.ask.kind] = time.monotonic() - self.asked_at
        if game.ask.kind == self.last:
            self.snapshot = replace(self.snapshot, phase=Phase.OVER, asked=False)
        else:
            game.play(*[self.scene.move(s, "") if s else move for s in game.ask.seats])
            self._ask()


class Hasty(RandomBot):
    """Ponders its main play, and answers all else at once."""

    def decide(self, view, decision):
        if decision.kind == "main_play":
            time.sleep(0.2)
        named = {
            option.card.name if option.card else option.kind: option for option in decision.options
        }
        return next(
            (named[n] for n in ("Tap", "Favour", "done") if n in named), decision.options[0]
        )


@pytest.mark.parametrize("assassin", [0, NONE])
@pytest.mark.slow
async def test_a_choice_that_a_secret_may_have_narrowed_takes_the_bots_usual_time(assassin):
    seat = Timed(Scene("Tap", events=["Sniper"], assassin=assassin), "outcome")
    await drive(Hasty(), seat)
    assert seat.took["favour"] >= 0.19
    assert seat.took["outcome"] >= 0.19


async def test_pace_holds_back_every_move():
    seat = Timed(Scene(events=["Sniper"]), "outcome")
    await drive(RandomBot(), seat, pace=0.05)
    assert len(seat.took) >= 4
    assert min(seat.took.values()) >= 0.045

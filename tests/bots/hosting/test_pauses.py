"""How long a bot is seen to take, on a clock that jumps instead of waiting."""

import asyncio
import selectors
from dataclasses import replace

import pytest

from mantis_p2p.bots import Steady, load
from mantis_p2p.bots.bot import TIME_LIMIT
from mantis_p2p.bots.hosting.driver import Driver
from mantis_p2p.bots.hosting.thread_host import ThreadHost
from mantis_p2p.seat import Phase, Player, Snapshot
from tests.rules.scene import Scene

ME = Player("Dutch", "0", is_me=True, is_bot=True)
PERSON, STRANGER = Player("Ann", "1"), Player("Vera", "1", is_bot=True)


class JumpingLoop(asyncio.SelectorEventLoop):
    now = 0.0

    def __init__(self):
        selector = selectors.DefaultSelector()
        selector.select = self._jump
        super().__init__(selector)

    def _jump(self, timeout):
        assert timeout is not None, "it would wait for ever"
        self.now += timeout
        return []

    def time(self):
        return self.now


class Thinker(ThreadHost):
    """A real bot, on the loop's own thread, whose every move takes so long and has a remark."""

    def __init__(self, bot, seconds):
        super().__init__(bot, TIME_LIMIT)
        self.seconds = seconds

    async def move(self, view):
        await asyncio.sleep(self.seconds)
        self._handler.bot.say("Done")

    async def _on_thread(self, job):
        return job()


class OneMove:
    """A seat that is asked for one move, and notes when that and each line came."""

    def __init__(self, kind, other, seat=0):
        scene = Scene(events=["Sniper"])
        while (ask := scene.game.ask).kind != kind:
            scene.game.play(*[scene.move(each, "") for each in ask.seats])
        players, view = (ME, other)[:: -1 if seat else 1], scene.game.view(seat)
        self.snapshot = Snapshot(
            Phase.PLAYING, "", 2, players, view=view, asked=True, waiting_for=ask.seats
        )
        self.lines, self._change = {}, asyncio.Event()

    def update(self, **fields):
        self.snapshot = replace(self.snapshot, **fields)
        self._change.set()

    async def changed(self, since):
        while self.snapshot is since:
            self._change.clear()
            await self._change.wait()

    def say(self, text):
        self.lines[text] = round(asyncio.get_running_loop().time(), 3)

    def submit(self, move):
        self.took = round(asyncio.get_running_loop().time(), 3)
        self.update(phase=Phase.OVER, asked=False)

    def played_by(self, bot, thinking, pace=0, other_chooses_after=None):
        async def play():
            if other_chooses_after:
                loop, mine = asyncio.get_running_loop(), (self.snapshot.view.seat,)
                loop.call_later(other_chooses_after, lambda: self.update(waiting_for=mine))
            async with Thinker(bot, thinking) as host:
                await Driver(host, self, pace).play()

        with asyncio.Runner(loop_factory=JumpingLoop) as runner:
            runner.run(play())
        return self


@pytest.mark.parametrize("name", ["rookie", "steady", "detective"])
@pytest.mark.parametrize("kind", ["move", "brief", "main_play", "outcome"])
@pytest.mark.parametrize("other", [PERSON, STRANGER])
def test_neither_a_built_in_bots_move_nor_its_words_show_how_long_it_thought(name, kind, other):
    longest = load(name)._longest_thought(kind)
    assert 0 < longest <= 1
    for pace in (0, longest / 2, 3):
        for thinking in (0, 0.9 * longest):
            seat = OneMove(kind, other).played_by(load(name), thinking, pace)
            assert (seat.took, seat.lines["Done"]) == (max(pace, longest), longest)


def test_a_slow_laptop_shows_only_a_whole_number_of_pauses():
    took = {OneMove("move", PERSON).played_by(load("detective"), s).took for s in (1.1, 1.9)}
    assert took == {2}


def test_bots_of_one_process_do_not_pause_for_each_other():
    own = replace(STRANGER, run_by=ME.name)
    assert OneMove("move", own).played_by(load("detective"), 0.25).took == 0.25


def test_a_subclass_is_not_held_to_the_built_in_bound():
    class Mine(Steady):
        pass

    assert OneMove("move", PERSON).played_by(Mine(), 0.005).took == 0.005


@pytest.mark.parametrize(("chosen_after", "held"), [(7, 7), (None, 20)])
def test_a_main_play_waits_for_a_person_elsewhere_but_not_for_ever(chosen_after, held):
    for thinking in (0, 0.5):
        seat = OneMove("main_play", PERSON, seat=1)
        seat.played_by(load("detective"), thinking, pace=2, other_chooses_after=chosen_after)
        assert seat.took == held + 1


def test_a_main_play_does_not_wait_for_a_bot():
    assert OneMove("main_play", STRANGER, seat=1).played_by(load("detective"), 0).took == 1

"""Table talk at real tables of one laptop."""

import asyncio
from dataclasses import replace
from io import StringIO
from random import Random
from unittest.mock import patch

import pytest

from mantis_p2p import Statement, join
from mantis_p2p.bots import Detective, Steady, load
from mantis_p2p.bots.bot import TIME_LIMIT, RandomBot
from mantis_p2p.bots.builtin.talk.replaying import suspicions
from mantis_p2p.bots.hosting.driver import Driver
from mantis_p2p.bots.hosting.thread_host import ThreadHost
from mantis_p2p.cli.main import main
from mantis_p2p.seat import ChatLine, Phase, Player, Snapshot
from mantis_p2p.talk import parse, spell
from tests.bots.authors import BRIEF_PACK, PATIENCE, write
from tests.bots.hosting.test_driver import drive, play
from tests.rules.playing import random_move
from tests.rules.scene import Scene

pytestmark = pytest.mark.slow


async def beside(bot, person, pace=0, seated_as="steady"):
    """`person(seat)` plays the laptop's own seat, and `bot` the other."""
    async with (
        asyncio.timeout(PATIENCE),
        join(bots=seated_as, pack=BRIEF_PACK, name="Ann") as seat,
        ThreadHost(bot, TIME_LIMIT) as host,
    ):
        driving = asyncio.create_task(Driver(host, seat.bots[0].sitting, pace, seat).play())
        try:
            return await person(seat)
        finally:
            driving.cancel()
            await asyncio.wait([driving])


async def until(seat, is_there, liked=("forward", "nothing", "deck", "silent")):
    """Play until a snapshot `is_there`."""
    while not is_there(now := seat.snapshot):
        if now.phase.value == "confirming":
            seat.confirm()
        elif now.asked:
            seat.submit(random_move(now.view, Random(0), liked))
        await seat.changed(now)
    return now


async def answer_to(seat, text):
    seat.say(text)
    while True:
        now = seat.snapshot
        lines = [line.text for line in now.chat]
        if text in lines and (after := lines[lines.index(text) + 1 :]):
            return parse(after[-1], now.view)
        await seat.changed(now)


def is_asked_for(kind):
    return lambda now: now.asked and now.view.ask.kind == kind


async def test_a_bot_answers_during_a_persons_move_and_holds_its_main_play_back():
    async def person(seat):
        now = await until(seat, is_asked_for("main_play"))
        answer = await answer_to(seat, "who do you suspect?")
        assert answer.kind == "suspect_nobody"
        assert len(seat.snapshot.waiting_for) == 2
        assert [player.name for player in now.players if player.is_bot] == ["Mabel"]
        await until(seat, lambda later: later.view.turn > now.view.turn)

    await beside(load("steady"), person)


async def test_a_slow_pace_does_not_hold_an_answer_back():
    async def person(seat):
        await until(seat, lambda now: now.view and now.view.ask and not now.asked)
        assert (await answer_to(seat, "hello")).kind == "greet"

    await beside(load("steady"), person, pace=10 * PATIENCE)


@pytest.mark.parametrize("kind", [Steady, Detective])
async def test_the_suspicions_of_the_reveal_are_those_that_the_bot_had(kind):
    had = {}

    class Noting(kind):
        def _watch_table(self, view, players):
            super()._watch_table(view, players)
            had["last"] = view.outcome, self.chances()

    async def person(seat):
        now = await until(seat, is_asked_for("main_play"))
        await answer_to(seat, spell(Statement("offer_cover", amount=9), now.view))
        result = (await until(seat, lambda now: now.result)).result
        while not had["last"][0]:
            await asyncio.sleep(0.01)
        return result, now.view

    result, view = await beside(Noting(), person, seated_as=kind.__name__.lower())
    ((bot, by_turn),) = suspicions(result).items()
    assert bot == 1 - view.seat
    assert [each.turn for each in by_turn] == list(range(1, result.state.turn + 1))
    assert "broken_offer" in [reason.kind for reason in by_turn[view.turn - 1].against]
    assert by_turn[-1].chance == pytest.approx(had["last"][1][view.seat])


async def test_a_bot_in_its_own_process_hears_and_makes_statements(tmp_path):
    text = """
        from mantis_p2p import Bot, Statement
        class Mine(Bot):
            def hear_statement(self, view, seat, statement):
                self.state(Statement("claim_card", to=seat, card=statement.card))
            def decide(self, view, decision):
                return decision.options[0]
    """

    class Asker(RandomBot):
        heard = None

        def decide(self, view, decision):
            if decision.kind == "move" and view.turn <= 2:
                self.state(Statement("ask_card", card=view.pack.deck("actions")[0]))
            return super().decide(view, decision)

        def hear_statement(self, view, seat, statement):
            self.heard = statement.kind, statement.card.name, statement.to == view.seat

    await play(write(tmp_path / "mine.py", text), asker := Asker())
    assert asker.heard == ("claim_card", BRIEF_PACK.deck("actions")[0].name, True)


async def test_two_bots_that_answer_every_line_fall_silent():
    class Echo(RandomBot):
        def hear_chat(self, speaker, text):
            self.say(text)

    class Standing:
        """A table at which the game stands still, and another bot repeats every line."""

        def __init__(self):
            self.said = 0
            self.line = ChatLine(Player("other", "", is_bot=True), "hm")
            view = Scene().game.view(1)
            self.snapshot = Snapshot(Phase.PLAYING, "", 2, (), view=view)

        def say(self, text):
            self.said += 1
            assert self.said < 100
            self.snapshot = replace(self.snapshot, chat=(*self.snapshot.chat, self.line))

        async def changed(self, since):
            if not self.said:
                self.say("")
            elif since is self.snapshot:
                self.snapshot = replace(since, phase=Phase.OVER)

    await drive(Echo(), table := Standing())
    assert table.said == 31


async def test_the_replay_has_the_chat_its_broken_offers_and_the_bots_suspicions(capsys):
    async def person(seat):
        now = await until(seat, is_asked_for("main_play"))
        await answer_to(seat, spell(Statement("offer_cover", amount=9), now.view))
        return (await until(seat, lambda now: now.result and now.result.log)).result

    log = (await beside(load("steady"), person)).log
    with patch("sys.stdin", StringIO()):
        assert main(["replay", str(log)]) == 0
    story, reveal = " ".join(capsys.readouterr().out.split()).split(" Lies ")
    assert story.count("Chat from Ann: I will give you 9 cover.") == 1
    assert "Ann: “I will give you 9 cover.” Delivered: 0." in reveal
    assert "Mabel wonders: is Ann the assassin?" in reveal and "By turn, in percent" in reveal

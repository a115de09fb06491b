import asyncio
from copy import copy, deepcopy
from pickle import dumps, loads
from random import Random

import pytest

from mantis_p2p import Bot, Option, View
from mantis_p2p.bots import BotError, load, play_game, play_out
from mantis_p2p.bots.bot import RandomBot
from tests.bots.authors import BRIEF_PACK, write, write_bot
from tests.rules.scene import PLAIN, Scene


class Listener(RandomBot):
    def __init__(self):
        self.heard, self.chat, self.closed = [], [], 0

    def hear(self, view, happening):
        self.heard.append(happening)

    def hear_chat(self, speaker, text):
        self.chat.append((speaker, text))

    def close(self):
        self.closed += 1

    def decide(self, view, decision):
        assert self.heard == view.happenings
        if decision.kind == "character":
            self.say(f"I sit at {view.seat}")
        return super().decide(view, decision)


class AsyncListener(Listener):
    async def hear(self, view, happening):
        await asyncio.sleep(0)
        super().hear(view, happening)

    async def decide(self, view, decision):
        await asyncio.sleep(0)
        return super().decide(view, decision)


def failure(path):
    with pytest.raises(BotError) as caught:
        play_game([load(path), RandomBot()], BRIEF_PACK)
    return str(caught.value)


def test_a_game_depends_on_its_seed_alone():
    def played(seed):
        return play_game([RandomBot(), RandomBot()], PLAIN, seed).state

    assert played(1) == played(1) != played(2)


def test_a_bot_hears_every_fact_once_and_the_chat_of_the_others_and_is_closed():
    bots = [Listener(), AsyncListener(), Listener()]
    game = play_game(bots, PLAIN)
    assert all(bot.heard == game.state.happenings and bot.closed == 1 for bot in bots)
    assert bots[1].chat == [("seat 0", "I sit at 0"), ("seat 2", "I sit at 2")]


def test_an_async_bot_plays_the_same_game_as_a_plain_one():
    plain, waiting = (play_game([k(), k()], PLAIN).state for k in (Listener, AsyncListener))
    assert plain == waiting


def test_a_bot_is_asked_even_when_it_has_one_option():
    class Counting(RandomBot):
        forced = 0

        def decide(self, view, decision):
            self.forced += decision.kind == "outcome" and len(decision.options) == 1
            return super().decide(view, decision)

    bots = [Counting(), Counting()]
    assert play_game(bots, BRIEF_PACK).state.turn == sum(bot.forced for bot in bots) == 3


def test_a_sample_can_be_played_out_by_one_bot_a_seat():
    rng, view = Random(0), Scene().until("main_play").game.view(0)
    assert play_out(view.sample(rng), [RandomBot(), RandomBot()], rng).state.outcome
    assert view.outcome is None
    with pytest.raises(ValueError, match="one bot for each seat"):
        play_out(view.sample(rng), [RandomBot()], rng)


@pytest.mark.parametrize(
    ("fault", "line", "cause"),
    [
        ("1 / 0", 5, "It raised ZeroDivisionError: division by zero"),
        ("import json; json.loads('{')", 5, "JSONDecodeError"),
        ("view.sample(self.rng, ['spy'])", 5, "ValueError: roles needs"),
        ("raise SystemExit", 5, "It raised SystemExit"),
        ("(deeper := lambda: deeper())()", 5, "RecursionError"),
        ("return", 3, "It returned None, which is not one of decision.options (forward, stay)"),
        ("return 0", 3, "It returned 0"),
        ("return 'forward'", 3, "It returned 'forward'"),
        ("return decision.options", 3, "It returned (Option("),
        ("return decision.options[0]._replace(kind='fly')", 3, "It returned Option('fly'),"),
    ],
)
def test_a_fault_names_the_decision_and_the_bots_own_line(tmp_path, fault, line, cause):
    path = write_bot(tmp_path / "bad.py", "if decision.kind == 'move':", " " + fault)
    told = failure(path)
    assert told.startswith(f'{path}:{line}: The bot {path} failed at the decision "move" of turn 1')
    assert cause in told


def test_a_fault_in_an_async_method_or_a_helper_names_the_innermost_line(tmp_path):
    text = """
        from mantis_p2p import Bot
        async def ponder():
            raise KeyError("lost")
        class Mine(Bot):
            def decide(self, view, decision):
                return decision.options[0]
            async def hear(self, view, happening):
                await ponder()
    """
    path = write(tmp_path / "bad.py", text)
    assert failure(path) == f"{path}:3: The bot {path} failed in hear(). It raised KeyError: 'lost'"


@pytest.mark.parametrize("change", ["view.seen.clear()", "view.state.hands[0] *= 9"])
def test_a_bot_that_spoils_its_view_spoils_nothing_else(tmp_path, change):
    ends = []
    for name, line in (("bad", change), ("good", "pass")):
        path = write_bot(tmp_path / f"{name}.py", "if decision.kind == 'main_play':", " " + line)
        ends.append(play_game([load(str(path)), load("random")], PLAIN).state)
    assert ends[0].outcome and ends[0] == ends[1]


@pytest.mark.parametrize("keep", [lambda view: view, copy, deepcopy, lambda v: loads(dumps(v))])
def test_a_view_that_is_kept_unread_stays_as_it_was(keep):
    class Keeper(Bot):
        def __init__(self, note):
            self.note, self.kept = note, []

        def decide(self, view, decision):
            self.kept.append(self.note(view))
            return decision.options[0]

    def gist(view):
        return view.turn, view.ask, len(view.happenings), [*view.wounds], {**view.seen}

    bots = Keeper(keep), Keeper(gist)
    for bot in bots:
        play_game([bot, load("random")], PLAIN)
    assert {type(view) for view in bots[0].kept} == {View}
    assert [gist(view) for view in bots[0].kept] == bots[1].kept


def test_every_bot_is_closed_when_one_fails():
    class Illegal(Bot):
        def decide(self, view, decision):
            return Option("fly")

    other = Listener()
    with pytest.raises(BotError, match="The bot Illegal failed"):
        play_game([Illegal(), other], PLAIN)
    assert other.closed == 1


def test_what_an_author_prints_is_short_and_tells_the_story():
    view = Scene("Knife", events=["Thug"]).until("main_play").game.view(0)
    assert "role='witness', turn=1" in repr(view)
    assert "event=<Thug>, hand=(<" in repr(view)
    assert repr(Option("player", seat=0)) == "Option('player', seat=0)"


def test_a_class_in_place_of_an_instance_is_refused():
    with pytest.raises(BotError, match="is not an instance of Bot"):
        play_game([RandomBot, RandomBot], PLAIN)

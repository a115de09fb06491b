import json

import pytest

from mantis_p2p.bots import BotError, load, play_game
from mantis_p2p.bots.arena.batch import play_batch
from mantis_p2p.bots.arena.plan import ArenaPlan
from mantis_p2p.bots.bot import RandomBot
from mantis_p2p.bots.loading import BotFactory
from tests.bots.authors import BRIEF_PACK, exec_spec, write
from tests.bots.locks import hold_lock, is_free
from tests.bots.test_runner import Listener
from tests.rules.scene import PLAIN


def program(folder, on_decide):
    """It keeps each line that it reads in heard.jsonl, and holds a lock while it lives."""
    text = f"""
        import json, os, sys, time
        os.chdir({str(folder)!r})
        {hold_lock("'lock'")}
        with open("heard.jsonl", "w") as heard:
            for line in sys.stdin:
                heard.write(line)
                if json.loads(line)["type"] == "decide":
                    {on_decide}
    """
    return exec_spec("-Su", "-Xutf8", write(folder / "my bot.py", text))


def test_a_program_plays_by_index_hears_everything_and_speaks(tmp_path):
    answers = """print('\\n{"say": "Hm."}'); print('{"choose": 0, "say": "Žádný strach"}')"""
    other = Listener()
    game = play_game([load(program(tmp_path, answers)), other], PLAIN)
    heard = [json.loads(line) for line in (tmp_path / "heard.jsonl").read_text().splitlines()]
    assert (heard[0]["type"], heard[0]["version"]) == ("hello", 1)
    (pack,) = [line for line in heard if line["type"] == "pack"]
    assert all(line["type"] in ("hello", "chat") for line in heard[: heard.index(pack)])
    assert pack["hash"] == PLAIN.digest.hex()
    assert [(c["name"], c["count"]) for c in pack["cards"]] == [
        (card.name, card.count) for card in PLAIN.cards[2:]
    ]
    kinds = [line["kind"] for line in heard if line["type"] == "happening"]
    assert kinds == [happening.kind for happening in game.state.happenings]
    assert {"type": "chat", "speaker": "seat 1", "text": "I sit at 1"} in heard
    roles = [game.view(seat).role for seat in (0, 1)]
    assert heard[-1] == {"type": "end", "outcome": game.state.outcome, "roles": roles}
    move = next(line for line in heard if line.get("kind") == "move")
    assert [option["kind"] for option in move["options"]] == ["forward", "stay"]
    assert (move["view"]["role"], len(move["view"]["hand"])) == (roles[0], 7)
    assert other.chat[:2] == [("seat 0", "Hm."), ("seat 0", "Žádný strach")]
    assert is_free(tmp_path / "lock")

    class First(RandomBot):
        def decide(self, view, decision):
            return decision.options[0]

    assert play_game([First(), Listener()], PLAIN).state == game.state


def test_a_program_is_not_told_the_faces_that_others_draw(tmp_path):
    play_game([load(program(tmp_path, """print('{"choose": 0}')""")), RandomBot()], BRIEF_PACK)
    heard = [json.loads(line) for line in (tmp_path / "heard.jsonl").read_text().splitlines()]
    secret = [h for h in heard if h["type"] == "happening" and h["kind"] in ("draw", "event")]
    assert {(h["seat"], card is None) for h in secret for card in h["cards"]} == {
        (0, False),
        (1, True),
    }


@pytest.mark.parametrize(
    ("on_decide", "cause"),
    [
        ("print('thinking')", "It wrote 'thinking', which is not a JSON object"),
        ("print('[' * 9999)", "which is not a JSON object"),
        ("""print('{"choose": 3}')""", '"choose" must be a whole number from 0 to 2'),
        ("""print('{"choose": -1}')""", "from 0 to 2"),
        ("""print('{"choose": true}')""", "from 0 to 2"),
        ("print('{}')", "from 0 to 2"),
        ("print('x' * 10**6)", "a line of more than 64 kB"),
        ("""os.write(1, '{"say": "Žluť"}\\n'.encode("cp1250"))""", "which is not UTF-8"),
        ("""print('{"ask": "play_outs", "option": 3}')""", '"option" must be a whole number'),
        ("sys.exit(7)", "It exited with status 7"),
    ],
)
@pytest.mark.slow
def test_a_bad_answer_names_the_decision_and_ends_the_program(tmp_path, on_decide, cause):
    with pytest.raises(BotError, match='decision "character" of turn 0') as caught:
        play_game([load(program(tmp_path, on_decide)), RandomBot()], BRIEF_PACK)
    assert cause in str(caught.value)
    assert is_free(tmp_path / "lock")


@pytest.mark.slow
def test_a_program_that_never_answers_is_ended(tmp_path):
    factory = BotFactory.read(program(tmp_path, "time.sleep(600)"))
    told = play_batch(
        ArenaPlan((factory,), 2, 0, BRIEF_PACK.encoded, time_limit=1.5), range(1)
    ).failure
    assert 'decision "character" of turn 0. It took longer than the time limit of 1.5 s' in told
    assert "flush its output?" in told
    assert not (tmp_path / "lock").exists() or is_free(tmp_path / "lock")


@pytest.mark.slow
def test_play_outs_that_outlast_the_time_limit_are_broken_off_and_named(tmp_path):
    asking = """[print('{"ask": "play_outs", "option": 0, "games": 1000}') for _ in range(99)]"""
    factory = BotFactory.read(program(tmp_path, asking))
    told = play_batch(ArenaPlan((factory,), 2, 0, PLAIN.encoded, time_limit=1.5), range(1))
    assert "The play-outs that it asks for count towards the limit" in told.failure


def test_the_reply_to_a_request_is_the_next_line_and_a_byte_order_mark_is_ignored(tmp_path):
    asking = (
        """print('\\ufeff{"ask": "play_outs", "option": 0, "games": 2, "turns": 1}');"""
        """print(json.dumps({"choose": 0, "say": str(len(json.loads(input())["games"]))}))"""
    )
    other = Listener()
    play_game([load(program(tmp_path, asking)), other], BRIEF_PACK)
    assert set(other.chat) == {("seat 0", "2")}

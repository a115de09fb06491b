"""Statements to and from any kind of bot, in the arena."""

import json

import pytest

from mantis_p2p import Statement
from mantis_p2p.bots import BotError, load, play_game
from mantis_p2p.bots.bot import RandomBot
from tests.bots.test_exec_bot import program
from tests.bots.test_runner import Listener
from tests.rules.scene import PLAIN


class Talker(RandomBot):
    """Makes these statements at its first move."""

    def __init__(self, *statements):
        self.statements, self.heard = statements, []

    def decide(self, view, decision):
        if decision.kind == "move":
            for statement in self.statements:
                self.state(statement)
            self.statements = ()
        return super().decide(view, decision)

    async def hear_statement(self, view, seat, statement):
        self.heard.append((seat, statement))


def test_a_statement_is_heard_parsed_and_by_an_older_bot_as_chat():
    newer, older = Talker(), Listener()
    play_game([Talker(Statement("offer_damage", amount=3)), newer, older], PLAIN)
    assert newer.heard == [(0, Statement("offer_damage", amount=3, turn=1))]
    assert older.chat == [("seat 0", "Turn 1: I will aim 3 damage at the event.")]


def test_a_built_in_bot_answers_another_bot():
    asker = Talker(Statement("ask_suspect"))
    play_game([asker, load("steady")], PLAIN)
    seat, answer = asker.heard[0]
    assert (seat, answer.kind, answer.to, answer.turn) == (1, "suspect_nobody", 0, 1)


def test_a_bot_that_has_an_attribute_named_state_still_plays():
    bots = [load("steady"), load("steady"), Talker(Statement("ask_suspect"))]
    bots[0].state = bots[1].state = {"mine": 1}
    assert play_game(bots, PLAIN).state.outcome and bots[2].heard


def test_bots_that_answer_every_answer_still_finish_their_game():
    class Parrot(Talker):
        def hear_statement(self, view, seat, statement):
            self.heard.append(statement)
            self.state(Statement("ask_why"))

    bots = [Parrot(Statement("ask_why")), Parrot()]
    assert play_game(bots, PLAIN).state.outcome and len(bots[1].heard) > 4


@pytest.mark.parametrize(
    ("statement", "words"),
    [(Statement("accuse", about=7), "cannot have about=7"), ("hello", "takes a Statement")],
)
def test_a_bad_statement_fails_its_bot_at_that_decision(statement, words):
    with pytest.raises(BotError, match=f'(?s)decision "move" of turn 1.*{words}'):
        play_game([Talker(statement), RandomBot()], PLAIN)


def stating(folder, state):
    line = json.dumps({"choose": 0, "state": state})
    return load(
        program(
            folder,
            f"print({line!r} if json.loads(line)['kind'] == 'move' else '{{\"choose\": 0}}')",
        )
    )


@pytest.mark.slow
def test_a_program_hears_and_makes_statements(tmp_path):
    knife = PLAIN.card("Knife")
    other = Talker(Statement("ask_card", to=0, card=knife))
    play_game(
        [stating(tmp_path, {"kind": "claim_card", "card": "Knife", "to": None}), other], PLAIN
    )
    assert other.heard[0] == (0, Statement("claim_card", card=knife, turn=1))
    heard = [json.loads(line) for line in (tmp_path / "heard.jsonl").read_text().splitlines()]
    (place,) = [at for at, line in enumerate(heard) if line["type"] == "statement"]
    said = heard[place]
    assert (said["seat"], said["kind"], said["to"], said["card"]["name"]) == (
        1,
        "ask_card",
        0,
        "Knife",
    )
    assert [line["text"][:6] for line in heard[:place] if line["type"] == "chat"] == ["Turn 2"]


@pytest.mark.parametrize(
    ("state", "words"),
    [
        ("yes", "must be an object"),
        ({"kind": "agree", "colour": 1}, "no fields but these"),
        ({"kind": "claim_card", "card": "Spoon"}, "card='Spoon'"),
        ({"kind": "ask_damage", "amount": "3"}, "amount='3'"),
        ({"kind": "vouch", "about": 1, "reason": {"kind": [], "turn": 1}}, "reason="),
    ],
)
@pytest.mark.slow
def test_a_programs_bad_statement_names_its_fault(tmp_path, state, words):
    with pytest.raises(BotError, match=words):
        play_game([stating(tmp_path, state), RandomBot()], PLAIN)

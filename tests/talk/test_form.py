from dataclasses import replace
from itertools import islice

import pytest

from mantis_p2p.rules import default_pack
from mantis_p2p.talk import (
    Reason,
    ReasonKind,
    Statement,
    StatementKind,
    blanks,
    parse,
    sensible,
    spell,
)
from mantis_p2p.talk.form import FORMS, fields_of
from mantis_p2p.ui.wording.statements import chat_words
from tests.rules.playing import random_steps

VIEW = next(game for game in random_steps(1, 3) if game.state.turn == 2).view(0)
NAMES = ["Ada", "Ben", "Cy"]
SECOND = VIEW.characters[1].name
VALUES = {
    "amount": 4,
    "about": 1,
    "card": default_pack().card("Iodine"),
    "suit": "lilac",
    "active_wounds": 3,
    "partner_wounds": 0,
}


def example(kind, **more):
    return Statement(kind, turn=6, **{f: VALUES[f] for f in fields_of(FORMS[kind])} | more)


@pytest.mark.parametrize("kind", StatementKind)
def test_every_kind_comes_back_from_its_line_and_has_a_sentence(kind):
    for statement in (example(kind), example(kind, to=2, remark="Sure -- pal. {x}")):
        line = spell(statement, VIEW)
        assert parse(line, VIEW) == statement
        assert not chat_words(line, VIEW, NAMES).startswith("Turn")


@pytest.mark.parametrize("kind", ReasonKind)
def test_every_reason_comes_back_and_has_words(kind):
    numbers = (4, 1) if kind == "broken_promise" else ()
    statement = example("doubt", reason=Reason(kind, 5, *numbers))
    assert parse(spell(statement, VIEW), VIEW) == statement
    assert "turn 5" in chat_words(spell(statement, VIEW), VIEW, NAMES)


def test_a_line_names_characters_and_a_screen_names_players():
    statement = example("accuse", reason=Reason("broken_promise", 5, 4, 0))
    line = spell(statement, VIEW)
    assert line == (
        f"Turn 6: I think that {SECOND} is the assassin."
        " On turn 5 they promised 4 damage and aimed 0."
    )
    assert chat_words(line, VIEW, NAMES) == (
        "I think Ben is the assassin. They promised 4 on turn 5 and aimed 0."
    )
    assert chat_words(spell(replace(statement, about=0), VIEW), VIEW, NAMES) == (
        "I think you are the assassin. You promised 4 on turn 5 and aimed 0."
    )


@pytest.mark.parametrize(
    "line",
    [
        "Yes.",
        "turn 6: Yes.",
        "Turn 06: Yes.",
        "Turn ٦: Yes.",
        "Turn 6: Yes. ",
        "Turn 6: Yes.\n",
        "Turn 6: Yes. -- ",
        "Turn 6: Yes. -- " + "x" * 101,
        "Turn 6: Yes. On turn 5 they did not move.",
        "Turn 6: I will aim 100 damage at the event.",
        "Turn 6: I will play lilac.",
        "Turn 6: I trust Iodine.",
        f"Turn 6: I trust {SECOND}. On turn 5 they sang.",
        *[
            f"Turn 6, to {card.name}: Yes."
            for card in default_pack().deck("characters")
            if card not in VIEW.characters
        ],
    ],
)
def test_any_other_spelling_is_plain_chat(line):
    assert parse(line, VIEW) is None


@pytest.mark.parametrize(
    ("statement", "words"),
    [
        (Statement("sing"), "no kind of statement"),
        (Statement("accuse"), "about=None"),
        (Statement("accuse", about=3), "about=3"),
        (Statement("agree", to=-1), "to=-1"),
        (Statement("agree", amount=2), "has no amount"),
        (Statement("claim_card", card="Iodine"), "card='Iodine'"),
        (Statement("vouch", about=1, reason="nice"), "reason='nice'"),
    ],
)
def test_a_statement_with_no_line_says_what_is_wrong(statement, words):
    with pytest.raises(ValueError, match=words):
        spell(statement, VIEW)


@pytest.mark.slow
def test_all_that_a_menu_offers_can_be_said():
    kinds = set()
    for players in (2, 3):
        for game in islice(random_steps(4, players), 0, None, 3):
            view = game.view(0)
            for statement in sensible(view):
                kinds.add(statement.kind)
                for field, values in blanks(view, statement).items():
                    assert getattr(statement, field) in values
                    statement = replace(statement, **{field: values[-1]})
                said = parse(spell(statement, view), view)
                assert replace(said, turn=None) == replace(statement, turn=None)
            assert sensible(game.view(None)) == []
    assert set(StatementKind) - kinds <= {"doubt", "suspect_nobody", "not_understood", "greet"}

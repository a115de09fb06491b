"""Statements, the notebook and the moments, in a real terminal."""

import re
from gettext import gettext as _
from gettext import pgettext
from unittest.mock import Mock

import pytest

from mantis_p2p.cli.language import LANGUAGES, speak
from mantis_p2p.rules.packs.reading import load_pack, module_files
from mantis_p2p.talk import parse
from mantis_p2p.talk.checking import describes
from mantis_p2p.ui.fullscreen.talking import StatementScreen
from mantis_p2p.ui.statement_menu import StatementMenu, filled
from tests.rules.playing import random_steps
from tests.session.seats import SHORT
from tests.ui.fullscreen.player import answer, is_asked, play_out, play_until


def key_of(term, words):
    column, row = term.find(words)
    return term.lines[row][column - 2]


def test_a_statement_is_three_keys_away_and_leaves_a_half_made_play(stage):
    term = stage()
    term.press("3", "m")
    term.sees("What do you say?")
    term.press(key_of(term, "Can you give me"), "4")
    term.sees("» Ann: Can you give me 4 cover?")
    term.loses("What do you say?")
    term.press("m")
    term.press(key_of(term, "Fair warning"))
    term.sees("Say this?")
    term.press("backspace", "backspace")
    term.type("tnever mind\r")
    term.sees("» Ann: never mind")
    assert "Fair warning" not in term.text and "√1" in term.text


def test_an_unseen_event_can_be_given_any_strength_and_harm_and_the_notebook_keeps_it(stage):
    term = stage("You may lie", event="Gang")
    term.press("m")
    term.press(key_of(term, "The event is a threat"), "9", "0", "7")
    term.loses("What do you say?")
    term.press("n")
    term.sees("“The event is a threat of strength 9. Wounds: Ann 0, Bob 7.”")


def test_the_menu_and_the_notebook_keep_the_secrets_while_the_hand_is_hidden(stage):
    term = stage("You may lie", event="Gang")
    term.press("h", "m")
    term.sees("What do you say?")
    assert "Gang" not in term.text and "strength 2" not in term.text


def test_a_last_gasp_a_death_and_the_roles_each_stop_the_table(stage):
    term = stage(wounds=[0, 7])
    term.press("3", "a")
    is_asked(term, "what is the target")
    term.press("2")
    for title, story in (("LAST GASP", "Bob takes 1 wound (Knife)."), ("A DEATH", "Bob is dead.")):
        term.sees(title)
        term.sees(story)
        term.press("space")
    term.sees("THE ROLES ARE TURNED UP")
    term.sees("† Bob")
    term.sees("WITNESS")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_key_has_its_word_and_a_statement_is_read_in_the_language(terminal, language):
    speak(["--lang", language])
    term = terminal("play", "--tutorial", "--lang", language)
    while term.sees("√1", "Enter", _("skip ahead")) != "√1":
        answer(term, "enter")
    for word in ("undo", "talk", "tell", "notes", "help", "leave"):
        assert _(word) in term.lines[-1]
    term.press("m")
    asking = pgettext("talk", "Whom do you suspect?")
    term.press(key_of(term, asking), "enter")
    term.sees(f": {asking}")
    term.press("?")
    term.sees(f"6 {_('Notebook')} ")


def test_old_chat_keeps_its_place_after_a_resume_and_chat_is_open_afterwards(terminal):
    command = ("play", "--bots", "1", "--name", "Ann", "--pack", SHORT)
    term = terminal(*command)
    term.sees("Who are you")
    term.type("tan old line\r")
    term.sees("» Mabel:")  # the table may have room only for the answer
    play_until(term, "main play")
    term.press("q", "2")
    assert term.ends() == 0
    again = terminal(*command)
    is_asked(again, "main play")
    again.press("l")
    again.sees("Turn 1:")
    again.press("home")
    assert again.find("an old line")[1] < again.find("Turn 1:")[1]
    again.press("l")
    play_out(again)
    again.type("tgood game\r")
    again.sees("» Ann: good game")
    again.sees("That was some night.", "I'll walk it again")


def test_a_description_that_fits_some_card_is_three_keys_away(stage):
    term = stage("You may lie", event="Gang")
    term.press("m")
    term.press(key_of(term, "The event is a threat"))
    term.sees("Or as on a real card")
    key, *numbers = re.findall(r"([a-z]) (\d): (\d)\+(\d)", term.text)[-1]
    term.press(key)
    term.loses("How strong?")
    term.press("n")
    term.sees("“The event is a threat of strength {}. Wounds: Ann {}, Bob {}.”".format(*numbers))


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3])
def test_two_keys_in_the_menu_say_any_one_value_and_any_description_that_could_be_true(players):
    pack = load_pack(modules=list(module_files()))
    games = random_steps(0, players, pack)
    game = next(each for each in games if each.ask.kind == "brief" and each.view(0).event_is_unseen)
    view, said = game.view(game.state.active), []
    menu = StatementMenu(view, ["Ann", "Bob", "Cy"][:players])

    def keys_after(*pressed):
        screen = StatementScreen(menu, None, None, said.append)
        screen.close, screen.app = lambda _value: None, Mock()
        for name in pressed:
            keys = screen.keys()
            next(key for key in keys if name in key.names).action()
        keys = screen.keys()
        return [key.names[0] for key in keys if len(key.names[0]) == 1]

    for first in keys_after():
        for second in ["enter", *keys_after(first)]:
            keys_after(first, second)
    wanted = {menu.spelt(each) for each in menu.statements}
    for each in menu.statements:
        if len(blanks := menu.blanks(each)) == 1:
            wanted |= {menu.spelt(filled(each, blanks[0][0], value)) for value in blanks[0][1]}
    assert wanted <= set(said)
    stories = [each for line in said if (each := parse(line, view)).kind in ("threat", "mishap")]
    for event in (pack.cards[face] for face in pack.unseen):
        assert any(describes(each, event) for each in stories), event

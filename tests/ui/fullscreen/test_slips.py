"""No slip of a finger makes a move, in a real terminal."""

import time

import pytest

from tests.ui.keystrokes import ALT, SEQUENCES

# Alt-O and Alt-[ are also how longer keys begin, so they would take the next one for their end.
EVERY_KEY = "".join([*ALT, *SEQUENCES]).replace("\x1bO\x1b[\x1b", "\x1b")


def screen_after(term, words="that is all"):
    """The screen, once all that was sent before has been dealt with."""
    term.type(f"t{words}\r")
    term.sees(f"» Ann: {words}")
    term.loses("Say:")
    return term.text


@pytest.mark.parametrize("key", ["\x1b\x7f", "\x1b\x08"])
def test_alt_backspace_deletes_a_word_and_the_sentence_goes_on(stage, key):
    term = stage()
    term.type(f"tI have three{key}2 or 4 knives\r")
    term.sees("» Ann: I have 2 or 4 knives", timeout=20)
    assert "What is your main play" in term.text


def test_alt_and_an_arrow_moves_by_words_in_chat(stage):
    term = stage()
    term.type("tone four\x1b[1;3Dthree \x1bb\x1bb\x1bf two\r")
    term.sees("» Ann: one two three four", timeout=20)


def test_no_key_of_several_bytes_chooses_or_undoes(stage):
    term = stage()
    term.press("3", EVERY_KEY)
    text = screen_after(term)
    assert "√1" in text and "√2" not in text and "2 damage of the 3 needed" in text


def test_no_key_of_several_bytes_closes_the_chat_or_lands_in_it(stage):
    term = stage()
    term.press("t", EVERY_KEY, "1 4 0\r")
    term.sees("» Ann: 1 4 0 ", timeout=20)
    assert "What is your main play" in term.text


@pytest.mark.parametrize("cut", range(1, 6))
def test_a_key_that_arrives_in_two_parts_chooses_nothing(stage, cut):
    term, key = stage(), "\x1b[1;4C"
    term.type(key[:cut])
    time.sleep(0.25)
    term.type(key[cut:])
    assert "What is your main play" in screen_after(term)


def test_esc_alone_needs_no_key_after_it(stage):
    term = stage()
    term.press("d")
    term.sees("Which card do you discard")
    term.press("escape")
    term.sees("What is your main play")
    term.press("3")
    term.sees("√1")


@pytest.mark.parametrize("two", ["ě", "Ě", "e\u030c", "ľ"])
def test_the_number_row_chooses_without_shift_and_is_letters_in_chat(stage, two):
    term = stage()
    term.press(two)
    term.sees("◊ √1", timeout=20)
    screen_after(term, "+ěščřžýáíé")


@pytest.mark.parametrize("pause", [0, 0.2])
def test_a_double_click_answers_one_question(stage, pause):
    term = stage()
    column, row = term.find("Enter choose")
    term.click_at(column, row)
    time.sleep(pause)
    term.click_at(column + 1, row)
    assert "Add another card" in screen_after(term)
    term.click("Enter")
    term.sees("Ann lays down 1 card")


def test_a_double_click_on_a_dialog_does_not_reach_the_table_behind_it(stage):
    term = stage()
    place = term.find("1-7")  # where the dialog's key line says "choose" too
    term.press("q")
    term.sees("Leave the table?")
    term.click_at(*place)
    term.loses("Leave the table?")
    term.click_at(*place)
    assert "What is your main play" in screen_after(term)


def test_a_double_click_on_a_menu_goes_one_menu_on(terminal):
    term = terminal("--interface", "127.0.0.1", "--name", "Ann")
    place = term.find("Enter choose")
    term.click_at(*place)
    term.loses("Learn to play")
    term.click_at(*place)
    term.press("escape")
    term.sees("Learn to play", timeout=20)


@pytest.mark.parametrize("keys", ["", "thalf a line"])
def test_ctrl_l_draws_the_screen_again(stage, keys):
    term = stage()
    term.type(keys)
    term.sees("Say: half a line" if keys else "Q leave")
    before = term.text
    term.scribble("\x1b[5;5Hrubbish\n" * 3 + "\n" * 30 + "more rubbish")
    term.sees("more rubbish")
    term.press("ctrl-l")
    term.until(lambda: term.text == before, timeout=20)
    assert b"\x1b[?1049l" not in term.raw, "the shell's own screen must not be the one wiped"

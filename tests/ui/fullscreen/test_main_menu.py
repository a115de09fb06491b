"""Bare `mantis`, on one laptop."""

import re

from mantis_p2p.storage.data_folder import DataFolder
from tests.session.seats import SHORT
from tests.ui.fullscreen.player import play_out

MAIN_MENU = ("--interface", "127.0.0.1")


def pick(term, words):
    term.sees(words)
    term.click(words)


def test_the_name_is_asked_once(terminal, size):
    term = terminal(*MAIN_MENU, size=size)
    term.sees("What is your name?")
    term.type("Žofie <3\r")
    term.sees("Good evening, Žofie <3.")
    term.press("q")
    assert term.ends() == 0
    again = terminal(*MAIN_MENU, size=size)
    again.sees("Good evening, Žofie <3.")
    again.press("ctrl-c")
    assert again.ends() == 0
    assert b"What is your name" not in again.raw


def test_the_tutorial_starts_from_the_menu_and_returns_to_it(terminal, size):
    term = terminal(*MAIN_MENU, "--name", "Ann", size=size)
    term.sees("Learn to play")
    term.press("down", "down", "enter")
    pick(term, "Lesson 2")
    play_out(term)
    assert "Ann: Assassin" in term.text and "rematch" not in term.text
    term.press("q")
    term.sees("Good evening")


def sees_the_bots_suspicions(term):
    term.sees("Everything shown")
    term.press("l")
    term.sees("Benny wonders")
    term.press("escape")
    term.sees("Everything shown")


def test_a_game_against_a_bot_a_rematch_the_score_and_past_games(terminal, size, tmp_path):
    log = tmp_path / "game.mantis"
    term = terminal(*MAIN_MENU, "--name", "Ann", "--pack", SHORT, "--log", log, size=size)
    pick(term, "Play against bots")
    term.sees("Who walks with you")
    assert re.search(r"(?s)1 +One rookie +Easy.*steady bot +Medium.*detective +Hard", term.text)
    pick(term, "One rookie")
    play_out(term)
    term.sees("Wins after 1 game")
    assert "Verdict: fair" in term.text and "Lies" in term.text
    term.press("p")
    sees_the_bots_suspicions(term)
    term.press("q")
    term.sees("R rematch")
    term.press("r")
    term.sees("Who are you")
    play_out(term)
    term.sees("Wins after 2 games")
    term.press("q")
    term.sees("2 games")
    pick(term, "Past games")
    term.sees("Pick one to replay it")
    assert len(re.findall(r"(Witness|Assassin) · \d+ turn", term.text)) == 2
    term.press("2")
    sees_the_bots_suspicions(term)
    term.press("q")
    pick(term, "Your record")
    term.sees("rookie (bot)  2 games · wins: you")
    assert log.exists() and log.with_stem("game-2").exists()


def test_an_unfinished_game_can_be_resumed_or_given_up(terminal, size):
    term = terminal(*MAIN_MENU, "--name", "Ann", size=size)
    pick(term, "Play against bots")
    pick(term, "Two steady bots")
    term.sees("Who are you")
    title = term.lines[0]
    for way in ("Resume", "Give up for good"):
        term.press("q")
        pick(term, "Leave, and resume later")
        term.sees("1 game")
        pick(term, "Unfinished games")
        pick(term, "Walt")
        pick(term, way)
        if way == "Resume":
            term.sees("Who are you")
            assert term.lines[0] == title
    term.sees("You have given the game up")
    term.press("enter")
    term.sees("Good evening")
    assert DataFolder().unfinished() == []
    term.press("q")
    assert (term.ends(), "is saved" in term.text) == (0, False)


def test_a_new_table_takes_bots_in_its_empty_seats(terminal, at_table, size):
    term = terminal(*MAIN_MENU, "--name", "Ann", size=size)
    pick(term, "Open a new table")
    term.sees("What is the table called?")
    term.type(f"{at_table[-1]}\r")
    pick(term, "Three players")
    term.sees("A code")
    term.press("enter")
    term.sees("Waiting for 2 more players")
    term.press("b")
    term.sees("Waiting for 1 more player.")
    pick(term, "Seat a bot")
    term.sees("Agree, and deal")
    assert term.text.count("a bot, run by: Ann") == 2
    term.press("enter")
    term.sees("Who are you")

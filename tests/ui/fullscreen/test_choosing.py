"""Making a move at the full-screen table, in a real terminal."""

import time

from mantis_p2p.ui.fullscreen.table_screen import UNDO_SECONDS
from tests.ui.fullscreen.player import answer, is_asked, play_until


def test_the_table_shows_the_road_the_players_the_event_the_hand_and_the_keys(stage, size):
    term = stage(size=size)
    term.sees("main play")
    lines = term.lines
    kerb = next(row for row, line in enumerate(lines) if "start" in line and "POLICE" in line)
    foot = next(row for row, line in enumerate(lines) if "━12━" in line)
    asphalt = lines[kerb + 1 : foot]
    for pawn, number in (("A", "━2━"), ("B", "━1━")):
        column = max(line.find(pawn) for line in asphalt)
        assert abs(column - lines[foot].index(number) - 1) <= 1
    for words in (
        *("Ann (you) wounds ○○○○○○○○ 0/8  active", "partner", "Energy □□□□"),
        *("Thug", "Threat 3", "Your role: ASSASSIN", "Bob says nothing."),
        *("╭♥", "╰Granite", "╭♣", "╰Hunter", "Bandage", "Favour"),
    ):
        assert words in term.text
    assert lines[-1].startswith(" Main play  1-7 Enter choose  T talk  M tell  N notes")


def test_a_play_is_built_in_order_shows_what_it_would_do_and_can_be_undone(stage, size):
    term = stage(size=size)
    term.press("4")
    term.sees("2 damage of the 3 needed")
    term.press("1", "2", "3")  # other suits are not on offer
    term.sees("4 damage of the 3 needed")
    assert term.find("√2")[0] < term.find("√1")[0]
    assert "√3" not in term.text
    term.press("backspace")
    term.sees("2 damage of the 3 needed")
    term.press("escape")
    term.sees("What is your main play")
    term.press("3", "4", "a")
    is_asked(term, "Knife: what is the target")


def test_a_card_that_would_do_nothing_says_why(stage, size):
    term = stage(size=size)
    term.sees("╰no use")
    term.press("left", "left")
    term.sees("Nobody in reach is wounded")
    term.press(*["right"] * 4)
    term.sees("It needs a gun, and you have none")
    term.press("enter")
    term.sees("Round does nothing")


def test_the_mouse_picks_puts_back_and_confirms(stage, size):
    term = stage(size=size)
    term.click("Wall")
    term.sees("√1")
    term.click("√1")
    term.sees("What is your main play")
    term.click("♣ 3")
    term.sees("2 damage of the 3 needed")
    term.click("Aim…")
    is_asked(term, "what is the target")
    term.click("2 Bob")
    term.sees("Bob takes 2 wounds")
    term.click("? help")
    term.sees("Winning")


def test_a_conserved_card_can_be_taken_back_and_else_goes_by_itself(stage):
    term = stage()
    term.press("6", "c", "backspace")
    time.sleep(UNDO_SECONDS + 0.5)
    term.sees("√1")
    term.press("backspace", "2", "c")
    term.sees("Esc takes it back")
    term.sees("Energy ■□□□ ◊ Mirror")


def test_a_play_goes_at_the_event_and_the_deck_is_drawn_from_until_one_asks(stage):
    term = stage(until="promise")
    term.press("4")
    is_asked(term, "main play")
    term.sees("K Keep promise")
    term.press("k")
    is_asked(term, "promise")  # of the next turn
    term.press("l")
    term.sees("Thug is averted")
    term.press("l", "s")
    is_asked(term, "main play")
    term.press("1", "c", "0")
    term.sees("E draw from it")
    play_until(term, "main play")
    assert b"From where" not in term.raw
    term.press("e")
    term.sees("E leave it")
    play_until(term, "From where")


def test_keys_typed_ahead_reach_the_screen_that_they_were_meant_for(stage):
    term = stage()
    term.press("?", "4", "q", "q", "1", "d")  # help, a page, back; leave, stay; discard
    term.sees("Which card do you discard")


def test_a_briefing_can_be_true_false_or_silent(stage):
    term = stage("You may lie", event="Gang")
    term.press("y")
    term.sees("could do 4 damage")
    term.press("backspace", "4", "backspace", "f")
    term.sees("What do you say it is")
    assert "1 Fumes" in term.text and "2 Sniper" in term.text
    term.press("2", "3")
    term.sees("Ann says it is Sniper")
    term.sees("promised A 3")
    true = stage("You may lie", event="Gang")
    true.press("4")
    true.sees("Ann says it is Gang")
    true.sees("promised A 4")
    silent = stage("You may lie", event="Gang")
    silent.press("s")
    silent.sees("Ann says nothing")


def test_chat_does_not_disturb_a_half_made_play(stage, size):
    term = stage(size=size)
    term.press("3", "t")
    term.type("3 q h 0")
    term.sees("Say: 3 q h 0")
    term.press("escape")
    term.loses("Say:")
    term.press("t")
    term.type("\x1b[200~ pasted\r1\x1b[201~\r")
    term.sees("» Ann: 3 q h 0 pasted 1")
    assert "√1" in term.text and "√2" not in term.text
    assert "2 damage of the 3 needed" in term.text


def test_one_key_hides_the_role_the_hand_and_the_unseen_event(stage, size):
    term = stage("You may lie", event="Gang", size=size)
    secrets = ("ASSASSIN", "Assassin", "Knife", "Bandage", "Gang", "Threat 2")
    term.press("?", "4")
    term.sees("Your role: Assassin")
    term.press("h")
    term.sees("Press H when nobody is looking")
    for keys, words in (((), "Hidden"), (("1", "s", "?", "4"), "road 2 of"), (("5",), "Turn 1:")):
        term.press(*keys)
        term.sees(words)
        assert not [secret for secret in secrets if secret in term.text]
    term.press("h")
    term.sees("You may lie")
    assert "ASSASSIN" in term.text and "Gang" in term.text


def test_cards_resolve_one_at_a_time_and_then_the_bell_rings(stage):
    term = stage()
    bells, began = term.screen.bells, time.monotonic()
    term.press("6", "0")
    term.sees("skip ahead")
    term.sees("How does the event end")
    assert time.monotonic() - began > 3  # seven cards, which the engine resolves in no time
    term.until(lambda: term.screen.bells == bells + 1)


def test_a_key_skips_ahead_and_chooses_nothing(stage):
    term = stage()
    term.press("p")
    term.sees("skip ahead")
    term.press("space", "space", "t")  # taken together, long before the cards could resolve
    term.sees("Say:")
    assert "How does the event end" in term.text


def test_an_outcome_is_shown_on_the_event_before_the_next_turn_clears_it(stage):
    term = stage()
    answer(term, "p")
    play_until(term, "How does the event end")
    term.sees("Bob takes 2 wounds")
    term.press("2")
    term.sees("NOT AVERTED")
    term.sees("●●○○○○○○ 2/8")
    term.sees("Turn 2 ·")

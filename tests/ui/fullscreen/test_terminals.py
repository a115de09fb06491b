"""Every kind of terminal, and every way of leaving one."""

import re
import signal

import pytest

from mantis_p2p.rules import default_pack
from mantis_p2p.storage.data_folder import DataFolder
from mantis_p2p.ui.theme import DARK, LIGHT
from mantis_p2p.ui.wording.terms import card_name, card_text
from tests.lan import until
from tests.session.seats import SHORT
from tests.ui.fullscreen.player import answer, is_asked, play_out, play_until

SOLO = ("play", "--bots", "1", "--name", "Ann")


def cells(term):
    term.read()
    return [cell for row in term.screen.buffer.values() for cell in row.values()]


def test_no_color_sends_no_colour_and_suits_still_differ(stage, size):
    term = stage(size=size, env={"NO_COLOR": "1"})
    assert {(cell.fg, cell.bg) for cell in cells(term)} == {("default", "default")}
    for words in ("♥", "■", "Granite", "♣", "Hunter", "┏♣ 3"):
        assert words in term.text


@pytest.mark.parametrize("env", [{"COLORFGBG": "0;15"}, {"MANTIS_THEME": "light"}])
def test_a_light_terminal_gets_dark_ink(stage, env):
    term = stage("Who are you", env=env)
    column, row = term.find("Who are you")
    cell = term.screen.buffer[row][column]
    assert (f"#{cell.fg}", f"#{cell.bg}") == (LIGHT["accent"], LIGHT["paper"])


@pytest.mark.parametrize("theme", [DARK, LIGHT], ids=["dark", "light"])
def test_every_ink_can_be_read_on_its_paper(theme):
    def luminance(colour):
        parts = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
        linear = [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
        return 0.05 + 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    for word in theme.keys() - {"paper", "asphalt", "bar", "faint"}:
        low, high = sorted(map(luminance, (theme[word], theme["paper"])))
        assert high / low >= 4.5, word  # WCAG's contrast for text


def test_an_ascii_terminal_gets_only_ascii_from_the_menu_to_the_table(terminal, size):
    flags = ("--name", "Žofie 林", "--interface", "127.0.0.1")
    term = terminal(*flags, size=size, env={"LC_ALL": "C"})
    term.sees("Good evening, Zofie ??")
    term.press("3")
    term.sees("Lesson 1")
    term.press("1")
    term.sees("Who are you")
    term.press("1")
    term.sees("Do you move on")
    term.press("?", "2")
    term.sees("Amber")
    assert term.raw.isascii()


def test_wide_characters_keep_the_columns_in_line(stage, size):
    heard = ["你好，世界 🎲 " * 4]
    term = stage(size=size, names=["林小明", "Bob 🎲🎲"], heard=heard)
    rows = [[row[x].data for x in range(size[0])] for _y, row in sorted(term.screen.buffer.items())]
    assert len({row.index("○") for row in rows if "○" in row}) == 1
    top = next(y for y, row in enumerate(rows) if "Thug" in "".join(row) and "╮" in row)
    edge = rows[top].index("╮")
    bottom = next(y for y in range(top, size[1]) if rows[y][edge] == "╯")
    assert {rows[y][edge] for y in range(top + 1, bottom)} == {"│"}


def test_hostile_names_and_chat_are_harmless_text_and_forge_no_line(stage, size):
    heard = [
        "<3 & <b>x</b> \x1b[2J\x1b]0;owned\x07\u202eevil",
        "ok\n· Ann is dead.\r» Ann: I am the assassin",
        *("x" * n + " · Ann is dead. » Ann: yes" for n in (20, 55, 62)),
    ]
    term = stage("Who are you", size=size, names=["Ann", "Ann: hi\x1b[31m"], heard=heard)
    term.press("l")
    term.sees("<3 & <b>x</b>")
    assert term.screen.title == "" and "\u202e".encode() not in term.raw
    margin = min(len(line) - len(line.lstrip()) for line in term.lines[1:-1] if line.strip())
    rows = [line[margin:] for line in term.lines[1:-1]]
    assert not [row for row in rows if row.startswith(("· Ann is dead", "» Ann"))]
    assert sum(row.startswith("» “Ann: hi") for row in rows) == len(heard)


def test_a_resize_leaves_no_debris_and_a_small_window_still_plays(stage):
    term = stage()
    term.sees("Q leave")
    before = term.text
    for columns, rows in ((150, 50), (44, 12), (80, 24)):
        seen = len(term.raw)
        term.resize(columns, rows)
        term.until(lambda seen=seen: len(term.raw) > seen and "Main play" in term.lines[-1])
        assert term.text.count("What is your main play") == 1
    term.until(lambda: term.text == before)
    term.resize(44, 12)
    term.press("3")
    term.sees("2 damage of the 3 needed")
    term.press("a")
    is_asked(term, "what is the target")
    assert b"too small" not in term.raw


def test_help_has_the_rules_and_every_card_and_tab_has_the_texts_of_the_hand(terminal, size):
    term = terminal(*SOLO, size=size)
    term.sees("Who are you")
    term.press("tab")
    term.sees("back to cards")
    favour = default_pack().deck("special")[0]
    assert card_text(favour)[:30] in term.text
    term.press("?")
    term.sees("Winning")
    term.press("2")
    term.sees("Amber")
    read = term.text
    while "more below" in term.lines[0]:
        answer(term, "pagedown")
        read += term.text
    cards = [card for card in default_pack().cards if card.deck != "roles"]
    assert [card.name for card in cards if card_name(card) not in read] == []


def test_ctrl_c_asks_saves_and_the_same_command_brings_the_game_back(terminal, size):
    term = terminal(*SOLO, size=size)
    play_until(term, "main play")
    title = term.lines[0]
    hand = term.text[term.text.index("Your role") :]
    term.press("ctrl-c")
    term.sees("Leave the table?")
    term.press("enter")
    term.loses("Leave the table?")
    term.press("t", "ctrl-c")
    term.sees("Leave, and resume later")
    term.press("2")
    assert term.ends() == 0
    assert "The game is saved" in term.text
    again = terminal(*SOLO, size=size)
    again.sees("Your unfinished game goes on")
    again.until(lambda: hand in again.text)
    assert again.lines[0] == title and re.search(r"Check words:( \w+){5}", title)


def test_a_window_closed_on_the_end_screen_does_not_bring_that_game_back(terminal):
    command = (*SOLO, "--pack", SHORT)
    term = terminal(*command)
    play_out(term)
    term.process.kill()
    term.process.wait()
    terminal(*command).sees("Who are you")
    assert len(DataFolder().past()) == 1


def test_a_second_ctrl_c_leaves_and_being_killed_puts_the_terminal_back(terminal):
    term = terminal(*SOLO)
    term.sees("Who are you")
    term.press("?")
    term.sees("Winning")
    term.press("ctrl-c")
    term.sees("Leave the table?")
    term.press("ctrl-c")
    assert term.ends() == 0
    again = terminal(*SOLO)
    again.sees("Who are you")
    again.process.send_signal(signal.SIGTERM)
    assert again.ends() == 130
    assert len(DataFolder().unfinished()) == 1


def test_keys_work_while_a_deck_is_being_shuffled(terminal, tmp_path):
    gate = tmp_path / "gate"
    term = terminal(gate, *SOLO, module="tests.ui.fullscreen.rigged")
    until(gate.with_suffix(".busy").exists)
    term.sees("Shuffling")
    term.press("t")
    term.type("anyone there")
    term.sees("Say: anyone there")
    term.press("enter", "?")
    term.sees("Winning")
    term.press("q")
    term.sees("Shuffling")
    gate.touch()
    term.sees("Who are you")


def test_keys_work_while_a_bot_thinks(terminal, tmp_path):
    bot = tmp_path / "slow.py"
    bot.write_text(
        "from pathlib import Path\nfrom mantis_p2p import Bot\n"
        "class Slow(Bot):\n"
        "    def decide(self, view, decision):\n"
        "        while view.turn:\n"
        "            Path(__file__).with_suffix('.busy').touch()\n"
        "        return decision.options[0]\n",
        encoding="utf-8",
    )
    term = terminal(*SOLO, "--bot", bot)
    busy = bot.with_suffix(".busy")
    while term.sees("Waiting for: slow", "Enter") == "Enter" or not busy.exists():
        term.press("enter")
        term.read(0.2)
    term.sees("Waiting for: slow")
    term.press("h")
    term.sees("Hidden")
    term.press("t")
    term.type("well?\r")
    term.sees("» Ann: well?")
    term.press("ctrl-c")
    term.sees("Leave the table?")
    term.press("2")
    assert term.ends() == 0


def test_a_bot_that_fails_is_reported_and_the_game_is_kept(terminal, tmp_path):
    bot = tmp_path / "broken.py"
    source = "from mantis_p2p import Bot\nclass B(Bot):\n  def decide(self, v, d):\n    1 / 0\n"
    bot.write_text(source, encoding="utf-8")
    term = terminal(*SOLO, "--bot", bot)
    term.until(lambda: term.process.poll() is not None or term.press("1"))
    assert term.ends() == 1
    assert b"ZeroDivisionError" in term.raw and b"The game is saved" in term.raw
    assert len(DataFolder().unfinished()) == 1

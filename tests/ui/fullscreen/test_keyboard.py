"""Keys come out whole, however they are cut up on the way. Time is an argument."""

import pytest
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from mantis_p2p.ui.fullscreen.keyboard import REST_SECONDS, Keyboard, KeyJoiner
from tests.ui.keystrokes import ALT, SEQUENCES

PAUSE = object()
"""Long enough for a lone Esc to be taken for the Esc key."""
CLICK = "\x1b[<0;12;3m"


def keys_of(*reads, typing=False):
    """The keys made of some reads of a terminal. A number among them is that many seconds."""
    pieces, joiner, keys, now = [], KeyJoiner(), [], 100.0
    parser = Vt100Parser(pieces.append)
    for read in (*reads, PAUSE):
        if isinstance(read, float):
            now += read
            continue
        parser.flush() if read is PAUSE else parser.feed(read)
        keys += joiner.feed(pieces, now, typing) + (joiner.pause() if read is PAUSE else [])
        pieces.clear()
    return [key.key for key in keys]


def test_a_key_of_several_bytes_is_one_key_at_most_and_never_a_character_or_esc():
    for sent in {*ALT, *SEQUENCES, *ANSI_SEQUENCES} - {"\x1b", "\x1b[200~"}:
        keys = keys_of(sent, PAUSE, 2 * REST_SECONDS, "7")
        assert keys.pop() == "7", repr(sent)
        assert len(keys) <= 1 and Keys.Escape not in keys, repr(sent)
        assert all(isinstance(key, Keys) for key in keys), repr(sent)


@pytest.mark.parametrize("between", [(), (PAUSE, REST_SECONDS / 2)], ids=["at once", "late"])
def test_a_sequence_that_is_cut_anywhere_is_the_same_key(between):
    for sent in [*SEQUENCES, CLICK, "\x1b[M !!", "\x1b[A", "\x1b[6~"]:
        if sent.startswith(("\x1b]", "\x1bP")):
            continue  # these are not keys, and answer questions that the game never asks
        for cut in range(1, len(sent)):
            keys = keys_of(sent[:cut], *between, sent[cut:], "7")
            if between and not sent[:cut].strip("\x1b"):  # Esc cannot wait for ever
                assert keys.pop(0) == Keys.Escape
                sent_after = "\x1b" + sent[cut:].lstrip("\x1b")
            else:
                sent_after = sent
            assert keys == keys_of(sent_after, "7"), (sent, cut)


def test_esc_is_esc_when_alone_held_down_or_before_the_mouse():
    assert keys_of("\x1b", PAUSE, "1") == [Keys.Escape, "1"]
    assert keys_of("\x1b", "\x1b", "\x1b") == [Keys.Escape]
    assert keys_of("\x1b" + CLICK) == [Keys.Escape, Keys.Vt100MouseEvent]
    assert keys_of("\x1b", PAUSE, "Ota", typing=True) == [Keys.Escape, *"Ota"]


def test_a_paste_stays_one_even_if_its_opening_mark_is_cut():
    assert keys_of("\x1b[20", PAUSE, "0~1 2\r", "\x1b[201~3") == [Keys.BracketedPaste, "3"]


def test_a_letter_and_its_accent_are_one_key():
    assert keys_of("s\u030c") == keys_of("s", "\u030c") == ["š"]
    assert keys_of("s") == ["s"]


def test_what_the_windows_console_makes_of_alt_and_a_key_is_one_key():
    joiner, esc = KeyJoiner(), KeyPress(Keys.Escape, "\x1b")
    pieces = [esc, KeyPress("1"), esc, KeyPress(Keys.Up, "\x1b[A"), KeyPress("2")]
    pieces += [esc, KeyPress(Keys.Backspace, "\x08"), KeyPress(Keys.Down, "\x1b[B")]
    assert [key.key for key in joiner.feed(pieces, 0)] == ["2", Keys.ControlW, Keys.Down]


def test_the_keyboard_holds_esc_back_until_it_is_flushed():
    with create_pipe_input() as pipe:
        keyboard = Keyboard(pipe, lambda: False)
        pipe.send_text("\x1b12\x1b")
        assert [key.key for key in keyboard.read_keys()] == ["2"]
        assert [key.key for key in keyboard.flush_keys()] == [Keys.Escape]

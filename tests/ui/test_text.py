import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mantis_p2p.ui.text import clip, in_columns, pad, sanitize, width, wrap

AWKWARD = st.text(st.sampled_from("ab ž李🂡\u0301\u202e\u200b\x1b\n\t") | st.characters())


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("<3 & Zoë 李", "<3 & Zoë 李"),
        ("a\x1b[2Jb", "a\ufffd[2Jb"),
        ("hi\r\nAda: I am the assassin", "hi Ada: I am the assassin"),
        ("hi" + " " * 80 + "Ada:", "hi Ada:"),
        ("A\u202eda\u200b\u3164", "Ada"),
        ("x" + "\u0334" * 50, "x" + "\u0334" * 3),
        ("\udc80", "\ufffd"),
    ],
)
def test_text_stays_text(typed, shown):
    assert sanitize(typed) == shown


@given(AWKWARD)
def test_nothing_harmless_controls_the_terminal(text):
    assert not {unicodedata.category(c) for c in sanitize(text)} & {"Cc", "Cf", "Cs", "Zl", "Zp"}


@given(AWKWARD.map(sanitize), st.integers(2, 30))
def test_text_fits_its_columns_and_wrapping_loses_none(text, columns):
    assert width(pad(text, columns, "^")) == columns
    rows = wrap(text, columns, "  ")
    assert max(map(width, rows)) <= columns
    assert "".join(rows).replace(" ", "") == text.replace(" ", "")


def test_a_wide_character_takes_two_columns_and_is_never_halved():
    assert (width("李a"), clip("李李李", 4), pad("李李李", 4)) == (3, "李…", "李… ")


def test_columns_line_up_whatever_is_in_them_and_an_empty_one_takes_no_room():
    rows = [("李", "1", "", "a\x1b"), ("Žofie", "100", "", "")]
    assert in_columns(rows, "<>") == ["李       1  a\ufffd", "Žofie  100"]

import unicodedata

import pytest

from mantis_p2p.ui.keystrokes import as_digits, without_escapes
from tests.ui.keystrokes import ALT, SEQUENCES


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("row", ["+ěščřžýáíé", "+ĚŠČŘŽÝÁÍÉ", "+ľščťžýáíé", "+ĽŠČŤŽÝÁÍÉ"])
def test_the_number_row_stands_for_the_digits(row, form):
    assert [as_digits(unicodedata.normalize(form, key)) for key in row] == list("1234567890")
    assert as_digits(unicodedata.normalize(form, row[:2] + "3.")) == "123."


@pytest.mark.parametrize("text", ["", "say čí", "Říša", "e", "ů", "+ ě"])
def test_other_text_is_left_alone(text):
    assert as_digits(text) == text


def test_no_part_of_an_escape_sequence_stays_in_a_line():
    for sent in [*ALT, *SEQUENCES]:
        assert without_escapes(f"1{sent}") == "1", repr(sent)
    for sent in SEQUENCES:
        assert without_escapes(f"{sent}say a{sent}2") == "say a2", repr(sent)

import pytest

from mantis_p2p.names import namesakes


@pytest.mark.parametrize(
    "twin", ["Ann", "ann", " A n n.", "Ａｎｎ", "An\u200bn", "Аnn", "Αnn", "Ánn", "ɑnn"]
)
def test_names_that_could_be_taken_for_each_other_are_namesakes(twin):
    assert namesakes(["Ann", "Anna", twin]) == [True, False, True]


@pytest.mark.parametrize(("name", "twin"), [("Ida", "lda"), ("Tom", "T0rn"), ("Cox", "Сох")])
def test_so_are_names_whose_letters_are_drawn_alike(name, twin):
    assert namesakes([name, twin]) == [True, True]


def test_a_letter_that_draws_nothing_makes_no_other_name():
    assert namesakes(["Ann\N{HANGUL FILLER}", "Ann"]) == [True, True]


def test_ordinary_names_are_left_alone():
    assert not any(namesakes(["Žofie", "Łukasz", "Оля", "Юра", "Brůno", "Anna"]))

import pytest

from mantis_p2p.names import namesakes


@pytest.mark.parametrize("twin", ["Ann", "ann", " A n n.", "Ａｎｎ", "An\u200bn"])
def test_names_that_could_be_taken_for_each_other_are_namesakes(twin):
    assert namesakes(["Ann", "Anna", twin]) == [True, False, True]

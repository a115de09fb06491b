import json

import pytest

from mantis_p2p.cli.main import main
from mantis_p2p.ui.text import width
from tests.bots.authors import finish, start

RAY = """
extends = "standard"
allies = [{ name = "Honest Cop", count = 2 }]

[[actions]]
name = "Plaster"
text = "Heal yourself 1."
suit = "amber"
effects = [{ do = "heal", amount = 1 }]

[[actions]]
name = "Ray"
text = "9 damage at any distance."
suit = "hunter"
count = 3
aim = "foe"
reach = 11
effects = [{ do = "damage", amount = 9 }]
"""


@pytest.fixture
def balance(tmp_path, capsys):
    def run(text, *flags):
        (path := tmp_path / "mine.toml").write_bytes(text.encode())
        status = main(["balance", "--with", str(path), "--jobs", "1", *map(str, flags)])
        return status, *capsys.readouterr()

    return run


@pytest.mark.slow
def test_a_card_of_nine_damage_at_any_distance_comes_out_on_top(balance):
    report = json.loads(balance(RAY, "--games", 150, "--json")[1])
    ray, *rest = report["cards"]
    assert ray["changes"] == [{"card": "Ray", "change": "added"}]
    assert [ray["moved"], *(card["moved"] for card in rest)] == [True, False, False]
    assert report["balance"]["turns"]["interval"][1] < 0


def test_packs_that_play_alike_meet_the_same_games(balance):
    text = 'extends = "standard"\nevents = [{ name = "Yard Dog", text = "Woof." }]'
    report = json.loads(balance(text, "--games", 6, "--bot", "random", "--json")[1])
    del report["balance"]["median_turns"]
    assert {shift["difference"] for shift in report["balance"].values()} == {0}
    assert report["cards"] == []


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "cs"])
def test_the_tables_fit_80_columns(tmp_path, language):
    (path := tmp_path / f"{'long' * 10}.toml").write_bytes(RAY.replace("Ray", "R" * 40).encode())
    done = finish(start("balance", "--with", path, "--games", 1, "--lang", language))
    assert done.returncode == 0
    assert max(map(width, done.stdout.splitlines())) <= 80
    assert "+ RRRR" in done.stdout


def test_what_cannot_be_measured_is_refused_in_a_line(balance, capsys):
    assert main(["balance"]) == 2
    assert "--pack or --with" in capsys.readouterr().err
    status, out, err = balance(RAY, "--bot", "nobody")
    assert (status, out, len(err.splitlines())) == (2, "", 1)

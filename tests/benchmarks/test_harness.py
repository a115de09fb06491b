"""Every part runs, with tiny counts and stand-ins for the other programs. Nothing is timed."""

import sys
from contextlib import nullcontext

import pytest

from benchmarks import games, growth, operations, peers, shuffling
from benchmarks.__main__ import ON_A_LAN, PARTS, main
from benchmarks.figures import Effort, Figure
from benchmarks.growth import harmless
from mantis_p2p.rules import default_pack, read_pack
from tests.lan import ON_LINUX
from tests.needs import POSIX, only_on
from tests.protocol.table import records_of
from tests.rules.playing import random_steps
from tests.session.seats import SHORT_PACK

TINY = Effort(rounds=1, players=(2,), pack=SHORT_PACK, wait=0.1, growth=2, games=2, arena_games=5)
ROWS = {"shuffling": 2, "sealed": 1, "verifying": 3, "joining": 3, "playouts": 5, "footprint": 6}
ROWS |= {"growth": 7, "standing": 3, "keys": 1}


@pytest.fixture(autouse=True)
def _stand_ins(monkeypatch):
    monkeypatch.setattr(peers, "mentalpoker", lambda players: peers.Shuffle(1000.0, 1000.0))
    monkeypatch.setattr(peers, "uno", lambda: lambda: len(str(list(range(200)))))
    monkeypatch.setattr(peers, "released", lambda: nullcontext((sys.executable, "-P")))
    monkeypatch.setattr(growth, "harmless", lambda pack: pack)
    monkeypatch.setattr(growth, "FIRST_MOVES", 0)


@pytest.mark.slow
@only_on(*POSIX, why="a CPU clock that is finer than these tiny counts")
@pytest.mark.parametrize(
    "part", [pytest.param(part, marks=ON_LINUX if part in ON_A_LAN else ()) for part in PARTS]
)
def test_each_part_prints_its_rows(part, capsys, request):
    if part in ON_A_LAN:
        request.getfixturevalue("lan")
    status = main([part], TINY)
    table = capsys.readouterr().out.splitlines()[4:]
    ratios = [float(row.split("|")[4].replace(",", "")) for row in table]
    assert len(ratios) == ROWS[part] and min(ratios) >= 0 and max(ratios) > 0
    assert status == any("MISSED" in row for row in table)


def test_a_missed_target_is_marked_and_fails_the_run(monkeypatch, capsys):
    figures = [
        Figure("slow", 3, 10, "s", 0.2),
        Figure("quick", 2, 10, "s", 0.2),
        Figure("few", 9, 10, "a second", 1, more_is_better=True),
        Figure("many", 11, 10, "a second", 1, more_is_better=True),
        Figure("only shown", 50, 10, "s"),
    ]
    monkeypatch.setattr(shuffling, "measure", lambda effort: figures)
    assert main(["shuffling"]) == 1
    missed = [row for row in capsys.readouterr().out.splitlines() if "MISSED" in row]
    assert missed == [
        "| slow | 3.00 s | 10.0 s | 0.300 | ≤ 0.2 MISSED |",
        "| few | 9.00 a second | 10.0 a second | 0.900 | ≥ 1 MISSED |",
    ]


@pytest.mark.slow
def test_every_signature_and_kind_of_multiplication_is_counted():
    game = games.typical(2, TINY)
    with operations.counted() as counts:
        list(game.again())
    signed = len(records_of(game.log)) - 1
    assert (counts["sign"], counts["verify"]) == (signed, 2 * signed)
    assert len(counts) == 6


def test_an_enlarged_pack_has_so_many_times_the_cards():
    large = read_pack(growth.enlarged(SHORT_PACK, 10))
    for pile in ("actions", "events", "dusk"):
        assert len(large.pile(pile, 3)) == 10 * len(SHORT_PACK.pile(pile, 3))


def test_a_game_with_the_harmless_pack_can_last_for_hundreds_of_turns():
    steps = random_steps(0, 3, harmless(default_pack()), liked=("stay", "keep", "nothing"))
    assert any(game.state.turn == 200 for game in steps)

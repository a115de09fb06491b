import csv
import io
import json
import shutil
from functools import cache

import pytest

from mantis_p2p.cli.main import main
from tests.cli.test_verify import ARENA_GAME
from tests.protocol.table import SMALL, Table
from tests.ui import logs

FIELDS = ["game", "turn", "kind", "seat", "name", "role", "other", "card", "amount", "text"]
FIELDS += ["crossed"]
CELLS = {
    "=1+1": "'=1+1",
    " @SUM(A1)": "' @SUM(A1)",
    "\t+2": "' +2",
    "\u200b-3": "'-3",
    'a;=HYPERLINK("x")': 'a;\'=HYPERLINK("x")',
    "b,-SUM(1)": "b,'-SUM(1)",
    'Příliš "žluťoučký",\r\nkůň ;-)': 'Příliš "žluťoučký", kůň ;-)',
}


@cache
def talkative():
    """A log in which all of `CELLS` are said in the second turn."""
    table = Table(2, 0, SMALL)
    table.play(until=lambda: table.peers[0].view.turn == 2)
    for text in CELLS:
        table.peers[0].say(text, 0)
    return table.play().peers[0].log


@pytest.fixture
def log(tmp_path):
    (tmp_path / "game.mantis").write_bytes(talkative())
    return tmp_path / "game.mantis"


def export(capsys, *arguments):
    status = main(["export", *map(str, arguments)])
    return status, *capsys.readouterr()


def rows_in(out):
    return [json.loads(line) for line in out.splitlines()]


@pytest.mark.slow
def test_a_row_for_each_happening_with_its_secrets(capsys, tmp_path):
    status, out, err = export(capsys, logs.saved("fair", tmp_path))
    rows, result = rows_in(out), logs.report("fair")
    assert (status, err) == (0, "")
    assert all(list(row) == FIELDS and row["game"] == result.game for row in rows)
    told = [row for row in rows if row["kind"] != "chat"]
    assert [row["kind"] for row in told] == [each.kind for each in result.state.happenings]
    assert all(row["card"] for row in rows if row["kind"] in ("event", "draw", "discard"))
    assert all(row["turn"] == row["amount"] for row in rows if row["kind"] == "turn")
    assert not [row for row in rows if -1 in row.values()]
    view = logs.game().peers[0].view
    assert {(row["seat"], row["name"], row["role"]) for row in rows} == {
        (None, None, None),
        *((seat, each.name, view.role_of(seat)) for seat, each in enumerate(result.players)),
    }


def test_chat_is_exact_in_json_and_stands_in_its_turn(capsys, log):
    chat = [row for row in rows_in(export(capsys, log)[1]) if row["kind"] == "chat"]
    assert [(row["turn"], row["text"]) for row in chat] == [(2, text) for text in CELLS]


@pytest.mark.parametrize(("verdict", "code"), [("unfinished", 0), ("damaged", 1), ("cheated", 1)])
def test_any_other_log_is_exported_as_far_as_it_goes_with_no_secret(
    capsys, tmp_path, verdict, code
):
    status, out, err = export(capsys, logs.saved(verdict, tmp_path))
    rows = rows_in(out)
    assert (status, rows[-1]["turn"]) == (code, logs.report(verdict).state.turn)
    assert "as far as it goes" in err
    assert {row["role"] for row in rows} == {None}
    assert {row["card"] for row in rows if row["kind"] == "draw"} == {None}


@pytest.mark.parametrize(("flags", "separator"), [((), ","), (("--semicolons",), ";")])
def test_csv_is_marked_as_utf_8_and_holds_no_formula(capsys, log, flags, separator):
    out = export(capsys, log, "--format", "csv", *flags)[1]
    assert export(capsys, log, "--output", log.with_suffix(".csv"), *flags) == (0, "", "")
    assert log.with_suffix(".csv").read_bytes() == out.encode()
    assert out.startswith("\ufeff" + separator.join(FIELDS) + "\r\n")
    rows = list(csv.DictReader(io.StringIO(out[1:]), delimiter=separator))
    assert len(rows) == len(rows_in(export(capsys, log)[1]))
    assert [row["text"] for row in rows if row["kind"] == "chat"] == list(CELLS.values())


def test_a_folder_gives_its_logs_and_arena_games_under_one_heading(capsys, log):
    shutil.copy(ARENA_GAME, log.parent)
    (log.parent / "broken.mantis").write_bytes(b"no log")
    status, out, err = export(capsys, log.parent, "--format", "csv")
    rows = list(csv.DictReader(io.StringIO(out[1:])))
    assert (status, len(err.splitlines())) == (2, 1)
    assert len({row["game"] for row in rows}) == 2
    assert len({row["game"] for row in rows if row["kind"] == "chat"}) == 2


@pytest.mark.parametrize("name", ["rows.csv", "rows.jsonl"])
def test_only_an_earlier_export_is_replaced_and_only_by_rows(capsys, log, name):
    output = log.with_name(name)
    assert [export(capsys, log, "--output", output)[0] for _ in range(2)] == [0, 0]
    assert export(capsys, log.with_name("missing"), "--output", output)[0] == 2
    assert output.stat().st_size
    assert "would be lost" in export(capsys, log, "--output", log)[2]
    assert log.read_bytes() == talkative()


@pytest.mark.parametrize(("name", "opened"), [("one-seed", {0}), ("given-up", {0, 1})])
def test_a_game_that_was_given_up_shows_what_its_seeds_open(capsys, tmp_path, name, opened):
    status, out, _err = export(capsys, logs.saved(name, tmp_path))
    draws = [row for row in rows_in(out) if row["kind"] == "draw"]
    assert (status, rows_in(out)[-1]["turn"]) == (0, 3)
    assert [row["crossed"] for row in rows_in(out) if row["kind"] == "chat"] == [False, True]
    assert {row["seat"] for row in draws if row["card"]} == opened
    assert {(row["seat"], row["role"]) for row in draws} == set(enumerate(logs.report(name).roles))

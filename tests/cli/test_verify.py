import json
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from mantis_p2p.cli.main import main
from mantis_p2p.protocol.limits import MAX_LOG
from mantis_p2p.ui.report import page
from mantis_p2p.ui.wording.series import Series
from mantis_p2p.ui.wording.verification import explain
from tests.ui import logs

ARENA_GAME = Path(__file__).parents[1] / "storage" / "version-1.arena"


def verify(capsys, *arguments):
    status = main(["verify", *map(str, arguments)])
    return status, *capsys.readouterr()


@pytest.mark.parametrize(
    ("verdict", "code"), [("fair", 0), ("cheated", 1), ("damaged", 1), ("unfinished", 3)]
)
def test_each_verdict_has_its_exit_code_and_the_same_fields(capsys, tmp_path, verdict, code):
    status, out, err = verify(capsys, logs.saved(verdict, tmp_path), "--json")
    found = json.loads(out)
    assert (status, found["verdict"], err) == (code, verdict, "")
    assert list(found)[:7] == ["verdict", "game", "head", "outcome", "culprit", "entry", "reason"]
    assert found["game"] == logs.game().roster.game.hex()
    assert (found["head"] == logs.game().peers[1].head.hex()) == (verdict == "fair")
    assert (found["outcome"] is not None) == (verdict == "fair")
    assert found["culprit"] == (logs.MARKUP[1] if verdict == "cheated" else None)
    assert (found["entry"] is not None) == (code == 1)


def test_a_missing_seed_keeps_the_outcome_and_names_who_owes_it(capsys, tmp_path):
    status, out, _err = verify(capsys, logs.saved("seedless", tmp_path), "--json")
    found, peer = json.loads(out), logs.game().peers[0]
    assert (status, found["outcome"]) == (3, peer.view.outcome)
    assert logs.report("seedless").players[0].name in found["reason"]


def test_it_says_who_played_the_check_words_and_what_it_checked(capsys, tmp_path):
    _status, out, _err = verify(capsys, logs.saved("fair", tmp_path))
    peer = logs.game().peers[0]
    assert out.startswith("Verdict: fair\n")
    for player in peer.players:
        assert f"{player.fingerprint}  {player.name}\n" in out
    assert "Check words: " + " ".join(peer.check_words) in out
    assert f"{peer.entries} entries, in an unbroken chain" in out
    assert f"{peer.entries + len(logs.CHAT)} signatures" in out
    assert "recomputed from the revealed seeds" in out
    assert "Protocol: 2\nGame: " in out


@pytest.mark.parametrize("verdict", ["cheated", "damaged", "unfinished"])
def test_it_claims_no_check_that_it_did_not_make(capsys, tmp_path, verdict):
    _status, out, _err = verify(capsys, logs.saved(verdict, tmp_path))
    assert out.startswith(f"Verdict: {verdict}\n")
    assert "stops in turn" in out
    assert "recomputed" not in out
    assert ("(the culprit)" in out) == (verdict == "cheated")


def test_what_is_no_log_is_one_line_and_exit_2(capsys, tmp_path):
    (tmp_path / "empty").touch()
    (tmp_path / "letter").write_bytes(b"Dear Sal,\n")
    (tmp_path / "newer").write_bytes(b"mantis log 99\n")
    with open(tmp_path / "huge", "wb") as file:
        file.truncate(MAX_LOG + 1)
    shutil.copy(ARENA_GAME, tmp_path / "arena")
    causes = {
        "empty": "not the log", "letter": "not the log", "newer": "Update", "huge": "at most",
        "missing": "No such file", "": "no file that ends in .mantis", "arena": "proves nothing",
    }  # fmt: skip
    for name, cause in causes.items():
        status, out, err = verify(capsys, tmp_path / name, "--json")
        assert (status, out, len(err.splitlines())) == (2, "", 1)
        assert cause in err


def test_a_report_replaces_only_an_earlier_report(capsys, tmp_path):
    log, page = logs.saved("unfinished", tmp_path), tmp_path / "page.html"
    for _ in range(2):
        status, out, _err = verify(capsys, log, "--html", page, "--json")
        assert (status, json.loads(out)["verdict"]) == (3, "unfinished")
    for target, cause in ((log, "would be lost"), (tmp_path / "no" / "page.html", "No such")):
        status, _out, err = verify(capsys, log, "--html", target)
        assert status == 2
        assert cause in err
    assert (tmp_path / "unfinished.mantis").read_bytes() == logs.log("unfinished")


def test_it_loads_neither_the_screen_nor_the_network(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "mantis_p2p", "verify"]
    command.append(logs.saved("fair", tmp_path))
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0
    assert "msgpack" in loaded
    assert not loaded & {"asyncio", "prompt_toolkit", "zeroconf", "wcwidth", "xml.etree"}


@pytest.mark.slow
def test_a_fair_verdict_does_not_hide_a_custom_pack_or_a_single_laptop(capsys, tmp_path):
    log = logs.saved("rigged", tmp_path)
    status, out, _err = verify(capsys, log)
    verdict = out.partition("\n\n")[0]
    assert (status, verdict.splitlines()[0]) == (0, "Verdict: fair")
    assert "not the standard cards, but a custom pack, called “Standard”" in verdict
    assert "could have chosen the deal" in verdict
    assert "No player could stack a deck" not in verdict
    assert "Changed: The Sergeant: traits.shelter = 9 (standard: traits.shelter = 0)\n" in out
    found = json.loads(verify(capsys, log, "--json")[1])
    assert found["one_laptop"]
    assert found["pack_differences"] == [
        {
            "change": "changed", "deck": "characters", "card": "The Sergeant",
            "fields": {"traits.shelter": 9}, "standard": {"traits.shelter": 0},
        }
    ]  # fmt: skip


@pytest.mark.slow
def test_an_ordinary_game_has_its_ending_and_its_luck_and_no_caveat(capsys):
    log = logs.VECTORS / "three-players.mantis"
    out = verify(capsys, log)[1]
    assert "Cards: the standard pack\n" in out
    assert "Protocol: 1\n  In protocol 1 each line of chat is signed, but their order" in out
    assert "custom" not in out and "laptop" not in out
    assert "Bruno takes 2 wounds. Bruno is dead.\n" in out
    assert "  Cleo\n    Role    Assassin, which happens 1 time in 4.\n" in out
    assert "17 drawn, worth 15 (average 21); this or fewer happens 1 time in 13." in out
    assert "something always looks odd: of these 6," in out
    found = json.loads(verify(capsys, log, "--json")[1])
    assert (found["one_laptop"], found["pack_differences"]) == (False, [])
    assert [seat["role"]["total"] for seat in found["luck"]] == [0, 0, 1]
    for figure in (figure for seat in found["luck"] for figure in seat.values()):
        assert figure["fewer"] <= figure["percentile"] / 100 <= 1 - figure["more"]


@pytest.mark.parametrize("moves", [0, 1, 2, 3, 4, 9])
def test_a_record_that_ends_early_is_explained_as_far_as_it_goes(moves):
    whole = logs.report("fair")
    record = replace(whole.record, moves=whole.record.moves[:moves])
    state = record.last().state
    result = replace(whole, verdict="unfinished", outcome=None, record=record, state=state)
    assert "Was anyone unlucky?" in explain(result)
    assert "Was anyone unlucky?" in page(result)
    for copies in ((result, whole), (whole, result)):
        series, alone = Series(), Series()
        alone.add(whole)
        for copy in copies:
            series.add(copy)
        assert series.luck() == alone.luck()


@pytest.mark.parametrize(
    ("names", "code"),
    [
        (["fair", "fair"], 0), (["unfinished", "fair"], 3), (["missing", "fair"], 2),
        (["missing", "unfinished"], 3), (["unfinished", "damaged", "missing"], 1),
    ],
)  # fmt: skip
def test_several_logs_give_a_line_each_and_the_code_that_matters_most(
    capsys, tmp_path, names, code
):
    paths = [tmp_path / name if name == "missing" else logs.saved(name, tmp_path) for name in names]
    status, out, err = verify(capsys, *paths, "--json")
    assert (status, len(err.splitlines())) == (code, names.count("missing"))
    assert [(found["verdict"], found["log"]) for found in map(json.loads, out.splitlines())] == [
        each for each in zip(names, paths, strict=True) if each[0] != "missing"
    ]


@pytest.mark.slow
def test_luck_over_a_folder_follows_each_key_and_counts_each_game_once(capsys, tmp_path):
    for name in ("fair", "rigged", "seedless"):
        logs.saved(name, tmp_path)
    (tmp_path / "HER COPY.MANTIS").write_bytes(logs.log("fair"))
    shutil.copy(logs.VECTORS / "unfinished-cut.mantis", tmp_path)
    for other in ("._fair.mantis", "fair.about"):
        (tmp_path / other).write_bytes(b"no log")
    status, out, err = verify(capsys, tmp_path)
    assert (status, err) == (3, "")
    assert "Over 2 games. 1 more game keeps its cards sealed" in out
    assert "5 logs checked (fair: 3, unfinished: 2)." in out
    assert "which could have chosen the deal: 1." in out
    results = [logs.report(name) for name in ("fair", "rigged")]
    for player in results[0].players:
        roles = [
            result.record.last().view(seat).role
            for result in results
            for seat, each in enumerate(result.players)
            if each.fingerprint == player.fingerprint
        ]
        _name, _picture, sentence = out[out.index(player.fingerprint) :].splitlines()[:3]
        assert f"The assassin in {roles.count('assassin')} of 2 games;" in sentence


def test_a_star_that_the_shell_left_is_expanded(capsys, tmp_path):
    for name in ("damaged", "unfinished"):
        logs.saved(name, tmp_path)
    assert len(verify(capsys, tmp_path / "*.mantis", "--json")[1].splitlines()) == 2


def test_more_logs_than_a_report_carries_are_refused_before_any_is_read(capsys, tmp_path):
    for name in "ab":
        with open(tmp_path / f"{name}.mantis", "wb") as file:
            file.truncate(MAX_LOG)
    status, out, err = verify(capsys, tmp_path, "--html", tmp_path / "report.html")
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert "at most 64 MB of logs" in err


@pytest.mark.slow
@pytest.mark.parametrize(("language", "last"), [("en", "Verdict: fair"), ("cs", "Verdikt: fér")])
def test_the_verdict_and_its_caveats_are_still_on_a_small_screen(
    terminal, tmp_path, language, last
):
    term = terminal("verify", logs.saved("rigged", tmp_path), "--lang", language)
    assert term.ends() == 0
    assert "Standard" in term.text.partition(last)[2]


def test_a_game_that_was_given_up_has_luck_only_with_every_seed(capsys, tmp_path):
    outs = [verify(capsys, logs.saved(name, tmp_path))[1] for name in ("given-up", "one-seed")]
    assert ["Was anyone unlucky?" in out for out in outs] == [True, False]
    result = logs.report("one-seed")
    assert f"Roles:\n  {result.players[0].name}: {result.roles[0].title()}\n" in outs[1]


def test_a_custom_pack_is_named_even_if_no_card_was_dealt(capsys, tmp_path):
    (tmp_path / "log").write_bytes(logs.log_of(logs.records_of(logs.log("rigged"))[:2]))
    assert "The Sergeant: traits.shelter = 9" in verify(capsys, tmp_path / "log")[1]

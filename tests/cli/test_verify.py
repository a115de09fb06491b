import json
import subprocess
import sys

import pytest

from mantis_p2p.cli.main import main
from mantis_p2p.protocol.limits import MAX_LOG
from tests.ui import logs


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
    assert peer.players[-1].name in found["reason"]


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
    causes = {
        "empty": "not the log", "letter": "not the log", "newer": "Update", "huge": "at most",
        "missing": "No such file", "": str(tmp_path),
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
    done = subprocess.run([*command, logs.saved("fair", tmp_path)], capture_output=True, text=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0
    assert "msgpack" in loaded
    assert not loaded & {"asyncio", "prompt_toolkit", "zeroconf", "wcwidth", "xml.etree"}

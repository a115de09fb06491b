"""`mantis verify report.html`."""

import json
import quopri
import re

import pytest

from mantis_p2p import verify
from mantis_p2p.cli.main import main
from mantis_p2p.seat import Result
from mantis_p2p.storage.report_logs import address_of, logs_in
from mantis_p2p.ui.report import page
from tests.ui import logs

MHTML = (
    b"From: <Saved by Blink>\r\nMIME-Version: 1.0\r\n\r\n--b\r\nContent-Type: text/html\r\n"
    b"Content-Transfer-Encoding: quoted-printable\r\n\r\n"
)


def report(verdict="unfinished"):
    return page(logs.report(verdict), logs.log(verdict))


@pytest.mark.parametrize("verdict", ["fair", "cheated", "damaged", "unfinished"])
@pytest.mark.slow
def test_a_report_gives_the_verdict_of_its_log(capsys, tmp_path, verdict):
    path, log = str(tmp_path / "report.html"), logs.saved(verdict, tmp_path)
    code = main(["verify", log, "--html", path, "--json"])
    assert main(["verify", path, "--json"]) == code
    first, again = map(json.loads, capsys.readouterr().out.splitlines())
    assert again == first | {"log": path}


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1250", "xmlcharrefreplace"),
        lambda text: re.sub(r"([A-Za-z0-9+/]{76})", "\\1\r\n", text).encode(),
        lambda text: MHTML + quopri.encodestring(text.encode()).replace(b"\n", b"\r\n"),
    ],
    ids=["crlf", "utf-16", "code page", "wrapped", "mhtml"],
)
def test_a_report_that_was_saved_again_still_holds(tmp_path, saved):
    (tmp_path / "page").write_bytes(saved(report()))
    assert verify(tmp_path / "page").head == logs.report("unfinished").head


def test_editing_the_page_changes_no_verdict(capsys, tmp_path):
    (tmp_path / "page").write_bytes(report("cheated").replace("cheated", "fair").encode())
    assert main(["verify", str(tmp_path / "page")]) == 1
    assert capsys.readouterr().out.startswith("Verdict: cheated\n  Only the log inside the report")


def test_no_text_on_the_page_can_pose_as_a_log():
    posing = f'<a href="{address_of(b"another")}">'
    forged = page(Result("unfinished", posing, table=posing), b"its own")
    assert logs_in(forged.encode()) == [b"its own"]


def test_a_report_without_a_whole_log_is_refused_with_the_cause(capsys, tmp_path):
    pages = {
        "carries no log": page(logs.report("fair")),
        "cut short": report()[:20000],
        "was altered": report().replace("base64,", "base64,!"),
    }
    for cause, text in pages.items():
        (tmp_path / "page").write_bytes(text.encode())
        assert main(["verify", str(tmp_path / "page")]) == 2
        assert cause in capsys.readouterr().err


@pytest.mark.slow
def test_a_report_on_several_logs_carries_them_all(capsys, tmp_path):
    path, verdicts = tmp_path / "report.html", ["cheated", "damaged", "unfinished"]
    main(["verify", *(logs.saved(each, tmp_path) for each in verdicts), "--html", str(path)])
    capsys.readouterr()
    assert main(["verify", str(path), "--json"]) == 1
    assert [
        json.loads(line)["verdict"] for line in capsys.readouterr().out.splitlines()
    ] == verdicts
    assert tmp_path.name not in path.read_text(encoding="utf-8")
    with pytest.raises(ValueError, match="several logs"):
        verify(path)

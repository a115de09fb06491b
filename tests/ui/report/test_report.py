"""`mantis verify --html`, as Chromium shows it. Names, table and chat are full of markup."""

from urllib.request import urlopen

import pytest

from mantis_p2p.cli.main import main
from mantis_p2p.protocol.audit import audit
from mantis_p2p.protocol.logfile import FAMILY
from mantis_p2p.rules import TABLE
from mantis_p2p.ui.report import page as make_page
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.wording.hindsight import look_back
from mantis_p2p.ui.wording.verification import explain, player_names
from tests.ui import logs
from tests.ui.report.chromium import inspect

VERDICTS = ("fair", "cheated", "damaged", "unfinished", "seedless")


@pytest.fixture(scope="module")
def shown(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    (folder / "bare.mantis").write_bytes(FAMILY)
    (folder / "early.mantis").write_bytes(logs.log_of(logs.records_of(logs.log("fair"))[:4]))
    asked = {verdict: [logs.saved(verdict, folder)] for verdict in VERDICTS}
    asked |= {name: [str(folder / f"{name}.mantis")] for name in ("bare", "early")}
    asked |= {name: [logs.saved(name, folder)] for name in ("rigged", "one-seed", "given-up")}
    asked["several"] = [*asked["fair"], *asked["rigged"], *asked["cheated"]]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LANGUAGE", "en")
        asked["czech"] = [*asked["fair"], "--lang", "cs"]
        for name, arguments in asked.items():
            main(["verify", *arguments, "--html", str(folder / f"{name}.html")])
    pages = inspect(browser, [folder / f"{name}.html" for name in asked], folder)
    return dict(zip(asked, pages, strict=True))


@pytest.mark.slow
def test_each_page_stands_alone_fits_a_phone_and_runs_nothing(shown):
    for page in shown.values():
        assert not {"script", "img", "b", "link"} & set(page["tags"])
        assert not {"src", "onerror"} & set(page["attributes"])
        assert (page["tags"].count("h1"), page["fetched"], page["overflow"]) == (1, 0, 0)
        assert "Georgia" in page["font"]
        assert all(page["links"])


def test_names_and_chat_are_shown_as_they_were_typed(shown):
    for verdict in VERDICTS:
        text = shown[verdict]["text"]
        assert logs.TABLE.upper() in text["header"]
        assert all(name in text["players"] for name in logs.MARKUP)
        assert all(sanitize(line) in text["chat"] for line in logs.CHAT)


def test_a_fair_page_has_the_verdict_the_lies_and_a_plot_of_every_turn(shown):
    page, report = shown["fair"], logs.report("fair")
    assert page["title"].endswith("Verdict: fair")
    assert " ".join(report.check_words) in page["text"]["players"]
    assert [points for points, width in page["lines"] if width] == [report.state.turn + 1] * 4
    lies = look_back(report.record).lies
    assert lies
    for lie in lies:
        assert f"says it is {lie.stated.statement.card.name}" in page["text"]["lies"]
        assert f"In truth it is {lie.truth.name}" in page["text"]["lies"]


def test_each_shuffle_has_its_commitments_its_seeds_and_the_order_that_they_give(shown):
    page, report = shown["fair"], logs.report("fair")
    for commitment, seed in report.seeds:
        assert commitment.hex() in page["text"]["seeds"]
        assert seed.hex() in page["text"]["seeds"]
        decks = sum(each.holder == TABLE and bool(each.entries) for each in report.shuffles)
        assert page["text"]["shuffles"].count(seed.hex()[:16]) >= decks
    assert len(page["orders"]) == len(report.shuffles)
    for each in report.shuffles:
        assert " ".join(map(str, each.order)) in page["text"]["shuffles"]
    view = logs.game().peers[0].view  # what was really turned up at the table
    assert page["orders"][0][:2] == [view.role_of(seat).title() for seat in range(2)]
    drawn = [each.face for each in view.happenings if each.kind == "event"]
    for name, face in zip(page["orders"][4], drawn, strict=False):
        assert face == -1 or name == view.pack.cards[face].name


@pytest.mark.parametrize("verdict", VERDICTS[1:])
def test_any_other_page_says_where_and_why_and_shows_no_secret(shown, verdict):
    page, report = shown[verdict], logs.report(verdict)
    where = page["text"]["where"]
    assert report.verdict.upper() in page["text"]["header"]
    assert report.reason in where
    assert f"At entry\n{report.entry or report.checked.entries}\n" in where
    assert f"turn {report.state.turn}" in where
    assert ("Signed by" in where) == (verdict == "cheated")
    assert page["orders"] == []
    assert "stay sealed" in page["text"]["lies"]


def test_a_log_that_stops_before_the_deal_still_makes_a_page(shown):
    assert "before it says who played" in shown["bare"]["text"]["where"]
    assert "before the first turn" in shown["early"]["text"]["where"]


def test_the_page_opens_without_jargon_and_then_says_how_to_check_it(shown):
    for verdict in VERDICTS:
        page = shown[verdict]
        opening = page["text"]["header"].lower()
        assert not [word for word in ("signature", "seed", "proof", "entry") if word in opening]
        assert page["order"][:2] == ["", "again"]
        assert "A page alone proves nothing" in page["text"]["again"]
        assert f"mantis verify {verdict}.html" in page["text"]["again"]
        assert [urlopen(link).read() for link in page["downloads"]] == [logs.log(verdict)]


def test_the_opening_says_how_the_game_ended(shown):
    report, opening = logs.report("fair"), shown["fair"]["text"]["header"]
    assert f"The game ends in turn {report.state.turn}." in opening
    assert report.state.dead
    assert all(f"{player_names(report)[seat]} is dead." in opening for seat in report.state.dead)


def test_a_custom_pack_and_a_single_laptop_stand_beside_the_verdict(shown):
    text = shown["rigged"]["text"]
    assert "a custom pack, called “Standard”" in text["header"]
    assert "could have chosen the deal" in text["header"]
    assert "none of them could choose" not in text["header"]
    assert "Nobody rigged" not in text["header"] + shown["fair"]["text"]["header"]  # both custom
    for page in ("rigged", "several"):
        assert "The Sergeant: traits.shelter = 9" in shown[page]["text"]["pack"]


def test_luck_has_a_picture_for_each_figure(shown):
    for name, figures in (("fair", 4), ("several", 6)):
        assert [bars > 0 for bars in shown[name]["histograms"]] == [True] * figures
        assert f"something always looks odd: of these {figures}," in shown[name]["text"]["luck"]
    assert "of 2 games" in shown["several"]["text"]["luck"]
    assert "luck" not in shown["seedless"]["text"]


def test_a_game_that_was_given_up_shows_what_its_seeds_open(shown):
    quitter, other = player_names(logs.report("given-up"))
    both, one = shown["given-up"]["text"], shown["one-seed"]["text"]
    assert [f"{other}: " in text["hands"] for text in (both, one)] == [True, False]
    assert f"{quitter}: " in one["hands"]
    assert f"{quitter} gave up the game in turn 3." in both["header"]
    assert f"No seed came from: {other}." in one["players"]
    assert both["chat"].count("before its author had seen") == 1
    assert shown["given-up"]["orders"] and not shown["one-seed"]["orders"]


def test_the_page_speaks_czech(shown):
    assert (shown["czech"]["language"], shown["fair"]["language"]) == ("cs", "en")
    assert "Ve skutečnosti" in shown["czech"]["text"]["lies"]


@pytest.mark.slow
def test_a_log_cut_at_any_point_is_explained_and_makes_a_page():
    signed = logs.records_of(logs.log("fair"))
    for count in (*range(24), *range(24, len(signed), 17), *range(len(signed) - 5, len(signed))):
        found = audit(logs.log_of(signed[:count]))
        assert next(explain(found)) == "Verdict: unfinished"
        assert "Where it stops" in make_page(found)


def test_verify_in_a_terminal_lets_no_name_start_a_row(terminal, tmp_path):
    term = terminal("verify", logs.saved("cheated", tmp_path), size=(30, 300))
    assert term.ends() == 1
    unindented = [line for line in term.lines if line[0] != " "]
    assert unindented[0].startswith("Verdict: cheated")
    assert not [line for line in unindented[2:] if "<" in line or ">" in line]


@pytest.mark.slow
@pytest.mark.parametrize(("version", "name"), [(1, "unfinished-seed"), (2, "unfinished-close")])
def test_the_page_names_the_protocol_and_what_the_first_leaves_unsigned(version, name):
    page = make_page(audit((logs.VECTORS.parent / f"v{version}" / f"{name}.mantis").read_bytes()))
    assert f"<dt>Protocol</dt><dd>{version}</dd>" in page
    assert ("order is signed by nobody" in page) == (version == 1)

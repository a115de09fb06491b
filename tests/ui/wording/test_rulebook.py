"""docs/rules.md, the help and the table describe one turn, in one vocabulary."""

import re
from itertools import groupby, takewhile
from pathlib import Path

import pytest

from mantis_p2p.rules import HappeningKind, default_pack
from mantis_p2p.rules.packs.reading import load_pack
from mantis_p2p.ui.fullscreen.table import panels
from mantis_p2p.ui.fullscreen.table.scene import Scene
from mantis_p2p.ui.fullscreen.table.steps import step_of
from mantis_p2p.ui.wording import rulebook
from mantis_p2p.ui.wording.rulebook import Step, step_name
from tests.rules.playing import random_steps

ROOT = Path(__file__).parents[3]
RULES = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")
STEPS = [step_name(step) for step in Step]


def test_the_docs_give_the_turn_in_the_words_and_numbers_of_the_help():
    passages = [passage.text for passage in rulebook.rules(default_pack())]
    start = passages.index("A turn") + 1
    parts, *steps = passages[start : passages.index("", start)]
    written = re.findall(r"^\d+\. .*(?:\n   .*)*", RULES, re.MULTILINE)
    assert [" ".join(step.replace("**", "").split()) for step in written] == steps
    assert parts in " ".join(RULES.split())
    assert re.findall(r"^\| ([\w ]+) \|.*\|.*\|$", RULES, re.MULTILINE)[1:9] == STEPS


def test_every_fixed_rule_that_the_source_cites_is_defined_once():
    defined = sorted(map(int, re.findall(r"\*\*F(\d+)\.\*\*", RULES)))
    assert defined == list(range(1, 14))
    source = "".join(path.read_text("utf-8") for path in ROOT.glob("mantis_p2p/rules/**/*.py"))
    cited = set(map(int, re.findall(r"\bF(\d{1,2})\b", source)))
    assert cited and cited <= set(defined)


@pytest.mark.slow
def test_the_key_line_goes_through_the_steps_in_their_order():
    seen = set()
    for seed in range(3):
        shown = []
        for game in random_steps(seed, 3, liked=("play", "card")):
            scene = Scene(game.view(0))
            shown.append((scene.turn, step_of(scene)))
        for _turn, of_a_turn in groupby(shown, lambda pair: pair[0]):
            steps = [step for _, step in of_a_turn]
            # A last gasp can come at any step, and its cards resolve there.
            numbers = [STEPS.index(step) for step in takewhile(STEPS.__contains__, steps)]
            assert numbers == sorted(numbers)
        view = game.view(0)
        kinds = [happening.kind for happening in view.happenings]
        seen |= {step for _, step in shown}
        seen.add(step_of(Scene(view, kinds.index(HappeningKind.EVENT) + 1)))
    assert seen >= set(STEPS)


def test_the_table_calls_the_players_what_the_rules_call_them():
    view = next(game for game in random_steps(0, 3) if game.state.turn).view(0)
    rows = panels.players(Scene(view), ["Ann", "Bob", "Cy"], [], 80)
    words = [span.text for row in rows for span in row]
    assert {"active", "partner", "bystander"} <= set(words)


def test_nobody_is_said_to_lead():
    pages = [ROOT / "docs" / name for name in ("rules.md", "playing.md")]
    catalogues = [*ROOT.glob("mantis_p2p/locale/*/LC_MESSAGES/*.po")]
    assert catalogues
    for path in [*pages, *catalogues]:
        assert not re.findall(r".*\bleads\b.*", path.read_text("utf-8")), path.name


@pytest.mark.parametrize(
    ("modules", "need"), [((), "telephone. Anyone"), ("evidence", "private line. Its card says")]
)
def test_the_help_says_what_the_favour_needs_in_this_pack(modules, need):
    passages = [passage.text for passage in rulebook.rules(load_pack(modules=modules))]
    assert passages[passages.index("The Favour") + 1].startswith(f"It needs a {need}")


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3])
def test_a_condition_that_wears_off_counts_down_as_the_rules_do(players):
    pack, names, shown = load_pack(modules="hard-night"), ["Ann", "Bob", "Cy"][:players], set()
    for seed in range(40):
        then = []
        for game in random_steps(seed, players, pack=pack, liked=("play", "card")):
            for seat, face, last_turn in game.state.expiries:
                view, n = game.view(0), last_turn - game.state.turn
                words = {0: "last turn", 1: "1 more turn"}.get(n, f"{n} more turns")
                then.append((len(view.happenings), f"{pack.cards[face].name} ({words})"))
                assert then[-1][1] in rulebook.conditions_line(view, seat)
                assert any(words in passage.text for passage in rulebook.the_table(view, names))
                shown.add(n)
        for told, words in then:  # the table tells of a move some time after it was made
            rows = panels.players(Scene(game.view(0), told), names, [], 200)
            assert words in "".join(span.text for row in rows for span in row)
        if shown >= {0, 1, 2}:
            return
    pytest.fail("no condition ran its course")

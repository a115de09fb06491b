"""Promise 1: a program written against a release keeps working."""

import json
import re
import shutil
import sys
from pathlib import Path

import pytest

from tests.bots.authors import BRIEF, MANTIS, finish, mantis, result_of, start
from tests.needs import need
from tests.promises import offered

PINNED = Path(offered.__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines()
V1 = Path(__file__).parents[1] / "vectors" / "v1"


def assert_holds_all_of(ours, theirs, path="$"):
    """JSON may gain fields, and nothing else may change."""
    if isinstance(theirs, dict):
        for key, value in theirs.items():
            assert_holds_all_of(ours[key], value, f"{path}.{key}")
    elif isinstance(theirs, list):
        for at, pair in enumerate(zip(ours, theirs, strict=True)):
            assert_holds_all_of(*pair, f"{path}[{at}]")
    else:
        assert ours == theirs, path


@pytest.mark.slow
def test_every_offered_name_argument_and_flag_is_still_offered():
    ours = set(offered.offered())
    assert [line for line in PINNED if line not in ours] == []


def test_the_pinned_list_is_what_the_release_offers(released):
    listed = finish(start(offered.__file__, program=released.python))
    assert listed.stdout.splitlines() == PINNED


def test_the_pettingzoo_environment_keeps_its_names_and_its_numbering():
    need(sys.version_info < (3, 15), "PettingZoo, which does not install on Python 3.15")
    from mantis_p2p.pettingzoo import Encoding, env, raw_env

    assert isinstance(env(3).unwrapped, raw_env)
    sizes = [(len(each.actions), len(each.highs)) for each in (Encoding(2), Encoding(3))]
    assert sizes == [(122, 852), (124, 984)]


@pytest.mark.parametrize(
    ("bot", "flags"),
    [
        ("{}/walker.py", ("--games", 6, "--players", 3)),
        ("{}/suspicious.py", ("--games", 6)),
        ("{}/searcher.py", ("--games", 1, "--pack", BRIEF)),
        ("exec:node '{}/fighter.js'", ("--games", 3)),
        ("random", ("--games", 6, "--pack", "{}/blackout.toml")),
    ],
)
def test_a_released_example_plays_the_same_games_in_our_arena(released, bot, flags):
    need("node" not in bot or shutil.which("node"), "Node.js")
    words = [str(word).format(released.source / "examples") for word in (bot, "random", *flags)]
    command = ("arena", *words, "--json", "--jobs", 1)
    theirs = result_of(mantis(*command, program=released.mantis))
    del theirs["seconds"]
    assert_holds_all_of(result_of(mantis(*command)), theirs)


def test_the_released_script_joins_a_table_and_the_released_audit_reads_its_log(released, table):
    examples = released.source / "examples"
    with start("bot", "random", *table, "--pack", BRIEF, "--protocol", 1, "--json") as other:
        script = finish(start(examples / "join_table.py", *table[1:], program=[sys.executable]))
        result = result_of(finish(other))
    assert f"the winner is: {result['outcome']}\nfair: " in script.stdout
    audit = finish(start(examples / "audit_by_hand.py", result["log"], program=released.python))
    assert audit.returncode == 0, audit


@pytest.mark.parametrize("page", ["bots.md", "bot-reference.md"])
def test_the_python_in_the_released_docs_runs(released, page, tmp_path):
    text = (released.source / "docs" / page).read_text(encoding="utf-8")
    blocks = re.findall(r"```python\n((?:from|import).*?)```", text, re.S)
    assert blocks
    for number, block in enumerate(blocks):
        path = tmp_path / f"block_{number}.py"
        path.write_text(block, encoding="utf-8")
        if "(Bot):" in block:
            assert result_of(mantis("arena", path, "--games", 1, "--pack", BRIEF, "--json"))
        else:
            assert finish(start(path, program=[sys.executable])).returncode == 0


@pytest.mark.parametrize(
    "command",
    [("cards",), ("verify", V1 / "two-players.mantis"), ("verify", V1 / "unfinished-cut.mantis")],
    ids=["cards", "fair", "unfinished"],
)
def test_json_and_exit_codes_are_the_releases(released, command):
    theirs, ours = (mantis(*command, "--json", program=p) for p in (released.mantis, MANTIS))
    assert ours.returncode == theirs.returncode
    assert_holds_all_of(json.loads(ours.stdout), json.loads(theirs.stdout))


@pytest.mark.parametrize("first", ["released", "ours"])
def test_a_released_laptop_shares_a_locked_table_with_ours(released, table, first):
    programs = {"released": released.mantis, "ours": MANTIS}
    command = ("bot", "random", *table, "--code", "velvet lamp", "--json")
    with start(*command, "--pack", BRIEF, program=programs.pop(first)) as early:
        assert "Waiting for players" in early.stderr.readline()
        late = result_of(mantis(*command, "--name", "Late", program=programs.popitem()[1]))
        results = [result_of(finish(early)), late]
    theirs, ours = results if first == "released" else results[::-1]
    assert ours.keys() >= theirs.keys()
    assert [(result["verdict"], result["head"]) for result in results] == [
        ("fair", ours["head"])
    ] * 2
    assert result_of(mantis("verify", ours["log"], "--json", program=released.mantis))

"""Each example runs, and so does each piece of Python in the pages for bot authors."""

import asyncio
import re
import secrets
import shlex
import shutil
import sys
from pathlib import Path
from random import Random

import pytest

from mantis_p2p import play
from mantis_p2p.bots import load, play_game, play_out
from mantis_p2p.bots.bot import RandomBot
from mantis_p2p.bots.observation import DECISIONS
from tests.bots.authors import BRIEF, PATIENCE, finish, mantis, result_of, start
from tests.bots.test_runner import Listener
from tests.needs import need
from tests.rules.scene import PLAIN, Scene

ROOT = Path(__file__).parents[1]
EXAMPLES = ROOT / "examples"


def arena(*words):
    return result_of(mantis("arena", *words, "--json", "--jobs", 1))


@pytest.mark.slow
def test_the_ten_line_bot_plays():
    assert len((EXAMPLES / "walker.py").read_text(encoding="utf-8").splitlines()) == 10
    assert arena(EXAMPLES / "walker.py", "--games", 20, "--players", 3)["games"] == 20


@pytest.mark.slow
def test_the_suspicious_bot_plays():
    assert arena(EXAMPLES / "suspicious.py", "--games", 10, "--players", 3)["games"] == 10


def test_the_suspicious_bot_accuses_whoever_attacks_it(monkeypatch):
    class Attacker(Listener):
        def decide(self, view, decision):
            liked = [o for o in decision.options if o.seat == 1 or o.card is PLAIN.card("Knife")]
            return (liked or decision.options)[0]

    monkeypatch.setattr(sys, "path", sys.path[:])
    bots = [Attacker(), load(str(EXAMPLES / "suspicious.py"))]
    play_out(Scene("Knife Knife Knife").game, bots, Random(0))
    assert ("seat 1", "I have my eye on you, seat 0.") in bots[0].chat


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.slow
def test_the_search_bot_plays(players):
    pack = ("--pack", BRIEF) if players == 3 else ()
    report = arena(EXAMPLES / "searcher.py", "random", "--games", 1, "--players", players, *pack)
    assert report["games"] == 1


@pytest.mark.parametrize(
    "name", ["fighter.js", pytest.param("lookahead.js", marks=pytest.mark.slow)]
)
def test_the_javascript_bots_play(name):
    need(shutil.which("node"), "Node.js")
    bot = "exec:" + shlex.join(["node", str(EXAMPLES / name)])
    assert arena(bot, "random", "--games", 2)["games"] == 2


@pytest.mark.slow
def test_the_script_joins_a_table_and_verifies_its_game():
    table, loopback = f"test {secrets.token_hex(6)}", ("--interface", "127.0.0.1")
    with start("bot", "random", "--table", table, *loopback, "--pack", BRIEF, "--json") as other:
        try:
            done = finish(
                start(EXAMPLES / "join_table.py", table, *loopback, program=[sys.executable])
            )
            assert done.returncode == 0
            assert f"the winner is: {result_of(finish(other))['outcome']}\nfair: " in done.stdout
        finally:
            other.kill()


@pytest.mark.parametrize("players", [2, 3])
def test_the_variant_pack_plays(players):
    flags = ("--pack", EXAMPLES / "blackout.toml", "--players", players, "--games", 4)
    assert "Blind Shot" in [card["name"] for card in arena("steady", *flags)["cards"]]


@pytest.mark.parametrize("page", ["bots.md", "bot-reference.md"])
@pytest.mark.slow
def test_the_python_in_the_docs_runs(page, tmp_path):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    blocks = [
        b
        for b in re.findall(r"```python\n(.*?)```", text, re.S)
        if b.startswith(("from", "import"))
    ]
    assert blocks
    for number, block in enumerate(blocks):
        path = tmp_path / f"block_{number}.py"
        path.write_text(block, encoding="utf-8")
        if "(Bot):" in block:
            assert arena(path, "--games", 2, "--pack", BRIEF)["games"] == 2
        else:
            assert finish(start(path, program=[sys.executable])).returncode == 0


async def test_the_script_in_the_reference_makes_its_own_moves_at_a_table():
    page, names = (ROOT / "docs/bot-reference.md").read_text(encoding="utf-8"), {}
    exec(re.findall(r"```python\n(.*?)```", page, re.S)[-1], names)
    seat = {"table": f"test {secrets.token_hex(6)}", "interface": "127.0.0.1", "pack": BRIEF}
    async with asyncio.timeout(PATIENCE):
        ends = await asyncio.gather(names["main"](**seat), play("random", **seat))
    assert [(end.result.verdict, end.result.head) for end in ends] == [
        ("fair", ends[0].result.head)
    ] * 2


def test_the_reference_lists_every_kind_of_decision_and_happening():
    page = (ROOT / "docs/bot-reference.md").read_text(encoding="utf-8")
    rules = "".join(p.read_text(encoding="utf-8") for p in ROOT.glob("mantis_p2p/rules/*.py"))
    told = set(re.findall(r'\.tell\("(\w+[a-z])"', rules))
    for seed in range(10):
        told |= {
            h.kind for h in play_game([RandomBot(), RandomBot()], PLAIN, seed).state.happenings
        }
    for heading, kinds in (("Decisions", set(DECISIONS)), ("Happenings", told)):
        table = page.partition(f"## {heading}")[2].partition("\n## ")[0]
        first_cells = " ".join(re.findall(r"^\| (.*?) \|", table, re.M))
        assert kinds <= set(re.findall(r"`(\w+)`", first_cells))

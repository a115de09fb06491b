"""Two versions of a bot, each beside its own brain.py, in one process."""

import sys
from importlib import import_module

import pytest

from mantis_p2p.bots import BotError, load, play_game
from mantis_p2p.bots.loading import forget_bots
from tests.bots.authors import BRIEF_PACK, write

BOT = """
    import importlib, pathlib, pickle, sys
    from mantis_p2p import Bot
    {top}
    class Mine(Bot):
        seen = ()
        def hear(self, view, happening):
            self.look()
        def decide(self, view, decision):
            self.look()
            return decision.options[0]
        def look(self):
            {late}
            self.seen += (brain.WHO,)
"""
WAYS = {
    "at the top": ("import brain", ""),
    "late": ("", "import brain"),
    "by name": ("", "brain = importlib.import_module('brain')"),
    "through a helper": ("from helper import brain", ""),
    "by pickle": ("", r"brain = pickle.loads(b'cbrain\nModel\n.')"),
    "from a package": ("", "from package import brain"),
    "from a bare folder": ("", "import bare.brain as brain"),
    "from its own path": (
        "sys.path.insert(0, str(pathlib.Path(__file__).with_name('bare')))",
        "import brain",
    ),
}


@pytest.fixture(autouse=True)
def _versions(tmp_path, monkeypatch):
    forget_bots()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    for who in ("old", "new"):
        for folder in (tmp_path / who / name for name in (".", "package", "bare")):
            folder.mkdir()
            write(folder / "brain.py", f"WHO = {who!r}\nclass Model: WHO = WHO")
        write(tmp_path / who / "package/__init__.py", "")
        write(tmp_path / who / "helper.py", "import brain")
        write(tmp_path / who / "bot.py", BOT.format(top="import brain", late=""))
    yield
    forget_bots()
    sys.modules.pop("brain", None)


def brains(*specs):
    play_game(bots := list(map(load, specs)), BRIEF_PACK)
    return [set(bot.seen) for bot in bots]


@pytest.mark.parametrize("cwd_is_old", [False, True])
@pytest.mark.parametrize(("top", "late"), WAYS.values(), ids=WAYS)
def test_each_gets_its_own_however_it_imports_it(tmp_path, top, late, cwd_is_old):
    if cwd_is_old:
        sys.path.insert(0, str(tmp_path / "old"))  # as under `python -m`
    for who in ("old", "new"):
        write(tmp_path / who / "bot.py", BOT.format(top=top, late=late))
    assert brains("old/bot.py", "new/bot.py", "old/bot.py") == [{"old"}, {"new"}, {"old"}]


def test_a_missing_module_is_not_borrowed_from_the_other(tmp_path):
    (tmp_path / "new/brain.py").unlink()
    with pytest.raises(BotError, match="No module named 'brain'"):
        brains("old/bot.py", "new/bot.py")


def test_a_script_shares_its_module_with_the_bot_beside_it_and_with_no_other(tmp_path):
    sys.path.insert(0, str(tmp_path / "old"))
    (brain := import_module("brain")).WHO = "tuned"
    assert brains("old/bot.py", "new/bot.py") == [{"tuned"}, {"new"}]
    assert import_module("brain") is brain


def test_a_bot_named_as_a_module_gets_that_of_the_working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path / "new")
    assert brains("../old/bot.py", "bot:Mine") == [{"old"}, {"new"}]


def test_a_bot_can_load_its_earlier_version(tmp_path):
    top = "from mantis_p2p.bots import load; OLD = load('old/bot.py'); import brain"
    write(
        tmp_path / "new/bot.py", BOT.format(top=top, late="OLD.look(); self.seen += OLD.seen[-1:]")
    )
    assert brains("new/bot.py", "old/bot.py") == [{"old", "new"}, {"old"}]


def test_a_neighbour_shadows_no_installed_module(tmp_path, monkeypatch):
    for name in ("colorsys", "tomli_w"):
        monkeypatch.delitem(sys.modules, name, raising=False)
        write(tmp_path / f"old/{name}.py", "1 / 0")
    write(tmp_path / "old/bot.py", BOT.format(top="import brain, colorsys, tomli_w", late=""))
    assert brains("old/bot.py", "new/bot.py") == [{"old"}, {"new"}]


def test_outside_the_runner_every_folder_can_be_imported_from(tmp_path):
    """As at a script's table, whose bots run on threads of their own."""
    for who in ("old", "new"):
        write(tmp_path / who / f"only_{who}.py", f"WHO = {who!r}")
        late = f"import only_{who}; self.seen += (only_{who}.WHO,)"
        write(tmp_path / who / "bot.py", BOT.format(top="import brain", late=late))
    bots = [load("old/bot.py"), load("new/bot.py")]
    for bot in bots * 2:
        bot.look()
    assert [set(bot.seen) for bot in bots] == brains("old/bot.py", "new/bot.py")
    assert [set(bot.seen) for bot in bots] == [{"old"}, {"new"}]

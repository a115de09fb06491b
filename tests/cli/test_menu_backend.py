"""The main menu and the table loop, with other players on real links."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from mantis_p2p.cli.menu_backend import TablesAndSaves
from mantis_p2p.cli.table_loop import TableLoop
from mantis_p2p.session import limits
from mantis_p2p.session.options import Options
from mantis_p2p.storage.data_folder import DataFolder
from mantis_p2p.ui.frontend import NextStep
from mantis_p2p.ui.main_menu import ListedTable, MainMenu, TableList
from tests.cli.frontends import Scripted
from tests.session.seats import SHORT_PACK, assert_fair, play, sees

pytestmark = pytest.mark.slow
ANN = Options(name="Ann", interface="127.0.0.1", pack=SHORT_PACK)


async def ann_has_left(room, monkeypatch, **options):
    """Returns Bob, who waits for her. Her data folder is the one that the menu uses."""
    monkeypatch.setenv("MANTIS_HOME", str(room.folder / "Ann"))
    ann, bob = await room.dealt("Ann", "Bob", **options)
    await ann.leave()
    return bob


async def menu(*answers):
    frontend = Scripted("Unfinished games", "Bob", *answers, None)
    await MainMenu(frontend, TablesAndSaves(frontend, TableLoop(), ANN)).run()
    assert not frontend.answers
    return frontend


async def test_ones_own_interrupted_game_is_listed_to_resume_and_another_to_watch(
    room, monkeypatch
):
    bob = await ann_has_left(room, monkeypatch, code="lamp")
    ours = ListedTable(bob.snapshot.table, ("Bob", "Ann"), 2, locked=True, playing=True)
    listed = []

    class Listing(TablesAndSaves):
        @asynccontextmanager
        async def nearby(self):
            async def lists():
                yield TableList([ours, ours._replace(name="attic", players=("Cy", "Di"))], ())

            yield lists()

    class Looking(Scripted):
        async def choose(self, menu, updates=None):
            listed.extend((item.label, item.detail) for item in menu.items[-2:])

    await MainMenu(Looking(), Listing(Looking(), TableLoop(), ANN)).run()
    assert listed == [
        (f"Resume: {ours.name}", "2/2 · Bob, Ann"),
        ("Watch: attic", "2/2 · needs a code · Cy, Di"),
    ]


async def test_giving_up_for_good_reaches_a_player_who_waits(room, monkeypatch):
    bob = await ann_has_left(room, monkeypatch)
    (told,) = (await menu("Give up for good")).told
    assert "You have given the game up" in told
    assert (await sees(bob, lambda now: now.result)).result.verdict == "unfinished"
    assert DataFolder().unfinished() == []


async def test_giving_up_for_good_names_a_player_who_is_not_there(room, monkeypatch):
    monkeypatch.setattr(limits, "FIND", 0.1)
    await (await ann_has_left(room, monkeypatch)).leave()
    assert "Could not reach Bob" in (await menu("Give up for good")).told[-1]


async def test_a_rematch_at_a_locked_table_that_was_resumed_asks_for_the_code(room, monkeypatch):
    bob = await ann_has_left(room, monkeypatch, code="lamp")

    async def bob_plays_twice():
        await play(bob)
        return await play(room.keep(await bob.rematch()))

    ann = menu("Resume", NextStep.REMATCH, "lamp", NextStep.DONE)
    frontend, last = await asyncio.gather(ann, bob_plays_twice())
    assert frontend.asked == ["What is the table's code?"]
    assert frontend.seats[1].options.code == "lamp"
    assert_fair(frontend.seats[1].snapshot, last)


async def test_without_the_code_there_is_no_rematch(room, monkeypatch):
    bob = await ann_has_left(room, monkeypatch, code="lamp")
    frontend, _last = await asyncio.gather(menu("Resume", NextStep.REMATCH, " "), play(bob))
    assert (len(frontend.asked), len(frontend.seats)) == (1, 1)

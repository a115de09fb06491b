"""Promise 2: what a release stored opens whole."""

import json
import subprocess

import pytest

from mantis_p2p import play, verify
from mantis_p2p.net import Home
from tests.bots.authors import BRIEF, BRIEF_PACK, finish, mantis, result_of, start

PLAY_HALF_A_GAME = """
import asyncio, json, sys
from random import Random
from mantis_p2p import Draft, join

async def play(seat, rng=Random(1)):
    now = seat.snapshot
    while not (now.view and now.view.ask and now.view.turn == 2):
        if now.phase.value == "confirming":
            seat.confirm()
        elif now.asked:
            draft, move = Draft(now.view), None
            while move is None:
                move = draft.choose(rng.choice(draft.decision.options))
            seat.submit(move)
        now = await seat.changed(now)

async def main(options):
    async with join(**options) as place:
        await asyncio.gather(play(place), *(play(bot.sitting) for bot in place.bots))
        place.say("back soon")
        while not any(line.speaker.is_me for line in place.snapshot.chat):
            await place.changed(place.snapshot)
        now = place.snapshot
        print(json.dumps([now.check_words, now.view.role, [p.fingerprint for p in now.players]]))

asyncio.run(main(json.loads(sys.argv[1])))
"""


def half_a_game(python, **options):
    options |= {"pack": str(BRIEF), "is_bot": True}
    return start("-c", PLAY_HALF_A_GAME, json.dumps(options), program=python)


def assert_finished(last, before):
    assert [list(last.check_words), last.view.role, [p.fingerprint for p in last.players]] == before
    assert "back soon" in [line.text for line in last.chat]
    assert verify(last.result.log).verdict == "fair"


async def test_a_half_played_game_against_bots_goes_on(released):
    before = result_of(finish(half_a_game(released.python, name="Ann", bots=["random"] * 2)))
    (saved,) = Home().unfinished()
    assert (saved.name, saved.bots, saved.offline) == ("Ann", ("random",) * 2, True)
    assert_finished(await play("random", name="Ann", bots=saved.bots, pack=BRIEF_PACK), before)


async def test_a_half_played_game_goes_on_when_only_one_laptop_has_updated(released, table):
    seat = {"table": table[1], "interface": table[3], "code": "lamp"}
    halves = [half_a_game(released.python, name=name, **seat) for name in ("Ann", "Bob")]
    before, _bobs = (result_of(finish(half)) for half in halves)
    command = ("bot", "random", *table, "--name", "Bob", "--code", "lamp", "--json")
    with start(*command, program=released.mantis) as bob:
        last = await play("random", name="Ann", **seat)
        assert result_of(finish(bob))["head"] == last.result.head
    assert_finished(last, before)


def test_a_released_save_can_be_given_up_through_the_offered_class(released):
    result_of(finish(half_a_game(released.python, name="Ann", bots=["random"])))
    home = Home()
    home.discard(*home.unfinished())
    assert (home.unfinished(), [game.verdict for game in home.past()]) == ([], ["unfinished"])


def test_a_released_log_is_listed_verified_replayed_and_reported(released, tmp_path):
    game = "asyncio.run(mantis_p2p.play('steady', bots='steady'))"
    script = f"import asyncio, mantis_p2p; print({game}.result.head)"
    head = finish(start("-c", script, program=released.python)).stdout.strip()
    (past,) = Home().past()
    page = tmp_path / "report.html"
    result = result_of(mantis("verify", past.log, "--json", "--html", page))
    assert (past.verdict, result["verdict"], result["head"]) == ("fair", "fair", head)
    assert head in page.read_text(encoding="utf-8")
    replay = mantis("replay", past.log, stdin=subprocess.DEVNULL)
    assert replay.returncode == 0 and "Unseen events" in replay.stdout


@pytest.mark.parametrize("pack", [None, "examples/blackout.toml"])
def test_a_released_pack_keeps_its_hash(released, tmp_path, pack):
    exported = tmp_path / "pack.toml"
    flags = ("--pack", released.source / pack) if pack else ()
    theirs = mantis("cards", *flags, "--export", exported, "--json", program=released.mantis)
    ours = mantis("cards", "--pack", exported, "--json")
    assert result_of(ours)["pack"] == result_of(theirs)["pack"]

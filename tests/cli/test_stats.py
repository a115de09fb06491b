"""Past games and the record, as `mantis stats` and the main menu give them."""

import asyncio
import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from mantis_p2p.cli.main import main
from mantis_p2p.stats import GameDetails, Opponent, PlayedGame, Stats
from mantis_p2p.storage import game_details
from mantis_p2p.storage.data_folder import DataFolder
from mantis_p2p.ui.text import width
from mantis_p2p.ui.wording import stats as wording
from tests.session.seats import play, sees
from tests.ui.learner import learnt

RELEASED = Path(__file__).parents[1] / "vectors/v1/home"


@pytest.fixture
def released():
    """The log in a data folder that the release wrote."""
    shutil.copytree(RELEASED, DataFolder().path)
    return DataFolder().past()[0].log


def printed(capsys, *flags):
    assert main(["stats", *flags]) == 0
    return capsys.readouterr().out


def players(capsys):
    return json.loads(printed(capsys, "--json"))["players"]


def game(outcome, role, *opponents, name="Ann", **details):
    verdict = "fair" if outcome else "unfinished"
    log = Path(f"{outcome}-{role}")
    return PlayedGame(log, 0, name, verdict, outcome, role, GameDetails(opponents, 9, **details))


def test_no_games_is_no_error(capsys):
    assert players(capsys) == []
    assert "not finished a game" in printed(capsys)


def test_a_released_game_is_counted_and_its_log_is_checked_only_once(released, capsys, monkeypatch):
    (record,) = players(capsys)
    assert (record["name"], record["games"], record["roles"]["assassin"]["won"]) == ("Žofie", 1, 1)
    (bot,) = record["opponents"]
    assert (bot["name"], bot["own_bot"], bot["won"], bot["they_won"]) == ("random", True, 1, 0)
    monkeypatch.setattr(game_details, "audit", None)
    assert players(capsys) == [record]
    for stored in (RELEASED / "logs").iterdir():
        assert released.with_name(stored.name).read_bytes() == stored.read_bytes()


@pytest.mark.parametrize("junk", [b"", b"\x91\x01", b"\xff" * 99])
def test_damaged_details_are_made_again(released, capsys, junk):
    before = players(capsys)
    released.with_suffix(".details").write_bytes(junk)
    assert players(capsys) == before


def test_a_game_whose_log_is_damaged_still_counts_in_the_total(released, capsys):
    players(capsys)
    released.write_bytes(b"not a log")
    (record,) = players(capsys)
    assert (record["games"], record["won"], record["opponents"]) == (1, 1, [])


@pytest.mark.parametrize(("language", "words"), [("en", "wins: you 1"), ("cs", "výhry: ty 1")])
def test_the_printout_fits_80_columns(released, capsys, language, words):
    text = printed(capsys, "--lang", language)
    assert words in text and max(map(width, text.splitlines())) < 80


def test_a_name_that_never_played_is_told_which_did(released, capsys):
    assert main(["stats", "--name", "Zofie"]) == 2
    assert "Žofie" in capsys.readouterr().err


@pytest.mark.slow
async def test_both_laptops_count_a_game_and_a_game_given_up(room):
    ann, bob = await room.dealt("Ann", "Bob")
    last, _bobs = await asyncio.gather(play(ann), play(bob))
    ann, bob = map(room.keep, await asyncio.gather(ann.rematch(), bob.rematch()))
    for seat in (ann, bob):
        await sees(seat, lambda now: now.phase.value == "confirming")
        seat.confirm()
    await sees(bob, lambda now: now.view and now.view.role)
    await bob.give_up()
    await sees(ann, lambda now: now.result)
    await ann.leave()
    past = {
        name: [*map(game_details.played, DataFolder(room.folder / name).past())]
        for name in ("Ann", "Bob")
    }
    (hers,), (his,) = (Stats.of(name, games).opponents for name, games in past.items())
    assert {hers.opponent.fingerprint, his.opponent.fingerprint} == {
        player.fingerprint for player in last.players
    }
    assert (hers.tally.games, hers.they_gave_up, hers.tally.gave_up) == (2, 1, 0)
    assert (his.tally.games, his.they_gave_up, his.tally.gave_up) == (2, 0, 1)
    assert (hers.they_won, his.they_won) == (his.tally.won, hers.tally.won)
    assert "Bob gives up" in wording.game_facts(past["Ann"][0])
    assert past["Ann"][1].details.turns == last.view.turn


@pytest.mark.slow
@pytest.mark.parametrize(
    ("whose_move", "closed", "ending"),
    [
        ("the closer's", "at once", "others_gave_up"),
        ("the other's", "later", "others_gave_up"),
        ("the closer's", "later", "gave_up"),
        ("the other's", "with both there", "gave_up"),
    ],
)
async def test_closing_a_game_that_another_has_left_is_not_giving_up(
    room, whose_move, closed, ending
):
    seats = await room.dealt("Ann", "Bob")
    for seat in seats:
        await sees(seat, lambda now: now.view.ask and now.waiting_for == now.view.ask.seats)
    closer, other = sorted(seats, key=lambda s: s.snapshot.asked != (whose_move == "the closer's"))
    folder = DataFolder(room.folder / closer.options.name)
    if closed != "with both there":
        await other.leave()
        await sees(closer, lambda now: any(player.away for player in now.players))
    if closed == "later":
        await closer.leave()
        closer = await room.sit(closer.options.name)
    await closer.give_up()
    (past,) = map(game_details.played, folder.past())
    assert past.ending == ending
    record = Stats.of(past.name, [past])
    is_theirs = ending == "others_gave_up"
    assert record.summary()["opponents"][0]["they_vanished"] == is_theirs
    assert ("they vanished 1" in wording.opponents(record)[0][1]) == is_theirs
    assert (f"{other.options.name} vanishes" in wording.game_facts(past)) == is_theirs


def test_opponents_go_by_key_and_own_bots_by_what_they_are():
    bob, renamed, namesake = Opponent("Bob", "aaaa"), Opponent("Rob", "aaaa"), Opponent("Bob", "bb")
    steady, second = Opponent("Vi", "k1", "steady"), Opponent("Lou", "k2", "steady", won=True)
    past = [
        game("witnesses", "witness", bob._replace(won=True)),
        game("assassin", "assassin", renamed),
        game(None, "witness", bob._replace(awaited=True), gave_up=True),
        game("draw", "witness", namesake),
        game("assassin", "witness", steady, second),
        game("nobody", "witness", Opponent("Vi", "k1", "detective")),
        game("assassin", "assassin", steady, practice=True),
        game("witnesses", "witness", bob, name="Cy"),
    ]
    stats = Stats.of("Ann", past)
    assert (stats.total, stats.practice.won) == ((6, 2, 2, 1, 1, 0, 0), 1)
    assert wording.opponents(stats) == [
        ("Bob (aaaa)", "3 games · wins: you 2, they 1 · you gave up 1 (1 while waiting for them)"),
        ("Bob (bb)", "1 game · wins: you 0, they 0 · drawn 1"),
        ("steady (bot)", "1 game · wins: you 0, they 1"),
        ("detective (bot)", "1 game · wins: you 0, they 0"),
    ]


def test_a_past_game_names_the_blow_that_killed_and_not_the_strike_back():
    snapshot = learnt()
    result = replace(snapshot.result, players=snapshot.players, state=snapshot.view.state)
    told = game("witnesses", "witness", deaths=tuple(game_details.deaths(result)))
    assert wording.game_facts(told) == "a win · Witness · 9 turns · Sal dies: The Favour (Ada)"

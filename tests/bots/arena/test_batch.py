from collections import Counter
from itertools import count
from types import SimpleNamespace

import pytest

from mantis_p2p.bots.arena import workers
from mantis_p2p.bots.arena.batch import play_batch
from mantis_p2p.bots.arena.debugging import play_here
from mantis_p2p.bots.arena.plan import ArenaPlan
from mantis_p2p.bots.arena.tally import Match, Tally, roles_in
from mantis_p2p.bots.arena.workers import on_cores
from mantis_p2p.bots.loading import BotFactory
from mantis_p2p.rules import Game, default_pack
from mantis_p2p.storage.arena_games import decode
from tests.bots.authors import BRIEF_PACK, exec_spec, write, write_bot
from tests.rules.scene import PLAIN, Scene


def plan(*specs, players=2, pack=PLAIN, seed=0, **more):
    return ArenaPlan(tuple(map(BotFactory.read, specs)), players, seed, pack.encoded, **more)


def dealt(run, seating):
    return Game.new(PLAIN, run.players, run.shuffler(seating), seating.first)


def saved(*specs, **more):
    played = play_batch(plan(*specs, pack=BRIEF_PACK, save=True, **more), range(1))
    return decode(played.files["game-1.arena"])


@pytest.mark.parametrize(("bots", "players"), [(1, 3), (2, 2), (2, 3), (3, 3), (4, 2)])
def test_each_bot_has_each_seat_equally_often_and_none_is_left_out_needlessly(bots, players):
    lineups = [lineup for lineup, _seat in plan(*["random"] * bots, players=players).lineups]
    seats = Counter(place for lineup in lineups for place in enumerate(lineup))
    assert (len(seats), len(set(seats.values()))) == (bots * players, 1)
    assert {len(set(lineup)) for lineup in lineups} == {min(bots, players)}


@pytest.mark.slow
def test_a_game_is_the_same_in_any_batch_even_for_a_bot_that_uses_the_module_random(tmp_path):
    path = write_bot(
        tmp_path / "dice.py", "import random", "return random.choice(decision.options)"
    )
    run, parts = plan(path, "random"), Tally()
    for numbers in (range(7, 12), range(1, 7), range(1)):
        parts.add(play_batch(run, numbers).tally)
    assert parts == play_batch(run, range(12)).tally
    assert parts != play_batch(plan(path, "random", seed=1), range(12)).tally


@pytest.mark.parametrize(("seconds", "sizes"), [(0.001, [1, 10, 3]), (60, [1] * 14)])
def test_one_job_plays_quick_games_in_few_batches_and_reports_each_slow_one(
    monkeypatch, seconds, sizes
):
    monkeypatch.setattr(workers, "time", SimpleNamespace(perf_counter=count(0, seconds).__next__))
    run, whole = plan("random"), Tally()
    batches = list(on_cores(run, 14, 1))
    for played in batches:
        whole.add(played.tally)
    assert [played.tally.games for played in batches] == sizes
    assert whole == play_batch(run, range(14)).tally


def test_the_tally_credits_a_win_to_the_bot_its_role_and_the_cards_that_it_played():
    scene = Scene("Gun", "Knife", assassin=1, wounds=[7, 0])
    scene.do("main_play", "", "play Knife").do("target", "seat0").until(None)
    tally = Tally()
    tally.count(scene.game, (5, 2))
    assert tally.matches == {Match(2, (5,), "assassin"): 1}
    assert tally.seats == {(5, "witness"): 1, (2, "assassin"): 1}
    assert +tally.wins == {(2, "assassin"): 1}
    tally.count_cards(scene.game)
    drawn = {PLAIN.cards[face].name for face in tally.drawn_in}
    assert drawn == {"Gun", "Knife", "Blank", "Favour"}
    knife = PLAIN.card("Knife").face
    assert tally.played_in == {knife: 1}
    assert tally.played_by == tally.won_by == {(knife, "assassin"): 1}
    tally.count_hands(scene.game)
    assert (tally.held_by[knife, "assassin"], tally.held_by[knife, "witness"]) == (1, 0)


def test_the_median_is_the_lower_of_the_middle_two():
    assert Tally(turns=Counter([9, 1, 5])).median_turns == 5
    assert Tally(turns=Counter([9, 1, 5, 7])).median_turns == 5


@pytest.mark.slow
def test_a_bot_that_spins_is_named_with_its_line_and_game(tmp_path):
    path = write_bot(tmp_path / "spin.py", "while decision.kind == 'brief': pass")
    told = next(on_cores(plan(path, pack=BRIEF_PACK, seed=4, time_limit=1), 3, 1)).failure
    assert told.startswith(f'{path}:4: The bot {path} failed at the decision "brief" of turn 1.')
    assert told.endswith("(game 1 of --seed 4)")


@pytest.mark.parametrize("role", ["witness", "assassin"])
@pytest.mark.parametrize(("bots", "players"), [(2, 2), (2, 3), (4, 3)])
def test_a_role_is_the_first_bots_in_one_seat_which_goes_round(role, bots, players):
    run, places, others = plan(*["random"] * bots, players=players, role=role), Counter(), 0
    for number in range(216):
        (seating,) = run.seatings(number)
        roles = roles_in(dealt(run, seating))
        assert (seating.lineup.count(0), roles[seating.lineup.index(0)]) == (1, role)
        places[seating.tested, seating.first] += 1
        others += role == "witness" and "assassin" in roles
    assert (len(places), len(set(places.values()))) == (players**2, 1)
    if role == "witness":  # the other cards are one assassin, and a witness for each other seat
        assert others == pytest.approx(216 * (players - 1) / players, abs=22)


@pytest.mark.parametrize("players", [2, 3])
def test_paired_games_have_the_same_cards_seat_and_opponent(players):
    run, deals = plan(*["random"] * 3, players=players, paired=True), []
    for number in range(6):
        one, two = run.seatings(number)
        assert (one.tested, one.first) == (two.tested, two.first)
        assert (one.lineup[one.tested], two.lineup[one.tested]) == (0, 1)
        assert one.lineup.count(2) == two.lineup.count(2) == players - 1
        assert dealt(run, one).faces == dealt(run, two).faces not in deals
        deals.append(dealt(run, one).faces)


def test_a_bot_never_differs_from_its_own_copy():
    tally = play_batch(plan("random", "random", "random", paired=True), range(30)).tally
    assert (tally.games, tally.better, tally.worse) == (60, {}, {})
    assert tally.wins[0, "witness"] == tally.wins[1, "witness"] > 0


@pytest.mark.parametrize(
    ("specs", "labels"),
    [
        (["old/bot.py", "new/bot.py"], ["old/bot.py", "new/bot.py"]),
        (["steady", "steady"], ["steady", "steady #2"]),
        (
            ["/home/ada/bots/v2/bot.py", "exec:node bots/b.js -d 3"],
            ["bots/v2/bot.py", "bots/b.js -d 3"],
        ),
        ([r"C:\long-long-name-1\b.py", r"C:\long-long-name-2\b.py"], ["b.py", "b.py #2"]),
        (["x" * 99 + ".py"], ["…" + "x" * 12 + ".py"]),
    ],
)
def test_labels_are_short_and_differ(specs, labels):
    assert ArenaPlan(tuple(map(BotFactory, specs)), 2, 0, b"").labels == labels


def test_a_saved_game_is_the_one_that_is_played_without_saving():
    runs = [plan("steady", "random", players=3, pack=default_pack(), save=s) for s in (False, True)]
    ((_seating, game),) = play_here(runs[0], 4)[1]
    kept = decode(play_batch(runs[1], range(3, 5)).files["game-5.arena"])
    *_, end = kept.record.steps()
    assert (end.state.happenings, end.faces) == (game.state.happenings, game.faces)
    assert len(set(kept.names)) == 3


def test_a_note_is_tied_to_its_step_seat_decision_and_choice(tmp_path):
    lines = ["self.note((view.seat, view.turn, decision.kind))", "self.say(view.seat)"]
    game = saved(write_bot(tmp_path / "noting.py", *lines), "random")
    steps = list(game.record.steps())
    for note in game.notes:
        before = steps[note.step - 1]
        assert note.text.startswith(f"({note.seat}, {before.state.turn}, ")
        assert note.decision in note.text and note.seat in before.ask.seats
    assert {("move", "forward"), ("play", "card Coin")} <= {note[2:4] for note in game.notes}
    assert [line[:2] for line in game.chat] == [note[:2] for note in game.notes]


def test_notes_are_kept_only_when_games_are(tmp_path):
    path = write_bot(tmp_path / "bot.py", "self.note('lost')", "assert self.keeps_notes")
    assert saved(path).failure is None
    assert "AssertionError" in play_batch(plan(path), range(1)).failure


def test_a_program_attaches_notes_too(tmp_path):
    text = """
        import sys
        for line in sys.stdin:
            if '"decide"' in line:
                print('{"note": "alone"}\\n{"note": "beside", "choose": 0}', flush=True)
    """
    notes = saved(exec_spec(write(tmp_path / "bot.py", text)), "random").notes
    assert [(note.decision, note.text) for note in notes[:2]] == [
        ("character", "alone"),
        ("character", "beside"),
    ]


@pytest.mark.parametrize("fault", ["1 / 0", "return None"])
def test_a_game_that_fails_is_kept_up_to_there_with_the_last_note(tmp_path, fault):
    lines = ["if decision.kind == 'main_play':", " self.note('here goes')", f" {fault}"]
    game = saved(write_bot(tmp_path / "bad.py", *lines), "random")
    *_, end = game.record.steps()
    assert (end.ask.kind, end.state.turn, "bad.py failed" in game.failure) == ("main_play", 1, True)
    assert game.notes[-1][::2] == (len(game.record.moves) + 1, "main_play", "here goes")


def test_a_worker_that_outlives_a_run_sees_an_edited_module(tmp_path):
    path = write_bot(tmp_path / "bot.py", "import edited_brain", "1 / edited_brain.N")
    write(tmp_path / "edited_brain.py", "N = 0")
    assert "ZeroDivisionError" in play_batch(plan(path), range(1)).failure
    write(tmp_path / "edited_brain.py", "N = 10")
    assert play_batch(plan(path), range(1)).failure is None

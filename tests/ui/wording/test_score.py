from dataclasses import replace

from mantis_p2p.seat import Phase, Player, Result, Snapshot
from mantis_p2p.ui.wording.game_over import fortune
from mantis_p2p.ui.wording.score import Score
from tests.rules.scene import Scene

ANN, BOB = Player("Ann", "a"), Player("Bob", "b")


def over(game, players, verdict, outcome=None, **more):
    """The first seat is the assassin."""
    result = Result(verdict, "", outcome, game, roles=("assassin", "witness"), **more)
    return Snapshot(Phase.OVER, "t", 2, players, result=result)


def sentence_after(*snapshots):
    score = Score()
    for snapshot in snapshots:
        score.count(snapshot)
    return score.sentence()


def test_the_score_follows_keys_from_seat_to_seat():
    games = [
        over("1", (ANN, BOB), "fair", "witnesses"),
        over("2", (BOB, ANN), "fair", "assassin"),
        over("3", (ANN, BOB), "fair", "draw"),
        over("4", (ANN, BOB), "cheated", culprit_seat=0),
    ]
    assert sentence_after(*games) == "Wins after 3 games: Bob: 2 · Ann: 0"


def test_a_cheat_wins_nothing_and_takes_no_win_away():
    games = [
        over("1", (ANN, BOB), "cheated", "assassin", culprit_seat=0),
        over("2", (ANN, replace(BOB, is_me=True)), "cheated", "witnesses", culprit_seat=0),
    ]
    assert sentence_after(*games) == "Wins after 2 games: Bob: 1 · Ann: 0"
    assert fortune(replace(games[1], view=Scene(assassin=0).game.view(1))).text == "You win."


def test_a_game_that_is_left_counts_against_the_one_who_left():
    games = [
        over("1", (ANN, BOB), "unfinished", gave_up=(0,), waiting_for=(1,)),
        over("2", (ANN, replace(BOB, away=True)), "unfinished", gave_up=(0,), waiting_for=(0,)),
    ]
    assert sentence_after(*games).endswith("Bob: 0. Gave up: Ann: 1. Vanished: Bob: 1")


def test_a_game_whose_outcome_comes_late_is_counted_once():
    given_up = over("1", (ANN, BOB), "unfinished", gave_up=(0,), waiting_for=(1,))
    lost = over("1", (ANN, BOB), "unfinished", "witnesses", gave_up=(0,), waiting_for=(0,))
    assert sentence_after(given_up, lost) == "Wins after 1 game: Bob: 1 · Ann: 0"

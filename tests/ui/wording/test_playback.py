from mantis_p2p.ui.wording.playback import Playback
from tests.ui import logs
from tests.ui.learner import learnt

NAMES = ("Ada", "Sal")


def playback(seat=None):
    return Playback(learnt().result.record, NAMES, seat)


def test_every_step_looks_the_same_going_back_as_going_on_and_neither_end_can_be_passed():
    game, views = playback(), []
    for _step in range(game.last + 1):
        views.append(game.view)
        game.forward()
    assert game.view.outcome == "witnesses"
    for view in reversed(views):
        assert game.view == view
        game.back()
    assert (game.step, game.view.turn) == (0, 0)


def test_it_moves_by_whole_turns():
    game, turns = playback(), []
    for move in [game.next_turn] * 6 + [game.previous_turn] * 3:
        move()
        turns.append(game.view.turn)
    assert turns == [1, 2, 3, 4, 5, 5, 5, 4, 3]


def test_a_seat_is_shown_exactly_what_it_knew_at_the_live_table():
    report = logs.report("fair")
    for peer in logs.game().peers:
        game = Playback(report.record, NAMES, peer.seat)
        game.go(game.last)
        live, again = peer.view, game.view
        assert again.happenings == live.happenings
        cards = range(live.state.next_card)
        assert [c and c.name for c in map(again.face, cards)] == [
            c and c.name for c in map(live.face, cards)
        ]


def test_a_lie_is_marked_only_for_eyes_that_know_the_card():
    game = playback()
    game.go(game.last)
    said = "Sal says it is Hand from a Doorway (threat 4), and promises 0 damage."
    assert f"{said} That is a lie." in game.story()
    game.look_as(0)
    assert said in game.story()
    assert "Hired Muscle" not in " ".join(game.story())

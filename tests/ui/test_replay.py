import io
import subprocess
import sys
from random import Random

import pytest

from mantis_p2p.cli.main import main
from mantis_p2p.ui.fullscreen.replay import Replay
from mantis_p2p.ui.plain.console import Console
from mantis_p2p.ui.plain.replay import step_through
from mantis_p2p.ui.theme import Theme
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
    said = "Sal says it is Hand from a Doorway (threat 2), and promises 0 damage."
    assert f"{said} That is a lie." in game.story()
    game.look_as(0)
    assert said in game.story()
    assert "Hired Muscle" not in " ".join(game.story())


def plainly(capsys, *answers):
    step_through(learnt().result.record, NAMES, None, answers, Console(Theme()))
    return capsys.readouterr().out


def test_plain_mode_steps_on_and_back_and_changes_eyes(capsys):
    printed = plainly(capsys, "3", "", "2", "7", "0")
    first, on, back, as_ada = printed.split("\nTurn 1 of 5, ")[1:]
    assert (first[:6], on[:6], back[:6]) == ("step 2", "step 3", "step 2")
    assert "Ada moves 1 road on." in on
    assert "Role: Assassin" in back
    assert "What Ada knows" in as_ada
    assert "Assassin" not in as_ada
    assert "Hand: The Favour, 6 hidden cards" in as_ada


def test_plain_mode_takes_the_number_row_and_drops_stray_keys(capsys):
    typed = plainly(capsys, "š\n", "\x1b[CĚ\n", "y\u0301\n", "é\n")
    assert typed == plainly(capsys, "3", "2", "7", "0")


def test_plain_mode_survives_any_answers_and_tells_the_rest_when_they_end(capsys):
    answers = Random(0).choices([*"123456789", "", "x", "-1", "²", "9" * 5000], k=60)
    for printed in (plainly(capsys, *answers), plainly(capsys)):
        assert "Sal is dead." in printed
        assert "In truth it is Alley Cat" in printed


def test_a_pipe_of_any_bytes_gets_the_whole_story_in_ascii_if_asked(tmp_path):
    command = [sys.executable, "-m", "mantis_p2p", "replay", logs.saved("fair", tmp_path)]
    done = subprocess.run([*command, "--ascii"], input=b"\xff\x00\n", capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.isascii() and b"Unseen events" in done.stdout


def test_as_names_a_player_in_any_case(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr("sys.stdin", io.StringIO("0\n"))
    assert main(["replay", logs.saved("fair", tmp_path), "--as", logs.MARKUP[1].upper()]) == 0
    assert f"What {logs.MARKUP[1]} knows." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("verdict", "flags", "cause"),
    [
        ("fair", ["--as", "Nemo"], "Nobody in this game is called “Nemo”"),
        ("seedless", [], "to reveal a seed"),
        ("cheated", [], "its verdict is “cheated”"),
        ("damaged", [], "The file was altered"),
    ],
)
def test_what_cannot_be_replayed_is_one_line_and_exit_2(capsys, tmp_path, verdict, flags, cause):
    assert main(["replay", logs.saved(verdict, tmp_path), *flags]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


@pytest.mark.parametrize("size", [(80, 24), (132, 43)])
def test_the_full_screen_steps_both_ways_through_any_eyes(terminal, tmp_path, size):
    report = logs.report("fair")
    game = Playback(report.record, [player.name for player in report.players])
    term = terminal("replay", logs.saved("fair", tmp_path), size=size)

    def shows(key, move):
        term.press(key)
        move()
        term.until(lambda: game.place in term.lines[0] and game.eyes[:20] in term.lines[0])

    term.sees("Turn 0 of")
    for key, move in [
        ("right", game.forward), ("space", game.forward), ("down", game.next_turn),
        ("left", game.back), ("up", game.previous_turn),
    ]:  # fmt: skip
        shows(key, move)
    term.until(lambda: term.text.count("WITNESS") + term.text.count("ASSASSIN") == 2)
    shows("tab", game.next_eyes)
    term.until(lambda: term.text.count("WITNESS") + term.text.count("ASSASSIN") == 1)
    term.loses("Hands")
    shows("é", lambda: game.look_as(None))
    shows("end", lambda: game.go(game.last))
    term.click("who lied")
    term.sees("False briefings")
    term.press("escape")
    term.loses("False briefings")
    shows("home", lambda: game.go(0))
    term.press("q")
    assert term.ends() == 0


def test_the_full_screen_draws_every_step_in_any_window():
    for seat in (None, 1):
        screen = Replay(learnt().result.record, ("李" * 40, "<3 \x1b[2J"), seat)
        keys = screen.keys()
        forward = next(key.action for key in keys if "right" in key.names)
        drawn = []
        for _step in range(len(learnt().result.record.moves) + 1):
            for width, height in ((80, 23), (40, 10)):
                lines = screen.draw(width, height)
                assert len(lines) <= height
                drawn += [span.text for line in lines for span in line]
            forward()
        assert "lie." in " ".join(drawn)
        assert "\x1b" not in "".join(drawn)


def test_plain_mode_in_a_terminal_reads_numbers(terminal, tmp_path):
    term = terminal("replay", logs.saved("fair", tmp_path), "--plain", "--lang", "cs")
    term.sees("0. Ukončit přehrávání")
    term.type("3\r")
    term.sees("Tah 1/")
    term.type("0\r")
    assert term.ends() == 0

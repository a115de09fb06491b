from mantis_p2p.ui.fullscreen.replay import Replay
from mantis_p2p.ui.wording.playback import Playback
from tests.ui import logs
from tests.ui.learner import learnt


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
    term.sees("Lies")
    term.press("escape")
    term.loses("Lies")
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

"""The full screen on Windows, where it is drawn and read through the console's own calls."""

from mantis_p2p import verify
from tests.platforms.test_mixed_tables import log_of
from tests.session.seats import SHORT
from tests.ui.fullscreen.player import play_out


def test_a_person_plays_a_whole_game_in_a_windows_console(lan, windows, terminal):
    net = lan(1)
    laptop = windows(net, 1)
    flags = ("--bots", 1, "--name", "Žofie", "--pack", laptop.path(SHORT))
    term = laptop.in_console(terminal, "play", *flags)
    term.sees("Žofie (you)")
    play_out(term)
    term.sees("Verdict: fair")
    term.press("q")
    term.until(lambda: term.process.poll() is not None, why="the exit")
    assert term.process.returncode == 0
    assert verify(log_of(net, 1)).verdict == "fair"

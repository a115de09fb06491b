"""Real `mantis` processes on a LAN of network namespaces. It needs root on Linux."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from mantis_p2p.rules import Pack, default_pack
from mantis_p2p.rules.packs.reading import as_toml
from tests.lan import Lan, Process
from tests.terminal import Terminal


class Laptops:
    """Each host has a new data folder, so each launch is that laptop's first."""

    def __init__(self, lan: Lan, players: int, pack: Pack, undo: ExitStack) -> None:
        self.lan = lan
        self._undo = undo
        self._flags = ["--table", "kitchen", "--players", str(players), "--lang", "en"]
        if pack != default_pack():
            (lan.folder / "pack.toml").write_text(as_toml(pack), encoding="utf-8")
            self._flags += ["--pack", str(lan.folder / "pack.toml")]

    def bot(self, host: int, bot: object, *flags: str) -> Process:
        return self.lan.start(host, "bot", bot, "--name", f"Bot {host}", *self._flags, *flags)

    def screen(self, host: int, *flags: str) -> Terminal:
        play = [sys.executable, "-m", "mantis_p2p", "play", "--name", "Ann", *self._flags, *flags]
        terminal = Terminal([*self.lan.prefix(host), *play], env=self.lan.env(host))
        self._undo.callback(terminal.close)
        return terminal


@contextmanager
def laptops(players: int, pack: Pack) -> Iterator[Laptops]:
    with ExitStack() as undo:
        lan = Lan(players, Path(undo.enter_context(TemporaryDirectory())))
        undo.callback(lan.close)
        yield Laptops(lan, players, pack, undo)


def agree(terminal: Terminal) -> None:
    """Press Enter as soon as the screen asks whether we will play with these people."""
    terminal.until(lambda: "agree" in terminal.lines[-1], why="a full table")
    terminal.press("enter")
    terminal.until(lambda: "agree" not in terminal.lines[-1], why="the agreement")

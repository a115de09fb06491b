"""From launch to the first decision at a waiting table, beside a bare register-and-resolve."""

import re
import signal
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.figures import Effort, Figure
from benchmarks.laptops import Laptops, agree, laptops
from tests.lan import Process, until
from tests.ui.fullscreen.player import question

_STOPWATCH = Path(__file__).with_name("stopwatch_bot.py")
_BARE = Path(__file__).with_name("bare_mdns.py")
_ANNOUNCING = 1.5
"""Seconds until a table has stopped announcing itself, so that it must be asked for."""
Row = tuple[str, float | None]
"""What was waited for, and its target."""


def measure(effort: Effort) -> Iterator[Figure]:
    for players in effort.players:
        ours: dict[Row, list[float]] = defaultdict(list)
        bare = []
        for _round in range(effort.rounds):
            for join in (_as_a_bot, _at_the_screen):
                with laptops(players, effort.pack) as table:
                    for waiting in [table.bot(host, "steady") for host in range(2, players + 1)]:
                        waiting.says(f"{players - 1} of {players} seats")
                    time.sleep(_ANNOUNCING)
                    for row, seconds in join(table).items():
                        ours[row].append(seconds)
            with laptops(2, effort.pack) as table:
                bare.append(_register_and_resolve(table))
        for (what, target), times in ours.items():
            work = f"Launch to {what}, {players} players / bare zeroconf"
            yield Figure(work, median(times), median(bare), "s", target)


def _as_a_bot(table: Laptops) -> dict[Row, float]:
    launched = time.monotonic()
    bot = table.bot(1, _STOPWATCH)
    first, in_a_turn = _moment("asked in the set-up", bot), _moment("asked in a turn", bot)
    bot.send_signal(signal.SIGINT)  # so that it takes the bot's own process with it
    bot.ends()
    return {
        ("first decision, a Python bot", 1): first - launched,
        ("first decision in a turn, a Python bot", None): in_a_turn - launched,
    }


def _at_the_screen(table: Laptops) -> dict[Row, float]:
    launched = time.monotonic()
    terminal = table.screen(1)
    agree(terminal)
    terminal.until(lambda: question(terminal), why="the first question")
    return {("first decision, the full screen", 1): time.monotonic() - launched}


def _register_and_resolve(table: Laptops) -> float:
    """Starting Python and importing zeroconf are not counted on this side."""
    browser = table.lan.spawn(2, sys.executable, _BARE, "browse")
    _moment("began", browser)
    service = table.lan.spawn(1, sys.executable, _BARE, "register", table.lan.address(1))
    return _moment("resolved", browser) - _moment("began", service)


def _moment(what: str, process: Process) -> float:
    pattern = re.compile(rf"{what} at ([\d.]+)\n")
    return float(until(lambda: pattern.search(process.out + process.err), why=process.report)[1])

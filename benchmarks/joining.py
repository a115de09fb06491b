"""From launch to the first decision at a waiting table, beside a bare register-and-resolve."""

import re
import signal
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.figures import Effort, Figure
from benchmarks.laptops import Laptops, agree, laptops
from tests.lan import Process, until
from tests.ui.screen.player import question

_STOPWATCH = Path(__file__).with_name("stopwatch_bot.py")
_BARE = Path(__file__).with_name("bare_mdns.py")
_ANNOUNCING = 1.5
"""Seconds until a table has stopped announcing itself, so that it must be asked for."""


def measure(effort: Effort) -> Iterator[Figure]:
    for players in effort.players:
        joiners = {"a Python bot": _as_a_bot, "the full screen": _at_the_screen}
        ours: dict[str, list[float]] = {who: [] for who in joiners}
        bare = []
        for _round in range(effort.rounds):
            for who, join in joiners.items():
                with laptops(players, effort.pack) as table:
                    for waiting in [table.bot(host, "steady") for host in range(2, players + 1)]:
                        waiting.says(f"{players - 1} of {players} seats")
                    time.sleep(_ANNOUNCING)
                    ours[who].append(join(table))
            with laptops(2, effort.pack) as table:
                bare.append(_register_and_resolve(table))
        for who, times in ours.items():
            work = f"Launch to first decision, {who}, {players} players / bare zeroconf"
            yield Figure(work, median(times), median(bare), "s", 1)


def _as_a_bot(table: Laptops) -> float:
    launched = time.monotonic()
    bot = table.bot(1, _STOPWATCH)
    asked = _moment("asked", bot)
    bot.send_signal(signal.SIGINT)  # so that it takes the bot's own process with it
    bot.ends()
    return asked - launched


def _at_the_screen(table: Laptops) -> float:
    launched = time.monotonic()
    terminal = table.screen(1)
    agree(terminal)
    terminal.until(lambda: question(terminal), why="the first question")
    return time.monotonic() - launched


def _register_and_resolve(table: Laptops) -> float:
    """Starting Python and importing zeroconf are not counted on this side."""
    browser = table.lan.spawn(2, sys.executable, _BARE, "browse")
    _moment("began", browser)
    service = table.lan.spawn(1, sys.executable, _BARE, "register", table.lan.address(1))
    return _moment("resolved", browser) - _moment("began", service)


def _moment(what: str, process: Process) -> float:
    pattern = re.compile(rf"{what} at ([\d.]+)\n")
    return float(until(lambda: pattern.search(process.out + process.err), why=process.report)[1])

"""What a peer costs its laptop: memory at its peak in a game, and CPU while it waits."""

import re
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from benchmarks.figures import Effort, Figure
from benchmarks.laptops import agree, laptops
from tests.lan import until
from tests.terminal import Terminal
from tests.ui.fullscreen import player

MOST_MEMORY = 100
UNNOTICED = 1.0
"""Percent of one core."""

_OWN_BOT = Path(__file__).parent.parent / "examples" / "suspicious.py"
_SETTLING = 0.2
"""Of `Effort.wait`, for what has just happened to be over."""


def measure(effort: Effort) -> Iterator[Figure]:
    players = max(effort.players)
    with laptops(players, effort.pack) as table:
        terminal = table.screen(1)
        terminal.sees("an empty seat")
        yield from _waiting(
            "in the lobby", {"the full screen": terminal.process.pid}, terminal, effort
        )
    with laptops(players, effort.pack) as table:
        bot = table.bot(1, "steady")
        bot.says("Waiting")
        yield from _waiting("in the lobby", {"a bot": bot.pid}, None, effort)
    yield from _in_a_game(players, effort)


def _in_a_game(players: int, effort: Effort) -> Iterator[Figure]:
    with laptops(players, effort.pack) as table:
        terminal = table.screen(1)
        specs = {"`detective`": "detective", "a Python bot": _OWN_BOT}
        seats = zip(range(2, players + 1), specs.items(), strict=False)
        bots = {who: table.bot(host, spec) for host, (who, spec) in seats}
        pids = {"the full screen": terminal.process.pid} | {who: b.pid for who, b in bots.items()}
        peaks = {who: _Peak(pid) for who, pid in pids.items()}
        agree(terminal)
        for _decision in range(3):
            player.next_question(terminal)
            player.answer(terminal, "enter")
        player.next_question(terminal)
        yield from _waiting("in a game", pids, terminal, effort)

        def has_ended() -> bool:
            for peak in peaks.values():
                peak.look()
            if "The reveal" in terminal.lines[0]:
                return all(bot.poll() is not None for bot in bots.values())
            if player.question(terminal) or player.is_over(terminal):
                player.answer(terminal, "enter")
            player.skip(terminal)
            return False

        until(has_ended, timeout=900, why=lambda: terminal.text)
        for who, peak in peaks.items():
            yield Figure(f"Peak memory, {who} / the limit", peak.megabytes, MOST_MEMORY, "MB", 1)


def _waiting(
    where: str, pids: dict[str, int], terminal: Terminal | None, effort: Effort
) -> Iterator[Figure]:
    def let_pass(seconds: float) -> None:
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            time.sleep(0.05)
            if terminal:
                terminal.read()

    let_pass(effort.wait * _SETTLING)
    began, before = time.monotonic(), {who: _cpu(pid) for who, pid in pids.items()}
    let_pass(effort.wait)
    for who, pid in pids.items():
        percent = 100 * (_cpu(pid) - before[who]) / (time.monotonic() - began)
        yield Figure(f"CPU while waiting {where}, {who} / the limit", percent, UNNOTICED, "%", 1)


def family(pid: int) -> list[int]:
    """A process and all that it has started."""
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(child) for path in lists for child in path.read_text("ascii").split()]
    return [pid, *(each for child in children for each in family(child))]


def _cpu(pid: int) -> float:
    """Seconds, by Linux's clock for each process."""
    return sum(time.clock_gettime(~each << 3 | 2) for each in family(pid))


class _Peak:
    """The sum over a family of each one's largest resident size. Shared pages count each time."""

    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._kibibytes: dict[int, int] = {}

    def look(self) -> None:
        with suppress(OSError):  # it has just ended
            for each in family(self._pid):
                status = Path(f"/proc/{each}/status").read_text("ascii")
                if found := re.search(r"VmHWM:\s*(\d+)", status):
                    self._kibibytes[each] = int(found[1])

    @property
    def megabytes(self) -> float:
        return sum(self._kibibytes.values()) * 1024 / 1e6

"""What a benchmark is asked for, and what it gives."""

import gc
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from mantis_p2p.rules import Pack, default_pack


@dataclass(frozen=True)
class Effort:
    rounds: int = 7
    """Turns that each side takes. Also the number of games from which the typical one is picked."""
    players: tuple[int, ...] = (2, 3)
    pack: Pack = field(default_factory=default_pack)
    wait: float = 10.0
    """Seconds for which a waiting peer is watched."""
    growth: int = 10
    games: int = 200
    """In a row, at a standing table."""
    arena_games: int = 1000
    """Of random bots, as `mantis arena` plays by default. `steady` plays a tenth as many."""


class Figure(NamedTuple):
    work: str
    ours: float
    beside: float
    unit: str
    target: float | None = None
    """For the ratio. None for a figure that is only there to be seen."""
    more_is_better: bool = False

    @property
    def ratio(self) -> float:
        return self.ours / self.beside

    @property
    def missed(self) -> bool:
        if self.target is None:
            return False
        return self.ratio < self.target if self.more_is_better else self.ratio > self.target

    def __str__(self) -> str:
        amounts = [f"{_rounded(amount)} {self.unit}" for amount in (self.ours, self.beside)]
        target = f"{'≥' if self.more_is_better else '≤'} {self.target:g}" if self.target else ""
        cells = (self.work, *amounts, _rounded(self.ratio), target + " MISSED" * self.missed)
        return f"| {' | '.join(cells)} |"


HEADING = "| Work | Ours | Beside | Ratio | Target |\n|---|--:|--:|--:|---|"


def _rounded(amount: float) -> str:
    return f"{amount:,.0f}" if amount >= 100 else f"{amount:#.3g}"


def cpu_time(work: Callable[..., object], *arguments: object) -> float:
    """Of every thread. Garbage from earlier work is not charged to this."""
    gc.collect()
    began = time.process_time()
    work(*arguments)
    return time.process_time() - began

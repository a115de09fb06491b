"""A whole sealed game, beside the arithmetic that it cannot do without."""

import time
from collections.abc import Iterator

from benchmarks import games, operations
from benchmarks.figures import Effort, Figure


def measure(effort: Effort) -> Iterator[Figure]:
    for players in effort.players:
        game = games.typical(players, effort)
        with operations.counted() as counts:
            list(game.again())
        prices, spent = operations.Prices(), 0.0
        for _round in range(effort.rounds):
            spent += _time(game, prices) / effort.rounds
        work = f"A sealed game, {players} players / its {counts.total():,} operations"
        yield Figure(work, spent, prices.of(counts), "s", 1.5)


def _time(game: games.Played, prices: operations.Prices) -> float:
    began, pricing = time.process_time(), 0.0
    for move, _pause in enumerate(game.again()):
        if move % 4 == 0:
            paused = time.process_time()
            prices.sample()
            pricing += time.process_time() - paused
    return time.process_time() - began - pricing

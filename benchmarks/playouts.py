"""Random games in the open, through the `Bot` interface, beside RLCard's UNO."""

import time
from collections.abc import Callable, Iterator
from itertools import count

from benchmarks import peers
from benchmarks.figures import Effort, Figure
from mantis_p2p.bots import runner
from mantis_p2p.bots.bot import RandomBot
from mantis_p2p.rules import Pack

_DECISIONS_A_TURN = 1000


def measure(effort: Effort) -> Iterator[Figure]:
    for players in effort.players:
        sides = (_random_games(players, effort.pack), peers.uno())
        decisions, seconds = [0, 0], [0.0, 0.0]
        for turn in range(1, effort.rounds**2 + 1):
            for side, play in enumerate(sides):
                began = time.process_time()
                while decisions[side] < turn * _DECISIONS_A_TURN:
                    decisions[side] += play()
                seconds[side] += time.process_time() - began
        ours, theirs = (made / spent for made, spent in zip(decisions, seconds, strict=True))
        work = f"Random decisions, {players} players / RLCard's UNO"
        yield Figure(work, ours, theirs, "a second", 1, more_is_better=True)


def _random_games(players: int, pack: Pack) -> Callable[[], int]:
    seeds = count()

    def play() -> int:
        bots = [RandomBot() for _seat in range(players)]
        game, handlers = runner.deal(bots, pack, next(seeds), first=0)
        runner.run(game, handlers)
        return sum(handler.decisions for handler in handlers)

    return play

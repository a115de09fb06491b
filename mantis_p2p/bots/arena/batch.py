"""Many open games. Each depends on the plan and its own number alone, wherever it is played."""

from __future__ import annotations

import random
import threading
from dataclasses import dataclass
from functools import cached_property, partial
from gettext import gettext as _
from itertools import permutations, product

from mantis_p2p.bots import runner
from mantis_p2p.bots.arena.tally import Tally
from mantis_p2p.bots.bot import TIME_LIMIT, BotError
from mantis_p2p.bots.hosting.bot_thread import BotThread
from mantis_p2p.bots.loading import BotFactory
from mantis_p2p.rules import decode_pack

MOST_BOTS = 16

# The threads of a Dask worker share the module `random`, which a bot may use.
_ONE_AT_A_TIME = threading.Lock()


class NotLoaded(BotError):
    """A bot that could not even be made, before any game."""


@dataclass(frozen=True)
class ArenaPlan:
    factories: tuple[BotFactory, ...]
    players: int
    seed: int
    pack: bytes
    """As `Pack.encoded`."""
    time_limit: float = TIME_LIMIT

    @cached_property
    def lineups(self) -> list[tuple[int, ...]]:
        """Every way to seat the bots that leaves out as few as can be. Games go round them."""
        bots = range(len(self.factories))
        if len(bots) >= self.players:
            found = list(permutations(bots, self.players))
        else:
            found = [way for way in product(bots, repeat=self.players) if set(way) == set(bots)]
        # So that a run too short to go all the way round favours no bot.
        random.Random(self.seed).shuffle(found)
        return found


def play_batch(plan: ArenaPlan, numbers: range) -> Tally | str:
    """The tally of these games, or why one failed: a sentence travels better than an exception."""
    tally = Tally()
    with _ONE_AT_A_TIME, BotThread(plan.time_limit) as thread:
        try:
            thread.run(partial(_play_all, plan, numbers, thread, tally))
        except BotError as error:
            message = _("{problem} (game {number} of --seed {seed})")
            return message.format(
                problem=error, number=numbers[0] + tally.games + 1, seed=plan.seed
            )
    return tally


def check_bots(plan: ArenaPlan) -> None:
    """Raises `NotLoaded`."""
    with BotThread(plan.time_limit) as thread:
        try:
            for factory in plan.factories:
                thread.run(partial(thread.make, factory))
        except BotError as error:
            raise NotLoaded(str(error)) from None


def _play_all(plan: ArenaPlan, numbers: range, thread: BotThread, tally: Tally) -> None:
    pack = decode_pack(plan.pack)
    for factory in plan.factories:
        thread.make(factory)  # an import may draw from `random`, so it must not fall within a game
    for number in numbers:
        lap, index = divmod(number, len(plan.lineups))
        lineup, seed = plan.lineups[index], f"{plan.seed} {number}"
        random.seed(f"{seed} module")
        bots = [
            thread.make(plan.factories[bot], f"{seed} new {seat}")
            for seat, bot in enumerate(lineup)
        ]
        game, thread.handlers = runner.deal(bots, pack, seed, first=lap % plan.players)
        runner.run(game, thread.handlers)
        tally.decisions += sum(handler.decisions for handler in thread.handlers)
        tally.count(game, lineup)

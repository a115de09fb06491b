"""Many open games. Each depends on the plan and its own number alone, wherever it is played."""

from __future__ import annotations

import random
import threading
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from gettext import gettext as _
from typing import Protocol

from mantis_p2p.bots import runner
from mantis_p2p.bots.arena.plan import ArenaPlan, Seating
from mantis_p2p.bots.arena.recording import RecordedGame
from mantis_p2p.bots.arena.tally import Tally
from mantis_p2p.bots.bot import Bot, BotError, seeding_helpers
from mantis_p2p.bots.handler import Handler
from mantis_p2p.bots.hosting.bot_thread import BotThread
from mantis_p2p.bots.loading import BotFactory, forget_bots
from mantis_p2p.rules import Game, decode_pack
from mantis_p2p.storage import arena_games

# The threads of a Dask worker share the module `random`, which a bot may use.
_ONE_AT_A_TIME = threading.Lock()
_last_run: str | None = None


class NotLoaded(BotError):
    """A bot that could not even be made, before any game."""


@dataclass
class Played:
    """What a batch gives back."""

    end: int
    """The number of the first game that it has not played through."""
    tally: Tally = field(default_factory=Tally)
    files: dict[str, bytes] = field(default_factory=dict)
    """By name, if the plan saves its games."""
    failure: str | None = None
    """Why the game at `end` failed: a sentence travels better than an exception."""
    failed_file: str | None = None
    """Which of `files` has that game, as far as it went."""


class Timekeeper(Protocol):
    """Whatever holds the bots to their time limit."""

    handlers: Sequence[Handler]

    def make(self, factory: BotFactory, seed: str | None = None) -> Bot: ...


class Batch:
    def __init__(self, plan: ArenaPlan, numbers: range, timekeeper: Timekeeper) -> None:
        self.played = Played(numbers.start)
        self.last_deal: list[tuple[Seating, Game]] = []
        self._plan, self._numbers, self._timekeeper = plan, numbers, timekeeper
        self._pack = decode_pack(plan.pack)
        self._unsaved: tuple[Seating, RecordedGame] | None = None

    def load(self) -> None:
        """Before any game, since an import may draw from `random`."""
        global _last_run
        if _last_run not in (None, self._plan.run):
            forget_bots()
        _last_run = self._plan.run
        for factory in self._plan.factories:
            self._timekeeper.make(factory)

    def play(self) -> None:
        for number in self._numbers:
            self.last_deal = [(each, self._play(each)) for each in self._plan.seatings(number)]
            self.played.tally.count_deal(self.last_deal)
            self.played.end = number + 1

    def failed(self, error: BotError) -> Played:
        """A copy, since a bot that was too slow may yet come back."""
        played = Played(self.played.end, files=dict(self.played.files))
        played.failure = in_game(str(error), self._plan, played.end)
        played.failed_file = self._save(played, str(error))
        return played

    def _play(self, seating: Seating) -> Game:
        plan, timekeeper = self._plan, self._timekeeper
        seed = f"{plan.seed} {seating.number}"
        if plan.runs_users_python:  # seeding is slow, and no other bot draws from these
            random.seed(f"{seed} module")
        with seeding_helpers(seed) if plan.runs_users_python else nullcontext():
            bots = [
                timekeeper.make(
                    plan.factories[bot], f"{seed} new {seat}" if plan.runs_users_python else None
                )
                for seat, bot in enumerate(seating.lineup)
            ]
            kind = RecordedGame if plan.save else Game
            game = kind.new(self._pack, plan.players, plan.shuffler(seating), seating.first)
            if isinstance(game, RecordedGame):
                self._unsaved = seating, game
                timekeeper.handlers = runner.seat_bots(bots, seed, game.new_handler)
            else:
                timekeeper.handlers = runner.seat_bots(bots, seed)
            runner.run(game, timekeeper.handlers)
        self.played.tally.decisions += sum(handler.decisions for handler in timekeeper.handlers)
        if plan.ends:
            self.played.tally.keep_end(seating.number, game)
        if plan.cards:
            self.played.tally.count_cards(game)
        if plan.hands:
            self.played.tally.count_hands(game)
        self._save(self.played, None)
        return game

    def _save(self, played: Played, failure: str | None) -> str | None:
        if not (unsaved := self._unsaved):
            return None
        (seating, game), plan, self._unsaved = unsaved, self._plan, None
        kept = game.kept(plan.names(seating.lineup), plan.command_for(seating.number), failure)
        played.files[name := plan.file_name(seating)] = arena_games.encode(kept)
        return name


def play_batch(plan: ArenaPlan, numbers: range) -> Played:
    with _ONE_AT_A_TIME, BotThread(plan.time_limit) as thread:
        batch = Batch(plan, numbers, thread)
        try:
            thread.run(batch.load)
            thread.run(batch.play)
        except BotError as error:
            return batch.failed(error)
    return batch.played


def check_bots(plan: ArenaPlan) -> None:
    """Raises `NotLoaded`."""
    with BotThread(plan.time_limit) as thread:
        try:
            thread.run(Batch(plan, range(0), thread).load)
        except BotError as error:
            raise NotLoaded(str(error)) from None


def in_game(problem: str, plan: ArenaPlan, number: int) -> str:
    message = _("{problem} (game {number} of --seed {seed})")
    return message.format(problem=problem, number=number + 1, seed=plan.seed)

"""Choosing among a few moves by playing each out, to the end of the turn, in the same samples."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import sqrt
from random import Random
from typing import NamedTuple

from mantis_p2p.bots.builtin.experience import describe, experience, killers, plight, reward
from mantis_p2p.bots.builtin.likely_samples import likely_sample
from mantis_p2p.bots.builtin.steady import MainPlay, Steady
from mantis_p2p.rules import Draft, Game, Move, Option, View
from mantis_p2p.rules.game import shuffler

_ROUND = 6
"""Samples between one look at the scores and the next."""
_GOLDEN = 0.6180339887
_BEHIND = 1.3
"""A candidate is dropped when it trails the leader by so many standard errors."""
_HABIT = 0.01
"""The head start of the first candidate, which is what `steady` would do."""
_REMORSE = 1.5
"""To kill an innocent is this much worse than to lose, since it spoils somebody's evening."""
_PATIENCE = 0.05
"""For staying hidden. The judges have watched `steady`, which makes less of a later chance."""


class Candidate(NamedTuple):
    option: Option
    plan: MainPlay | None
    """The main play that goes with it, once there is one."""


class Search:
    """One decision. `beliefs` has the chance that each seat, or `NO_SEAT`, is the assassin."""

    def __init__(self, view: View, beliefs: Mapping[int, float], bot: Steady) -> None:
        assert bot.suspicion
        self.view, self.seat, self.beliefs = view, bot.seat, beliefs
        self.reading, self.rng, self._story = bot.suspicion, bot.rng, bot._story
        self._policy = bot.policy
        self._others_reading = bot.suspicion.uncorrected()

    def best(self, candidates: Sequence[Candidate], play_outs: int) -> Candidate:
        """Race the candidates until one is left or the play-outs are spent."""
        scores: dict[int, list[float]] = {index: [] for index in range(len(candidates))}
        leader, suspects = 0, self._suspects()
        while len(scores) > 1 and (samples := min(_ROUND, play_outs // len(scores))):
            play_outs -= samples * len(scores)
            for _sample in range(samples):
                try_out = self._sample(next(suspects))
                for index, found in scores.items():
                    found.append(try_out(candidates[index]) + (0 if index else _HABIT))
            leader = max(scores, key=lambda index: sum(scores[index]))
            scores = {
                index: found
                for index, found in scores.items()
                if index == leader or _may_catch_up(found, scores[leader])
            }
        return candidates[leader]

    def _suspects(self) -> Iterator[int]:
        """Each suspect as often as it is believed, spread more evenly than chance would."""
        point = self.rng.random()
        while True:
            left = point = (point + _GOLDEN) % 1
            for suspect, chance in self.beliefs.items():  # noqa: B007 (the last one is wanted)
                left -= chance
                if left < 0:
                    break
            yield suspect

    def _sample(self, assassin: int) -> Callable[[Candidate], float]:
        sample = likely_sample(self.view, assassin, self.rng)
        seed, rng = self.rng.getrandbits(32), Random(0)
        assert sample.ask
        # What another chooses at the same time cannot depend on the candidate.
        others = {seat: self._stand_in(seat, rng) for seat in sample.ask.seats if seat != self.seat}
        moves = {seat: _move(bot, sample.view(seat), rng) for seat, bot in others.items()}

        def try_out(candidate: Candidate) -> float:
            rng.seed(seed)
            game = sample.copy()
            game.shuffler = shuffler(rng)
            bots = [self._stand_in(seat, rng) for seat in range(self.view.players)]
            for seat, bot in others.items():
                bots[seat].adopt(self.view, bot.plan)
            bots[self.seat].adopt(self.view, candidate.plan)
            moves[self.seat] = _move(bots[self.seat], self.view, rng, candidate.option)
            game.play(*[moves[seat] for seat in game.ask.seats] if game.ask else ())
            views = [*map(game._live_view, range(self.view.players))]
            while game.ask and game.state.turn == self.view.turn:
                game._play_drafted(tuple([_move(bots[s], views[s], rng) for s in game.ask.seats]))
            return self._worth(game, assassin)

        return try_out

    def _stand_in(self, seat: int, rng: Random) -> Steady:
        bot = Steady()
        bot.rng, bot.policy, bot._is_silent = rng, self._policy, True
        bot.suspicion = (self.reading if seat == self.seat else self._others_reading).copy()
        if seat == self.seat:
            bot._story = self._story
        return bot

    def _worth(self, game: Game, assassin: int) -> float:
        state = game.state
        if state.outcome:
            is_harsh = assassin != self.seat and self.seat in killers(state, assassin)
            return reward(state.outcome, assassin == self.seat) - _REMORSE * is_harsh
        view, reading = game.view(self.seat), self.reading.copy()
        reading.update(view)
        judge = experience().judges[plight(self.seat, assassin)]
        is_hiding = assassin == self.seat and not reading.has_attacked(self.seat)
        return judge.worth(describe(view, assassin, reading)) + _PATIENCE * is_hiding


def _move(bot: Steady, view: View, rng: Random, first: Option | None = None) -> Move:
    draft = Draft(view, rng)
    move = None if first is None else draft.choose(first)
    while move is None:
        move = draft.choose(bot.decide(view, draft.decision))
    return move


def _may_catch_up(scores: Sequence[float], leader: Sequence[float]) -> bool:
    gaps = [ahead - behind for ahead, behind in zip(leader, scores, strict=True)]
    mean = sum(gaps) / len(gaps)
    error = sqrt(sum((gap - mean) ** 2 for gap in gaps)) / len(gaps)
    # A few samples that agree may all have missed a rare death, and a tie is not worth settling.
    return error > _HABIT / 2 and mean < _BEHIND * error + 0.1 / len(gaps)

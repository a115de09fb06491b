"""Who plays whom in a generation of training, and what is learnt from their games."""

from collections import Counter, defaultdict, deque
from collections.abc import Mapping
from math import log
from random import Random
from typing import NamedTuple

import numpy as np

from benchmarks.league.conduct import Tally, conduct
from benchmarks.league.games import Entrant, Mapper, assassin_in, assassin_of, deal, turn_by_turn
from benchmarks.league.styles import STYLES, Beginner
from benchmarks.training.clues import Counting, fit_clues
from benchmarks.training.learner import Learner
from mantis_p2p.bots import Steady
from mantis_p2p.bots.builtin.experience import killers, reward
from mantis_p2p.bots.builtin.policy import Assassin, Policy, Witness
from mantis_p2p.bots.builtin.suspicion import RULES_OF_THUMB
from mantis_p2p.rules import NO_SEAT

MOST_RATIO = 3.0
WATCHED = 0.03
"""A deed costs the assassin, and pays a witness, from this ratio and this share of its games. Both
are well inside the aims, since the estimates are noisy."""
MOST_INNOCENTS = 0.07
_EXPLOITED = 0.45
_SCRIPTED = 0.1
"""The shares of the watched games whose assassin is the exploiter, and a style. The policy's own
is kind for most of the way, so its games alone would put too little weight on selfishness."""
_REMEMBERED = 6
"""Generations whose games the clues are fitted to."""
_TURNS_APART = 4


class Match(NamedTuple):
    seed: str
    entrants: tuple[Entrant, ...]
    clues: Mapping[str, float]


class Played(NamedTuple):
    outcome: str
    killers: set[int]
    conduct: list[frozenset[str]]
    counts: list[list[Counter[str]]]
    """Each seat's clues, at some moments before the first attack."""


def play(match: Match) -> Played:
    seed, entrants, clues = match
    game, reading, counts = deal(seed, len(entrants)), Counting(len(entrants), clues), []
    for turn in turn_by_turn(game, seed, entrants):
        reading.update(game.view(None))
        is_calm = not any(each["attack"] or each["proved"] for each in reading.counts)
        if is_calm and turn % _TURNS_APART == 0:
            counts.append([each.copy() for each in reading.counts])
    killed = killers(game.state, assassin_of(game))
    return Played(game.state.outcome, killed, conduct(game.view(None)), counts)


class League:
    """The policy in training, an exploiter of it for each role, its past selves and the styles."""

    def __init__(self, seed: int) -> None:
        self.seed, self.generation = seed, 0
        self.witness, self.assassin = Learner(Witness()), Learner(Assassin())
        self.exploiters = {
            "witness": Learner(Witness(), may_be_read=True),
            "assassin": Learner(Assassin(care=0.1, blending=0.1), may_be_read=True),
        }
        self.clues: Mapping[str, float] = RULES_OF_THUMB
        self._tallies = {players: Tally() for players in (2, 3)}
        self._past: list[Entrant] = []
        self._prices: dict[int, dict[str, float]] = {players: {} for players in self._tallies}
        self._price_of_an_innocent = 0.5
        self._seen: deque[list] = deque(maxlen=_REMEMBERED)

    def train(self, pairs: int, pace: float, mapper: Mapper) -> str:
        """Play one generation, and learn from it. Returns a line on how it went."""
        self.generation += 1
        rng = np.random.default_rng([self.seed, self.generation])
        matches, trials = [], []
        for number in range(pairs):
            seed, players = f"{self.seed} training {self.generation} {number}", 2 + number % 2
            assassin = assassin_in(seed, players)
            seats = self._seats(Random(seed), players, assassin)
            learners = dict.fromkeys(each for each in seats if isinstance(each, Learner))
            directions = {learner: learner.direction(rng) for learner in learners}
            trials.append((assassin, seats, directions))
            for sign in (1, -1):
                shifted = {each: each.shifted(sign * way) for each, way in directions.items()}
                chosen = [shifted[each] if isinstance(each, Learner) else each for each in seats]
                entrants = tuple(map(self._entrant, chosen))
                matches.append(Match(seed, entrants, self.clues))
        games = iter(mapper(play, matches))
        for assassin, seats, directions in trials:
            pair = next(games), next(games)
            for learner, direction in directions.items():
                own = [seat for seat, each in enumerate(seats) if each is learner]
                learner.record(direction, *[self._reward(learner, own, assassin, g) for g in pair])
        rates = self._watch(pairs, mapper)
        self._learn(pace, rates.get("innocents killed", 0.0))
        return ", ".join(f"{name} {rate:.1%}" for name, rate in rates.items())

    def _watch(self, games: int, mapper: Mapper) -> dict[str, float]:
        """The policy plays unshifted, since the trials' noise would hide its tells."""
        matches, policy = [], self._styled(Steady)
        for number in range(games):
            seed, players = f"{self.seed} watched {self.generation} {number}", 2 + number % 2
            lineup, rng = [policy] * players, Random(seed)
            if (assassin := assassin_in(seed, players)) != NO_SEAT:
                if (draw := rng.random()) < _EXPLOITED:
                    lineup[assassin] = self._entrant(self.exploiters["assassin"].best)
                elif draw < _EXPLOITED + _SCRIPTED:
                    lineup[assassin] = self._styled(rng.choice(STYLES["assassin"]))
            matches.append(Match(seed, tuple(lineup), self.clues))
        self._seen.append([])
        for tally in self._tallies.values():
            tally.fade(0.7)
        found: dict[str, list[bool]] = defaultdict(list)
        for match, game in zip(matches, mapper(play, matches), strict=True):
            players = len(match.entrants)
            assassin = assassin_in(match.seed, players)
            self._seen[-1] += [(counts, assassin) for counts in game.counts]
            if any(each is not policy for each in match.entrants):
                found["other assassins win"].append(game.outcome == "assassin")
                continue
            for seat, deeds in enumerate(game.conduct):
                self._tallies[players].add(deeds, seat == assassin, assassin != NO_SEAT)
            if assassin == NO_SEAT:
                found["escapes"].append(game.outcome == "witnesses")
                found["innocents killed"].append(bool(game.killers))
            else:
                found[f"assassin wins of {players}"].append(game.outcome == "assassin")
                found["draws"].append(game.outcome == "draw")
        return {name: float(np.mean(each)) for name, each in sorted(found.items())}

    def _seats(self, rng: Random, players: int, assassin: int) -> list[Learner | Entrant]:
        seats: list[Learner | Entrant] = [self.witness] * players
        other = rng.choice([seat for seat in range(players) if seat != assassin])
        draw = rng.random()
        if assassin == NO_SEAT:
            if draw < 0.1:
                return [self.exploiters["witness"]] * players
            if draw < 0.3:
                seats[other] = self._styled(Beginner)
            return seats
        if draw < 0.1:
            seats = [self.exploiters["witness"]] * players
        elif draw < 0.25:
            seats[other] = self._opponent(rng, "witness")
        seats[assassin] = self.assassin
        if draw > 0.8:
            seats[assassin] = self._opponent(rng, "assassin")
        elif draw > 0.6:
            seats[assassin] = self.exploiters["assassin"]
        return seats

    def _opponent(self, rng: Random, role: str) -> Entrant:
        past = [Entrant("steady"), rng.choice(self._past)] if self._past else [Entrant("steady")]
        return rng.choice([*map(self._styled, STYLES[role]), *past])

    def _styled(self, kind: type[Steady]) -> Entrant:
        return Entrant(kind, Policy(self.witness.best, self.assassin.best), self.clues)

    def _entrant(self, player: Entrant | Witness | Assassin) -> Entrant:
        if isinstance(player, Entrant):
            return player
        entrant = self._styled(Steady)
        role = type(player).__name__.lower()
        return entrant._replace(policy=entrant.policy._replace(**{role: player}))

    def _reward(self, learner: Learner, seats: list[int], assassin: int, game: Played) -> float:
        earned = reward(game.outcome, seats == [assassin])
        prices = self._prices[len(game.conduct)]
        tells = [max([prices.get(d, 0.0) for d in game.conduct[s]] or [0.0]) for s in seats]
        if learner is self.assassin:
            return earned - tells[0]
        if learner is self.witness:
            is_harsh = assassin == NO_SEAT and not game.killers.isdisjoint(seats)
            return earned + sum(tells) / len(seats) - self._price_of_an_innocent * is_harsh
        return earned

    def _learn(self, pace: float, innocents: float) -> None:
        self._past.append(self._styled(Steady))
        for learner in (self.witness, self.assassin):
            learner.step(pace)
        for learner in self.exploiters.values():
            learner.step(2 * pace)
        self.clues = fit_clues([each for generation in self._seen for each in generation])
        price = self._price_of_an_innocent + 5 * (innocents - MOST_INNOCENTS)
        self._price_of_an_innocent = max(0.1, min(2.0, price))
        for players, prices in self._prices.items():
            ratios = {tell.deed: tell.ratio for tell in self._tallies[players].tells(WATCHED)}
            for deed in {*ratios, *prices}:
                price = prices.get(deed, 0.0) + 0.1 * log(ratios.get(deed, 1.5) / MOST_RATIO)
                prices[deed] = max(0.0, min(0.6, price))

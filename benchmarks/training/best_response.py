"""A search for what beats the trained `steady`, which stands still meanwhile."""

from math import inf

import numpy as np

from benchmarks.league.games import Entrant, Mapper, assassin_in
from benchmarks.training.clues import fit_clues
from benchmarks.training.league import Match, play
from benchmarks.training.learner import Learner
from mantis_p2p.bots.builtin.experience import experience
from mantis_p2p.rules import NO_SEAT

GENERATIONS = 6


def best_response(role: str, players: int, seed: int, pairs: int, mapper: Mapper) -> Entrant:
    """It plays for the win alone, and as a witness it weighs the clues as `steady` gives them."""
    policy, clues = experience().policy, experience().clues
    learner, seen = Learner(getattr(policy, role), may_be_read=True), []
    rng, number = np.random.default_rng([seed, players]), 0
    for _generation in range(GENERATIONS):
        matches, trials = [], []
        while len(trials) < pairs:
            name = f"{seed} best response {(number := number + 1)}"
            assassin = assassin_in(name, players)
            if assassin == (NO_SEAT if role == "assassin" else 0):
                continue
            trials.append((assassin, direction := learner.direction(rng)))
            for sign in (1, -1):
                entrants = [Entrant()] * players
                shifted = policy._replace(**{role: learner.shifted(sign * direction)})
                entrants[assassin if role == "assassin" else 0] = Entrant(
                    policy=shifted, clues=clues
                )
                matches.append(Match(name, tuple(entrants), clues))
        games = iter(mapper(play, matches))
        for assassin, direction in trials:
            pair = next(games), next(games)
            learner.record(direction, *[game.outcome.startswith(role) for game in pair])
            seen += [(counts, assassin) for counts in pair[0].counts]
        learner.step(1.0)
        if role == "witness" and len(seen) > 2 * pairs:
            clues = clues | fit_clues(seen, most=inf, ignored=0)
    return Entrant(policy=policy._replace(**{role: learner.settled(2)}), clues=clues)

"""The last weighing of the clues, against assassins of every degree of selfishness.

The trained assassin is as kind as a witness, so the league's games put no weight on kindness, and
a script that never helps anyone would go unnoticed.
"""

from collections.abc import Mapping
from random import Random

from benchmarks.league.games import Entrant, Mapper, assassin_in
from benchmarks.training.clues import fit_clues
from benchmarks.training.league import Match, play
from mantis_p2p.bots.builtin.policy import Policy

_SHARE = 0.4
"""How far each weight moves to the new fit. With all of it, a bot kills one innocent in four."""


def clues_against_the_selfish(
    policy: Policy, clues: Mapping[str, float], seed: int, games: int, mapper: Mapper
) -> dict[str, float]:
    matches = []
    for number in range(games):
        name = f"{seed} selfish {number}"
        kindness, own = Random(name).random() ** 2, policy.assassin
        assassin = own._replace(care=kindness * own.care, blending=kindness * own.blending)
        entrant = Entrant(policy=policy._replace(assassin=assassin), clues=clues)
        matches.append(Match(name, (entrant,) * (2 + number % 2), clues))
    seen = [
        (counts, assassin_in(match.seed, len(match.entrants)))
        for match, game in zip(matches, mapper(play, matches), strict=True)
        for counts in game.counts
    ]
    found = fit_clues(seen)
    return {clue: round(w + _SHARE * (found.get(clue, w) - w), 2) for clue, w in clues.items()}

"""Search what the built-in bots do and say for signs of their role, and rewrite the table of tells.

    python -m benchmarks.tells

The games are those of benchmarks.talk: seat 0 stands for a person, and only the bots are watched.
"""

import sys
from collections.abc import Iterable, Sequence
from functools import partial
from math import exp, sqrt

from benchmarks.league.conduct import Tally, Tell, conduct
from benchmarks.league.games import Entrant, assassin_of
from benchmarks.league.trials import STEADY, Trials, parser_for, report
from benchmarks.opponents import DETECTIVE, PAGE
from benchmarks.tables import Row
from benchmarks.talk import Table
from mantis_p2p.rules import NO_SEAT

MOST_RATIO = 5


def watch(seed: str, players: int, entrant: Entrant) -> tuple[int, dict[int, frozenset[str]]]:
    """The assassin's seat, and what each bot was seen to do."""
    table = Table(seed, players, partial(entrant.bot, seed), has_twins=False)
    table.play()
    found = conduct(table.game.view(None), table.gists)
    return assassin_of(table.game), {seat: found[seat] for seat in table.bots}


def tally_of(trials: Trials, entrant: Entrant, games: int) -> Tally:
    tally, seeds = Tally(), trials.deals(games, lambda assassin: True)
    job = partial(watch, players=trials.players, entrant=entrant)
    for assassin, seen in trials.mapper(job, seeds):
        for seat, deeds in seen.items():
            tally.add(deeds, seat == assassin, assassin != NO_SEAT)
    return tally


def _worded(tell: Tell) -> str:
    """With the 95% interval of the ratio, by the log method (Katz and others, 1978)."""
    spread = exp(1.96 * sqrt(sum((1 - share) / (share * games) for share, games in tell.samples)))
    ratio = f"{tell.ratio:.1f} ({tell.ratio / spread:.1f}–{tell.ratio * spread:.1f})"
    return f"{ratio}: {tell.deed}, {tell.assassin:.1%} to {tell.witness:.1%}"


def tells_of(trials: Trials, entrant: Entrant, games: int) -> Iterable[Row]:
    tally = tally_of(trials, entrant, games)
    tells = tally.tells()
    found = [(_worded(tell), tell.ratio <= MOST_RATIO) for tell in tells[:3]]
    found += [("too few games", False)] * (3 - len(found))
    for rank, result in zip(("The plainest tell", "The second", "The third"), found, strict=True):
        yield Row(rank, f"{MOST_RATIO} times or less", *result)
    searched = f"{len(tells):,} of {len(tally.shown['assassin']):,}"
    yield Row("Deeds that are common enough, of all that it showed", "", searched)
    yield Row("Games as the assassin", "", f"{tally.games['assassin']:,.0f}")


TABLES = {
    "tells-steady": partial(tells_of, entrant=STEADY, games=2400),
    "tells-detective": partial(tells_of, entrant=DETECTIVE, games=1200),
}


def main(arguments: Sequence[str] | None = None) -> int:
    return report(TABLES, parser_for(__doc__, TABLES).parse_args(arguments), PAGE)


if __name__ == "__main__":
    sys.exit(main())

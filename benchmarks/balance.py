"""Measure the standard pack, and rewrite the tables of docs/balance.md.

    python -m benchmarks.balance
    python -m benchmarks.balance --with evidence    # a table of docs/modules.md

A game depends only on --seed and its own number, so any --jobs gives the same figures.
"""

import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import median

from benchmarks.league.games import Entrant, pack_with
from benchmarks.league.styles import Hasty, Rash, Rooted
from benchmarks.league.trials import (
    STEADY,
    Result,
    Trials,
    is_hunted,
    is_safe,
    parser_for,
    report,
)
from benchmarks.tables import DOCS, Row, lead, margin, rate
from mantis_p2p.bots import Detective
from mantis_p2p.rules.packs.reading import module_files

PAGE = DOCS / "balance.md"
MODULES_PAGE = DOCS / "modules.md"
GAMES = 2000


def share(measure: str, results: list[Result], outcome: str, least: int, most: int) -> Row:
    return rate(measure, [result.outcome == outcome for result in results], least, most)


def endings(trials: Trials, entrant: Entrant, games: int) -> Iterable[Row]:
    safe = trials.among(entrant, games, is_safe)
    is_hard = "hard-night" in trials.modules
    aim = (45, 65) if is_hard else (55, 80)
    yield share("No assassin: the witnesses escape", safe, "witnesses", *aim)
    if is_hard:
        yield rate("No assassin: someone takes a last gasp", [r.gasped for r in safe], 60, 100)
    hunted = trials.among(entrant, games, is_hunted)
    yield share("An assassin: the witnesses win", hunted, "witnesses", 35, 55)
    yield share("An assassin: the assassin wins", hunted, "assassin", 35, 55)
    yield share("An assassin: a draw", hunted, "draw", 2, 20)
    if "evidence" in trials.modules:
        calls = [result.called for result in hunted if result.outcome == "witnesses"]
        yield rate("Of the witnesses' wins over one, by the Favour", calls, 0, 60)


def the_game(trials: Trials) -> Iterable[Row]:
    yield from endings(trials, STEADY, GAMES)
    for measure, strawman, role in (
        ("An assassin who hides, over one who attacks from the first turn", Rash, "assassin"),
        ("An assassin who hides, over one who never moves", Rooted, "assassin"),
        ("A witness who weighs the evidence, over one who calls at once", Hasty, "witness"),
    ):
        wins = [trials.wins(entrant, role, GAMES) for entrant in (STEADY, Entrant(strawman))]
        yield lead(measure, *wins, 10)
    usual = trials.among(STEADY, GAMES, lambda assassin: True)
    turns = median(result.turns for result in usual)
    if "hard-night" in trials.modules:
        plain = Trials(trials.players, trials.seed, trials.scale, trials.mapper)
        most = median(result.turns for result in plain.among(STEADY, GAMES, lambda assassin: True))
        figure = f"{turns:g} (standard: {most:g})"
        yield Row("Median length, in turns", "standard or less", figure, turns <= most)
    else:
        yield Row("Median length, in turns", "14–30", f"{turns:g}", 14 <= turns <= 30)
    edge, error = margin(
        [r.won[r.first] - (sum(r.won) - r.won[r.first]) / (trials.players - 1) for r in usual]
    )
    yield Row("The first player's edge", "within 5", f"{edge:+.1f} ± {error:.1f}", abs(edge) < 5)
    drawn = Counter(face for result in usual for face in result.drawn)
    played = Counter(face for result in usual for face in result.played & result.drawn)
    least, face = min((played[face] / games, face) for face, games in drawn.items())
    figure = f"{least:.1%} ({pack_with(trials.modules).cards[face].name})"
    yield Row("The least played card, when drawn", "5% or more", figure, least >= 0.05)


def the_check(trials: Trials) -> Iterable[Row]:
    return endings(trials, Entrant(Detective), 300)


TABLES = {"game": the_game, "check": the_check}


def main(arguments: Sequence[str] | None = None) -> int:
    parser = parser_for(__doc__, TABLES)
    parser.add_argument("--with", dest="modules", action="append", choices=module_files())
    options = parser.parse_args(arguments)
    modules = tuple(sorted(set(options.modules or ())))
    if len(modules) > 1:
        options.only = options.only or ["game"]
    return report(TABLES, options, MODULES_PAGE if modules else PAGE, modules)


if __name__ == "__main__":
    sys.exit(main())

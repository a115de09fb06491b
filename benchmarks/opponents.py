"""Measure the built-in bots against tricks and each other, and rewrite docs/opponents.md.

    python -m benchmarks.opponents

It needs numpy and the git history. Any --jobs or --scheduler gives the same figures.
"""

import sys
from collections.abc import Iterable, Mapping, Sequence

from benchmarks.league.games import Entrant
from benchmarks.league.late_styles import LATE_STYLES
from benchmarks.league.selfish import Selfish
from benchmarks.league.styles import STYLES, Beginner
from benchmarks.league.talkers import TALKERS
from benchmarks.league.trials import STEADY, Trials, is_safe, parser_for, report
from benchmarks.tables import DOCS, Row, difference, gain, lead, rate
from benchmarks.training.best_response import best_response
from mantis_p2p.bots import Detective, Steady
from mantis_p2p.bots.bot import RandomBot
from mantis_p2p.bots.builtin.rookie import Rookie

PAGE = DOCS / "opponents.md"
ROLES = ("witness", "assassin")
DETECTIVE, BEGINNER, ROOKIE = Entrant(Detective), Entrant(Beginner), Entrant(Rookie)
FIELD = {
    role: [*map(Entrant, (*STYLES[role], *LATE_STYLES[role])), STEADY, Entrant("steady")]
    for role in ROLES
}
_MOST_GAIN = 5
_GAMES = 800
_SCRIPT_GAMES = (_GAMES, 4 * _GAMES, 16 * _GAMES)
"""A script plays on while its interval holds the limit."""
_STRENGTH_GAMES = 1200
_SEARCHING_GAMES = 300
"""With several `detective` bots at the table."""


def _scripts(trials: Trials, styles: Mapping[str, Sequence[type[Steady]]]) -> Iterable[Row]:
    for role in ROLES:
        for entrant in map(Entrant, styles[role]):
            for games in _SCRIPT_GAMES:
                wins = [trials.wins(each, role, games) for each in (entrant, STEADY)]
                points, error, _figure = difference(*wins)
                if abs(points - _MOST_GAIN) >= error:
                    break
            yield gain(f"{entrant.name.capitalize()}, as {role}", *wins, _MOST_GAIN)


def the_styles(trials: Trials) -> Iterable[Row]:
    return _scripts(trials, STYLES)


def the_late_styles(trials: Trials) -> Iterable[Row]:
    return _scripts(trials, LATE_STYLES)


def the_talkers(trials: Trials) -> Iterable[Row]:
    return _scripts(trials, TALKERS)


def the_search(trials: Trials) -> Iterable[Row]:
    for role in ROLES:
        found = best_response(role, trials.players, trials.seed, trials.scaled(250), trials.mapper)
        wins = [trials.wins(each, role, _GAMES) for each in (found, STEADY)]
        yield gain(f"The best response found, as {role}", *wins)


def the_strength(trials: Trials) -> Iterable[Row]:
    slowest = 0.0
    for role in ROLES:
        games = trials.seated(DETECTIVE, role, _STRENGTH_GAMES, FIELD)
        slowest = max(slowest, *[result.slowest[seat] for seat, result in games])
        wins = [result.won[seat] for seat, result in games]
        for name, worse in (("the released one", Entrant("detective")), ("`steady`", STEADY)):
            theirs = trials.wins(worse, role, _STRENGTH_GAMES, FIELD)
            yield lead(f"`detective` over {name}, as {role}", wins, theirs, 8 * (worse != STEADY))
    yield Row("`detective`'s slowest move, in CPU", "under 1 s", f"{slowest:.2f} s", slowest < 1)
    for role in ROLES:
        wins = [trials.wins(each, role, _GAMES // 2) for each in (STEADY, Entrant(RandomBot))]
        yield lead(f"`steady` over `random`, as {role}", *wins, 25)


def the_company(trials: Trials) -> Iterable[Row]:
    for bot, games in ((ROOKIE, _GAMES // 2), (STEADY, _GAMES), (DETECTIVE, _SEARCHING_GAMES)):
        for first, beside, most in (
            (bot, "its own kind", 10),
            (BEGINNER, "a beginner", 10),
            (Entrant(Selfish), "a selfish player", 100),
        ):
            results = trials.among([first, *[bot] * (trials.players - 1)], games, is_safe)
            bots = set(range(first != bot, trials.players))
            found = [not result.killers.isdisjoint(bots) for result in results]
            yield rate(f"`{bot.name}` kills an innocent, beside {beside}", found, 0, most)


def the_levels(trials: Trials) -> Iterable[Row]:
    for bot, least in ((ROOKIE, 50), (STEADY, 0)):
        field = {role: [bot] for role in ROLES}
        for role in ROLES:
            wins = trials.wins(BEGINNER, role, _GAMES // 2, field)
            yield rate(f"A beginner wins among `{bot.name}` bots, as {role}", wins, least)


TABLES = {
    "styles": the_styles,
    "late": the_late_styles,
    "talkers": the_talkers,
    "search": the_search,
    "strength": the_strength,
    "company": the_company,
    "levels": the_levels,
}


def main(arguments: Sequence[str] | None = None) -> int:
    return report(TABLES, parser_for(__doc__, TABLES).parse_args(arguments), PAGE)


if __name__ == "__main__":
    sys.exit(main())

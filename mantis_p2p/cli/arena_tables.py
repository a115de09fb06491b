"""The arena's result as text, with the bots first."""

from collections.abc import Iterator, Sequence
from gettext import gettext as _
from gettext import ngettext

from mantis_p2p.bots.arena.intervals import wilson
from mantis_p2p.bots.arena.plan import ArenaPlan, Seating
from mantis_p2p.bots.arena.results import ROLES, Json
from mantis_p2p.bots.arena.tally import roles_in
from mantis_p2p.rules import WINS_WHEN, Game
from mantis_p2p.ui.text import aligned, in_columns, sanitize, wrap
from mantis_p2p.ui.wording.terms import ending, role_name

_COLUMNS = 79
_OPPONENTS_A_TABLE = 8
_PAD = "\ue000"
"""Stands in for the spaces that line figures up, since `sanitize` would run them together."""

Lines = Iterator[str]


def describe_run(report: Json, with_cards: bool) -> Lines:
    bots = report["bots"]
    if report["against"] is not None:
        yield from _against(report)
    elif bots[0]["rank"]:
        ranked = sorted(range(len(bots)), key=lambda bot: bots[bot]["rank"])
        yield from _ranking([bots[bot] for bot in ranked])
        yield from _by_role([bots[bot] for bot in ranked])
        yield from _head_to_head(report, ranked)
    else:
        yield from _by_role(bots)
    yield from _outcomes(report)
    if with_cards:
        yield from _cards(report)
    yield from _full_names(bots)
    if not report["differences"] and (lost := bots[0]["first_lost"]):
        words = _("First games that {bot} did not win: {numbers}.")
        yield from _sentence(words, bot=bots[0]["label"], numbers=_listed(lost))
    summary = ngettext(
        "{games} game in {seconds:.1f} s. Median turns: {median_turns}. Brackets: 95% intervals.",
        "{games} games in {seconds:.1f} s. Median turns: {median_turns}. Brackets: 95% intervals.",
        report["games"],
    )
    yield from _sentence(summary, **report)


def describe_game(plan: ArenaPlan, seating: Seating, game: Game) -> Lines:
    outcome = str(game.state.outcome)
    words = _("Game {number} ends in turn {turn}. {ending}")
    yield from _sentence(
        words, number=seating.number + 1, turn=game.state.turn, ending=ending(outcome)
    )
    seats = enumerate(zip(plan.names(seating.lineup), roles_in(game), strict=True))
    rows = [
        (str(seat), name, role_name(role), _("won") if outcome == WINS_WHEN[role] else "")
        for seat, (name, role) in seats
    ]
    yield from _table([(_("Seat"), _("Bot"), _("Role"), ""), *rows], ">")


def _ranking(bots: Sequence[Json]) -> Lines:
    rows = [("", _("Bot"), _("Rating"), _("Wins in either role"))]
    for bot in bots:
        rating = "{:.0f} [{:.0f}-{:.0f}]".format(bot["rating"], *bot["rating_interval"])
        rows.append((str(bot["rank"]), bot["label"], rating, _rate_in_either_role(bot)))
    return _table(rows, "><>>")


def _by_role(bots: Sequence[Json]) -> Lines:
    rows = [(bot["label"], *(_rate(**bot[f"as_{role}"]) for role in ROLES)) for bot in bots]
    return _table([(_("Bot"), _("Wins as a witness"), _("Wins as the assassin")), *rows])


def _head_to_head(report: Json, ranked: Sequence[int]) -> Lines:
    cells = {
        (met["assassin"], met["witness"]): f"{met['assassin_wins'] / met['games']:.0%}"
        for met in report["head_to_head"]
    }
    yield from _sentence(_("Head to head: wins as the assassin, with each other bot as a witness"))
    columns = list(enumerate(ranked, 1))
    for start in range(0, len(columns), _OPPONENTS_A_TABLE):
        shown = columns[start : start + _OPPONENTS_A_TABLE]
        rows = [["", "", *(str(place) for place, _witness in shown)]]
        for place, bot in columns:
            rates = (cells.get((bot, witness), "-") for _place, witness in shown)
            rows.append([str(place), report["bots"][bot]["label"], *rates])
        yield from _table(rows, "><" + ">" * len(shown))


def _against(report: Json) -> Lines:
    *named, _opponent = report["bots"]
    words = ngettext(
        "Against {bot}, on {n} deal:", "Against {bot}, on the same {n} deals:", report["deals"]
    )
    yield from _sentence(words, bot=report["against"], n=report["deals"])
    yield from _by_role(named)
    if not report["differences"]:
        yield from _sentence(_("Name a second BOT to compare the two deal by deal."))
        yield ""
    for compared in report["differences"]:
        yield from _difference(compared, named[compared["bot"]]["label"], named[0]["label"])


def _difference(compared: Json, bot: str, first: str) -> Lines:
    low, high = compared["interval"]
    if low > 0:
        verdict = _("{bot} wins more often than {first}.")
    elif high < 0:
        verdict = _("{bot} wins less often than {first}.")
    elif compared["better"] or compared["worse"]:
        verdict = _("These games cannot tell {bot} from {first}. More --games may.")
    else:
        verdict = _("{bot} won exactly the deals that {first} won.")
    yield from _sentence(verdict, bot=bot, first=first)
    parts = [(role_name(role), compared[f"as_{role}"]) for role in ROLES]
    parts = [(name, part) for name, part in parts if part["deals"]]
    rows = [("", _("Difference in % won"), _("Better in"), _("Worse in"))]
    for name, part in parts if len(parts) == 1 else [(_("Either role"), compared), *parts]:
        figures = (100 * each for each in (part["difference"], *part["interval"]))
        difference = "{:+.1f} [{:+.1f}, {:+.1f}]".format(*figures)
        rows.append((name, difference, str(part["better"]), str(part["worse"])))
    yield from in_columns(rows, "<>>>")
    for words, numbers in (
        (_("First games in which it did better: {numbers}."), compared["first_better"]),
        (_("First games in which it did worse: {numbers}."), compared["first_worse"]),
    ):
        yield from _sentence(words, numbers=_listed(numbers)) if numbers else ()
    yield ""


def _outcomes(report: Json) -> Lines:
    labels = {
        ("with_assassin", "witnesses"): _("With an assassin, the witnesses won"),
        ("with_assassin", "assassin"): _("With an assassin, the assassin won"),
        ("with_assassin", "draw"): _("With an assassin, it was a draw"),
        ("without_assassin", "witnesses"): _("With no assassin, the witnesses escaped"),
        ("without_assassin", "nobody"): _("With no assassin, everyone lost"),
    }
    return _table(
        [
            (label, _rate(report[kind][outcome], games))
            for (kind, outcome), label in labels.items()
            if (games := sum(report[kind].values()))
        ]
    )


def _cards(report: Json) -> Lines:
    titles = _("Cards of the witnesses"), _("Cards of the assassin")
    for title, role in zip(titles, (f"as_{role}" for role in ROLES), strict=True):
        seats, wins = (sum(bot[role][n] for bot in report["bots"]) for n in ("games", "wins"))
        rows = [(title, _("Held"), _("Played"), _("Its player won"))]
        rows.append((_("(all seats)"), str(seats), "", _rate(wins, seats)))
        for card in report["cards"]:
            held, played = card[role]["held_by"], card[role]["played_by"]
            if held:
                share = f"{played} ({played / held:{_PAD}>4.0%})"
                rows.append((_(card["name"]), str(held), share, _rate(card[role]["wins"], played)))
        yield from _table(rows) if seats else ()


def _full_names(bots: Sequence[Json]) -> Lines:
    """Only where shortening has made two different bots look alike."""
    short = {bot["label"].partition(" #")[0] for bot in bots}
    if len(short) < len({bot["name"] for bot in bots}):
        yield from _table([(bot["label"], bot["name"]) for bot in bots], "")


def _rate_in_either_role(bot: Json) -> str:
    return _rate(*(sum(bot[f"as_{role}"][n] for role in ROLES) for n in ("wins", "games")))


def _rate(wins: int, games: int) -> str:
    if not games:
        return "-"
    rate, low, high = map(_percent, (wins / games, *wilson(wins, games)))
    return f"{wins}/{games} {rate}% [{low}-{high}]"


def _percent(share: float) -> str:
    return f"{100 * share:.1f}".replace("100.0", "100").rjust(4, _PAD)


def _listed(numbers: Sequence[int]) -> str:
    return ", ".join(map(str, numbers))


def _sentence(words: str, /, **values: object) -> Lines:
    yield from wrap(sanitize(words.format(**values)), _COLUMNS, "  ")


def _table(rows: Sequence[Sequence[str]], align: str = "<>>>") -> Lines:
    yield from aligned([[sanitize(cell).replace(_PAD, " ") for cell in row] for row in rows], align)
    yield ""

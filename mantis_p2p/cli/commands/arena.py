"""`mantis arena`."""

import argparse
import json
import time
from collections.abc import Sequence
from contextlib import closing
from gettext import gettext as _
from gettext import ngettext
from pathlib import Path
from typing import Any

from tqdm import tqdm

from mantis_p2p.bots import BotError
from mantis_p2p.bots.arena import workers
from mantis_p2p.bots.arena.batch import MOST_BOTS, ArenaPlan, NotLoaded
from mantis_p2p.bots.arena.tally import Tally, wilson
from mantis_p2p.bots.arena.workers import MOST_JOBS
from mantis_p2p.bots.loading import BotFactory
from mantis_p2p.cli import bot_flags, bot_output
from mantis_p2p.cli.errors import FAILED, UsageError
from mantis_p2p.rules import Pack, default_pack
from mantis_p2p.rules.packs.reading import load_pack
from mantis_p2p.ui.text import in_columns

_ROLES = ("witness", "assassin")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("bots", metavar="BOT", nargs="+", help=bot_flags.bot_help())
    add("--players", type=int, choices=(2, 3), help=_("seats (default: 3 for three bots, else 2)"))
    add("--games", metavar="N", type=_count, default=1000, help=_("default: %(default)s"))
    add("--seed", metavar="S", type=int, default=0, help=_("default: %(default)s"))
    add("--jobs", metavar="N", type=_count, help=_("processes (default: one for each core)"))
    add("--scheduler", metavar="ADDRESS", help=_("play on this Dask cluster"))
    add("--pack", metavar="FILE", type=Path, help=_("play with these cards"))
    bot_flags.add_arguments(parser)


def _count(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 9 and int(text)):
        raise argparse.ArgumentTypeError(_("must be a whole number from 1 to 999999999"))
    return int(text)


def run(args: argparse.Namespace) -> int:
    pack = load_pack(args.pack) if args.pack else default_pack()
    with bot_output.to_stderr():
        plan = _plan(args, pack)
        began = time.perf_counter()
        try:
            tally = _play(plan, args)
        except BotError as error:
            bot_flags.tell(f"mantis: {error}")
            return FAILED
    report = _report(tally, args.bots, pack, time.perf_counter() - began)
    report |= {"players": plan.players, "seed": plan.seed, "pack": pack.digest.hex()}
    if args.json:
        print(json.dumps(report))
    else:
        _show(report)
    return 0


def _plan(args: argparse.Namespace, pack: Pack) -> ArenaPlan:

    if len(args.bots) > MOST_BOTS:
        raise UsageError(_("An arena takes at most {most} bots.").format(most=MOST_BOTS))
    if args.jobs and args.jobs > MOST_JOBS:
        raise UsageError(_("--jobs can be at most {most}.").format(most=MOST_JOBS))
    if args.scheduler is not None and not args.scheduler.strip():
        raise UsageError(_("--scheduler needs the address of a Dask scheduler."))
    players = args.players or (3 if len(args.bots) == 3 else 2)
    try:
        factories = tuple(map(BotFactory.read, args.bots))
    except BotError as error:
        raise UsageError(str(error)) from None
    return ArenaPlan(factories, players, args.seed, pack.encoded, args.time_limit)


def _play(plan: ArenaPlan, args: argparse.Namespace) -> Tally:

    if args.scheduler:
        batches = workers.on_cluster(plan, args.games, args.scheduler, bot_flags.tell)
    else:
        batches = workers.on_cores(plan, args.games, args.jobs or workers.all_cores())
    total = Tally()
    try:
        # `disable=None` draws the bar only on a terminal.
        with closing(batches), tqdm(total=args.games, unit="", leave=False, disable=None) as bar:
            for tally in batches:
                total.add(tally)
                bar.update(tally.games)
    except (NotLoaded, workers.ClusterError) as error:
        raise UsageError(str(error)) from None
    return total


def _report(tally: Tally, names: Sequence[str], pack: Pack, seconds: float) -> dict[str, Any]:
    def record(bot: int, role: str) -> dict[str, int]:
        return {"games": tally.seats[bot, role], "wins": tally.wins[bot, role]}

    return {
        "games": tally.games,
        "decisions": tally.decisions,
        "seconds": round(seconds, 3),
        "median_turns": tally.median_turns,
        "with_assassin": {o: tally.outcomes[True, o] for o in ("witnesses", "assassin", "draw")},
        "without_assassin": {o: tally.outcomes[False, o] for o in ("witnesses", "nobody")},
        "bots": [
            {"name": name, **{f"as_{role}": record(bot, role) for role in _ROLES}}
            for bot, name in enumerate(names)
        ],
        "cards": [
            {
                "name": card.name,
                "drawn_in": tally.drawn_in[card.face],
                "played_in": tally.played_in[card.face],
                "played_by": tally.played_by[card.face],
                "wins": tally.won_by[card.face],
            }
            for card in pack.cards
            if tally.drawn_in[card.face]
        ],
    }


def _show(report: dict[str, Any]) -> None:
    """The cards come first, so that the bots' rates are what is left on the screen."""
    rows = [(_("Card"), _("Drawn in"), _("Played in"), _("Its player won"))]
    for card in report["cards"]:
        played = f"{card['played_in']} ({card['played_in'] / card['drawn_in']:4.0%})"
        won = _rate(card["wins"], card["played_by"])
        rows.append((_(card["name"]), str(card["drawn_in"]), played, won))
    _table(rows)
    labels = {
        ("with_assassin", "witnesses"): _("With an assassin, the witnesses won"),
        ("with_assassin", "assassin"): _("With an assassin, the assassin won"),
        ("with_assassin", "draw"): _("With an assassin, it was a draw"),
        ("without_assassin", "witnesses"): _("With no assassin, the witnesses escaped"),
        ("without_assassin", "nobody"): _("With no assassin, everyone lost"),
    }
    _table(
        [
            (label, _rate(report[kind][outcome], sum(report[kind].values())))
            for (kind, outcome), label in labels.items()
        ]
    )
    _table(
        [(_("Bot"), _("Wins as a witness"), _("Wins as the assassin"))]
        + [
            (bot["name"], *(_rate(**bot[f"as_{role}"]) for role in _ROLES))
            for bot in report["bots"]
        ]
    )
    summary = ngettext(
        "{games} game in {seconds:.1f} s. Median turns: {median_turns}. Brackets: 95% intervals.",
        "{games} games in {seconds:.1f} s. Median turns: {median_turns}. Brackets: 95% intervals.",
        report["games"],
    )
    print(summary.format(**report))


def _rate(wins: int, games: int) -> str:
    if not games:
        return "-"
    low, high = wilson(wins, games)
    return f"{wins}/{games} {wins / games:6.1%} [{100 * low:4.1f}-{100 * high:4.1f}]"


def _table(rows: Sequence[Sequence[str]]) -> None:
    print(*in_columns(rows, "<>>>"), "", sep="\n")

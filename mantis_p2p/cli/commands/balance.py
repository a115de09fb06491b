"""`mantis balance`."""

import argparse
import json
from collections.abc import Sequence
from contextlib import closing
from gettext import gettext as _

from mantis_p2p.bots import BotError
from mantis_p2p.bots.arena import pack_balance, workers
from mantis_p2p.bots.arena.batch import NotLoaded
from mantis_p2p.bots.arena.pack_balance import Run, SameDealsPlan
from mantis_p2p.bots.arena.tally import GameEnd
from mantis_p2p.bots.loading import BotFactory
from mantis_p2p.cli import bot_flags, bot_output, pack_flags, run_flags
from mantis_p2p.cli.balance_tables import describe_balance
from mantis_p2p.cli.errors import FAILED, UsageError
from mantis_p2p.cli.progress import progress
from mantis_p2p.rules import Pack, default_pack
from mantis_p2p.rules.packs.likely_mistakes import warnings_of
from mantis_p2p.rules.packs.undoing import each_undone


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    pack_flags.add_arguments(parser, _("measure this pack"))
    add("--players", type=int, choices=(2, 3), default=2, help=_("default: %(default)s"))
    about = _("the bot in every seat (default: %(default)s)")
    bot_flags.complete_as_a_bot(add("--bot", default="steady", help=about))
    add("--no-cards", action="store_true", help=_("do not measure each card, which is quicker"))
    run_flags.add_arguments(parser)
    bot_flags.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    if not pack_flags.are_given(args):
        raise UsageError(_("Name the cards to compare, with --pack or --with."))
    pack = pack_flags.pack(args)
    for warning in (warnings := warnings_of(pack)):  # now, since one may be of endless games
        bot_flags.tell(_("Warning: {warning}").format(warning=warning))
    undone = [] if args.no_cards else list(each_undone(pack, args.players))
    measured = [each for each in undone if each.pack]
    packs = [default_pack(), pack, *(each.pack for each in undone if each.pack)]
    try:
        with bot_output.to_stderr():
            standard, whole, *rest = _play(packs, args)
    except NotLoaded as error:
        raise UsageError(str(error)) from None
    except BotError as error:
        bot_flags.tell(f"mantis: {error}")
        return FAILED
    without = list(zip(measured, rest, strict=True))
    report = {
        "pack": {"name": pack.name, "hash": pack.digest.hex()},
        **{flag: getattr(args, flag) for flag in ("games", "players", "seed", "bot")},
        "balance": pack_balance.compare(standard, whole),
        "cards": pack_balance.rank(whole, without),
        "unmeasured": [c for each in undone if not each.pack for c in pack_balance.changes(each)],
        "warnings": warnings,
    }
    print(json.dumps(report) if args.json else "\n".join(describe_balance(report)))
    return 0


def _play(packs: Sequence[Pack], args: argparse.Namespace) -> list[Run]:
    try:
        bots = (BotFactory.read(args.bot),)
    except BotError as error:
        raise UsageError(str(error)) from None
    runs: list[Run] = []
    jobs = run_flags.jobs(args)
    with progress(len(packs) * args.games) as advance:
        for pack in packs:
            plan = SameDealsPlan(bots, args.players, args.seed, pack.encoded, args.time_limit)
            ends: list[GameEnd] = []
            with closing(workers.on_cores(plan, args.games, jobs)) as batches:
                for played in batches:
                    if played.failure:
                        raise BotError(played.failure)
                    ends += played.tally.ends
                    advance(played.tally.games)
            runs.append(sorted(ends))
    return runs

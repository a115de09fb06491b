"""`mantis stats`."""

import argparse
import json
import shutil
from gettext import gettext as _

from mantis_p2p.cli.errors import UsageError
from mantis_p2p.names import MAX_NAME, player_name
from mantis_p2p.stats import Stats
from mantis_p2p.storage import game_details
from mantis_p2p.storage.data_folder import DataFolder
from mantis_p2p.ui.text import pad, width, wrap
from mantis_p2p.ui.wording import stats as wording
from mantis_p2p.ui.wording.players import safe_name


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--name", help=_("only the games played under this name"))
    parser.add_argument("--json", action="store_true", help=_("print one JSON object"))


def run(args: argparse.Namespace) -> int:
    folder = DataFolder()
    past, usual = folder.past(), folder.default_name()
    names = sorted(dict.fromkeys(game.name for game in past), key=lambda name: name != usual)
    if args.name is not None:
        if names and player_name(args.name) not in names:
            sentence = _("No past game was played as {name}. The names are: {names}.")
            known = ", ".join(map(safe_name, names))
            raise UsageError(sentence.format(name=safe_name(args.name), names=known))
        names = [name for name in names if name == player_name(args.name)]
    games = [game_details.played(game) for game in past if game.name in names]
    records = [Stats.of(name, games) for name in names]
    if args.json:
        print(json.dumps({"players": [each.summary() for each in records]}))
    else:
        print("\n\n".join(map(_printout, records)) or _("You have not finished a game yet."))
    return 0


def _printout(stats: Stats) -> str:
    totals, opponents = wording.totals(stats), wording.opponents(stats)
    indent = max(width(label) for label, _figures in totals + opponents) + 2
    room = max(20, shutil.get_terminal_size().columns - indent - 3)

    def rows(listed: list[tuple[str, str]]) -> list[str]:
        return [
            f"  {pad('' if n else label, indent)}{row}"
            for label, figures in listed
            for n, row in enumerate(wrap(figures, room))
        ]

    title = _("Record: {name}").format(name=safe_name(stats.name, MAX_NAME))
    against = ["", _("Opponents"), *rows(opponents)] if opponents else []
    return "\n".join([title, *rows(totals), *against])

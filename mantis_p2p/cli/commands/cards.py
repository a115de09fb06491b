"""`mantis cards`."""

import argparse
import json
import shutil
import sys
from collections.abc import Iterable, Iterator
from gettext import gettext as _
from gettext import ngettext
from pathlib import Path

from mantis_p2p.bots.json_messages import whole_pack
from mantis_p2p.cli import pack_flags
from mantis_p2p.cli.errors import UsageError
from mantis_p2p.rules import Pack, load_pack
from mantis_p2p.rules.packs.differences import differences
from mantis_p2p.rules.packs.likely_mistakes import warnings_of
from mantis_p2p.rules.packs.reading import as_toml
from mantis_p2p.rules.packs.schema import DECKS
from mantis_p2p.ui.text import sanitize, wrap
from mantis_p2p.ui.wording.card_rules import card_rules, card_title, deck_name, text_and_rules
from mantis_p2p.ui.wording.custom_packs import changed_cards, difference_counts, is_custom
from mantis_p2p.ui.wording.passage import GAP, Passage


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    pack_flags.add_arguments(parser, _("check and list this pack"))
    add("--log", metavar="FILE", type=Path, help=_("take the pack out of this game's log"))
    add("--diff", action="store_true", help=_("list only how it differs from the standard pack"))
    add("--export", metavar="FILE", type=Path, help=_("write it as TOML to edit"))
    add("--json", action="store_true", help=_("print one JSON object"))


def run(args: argparse.Namespace) -> int:
    if args.log and args.pack:
        raise UsageError(_("Give either --pack or --log."))
    pack = load_pack(_pack_in(args.log), args.modules) if args.log else pack_flags.pack(args)
    if args.export:
        _export(pack, args.export)
    if args.json:
        print(json.dumps(_as_json(pack)))
    elif args.export:
        print(_("Wrote {path}. Edit it, and play it with --pack.").format(path=args.export))
    else:
        _print(changed_cards(pack) if args.diff else _cards(pack))
        _print(Passage(sanitize(line)) for line in _verdict(pack))
    return 0


def _pack_in(path: Path) -> Pack:
    from mantis_p2p.storage.game_files import open_game  # measured at a third of this command

    try:
        pack = open_game(path).pack
    except ValueError as error:
        raise UsageError(f"{path}: {error}") from None
    if pack is None:
        raise UsageError(_("{path}: This log is damaged before its pack.").format(path=path))
    return pack


def _as_json(pack: Pack) -> dict[str, object]:
    listed = whole_pack(pack)["cards"]
    return {
        "pack": pack.digest.hex(),
        "name": pack.name,
        "cards": [card | {"does": card_rules(pack.card(card["name"]), pack)} for card in listed],
        "warnings": warnings_of(pack),
        "differences": [each._asdict() for each in differences(pack)],
    }


def _export(pack: Pack, path: Path) -> None:
    text = as_toml(pack).encode()
    if path.is_file() and path.stat().st_size and path.read_bytes() != text:
        message = _("{path} holds something else, which would be lost. Choose another name.")
        raise UsageError(message.format(path=path))
    path.write_bytes(text)


def _print(passages: Iterable[Passage]) -> None:
    """A pipe gets whole lines, to search."""
    columns = max(40, shutil.get_terminal_size().columns) if sys.stdout.isatty() else sys.maxsize
    for text, _style, depth in passages:
        margin = " " * 6 * depth
        for row in wrap(text, columns - len(margin), "  "):
            print(margin + row)


def _cards(pack: Pack) -> Iterator[Passage]:
    for deck in filter(pack.deck, DECKS):
        yield from (GAP, Passage(deck_name(deck)))
        for card in pack.deck(deck):
            yield Passage(f"{card.count:3} {card_title(card)}")
            yield from text_and_rules(card, pack)


def _verdict(pack: Pack) -> Iterator[str]:
    yield ""
    if is_custom(pack):
        yield difference_counts(pack)
    for warning in (warnings := warnings_of(pack)):
        yield _("Warning: {warning}").format(warning=warning)
    message = _("The pack {name} is sound. Its hash is {digest}.")
    if n := len(warnings):
        message = ngettext(
            "The pack {name} can be played, with {n} warning. Its hash is {digest}.",
            "The pack {name} can be played, with {n} warnings. Its hash is {digest}.",
            n,
        )
    yield message.format(name=pack.name, digest=pack.digest.hex(), n=n)

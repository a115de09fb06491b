"""`mantis cards`."""

import argparse
import json
from gettext import gettext as _
from pathlib import Path

from mantis_p2p.bots.json_messages import whole_pack
from mantis_p2p.cli import pack_flags
from mantis_p2p.cli.errors import UsageError
from mantis_p2p.rules import Card, Pack
from mantis_p2p.rules.packs.reading import as_toml
from mantis_p2p.ui.text import in_columns
from mantis_p2p.ui.wording.terms import event_kind, suit_name


def add_arguments(parser: argparse.ArgumentParser) -> None:
    pack_flags.add_arguments(parser, _("check and list this pack"))
    parser.add_argument("--export", metavar="FILE", type=Path, help=_("write it as TOML to edit"))
    parser.add_argument("--json", action="store_true", help=_("print one JSON object"))


def run(args: argparse.Namespace) -> int:
    pack = pack_flags.pack(args)
    cards = [card for card in pack.cards if card.deck != "roles"]
    if args.export:
        _export(pack, args.export)
    if args.json:
        listed = whole_pack(pack)["cards"]
        print(json.dumps({"pack": pack.digest.hex(), "cards": listed}))
    elif args.export:
        print(_("Wrote {path}. Edit it, and play it with --pack.").format(path=args.export))
    else:
        _list(cards)
        message = _("The pack {name} is sound. Its hash is {digest}.")
        print("\n" + message.format(name=pack.name, digest=pack.digest.hex()))
    return 0


def _export(pack: Pack, path: Path) -> None:
    text = as_toml(pack).encode()
    if path.is_file() and path.stat().st_size and path.read_bytes() != text:
        message = _("{path} holds something else, which would be lost. Choose another name.")
        raise UsageError(message.format(path=path))
    path.write_bytes(text)


def _list(cards: list[Card]) -> None:
    decks = {
        "characters": _("Characters"),
        "roads": _("Roads"),
        "events": _("Events"),
        "actions": _("Action cards"),
        "special": _("The special card"),
        "allies": _("Allies"),
        "afflictions": _("Afflictions"),
    }
    rows = in_columns([(_(card.name) + _remark(card), _(card.text)) for card in cards])
    for deck, title in decks.items():
        print(f"\n{title}")
        for card, row in zip(cards, rows, strict=True):
            if card.deck == deck:
                print(f"{card.count:3} {row}")


def _remark(card: Card) -> str:
    if card.deck != "events":
        return f" ({suit_name(card.suit)})" if card.suit else ""
    return f" ({event_kind(card)}, {_('Unseen') if card.unseen else _('Seen')})"

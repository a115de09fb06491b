"""`--pack` and `--with`, for every command that takes cards."""

import argparse
from gettext import gettext as _
from pathlib import Path

from mantis_p2p.rules import Pack
from mantis_p2p.rules.packs.reading import load_pack, module_files


def add_arguments(parser: argparse.ArgumentParser, pack_help: str = "") -> None:
    add = parser.add_argument
    add("--pack", metavar="FILE", type=Path, help=pack_help or _("play with these cards"))
    words = _("add a module: {known}; may be repeated")
    known = ", ".join([*module_files(), _("a file")])
    add(
        "--with",
        dest="modules",
        metavar="MODULE",
        action="append",
        default=[],
        help=words.format(known=known),
    )


def are_given(args: argparse.Namespace) -> bool:
    return bool(getattr(args, "pack", None) or getattr(args, "modules", None))


def pack(args: argparse.Namespace) -> Pack:
    return load_pack(args.pack, args.modules)

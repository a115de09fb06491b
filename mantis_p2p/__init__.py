"""Mantis Falls without a host. The names here are the public Python interface; see docs/bots.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mantis_p2p.api import join, play, steps, verify
    from mantis_p2p.bots import Bot
    from mantis_p2p.rules import Card, Decision, Draft, Game, Happening, IllegalMove, Option, View
    from mantis_p2p.rules.packs.reading import load_pack
    from mantis_p2p.talk import Statement

__version__ = "0.1.0"
__all__ = [
    "Bot", "Card", "Decision", "Draft", "Game", "Happening", "IllegalMove", "Option", "Statement",
    "View", "join", "load_pack", "play", "steps", "verify",
]  # fmt: skip

_HOMES = {"Bot": "bots", "Statement": "talk"} | dict.fromkeys(
    ("join", "play", "steps", "verify"), "api"
)


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that each command pays only for the packages that it needs.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES.get(name, 'rules')}"), name)

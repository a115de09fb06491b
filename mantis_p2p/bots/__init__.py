"""Bots: the class to write one, and the means to load it and to play it. See docs/bots.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from mantis_p2p.bots.bot import Bot, BotError
from mantis_p2p.bots.loading import BUILT_IN, load
from mantis_p2p.bots.runner import play_game, play_out

if TYPE_CHECKING:
    from mantis_p2p.bots.builtin.detective import Detective
    from mantis_p2p.bots.builtin.steady import Steady

__all__ = ["BUILT_IN", "Bot", "BotError", "Detective", "Steady", "load", "play_game", "play_out"]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that a command with no built-in bot does not pay for them.
    if name not in ("Detective", "Steady"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.builtin.{name.lower()}"), name)

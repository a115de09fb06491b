"""Bots: the class to write one, and the means to load it and to play it. See docs/bots.md."""

from mantis_p2p.bots.bot import Bot, BotError
from mantis_p2p.bots.loading import BUILT_IN, load
from mantis_p2p.bots.runner import play_game, play_out

__all__ = ["BUILT_IN", "Bot", "BotError", "load", "play_game", "play_out"]

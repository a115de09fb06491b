"""Everything with a socket, a file or a clock: discovery, links, the lobby and saved games."""

from mantis_p2p.net.nearby import Nearby, TableInfo
from mantis_p2p.session.network_seat import BotSeat, Place, sit
from mantis_p2p.session.options import Options, SeatError
from mantis_p2p.storage.data_folder import Home
from mantis_p2p.storage.saves import PastGame, SavedGame

__all__ = [
    "BotSeat", "Home", "Nearby", "Options", "PastGame", "Place", "SavedGame", "SeatError",
    "TableInfo", "sit",
]  # fmt: skip

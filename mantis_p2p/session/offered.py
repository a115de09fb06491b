"""What `mantis_p2p.net` offers to scripts, under its released names."""

from mantis_p2p.crypto.keys import Identity
from mantis_p2p.errors import SeatError
from mantis_p2p.net.nearby import Nearby, TableInfo
from mantis_p2p.session.local_peers import LocalPeers
from mantis_p2p.session.network_seat import BotSeat, sit
from mantis_p2p.session.network_seat import NetworkSeat as Place
from mantis_p2p.session.options import Options
from mantis_p2p.session.startup import close_offline, lock_save
from mantis_p2p.storage.data_folder import DataFolder
from mantis_p2p.storage.past_games import PastGame
from mantis_p2p.storage.save_locks import SaveLock, lock_named_save
from mantis_p2p.storage.saves import SavedGame

__all__ = [
    "BotSeat", "Home", "Nearby", "Options", "PastGame", "Place", "SavedGame", "SeatError",
    "TableInfo", "sit",
]  # fmt: skip


class Home(DataFolder):
    in_turn = DataFolder.locked

    def take_chair(self, options: Options) -> SaveLock:
        return lock_save(options, self)

    def identities(self, name: str, chair: SaveLock) -> list[Identity]:
        return self.keys_of(name, chair.number)

    def discard(self, game: SavedGame) -> None:
        """Give the game up with no network. Its players learn of that when they next meet us."""
        held = lock_named_save(self, game.path)
        try:
            close_offline(LocalPeers.restore(self, held), self, held)
        finally:
            held.lock.release()

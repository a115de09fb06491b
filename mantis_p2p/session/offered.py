"""What `mantis_p2p.net` offers to scripts, under its released names."""

from mantis_p2p.errors import SeatError as SeatError
from mantis_p2p.net.nearby import Nearby as Nearby
from mantis_p2p.net.nearby import TableInfo as TableInfo
from mantis_p2p.session.network_seat import BotSeat as BotSeat
from mantis_p2p.session.network_seat import NetworkSeat as Place  # noqa: F401
from mantis_p2p.session.network_seat import sit as sit
from mantis_p2p.session.options import Options as Options
from mantis_p2p.storage.data_folder import DataFolder as Home  # noqa: F401
from mantis_p2p.storage.saves import PastGame as PastGame
from mantis_p2p.storage.saves import SavedGame as SavedGame

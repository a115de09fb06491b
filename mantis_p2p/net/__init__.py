"""Sockets only: discovery, links, the handshake and the doctor's checks.

The names below are offered to scripts from here. Most live in `session`, which is above this
package, so they are loaded only when asked for.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mantis_p2p.session.offered import *  # noqa: F403

__all__ = [  # noqa: F405
    "BotSeat", "Home", "Nearby", "Options", "PastGame", "Place", "SavedGame", "SeatError",
    "TableInfo", "sit",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("mantis_p2p.session.offered"), name)

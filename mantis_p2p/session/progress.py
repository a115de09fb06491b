"""What the peers' thread reports to the event loop after each piece of work."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from mantis_p2p.protocol.peer import Peer, Send
from mantis_p2p.protocol.roster import Member
from mantis_p2p.rules import View
from mantis_p2p.seat import ChatLine, Result


class PeerState(NamedTuple):
    """What one seat knows, copied so that the loop can read it while the peer works on."""

    players: tuple[Member, ...]
    check_words: tuple[str, ...]
    view: View | None
    asked: bool
    waiting_for: tuple[int, ...]
    chat: tuple[ChatLine, ...]
    result: Result | None
    is_catching_up: bool
    lost_choice: bool

    @classmethod
    def of(cls, peer: Peer) -> PeerState:
        return cls(*(getattr(peer, name) for name in cls._fields))


class Progress(NamedTuple):
    """All that is safely on disk, and so may be shown and sent."""

    states: tuple[PeerState, ...] = ()
    """One for each local seat. Empty until the peers have first reported."""
    entries: int = 0
    status: bytes = b""
    sends: tuple[Send, ...] = ()
    log: Path | None = None
    is_log_kept: bool = False
    """Whether the game has ended, and is among the past ones."""
    keep_error: OSError | None = None
    gave_up: bool = False
    """Whether the peers had been told to give up by the time of this report."""
    save_error: OSError | None = None
    """If set, the save could not be written, and there is no other news."""

    @property
    def result(self) -> Result | None:
        return self.states[0].result if self.states else None

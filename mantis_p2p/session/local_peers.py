"""One laptop's seats in one game, and their files. Everything here is slow: keep it off the loop.

Each seat has a `Peer` of its own. The player's is the gateway: the network talks to it, and it
relays to the bots' as it would to any other peer. They share one save, so one sync covers them all.
"""

from __future__ import annotations

import os
import time
from collections import deque
from collections.abc import Hashable
from gettext import gettext as _
from pathlib import Path
from typing import NamedTuple

from mantis_p2p.crypto.keys import Identity
from mantis_p2p.errors import SeatError
from mantis_p2p.protocol.codec import Malformed
from mantis_p2p.protocol.peer import Peer, Send, Store
from mantis_p2p.protocol.roster import Member, Roster
from mantis_p2p.rules import WINS_WHEN, View
from mantis_p2p.seat import ChatLine, Result
from mantis_p2p.storage.data_folder import DataFolder
from mantis_p2p.storage.files import write_whole
from mantis_p2p.storage.journal import Journal
from mantis_p2p.storage.saves import PastGame, SaveHeader, SaveLock


class PeerState(NamedTuple):
    """What one seat knows, copied so that the loop can read it while the peer works on."""

    players: tuple[Member, ...]
    check_words: tuple[str, ...]
    view: View | None
    asked: bool
    waiting_for: tuple[int, ...]
    chat: tuple[ChatLine, ...]
    result: Result | None

    @classmethod
    def of(cls, p: Peer) -> PeerState:
        return cls(p.players, p.check_words, p.view, p.asked, p.waiting_for, p.chat, p.result)


class Progress(NamedTuple):
    """All that is safely on disk, and so may be shown and sent."""

    states: tuple[PeerState, ...] = ()
    entries: int = 0
    status: bytes = b""
    sends: tuple[Send, ...] = ()
    log: Path | None = None
    log_error: OSError | None = None
    stuck_on: OSError | None = None
    """If set, the save could not be written and there is no other news."""


class LogCopy:
    """The file named by `--log`. Trouble with it never stops the game."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.error: OSError | None = None
        self._written = 0

    def grow(self, peer: Peer, news: bytes) -> None:
        if self._written and not (news or self.error):
            return
        try:
            with self.path.open("ab") as file:
                # An earlier run, a failed write or the player may have left something else there.
                if self.error or not 0 < self._written == file.tell():
                    news, self._written = peer.log, 0
                    if file.tell():
                        file.truncate(0)
                file.write(news)
            self._written, self.error = self._written + len(news), None
        except OSError as error:
            self.error = error


class LocalPeers:
    def __init__(
        self,
        peers: list[Peer],
        home: DataFolder,
        heading: SaveHeader | None,
        journal: Journal | None,
        log: Path | None,
    ) -> None:
        """A spectator has no heading and no journal."""
        self.peers = peers
        self.heading = heading
        self._home = home
        self._journal = journal
        self._copy = LogCopy(log) if log else None
        self._unsaved: list[bytes] = []
        self._unsent: list[Send] = []
        self._unlogged = bytearray()
        self._filed: Result | None = None

    @classmethod
    def begin(
        cls,
        roster: Roster,
        identities: list[Identity],
        home: DataFolder,
        heading: SaveHeader,
        chair: SaveLock,
        log: Path | None,
    ) -> LocalPeers:
        peers = [Peer(roster, identity, os.urandom(32)) for identity in identities]
        party = cls(peers, home, heading, Journal(chair.save), log)
        party._unsaved.append(heading.encoded())
        return party

    @classmethod
    def restore(cls, home: DataFolder, chair: SaveLock, log: Path | None) -> LocalPeers:
        journal = Journal(chair.save)
        try:
            first, *records = journal.read() or [b""]
            heading = SaveHeader.decode(first)
            identities = home.identities(heading.name, chair)[: 1 + len(heading.bots)]
            if identities[0].key != heading.key:
                raise Malformed("it was made with another identity file")
            peers = [
                Peer.restore((record[1:] for record in records if record[0] == seat), identity)
                for seat, identity in enumerate(identities)
            ]
        except (Malformed, OSError) as error:
            sentence = _("The save {path} cannot be read ({reason}). Move it away to start anew.")
            raise SeatError(sentence.format(path=chair.save, reason=error)) from error
        party = cls(peers, home, heading, journal, log)
        party.tick()
        return party

    def give_up(self) -> None:
        self.peers[0].give_up()

    def tick(self) -> None:
        """The seats compare notes as laptops do, for a restart or the chat rate can part them."""
        now = time.monotonic()
        gateway = self.peers[0]
        gateway.tick(now)
        for seat, peer in enumerate(self.peers[1:], 1):
            gateway.receive(peer.status(), now, seat)
            peer.receive(gateway.status(), now, 0)

    def settle(self, listeners: frozenset[bytes]) -> Progress:
        """Let the seats talk until all is said, then save. `listeners` are the keys linked now."""
        self._talk()
        heard = (s for s in self._unsent if s.to is not None or listeners - {s.skip})
        sends = tuple(heard)
        gateway = self.peers[0]
        try:
            if self._journal:
                self._journal.append(self._unsaved, sync=bool(sends))
            self._unsaved = []
            kept = self._file_away()
        except OSError as error:
            return Progress(stuck_on=error)
        self._unsent = []
        copy = self._copy
        if copy:
            copy.grow(gateway, bytes(self._unlogged))
        self._unlogged.clear()
        log = copy.path if copy and not copy.error else kept
        states = tuple(map(PeerState.of, self.peers))
        return Progress(
            states, gateway.entries, gateway.status(), sends, log, copy.error if copy else None
        )

    def _talk(self) -> None:
        post: deque[tuple[int, bytes, int]] = deque()
        for seat in range(len(self.peers)):
            self._collect(seat, post)
        while post:
            seat, data, sender = post.popleft()
            self.peers[seat].receive(data, time.monotonic(), sender)
            self._collect(seat, post)

    def _collect(self, seat: int, post: deque[tuple[int, bytes, int]]) -> None:
        neighbours = [0] if seat else range(1, len(self.peers))
        for event in self.peers[seat].drain():
            if isinstance(event, Store):
                self._unsaved.append(bytes([seat]) + event.record)
                self._unlogged += b"" if seat else event.log
                continue
            post += ((to, event.data, seat) for to in neighbours if is_for(event, to))
            if not seat and not isinstance(event.to, int):
                self._unsent.append(event)

    def _file_away(self) -> Path | None:
        """Put a game that has ended among the past ones."""
        peer, heading = self.peers[0], self.heading
        if heading is None or (result := peer.result) is None:
            return None
        path = self._home.log_of(heading.game, heading.key)
        if result is not self._filed:
            role = peer.view.role if peer.view else None
            won = role is not None and WINS_WHEN[role] == result.outcome
            names = tuple(member.name for member in peer.players)
            known = (names, result.outcome, result.verdict, role, won, time.time(), path)
            about = PastGame(heading.table, heading.name, *known)
            write_whole(path.with_suffix(".about"), about.encoded(), sync=False)
            write_whole(path, peer.log)
            self._filed = result
        return path


def is_for(send: Send, link: Hashable) -> bool:
    return link != send.skip if send.to is None else link == send.to

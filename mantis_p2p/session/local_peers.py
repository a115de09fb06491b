"""One laptop's peers in one game, and their files. Everything here is slow: keep it off the loop.

Each local seat has a `Peer` of its own. The player's is the gateway: the network talks to it, and
it relays to the bots' as it would to any other peer. They share one save, so one sync covers all.
"""

from __future__ import annotations

import secrets
import time
from collections import deque
from collections.abc import Hashable, Iterable
from gettext import gettext as _
from pathlib import Path

from mantis_p2p.crypto.keys import Identity
from mantis_p2p.errors import SeatError
from mantis_p2p.protocol.codec import Malformed
from mantis_p2p.protocol.peer import Peer, Send, Store
from mantis_p2p.protocol.roster import Roster
from mantis_p2p.rules import WINS_WHEN, DecisionKind
from mantis_p2p.seat import Result
from mantis_p2p.session.progress import PeerState, Progress
from mantis_p2p.session.seeds import new_seeds
from mantis_p2p.storage import game_details
from mantis_p2p.storage.data_folder import DataFolder
from mantis_p2p.storage.log_copy import LogCopy
from mantis_p2p.storage.past_games import PastGame
from mantis_p2p.storage.save_locks import SaveLock
from mantis_p2p.storage.saves import Save


class LocalPeers:
    def __init__(
        self, peers: list[Peer], folder: DataFolder, save: Save | None, copy: LogCopy | None
    ) -> None:
        """A spectator has no save."""
        self.peers = peers
        self.gateway = peers[0]
        self.save = save
        self._folder = folder
        self.log_copy = copy
        self._unsent: list[Send] = []
        self._gave_up = False
        self._lost: frozenset[bytes] = frozenset()
        self._kept: Result | None = None

    @classmethod
    def begin(
        cls,
        roster: Roster,
        identities: list[Identity],
        folder: DataFolder,
        save: Save,
        copy: LogCopy | None,
    ) -> LocalPeers:
        seeds = new_seeds(roster, [each.key for each in identities], save.role)
        peers = [Peer(roster, *each) for each in zip(identities, seeds, strict=True)]
        return cls(peers, folder, save, copy)

    @classmethod
    def restore(cls, folder: DataFolder, held: SaveLock) -> LocalPeers:
        try:
            save, records = Save.open(held.save)
            identities = folder.keys_of(save.header.name, held.number)
            if identities[0].key != save.header.key:
                raise Malformed("it was made with another identity file")
            peers = list(map(Peer.restore, records, identities))
        except (Malformed, OSError) as error:
            sentence = _("The save {path} cannot be read ({reason}). Move it away to start anew.")
            raise SeatError(sentence.format(path=held.save, reason=error)) from error
        restored = cls(peers, folder, save, None)
        if len(peers) == len(peers[0].roster.members):
            restored.catch_up_with(())
        return restored

    def catch_up_with(self, laptops: Iterable[bytes] | None) -> None:
        bots = range(1, len(self.peers))
        self.gateway.catch_up_with(None if laptops is None else [*laptops, *bots])

    def give_up(self, lost: frozenset[bytes] = frozenset()) -> None:
        """`lost` are the laptops that were seen to go first."""
        self._gave_up, self._lost = True, lost
        self.gateway.give_up()

    def flush(self, listeners: frozenset[bytes], now: float) -> Progress:
        """Let the peers talk until all is said, then save. `listeners` are the keys linked now."""
        self._talk(now)
        self._catch_up(now)
        self._pick_blindly(now)
        self.gateway.tick(now)
        self._talk(now)
        gateway = self.gateway
        sends = tuple(s for s in self._unsent if s.to is not None or listeners - {s.skip})
        try:
            if self.save:
                self.save.flush(sync=bool(sends))
        except OSError as error:
            return Progress(save_error=error, gave_up=self._gave_up)
        self._unsent = []
        # What is saved may be sent, so trouble with either copy of the log holds up nobody.
        kept, keep_error = None, None
        try:
            kept = self._keep_log()
        except OSError as error:
            keep_error = error
        copy = self.log_copy
        if copy and not gateway.is_catching_up:
            copy.update(gateway.log_writer)
        return Progress(
            states=tuple(map(PeerState.of, self.peers)),
            entries=gateway.entries,
            status=gateway.status(),
            sends=sends,
            log=copy.path if copy and not copy.problem else kept,
            is_log_kept=kept is not None,
            keep_error=keep_error,
            gave_up=self._gave_up,
        )

    def tick(self, now: float) -> None:
        """The peers swap statuses as laptops do, for a restart or the chat rate can part them."""
        self.gateway.tick(now)
        for seat, peer in enumerate(self.peers[1:], 1):
            self.gateway.receive(peer.status(), now, seat)
            peer.receive(self.gateway.status(), now, 0)

    def _catch_up(self, now: float) -> None:
        """The gateway catches up with the bots and the laptops, and then each bot with it."""
        before = None
        while (waiting := [peer.is_catching_up for peer in self.peers]) != before and any(waiting):
            before = waiting
            for _round in range(2):  # one to send what is lacking, one to show that it has come
                self.tick(now)
                self._talk(now)
            if not waiting[0]:
                for bot in self.peers[1:]:
                    bot.catch_up_with([0])
                self._talk(now)

    def _pick_blindly(self, now: float) -> None:
        """A hand is shuffled by its holder alone, who would gain from any habit of the picker's."""
        while picks := [  # one pick may lead to another, by any seat
            (peer, ask)
            for peer in self.peers
            if peer.asked and peer.view and (ask := peer.view.ask) and ask.kind == DecisionKind.PICK
        ]:
            peer, ask = picks[0]
            peer.choose((secrets.choice(ask.choices),))
            self._talk(now)

    def _talk(self, now: float) -> None:
        queue: deque[tuple[int, bytes, int]] = deque()
        for seat in range(len(self.peers)):
            self._collect(seat, queue)
        while queue:
            seat, data, sender = queue.popleft()
            self.peers[seat].receive(data, now, sender)
            self._collect(seat, queue)

    def _collect(self, seat: int, queue: deque[tuple[int, bytes, int]]) -> None:
        neighbours = [0] if seat else range(1, len(self.peers))
        for event in self.peers[seat].drain():
            if isinstance(event, Store):
                if self.save:
                    self.save.add(seat, event.record)
                continue
            queue += ((to, event.data, seat) for to in neighbours if is_for(event, to))
            if not seat and not isinstance(event.to, int):
                self._unsent.append(event)

    def _keep_log(self) -> Path | None:
        """Put a game that has ended among the past ones."""
        peer, save = self.gateway, self.save
        if save is None or (result := peer.result) is None:
            return None
        header = save.header
        path = self._folder.log_of(header.game, header.key)
        if result is not self._kept:
            role = peer.view.role if peer.view else None
            won = role is not None and WINS_WHEN[role] == result.outcome
            names = tuple(member.name for member in peer.players)
            known = (names, result.outcome, result.verdict, role, won, time.time(), path)
            try:
                PastGame(header.table, header.name, *known).keep(peer.log)
            except OSError:
                save.mark_over()
                save.flush(sync=False)
                raise
            bots = dict(zip((bot.key for bot in self.peers[1:]), header.bots, strict=False))
            details = game_details.of_result(result, peer.roster, header.key, bots, self._lost)
            game_details.keep(path, details)
            self._kept = result
        return path


def is_for(send: Send, link: Hashable) -> bool:
    return link != send.skip if send.to is None else link == send.to

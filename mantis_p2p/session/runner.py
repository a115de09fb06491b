"""Runs a `Session` on asyncio: feeds it the network and the clock, and does what it needs."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from mantis_p2p.net import limits, wire
from mantis_p2p.net.link import Link
from mantis_p2p.net.listener import Listener
from mantis_p2p.protocol.peer import Peer
from mantis_p2p.protocol.roster import Roster
from mantis_p2p.session import routing
from mantis_p2p.session.local_peers import LocalPeers
from mantis_p2p.session.peer_thread import PeerThread
from mantis_p2p.session.progress import Progress
from mantis_p2p.session.session import Action, Session, SessionState
from mantis_p2p.session.startup import Startup
from mantis_p2p.storage.saves import Save, SaveHeader

if TYPE_CHECKING:
    from mantis_p2p.net.network import Network


class SessionRunner:
    def __init__(self, startup: Startup, on_step: Callable[[], None]) -> None:
        options, lobby = startup.options, startup.lobby
        self.startup = startup
        self.session = Session(lobby, time.monotonic(), offline=startup.listener is None)
        self.bots = list(options.bots)
        self.peers: PeerThread | None = None
        self.network: Network | None = None
        self.error: Exception | None = None
        self.stepped = asyncio.Event()
        """Set after the next step, and then replaced."""
        self._on_step = on_step
        self._step_is_due = self._is_shut = False
        self._backing_out: asyncio.Task[None] | None = None
        if resumed := startup.resumed:
            self.peers = PeerThread(lambda: resumed, self)
        if startup.listener:
            self.network = self._open_network(startup.listener)
        self._timer = asyncio.create_task(self._tick())

    def step(self) -> None:
        self._step_is_due = False
        if self._is_shut:
            return
        try:
            self._step(time.monotonic())
        except Exception as error:  # a fault of ours: hand it to whoever waits, or they would hang
            self.error = self.error or error
        stepped, self.stepped = self.stepped, asyncio.Event()
        stepped.set()

    async def close(self, *, give_up: bool) -> None:
        try:
            self.session.leave(give_up=give_up)
            self.step()
            while not (self.session.state is SessionState.CLOSED or self.error):
                await self.stepped.wait()
        finally:
            self._timer.cancel()
            if self._backing_out:
                await self._backing_out
            if self.peers:
                await self.peers.finish()
            if self.session.progress.is_log_kept:
                self._delete_save()
            self._is_shut = True
            if self.network:
                await self.network.close()
            self.startup.release()

    def _open_network(self, listener: Listener) -> "Network":
        # With zeroconf, measured at 15% of the imports of a game against bots.
        from mantis_p2p.net.network import Network

        startup = self.startup
        who = (startup.options.connect, startup.options.code, startup.identities[0], startup.lobby)
        on_link = partial(routing.send_beat, self.session)
        return Network(listener, *who, self._received, on_link, self._wake)

    def _wake(self) -> None:
        if not self._step_is_due:
            self._step_is_due = True
            asyncio.get_running_loop().call_soon(self.step)

    async def _tick(self) -> None:
        while True:
            await asyncio.sleep(limits.BEAT)
            if self.peers:
                self.peers.tick(time.monotonic())
            for link in self._links():
                routing.send_beat(self.session, link)
            self.step()

    def _step(self, now: float) -> None:
        settled = self.network.look() if self.network else True
        for action in self.session.step(now, settled=settled):
            self._do(action)
        if self.network:
            self.network.act()
            for link in self._links():
                routing.offer_roster(self.session, link)
                if game := routing.earlier_game(self.session, link, now):
                    log = self.startup.folder.log_of(game, self.session.lobby.mine.key)
                    self.network.mesh.spawn(routing.send_log(link, log, game))
        self._on_step()

    def _do(self, action: Action) -> None:
        if action is Action.BEGIN:
            assert self.session.roster
            self.peers = PeerThread(self._new_peers(self.session.roster), self)
            return
        assert self.peers
        if action is Action.CATCH_UP:
            self.peers.add(partial(LocalPeers.catch_up_with, laptops=self.session.sources))
        elif action is Action.GIVE_UP:
            self.peers.add(partial(LocalPeers.give_up, lost=self.session.lost()))
        else:
            self._backing_out = asyncio.create_task(self._back_out(self.peers))
            self.peers = None

    def _new_peers(self, roster: Roster) -> Callable[[], LocalPeers]:
        startup, mine = self.startup, self.session.lobby.mine
        if startup.save_lock is None:
            return partial(LocalPeers, [Peer(roster)], startup.folder, None, startup.log_copy)
        header = SaveHeader(
            game=roster.game,
            key=mine.key,
            table=mine.table,
            name=mine.name,
            players=tuple(member.name for member in roster.members),
            bots=tuple(self.bots),
            is_bot=startup.options.is_bot,
            offline=startup.listener is None,
            locked=startup.locked,
            pack=roster.pack.digest,
        )
        save = Save.create(startup.save_lock.save, header, startup.bot_folder, startup.options.role)
        identities = startup.identities[: len(mine.members)]
        return partial(LocalPeers.begin, roster, identities, startup.folder, save, startup.log_copy)

    async def _back_out(self, peers: PeerThread) -> None:
        await peers.finish()
        self._delete_save()
        self.session.backed_out()
        self._wake()

    def _delete_save(self) -> None:
        if self.startup.save_lock:
            with suppress(OSError):
                self.startup.save_lock.save.unlink()

    def _links(self) -> list[Link]:
        return self.network.mesh.links if self.network else []

    # What the network and the peers' thread tell

    def _received(self, link: Link, message: wire.Message) -> None:
        now = time.monotonic()
        if isinstance(message, wire.RosterOffer):
            self.session.lobby.take_roster(message.roster, link.key)
            self.step()
        elif self.peers and (data := routing.for_the_peers(self.session, link, message, now)):
            self.peers.receive(data, link.key, now)

    def listeners(self) -> frozenset[bytes]:
        return frozenset(link.key for link in self._links() if self.session.follows(link.key))

    def progressed(self, progress: Progress, offenders: set[bytes]) -> None:
        self.session.progressed(progress, time.monotonic())
        for link in self._links():
            if link.key in offenders:
                link.abort()
            else:
                routing.send_records(self.session, link, progress.sends)
        self.step()

    def failed(self, error: Exception) -> None:
        self.error = error
        self.step()

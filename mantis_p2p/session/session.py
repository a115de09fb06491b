"""One laptop's visit to one table: it steps the lobby, and carries the game over the links."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from mantis_p2p.lobby.limits import UNSIGNED
from mantis_p2p.lobby.presence import Stage
from mantis_p2p.net import limits, wire
from mantis_p2p.protocol import logfile
from mantis_p2p.protocol.peer import Peer
from mantis_p2p.protocol.roster import Roster
from mantis_p2p.protocol.status import is_status
from mantis_p2p.session.limits import LINGER
from mantis_p2p.session.local_peers import LocalPeers, Progress, is_for
from mantis_p2p.session.peer_thread import PeerThread
from mantis_p2p.session.startup import Startup
from mantis_p2p.storage.saves import SaveHeader

if TYPE_CHECKING:
    from mantis_p2p.net.link import Link
    from mantis_p2p.net.network import Network


class Session:
    def __init__(self, startup: Startup, on_step: Callable[[], None]) -> None:
        self.startup = startup
        self.lobby = startup.lobby
        self.bots = list(startup.options.bots)
        self.match: PeerThread | None = None
        self.network: Network | None = None
        self.error: Exception | None = None
        self.stepped = asyncio.Event()
        """Set after the next step, and then replaced."""
        self._on_step = on_step
        self._step_is_due = False
        self._closed = False
        self._backing_out: asyncio.Task[None] | None = None
        self._all_here_at = time.monotonic()
        if party := startup.party:
            self.match = PeerThread(party.peers[0].roster, lambda: party, self)
        if startup.listener:
            from mantis_p2p.net.network import Network

            who = (startup.options.connect, startup.options.code, startup.identities[0], self.lobby)
            self.network = Network(startup.listener, *who, self._received, self._beat, self.wake)
        self._heart = asyncio.create_task(self._keep_time())

    def wake(self) -> None:
        if not self._step_is_due:
            self._step_is_due = True
            asyncio.get_running_loop().call_soon(self.step)

    def step(self) -> None:
        self._step_is_due = False
        if self._closed:
            return
        try:
            self._step()
        except Exception as error:  # a fault of ours: hand it to whoever waits, or they would hang
            self.error = self.error or error
        stepped, self.stepped = self.stepped, asyncio.Event()
        stepped.set()

    def _step(self) -> None:
        lobby, match = self.lobby, self.match
        settled = self.network.look() if self.network else True
        if match and lobby.entered:
            over = match.ended_at is not None
            lobby.note_game(dealt=match.is_dealt, over=over)
            self._free_unsigned_seats(match)
        # Until a resumed game has reported, it is not known how far that game had come.
        if self._backing_out is None and (match is None or match.progress.states):
            lobby.think(settled=settled)
        if lobby.proposal and not self.network:
            lobby.confirm(lobby.proposal)
            lobby.think()
        if match and lobby.entered is not match.roster:
            self.match = None
            self._backing_out = asyncio.create_task(self._back_out(match))
        if lobby.entered and not (self.match or self._backing_out):
            self._begin(lobby.entered)
        if self.network:
            self.network.act()
            for link in self.network.mesh.links:
                self._bring_up_to_date(link)
        self._on_step()

    def missing(self) -> set[bytes]:
        """The keys of the laptops in our game that cannot be reached."""
        return set(self.lobby.players) - self.lobby.reachable().keys() - {self.lobby.mine.key}

    def _free_unsigned_seats(self, match: PeerThread) -> None:
        now = time.monotonic()
        if match.is_signed or match.ended_at or self.lobby.mine.watching or not self.missing():
            self._all_here_at = now
        elif now - self._all_here_at > UNSIGNED and match.progress.states:
            self.lobby.start_afresh()

    async def _back_out(self, match: PeerThread) -> None:
        await match.finish()
        self._forget_save()
        self._backing_out = None
        self.wake()

    def _forget_save(self) -> None:
        if self.startup.chair:
            with suppress(OSError):
                self.startup.chair.save.unlink()

    def _begin(self, roster: Roster) -> None:
        startup, mine = self.startup, self.lobby.mine
        home, log = startup.home, startup.options.log
        make: Callable[[], LocalPeers]
        if startup.chair is None:
            make = partial(LocalPeers, [Peer(roster)], home, None, None, log)
        else:
            heading = SaveHeader(
                game=roster.game,
                key=mine.key,
                table=mine.table,
                name=mine.name,
                players=tuple(member.name for member in roster.members),
                bots=tuple(self.bots),
                is_bot=startup.options.is_bot,
                offline=startup.listener is None,
                locked=bool(startup.listener and startup.listener.locked),
                pack=roster.pack.digest,
            )
            seats = startup.identities[: len(mine.members)]
            make = partial(LocalPeers.begin, roster, seats, home, heading, startup.chair, log)
        self.match = PeerThread(roster, make, self)
        self._all_here_at = time.monotonic()

    async def _keep_time(self) -> None:
        while True:
            await asyncio.sleep(limits.BEAT)
            if self.match:
                self.match.tick()
            for link in self._links():
                self._beat(link)
            self.step()

    # The game and the links

    def _links(self) -> list[Link]:
        return self.network.mesh.links if self.network else []

    def _follows(self, key: bytes) -> bool:
        """Whether the game's messages are for this key. A spectator must first be on show."""
        party = self.lobby.others.get(key)
        watches = party and party.watching and party.game == self.lobby.mine.game
        return bool(self.match and (key in self.lobby.players or watches))

    def listeners(self) -> frozenset[bytes]:
        return frozenset(link.key for link in self._links() if self._follows(link.key))

    def _beat(self, link: Link) -> None:
        status = self.match.progress.status if self.match and self._follows(link.key) else b""
        link.send(wire.Beat(link.silence() > limits.STALLED, status))

    def _received(self, link: Link, message: wire.Message) -> None:
        data = message.status if isinstance(message, wire.Beat) else b""
        data = message.data if isinstance(message, wire.GameMessage) else data
        if isinstance(message, wire.RosterOffer):
            self._watch(link, message.roster)
        elif data and self.match and self._follows(link.key):
            is_player = link.key in self.lobby.players
            if is_player or (is_status(data) and link.statuses.spend(time.monotonic())):
                self.match.receive(data, link.key)

    def _watch(self, link: Link, encoded: bytes) -> None:
        party = self.lobby.others.get(link.key)
        if self.lobby.mine.watching and self.lobby.mine.stage is Stage.GATHERING and party:
            roster = Roster.decode(encoded)
            if roster.game == party.game and party.members[0] in roster.members:
                self.lobby.enter(roster)
                self.step()

    def progressed(self, progress: Progress, offenders: set[bytes]) -> None:
        if self.match is None:
            return
        watching = self.lobby.mine.watching
        sends = [send for send in progress.sends if not watching or is_status(send.data)]
        for link in self._links():
            if link.key in offenders:
                link.abort()
            elif self._follows(link.key):
                for send in sends:
                    if is_for(send, link.key):
                        link.send(wire.GameMessage(send.data))
                if link.first_time(self.match.roster.game):
                    self._beat(link)
        self.step()

    def failed(self, error: Exception) -> None:
        self.error = error
        self.step()

    def _bring_up_to_date(self, link: Link) -> None:
        mine, party = self.lobby.mine, self.lobby.others.get(link.key)
        if party is None or mine.watching:
            return
        if party.watching and not party.game:
            if self.match and mine.dealt and link.first_time(("roster", mine.game)):
                link.send(wire.RosterOffer(self.match.roster.encoded))
        elif party.stage is Stage.PLAYING and party.game != mine.game and mine.key in party.players:
            # They wait for us in a game that we have closed. Its log tells them how it ended.
            log = self.startup.home.log_of(party.game, mine.key)
            if self.network and link.first_time((party.game, time.monotonic() // limits.DEAD)):
                self.network.mesh.spawn(_send_log(link, log, party.game))

    # Going

    async def close(self, *, give_up: bool) -> None:
        try:
            self.lobby.leave()
            if self.match and give_up:
                self.match.give_up()
                await self._wait_for(lambda: bool(self.match and self.match.ended_at), limits.DEAD)
            if self.match and (ended_at := self.match.ended_at):
                left = ended_at + LINGER - time.monotonic()
                await self._wait_for(lambda: not self._stragglers(away_too=not give_up), left)
        finally:
            await self._shut()

    async def _shut(self) -> None:
        self._heart.cancel()
        if self._backing_out:
            await self._backing_out
        if match := self.match:
            await match.finish()
            if match.ended_at:
                self._forget_save()
        self.step()
        self._closed = True
        if self.network:
            await self.network.close()
        self.startup.abandon()

    def _stragglers(self, *, away_too: bool) -> set[bytes]:
        """Those who may still lack the last entries of our game."""
        if self.lobby.mine.watching:
            return set()
        around = self.lobby.reachable()
        waiting = {key for key in around if self._follows(key)}
        waiting |= self.missing() if away_too else set()
        done = {key for key, party in self.lobby.others.items() if party.stage is Stage.OVER}
        return waiting - done - {party.key for party in self.lobby.deserters()}

    async def _wait_for(self, condition: Callable[[], bool], patience: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                while not (condition() or self.error):
                    await self.stepped.wait()


async def _send_log(link: Link, path: Path, game: bytes) -> None:
    for record in await asyncio.to_thread(_records_for, link.key, path, game):
        link.send(wire.GameMessage(record))


def _records_for(key: bytes, path: Path, game: bytes) -> list[bytes]:
    """A log holds its table's chat, so it goes only to one who played."""
    with suppress(OSError, ValueError):
        first, *records = logfile.split(path.read_bytes()).records
        roster = Roster.decode(first)
        if roster.game == game and any(member.key == key for member in roster.members):
            return records
    return []

"""Keeps one laptop linked to the others at its table, and says why if it cannot."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from mantis_p2p.crypto.keys import Identity
from mantis_p2p.lobby.addresses import Endpoint, host_and_port, spelled
from mantis_p2p.lobby.lobby import Lobby
from mantis_p2p.lobby.presence import Stage
from mantis_p2p.names import same_table
from mantis_p2p.net import hints, limits, wire
from mantis_p2p.net.advert import Advert
from mantis_p2p.net.dialler import Callee, Dialler
from mantis_p2p.net.discovery import Discovery
from mantis_p2p.net.handshake import Handshake, TableState, TurnedAway
from mantis_p2p.net.link import Link
from mantis_p2p.net.listener import Listener
from mantis_p2p.net.mesh import Mesh
from mantis_p2p.net.query_schedule import PeerSearch
from mantis_p2p.protocol.codec import Malformed

_WAITED_ONCE_PLAYING = 3600
_GRACE = 2.5
"""How long a latecomer who was turned away waits for a peer who will have them."""
_SLOW_TO_ANSWER = 5.0
_TELLING = 3 * _GRACE
"""How long a player is told to update: until they leave, but not until they are back."""


@dataclass
class _Refusal:
    why: TurnedAway
    first: float
    last: float


class Network:
    def __init__(
        self,
        listener: Listener,
        connect: Iterable[str],
        code: str | None,
        identity: Identity,
        lobby: Lobby,
        on_message: Callable[[Link, wire.Message], None],
        on_link: Callable[[Link], None],
        on_change: Callable[[], None],
    ) -> None:
        self._interfaces = listener.interfaces
        self._locked = listener.locked
        self._connect = [host_and_port(address) for address in connect]
        self._lobby = lobby
        self._on_message, self._on_link, self._on_change = on_message, on_link, on_change
        self._began = self._last_complete = time.monotonic()
        self._refusals: dict[str, _Refusal] = {}
        self._told_to_update: dict[bytes, float] = {}
        handshake = Handshake(
            identity, listener.tls.certificate, self._table_state, code, self._locked
        )
        self.mesh = Mesh(identity.key, listener.server, listener.tls.context, handshake, self)
        self._dialler = Dialler(self.mesh, self._interfaces, on_change)
        self._discovery = Discovery(self._interfaces, on_change, self._search)
        self._discovery.start()

    async def close(self) -> None:
        self._lobby.note_links(())
        self._send_new_presences()
        await self._discovery.close()
        await self.mesh.close()

    # What the mesh asks and tells

    @property
    def players(self) -> frozenset[bytes]:
        return self._lobby.players

    def admits(self, hello: wire.Hello) -> bool:
        return self._lobby.admits(hello.table)

    def linked(self, link: Link) -> None:
        self._refusals.pop(link.host, None)
        link.send(wire.Presences(self._lobby.all_presences()))
        self._on_link(link)
        self._on_change()

    def received(self, link: Link, message: wire.Message) -> None:
        if isinstance(message, wire.Presences):
            self._lobby.hear(message.signed, link.key)
            link.introduced = link.key in self._lobby.others
        elif isinstance(message, wire.PackOffer):
            self._lobby.take_pack(message.pack)
        elif isinstance(message, wire.Beat | wire.RosterOffer | wire.GameMessage):
            if isinstance(message, wire.Beat):
                link.unheard = message.quiet
            self._on_message(link, message)
            if link.key in self._lobby.mine.links:
                return
        else:
            raise Malformed("a handshake message after the handshake")
        self._on_change()

    def unlinked(self) -> None:
        self._on_change()

    def refused(self, host: str, why: TurnedAway) -> None:
        now = time.monotonic()
        if refusal := self._refusals.get(host):
            refusal.last = now
            if why.ours_to_fix or not refusal.why.ours_to_fix:
                refusal.why = why
        elif len(self._refusals) < 3:
            self._refusals[host] = _Refusal(why, now, now)
        self._on_change()

    # Each step of the session calls `look`, then lets the lobby decide, then calls `act`

    def look(self) -> bool:
        """Bring the lobby up to date. Returns whether all who are known of have been heard."""
        now = time.monotonic()
        self.mesh.drop_dead(now)
        heard = [link.key for link in self.mesh.links if self.mesh.hears(link.key)]
        self._lobby.note_links(heard)
        self._lobby.note_addresses(self._interfaces.advertised, self.mesh.port)
        self._dialler.reach(self._wanted(), now)
        self._heed_refusals(now)
        if not self._lacks_someone():
            self._last_complete = now
        # A laptop that fills a table by itself first gives those who wait a moment to be heard.
        too_soon = not heard and now - self._began < limits.BEAT
        return not (too_soon or self._dialler.is_meeting_someone(now))

    def act(self) -> None:
        """Send what the lobby has decided: presences, a custom pack and the advert."""
        self._send_new_presences()
        lobby, mine = self._lobby, self._lobby.mine
        self._cut_off(lobby.must_update())
        bringer, pack = lobby.plan.bringer, lobby.pack
        if mine.stage is Stage.GATHERING and bringer and bringer.custom and pack:
            for link in self.mesh.links:
                presence = self._lobby.others.get(link.key)
                # A peer closes the link on a pack that it cannot read.
                if presence is None or presence.version.vocabulary < pack.vocabulary:
                    continue
                lacks = presence.stage is Stage.GATHERING and presence.pack != pack.digest
                if lacks and link.first_time(pack.digest):
                    link.send(wire.PackOffer(pack.encoded))
        members = lobby.entered.members if lobby.entered else lobby.plan.members
        seats = len(members) if lobby.entered else lobby.plan.seats
        stage = Stage.WATCHING if mine.watching else mine.stage
        names = tuple(member.name for member in members)
        advert = Advert(mine.key, mine.table, seats, self._locked, stage, names)
        self._discovery.advertise(advert, self.mesh.port)

    def notices(self) -> list[str]:
        if self._lobby.mine.stage is Stage.OVER or not self._lacks_someone():
            return []
        now = time.monotonic()
        sentences = [str(refusal.why) for refusal in self._refusals.values()]
        around = self._lobby.reachable()
        for call in self._dialler.calls.values():
            is_slow = now - call.failing_since > _SLOW_TO_ANSWER
            seen = call.callee in self._connect or call.key in self._advertised()
            if is_slow and seen and call.key not in around and (why := self._dialler.why_not(call)):
                sentences.append(hints.cannot_reach(spelled(why[0]), why[1]))
        if not sentences and now - self._last_complete >= limits.HINT_AFTER:
            sentences += [hints.mdns_port_taken()] if self._discovery.port_taken else []
            addresses = self._interfaces.advertised
            if addresses and (self._interfaces.outward or self._interfaces.only):
                sentences.append(hints.nobody_found(spelled((addresses[0], self.mesh.port))))
            else:
                sentences.append(hints.no_network(self._interfaces.error))
        return sentences[:3]

    def _cut_off(self, keys: set[bytes]) -> None:
        """They dial again, and the handshake tells them to update."""
        now = time.monotonic()
        self._told_to_update = {k: t for k, t in self._told_to_update.items() if now - t < _TELLING}
        for link in self.mesh.links:
            if link.key in keys and link.introduced:  # before that, their presence may be stale
                self._told_to_update[link.key] = now
                link.abort()

    def _send_new_presences(self) -> None:
        if news := self._lobby.new_presences():
            for link in self.mesh.links:
                link.send(wire.Presences(news))

    def _table_state(self) -> TableState:
        waited = _WAITED_ONCE_PLAYING if self.players else int(time.monotonic() - self._began)
        outdated = frozenset([*self._lobby.outdated(), *self._told_to_update])
        return TableState(self._lobby.mine.table, waited, self.players, outdated)

    def _lacks_someone(self) -> bool:
        if not self.players:
            return self._lobby.plan.free > 0
        return bool(self._lobby.missing())

    def _search(self) -> PeerSearch | None:
        healthy = [link for link in self.mesh.links if self.mesh.is_healthy(link.key)]
        linked = frozenset(link.key for link in healthy)
        if self.players and self.players - {self._lobby.mine.key} <= linked:
            return None
        # Whoever reaches a linked player is made known to us, and a silent cut ends the link.
        players = {key for key, presence in self._lobby.others.items() if not presence.watching}
        neighbours = self._interfaces.elsewhere((k.host, 0) for k in healthy if k.key in players)
        return PeerSearch(self._wants, linked, alone=not neighbours)

    def _wants(self, advert: Advert) -> bool:
        mine = self._lobby.mine
        return (
            bool(mine.table)
            and same_table(advert.table, mine.table)
            and (advert.key in self.players or advert.stage is not Stage.OVER)
            and not (mine.watching and advert.stage is Stage.WATCHING)
        )

    def _advertised(self) -> dict[bytes, set[Endpoint]]:
        found: dict[bytes, set[Endpoint]] = {}
        for advert, endpoints in self._discovery.fresh():
            if self._wants(advert):
                # Anyone can advertise a key, so no advert may hide another.
                found.setdefault(advert.key, set()).update(endpoints)
        return found

    def _wanted(self) -> dict[Callee, set[Endpoint]]:
        mine = self._lobby.mine
        found = self._advertised()
        around = self._lobby.reachable()
        for key, presence in self._lobby.others.items():
            is_player = key in self.players or (key in around and not self.players)
            if is_player and presence.port and not presence.watching:
                found.setdefault(key, set()).update(
                    (ip, presence.port) for ip in presence.addresses
                )
        # Our own key at another laptop's address is a copied data folder, as the handshake says.
        copies = self._interfaces.elsewhere(found.pop(mine.key, ()))
        if copies and not self.players:
            found[mine.key] = copies
        # Players come first, so that a crowd of adverts cannot keep them from being dialled.
        wanted: dict[Callee, set[Endpoint]] = {k: found[k] for k in self.players if k in found}
        wanted.update((address, {address}) for address in self._connect)
        wanted.update(found.items())
        return wanted

    def _heed_refusals(self, now: float) -> None:
        self._refusals = {h: r for h, r in self._refusals.items() if now - r.last < limits.DEAD}
        alone = self._lobby.mine.stage is Stage.GATHERING and not self.mesh.links
        # Without its code, nobody may send away a player who has settled at a locked table.
        exposed = not self._locked or now - self._began < limits.DEAD
        for refusal in self._refusals.values():
            if alone and exposed and refusal.why.ours_to_fix and now - refusal.first >= _GRACE:
                self._lobby.refuse(str(refusal.why))

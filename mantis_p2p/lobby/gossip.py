"""Who is around, as each laptop has signed it and the others have passed it on. No I/O."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from mantis_p2p.crypto.keys import Identity
from mantis_p2p.lobby.limits import PRESENCES
from mantis_p2p.lobby.presence import Presence
from mantis_p2p.names import same_table
from mantis_p2p.protocol.codec import Malformed


class Gossip:
    def __init__(self, identity: Identity, mine: Presence) -> None:
        self._identity = identity
        self.mine = mine
        self.others: dict[bytes, Presence] = {}
        self.players: frozenset[bytes] = frozenset()
        """Once a game has begun, only its players are believed about anyone else."""
        self._signed: dict[bytes, object] = {}
        self._news: dict[bytes, None] = {}
        self._overtakes = 3

    def revise(self, **changes: Any) -> None:
        if replace(self.mine, **changes) != self.mine:
            changes.setdefault("stamp", self.mine.stamp + 1)
            self.mine = replace(self.mine, **changes)
            self._signed.pop(self.mine.key, None)
            self._news[self.mine.key] = None

    def hear(self, signed: list[object], via: bytes) -> None:
        if len(signed) > PRESENCES + 1:
            raise Malformed("too many presences")
        for item in signed:
            if item in self._signed.values():
                continue
            presence = Presence.read(item)
            if presence.key == self.mine.key:
                self._overtake(presence)
            elif self._believes(presence, via) and self._make_room(presence.key):
                self.others[presence.key] = presence
                self._signed[presence.key] = item
                self._news[presence.key] = None

    def _overtake(self, echo: Presence) -> None:
        """An earlier run of ours stamped higher, so the clock has been set back since."""
        if echo.stamp >= self.mine.stamp and echo != self.mine and self._overtakes:
            self._overtakes -= 1
            self.revise(stamp=echo.stamp + 2**32)

    def _believes(self, presence: Presence, via: bytes) -> bool:
        held = self.others.get(presence.key)
        return (
            (presence.key == via or self._relays(via))
            and (held is None or presence.stamp > held.stamp)
            and same_table(presence.table, self.mine.table)
        )

    def _relays(self, key: bytes) -> bool:
        if self.players:
            return key in self.players
        return key in self.others and not self.others[key].watching

    def _make_room(self, key: bytes) -> bool:
        if key in self.others or key in self.players or len(self.others) < PRESENCES - 3:
            return True
        gone = self.others.keys() - self.reachable().keys() - self.players
        for stale in gone:
            del self.others[stale], self._signed[stale]
            self._news.pop(stale, None)
        return len(self.others) < PRESENCES - 3

    def reachable(self) -> dict[bytes, Presence]:
        """Those whom we hear, and those who hear and are heard by someone who relays to us."""
        found = {key: self.others[key] for key in self.mine.links if key in self.others}
        frontier = list(found.values())
        while frontier:
            relay = frontier.pop()
            for key in relay.links if self._relays(relay.key) else ():
                beyond = self.others.get(key)
                if beyond and key not in found and relay.key in beyond.links:
                    found[key] = beyond
                    frontier.append(beyond)
        return found

    def everything(self) -> list[object]:
        """For a new link, ours first."""
        return [self._as_signed(key) for key in (self.mine.key, *self.others)]

    def news(self) -> list[object]:
        """For every link: what has changed since the last call."""
        keys, self._news = self._news, {}
        return [self._as_signed(key) for key in keys]

    def _as_signed(self, key: bytes) -> object:
        if key not in self._signed:
            self._signed[key] = self.mine.signed(self._identity)
        return self._signed[key]

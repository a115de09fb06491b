"""When to ask who is there, and whom to believe. No sockets, and the time is an argument.

zeroconf's browser asks four times, and then believes an answer for over an hour. A crash must show
in five seconds, so a peer that matters is confirmed by the quietest means that works: its link, or
else a TCP ping, or else a question. One that none confirms is lost.

A laptop cannot tell a silent network from an empty one, so while it is alone it keeps asking.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

from mantis_p2p.net import limits
from mantis_p2p.net.advert import Advert
from mantis_p2p.net.sightings import Sighting

STEP = 0.5
"""How often `plan` is to be called. A ping thus has one step in which to spare a question."""
_PING_AFTER = 1.4
_DOUBT_AFTER = _PING_AFTER + STEP
_SHORTEST_PAUSE = 1.0


class PeerSearch(NamedTuple):
    """What a laptop is looking for just now."""

    wants: Callable[[Advert], bool] = lambda _advert: True
    linked: frozenset[bytes] = frozenset()
    """The keys that are being heard on a link."""
    alone: bool = True


class QueryPlan(NamedTuple):
    ping: list[str]
    lost: list[str]
    ask: bool
    urgent: bool
    """Someone is in doubt, so another laptop's question will not do in place of ours."""
    known: list[str]
    """Those who need not answer."""


class QuerySchedule:
    def __init__(self) -> None:
        self._confirmed: dict[str, float] = {}
        self._asked = -math.inf

    def restart(self) -> None:
        self._asked = -math.inf

    def asked(self, now: float) -> None:
        self._asked = now

    def confirm(self, name: str, now: float) -> None:
        self._confirmed[name] = now

    def silence(self, name: str, sighting: Sighting, now: float) -> float:
        return now - max(sighting.heard, self._confirmed.get(name, -math.inf))

    def plan(self, sightings: Mapping[str, Sighting], search: PeerSearch, now: float) -> QueryPlan:
        self._confirmed = {name: at for name, at in self._confirmed.items() if name in sightings}
        silences = {
            name: self.silence(name, sighting, now)
            for name, sighting in sightings.items()
            if sighting.advert
            and search.wants(sighting.advert)
            and sighting.advert.key not in search.linked
        }
        for name, sighting in sightings.items():
            if sighting.advert and sighting.advert.key in search.linked:
                self.confirm(name, now)
        doubted = {name for name, silence in silences.items() if silence >= _DOUBT_AFTER}
        usual = limits.ASK_ALONE if search.alone else limits.ASK_IN_COMPANY
        return QueryPlan(
            ping=[name for name, s in silences.items() if _PING_AFTER <= s < limits.AWAY],
            lost=[name for name, silence in silences.items() if silence >= limits.AWAY],
            ask=now - self._asked >= (_SHORTEST_PAUSE if doubted else usual),
            urgent=bool(doubted),
            known=[n for n, s in sightings.items() if n not in doubted and now < s.refresh_at],
        )

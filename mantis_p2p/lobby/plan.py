"""Who gets a seat. Peers that see the same presences work out the same plan."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto

from mantis_p2p.lobby.limits import TABLE_SIZES
from mantis_p2p.lobby.presence import Presence
from mantis_p2p.protocol.roster import Member
from mantis_p2p.protocol.versions import NEWEST, Version


class Clash(Enum):
    SIZE = auto()
    PACK = auto()
    RELEASE = auto()
    """Each has only its built-in pack, and they differ."""
    ROOM = auto()
    """Seats are free, but too few for the player and their bots."""
    VERSION = auto()
    """The table's pack needs a newer protocol than the player offers."""


@dataclass
class Plan:
    seats: int
    seated: list[Presence] = field(default_factory=list)
    clashes: list[tuple[Presence, Clash, Presence]] = field(default_factory=list)
    """Who cannot sit, why, and the one whom they give way to."""

    @property
    def members(self) -> list[Member]:
        return [member for presence in self.seated for member in presence.members]

    @property
    def free(self) -> int:
        return self.seats - len(self.members)

    @property
    def version(self) -> Version:
        """Only those who sit have a say in it."""
        return min((presence.version for presence in self.seated), default=NEWEST)

    @property
    def bringer(self) -> Presence | None:
        """Whose pack is played: the first custom one, or else the built-in one."""
        return min(self.seated, key=lambda presence: not presence.custom, default=None)


def plan_seats(presences: Iterable[Presence]) -> Plan:
    """First come, first seated. The first to ask for a size or to bring a pack has their way."""
    queue = sorted(presences, key=lambda p: (p.ticket == 0, p.ticket, p.arrived, p.key))
    too_old: list[tuple[Presence, Clash, Presence]] = []
    while True:
        plan = _seat(queue)
        bringer = plan.bringer
        others = [presence for presence in plan.seated if presence is not bringer]
        # Whoever came first: the first release cannot be told why another player leaves.
        refused = [each for each in others if bringer and each.version.number < bringer.needs]
        if not (refused and bringer):
            plan.clashes += too_old
            return plan
        too_old += [(presence, Clash.VERSION, bringer) for presence in refused]
        queue = [presence for presence in queue if presence not in refused]


def _seat(queue: list[Presence]) -> Plan:
    sizer = next((presence for presence in queue if presence.seats), None)
    plan = Plan(sizer.seats if sizer else min(TABLE_SIZES))
    for presence in queue:
        bringer = plan.bringer
        taken = {member.key for member in plan.members}
        if sizer and presence.seats not in (0, sizer.seats):
            plan.clashes.append((presence, Clash.SIZE, sizer))
        elif not plan.free or any(member.key in taken for member in presence.members):
            continue
        elif len(taken) + len(presence.members) > (plan.seats if sizer else max(TABLE_SIZES)):
            plan.clashes.append((presence, Clash.ROOM, sizer or queue[0]))
        elif bringer and presence.pack != bringer.pack and presence.custom == bringer.custom:
            plan.clashes.append(
                (presence, Clash.PACK if presence.custom else Clash.RELEASE, bringer)
            )
        else:
            plan.seated.append(presence)
            plan.seats = max(plan.seats, len(plan.members))
    return plan

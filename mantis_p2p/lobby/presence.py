"""What each laptop at a table signs about itself."""

from __future__ import annotations

import re
from dataclasses import dataclass, fields, replace
from enum import StrEnum

from mantis_p2p.crypto.keys import KEY_SIZE, Identity, is_signed
from mantis_p2p.lobby.addresses import ip_text
from mantis_p2p.lobby.limits import ADDRESSES, TABLE_SIZES
from mantis_p2p.names import TABLE_LENGTH
from mantis_p2p.protocol import codec
from mantis_p2p.protocol.codec import Malformed
from mantis_p2p.protocol.roster import Member
from mantis_p2p.protocol.versions import NEWEST, V1, VERSIONS, Version


def release_of(program: str, version: Version, needs: Version = V1) -> str:
    """Protocol 1 refuses any new field, but takes any text here, and passes it on signed."""
    for_the_pack = "" if needs is V1 else f"+needs.{needs.number}"
    return f"{program}{for_the_pack}+protocol.{version.number}"


class Stage(StrEnum):
    GATHERING = "gathering"
    PLAYING = "playing"
    OVER = "over"
    WATCHING = "watching"


@dataclass(frozen=True)
class Presence:
    """All that one laptop says of itself, as a list of these fields. The highest stamp counts."""

    members: tuple[Member, ...]
    """Its player, whose key signs this, and then that player's bots."""
    stamp: int
    table: str
    watching: bool = False
    stage: Stage = Stage.GATHERING
    """`gathering`, `playing` or `over`. A peer that leaves before the deal says `over`."""
    game: bytes = b""
    """While gathering, the id of the game that it agrees to, if any. Then, the game it is in."""
    dealt: bool = False
    """It holds every player's commitments for that game."""
    ticket: int = 0
    """Its place in the queue: 0 until it meets someone, then one more than any that it saw."""
    arrived: int = 0
    """Its own clock when it came, in nanoseconds since 1970. Breaks a tie between tickets."""
    seats: int = 0
    """The size of table that it asks for, or 0."""
    pack: bytes = b""
    """The SHA-256 of the encoded pack that it brought, or of its built-in one."""
    custom: bool = False
    """Whether that pack is another than its built-in one."""
    release: str = ""
    """The version of its program, and the newest protocol that it will play: see `release_of`."""
    players: tuple[bytes, ...] = ()
    """The keys that speak for the laptops in its game, once it has one."""
    links: tuple[bytes, ...] = ()
    """The keys that it hears directly."""
    addresses: tuple[str, ...] = ()
    port: int = 0

    @property
    def key(self) -> bytes:
        return self.members[0].key

    @property
    def name(self) -> str:
        return self.members[0].name

    @property
    def version(self) -> Version:
        """The newest that both it and this program have."""
        offered = re.search(r"\+protocol\.([1-9][0-9]*)$", self.release)
        return VERSIONS[min(int(offered[1]), NEWEST.number)] if offered else V1

    @property
    def needs(self) -> int:
        """The oldest protocol in which its pack can be played."""
        needed = re.search(r"\+needs\.([1-9][0-9]*)\+", self.release)
        return int(needed[1]) if needed else V1.number

    @property
    def is_first_release(self) -> bool:
        """Whether its program is the one that makes no offer, and reads none."""
        return "+protocol." not in self.release

    def signed(self, identity: Identity) -> list[bytes]:
        values = [getattr(self, field.name) for field in fields(self)]
        body = codec.encode([[member.to_wire() for member in self.members], *values[1:]])
        return [body, identity.sign("presence", body)]

    @classmethod
    def read(cls, signed: object) -> Presence:
        body, signature = codec.fields(signed, bytes, bytes)
        types = (list, int, str, bool, str, bytes, bool, int, int, int, bytes, bool, str)
        raw = cls(*codec.fields(codec.decode(body, 4096), *types, list, list, list, int))
        if not 0 < len(raw.members) <= max(TABLE_SIZES):
            raise Malformed("more members than fit a table")
        codec.fields(raw.players + raw.links, *[bytes] * len(raw.players + raw.links))
        codec.fields(raw.addresses, *[str] * len(raw.addresses))
        try:
            presence = replace(
                raw,
                members=tuple(map(Member.from_wire, raw.members)),
                stage=Stage(raw.stage),
                players=tuple(raw.players),
                links=tuple(raw.links),
                addresses=tuple(ip_text(ip.partition("%")[0]) for ip in raw.addresses),
            )
        except ValueError as error:
            raise Malformed("a bad member, stage or address") from error
        if not (presence._is_sound() and is_signed(presence.key, "presence", body, signature)):
            raise Malformed("a presence that is out of range, or not signed")
        return presence

    def _is_sound(self) -> bool:
        player, *bots = self.members
        return (
            not player.run_by
            and all(bot.is_bot and bot.run_by == player.key for bot in bots)
            and len({member.key for member in self.members}) == len(self.members)
            and all(0 <= number < 2**63 for number in (self.stamp, self.ticket, self.arrived))
            and len(self.table) <= TABLE_LENGTH
            and self.stage is not Stage.WATCHING
            and len(self.game) in (0, 32)
            and self.seats in (0, *TABLE_SIZES)
            and len(self.release) <= 40
            and all(len(key) == KEY_SIZE for key in self.players + self.links)
            and len(self.addresses) <= ADDRESSES
            and 0 <= self.port <= 65535
        )

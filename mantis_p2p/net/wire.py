"""Every message that crosses a link.

A link is TLS 1.3 over TCP, and carries frames: a length in four big-endian bytes, then that many
bytes of strict msgpack (`protocol.codec`). A frame is a list: the message's name, then its fields
in the order given here. A frame that is too long, malformed, unknown or out of place closes the
link, and has no other effect. `digest` and `sign` are those of `mantis_p2p.crypto`.

At the door, both ends send each message without waiting for the other's:

    hello, proof, and at a table with a code also guess, tally

After that, in any order and any number of times:

    presences, beat, pack, roster, game
"""

from __future__ import annotations

from dataclasses import dataclass, fields, replace
from typing import Any

from mantis_p2p.crypto.keys import KEY_SIZE, Identity, is_signed
from mantis_p2p.net import limits
from mantis_p2p.net.advert import Stage
from mantis_p2p.net.interfaces import ip_text
from mantis_p2p.protocol import codec
from mantis_p2p.protocol.codec import Malformed
from mantis_p2p.protocol.limits import VERSION
from mantis_p2p.protocol.roster import Member
from mantis_p2p.rules import RULES_VERSION
from mantis_p2p.session.options import TABLE_SIZES

VERSIONS = (VERSION, RULES_VERSION)


class OtherVersion(Malformed):
    def __init__(self, protocol: int, rules: int) -> None:
        super().__init__("a hello of another version")
        self.versions = (protocol, rules)


@dataclass(frozen=True)
class Hello:
    """The first frame. Every version begins it with the name and the two version numbers."""

    protocol: int
    rules: int
    key: bytes
    nonce: bytes
    """32 fresh bytes."""
    table: str
    """Empty to join whatever table is there. If both are empty, the table is `mantis`."""
    locked: bool
    waited: int
    """Seconds at this table, or 3600 once it is playing. It decides only who is the latecomer."""


@dataclass(frozen=True)
class Proof:
    """Binds the TLS channel to the sender's key.

    The channel is `digest("channel", the listener's certificate in DER, the dialler's hello, the
    listener's hello)`, each hello as sent but for its length.
    """

    signature: bytes
    """`sign("link dialler", channel)` or `sign("link listener", channel)`."""
    known: bool
    """The other key plays in the sender's game, or has shown it the code before. When both ends
    say so, the code is not asked for."""


@dataclass(frozen=True)
class Guess:
    """SPAKE2 over Ed25519, as python-spake2 has it. The dialler is A, and both ids are the channel.

    The password is the code in UTF-8, after NFKC, case folding and NFKC again, without white space
    and dashes.
    """

    message: bytes


@dataclass(frozen=True)
class Tally:
    """`digest("code dialler", key)` or `digest("code listener", key)` of the SPAKE2 key."""

    tag: bytes


@dataclass(frozen=True)
class Presences:
    """The sender's own and all that it relays on a new link, and afterwards each new one."""

    signed: list[Any]
    """Each is `[body, sign("presence", body)]`, and a body is an encoded `Presence`."""


@dataclass(frozen=True)
class Beat:
    """Once a second, and at once on a new link."""

    quiet: bool
    """The sender has not heard this link for a while, so the receiver should dial again."""
    status: bytes
    """The sender's `Peer.status()`, or empty if it has none for this link."""


@dataclass(frozen=True)
class Cards:
    """The custom pack on offer, sent once on each link to a peer that is still gathering."""

    pack: bytes


@dataclass(frozen=True)
class Seating:
    """The roster, sent once on each link to a spectator when every player has committed."""

    roster: bytes


@dataclass(frozen=True)
class Play:
    """One message of the game's protocol, between players or from a player to a spectator."""

    data: bytes


Message = Hello | Proof | Guess | Tally | Presences | Beat | Cards | Seating | Play
_KINDS: dict[str, type[Message]] = {
    "hello": Hello,
    "proof": Proof,
    "guess": Guess,
    "tally": Tally,
    "presences": Presences,
    "beat": Beat,
    "pack": Cards,
    "roster": Seating,
    "game": Play,
}
_NAMES = {kind: name for name, kind in _KINDS.items()}
_TYPES = {"int": int, "bytes": bytes, "str": str, "bool": bool, "list[Any]": list}


def encode(message: Message) -> bytes:
    values = (getattr(message, field.name) for field in fields(message))
    return codec.encode([_NAMES[type(message)], *values])


def decode(data: bytes) -> Message:
    value = codec.decode(data, limits.FRAME)
    (name,) = codec.fields(value[:1] if type(value) is list else None, str)
    if name not in _KINDS:
        raise Malformed("an unknown message")
    if name == "hello" and tuple(codec.fields(value[1:3], int, int)) != VERSIONS:
        raise OtherVersion(*value[1:3])
    kind = _KINDS[name]
    return kind(*codec.fields(value[1:], *(_TYPES[str(field.type)] for field in fields(kind))))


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
    """The version of its program, to say who should update."""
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
            raise Malformed("a party that fits no table")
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
            and len(self.table) <= limits.TABLE_LENGTH
            and self.stage is not Stage.WATCHING
            and len(self.game) in (0, 32)
            and self.seats in (0, *TABLE_SIZES)
            and len(self.release) <= 40
            and all(len(key) == KEY_SIZE for key in self.players + self.links)
            and len(self.addresses) <= limits.ADDRESSES
            and 0 <= self.port <= 65535
        )

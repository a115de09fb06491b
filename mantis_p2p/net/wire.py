"""Every message that crosses a link.

A link is TLS 1.3 over TCP, and carries frames: a length in four big-endian bytes, then that many
bytes of strict msgpack (`protocol.codec`). A frame is a list: the message's name, then its fields
in the order given here. A frame that is too long, malformed, unknown or out of place closes the
link, and has no other effect. `digest` and `sign` are those of `mantis_p2p.crypto`.

In the handshake, both ends send each message without waiting for the other's:

    hello, proof, and at a table with a code also guess, tally

After that, in any order and any number of times:

    presences, beat, pack, roster, game
"""

from __future__ import annotations

from dataclasses import dataclass, fields
from typing import Any

from mantis_p2p.net import limits
from mantis_p2p.protocol import codec
from mantis_p2p.protocol.codec import Malformed
from mantis_p2p.protocol.roster import OtherVersion
from mantis_p2p.protocol.versions import V1
from mantis_p2p.rules import RULES_VERSION

VERSIONS = (V1.number, RULES_VERSION)
"""Links are the same in every protocol so far, and the first release closes on any other hello."""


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
class CodeConfirm:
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
class PackOffer:
    """The custom pack on offer, sent once on each link to a peer that is still gathering."""

    pack: bytes


@dataclass(frozen=True)
class RosterOffer:
    """The roster, sent once on each link to a spectator when every player has committed."""

    roster: bytes


@dataclass(frozen=True)
class GameMessage:
    """One message of the game's protocol, between players or from a player to a spectator."""

    data: bytes


Message = (
    Hello | Proof | Guess | CodeConfirm | Presences | Beat | PackOffer | RosterOffer | GameMessage
)
_KINDS: dict[str, type[Message]] = {
    "hello": Hello,
    "proof": Proof,
    "guess": Guess,
    "tally": CodeConfirm,
    "presences": Presences,
    "beat": Beat,
    "pack": PackOffer,
    "roster": RosterOffer,
    "game": GameMessage,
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

"""Who plays, and with which cards. Its hash is the game id, to which everything else is bound."""

from collections.abc import Iterable
from dataclasses import dataclass
from gettext import gettext as _

from mantis_p2p.crypto.hashing import digest
from mantis_p2p.crypto.keys import KEY_SIZE, fingerprint, is_sound_key
from mantis_p2p.names import MAX_NAME
from mantis_p2p.protocol.codec import Malformed, decode, encode, fields
from mantis_p2p.protocol.limits import MAX_TABLE_NAME
from mantis_p2p.protocol.versions import NEWEST, V1, VERSIONS, Version
from mantis_p2p.rules import RULES_VERSION, Pack, PackError, decode_pack
from mantis_p2p.seat import Player

NONCE_SIZE = 32


class OtherVersion(Malformed):
    """A roster or a hello of another version of the protocol or the rules."""

    def __init__(self, protocol: int, rules: int) -> None:
        super().__init__(
            _(
                "This game uses protocol {protocol} and rules {rules}, but this program has "
                "protocol {our_protocol} and rules {our_rules}. Update the older one."
            ).format(
                protocol=protocol, rules=rules, our_protocol=NEWEST.number, our_rules=RULES_VERSION
            )
        )
        self.versions = (protocol, rules)


@dataclass(frozen=True)
class Member:
    key: bytes
    name: str
    nonce: bytes
    """Fresh for each game, or what this player signed in an earlier one would count in it."""
    is_bot: bool = False
    run_by: bytes = b""
    """The key of whoever runs this bot, and so holds its cards. Empty if it sits by itself."""

    def __post_init__(self) -> None:
        if not is_sound_key(self.key):
            raise Malformed("a key for which anyone could sign")
        if not 0 < len(self.name) <= MAX_NAME:
            raise Malformed(f"a name must have 1 to {MAX_NAME} characters")
        if len(self.nonce) != NONCE_SIZE or len(self.run_by) not in (0, KEY_SIZE):
            raise Malformed("a nonce or a key of the wrong size")

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.key)

    def as_player(self, table: Iterable["Member"]) -> Player:
        runner = next((other.name for other in table if other.key == self.run_by), None)
        return Player(self.name, self.fingerprint, is_bot=self.is_bot, run_by=runner)

    def to_wire(self) -> list[object]:
        return [self.key, self.name, self.nonce, self.is_bot, self.run_by]

    @classmethod
    def from_wire(cls, value: object) -> "Member":
        return cls(*fields(value, bytes, str, bytes, bool, bytes))


class Roster:
    """Members stand in the order of their keys, so that all peers build the same roster."""

    def __init__(
        self, table: str, members: Iterable[Member], pack: Pack, version: Version = V1
    ) -> None:
        self.version = version
        self.table = table
        self.members = tuple(sorted(members, key=lambda member: member.key))
        self.pack = pack
        if len(self.members) not in (2, 3):
            raise Malformed("a table seats two or three")
        if len({member.key for member in self.members}) != len(self.members):
            raise Malformed("one key in two seats")
        if len(table) > MAX_TABLE_NAME:
            raise Malformed(f"a table's name has at most {MAX_TABLE_NAME} characters")
        if pack.vocabulary > version.vocabulary:
            raise Malformed(f"a pack that protocol {version.number} cannot play")
        listed = [member.to_wire() for member in self.members]
        self.encoded = encode([version.number, RULES_VERSION, table, listed, pack.encoded])
        self.game = digest("game", self.encoded)

    @classmethod
    def decode(cls, data: bytes) -> "Roster":
        value = decode(data)
        version = _version_of(value)
        table, listed, pack = fields(value, int, int, str, list, bytes)[2:]
        try:
            roster = cls(table, map(Member.from_wire, listed), decode_pack(pack), version)
        except PackError as error:
            raise Malformed(str(error)) from error
        if roster.encoded != data:
            raise Malformed("a roster out of order")
        return roster

    def index(self, key: bytes) -> int:
        """Where the member with this key stands. Raises `ValueError` for a stranger."""
        return [member.key for member in self.members].index(key)


def _version_of(value: object) -> Version:
    """Every version of the roster begins with the same two numbers, whatever follows them."""
    protocol, rules = fields(value[:2] if type(value) is list else None, int, int)
    if protocol not in VERSIONS or rules != RULES_VERSION:
        raise OtherVersion(protocol, rules)
    return VERSIONS[protocol]

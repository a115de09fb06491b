"""All that another laptop can send: in the handshake, in the lobby, in a game, and over mDNS."""

import asyncio
from dataclasses import replace
from typing import Any

import msgpack

from fuzz.mutation import unpacked
from fuzz.splices import GAMES, LEFT_AT, Splice, game, giving_up, samples, signed_afresh
from mantis_p2p.crypto.hashing import digest
from mantis_p2p.crypto.keys import SIGNATURE_SIZE
from mantis_p2p.lobby import hints
from mantis_p2p.lobby.lobby import Lobby
from mantis_p2p.lobby.presence import Presence, Stage, release_of
from mantis_p2p.net import wire
from mantis_p2p.net.advert import Advert
from mantis_p2p.net.handshake import Handshake, TableState, TurnedAway
from mantis_p2p.protocol.codec import Malformed
from mantis_p2p.protocol.peer import Peer
from mantis_p2p.protocol.roster import Member, Roster
from mantis_p2p.protocol.versions import NEWEST
from mantis_p2p.rules import default_pack
from tests.protocol.table import FRIENDS, NAMES, SMALL, records_of

_WE, _THEY, _THIRD = FRIENDS
_TABLE = "kitchen"
_CERTIFICATE = b"certificate"


def seeds() -> list[bytes]:
    advert = Advert(_THEY.key, _TABLE, 3, False, Stage.GATHERING, NAMES)
    inputs = [["advert", advert.properties()], *_handshake_seeds(), *_lobby_seeds()]
    return [*map(msgpack.packb, inputs), *map(bytes, _game_seeds())]


def read(data: bytes) -> str:
    try:
        if splice := Splice.read(data):
            return _in_a_game(splice)
        match unpacked(data):
            case ["advert", dict(text)]:
                return _over_mdns({key: str(value) for key, value in text.items()})
            case ["handshake", bool(dialled), bool(locked), *frames]:
                return asyncio.run(_in_the_handshake(_only_bytes(frames), dialled, locked))
            case ["lobby", *frames]:
                return _in_the_lobby(_only_bytes(frames))
        wire.decode(data)
    except Malformed:
        return "refused"
    return "decoded"


def _only_bytes(items: list[Any]) -> list[bytes]:
    return [item for item in items if isinstance(item, bytes)]


def _over_mdns(text: dict[str, str | None]) -> str:
    advert = Advert.read(text)
    return "advertised" if advert and advert.label else "refused"


# The handshake


def _handshake_seeds() -> list[list[object]]:
    from spake2 import SPAKE2_B

    def greeting(locked: bool) -> list[bytes]:
        hello = wire.Hello(*wire.VERSIONS, _THEY.key, bytes(32), _TABLE, locked, 0)
        return [wire.encode(hello), wire.encode(wire.Proof(bytes(SIGNATURE_SIZE), False))]

    guess = wire.Guess(SPAKE2_B(b"wrong", entropy_f=lambda size: bytes([1]) * size).start())
    code = [wire.encode(guess), wire.encode(wire.CodeConfirm(bytes(32)))]
    return [
        ["handshake", False, False, *greeting(False)],
        ["handshake", True, True, *greeting(True), *code],
    ]


class _Caller:
    """In the place of a `Link`. It says its frames in order, and proves its key when asked."""

    host = "laptop"
    certificate = _CERTIFICATE

    def __init__(self, frames: list[bytes], dialled: bool) -> None:
        self._frames = frames
        self._dialled = dialled
        self._said: list[wire.Message] = []

    def send(self, message: wire.Message) -> None:
        self._said.append(message)

    async def read(self, limit: int) -> wire.Message:
        if not self._frames or len(self._frames[0]) > limit:
            raise Malformed("no frame within the limit")
        message = wire.decode(self._frames.pop(0))
        if isinstance(message, wire.Proof) and message.signature == bytes(SIGNATURE_SIZE):
            hellos = self._said[:2] if self._dialled else self._said[1::-1]
            channel = digest("channel", _CERTIFICATE, *map(wire.encode, hellos))
            end = "listener" if self._dialled else "dialler"
            message = replace(message, signature=_THEY.sign(f"link {end}", channel))
        self._said.append(message)
        return message


async def _in_the_handshake(frames: list[bytes], dialled: bool, locked: bool) -> str:
    state = TableState(_TABLE, 0, frozenset())
    handshake = Handshake(_WE, _CERTIFICATE, lambda: state, "code" if locked else None, locked)
    caller: Any = _Caller(frames, dialled)
    try:
        await handshake.greet(caller, dialled=dialled, expected=None)
    except TurnedAway:
        return "turned away"
    return "let in"


# The lobby


def _presence(friend: int, **changes: Any) -> Presence:
    me = Member(FRIENDS[friend].key, NAMES[friend], bytes(32))
    links = tuple(other.key for other in FRIENDS if other.key != me.key)
    usual = {"pack": default_pack().digest, "links": links, "addresses": ("192.0.2.1", "fe80::1")}
    usual["release"] = release_of("1.0", NEWEST)
    return Presence((me,), 1, _TABLE, **usual | changes)


def _lobby_seeds() -> list[list[object]]:
    def told(*presences: Presence) -> bytes:
        signers = {friend.key: friend for friend in FRIENDS}
        return wire.encode(wire.Presences([p.signed(signers[p.key]) for p in presences]))

    they, third = _presence(1, ticket=1), _presence(2, ticket=2, seats=3)
    roster = Roster(_TABLE, [*_presence(0).members, *they.members], default_pack(), NEWEST)
    voting = replace(they, stamp=2, game=roster.game)
    playing = replace(voting, stamp=3, stage=Stage.PLAYING, players=(_WE.key, _THEY.key))
    bot = Member(_THIRD.key, "steady", bytes(32), True, _THEY.key)
    bringing = replace(they, members=(*they.members, bot), pack=SMALL.digest, custom=True)
    return [
        ["lobby", told(they), told(voting), told(playing, third)],
        ["lobby", told(they, third, _presence(0))],
        ["lobby", told(bringing), wire.encode(wire.PackOffer(SMALL.encoded))],
        ["lobby", wire.encode(wire.RosterOffer(game(0).roster.encoded))],
    ]


def _in_the_lobby(frames: list[bytes]) -> str:
    lobby = Lobby(_WE, _presence(0), default_pack(), lambda: bytes([1]) * 32)
    for frame in frames:
        match wire.decode(frame):
            case wire.Presences(signed):
                lobby.hear([_vouched_for(each) for each in signed], _THEY.key)
            case wire.PackOffer(pack):
                lobby.take_pack(pack)
            case wire.RosterOffer(roster):
                Roster.decode(roster)
        try:
            _think(lobby)
        except Malformed as error:
            raise AssertionError("what the lobby took in cannot be used") from error
    return "entered" if lobby.entered else "proposed" if lobby.proposal else "gathering"


def _vouched_for(signed: Any) -> Any:
    match signed:
        case [bytes(body), bytes()]:
            signer = min(FRIENDS, key=lambda friend: body.find(friend.key) % 2**32)
            return [body, signer.sign("presence", body)]
    return signed


def _think(lobby: Lobby) -> None:
    lobby.think()
    if lobby.proposal:
        lobby.confirm(lobby.proposal)
        lobby.think()
    for presence, clash in lobby.clashes():
        hints.clash_for_the_seated(clash, lobby.mine, presence)
    for signed in lobby.new_presences():
        Presence.read(signed)  # or a stranger could get us cut off for what we pass on


# A game


def _game_seeds() -> list[Splice]:
    found = []
    for number in range(GAMES):
        beat = wire.Beat(False, game(number).peers[1].status())
        found.append(Splice(number, 20, 0, [wire.encode(beat)]))
        for at, *sent in [*samples(number), (LEFT_AT, *giving_up(number))]:
            frames = [wire.encode(wire.GameMessage(data)) for data in sent]
            found.append(Splice(number, at, 0, frames))
    return found


def _in_a_game(splice: Splice) -> str:
    """The frames reach a player whose log has `start` records, and who owes none at that point."""
    table = game(splice.game)
    log = records_of(table.peers[0].log)
    coming = unpacked(unpacked(log[min(max(splice.start, 1), len(log) - 1)])[1])
    member = (coming[2] + 1) % len(table.peers)
    held = set(log[: splice.start])
    start, *stored = table.stored[member]
    last = max((at for at, each in enumerate(stored) if each.record in held), default=-1)
    peer = Peer.restore([e.record for e in (start, *stored[: last + 1])], table.identities[member])
    peer.catch_up_with(())
    before = peer.log
    for frame in splice.items:
        match wire.decode(frame):
            case wire.GameMessage(data) | wire.Beat(_, data):
                peer.receive(signed_afresh(data, splice.game), 0.0, "link")
    peer.stop_waiting()
    _ = peer.view, peer.asked, peer.waiting_for, peer.status()
    return peer.result.verdict if peer.result else "taken" if peer.log != before else "left out"

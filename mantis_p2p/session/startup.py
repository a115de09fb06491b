"""The slow and fallible part of sitting down: the data folder, the save and the port."""

from __future__ import annotations

import os
import re
import time
from contextlib import ExitStack
from dataclasses import replace
from gettext import gettext as _
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from mantis_p2p import __version__
from mantis_p2p.crypto.hashing import digest
from mantis_p2p.crypto.keys import Identity
from mantis_p2p.errors import SeatError, in_words
from mantis_p2p.lobby.lobby import Lobby
from mantis_p2p.lobby.presence import Presence
from mantis_p2p.names import DEFAULT_TABLE, MAX_NAME, player_name, table_name, tidy
from mantis_p2p.net.interfaces import Interfaces
from mantis_p2p.protocol.logfile import FAMILY
from mantis_p2p.protocol.roster import NONCE_SIZE, Member
from mantis_p2p.rules import default_pack
from mantis_p2p.session.limits import PORTS
from mantis_p2p.session.local_peers import LocalPeers
from mantis_p2p.session.options import Options
from mantis_p2p.storage.data_folder import DataFolder
from mantis_p2p.storage.saves import SaveLock

if TYPE_CHECKING:
    from mantis_p2p.net.network import Listener

_OFFLINE_TABLE = "bots"


def new_nonce() -> bytes:
    return os.urandom(NONCE_SIZE)


class Startup(NamedTuple):
    options: Options
    """With every default filled in, and all that a resumed game decides."""
    home: DataFolder
    chair: SaveLock | None
    identities: list[Identity]
    lobby: Lobby
    party: LocalPeers | None
    """The game that is being resumed."""
    listener: Listener | None

    def abandon(self) -> None:
        if self.chair:
            self.chair.lock.release()
        if self.listener:
            self.listener.server.close()


def start_up(options: Options) -> Startup:
    options.check()
    home = DataFolder(options.home)
    options = _with_defaults(options, home)
    if options.log:
        _check_log(options.log)
    with ExitStack() as undo:
        chair = party = None
        if not options.watch:
            chair = home.take_chair(options)
            undo.callback(chair.lock.release)
        if chair and chair.save.exists():
            party = LocalPeers.restore(home, chair, options.log)
            options = _as_saved(options, party)
        identities = home.identities(options.name or "", chair) if chair else [Identity.generate()]
        locked = bool(party.heading.locked if party and party.heading else options.code)
        usual = _usual_port(identities[0], chair) if chair else 0
        listener = None if options.offline else _open_listener(options, home, locked, usual)
        undo.pop_all()
    return Startup(
        options, home, chair, identities, _lobby(options, identities, party), party, listener
    )


def bot_name(spec: str) -> str:
    """A bot is named after its file or class, and never shows others a path or a command."""
    words = spec.split() or ["bot"]
    word = next((word for word in words if "." in word), words[0])
    stem = re.split(r"[:/\\]", word)[-1].partition(".")[0]
    return tidy(stem)[: MAX_NAME - 4] or "bot"


def bot_member(spec: str, identity: Identity, party: tuple[Member, ...]) -> Member:
    name = bot_name(spec)
    taken = {member.name for member in party}
    name = next(n for n in (name, f"{name} II", f"{name} III") if n not in taken)
    return Member(identity.key, name, new_nonce(), is_bot=True, run_by=party[0].key)


def _with_defaults(options: Options, home: DataFolder) -> Options:
    unnamed = options.offline or options.connect or options.save
    return replace(
        options,
        name=player_name(options.name) if options.name else home.default_name(),
        table=table_name(options.table) if options.table else None if unnamed else DEFAULT_TABLE,
        bots=tuple(map(tidy, options.bots)),
        log=Path(options.log) if options.log else None,
        save=Path(options.save) if options.save else None,
    )


def _as_saved(options: Options, party: LocalPeers) -> Options:
    heading, roster = party.heading, party.peers[0].roster
    assert heading
    bots = options.bots if len(options.bots) == len(heading.bots) else heading.bots
    options = replace(options, name=heading.name, is_bot=heading.is_bot, bots=bots, save=None)
    if heading.offline:
        options = replace(options, table=None, players=None, code=None, port=0, connect=())
        return replace(options, pack=roster.pack)
    code = options.code if heading.locked else None
    return replace(options, table=heading.table, players=len(roster.members), code=code)


def _check_log(path: Path) -> None:
    try:
        with path.open("a+b") as file:
            file.seek(0)
            start = file.read(len(FAMILY))
    except OSError as error:
        sentence = _("Cannot write the log {path}: {reason}.")
        raise SeatError(sentence.format(path=path, reason=in_words(error))) from error
    if not FAMILY.startswith(start):
        sentence = _("{path} is not a log, and what it holds would be lost. Choose another name.")
        raise SeatError(sentence.format(path=path))


def _usual_port(identity: Identity, chair: SaveLock) -> int:
    """The same on each visit, so that a friend's `--connect` outlives a restart or a rematch."""
    number = int.from_bytes(digest("port", identity.key, chair.save.name.encode()))
    return PORTS[number % len(PORTS)]


def _open_listener(options: Options, home: DataFolder, locked: bool, usual_port: int) -> Listener:
    # A game against bots has no use for zeroconf, which is slow to import.
    from mantis_p2p.net import tls
    from mantis_p2p.net.network import Listener

    interfaces = Interfaces(options.interface)
    with home.in_turn():
        listening = tls.listening(home.path / "link.pem")
    try:
        server = interfaces.listen(options.port or usual_port)
    except SeatError:
        if options.port:
            raise
        server = interfaces.listen(0)
    return Listener(interfaces, server, listening, locked)


def _lobby(options: Options, identities: list[Identity], party: LocalPeers | None) -> Lobby:
    roster = party.peers[0].roster if party else None
    members: tuple[Member, ...]
    if roster:
        seats = identities[: 1 + len(options.bots)]
        members = tuple(roster.members[roster.index(identity.key)] for identity in seats)
    else:
        members = (Member(identities[0].key, options.name or "", new_nonce(), options.is_bot),)
        for spec, identity in zip(options.bots, identities[1:], strict=False):
            members += (bot_member(spec, identity, members),)
    pack = options.pack or default_pack()
    now = time.time_ns()
    presence = Presence(
        members,
        stamp=now,
        table=options.table or (_OFFLINE_TABLE if options.offline else ""),
        watching=options.watch,
        arrived=now,
        seats=options.players or 0,
        pack=pack.digest,
        custom=pack != default_pack(),
        release=__version__,
    )
    lobby = Lobby(identities[0], presence, pack, new_nonce)
    if roster:
        lobby.enter(roster)
    return lobby

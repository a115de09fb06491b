"""The slow and fallible part of sitting down: the data folder, the save and the port."""

import time
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from mantis_p2p import __version__
from mantis_p2p.crypto.hashing import digest
from mantis_p2p.crypto.keys import Identity
from mantis_p2p.errors import SeatError
from mantis_p2p.lobby.lobby import Lobby
from mantis_p2p.lobby.presence import Presence, release_of
from mantis_p2p.names import (
    DEFAULT_TABLE,
    OFFLINE_TABLE,
    PRACTICE_TABLE,
    player_name,
    table_name,
    tidy,
)
from mantis_p2p.net import tls
from mantis_p2p.net.interfaces import Interfaces
from mantis_p2p.net.listener import Listener
from mantis_p2p.protocol.roster import Member
from mantis_p2p.protocol.versions import VERSIONS, oldest_with
from mantis_p2p.rules import default_pack
from mantis_p2p.session.limits import PORTS
from mantis_p2p.session.local_peers import LocalPeers
from mantis_p2p.session.members import bot_member, new_nonce
from mantis_p2p.session.options import Options
from mantis_p2p.storage.data_folder import DataFolder
from mantis_p2p.storage.log_copy import LogCopy
from mantis_p2p.storage.save_locks import SaveLock, lock_named_save, lock_save_for
from mantis_p2p.storage.saves import Save


class Startup(NamedTuple):
    options: Options
    """With every default filled in, and all that a resumed game decides."""
    asked_for: Options
    folder: DataFolder
    save_lock: SaveLock | None
    log_copy: LogCopy | None
    identities: list[Identity]
    lobby: Lobby
    resumed: LocalPeers | None
    listener: Listener | None

    @property
    def locked(self) -> bool:
        return bool(self.listener and self.listener.locked)

    @property
    def bot_folder(self) -> Path:
        try:
            return self.options.bot_folder or Path.cwd()
        except FileNotFoundError:  # it has been deleted, which stops no built-in bot
            return Path()

    def release(self) -> None:
        if self.save_lock:
            self.save_lock.lock.release()
        if self.listener:
            self.listener.server.close()


def start_up(options: Options) -> Startup:
    options.check()
    folder = DataFolder(options.home)
    asked_for = options = _with_defaults(options, folder)
    copy = LogCopy(options.log) if options.log else None
    locked, resumed = bool(options.code), None
    with ExitStack() as undo:
        held = None if options.watch else lock_save(options, folder)
        if held:
            undo.callback(held.lock.release)
            resumed = _resume(options, folder, held, copy)
        if resumed and resumed.save:
            options, locked = _as_saved(options, resumed, resumed.save), resumed.save.header.locked
        keys = folder.keys_of(options.name or "", held.number) if held else [Identity.generate()]
        usual = _usual_port(keys[0], held) if held else 0
        listener = None if options.offline else _open_listener(options, folder, locked, usual)
        undo.pop_all()
    lobby = _lobby(options, keys, resumed)
    return Startup(options, asked_for, folder, held, copy, keys, lobby, resumed, listener)


def close_offline(local: LocalPeers, folder: DataFolder, held: SaveLock) -> None:
    """Turn a save into a past game, with no network. One that has not ended is given up."""
    local.give_up()
    local.flush(frozenset(), time.monotonic())  # the bots here answer with their seeds
    local.gateway.stop_waiting()
    progress = local.flush(frozenset(), time.monotonic())
    if error := progress.save_error or progress.keep_error:
        raise folder.unusable(error)
    held.save.unlink()


def _with_defaults(options: Options, folder: DataFolder) -> Options:
    unnamed = options.offline or options.connect or options.save
    return replace(
        options,
        name=player_name(options.name) if options.name else folder.default_name(),
        table=table_name(options.table) if options.table else None if unnamed else DEFAULT_TABLE,
        bots=tuple(map(tidy, options.bots)),
        log=Path(options.log) if options.log else None,
        save=Path(options.save) if options.save else None,
    )


def lock_save(options: Options, folder: DataFolder) -> SaveLock:
    if options.save:
        return lock_named_save(folder, options.save)
    return lock_save_for(folder, options.wanted_game)


def _resume(
    options: Options, folder: DataFolder, held: SaveLock, copy: LogCopy | None
) -> LocalPeers | None:
    if not held.save.exists():
        return None
    local = LocalPeers.restore(folder, held)
    if local.save and local.save.is_over and not options.save:
        close_offline(local, folder, held)
        return None
    local.log_copy = copy
    return local


def _as_saved(options: Options, resumed: LocalPeers, save: Save) -> Options:
    header, roster = save.header, resumed.gateway.roster
    options = replace(options, name=header.name, is_bot=header.is_bot, save=None, role=save.role)
    options = replace(options, bots=header.bots, bot_folder=save.bot_folder or options.bot_folder)
    if header.offline:
        options = replace(options, table=None, players=None, code=None, port=0, connect=())
        return replace(options, pack=roster.pack)
    code = options.code if header.locked else None
    return replace(options, table=header.table, players=len(roster.members), code=code)


def _usual_port(identity: Identity, held: SaveLock) -> int:
    """The same each time, so that a friend's `--connect` outlives a restart or a rematch."""
    number = int.from_bytes(digest("port", identity.key, held.save.name.encode()))
    return PORTS[number % len(PORTS)]


def _open_listener(options: Options, folder: DataFolder, locked: bool, usual_port: int) -> Listener:
    interfaces = Interfaces(options.interface)
    with folder.locked():
        listening = tls.listening(folder.path / "link.pem")
    try:
        server = interfaces.listen(options.port or usual_port)
    except SeatError:
        if options.port:
            raise
        server = interfaces.listen(0)
    return Listener(interfaces, server, listening, locked)


def _lobby(options: Options, identities: list[Identity], resumed: LocalPeers | None) -> Lobby:
    roster = resumed.gateway.roster if resumed else None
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
    offline_table = PRACTICE_TABLE if options.role else OFFLINE_TABLE
    presence = Presence(
        members,
        stamp=now,
        table=options.table or (offline_table if options.offline else ""),
        watching=options.watch,
        arrived=now,
        seats=options.players or 0,
        pack=pack.digest,
        custom=pack != default_pack(),
        release=release_of(__version__, VERSIONS[options.protocol], oldest_with(pack.vocabulary)),
    )
    lobby = Lobby(identities[0], presence, pack, new_nonce)
    if roster:
        lobby.enter(roster)
    return lobby

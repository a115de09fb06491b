"""What a player asks for."""

from dataclasses import dataclass, field
from gettext import gettext as _
from pathlib import Path

from mantis_p2p.errors import SeatError
from mantis_p2p.lobby.addresses import host_and_port
from mantis_p2p.lobby.limits import TABLE_SIZES
from mantis_p2p.names import code_bytes, tidy
from mantis_p2p.protocol.versions import NEWEST, VERSIONS, oldest_with
from mantis_p2p.rules import WINS_WHEN, Pack
from mantis_p2p.storage.save_locks import WantedGame


@dataclass(frozen=True, kw_only=True)
class Options:
    name: str | None = None
    """By default the remembered name, or else the login name."""
    table: str | None = None
    players: int | None = None
    code: str | None = field(default=None, repr=False)
    port: int = 0
    connect: tuple[str, ...] = ()
    """Each as HOST:PORT."""
    interface: str | None = None
    log: Path | None = None
    pack: Pack | None = field(default=None, repr=False)
    bots: tuple[str, ...] = ()
    """Bots to seat beside this player, each named as on the command line."""
    is_bot: bool = False
    """Whether this player's own seat is shown as a bot's."""
    watch: bool = False
    save: Path | None = None
    """The `path` of the saved game to resume, whatever else is asked for."""
    home: Path | None = None
    bot_folder: Path | None = None
    """What the paths in `bots` are relative to. By default the working folder."""
    protocol: int = NEWEST.number
    """The newest version to play. A resumed game keeps its own."""
    role: str | None = None
    """The role to be dealt. It makes the game practice, and needs a table of bots alone."""

    @property
    def offline(self) -> bool:
        """Whether the bots are the whole table, so that no socket is opened."""
        wants_others = self.table or self.players or self.connect or self.port or self.code
        return bool(self.bots) and not wants_others

    @property
    def wanted_game(self) -> WantedGame:
        pack = self.pack.digest if self.pack else None
        name = self.name or ""
        return WantedGame(name, self.table, self.offline, self.is_bot, self.bots, pack, self.role)

    def check(self) -> None:
        if self.players is not None and self.players not in TABLE_SIZES:
            raise SeatError(_("A table seats 2 or 3 players."))
        if len(self.bots) >= (self.players or max(TABLE_SIZES)):
            raise SeatError(_("There are not enough seats for you and that many bots."))
        if self.watch and self.bots:
            raise SeatError(_("A spectator cannot bring bots."))
        if self.role not in (None, *WINS_WHEN):
            raise SeatError(_("A role is witness or assassin."))
        if self.role and not self.offline:
            sentence = _(
                "A role can be chosen only against your own bots, at a table that no other "
                "laptop can join. Leave out --role, or use it with --bots alone."
            )
            raise SeatError(sentence)
        if self.table is not None and not tidy(self.table):
            raise SeatError(_("The table's name is empty."))
        if self.name is not None and not tidy(self.name):
            raise SeatError(_("The player's name is empty."))
        if self.code is not None and not code_bytes(self.code):
            raise SeatError(_("The code is empty: spaces and hyphens do not count."))
        if self.protocol not in VERSIONS:
            sentence = _("The protocol is a number from 1 to {newest}.")
            raise SeatError(sentence.format(newest=NEWEST.number))
        if self.pack and (needs := oldest_with(self.pack.vocabulary).number) > self.protocol:
            sentence = _("These cards need protocol {needs}. Leave out --protocol.")
            raise SeatError(sentence.format(needs=needs))
        if not 0 <= self.port <= 65535:
            raise SeatError(_("A port is a number from 1 to 65535."))
        for address in self.connect:
            host_and_port(address)

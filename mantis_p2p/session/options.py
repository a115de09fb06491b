"""What a player asks for, and how names, codes and addresses are read."""

from __future__ import annotations

import hashlib
import unicodedata
from dataclasses import dataclass, field
from gettext import gettext as _
from pathlib import Path

from mantis_p2p.net import limits
from mantis_p2p.rules import Pack

DEFAULT_TABLE = "mantis"
TABLE_SIZES = (2, 3)


class SeatError(Exception):
    """There is no sitting down with these options. The text is a sentence for the player."""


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

    @property
    def offline(self) -> bool:
        """Whether the bots are the whole table, so that no socket is opened."""
        asks_for_company = self.table or self.players or self.connect or self.port or self.code
        return bool(self.bots) and not asks_for_company

    def check(self) -> None:
        if self.players is not None and self.players not in TABLE_SIZES:
            raise SeatError(_("A table seats 2 or 3 players."))
        if len(self.bots) >= (self.players or max(TABLE_SIZES)):
            raise SeatError(_("There are not enough seats for you and that many bots."))
        if self.watch and self.bots:
            raise SeatError(_("A spectator cannot bring bots."))
        if self.table is not None and not tidy(self.table):
            raise SeatError(_("The table's name is empty."))
        if self.name is not None and not tidy(self.name):
            raise SeatError(_("The player's name is empty."))
        if self.code is not None and not code_bytes(self.code):
            raise SeatError(_("The code is empty: spaces and hyphens do not count."))
        if not 0 <= self.port <= 65535:
            raise SeatError(_("A port is a number from 1 to 65535."))
        for address in self.connect:
            host_and_port(address)


def tidy(text: str) -> str:
    """One spelling for one text. Bytes that the terminal could not decode become `?`."""
    return unicodedata.normalize("NFC", text.encode("utf-8", "replace").decode("utf-8")).strip()


def folded(text: str) -> str:
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", tidy(text)).casefold())


def player_name(typed: str) -> str:
    name = tidy(typed)
    return name if len(name) <= limits.NAME_LENGTH else name[: limits.NAME_LENGTH - 1] + "…"


def table_name(typed: str) -> str:
    """A long name ends in a hash of the whole, so that two of them stay two tables."""
    name = tidy(typed)
    if len(name) <= limits.TABLE_LENGTH:
        return name
    tail = hashlib.sha256(folded(name).encode()).hexdigest()[:8]
    return f"{name[: limits.TABLE_LENGTH - 9]}…{tail}"


def same_table(one: str, other: str) -> bool:
    return folded(one) == folded(other)


def code_bytes(code: str) -> bytes:
    kept = (c for c in folded(code) if not c.isspace() and unicodedata.category(c) != "Pd")
    return "".join(kept).encode()


def host_and_port(text: str) -> tuple[str, int]:
    host, _colon, port = text.strip().rpartition(":")
    host = host.removeprefix("[").removesuffix("]")
    try:
        sound = host.encode("idna") and port.isascii() and 0 < int(port) <= 65535
    except ValueError:
        sound = False
    if not sound or not host.isprintable():
        raise SeatError(
            _("{address} is not HOST:PORT, such as 192.168.1.7:4700.").format(address=repr(text))
        )
    return host, int(port)


def in_words(error: OSError) -> str:
    """The catalogue has the system's commonest reasons."""
    return _(error.strerror or str(error))

"""Which of the game's messages go on which link, and which are taken from it."""

import asyncio
from contextlib import suppress
from pathlib import Path

from mantis_p2p.lobby.presence import Stage
from mantis_p2p.net import limits, wire
from mantis_p2p.net.link import Link
from mantis_p2p.protocol import logfile
from mantis_p2p.protocol.peer import Send
from mantis_p2p.protocol.roster import Roster
from mantis_p2p.protocol.status import is_status
from mantis_p2p.session.local_peers import is_for
from mantis_p2p.session.session import Session


def send_beat(session: Session, link: Link) -> None:
    status = session.progress.status if session.follows(link.key) else b""
    link.send(wire.Beat(link.silence() > limits.STALLED, status))


def send_records(session: Session, link: Link, sends: tuple[Send, ...]) -> None:
    """A spectator sends only its status."""
    if not (session.roster and session.follows(link.key)):
        return
    for send in sends:
        if is_for(send, link.key) and (is_status(send.data) or not session.lobby.mine.watching):
            link.send(wire.GameMessage(send.data))
    if session.progress.status and link.first_time(session.roster.game):
        send_beat(session, link)


def for_the_peers(session: Session, link: Link, message: wire.Message, now: float) -> bytes:
    """The game message in a frame, if there is one that its sender may send."""
    data = message.status if isinstance(message, wire.Beat) else b""
    data = message.data if isinstance(message, wire.GameMessage) else data
    if not (data and session.follows(link.key)):
        return b""
    is_player = link.key in session.lobby.players
    return data if is_player or (is_status(data) and link.statuses.spend(now)) else b""


def offer_roster(session: Session, link: Link) -> None:
    """To a spectator, once there is a game that nobody can back out of."""
    mine, other = session.lobby.mine, session.lobby.others.get(link.key)
    wants_it = other and other.watching and not other.game
    has_it = mine.dealt and not mine.watching
    if has_it and link.key in session.lobby.outdated():
        link.abort()  # it dials again, and the handshake tells it to update
    elif wants_it and has_it and session.roster and link.first_time(("roster", mine.game)):
        link.send(wire.RosterOffer(session.roster.encoded))


def earlier_game(session: Session, link: Link, now: float) -> bytes | None:
    """A game that we have closed, and in which this laptop still waits for us."""
    mine, other = session.lobby.mine, session.lobby.others.get(link.key)
    if other is None or mine.watching or other.stage is not Stage.PLAYING:
        return None
    waits = other.game != mine.game and mine.key in other.players
    return other.game if waits and link.first_time((other.game, now // limits.DEAD)) else None


async def send_log(link: Link, path: Path, game: bytes) -> None:
    """The log of an earlier game tells them how it ended."""
    for record in await asyncio.to_thread(_records_for, link.key, path, game):
        link.send(wire.GameMessage(record))


def _records_for(key: bytes, path: Path, game: bytes) -> list[bytes]:
    """A log holds its table's chat, so it goes only to one who played."""
    with suppress(OSError, ValueError):
        first, *records = logfile.split(path.read_bytes()).records
        roster = Roster.decode(first)
        if roster.game == game and any(member.key == key for member in roster.members):
            return records
    return []

"""The `Seat`s that the network supplies: a player's own, and one for each of their bots."""

from __future__ import annotations

import asyncio
import itertools
import time
from dataclasses import replace
from gettext import gettext as _
from pathlib import Path
from typing import NamedTuple

from mantis_p2p.errors import SeatError
from mantis_p2p.lobby.presence import Stage
from mantis_p2p.names import same_table, tidy
from mantis_p2p.protocol.limits import MAX_CHAT, SAY_BURST, SAY_RATE
from mantis_p2p.protocol.roster import Roster
from mantis_p2p.protocol.token_bucket import TokenBucket
from mantis_p2p.rules import IllegalMove, Move
from mantis_p2p.seat import Phase, Seat, Snapshot
from mantis_p2p.session.options import Options
from mantis_p2p.session.session import Session
from mantis_p2p.session.snapshots import snapshot_of
from mantis_p2p.session.startup import Startup, bot_member, start_up


class BotSeat(NamedTuple):
    spec: str
    """The bot, named as on the command line."""
    sitting: Seat


class _LocalSeat:
    def __init__(self, place: NetworkSeat, session: Session, number: int) -> None:
        self._place = place
        self._session = session
        self._number = number
        self._confirmed: Roster | None = None
        self._saying = TokenBucket(SAY_BURST, SAY_RATE)
        self._shown = session.lobby.proposal
        self._snapshot = snapshot_of(session, number, has_confirmed=False)

    @property
    def snapshot(self) -> Snapshot:
        return self._snapshot

    async def changed(self, since: Snapshot) -> Snapshot:
        while self._snapshot is since:
            if self._session.error:
                raise self._session.error
            await self._session.stepped.wait()
        return self._snapshot

    def confirm(self) -> None:
        if self._shown:
            self._confirmed = self._shown
            self._place._count_confirmations(self._shown)
            self._session.step()

    def submit(self, move: Move) -> None:
        """Raises `IllegalMove` if the move is not legal, or none is asked for."""
        view, match = self._snapshot.view, self._session.match
        if not (self._snapshot.asked and view and match):
            raise IllegalMove(_("It is not this player's move."))
        view.check(move)
        match.choose(self._number, move)
        self._session.step()

    def say(self, text: str) -> None:
        now = time.monotonic()
        if self._session.lobby.mine.watching:
            raise ValueError(_("A spectator cannot chat."))
        if self._session.match is None:
            raise ValueError(_("Chat opens when the game begins."))
        if len(text) > MAX_CHAT:
            sentence = _("A line of chat may have at most {limit} characters.")
            raise ValueError(sentence.format(limit=MAX_CHAT))
        if not self._saying.spend(now):
            raise ValueError(_("That is too much chat at once. Wait a moment."))
        self._session.match.say(self._number, text, now)

    async def leave(self) -> None:
        await self._place._close(give_up=False)

    async def give_up(self) -> None:
        await self._place._close(give_up=True)

    def _has_confirmed(self, roster: Roster | None) -> bool:
        return bool(roster and self._confirmed and self._confirmed.game == roster.game)

    def _refresh(self) -> None:
        self._shown = self._session.lobby.proposal
        confirmed = self._has_confirmed(self._shown)
        snapshot = snapshot_of(self._session, self._number, has_confirmed=confirmed)
        if snapshot.phase is Phase.REFUSED:
            snapshot = replace(snapshot, notices=snapshot.notices + self._place._other_seats)
        # A view is the same object until it changes, and comparing two of them is slow.
        if snapshot.view is not self._snapshot.view or snapshot != self._snapshot:
            self._snapshot = snapshot


class NetworkSeat(_LocalSeat):
    """A player's `Seat`. Leaving it, which must always be done, also takes their bots away."""

    def __init__(self, startup: Startup) -> None:
        self.options = startup.options
        self.resumed = startup.party is not None
        self._closing: asyncio.Task[None] | None = None
        self._other_seats: tuple[str, ...] = ()
        session = Session(startup, self._refresh_all)
        super().__init__(self, session, 0)
        self._bots = [_LocalSeat(self, session, 1 + n) for n in range(len(session.bots))]
        session.step()

    @property
    def bots(self) -> tuple[BotSeat, ...]:
        """The seats that this laptop plays beside its player's. Someone must drive each."""
        return tuple(map(BotSeat, self._session.bots, self._bots))

    @property
    def bot_folder(self) -> Path:
        """The working folder in which the game began, which its bots' paths are relative to."""
        return Path.cwd()

    async def add_bot(self, spec: str) -> BotSeat:
        session = self._session
        mine = session.lobby.mine
        if mine.stage is not Stage.GATHERING or mine.watching or not session.lobby.plan.free:
            raise SeatError(_("There is no free seat for a bot."))
        identity = session.startup.identities[len(mine.members)]
        session.lobby.add_bot(bot_member(spec, identity, mine.members))
        session.bots.append(tidy(spec))
        self._bots.append(_LocalSeat(self, session, len(mine.members)))
        session.step()
        return self.bots[-1]

    async def rematch(self) -> NetworkSeat:
        """Leave this game, which is over, for a new one at the same table."""
        match = self._session.match
        if self._snapshot.phase is not Phase.OVER or match is None:
            raise SeatError(_("The game is not over yet."))
        await self.leave()
        options = replace(self.options, bots=tuple(self._session.bots))
        if not self.options.offline:
            table, seats = self._session.lobby.mine.table, len(match.roster.members)
            options = replace(options, table=table, players=seats)
        return await sit(replace(options, log=options.log and _next_log(options.log)))

    def _count_confirmations(self, roster: Roster) -> None:
        if all(seat._has_confirmed(roster) for seat in (self, *self._bots)):
            self._session.lobby.confirm(roster)

    def _refresh_all(self) -> None:
        if self._session.lobby.refusal and self._snapshot.phase is not Phase.REFUSED:
            self._other_seats = self._seats_held_here()
        for seat in (self, *self._bots):
            seat._refresh()

    def _seats_held_here(self) -> tuple[str, ...]:
        """Whoever is turned away may have meant to resume."""
        sentence = _(
            "This laptop has a game at that table as {name}. If it is yours and not open in "
            "another window, resume it with the same --name and --table."
        )
        table = self._session.lobby.mine.table
        games = self._session.startup.home.unfinished()
        held = (game for game in games if not game.offline and same_table(game.table, table))
        return tuple(dict.fromkeys(sentence.format(name=game.name) for game in held))

    async def _close(self, *, give_up: bool) -> None:
        if self._closing is None:
            self._closing = asyncio.create_task(self._session.close(give_up=give_up))
        await asyncio.shield(self._closing)


async def sit(options: Options) -> NetworkSeat:
    """Sit down at a table, or return to an unfinished game there. Raises `SeatError`."""
    arriving = asyncio.ensure_future(asyncio.to_thread(start_up, options))
    try:
        place = NetworkSeat(await asyncio.shield(arriving))
    except asyncio.CancelledError:
        arriving.add_done_callback(_abandon)
        raise
    try:
        # A resumed game is shown as it stood, from the first snapshot.
        while place.resumed and not (place.snapshot.notices or _has_reported(place._session)):
            await place._session.stepped.wait()
    except asyncio.CancelledError:
        await place.leave()
        raise
    return place


def _has_reported(session: Session) -> bool:
    return bool(session.error or session.match is None or session.match.progress.states)


def _abandon(arriving: asyncio.Future[Startup]) -> None:
    if not arriving.cancelled() and not arriving.exception():
        arriving.result().abandon()


def _next_log(path: Path) -> Path:
    """game.mantis is followed by game-2.mantis, and that by game-3.mantis."""
    stem, dash, number = path.stem.rpartition("-")
    if not (dash and number.isdecimal() and path.with_stem(stem or "_").exists()):
        stem = path.stem
    return next(p for n in itertools.count(2) if not (p := path.with_stem(f"{stem}-{n}")).exists())

"""The `Seat`s that a session supplies: a player's own, and one for each of their bots."""

from __future__ import annotations

import asyncio
import time
from dataclasses import replace
from gettext import gettext as _
from pathlib import Path
from typing import NamedTuple

from mantis_p2p.errors import SeatError, in_words
from mantis_p2p.names import same_table, tidy
from mantis_p2p.protocol.limits import MAX_CHAT, SAY_BURST, SAY_RATE
from mantis_p2p.protocol.roster import Roster
from mantis_p2p.protocol.token_bucket import TokenBucket
from mantis_p2p.rules import IllegalMove, Move
from mantis_p2p.seat import Phase, Seat, Snapshot
from mantis_p2p.session.members import bot_member
from mantis_p2p.session.options import Options
from mantis_p2p.session.runner import SessionRunner
from mantis_p2p.session.session import SessionState
from mantis_p2p.session.snapshots import snapshot_of
from mantis_p2p.session.startup import Startup, start_up
from mantis_p2p.storage.files import unused_name


class BotSeat(NamedTuple):
    spec: str
    """The bot, named as on the command line."""
    sitting: Seat


class _LocalSeat:
    def __init__(self, player: NetworkSeat, runner: SessionRunner, number: int) -> None:
        self._player = player
        self._runner = runner
        self._lobby = runner.session.lobby
        self._number = number
        self._confirmed: Roster | None = None
        self._saying = TokenBucket(SAY_BURST, SAY_RATE)
        self._shown = self._lobby.proposal
        self._snapshot = snapshot_of(runner, number, has_confirmed=False)

    @property
    def snapshot(self) -> Snapshot:
        return self._snapshot

    async def changed(self, since: Snapshot) -> Snapshot:
        while self._snapshot is since:
            if self._runner.error:
                raise self._runner.error
            await self._runner.stepped.wait()
        return self._snapshot

    def confirm(self) -> None:
        if self._shown:
            self._confirmed = self._shown
            self._player._count_confirmations(self._shown)
            self._runner.step()

    def submit(self, move: Move) -> None:
        """Raises `IllegalMove` if the move is not legal, or none is asked for."""
        view, peers = self._snapshot.view, self._runner.peers
        if not (self._snapshot.asked and view and peers):
            raise IllegalMove(_("It is not this player's move."))
        view.check(move)
        peers.choose(self._number, move)
        self._runner.step()

    def say(self, text: str) -> None:
        now = time.monotonic()
        if self._lobby.mine.watching:
            raise ValueError(_("A spectator cannot chat."))
        if self._runner.peers is None:
            raise ValueError(_("Chat opens when the game begins."))
        if len(text) > MAX_CHAT:
            sentence = _("A line of chat may have at most {limit} characters.")
            raise ValueError(sentence.format(limit=MAX_CHAT))
        if not self._saying.spend(now):
            raise ValueError(_("That is too much chat at once. Wait a moment."))
        self._runner.peers.say(self._number, text, now)

    async def leave(self) -> None:
        await self._player._close(give_up=False)

    async def give_up(self) -> tuple[str, ...]:
        """Returns the players who could not be told. Raises `SeatError` if it cannot be saved."""
        await self._player._close(give_up=True)
        session = self._runner.session
        if session.save_error and not session.progress.result:
            sentence = _("The game is not given up, because that cannot be saved: {reason}.")
            raise SeatError(sentence.format(reason=in_words(session.save_error)))
        members = session.roster.members if session.roster else ()
        return tuple(member.name for member in members if member.key in session.uninformed())

    def _has_confirmed(self, roster: Roster | None) -> bool:
        return bool(roster and self._confirmed and self._confirmed.game == roster.game)

    def _refresh(self) -> None:
        self._shown = self._lobby.proposal
        confirmed = self._has_confirmed(self._shown)
        snapshot = snapshot_of(self._runner, self._number, has_confirmed=confirmed)
        if snapshot.phase is Phase.REFUSED:
            snapshot = replace(snapshot, notices=snapshot.notices + self._player._other_seats)
        # A view is the same object until it changes, and comparing two of them is slow.
        if snapshot.view is not self._snapshot.view or snapshot != self._snapshot:
            self._snapshot = snapshot


class NetworkSeat(_LocalSeat):
    """A player's `Seat`. Leaving it, which must always be done, also takes their bots away."""

    def __init__(self, startup: Startup) -> None:
        self.options = startup.options
        self.resumed = startup.resumed is not None
        self._closing: asyncio.Task[None] | None = None
        self._other_seats: tuple[str, ...] = ()
        runner = SessionRunner(startup, self._refresh_all)
        super().__init__(self, runner, 0)
        self._bots = [_LocalSeat(self, runner, 1 + n) for n in range(len(runner.bots))]
        runner.step()

    @property
    def bots(self) -> tuple[BotSeat, ...]:
        """The seats that this laptop plays beside its player's. Someone must drive each."""
        return tuple(map(BotSeat, self._runner.bots, self._bots))

    @property
    def bot_folder(self) -> Path:
        """The working folder in which the game began, which its bots' paths are relative to."""
        return self._runner.startup.bot_folder

    @property
    def needs_code(self) -> bool:
        """Whether this is a locked table that was resumed without its code."""
        return self._runner.startup.locked and not self.options.code

    @property
    def is_catching_up(self) -> bool:
        return self._runner.session.state is SessionState.CATCHING_UP

    async def add_bot(self, spec: str) -> BotSeat:
        runner, mine = self._runner, self._lobby.mine
        is_gathering = runner.session.state is SessionState.GATHERING
        if not is_gathering or mine.watching or not self._lobby.plan.free:
            raise SeatError(_("There is no free seat for a bot."))
        identity = runner.startup.identities[len(mine.members)]
        self._lobby.add_bot(bot_member(spec, identity, mine.members))
        runner.bots.append(tidy(spec))
        self._bots.append(_LocalSeat(self, runner, len(mine.members)))
        runner.step()
        return BotSeat(runner.bots[-1], self._bots[-1])

    async def rematch(self, code: str | None = None) -> NetworkSeat:
        """Leave this game, which is over, for a new one at the same table.

        If `needs_code`, it must be given: or the new table would be open to strangers.
        """
        roster = self._runner.session.roster
        if self._snapshot.phase is not Phase.OVER or roster is None:
            raise SeatError(_("The game is not over yet."))
        if self.needs_code and not code:
            raise SeatError(_("This table has a code, and a rematch needs it. Add --code."))
        await self.leave()
        options = replace(self.options, bots=tuple(self._runner.bots))
        if not self.options.offline:
            code = code or self._runner.startup.asked_for.code
            table, seats = self._lobby.mine.table, len(roster.members)
            options = replace(options, table=table, players=seats, code=code)
        return await sit(replace(options, log=options.log and _next_log(options.log)), type(self))

    def _count_confirmations(self, roster: Roster) -> None:
        if all(seat._has_confirmed(roster) for seat in (self, *self._bots)):
            self._lobby.confirm(roster)

    def _refresh_all(self) -> None:
        if self._lobby.refusal and self._snapshot.phase is not Phase.REFUSED:
            self._other_seats = self._seats_held_here()
        for seat in (self, *self._bots):
            seat._refresh()

    def _seats_held_here(self) -> tuple[str, ...]:
        """Whoever is turned away may have meant to resume."""
        sentence = _(
            "This laptop has a game at that table as {name}. If it is yours and not open in "
            "another window, resume it with the same --name and --table."
        )
        games, table = self._runner.startup.folder.unfinished(), self._lobby.mine.table
        held = (game for game in games if not game.offline and same_table(game.table, table))
        return tuple(dict.fromkeys(sentence.format(name=game.name) for game in held))

    async def _close(self, *, give_up: bool) -> None:
        if self._closing is None:
            self._closing = asyncio.create_task(self._runner.close(give_up=give_up))
        await asyncio.shield(self._closing)


async def sit(options: Options, kind: type[NetworkSeat] = NetworkSeat) -> NetworkSeat:
    """Sit down at a table, or return to an unfinished game there. Raises `SeatError`."""
    starting = asyncio.ensure_future(asyncio.to_thread(start_up, options))
    try:
        seat = kind(await asyncio.shield(starting))
    except asyncio.CancelledError:
        starting.add_done_callback(_release)
        raise
    try:
        # A resumed game is shown as it stood, from the first snapshot.
        while seat.resumed and not _has_reported(seat._runner):
            await seat._runner.stepped.wait()
    except asyncio.CancelledError:
        await seat.leave()
        raise
    return seat


def _has_reported(runner: SessionRunner) -> bool:
    session = runner.session
    return bool(runner.error or session.save_error or session.progress.states or not session.roster)


def _release(starting: asyncio.Future[Startup]) -> None:
    if not starting.cancelled() and not starting.exception():
        starting.result().release()


def _next_log(path: Path) -> Path:
    """game.mantis is followed by game-2.mantis, and that by game-3.mantis."""
    stem, dash, number = path.stem.rpartition("-")
    is_numbered = dash and number.isdecimal() and path.with_stem(stem or "_").exists()
    return unused_name(path.with_stem(stem) if is_numbered else path)

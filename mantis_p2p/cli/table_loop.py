"""From sitting down at a table to getting up: its bots, its rematches and its score."""

import asyncio
from collections.abc import Awaitable
from gettext import gettext as _

from mantis_p2p.bots import BotError
from mantis_p2p.bots.loading import Recipe
from mantis_p2p.cli.errors import EXIT_CODES, FAILED, UsageError
from mantis_p2p.errors import SeatError
from mantis_p2p.seat import Phase, Snapshot
from mantis_p2p.session.network_seat import BotSeat, Place, sit
from mantis_p2p.session.options import Options
from mantis_p2p.storage.data_folder import Home
from mantis_p2p.ui.frontend import Afterwards, Front, Parting, Quit, Visit
from mantis_p2p.ui.wording.game_over import log_line
from mantis_p2p.ui.wording.players import table_names
from mantis_p2p.ui.wording.score import Score
from mantis_p2p.ui.wording.terms import ending
from mantis_p2p.ui.wording.verdicts import verdict_line


class Evening:
    def __init__(self, bot: str = "steady", pace: float = 0.0) -> None:
        self.bot, self._pace = bot, pace
        self.status = 0
        self.recap: list[str] = []
        """How the last game ended."""
        self.farewell: list[str] = []
        """Why the last visit ended before its game did."""

    def check_bot(self) -> None:
        try:
            Recipe.read(self.bot)
        except BotError as error:
            raise UsageError(str(error)) from error

    async def learn(self, front: Front, name: str | None) -> None:
        from mantis_p2p.ui.tutorial.tutorial import Tutorial

        tutorial = Tutorial(name or Home().name)
        visit = Visit(tutorial, kept=False, coach=tutorial.coach)
        if await front.sit(visit) is Parting.OVER:
            await _look_back(front, visit, [])
        if visit.interrupted:
            raise Quit

    async def visit(self, front: Front, options: Options) -> None:
        """Raises `SeatError` if there is no sitting down, and `Quit` after Ctrl-C."""
        score = Score()
        coming: Awaitable[Place] = sit(options)
        while True:
            place = await front.wait(_("Taking a seat…"), coming)
            self.status, self.recap, self.farewell = 0, [], []
            watching = options.watch
            visit = Visit(place, not watching, watching, place.resumed, score=score)
            try:
                wants_more = await self._one_game(front, place, visit)
                if not wants_more:
                    await front.wait(_("Leaving the table…"), place.leave())
            except BaseException:
                self._note_saved(visit)
                await place.leave()
                raise
            if visit.interrupted:
                raise Quit
            if not wants_more:
                return
            coming = place.rematch()

    async def _one_game(self, front: Front, place: Place, visit: Visit) -> bool:
        """Whether a rematch is wanted."""
        try:
            parting = await self._play_beside_bots(front, place, visit)
        except BotError as error:
            self.status, self.farewell = FAILED, str(error).splitlines()
            parting = Parting.LEAVE
        snapshot = place.snapshot
        if parting is Parting.OVER and snapshot.phase is Phase.REFUSED:
            self.status, self.farewell = FAILED, list(snapshot.notices)
        elif parting is Parting.OVER:
            self._note_result(snapshot)
            visit.score.count(snapshot)
            return await _look_back(front, visit, [] if visit.watching else [Afterwards.REMATCH])
        elif parting is Parting.GIVE_UP:
            await front.wait(_("Leaving the table…"), place.give_up())
            self.farewell = [_("You have given the game up. The table is free for a new one.")]
        else:
            self._note_saved(visit)
            if not (front.attended or self.status):  # a script must not take this for a whole game
                self.status = EXIT_CODES["unfinished"]
        return False

    async def _play_beside_bots(self, front: Front, place: Place, visit: Visit) -> Parting:
        """Raises `BotError` as soon as a bot fails."""
        tasks: list[asyncio.Task[object]] = []
        fault: asyncio.Future[None] = asyncio.get_running_loop().create_future()

        async def run(seat: BotSeat) -> None:
            from mantis_p2p.bots.hosting.driver import drive

            try:
                await drive(seat.spec, seat.sitting, self._pace)
            except Exception as error:
                if not fault.done():
                    fault.set_exception(error)

        async def add_bot() -> None:
            try:
                tasks.append(asyncio.create_task(run(await place.add_bot(self.bot))))
            except SeatError as error:
                raise ValueError(str(error)) from error

        visit.add_bot = None if visit.watching or place.options.offline else add_bot
        tasks += [asyncio.create_task(run(seat)) for seat in place.bots]
        tasks.append(playing := asyncio.create_task(front.sit(visit)))
        try:
            either: list[asyncio.Future[Parting] | asyncio.Future[None]] = [playing, fault]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            if fault.done():
                fault.result()
            return playing.result()
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    def _note_result(self, snapshot: Snapshot) -> None:
        result = snapshot.result
        assert result
        self.status = EXIT_CODES[result.verdict]
        self.recap = [ending(result.outcome)] if result.outcome else []
        self.recap.append(verdict_line(result.verdict))
        self.recap += [result.reason] if self.status else []
        self.recap += [log_line(str(result.log))] if result.log else []

    def _note_saved(self, visit: Visit) -> None:
        if visit.kept and visit.sitting.snapshot.phase is Phase.PLAYING:
            saved = _("The game is saved. The same command resumes it, and so does the lobby.")
            self.farewell += [] if saved in self.farewell else [saved]


async def _look_back(front: Front, visit: Visit, offers: list[Afterwards]) -> bool:
    """Show the reveal, and the replay as often as it is asked for. True for a rematch."""
    snapshot = visit.sitting.snapshot
    record = snapshot.result and snapshot.result.record
    offers = [*offers, Afterwards.REPLAY] if record else offers
    while (wish := await front.reveal(visit, offers)) is Afterwards.REPLAY and record:
        await front.replay(record, table_names(snapshot.players))
    return wish is Afterwards.REMATCH

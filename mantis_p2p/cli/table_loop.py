"""From taking a seat at a table to leaving it: its bots, its rematches and its score."""

from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from gettext import gettext as _

from mantis_p2p.bots import BotError
from mantis_p2p.bots.hosting.seated_bots import SeatedBots
from mantis_p2p.bots.loading import BotFactory
from mantis_p2p.cli.errors import EXIT_CODES, FAILED, UsageError
from mantis_p2p.errors import SeatError
from mantis_p2p.seat import Phase, Result, Snapshot
from mantis_p2p.session.network_seat import NetworkSeat, sit
from mantis_p2p.session.options import Options
from mantis_p2p.storage.data_folder import DataFolder
from mantis_p2p.ui.frontend import ExitRequested, Frontend, NextStep, TableContext, TableExit
from mantis_p2p.ui.tutorial.tutorial import Tutorial
from mantis_p2p.ui.wording.game_over import log_line
from mantis_p2p.ui.wording.giving_up import given_up
from mantis_p2p.ui.wording.playback import TableTalk
from mantis_p2p.ui.wording.players import table_names
from mantis_p2p.ui.wording.score import Score
from mantis_p2p.ui.wording.suspicions import Suspicions
from mantis_p2p.ui.wording.terms import ending
from mantis_p2p.ui.wording.verdicts import verdict_line


class TableLoop:
    def __init__(self, bot: str = "steady", pace: float = 0.0) -> None:
        self.bot, self.pace = bot, pace
        self.status = 0
        self.result_lines: list[str] = []
        """How the last game ended."""
        self.exit_lines: list[str] = []
        """Why the player left the last table before its game ended."""

    def forget(self) -> None:
        """Have nothing to say of earlier games."""
        self.status, self.result_lines, self.exit_lines = 0, [], []

    def check_bot(self) -> None:
        try:
            BotFactory.read(self.bot)
        except BotError as error:
            # The game that is being resumed may have begun in another folder.
            if not any(self.bot in game.bots for game in DataFolder().unfinished()):
                raise UsageError(str(error)) from error

    async def learn(self, frontend: Frontend, name: str | None, role: str = "witness") -> None:
        tutorial = Tutorial(name or DataFolder().name, role)
        context = TableContext(tutorial, kept=False, coach=tutorial.coach)
        if await frontend.sit(context) is TableExit.OVER:
            await _show_ending(frontend, context, [])
        if context.interrupted:
            raise ExitRequested

    async def play(self, frontend: Frontend, options: Options) -> None:
        """Raises `SeatError` if no seat can be had, and `ExitRequested` after Ctrl-C."""
        score = Score()
        coming: Awaitable[NetworkSeat] = sit(options)
        while True:
            seat = await frontend.wait(_("Taking a seat…"), coming)
            self.forget()
            watching = options.watch
            context = TableContext(seat, not watching, watching, seat.resumed, score=score)
            context.suspicions = bots_suspicions
            try:
                wants_more = await self._one_game(frontend, seat, context)
                code = None
                if wants_more and seat.needs_code:
                    code = (await frontend.ask(_("What is the table's code?")) or "").strip()
                    wants_more = bool(code)
                if not wants_more:
                    await frontend.wait(_("Leaving the table…"), seat.leave())
            except BaseException:
                self._note_saved(context)
                await seat.leave()
                raise
            if context.interrupted:
                raise ExitRequested
            if not wants_more:
                return
            coming = seat.rematch(code)

    async def _one_game(self, frontend: Frontend, seat: NetworkSeat, context: TableContext) -> bool:
        """Whether a rematch is wanted."""
        try:
            async with self._beside_bots(seat, context):
                table_exit = await frontend.sit(context)
                if table_exit is TableExit.OVER and seat.snapshot.phase is not Phase.REFUSED:
                    self._note_result(seat.snapshot)
                    offers = [] if context.watching else [NextStep.REMATCH]
                    wants_more = await _show_ending(frontend, context, offers)
                    self._note_result(seat.snapshot)
                    return wants_more
        except BotError as error:
            self.status, self.exit_lines = FAILED, str(error).splitlines()
            table_exit = TableExit.LEAVE
        if table_exit is TableExit.OVER:
            self.status, self.exit_lines = FAILED, list(seat.snapshot.notices)
        elif table_exit is TableExit.GIVE_UP:
            not_reached = await frontend.wait(_("Telling the other players…"), seat.give_up())
            self.exit_lines = given_up(not_reached)
            if (result := seat.snapshot.result) and result.opened:
                self.exit_lines += [log_line(str(result.log))] if result.log else []
                return await _show_ending(frontend, context, [NextStep.REMATCH])
        else:
            self._note_saved(context)
            # A script must not take this for a whole game.
            if not (frontend.attended or self.status):
                self.status = EXIT_CODES["unfinished"]
        return False

    @asynccontextmanager
    async def _beside_bots(self, seat: NetworkSeat, context: TableContext) -> AsyncIterator[None]:
        """Raises `BotError` as soon as a bot fails."""
        bots = SeatedBots(self.pace)

        async def add_bot() -> None:
            try:
                bots.start([await seat.add_bot(self.bot)], seat.bot_folder, seat)
            except SeatError as error:
                raise ValueError(str(error)) from error

        context.add_bot = None if context.watching or seat.options.offline else add_bot
        async with bots.running():
            bots.start(seat.bots, seat.bot_folder, seat)
            yield

    def _note_result(self, snapshot: Snapshot) -> None:
        result = snapshot.result
        assert result
        self.status = EXIT_CODES[result.verdict]
        self.result_lines = [ending(result.outcome)] if result.outcome else []
        self.result_lines.append(verdict_line(result.verdict))
        self.result_lines += [result.reason] if self.status else []
        self.result_lines += [log_line(str(result.log))] if result.log else []

    def _note_saved(self, context: TableContext) -> None:
        if context.kept and context.seat.snapshot.phase is Phase.PLAYING:
            saved = _("The game is saved. The same command resumes it, and so does the main menu.")
            self.exit_lines += [] if saved in self.exit_lines else [saved]


def bots_suspicions(result: Result) -> Suspicions:
    # With the built-in bots, measured at a tenth of this module's import, and wanted only now.
    from mantis_p2p.bots.builtin.talk.replaying import suspicions

    return suspicions(result)


async def _show_ending(frontend: Frontend, context: TableContext, offers: list[NextStep]) -> bool:
    """Show the reveal, and the replay as often as it is asked for. True for a rematch."""
    snapshot = context.seat.snapshot
    offers = [*offers, NextStep.REPLAY] if snapshot.result and snapshot.result.opened else offers
    while (step := await frontend.reveal(context, offers)) is NextStep.REPLAY:
        result = context.seat.snapshot.result
        assert result and result.opened
        talk = TableTalk.of(result, context.suspicions(result) if context.suspicions else {})
        await frontend.replay(result.opened, table_names(snapshot.players), talk)
    return step is NextStep.REMATCH

"""What the screens of a `Seat` share: following its snapshots, and asking before leaving."""

from dataclasses import replace
from functools import partial
from gettext import gettext as _

from mantis_p2p.seat import Phase, Snapshot
from mantis_p2p.ui.frontend import TableContext, TableExit
from mantis_p2p.ui.fullscreen.menus import Dialog
from mantis_p2p.ui.fullscreen.screen import Key, Screen
from mantis_p2p.ui.wording.players import awaited


class SeatScreen(Screen[TableExit | None]):
    """Closes with None when the table has gone on to a phase that another screen shows."""

    def __init__(self, context: TableContext) -> None:
        self.context = context
        self.snapshot = context.seat.snapshot

    def changed(self, snapshot: Snapshot) -> None:
        raise NotImplementedError

    async def run(self) -> None:
        while True:
            self.catch_up()
            latest = await self.context.seat.changed(self.snapshot)
            while _looks_the_same(self.snapshot, latest):
                latest = await self.context.seat.changed(latest)

    def catch_up(self) -> None:
        self.snapshot = self.context.seat.snapshot
        self.changed(self.snapshot)
        self.app.redraw()

    def interrupt_key(self) -> Key:
        return Key(("ctrl-c",), "", "", partial(self._ask_to_leave, interrupted=True))

    def leaving_keys(self) -> list[Key]:
        leave = Key(("q",), "Q", _("leave"), partial(self._ask_to_leave, interrupted=False))
        return [leave, self.interrupt_key()]

    def _ask_to_leave(self, *, interrupted: bool) -> None:
        if self.snapshot.phase is Phase.OVER:
            self.close(TableExit.OVER)
            return
        dialog = Dialog(self.context.leaving(), self, on_interrupt=TableExit.LEAVE)
        answer = self.app.show(dialog)

        async def leave_if_confirmed() -> None:
            if table_exit := await answer:
                self.context.interrupted = interrupted or dialog.interrupted
                self.close(table_exit)

        self.start(leave_if_confirmed())


def _looks_the_same(shown: Snapshot, latest: Snapshot) -> bool:
    """Most entries leave nothing to see, and drawing after each would hold up the next proof."""
    view = latest.view
    is_dealing = shown.view and view and not (view.turn or view.characters or view.ask)
    return (
        bool(is_dealing or view is shown.view)
        and replace(latest, view=shown.view, waiting_for=shown.waiting_for) == shown
        and awaited(latest) == awaited(shown)
    )

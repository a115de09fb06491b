"""The end screen: the roles, the verdict and the lies, then a rematch or the replay."""

from collections.abc import Sequence
from functools import partial
from gettext import gettext as _

from mantis_p2p.ui.frontend import NextStep, TableContext
from mantis_p2p.ui.fullscreen.lines import Line, Span
from mantis_p2p.ui.fullscreen.menus import quit_key
from mantis_p2p.ui.fullscreen.pager import Scroll, rows_of
from mantis_p2p.ui.fullscreen.screen import Key
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.wording.passage import GAP, Passage


class EndScreen(Scroll[NextStep]):
    def __init__(self, context: TableContext, offers: Sequence[NextStep]) -> None:
        self._passages, self._offers = context.closing_words(), offers
        self._context, self._seat = context, context.seat
        self._check_words = " ".join(context.seat.snapshot.check_words)

    async def run(self) -> None:
        while True:
            before = self._seat.snapshot
            # A seed or a role that comes late opens more of the game.
            if (await self._seat.changed(before)).result != before.result:
                self._passages = self._context.closing_words()
            self.app.redraw()

    def heading(self) -> Line:
        return [Span(_("The reveal"), "accent bold"), Span("   " + self._check_words, "dim")]

    def body(self, columns: int) -> list[Line]:
        news = [Passage(sanitize(notice), "talk bold") for notice in self._seat.snapshot.notices]
        return rows_of([*(news or [GAP]), *self._passages], columns)

    def step(self) -> str:
        return _("Game over")

    def keys(self) -> list[Key]:
        offers = {NextStep.REMATCH: ("r", _("rematch")), NextStep.REPLAY: ("p", _("replay"))}
        keys = [
            Key((letter,), letter.upper(), does, partial(self.close, offer))
            for offer, (letter, does) in offers.items()
            if offer in self._offers
        ]
        done = Key(("q",), "Q", _("leave"), partial(self.close, NextStep.DONE))
        return [*keys, *self.scrolling_keys(), done, quit_key(self)]

"""The end screen: the roles, the verdict and the lies, then a rematch or the replay."""

from collections.abc import Sequence
from functools import partial
from gettext import gettext as _

from mantis_p2p.ui.frontend import NextStep, TableContext
from mantis_p2p.ui.fullscreen.lines import Line, Span, indented, paragraph, rule, tall
from mantis_p2p.ui.fullscreen.menus import quit_key
from mantis_p2p.ui.fullscreen.pager import Scroll, rows_of
from mantis_p2p.ui.fullscreen.screen import Key
from mantis_p2p.ui.fullscreen.table.feed import Feed
from mantis_p2p.ui.fullscreen.talking import Talking
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.wording.evidence import spoken
from mantis_p2p.ui.wording.passage import GAP, Passage
from mantis_p2p.ui.wording.players import table_names

_CHAT_ROWS = 4


class EndScreen(Scroll[NextStep]):
    def __init__(self, context: TableContext, offers: Sequence[NextStep]) -> None:
        self._passages, self._offers = context.closing_words(), offers
        self._context, self._seat = context, context.seat
        self._check_words = " ".join(context.seat.snapshot.check_words)
        self._talking = Talking(self, context.seat)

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

    def draw(self, width: int, height: int) -> list[Line]:
        below = indented(self._chat(width - 2))[: height // 2]
        rows = height - len(below)
        return tall(super().draw(width, rows), rows) + below

    def _chat(self, columns: int) -> list[Line]:
        """What has been said since the game ended, above the row for typing."""
        snapshot, rows = self._seat.snapshot, paragraph(self._talking.refusal, columns, "accent")
        if view := snapshot.view:
            told = len(view.happenings)
            late = [s for s in spoken(snapshot.chat, snapshot.players) if s.after >= told]
            rows[:0] = Feed(view, table_names(snapshot.players), told, late).talk(
                columns, _CHAT_ROWS
            )
        rows += tall([], bool(self.text_input))
        return [rule([Span(_("Talk"), "talk")], columns), *rows] if rows else []

    def step(self) -> str:
        return _("Game over")

    def keys(self) -> list[Key]:
        if self.text_input:
            return [*self._talking.typing_keys(), quit_key(self)]
        offers = {NextStep.REMATCH: ("r", _("rematch")), NextStep.REPLAY: ("p", _("replay"))}
        keys = [
            Key((letter,), letter.upper(), does, partial(self.close, offer))
            for offer, (letter, does) in offers.items()
            if offer in self._offers
        ]
        if not self._context.watching:
            keys += self._talking.keys(None)
        done = Key(("q",), "Q", _("leave"), partial(self.close, NextStep.DONE))
        return [*keys, *self.scrolling_keys(), done, quit_key(self)]

"""The end screen: the roles, the verdict and the lies, then a rematch or the replay."""

from collections.abc import Sequence
from functools import partial
from gettext import gettext as _

from mantis_p2p.ui.frontend import Afterwards, Visit
from mantis_p2p.ui.fullscreen.lines import Line, Span
from mantis_p2p.ui.fullscreen.menus import quit_key
from mantis_p2p.ui.fullscreen.pager import Scroll, rows_of
from mantis_p2p.ui.fullscreen.screen import Key
from mantis_p2p.ui.text import harmless
from mantis_p2p.ui.wording.game_over import closing_words
from mantis_p2p.ui.wording.passage import GAP, Passage


class Ending(Scroll[Afterwards]):
    def __init__(self, visit: Visit, offers: Sequence[Afterwards]) -> None:
        self._passages, self._offers = closing_words(visit), offers
        self._sitting = visit.sitting
        self._check_words = " ".join(visit.sitting.snapshot.check_words)

    async def run(self) -> None:
        while True:
            await self._sitting.changed(self._sitting.snapshot)
            self.shell.redraw()

    def heading(self) -> Line:
        return [Span(_("The reveal"), "accent bold"), Span("   " + self._check_words, "dim")]

    def body(self, columns: int) -> list[Line]:
        news = [Passage(harmless(notice), "talk bold") for notice in self._sitting.snapshot.notices]
        return rows_of([*(news or [GAP]), *self._passages], columns)

    def step(self) -> str:
        return _("Game over")

    def keys(self) -> list[Key]:
        offers = {Afterwards.REMATCH: ("r", _("rematch")), Afterwards.REPLAY: ("p", _("replay"))}
        keys = [
            Key((letter,), letter.upper(), does, partial(self.close, offer))
            for offer, (letter, does) in offers.items()
            if offer in self._offers
        ]
        done = Key(("q",), "Q", _("leave"), partial(self.close, Afterwards.DONE))
        return [*keys, *self.scrolling_keys(), done, quit_key(self)]

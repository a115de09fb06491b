"""`?`: the rules, every card, the keys, what lies on this table, and the log so far."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from gettext import gettext as _

from mantis_p2p.rules import SUITS, Pack, default_pack
from mantis_p2p.ui.fullscreen.lines import Line, Span, flow, indented
from mantis_p2p.ui.fullscreen.pager import END, Scroll, rows_of
from mantis_p2p.ui.fullscreen.screen import Key
from mantis_p2p.ui.fullscreen.table.feed import Feed
from mantis_p2p.ui.theme import SUIT_SYMBOLS
from mantis_p2p.ui.wording import advice, rulebook
from mantis_p2p.ui.wording.passage import GAP, Passage
from mantis_p2p.ui.wording.terms import suit_name

RULES, CARDS, KEYS, TABLE, LOG, NOTEBOOK = range(6)


class Help(Scroll[None]):
    def __init__(
        self,
        pack: Pack | None,
        feed: Callable[[], Feed | None] = lambda: None,
        page: int = RULES,
        notebook: Callable[[], Iterable[Passage]] = tuple,
    ) -> None:
        self._pack, self._feed = pack or default_pack(), feed
        self._notebook, self._open_page = notebook, RULES
        self._laid_out_for: object = None
        self._rows: list[Line] = []
        self._turn_to(page)

    def heading(self) -> Line:
        return [
            Span(
                f" {n + 1} {title} ",
                "cursor" if n == self._open_page else "",
                partial(self._turn_to, n),
            )
            for n, title in enumerate(self._titles())
        ]

    def body(self, columns: int) -> list[Line]:
        """Laid out again only when it has changed, since a long log must scroll at once."""
        feed = self._feed()
        what = (self._open_page, columns, feed and (feed.view, feed.told, len(feed.chat)))
        if what != self._laid_out_for:
            self._laid_out_for, self._rows = what, self._lay_out(feed, columns)
        return self._rows

    def _lay_out(self, feed: Feed | None, columns: int) -> list[Line]:
        if feed and self._open_page == LOG:
            return replace(feed, since=0).whole(columns)
        if feed and self._open_page == NOTEBOOK:
            return rows_of(self._notebook(), columns)
        if feed and self._open_page == TABLE:
            return _card_rows(rulebook.the_table(feed.view, feed.names), columns)
        if self._open_page == CARDS:
            return _card_rows(rulebook.every_card(self._pack), columns)
        return rows_of(_keys() if self._open_page == KEYS else rulebook.rules(self._pack), columns)

    def keys(self) -> list[Key]:
        pages = len(self._titles())
        turn, back = self._turn_to, partial(self.close, None)
        return [
            Key(("right", "tab"), f"1-{pages} ←→", _("page"), partial(turn, self._open_page + 1)),
            Key(("left",), "", "", partial(turn, self._open_page - 1)),
            *(Key((str(n + 1),), "", "", partial(turn, n)) for n in range(pages)),
            *self.scrolling_keys(),
            Key(("escape", "q", "?", "l", "n", "enter"), "Esc", _("back"), back),
            # Hiding from someone who walks past must not take two keys.
            Key(("h",), "", "", partial(self.app.close_and_press, "h")),
            Key(("ctrl-c",), "", "", partial(self.app.close_and_press, "ctrl-c")),
        ]

    def _titles(self) -> list[str]:
        titles = [_("Rules"), _("Cards"), _("Keys")]
        return [*titles, _("This table"), _("Log"), _("Notebook")] if self._feed() else titles

    def _turn_to(self, page: int) -> None:
        self._open_page = page % len(self._titles())
        self.top = END if self._open_page == LOG else 0


def _card_rows(passages: Iterable[Passage], columns: int) -> list[Line]:
    """With each card's name picked out, so that the eye can run down the list."""
    rows = []
    for passage in passages:
        name, colon, text = passage.text.partition(": ")
        if passage.depth and colon:
            rows += indented(flow([Span(name + colon, "accent"), Span(text)], columns - 2, "  "), 2)
        else:
            rows += rows_of([passage], columns)
    return rows


def _keys() -> Iterator[Passage]:
    yield Passage(_("Keys"), "strong")
    for key, does in (
        ("1-9", _("Choose. So do the arrows with Enter, and a click.")),
        ("0", _("Confirm the cards that you have picked.")),
        ("A", _("Confirm, and choose each target: not just the event or yourself.")),
        ("D C P", _("Discard, conserve, do nothing.")),
        ("K", _("Play the cards that keep your promise, or the suggested ones.")),
        ("Esc", _("Undo the last pick.")),
        ("Y F S", _("In a briefing: tell the truth, lie, say nothing.")),
        ("W", advice.about_walking()),
        ("E", _("Be asked where to draw from. Otherwise it is the deck.")),
        (_("Space"), _("Skip ahead while cards resolve.")),
        ("Tab", _("Show your hand as a list, with every card's text.")),
        ("T", _("Talk. A half-made play waits for you.")),
        ("M", _("Make a statement: offer, ask, describe the event, accuse.")),
        ("N", _("Your notebook: what each player said, and what they did.")),
        ("H", _("Hide your role and hand, and show them again.")),
        ("L", _("Read all that has happened and been said.")),
        ("Ctrl-L", _("Draw the screen again.")),
        ("Q", _("Leave the table. It asks first, and so does Ctrl-C.")),
    ):
        yield Passage(f"{key:<9} {does}", "", 1)
    yield GAP
    yield Passage(_("Suits"), "strong")
    about = (_("care"), _("wits"), _("contacts"), _("the underworld"), _("weapons"), _("grit"))
    for suit, words in zip(SUITS, about, strict=True):
        yield Passage(f"{SUIT_SYMBOLS[suit]} {suit_name(suit)}: {words}", suit, 1)

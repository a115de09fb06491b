"""Sharing out the window. Each part grows when there is room, and the question never gives way."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from gettext import gettext as _
from typing import NamedTuple

from mantis_p2p.rules import View
from mantis_p2p.ui.fullscreen.lines import (
    Line,
    Span,
    beside,
    indented,
    pack,
    paragraph,
    rule,
    tall,
    title_bar,
)
from mantis_p2p.ui.fullscreen.table import hand, panels
from mantis_p2p.ui.fullscreen.table.feed import Feed
from mantis_p2p.ui.fullscreen.table.moment import moment
from mantis_p2p.ui.fullscreen.table.road import road
from mantis_p2p.ui.fullscreen.table.scene import Scene
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.wording.evidence import Spoken

WIDEST = 170
_NARROW = 64
"""Below this, cards and the event lose their frames."""
_WITH_CHAT = 116
"""From this width on, chat has a column of its own."""
_USUAL_ROWS = 21
"""The rows of the usual table, less those of its players."""
_SMALL_CARD_ROWS = 5
_COMPACT_ROAD_ROWS = 3
_STRIP = 0
"""In place of a card's height: the hand as names in a row, with no frames."""
_FRAMED_EVENT_ROWS = 4
_TALLEST_EVENT_ROWS = 11


class _Arrangement(NamedTuple):
    """One way to fill the window. The event and the feed get the rows that are left between."""

    upper: list[Line]
    lower: list[Line]
    least_between: int


def margins(columns: int) -> tuple[int, int]:
    """The margin at the left, and the width of what stands between the margins."""
    inner = max(1, min(WIDEST, columns - 2))
    return (columns - inner) // 2, inner


@dataclass
class Layout:
    scene: Scene
    feed: Feed
    top: list[Line]
    """The title bar, and any alarms."""
    away: Sequence[int] = ()
    hand_title: Line = field(default_factory=list)
    hand_note: Line = field(default_factory=list)
    orders: Line = field(default_factory=list)
    """The keys of the standing orders."""
    held: Sequence[hand.Held] = ()
    face_down: int = 0
    """Cards to draw from the back, in place of `held`."""
    as_list: bool = False
    other_hands: list[Line] = field(default_factory=list)
    prompt: list[Line] = field(default_factory=list)
    has_chat: bool = True
    shows_moments: bool = False

    def draw(self, columns: int, rows: int) -> list[Line]:
        margin, inner = margins(columns)
        free = rows - len(self.top) - len(self.prompt)
        for upper, lower, least_between in self._arrangements(inner, rows):
            between = free - len(upper) - len(lower)
            if between >= least_between:
                break
        if between < 0:  # a tiny window: the players go first, then the hand, then the title
            upper = upper[: max(0, len(upper) + between)]
            lower = lower[max(0, len(lower) - free) :]
        body = [*upper, *self._middle(inner, between), *lower, *self.prompt]
        return [*self.top, *indented(body, margin)][-rows:]

    def _arrangements(self, columns: int, rows: int) -> Iterator[_Arrangement]:
        """From the largest down. The first that fits is drawn."""
        players = panels.players(self.scene, self.feed.names, self.away, columns)
        status = [*players, panels.energy(self.scene, columns, self.orders)]
        compact = road(self.scene, self.feed.names, columns, grand=False) + status
        if columns >= _NARROW:
            # Judged by the window alone, so that no part changes size between questions.
            spare = rows - _USUAL_ROWS - len(self.feed.names)
            card_rows = _card_rows(columns, spare)
            spare -= card_rows - _SMALL_CARD_ROWS
            cards = self._hand(columns, card_rows)
            if large := self._large_road(columns, spare, status):
                yield _Arrangement(large, cards, _FRAMED_EVENT_ROWS)
            yield _Arrangement(compact, cards, _FRAMED_EVENT_ROWS)

            small_cards = self._hand(columns, _SMALL_CARD_ROWS)
            yield _Arrangement(compact, small_cards, least_between=2)
            if self.as_list:  # the list was asked for, so the road gives way to it
                yield _Arrangement(players, small_cards, least_between=0)
        strip = self._hand(columns, _STRIP)
        yield _Arrangement(compact, strip, least_between=3)
        yield _Arrangement(players, strip, least_between=0)

    def _large_road(self, columns: int, spare: int, status: list[Line]) -> list[Line] | None:
        """The road with lanes and names, above `status`, if there are rows to spare for it."""
        large = road(self.scene, self.feed.names, columns, grand=True)
        spare -= len(large) - _COMPACT_ROAD_ROWS
        if spare < 0:
            return None
        around_road, under_status = tall([], int(spare >= 5)), tall([], int(spare >= 1))
        return [*around_road, *large, *around_road, *status, *under_status]

    def _hand(self, columns: int, rows: int) -> list[Line]:
        if not self.hand_title:
            return self.other_hands
        title = rule(self.hand_title, columns, None if rows == _STRIP else self.hand_note)
        if rows == _STRIP:
            return [title] if self.face_down else [title, *hand.strip(self.held, columns)]
        if self.face_down:
            return [title, *hand.backs(self.face_down, columns, rows)]
        if self.as_list:
            lines = hand.listed(self.held, columns)
        else:
            lines = hand.cards(self.held, columns, rows)
        return [title, *tall(lines, max(rows, len(lines)))]

    def _middle(self, columns: int, rows: int) -> list[Line]:
        scene, feed = self.scene, self.feed
        if rows < 1:
            return []
        if self.shows_moments and (drawn := moment(scene, feed.names, columns, rows)):
            return drawn
        if rows < _FRAMED_EVENT_ROWS or columns < _NARROW:
            event = panels.event_line(scene, feed.names, columns, min(2, rows))
            return tall(event + feed.latest(columns, rows - len(event)), rows)
        event_width = self._event_width(columns, rows)
        event = panels.event(scene, feed.names, event_width - 1, min(rows, _TALLEST_EVENT_ROWS))
        rest = columns - event_width
        if columns >= _WITH_CHAT and self.has_chat:
            blocks = self._feed_beside_chat(rest, rows)
        else:
            blocks = [(feed.latest(rest, rows), rest)]
        return tall(beside([(event, event_width), *blocks]), rows)

    def _event_width(self, columns: int, rows: int) -> int:
        """A short card grows sideways, since its text matters more than the feed beside it."""
        widths = range(34 if columns < 100 else 38, max(39, columns - 28), 2)
        for width in widths:
            if panels.event_rows(self.scene, self.feed.names, width - 1) <= rows:
                return width
        return widths[-1]

    def _feed_beside_chat(self, columns: int, rows: int) -> list[tuple[list[Line], int]]:
        chat_width = columns * 2 // 5
        feed_width = columns - chat_width
        chat = self.feed.talk(chat_width, rows - 1)
        chat = chat or paragraph(_("Nobody has spoken yet."), chat_width, "faint")
        return [
            (self.feed.latest(feed_width - 2, rows, with_chat=False), feed_width),
            ([rule([Span(_("Talk"), "talk")], chat_width), *chat], chat_width),
        ]


def _card_rows(columns: int, spare: int) -> int:
    """Cards are tall enough for their whole text, if there are rows to spare for that."""
    rows = hand.rows_for_texts(columns)
    return rows if rows - _SMALL_CARD_ROWS <= spare else _SMALL_CARD_ROWS


def draw_view(
    view: View,
    names: Sequence[str],
    width: int,
    height: int,
    *,
    title: str = "",
    note: str = "",
    since: int = 0,
    remarks: Mapping[int, str] | None = None,
    chat: Sequence[Spoken] = (),
) -> list[Line]:
    """The table of any view, with every hand that it knows, and no question."""
    scene, shown = Scene(view), list(map(sanitize, names))
    feed = Feed(view, shown, scene.told, chat, since=since, remarks=remarks or {})
    top = [title_bar([Span(title, "strong")], [Span(note, "accent")], width)]
    layout = Layout(scene, feed, top, has_chat=False)
    if view.seat is not None and view.role:
        layout.hand_title = [Span(f"{shown[view.seat]}: "), panels.role_span(view.role)]
        layout.held = [hand.Held(card) for card in view.hand]
        return layout.draw(width, height)
    columns = margins(width)[1]
    for seat, name in enumerate(shown):
        if cards := list(map(hand.tagged, view.hand_of(seat))):
            first, *rest = pack([[Span(f"{name}:", f"seat{seat} bold")], *cards], columns - 2)
            layout.other_hands += [first, *indented(rest, 2)]
    if layout.other_hands:
        layout.other_hands.insert(0, rule([Span(_("Hands"), "dim")], columns))
    return layout.draw(width, height)

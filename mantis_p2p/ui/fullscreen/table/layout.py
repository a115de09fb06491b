"""Sharing out the window. Each part grows when there is room, and the question never gives way."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from gettext import gettext as _

from mantis_p2p.rules import View
from mantis_p2p.ui.fullscreen.lines import (
    Line,
    Span,
    beside,
    indented,
    pack,
    paragraph,
    rule,
    spread,
    tall,
)
from mantis_p2p.ui.fullscreen.table import hand, panels
from mantis_p2p.ui.fullscreen.table.feed import Feed
from mantis_p2p.ui.fullscreen.table.road import road
from mantis_p2p.ui.fullscreen.table.scene import Scene
from mantis_p2p.ui.text import sanitize

WIDEST = 170
_NARROW = 64
"""Below this, cards and the event lose their frames."""
_SNUG = 21
"""The rows of the usual table, less those of its players."""
_WITH_TALK = 116
"""From this width on, chat has a column of its own."""


def title_bar(left: Line, right: Line, columns: int) -> Line:
    line = spread([Span(" "), *left], [Span(" "), *right, Span(" ")], columns)
    return [span._replace(style=f"bar {span.style}") for span in line]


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
    held: Sequence[hand.Held] = ()
    face_down: int = 0
    """Cards to draw from the back, in place of `held`."""
    as_list: bool = False
    other_hands: list[Line] = field(default_factory=list)
    prompt: list[Line] = field(default_factory=list)
    chatty: bool = True

    def draw(self, columns: int, rows: int) -> list[Line]:
        margin, inner = margins(columns)
        room = rows - len(self.top) - len(self.prompt)
        for least, upper, lower in self._plans(inner, rows):
            if (middle := room - len(upper) - len(lower)) >= least:
                break
        if middle < 0:  # a tiny window: the players go first, then the hand, then the title
            upper, lower = upper[: max(0, len(upper) + middle)], lower[max(0, len(lower) - room) :]
        body = [*upper, *self._middle(inner, middle), *lower, *self.prompt]
        return [*self.top, *indented(body, margin)][-rows:]

    def _plans(self, columns: int, rows: int) -> Iterator[tuple[int, list[Line], list[Line]]]:
        """From the roomiest down: the rows that the middle needs, and what is above and below."""
        scene, names = self.scene, self.feed.names
        people = [*panels.players(scene, names, self.away, columns), panels.energy(scene, columns)]
        upper = compact = road(scene, names, columns, grand=False) + people
        if columns >= _NARROW:
            # Judged by the window alone, so that no part changes size between questions.
            spare = rows - _SNUG - len(names)
            height = hand.rows_for_texts(columns)
            height = height if spare >= height - 5 else 5
            spare -= height - 5
            grand = road(scene, names, columns, grand=True)
            if spare >= len(grand) - 3:
                gap: list[Line] = [[]] if spare >= len(grand) + 2 else []
                upper = [*gap, *grand, *gap, *people, *([[]] if spare > len(grand) - 3 else [])]
            yield 4, upper, self._hand(columns, height)
            yield 4, compact, self._hand(columns, height)
            cards = self._hand(columns, 5)
            yield 2, compact, cards
            if self.as_list:
                yield 0, people[:-1], cards
        strip = self._hand(columns, 0)
        yield 3, compact, strip
        yield 0, people[:-1], strip

    def _hand(self, columns: int, rows: int) -> list[Line]:
        if not self.hand_title:
            return self.other_hands
        title = rule(self.hand_title, columns, self.hand_note if rows else None)
        if self.face_down:
            return [title, *(hand.backs(self.face_down, columns, rows) if rows else [])]
        if not rows:
            return [title, *hand.strip(self.held, columns)]
        lines = (
            hand.listed(self.held, columns)
            if self.as_list
            else hand.cards(self.held, columns, rows)
        )
        return [title, *tall(lines, max(rows, len(lines)))]

    def _middle(self, columns: int, rows: int) -> list[Line]:
        scene, feed = self.scene, self.feed
        if rows < 1:
            return []
        if rows < 4 or columns < _NARROW:
            event = panels.event_line(scene, feed.names, columns, min(2, rows))
            return tall(event + feed.latest(columns, rows - len(event)), rows)
        # A short card grows sideways, since its text matters more than the story beside it.
        widths = range(34 if columns < 100 else 38, max(39, columns - 28), 2)
        event_room = next(
            (w for w in widths if panels.event_rows(scene, feed.names, w - 1) <= rows), widths[-1]
        )
        blocks = [(panels.event(scene, feed.names, event_room - 1, min(rows, 11)), event_room)]
        room = columns - event_room
        if columns >= _WITH_TALK and self.chatty:
            talk_room = room * 2 // 5
            talk = feed.talk(talk_room, rows - 1)
            talk = talk or paragraph(_("Nobody has spoken yet."), talk_room, "faint")
            blocks += [(feed.latest(room - talk_room - 2, rows, with_chat=False), room - talk_room)]
            blocks += [([rule([Span(_("Talk"), "talk")], talk_room), *talk], talk_room)]
        else:
            blocks += [(feed.latest(room, rows), room)]
        return tall(beside(blocks), rows)


def still(
    view: View,
    names: Sequence[str],
    width: int,
    height: int,
    *,
    title: str = "",
    note: str = "",
    since: int = 0,
    remarks: Mapping[int, str] | None = None,
) -> list[Line]:
    """The table of any view, with every hand that it knows, and no question."""
    scene, shown = Scene(view), list(map(sanitize, names))
    feed = Feed(view, shown, scene.told, since=since, remarks=remarks or {})
    top = [title_bar([Span(title, "strong")], [Span(note, "accent")], width)]
    layout = Layout(scene, feed, top, chatty=False)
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

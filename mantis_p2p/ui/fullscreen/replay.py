"""The replay on the full screen: the table as it stood at any step, through anyone's eyes."""

from functools import partial
from gettext import gettext as _

from mantis_p2p.rules import Record
from mantis_p2p.storage.arena_games import ArenaGame
from mantis_p2p.ui.fullscreen.help import Help
from mantis_p2p.ui.fullscreen.lines import Line, Span, at_most, indented, rule, tall
from mantis_p2p.ui.fullscreen.pager import Reader, rows_of
from mantis_p2p.ui.fullscreen.screen import Key, Screen
from mantis_p2p.ui.fullscreen.table.layout import draw_view, margins
from mantis_p2p.ui.wording import notes
from mantis_p2p.ui.wording.passage import Passage
from mantis_p2p.ui.wording.playback import Playback, TableTalk, remarks
from mantis_p2p.ui.wording.terms import Names

_FEWEST_NOTE_ROWS, _MOST_NOTE_ROWS = 2, 8
_TABLE_ROWS = 24
"""What the table keeps of a taller window before the notes get more."""


class Replay(Screen[None]):
    def __init__(
        self,
        record: Record,
        names: Names,
        seat: int | None = None,
        arena: ArenaGame | None = None,
        talk: TableTalk | None = None,
    ) -> None:
        self._playback = Playback(record, names, seat, arena, talk)

    def draw(self, width: int, height: int) -> list[Line]:
        playback = self._playback
        view = playback.view
        below = self._arena_panel(width, height)[: height // 2]
        table = draw_view(
            view,
            playback.names,
            width,
            height - len(below),
            title=playback.place,
            note=playback.eyes,
            since=playback.told_before(playback.step),
            remarks=remarks(view),
            chat=playback.chat(),
        )
        return [*table, *below]

    def _arena_panel(self, width: int, height: int) -> list[Line]:
        """The mark, and this step's notes. In a tall window it keeps one height for every step."""
        if not (arena := self._playback.arena):
            return []
        margin, columns = margins(width)
        room = max(_FEWEST_NOTE_ROWS, min(_MOST_NOTE_ROWS, (height - _TABLE_ROWS) // 2))
        rows = rows_of(self._notes(), columns)
        if not arena.notes or height - room < _TABLE_ROWS:
            room = min(room, len(rows))
        more = [Span(_("M: read all"), "accent", self._show_notes)] if len(rows) > room else None
        title = rule([Span(notes.unproved(), "accent")], columns, more)
        return indented([title, *tall(at_most(rows, room, columns), room)], margin)

    def _notes(self) -> list[Passage]:
        playback = self._playback
        found = [Passage(notes.noted(n, playback.names)) for n in playback.notes(playback.step)]
        if playback.arena and playback.step == playback.last:
            return notes.failure(playback.arena) + found
        return found

    def keys(self) -> list[Key]:
        playback = self._playback
        seats = enumerate([None, *range(len(playback.names))])
        for_notes = [Key(("m",), "", "", self._show_notes)]
        if playback.arena and playback.arena.notes:
            for_notes.append(Key(("n",), "N", _("note"), playback.next_note))
        return [
            Key(("left", "backspace", "wheel-up"), "←", _("back"), playback.back),
            Key(("right", "space", "enter", "wheel-down"), "→", _("on"), playback.forward),
            Key(("up", "pageup"), "", "", playback.previous_turn),
            Key(("down", "pagedown"), "↑↓", _("by turns"), playback.next_turn),
            Key(("home",), "", "", partial(playback.go, 0)),
            Key(("end",), "", "", partial(playback.go, playback.last)),
            Key(("tab",), "Tab", _("whose eyes"), playback.next_eyes),
            *[Key((str(digit),), "", "", partial(playback.look_as, seat)) for digit, seat in seats],
            *for_notes,
            Key(("l",), "L", _("who lied"), self._show_reveal),
            Key(("?",), "?", _("rules"), self._show_help, spare=True),
            Key(("q", "escape"), "Q", _("leave"), partial(self.close, None)),
        ]

    def _show_reveal(self) -> None:
        self.start(self.app.show(Reader(_("Who lied"), self._playback.reveal())))

    def _show_notes(self) -> None:
        if found := self._notes():
            self.start(self.app.show(Reader(self._playback.place, found)))

    def _show_help(self) -> None:
        self.start(self.app.show(Help(self._playback.record.pack)))

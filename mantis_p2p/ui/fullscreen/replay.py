"""The replay on the full screen: the table as it stood at any step, through anyone's eyes."""

from functools import partial
from gettext import gettext as _

from mantis_p2p.rules import Record
from mantis_p2p.ui.fullscreen.help import Help
from mantis_p2p.ui.fullscreen.lines import Line
from mantis_p2p.ui.fullscreen.pager import Reader
from mantis_p2p.ui.fullscreen.screen import Key, Screen
from mantis_p2p.ui.fullscreen.table.layout import draw_view
from mantis_p2p.ui.wording.playback import Playback, remarks
from mantis_p2p.ui.wording.terms import Names


class Replay(Screen[None]):
    def __init__(self, record: Record, names: Names, seat: int | None = None) -> None:
        self._playback = Playback(record, names, seat)

    def draw(self, width: int, height: int) -> list[Line]:
        playback = self._playback
        view = playback.view
        return draw_view(
            view,
            playback.names,
            width,
            height,
            title=playback.place,
            note=playback.eyes,
            since=playback.told_before(playback.step),
            remarks=remarks(view),
        )

    def keys(self) -> list[Key]:
        playback = self._playback
        seats = enumerate([None, *range(len(playback.names))])
        return [
            Key(("left", "backspace", "wheel-up"), "←", _("back"), playback.back),
            Key(("right", "space", "enter", "wheel-down"), "→", _("on"), playback.forward),
            Key(("up", "pageup"), "", "", playback.previous_turn),
            Key(("down", "pagedown"), "↑↓", _("by turns"), playback.next_turn),
            Key(("home",), "", "", partial(playback.go, 0)),
            Key(("end",), "", "", partial(playback.go, playback.last)),
            Key(("tab",), "Tab", _("whose eyes"), playback.next_eyes),
            *[Key((str(digit),), "", "", partial(playback.look_as, seat)) for digit, seat in seats],
            Key(("l",), "L", _("who lied"), self._show_reveal),
            Key(("?",), "?", _("rules"), self._show_help, spare=True),
            Key(("q", "escape"), "Q", _("leave"), partial(self.close, None)),
        ]

    def _show_reveal(self) -> None:
        self.start(self.app.show(Reader(_("Who lied"), self._playback.reveal())))

    def _show_help(self) -> None:
        self.start(self.app.show(Help(self._playback.record.pack)))

"""The table of a game in progress: its keys, its bell and its chat."""

import asyncio
import time
from functools import partial
from gettext import gettext as _

from mantis_p2p.rules import Decision, DecisionKind, Move, View
from mantis_p2p.seat import Phase, Snapshot
from mantis_p2p.ui.coach import Lesson
from mantis_p2p.ui.frontend import TableContext, TableExit
from mantis_p2p.ui.fullscreen.help import LOG, NOTEBOOK, Help
from mantis_p2p.ui.fullscreen.lines import (
    Line,
    Span,
    at_most,
    centre,
    flow,
    indented,
    paragraph,
    tall,
    title_bar,
)
from mantis_p2p.ui.fullscreen.screen import Key
from mantis_p2p.ui.fullscreen.seat_screen import SeatScreen
from mantis_p2p.ui.fullscreen.table import panels, prompt
from mantis_p2p.ui.fullscreen.table.chooser import Chooser, Unsent
from mantis_p2p.ui.fullscreen.table.feed import Feed
from mantis_p2p.ui.fullscreen.table.hand import Held
from mantis_p2p.ui.fullscreen.table.layout import Layout, margins
from mantis_p2p.ui.fullscreen.table.pace import Pace
from mantis_p2p.ui.fullscreen.table.scene import Scene
from mantis_p2p.ui.fullscreen.table.steps import step_of
from mantis_p2p.ui.fullscreen.talking import Talking
from mantis_p2p.ui.shortcuts import Shortcuts
from mantis_p2p.ui.text import width
from mantis_p2p.ui.wording import players
from mantis_p2p.ui.wording.evidence import Spoken, spoken
from mantis_p2p.ui.wording.notebook import notebook
from mantis_p2p.ui.wording.passage import Passage
from mantis_p2p.ui.wording.terms import ending

UNDO_SECONDS = 2.0
"""A move that one key has made can be taken back for this long."""
NO_BELL_SECONDS = 1.0
"""Whoever moved less than this many seconds ago is still looking, and needs no bell."""


class TableScreen(SeatScreen):
    def __init__(self, context: TableContext) -> None:
        super().__init__(context)
        self._pace = Pace(self._paced)
        self._chooser: Chooser | None = None
        self._shortcuts = Shortcuts()
        self._chat: list[Spoken] = []
        self._talking = Talking(self, context.seat)
        self._notice = _("Your unfinished game goes on.") if context.goes_on else ""
        self._hidden = self._as_list = self._rung = self._has_view = False
        self._since = 0
        self._moved_at = -NO_BELL_SECONDS
        self._scene: Scene | None = None

    async def run(self) -> None:
        self.start(self._pace.run())
        await super().run()

    # Following the game

    def changed(self, snapshot: Snapshot) -> None:
        if snapshot.phase not in (Phase.PLAYING, Phase.OVER):
            self.close(None)
            return
        view, result = snapshot.view, snapshot.result
        if result and not (result.outcome and view and result.verdict != "cheated"):
            self.close(TableExit.OVER)
        if view:
            joins_late = not self._has_view and (self.context.resumed or self.context.watching)
            self._pace.hear(view, at_once=joins_late or not view.turn)
            self._since = self._pace.told if joins_late else self._since
            self._has_view = True
        new = snapshot.chat[len(self._chat) :]
        for line, said in zip(new, spoken(new, snapshot.players), strict=True):
            # A bot's words wait for the telling to reach them. A person's are shown at once.
            waits = line.speaker.is_bot
            self._chat.append(
                said if waits else said._replace(after=min(said.after, self._pace.told))
            )
        if not (snapshot.asked and view):
            self._chooser, self._rung = None, False
        elif self._chooser is None:
            self._ask(view)
        self._show_progress()

    def _ask(self, view: View) -> None:
        if (move := self._shortcuts.answer(view, self._lesson)) is None:
            self._chooser = Chooser(
                view, self._names, self._lesson, self._submit, self._shortcuts, self._send_soon
            )
        elif view.ask and view.ask.kind == DecisionKind.MOVE and self._pace.is_behind:
            pass  # one who has not yet seen the last turn may still want to stop walking
        else:
            self.context.seat.submit(move)

    def _send_soon(self, unsent: Unsent) -> None:
        async def send_unless_undone() -> None:
            await asyncio.sleep(UNDO_SECONDS)
            if self._chooser and self._chooser.unsent is unsent:
                unsent.send()

        self.start(send_unless_undone())

    def _paced(self) -> None:
        if self.snapshot.asked and not (self._chooser or self._pace.is_behind):
            self.catch_up()
        self._show_progress()

    def _show_progress(self) -> None:
        if self._asking and not self._rung:
            self._rung = True
            if time.monotonic() - self._moved_at > NO_BELL_SECONDS:
                self.app.ring()
        self.app.redraw()

    def _submit(self, move: Move) -> None:
        self._chooser, self._rung, self._notice = None, False, ""
        self._since, self._moved_at = self._pace.told, time.monotonic()
        self._pace.start_afresh()
        if self.context.seat.snapshot.asked:
            self.context.seat.submit(move)
        self.catch_up()

    def _lesson(self, decision: Decision | None) -> Lesson | None:
        return self.context.coach(self.snapshot, decision) if self.context.coach else None

    @property
    def _names(self) -> list[str]:
        return players.table_names(self.snapshot.players)

    @property
    def _asking(self) -> Chooser | None:
        """The move to be made, once the telling has reached it."""
        return None if self._pace.is_behind else self._chooser

    @property
    def _is_over(self) -> bool:
        return self.snapshot.phase is Phase.OVER and not self._pace.is_behind

    def _shown(self) -> Scene | None:
        """What may be drawn: while our cards are hidden, only what a spectator would see."""
        view, scene, told = self.snapshot.view, self._scene, self._pace.told
        if view is None:
            return None
        if self._hidden:
            return Scene(View(view.state, None, {}), told)
        if not (scene and scene.view is view and scene.told == told):
            scene = self._scene = Scene(view, told)
        return scene

    def _feed(self) -> Feed | None:
        if not (scene := self._shown()):
            return None
        return Feed(scene.view, self._names, scene.told, self._chat, self._since)

    # Keys

    def step(self) -> str:
        return step_of(self._shown())

    def keys(self) -> list[Key]:
        if self.text_input:
            return [*self._talking.typing_keys(), self.interrupt_key()]
        keys = [*self._move_keys(), *self._order_keys()]
        spare = [Key(("l", "pageup", "wheel-up"), "L", _("log"), partial(self._help, LOG), True)]
        if not self.context.watching:
            keys += self._talking.keys(self._own_view())
            keys.append(Key(("tab",), "", "", self._toggle_list))
            words = _("show") if self._hidden else _("hide")
            spare.insert(0, Key(("h",), "H", words, self._toggle_hidden, not self._hidden))
        keys.append(Key(("n",), "N", _("notes"), partial(self._help, NOTEBOOK)))
        return [*keys, Key(("?",), "?", _("help"), self._help), *self.leaving_keys(), *spare]

    def _own_view(self) -> View | None:
        """To speak from. While our cards are hidden, it has none of them."""
        view = self.snapshot.view
        return View(view.state, view.seat, {}) if view and self._hidden else view

    def _order_keys(self) -> list[Key]:
        """They are shown beside the energy, since the key line is full."""
        orders, scene, keys = self._shortcuts, self._shown(), []
        if self.context.watching or not scene or scene.over:
            return []
        if orders.keeps_walking:
            keys.append(Key(("w",), "", _("stop walking"), orders.toggle_walking))
        if orders.asks_where_to_draw:
            keys.append(Key(("e",), "", _("leave it"), orders.toggle_drawing))
        elif scene.energy:
            keys.append(Key(("e",), "", _("draw from it"), orders.toggle_drawing))
        return keys[::-1]

    def _move_keys(self) -> list[Key]:
        if self._pace.is_behind:
            return [Key(("space", "enter", "escape"), _("Space"), _("skip ahead"), self._pace.skip)]
        if self._is_over:
            return [Key(("enter",), "Enter", _("the reveal"), partial(self.close, TableExit.OVER))]
        if not (chooser := self._asking) or self._hidden:
            return []
        numbers = sorted(button.key for button in chooser.buttons if button.key.isdigit())
        unbroken = len(numbers) > 2 and int(numbers[-1]) - int(numbers[0]) < len(numbers)
        shown = f"{numbers[0]}-{numbers[-1]}" if unbroken else " ".join(numbers)
        keys = [Key(("enter",), f"{shown} Enter".strip(), _("choose"), chooser.enter, True)]
        letters = [button.key.lower() for button in chooser.buttons if button.key.isalpha()]
        keys += [Key((c,), "", "", partial(chooser.type, c)) for c in (*"0123456789", *letters)]
        keys.append(Key(("left", "up"), "", "", partial(chooser.move_cursor, -1)))
        keys.append(Key(("right", "down"), "", "", partial(chooser.move_cursor, 1)))
        if chooser.can_undo:
            keys.append(Key(("escape", "backspace", "u"), "Esc", _("undo"), chooser.undo))
        return keys

    def _toggle_hidden(self) -> None:
        self._hidden = not self._hidden

    def _toggle_list(self) -> None:
        self._as_list = not self._as_list

    def _help(self, page: int = 0) -> None:
        view = self.snapshot.view
        self.start(
            self.app.show(Help(view.pack if view else None, self._feed, page, self._notebook))
        )

    def _notebook(self) -> list[Passage]:
        scene, chat = self._shown(), spoken(self.snapshot.chat, self.snapshot.players)
        return notebook(scene.view, self._names, chat) if scene else []

    # Drawing

    def draw(self, width: int, height: int) -> list[Line]:
        margin, columns = margins(width)
        scene, feed = self._shown(), self._feed()
        alarms = players.troubles(self.snapshot, self.context.watching)
        notes = [row for alarm in alarms for row in paragraph(alarm, columns, "danger bold")]
        notes += paragraph(self._talking.refusal or self._notice, columns, "accent")
        notes += [[Span(words, "talk")] for words in players.watchers(self.snapshot)]
        top = [self._title(scene, width), *indented(at_most(notes, height // 4, columns), margin)]
        if not (scene and feed):
            waiting = centre([Span(players.waiting(self.snapshot), "accent")], width)
            return [*tall(top, max(len(top), height // 2)), waiting]
        away = [seat for seat, player in enumerate(self.snapshot.players) if player.away]
        layout = Layout(scene, feed, top, away, as_list=self._as_list, shows_moments=True)
        for key in self._order_keys():
            layout.orders += [
                Span(f" {key.names[0].upper()} ", "accent bold", key.action),
                Span(key.does, "dim", key.action),
            ]
        layout.prompt = self._prompt(columns, height)
        if not self.context.watching:
            self._add_hand(layout, scene)
        return layout.draw(width, height)

    def _title(self, scene: Scene | None, columns: int) -> Line:
        left = [Span(players.table_title(self.snapshot), "dim")]
        if scene and scene.turn:
            left[:0] = [Span(_("Turn {n}").format(n=scene.turn), "strong"), Span(" · ", "dim")]
        if columns >= 100:
            left[:0] = [Span("MANTIS FALLS", "accent bold"), Span(" · ", "dim")]
        words, label = " ".join(self.snapshot.check_words), _("Check words:") + " "
        label_fits = words and width(words + label) + 16 <= columns
        return title_bar(left, [Span(label if label_fits else "", "dim"), Span(words)], columns)

    def _add_hand(self, layout: Layout, scene: Scene) -> None:
        view = scene.view
        if view.seat is None or not view.role:
            layout.hand_title = [Span(_("Hidden") if self._hidden else _("Your hand"), "dim")]
            layout.face_down = 7
            return
        layout.hand_title = [Span(_("Your role:") + " ", "dim"), panels.role_span(view.role)]
        flip = _("back to cards") if self._as_list else _("read the cards")
        layout.hand_note = [
            Span("Tab ", "accent bold", self._toggle_list),
            Span(flip, "dim", self._toggle_list),
        ]
        chooser = self._asking
        layout.held = chooser.held() if chooser else list(map(Held, scene.hand_of(view.seat)))

    def _prompt(self, columns: int, height: int) -> list[Line]:
        chooser, result = self._asking, self.snapshot.result
        lines: list[Line] = []
        if self._is_over and result and result.outcome:
            lines = flow([Span("► ", "accent"), Span(ending(result.outcome), "strong")], columns)
            lines += indented(paragraph(_("Press Enter to see who lied."), columns - 2, "dim"), 2)
        elif chooser and self._hidden:
            lines = paragraph(_("Your move. Press H when nobody is looking."), columns, "accent")
        elif chooser:
            lines = prompt.lesson_lines(chooser.lesson.text, columns) if chooser.lesson else []
            lines += prompt.prompt(chooser, columns, max(prompt.ROWS, height // 2 - 2))
        elif not self._pace.is_behind:
            lines = paragraph(players.waiting(self.snapshot), columns, "dim")
        rows = 1 if self.context.watching or height < 16 else prompt.ROWS + (height >= 39)
        return tall(lines, max(rows, len(lines)))

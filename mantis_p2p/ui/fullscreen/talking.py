"""Talking on the full screen, at the table and after the game: free text, and statements."""

from collections.abc import Callable
from functools import partial
from gettext import gettext as _
from string import ascii_lowercase, ascii_uppercase
from typing import Any

from mantis_p2p.rules import View
from mantis_p2p.seat import Seat
from mantis_p2p.talk import Statement
from mantis_p2p.ui.fullscreen.lines import (
    Line,
    Span,
    beside,
    box,
    clickable,
    cut,
    flow,
    indented,
    pack,
    tall,
)
from mantis_p2p.ui.fullscreen.screen import Key, Screen, TextInput
from mantis_p2p.ui.fullscreen.table.chooser import Button
from mantis_p2p.ui.fullscreen.table.feed import Feed
from mantis_p2p.ui.statement_menu import StatementMenu, filled, value_words
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.wording.evidence import spoken
from mantis_p2p.ui.wording.players import table_names

CHAT_LIMIT = 500
_KEYS = ascii_lowercase + "123456789" + ascii_uppercase + "0,.-/*:;=?!"
_COLUMN = 36


class Talking:
    """The keys with which a screen talks."""

    def __init__(self, screen: Screen[Any], seat: Seat) -> None:
        self._screen, self._seat = screen, seat
        self._input = TextInput(_("Say:"), self._say_what_was_typed, limit=CHAT_LIMIT)
        self.refusal = ""

    def typing_keys(self) -> list[Key]:
        return [
            Key(("enter",), "Enter", _("send"), lambda: None),
            Key(("escape",), "Esc", _("back to the game"), partial(self._type_into, None)),
        ]

    def keys(self, view: View | None) -> list[Key]:
        keys = [Key(("t", "/"), "T", _("talk"), partial(self._type_into, self._input))]
        if view and view.turn:
            keys.append(Key(("m",), "M", _("tell"), partial(self._offer_statements, view)))
        return keys

    def _type_into(self, text_input: TextInput | None) -> None:
        self._screen.text_input, self.refusal = text_input, ""

    def _say_what_was_typed(self, text: str) -> None:
        if not text.strip() or self._say(text.strip()):
            self._input.text = ""
            self._type_into(None)

    def _offer_statements(self, view: View) -> None:
        snapshot = self._seat.snapshot
        names, told = table_names(snapshot.players), len(view.happenings)
        others = [
            said for said in spoken(snapshot.chat, snapshot.players) if said.seat != view.seat
        ]
        last_heard = Feed(view, names, told, others[-1:])
        screen = StatementScreen(StatementMenu(view, names), last_heard, self._screen, self._say)
        self._screen.start(self._screen.app.show(screen))

    def _say(self, text: str) -> bool:
        try:
            self._seat.say(text)
        except ValueError as refusal:
            self.refusal = sanitize(str(refusal))
        else:
            self.refusal = ""
        return not self.refusal


class StatementScreen(Screen[None]):
    """Across the foot of another screen: pick a sentence, then fill its blanks or press Enter."""

    def __init__(
        self,
        menu: StatementMenu,
        last_heard: Feed,
        behind: Screen[Any],
        say: Callable[[str], object],
    ) -> None:
        self._menu, self._behind, self._say = menu, behind, say
        self._last_heard = last_heard
        """The box covers the feed, and with it the line that is being answered."""
        self._statement: Statement | None = None
        self._filled = self._cursor = 0

    def step(self) -> str:
        return _("Statement")

    def keys(self) -> list[Key]:
        buttons = self._buttons()
        enter = buttons[self._cursor].act if self._statement is None else self._send
        keys = [Key(("enter",), "Enter", _("send") if self._statement else _("choose"), enter)]
        keys += [Key((button.key,), "", "", button.act) for button in buttons if button.key]
        if buttons:
            keys.append(Key(("down", "right"), "↑↓", _("move"), partial(self._move, 1)))
            keys.append(Key(("up", "left"), "", "", partial(self._move, -1)))
        keys.append(Key(("escape", "backspace"), "Esc", _("back"), self._back))
        return [*keys, Key(("ctrl-c",), "", "", partial(self.app.close_and_press, "ctrl-c"))]

    def _blank(self) -> tuple[str, list[object]]:
        """The next one, with its values. They are empty if there is none."""
        left = self._menu.blanks(self._statement)[self._filled :] if self._statement else []
        return (left[0][0], list(left[0][1])) if left else ("", [])

    def _buttons(self) -> list[Button]:
        keys, (blank, values) = iter(_KEYS), self._blank()
        if self._statement is None:
            return [
                Button(next(keys, ""), self._menu.words(each), partial(self._pick, each))
                for each in self._menu.statements
            ]
        filling = [
            Button(str(value), "", partial(self._fill, blank, value))
            if isinstance(value, int)
            else Button(next(keys, ""), value_words(value), partial(self._fill, blank, value))
            for value in values
        ]
        whole = zip(ascii_lowercase + ascii_uppercase, self._ready_made(), strict=False)
        return filling + [
            Button(key, label, partial(self._send, each)) for key, (label, each) in whole
        ]

    def _ready_made(self) -> list[tuple[str, Statement]]:
        statement = self._statement
        return self._menu.ready_made(statement) if statement and not self._filled else []

    def _pick(self, statement: Statement) -> None:
        self._statement = statement
        blank, values = self._blank()
        now = vars(statement).get(blank)
        self._cursor = values.index(now) if now in values else 0

    def _fill(self, blank: str, value: object) -> None:
        assert self._statement
        self._filled += 1
        self._pick(filled(self._statement, blank, value))
        if not self._buttons():
            self._send()

    def _move(self, by: int) -> None:
        self._cursor = (self._cursor + by) % len(self._buttons())
        if self._statement:
            blank, values = self._blank()
            choices = [filled(self._statement, blank, value) for value in values]
            self._statement = [*choices, *(each for _label, each in self._ready_made())][
                self._cursor
            ]

    def _send(self, statement: Statement | None = None) -> None:
        statement = statement or self._statement
        assert statement
        self._say(self._menu.spelt(statement))
        self.close(None)

    def _back(self) -> None:
        if self._statement is None:
            self.close(None)
        self._statement, self._filled, self._cursor = None, 0, 0

    def draw(self, width: int, height: int) -> list[Line]:
        columns, buttons = width - 4, self._buttons()
        parts = [self._drawn(button, at == self._cursor) for at, button in enumerate(buttons)]
        if self._statement is None:
            title, rows = _("What do you say? It need not be true."), _in_columns(parts, columns)
            sentence = buttons[self._cursor].label
        else:
            blank, values = self._blank()
            title = self._menu.question(self._statement, blank) if blank else _("Say this?")
            rows, sentence = (
                pack(parts[: len(values)], columns, 1),
                self._menu.words(self._statement),
            )
            if whole := parts[len(values) :]:
                rows += flow([Span(self._menu.about_ready_made(self._statement), "dim")], columns)
                rows += pack(whole, columns, 1)
        said = self._last_heard.talk(columns, 2)
        said += flow([Span("► " + sentence, "accent bold")], columns, "  ")
        room = max(1, height - 2 - len(said))
        at = next((n for n, row in enumerate(rows) if any(s.style == "cursor" for s in row)), 0)
        start = max(0, min(at - room // 2, len(rows) - room))
        body = indented(rows[start : start + room] + said)
        frame = box([Span(f" {title} ", "strong")], body, [], width, "talk")
        behind = [clickable(line, None) for line in self._behind.draw(width, height)]
        return tall(behind, height - len(frame)) + frame

    def _drawn(self, button: Button, focused: bool) -> Line:
        label = button.label and " " + button.label
        if focused:
            return clickable([Span(f"[{button.key}{label}]", "cursor")], button.act)
        return clickable([Span(f" {button.key}", "accent bold"), Span(label + " ")], button.act)


def _in_columns(parts: list[Line], columns: int) -> list[Line]:
    count = max(1, min(2, columns // _COLUMN))
    rows, each = -(-len(parts) // count), columns // count
    blocks = [parts[at : at + rows] for at in range(0, len(parts), rows)]
    return beside([([cut(part, each) for part in block], each) for block in blocks])

"""Talking in plain mode, at the table and after the game: free text, and statements."""

from collections.abc import Sequence
from gettext import gettext as _

from mantis_p2p.names import folded
from mantis_p2p.seat import Seat, Snapshot
from mantis_p2p.talk import Statement
from mantis_p2p.ui.plain.console import Console
from mantis_p2p.ui.plain.menus import number_in
from mantis_p2p.ui.statement_menu import StatementMenu, filled, value_words
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.wording.players import seat_of, table_names
from mantis_p2p.ui.wording.statements import chat_words


class PlainTalking:
    """Every command is one whole line, so a number alone only ever answers the game's question."""

    def __init__(self, console: Console, seat: Seat, lines_written: int = 0) -> None:
        self._write, self._seat, self._lines_written = console.write, seat, lines_written
        self._listed: StatementMenu | None = None
        self._has_just_listed = False

    def write_chat(self, snapshot: Snapshot, up_to: int | None = None) -> None:
        """The lines not yet written, or those of them said within so many happenings."""
        names = table_names(snapshot.players)
        for line in snapshot.chat[self._lines_written :]:
            if up_to is not None and line.after > up_to:
                return
            name = names[seat_of(line.speaker, snapshot.players)]
            self._write(f"[{_('chat')}] {name}: {chat_words(line.text, snapshot.view, names)}")
            self._lines_written += 1

    def handles(self, line: str) -> bool:
        """Carry out `say TEXT`, `m` or `m NUMBER VALUES`, if the line is one of them."""
        word, _space, rest = line.partition(" ")
        follows_the_list, self._has_just_listed = self._has_just_listed, False
        try:
            if follows_the_list and number_in(line):  # it would make a move
                self._write(_("A statement needs its m. Type the number again if it was a move."))
            elif word.lower() == "say" and rest.strip():
                self._seat.say(rest.strip())
            elif word.lower() != "m":
                return False
            elif rest.strip():
                self._state(*rest.split())
            else:
                self._list()
        except ValueError as refusal:
            self._write(sanitize(str(refusal)))
        return True

    def _menu(self) -> StatementMenu:
        snapshot = self._seat.snapshot
        if not (snapshot.view and snapshot.view.turn and snapshot.view.seat is not None):
            raise ValueError(
                _("Only a player can make a statement, once the first turn has begun.")
            )
        return StatementMenu(snapshot.view, table_names(snapshot.players))

    def _list(self) -> None:
        menu = self._listed = self._menu()
        self._has_just_listed = True
        self._write(
            _(
                "Type m and a number. To change its numbers, card or suit, put yours after it, "
                "such as: m 1 4"
            )
        )
        for number, statement in enumerate(menu.statements, 1):
            self._write(f"m {number}: {menu.words(statement)}", 1)

    def _state(self, number: str, *values: str) -> None:
        menu = self._listed or self._menu()
        by_number = {str(n): each for n, each in enumerate(menu.statements, 1)}
        if (statement := by_number.get(number_in(number))) is None:
            raise ValueError(_("That is not on offer."))
        self._seat.say(menu.spelt(_with_values(menu, statement, values)))
        self._listed = None


def _with_values(menu: StatementMenu, statement: Statement, typed: Sequence[str]) -> Statement:
    """A card or a suit is named by its first letters."""
    blanks = menu.blanks(statement)
    typed = [" ".join(typed)] if typed and len(blanks) == 1 else typed
    if len(typed) > len(blanks):
        raise ValueError(_("That statement has no room for so much."))
    for (blank, values), word in zip(blanks, typed, strict=False):
        named, start = {folded(value_words(v)): v for v in values}, folded(number_in(word) or word)
        fitting = [start] if start in named else [name for name in named if name.startswith(start)]
        if len(fitting) != 1:
            raise ValueError(
                f"{menu.question(statement, blank)} {', '.join(map(value_words, values))}"
            )
        statement = filled(statement, blank, named[fitting[0]])
    return statement

"""The statements on offer to a person, for the full screen and plain mode to lay out."""

from collections.abc import Sequence
from dataclasses import replace
from gettext import gettext as _
from typing import Any

from mantis_p2p.rules import Card, View
from mantis_p2p.talk import Statement, StatementKind, blanks, sensible, spell
from mantis_p2p.talk.sensible import true_of_some_event
from mantis_p2p.ui.wording.statements import statement_words
from mantis_p2p.ui.wording.terms import Names, card_name, suit_name


class StatementMenu:
    """It stays as it was when opened, so that no key comes to mean something else."""

    def __init__(self, view: View, names: Names) -> None:
        self._view, self._names = view, names
        self.statements = sensible(view)

    def words(self, statement: Statement) -> str:
        words = statement_words(statement, self._view, self._names)
        is_early = (statement.turn or 0) > self._view.turn
        return _("{words} (next turn)").format(words=words) if is_early else words

    def blanks(self, statement: Statement) -> list[tuple[str, Sequence[object]]]:
        return list(blanks(self._view, statement).items())

    def ready_made(self, statement: Statement) -> list[tuple[str, Statement]]:
        """For one with several blanks, whole statements of its kind, each after a short label."""
        return [
            (
                f"{each.amount}: " * bool(each.amount)
                + f"{each.active_wounds}+{each.partner_wounds}",
                each,
            )
            for each in true_of_some_event(self._view, statement.kind)
        ]

    def about_ready_made(self, statement: Statement) -> str:
        words = _("Or as on a real card (strength: wounds of {active}+{partner})")
        if statement.kind == StatementKind.MISHAP:
            words = _("Or as on a real card (wounds of {active}+{partner})")
        view, names = self._view, self._names
        return words.format(active=names[view.active], partner=names[view.partner])

    def question(self, statement: Statement, blank: str) -> str:
        view = self._view
        if (statement.kind, blank) == (StatementKind.THREAT, "amount"):
            return _("How strong?")
        wounded = self._names[view.active if blank == "active_wounds" else view.partner]
        questions = {"amount": _("How much?"), "card": _("Which card?"), "suit": _("Which suit?")}
        return questions.get(blank) or _("How many wounds? ({name})").format(name=wounded)

    def spelt(self, statement: Statement) -> str:
        """As a line of chat."""
        return spell(statement, self._view)


def filled(statement: Statement, blank: str, value: Any) -> Statement:
    return replace(statement, **{blank: value})


def value_words(value: object) -> str:
    if isinstance(value, Card):
        return card_name(value)
    return suit_name(value) if isinstance(value, str) else str(value)

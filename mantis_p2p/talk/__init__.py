"""Table talk: statements, their fixed form in chat, and how they compare with what was done."""

from mantis_p2p.talk.checking import could_be, delivered
from mantis_p2p.talk.form import parse, spell
from mantis_p2p.talk.sensible import blanks, sensible, turn_in_question
from mantis_p2p.talk.statement import Reason, ReasonKind, Statement, StatementKind

__all__ = [
    "Reason", "ReasonKind", "Statement", "StatementKind", "blanks", "could_be", "delivered",
    "parse", "sensible", "spell", "turn_in_question",
]  # fmt: skip

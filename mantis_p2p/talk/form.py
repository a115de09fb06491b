"""A statement as a line of chat, in the one English spelling that protocol.md gives.

Players are named by their characters, which are public and never shared, as names may be.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from gettext import gettext as _
from string import Formatter
from typing import Any

from mantis_p2p.rules import SUITS, Card, Pack, View
from mantis_p2p.talk.sensible import turn_in_question
from mantis_p2p.talk.statement import Reason, ReasonKind, Statement, StatementKind

MOST_AMOUNT = 99
MOST_TURN = 99_999
MOST_REMARK = 100

_WOUNDS = "Wounds: {active_wounds} to the active player, {partner_wounds} to the partner."
FORMS: dict[str, str] = {
    StatementKind.THREAT: "The event is a threat of strength {amount}. " + _WOUNDS,
    StatementKind.MISHAP: "The event is a mishap. " + _WOUNDS,
    StatementKind.EVENT: "The event is the card {card}.",
    StatementKind.ASK_EVENT: "What is the event?",
    StatementKind.OFFER_DAMAGE: "I will aim {amount} damage at the event.",
    StatementKind.OFFER_COVER: "I will give you {amount} cover.",
    StatementKind.OFFER_HEALING: "I will heal you by {amount}.",
    StatementKind.OFFER_SUIT: "I will play {suit}.",
    StatementKind.REVISE: "Forget my promise. I will aim {amount} damage at the event.",
    StatementKind.ASK_DAMAGE: "Can you aim {amount} damage at the event?",
    StatementKind.ASK_COVER: "Can you give me {amount} cover?",
    StatementKind.ASK_HEALING: "Can you heal me by {amount}?",
    StatementKind.ASK_SUIT: "Can you play {suit}?",
    StatementKind.ASK_PLAN: "What can you do?",
    StatementKind.CLAIM_CARD: "I hold the card {card}.",
    StatementKind.ASK_CARD: "Do you hold the card {card}?",
    StatementKind.ASK_WAIT: "Please wait where you are.",
    StatementKind.ASK_MOVE: "Please move on.",
    StatementKind.ASK_LEAVE_ENERGY: "Please leave the conserved energy alone.",
    StatementKind.ACCUSE: "I think that {about} is the assassin.",
    StatementKind.DOUBT: "I have doubts about {about}.",
    StatementKind.VOUCH: "I trust {about}.",
    StatementKind.WARN: "I am ready to kill {about}.",
    StatementKind.SUSPECT_NOBODY: "I suspect nobody.",
    StatementKind.CLAIM_WITNESS: "I am a witness.",
    StatementKind.ASK_WHY: "Why?",
    StatementKind.ASK_SUSPECT: "Whom do you suspect?",
    StatementKind.AGREE: "Yes.",
    StatementKind.REFUSE: "No.",
    StatementKind.UNABLE: "I cannot.",
    StatementKind.NOT_UNDERSTOOD: "I did not understand that.",
    StatementKind.GREET: "Good evening.",
    StatementKind.THANK: "Thank you.",
}
DEEDS: dict[str, str] = {
    ReasonKind.ATTACK: "attacked a player",
    ReasonKind.SABOTAGE: "played sabotage",
    ReasonKind.LIE: "described the event falsely",
    ReasonKind.ODD_STORY: "told an unlikely story of the event",
    ReasonKind.ODD_PLAY: "played as an assassin would",
    ReasonKind.SILENCE: "did not name the event",
    ReasonKind.BROKEN_PROMISE: "promised {amount} damage and aimed {done}",
    ReasonKind.BROKEN_OFFER: "offered help and did not give it",
    ReasonKind.FALSE_CLAIM: "claimed a card that was elsewhere",
    ReasonKind.STAY: "did not move",
    ReasonKind.HANG_UP: "played the Favour and hung up",
    ReasonKind.UNSEEN_HARM: "had an Unseen event fall on the partner",
    ReasonKind.SELFISH: "put their own safety first",
    ReasonKind.TOOK_WEAPON: "took a weapon from the energy",
    ReasonKind.CONSERVED: "conserved a card that was no weapon",
    ReasonKind.ACCUSED: "drew an accusation from a player whom I trust",
    ReasonKind.BAD_SIGN: "looked guilty when I inquired",
    ReasonKind.GOOD_SIGN: "looked innocent when I inquired",
    ReasonKind.TRUE_STORY: "described the event truly",
    ReasonKind.VOUCHED: "had the word of a player whom I trust",
    ReasonKind.PROVED: "made the call",
    ReasonKind.KEPT_WORD: "kept a promise",
    ReasonKind.CARE: "looked after another player",
    ReasonKind.FOUGHT: "aimed damage at the event",
    ReasonKind.TOOK_HARM: "took the harm of the event",
}
WITH_A_REASON = frozenset(kind for kind, form in FORMS.items() if "{about}" in form)

_NUMBER = "0|[1-9][0-9]{0,4}"


@cache
def fields_of(form: str) -> tuple[str, ...]:
    return tuple(name for _text, name, _spec, _conversion in Formatter().parse(form) if name)


def spell(statement: Statement, view: View) -> str:
    """The line of chat that makes a statement. Raises `ValueError` if it has no such line."""
    if statement.kind not in FORMS:
        message = _("{kind} is no kind of statement. The kinds are: {kinds}.")
        raise ValueError(message.format(kind=repr(statement.kind), kinds=", ".join(FORMS)))
    form = FORMS[statement.kind]
    _check_unused(statement, fields_of(form))
    turn = turn_in_question(view, statement.kind) if statement.turn is None else statement.turn
    line = f"Turn {_word('turn', turn, view)}"
    if statement.to is not None:
        line += f", to {_word('to', statement.to, view)}"
    line += ": " + _filled(form, statement, view)
    if (reason := statement.reason) is not None:
        if not isinstance(reason, Reason) or reason.kind not in DEEDS:
            raise _bad_field("reason", reason)
        deed = _filled(DEEDS[reason.kind], reason, view)
        line += f" On turn {_word('turn', reason.turn, view)} they {deed}."
    return f"{line} -- {_word('remark', statement.remark, view)}" if statement.remark else line


def parse(text: str, view: View) -> Statement | None:
    """The statement that a line of chat makes, if it is spelt exactly as `spell` would."""
    if not text.startswith("Turn "):
        return None
    patterns = view.pack.derived(_Patterns)
    if not (start := patterns.start.match(text)):
        return None
    for kind, pattern in patterns.sentences.items():
        if found := pattern.fullmatch(text, start.end()):
            try:
                statement = _read(kind, start.groupdict() | found.groupdict(), view)
                if spell(statement, view) == text:
                    return statement
            except ValueError:
                continue
    return None


def _read(kind: str, words: dict[str, str | None], view: View) -> Statement:
    deed, when = words.pop("deed", None), words.pop("when", None)
    statement = Statement(kind, **_values(words, view))
    if deed is None or when is None:
        return statement
    for reason, pattern in view.pack.derived(_Patterns).deeds.items():
        if found := pattern.fullmatch(deed):
            numbers = _values(found.groupdict(), view)
            return replace(statement, reason=Reason(reason, int(when), **numbers))
    raise ValueError(deed)


def _values(words: dict[str, Any], view: View) -> dict[str, Any]:
    return {name: _value(name, word, view) for name, word in words.items() if word is not None}


def _value(name: str, word: str, view: View) -> object:
    match name:
        case "to" | "about":
            return view.characters.index(view.pack.card(word))
        case "card":
            return view.pack.card(word)
        case "suit":
            return word.lower()
        case "remark":
            return word
    return int(word)


def _filled(form: str, source: Statement | Reason, view: View) -> str:
    return form.format_map({n: _word(n, getattr(source, n), view) for n in fields_of(form)})


def _word(name: str, value: object, view: View) -> str:
    match name, value:
        case "to" | "about", int(seat) if 0 <= seat < len(view.state.characters):
            return view.pack.cards[view.state.characters[seat]].name
        case "card", Card(face=face, name=card) if face < len(view.pack.cards):
            if view.pack.cards[face].name == card:
                return card
        case "suit", str(suit) if suit in SUITS:
            return suit.title()
        case "remark", str(remark) if len(remark) <= MOST_REMARK and "\n" not in remark:
            return remark
        case "turn", int(turn) if 0 <= turn <= MOST_TURN:
            return f"{turn:d}"
        case "amount" | "done" | "active_wounds" | "partner_wounds", int(amount):
            if 0 <= amount <= MOST_AMOUNT:
                return f"{amount:d}"
    raise _bad_field(name, value)


_UNSET = vars(Statement(""))


def _check_unused(statement: Statement, used: tuple[str, ...]) -> None:
    """A field that the line would drop is a slip of the speaker's."""
    allowed = ("kind", "to", "turn", "remark", "reason" * (statement.kind in WITH_A_REASON), *used)
    for name, value in vars(statement).items():
        if name not in allowed and value != _UNSET[name]:
            message = _("A statement of the kind {kind} has no {field}.")
            raise ValueError(message.format(kind=repr(statement.kind), field=name))


def _bad_field(name: str, value: object) -> ValueError:
    message = _("A statement cannot have {field}={value} here.")
    return ValueError(message.format(field=name, value=repr(value)[:60]))


class _Patterns:
    def __init__(self, pack: Pack) -> None:
        character = _any_of(card.name for card in pack.deck("characters"))
        self._words = {
            "about": character,
            "card": _any_of(card.name for card in pack.cards),
            "suit": _any_of(suit.title() for suit in SUITS),
        }
        self.start = re.compile(f"Turn (?P<turn>{_NUMBER})(?:, to (?P<to>{character}))?: ")
        reason = rf"(?: On turn (?P<when>{_NUMBER}) they (?P<deed>[^.]+)\.)?"
        self.sentences = {
            kind: re.compile(
                self._pattern(form) + reason * (kind in WITH_A_REASON) + "(?: -- (?P<remark>.+))?"
            )
            for kind, form in FORMS.items()
        }
        self.deeds = {kind: re.compile(self._pattern(form)) for kind, form in DEEDS.items()}

    def _pattern(self, form: str) -> str:
        return "".join(
            re.escape(text) + (f"(?P<{name}>{self._words.get(name, _NUMBER)})" if name else "")
            for text, name, _spec, _conversion in Formatter().parse(form)
        )


def _any_of(names: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True)))

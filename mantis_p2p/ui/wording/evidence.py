"""What each player said, beside what came of it, as far as one view shows.

The notebook reads it with a seat's view, and the reveal with every secret.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from mantis_p2p.rules import NO_FACE, NO_PROMISE, Happening, HappeningKind, View
from mantis_p2p.seat import ChatLine, Player
from mantis_p2p.talk import Statement, StatementKind, delivered, parse
from mantis_p2p.talk.sensible import DESCRIPTIONS, MAIN_PLAYS, OFFERS, playing_with
from mantis_p2p.ui.wording.players import seat_of

_OF_DAMAGE = (StatementKind.OFFER_DAMAGE, StatementKind.REVISE)


class Spoken(NamedTuple):
    """A line of chat in its place in the story."""

    after: int
    """How many happenings come before it."""
    seat: int
    text: str


class Stated(NamedTuple):
    """A statement in chat, or one half of a briefing."""

    after: int
    seat: int
    statement: Statement
    in_a_briefing: bool = False

    @property
    def turn(self) -> int:
        return self.statement.turn or 0


class Promise(NamedTuple):
    stated: Stated
    given: int | None
    """None until the event has ended."""

    @property
    def is_of_damage(self) -> bool:
        return self.stated.statement.kind in _OF_DAMAGE

    @property
    def falls_short(self) -> bool:
        offer = self.stated.statement
        return self.given is not None and self.given < (1 if offer.suit else offer.amount)


def spoken(chat: Iterable[ChatLine], players: Sequence[Player]) -> list[Spoken]:
    return [Spoken(line.after, seat_of(line.speaker, players), line.text) for line in chat]


def by_turn(view: View) -> Iterator[tuple[int, int, Happening]]:
    """Each happening, after its place and its turn."""
    turn = 0
    for at, happening in enumerate(view.happenings):
        if happening.kind == HappeningKind.TURN:
            turn = happening.amount
        yield at, turn, happening


def statements(view: View, chat: Iterable[Spoken]) -> list[Stated]:
    """In the order in which they were made. Free text is never among them."""
    found = [
        Stated(line.after, line.seat, statement)
        for line in chat
        if (statement := parse(line.text, view))
    ]
    for at, turn, (kind, seat, _other, face, amount, _cards) in by_turn(view):
        if kind in (HappeningKind.BRIEF, HappeningKind.PROMISE):
            if face != NO_FACE:
                event = Statement(StatementKind.EVENT, card=view.pack.cards[face], turn=turn)
                found.append(Stated(at, seat, event, in_a_briefing=True))
            if amount != NO_PROMISE:
                offer = Statement(StatementKind.OFFER_DAMAGE, amount=amount, turn=turn)
                found.append(Stated(at, seat, offer, in_a_briefing=True))
    return sorted(found, key=lambda each: each.after)


def promises(view: View, stated: Iterable[Stated]) -> list[Promise]:
    """Each player's last word on each thing, before that turn's main plays were known."""
    closed, last = _main_plays(view), {}
    for each in stated:
        kind, in_time = each.statement.kind, each.after <= closed.get(each.turn, each.after)
        if kind in OFFERS and in_time and playing_with(view, each.seat, each.turn) is not None:
            last[each.turn, each.seat, _OF_DAMAGE[0] if kind in _OF_DAMAGE else kind] = each
    return [
        Promise(each, delivered(view, each.seat, each.statement))
        for each in sorted(last.values(), key=lambda each: each.turn)
    ]


def descriptions(view: View, stated: Iterable[Stated]) -> list[Stated]:
    """What was said of the events that have been drawn, with no repeats."""
    drawn = {turn for _at, turn, each in by_turn(view) if each.kind == HappeningKind.EVENT}
    first: dict[tuple[int, Statement], Stated] = {}
    for each in stated:
        if each.statement.kind in DESCRIPTIONS and each.turn in drawn:
            first.setdefault((each.seat, replace(each.statement, to=None, remark="")), each)
    return list(first.values())


def _main_plays(view: View) -> dict[int, int]:
    """For each turn, the place of its first main play. One before the event is a last gasp."""
    found: dict[int, int] = {}
    drawn = 0
    for at, turn, happening in by_turn(view):
        if happening.kind == HappeningKind.EVENT:
            drawn = turn
        elif happening.kind in MAIN_PLAYS and drawn == turn:
            found.setdefault(turn, at)
    return found

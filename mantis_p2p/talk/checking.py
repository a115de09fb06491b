"""Words against deeds, as far as one view shows them."""

from collections.abc import Sequence

from mantis_p2p.rules import NO_CARD, Card, Happening, HappeningKind, View
from mantis_p2p.talk.sensible import playing_with
from mantis_p2p.talk.statement import Statement, StatementKind

_ENDS_OF_AN_EVENT = (HappeningKind.AVERTED, HappeningKind.OUTCOME)


def delivered(view: View, seat: int, offer: Statement) -> int | None:
    """How much of an offer its speaker gave: for a suit, the cards of it that they played.

    None until that turn's event has ended, and for a turn in which they stood by. Healing that
    found fewer wounds than were offered counts in full, and so does taking a blow as cover.
    """
    turn = offer.turn or 0
    if playing_with(view, seat, turn) is None or not has_ended(view, turn):
        return None
    return given_so_far(view, seat, offer)


def has_ended(view: View, turn: int) -> bool:
    """Whether that turn's event has been averted, or has had its outcome."""
    _start, during = _event_of(view.happenings, turn)
    return bool(during) and during[-1].kind in _ENDS_OF_AN_EVENT


def given_so_far(view: View, seat: int, offer: Statement) -> int:
    other = playing_with(view, seat, offer.turn or 0)
    if other is None:
        return 0
    start, during = _event_of(view.happenings, offer.turn or 0)
    given, wounds = 0, view.wounds[other] - _wounds_of(other, view.happenings[start:])
    for happening in during:
        kind, who, by, face, amount, _cards = happening
        wounds += _wounds_of(other, [happening])
        match offer.kind, kind:
            case StatementKind.OFFER_DAMAGE | StatementKind.REVISE, HappeningKind.DAMAGE:
                given += amount * (who == seat)
            case StatementKind.OFFER_COVER, HappeningKind.COVER if (who, by) == (other, seat):
                given += amount
            case StatementKind.OFFER_COVER, HappeningKind.GUARD if who == seat:
                given = max(given, offer.amount)
            case StatementKind.OFFER_HEALING, HappeningKind.HEAL if (who, by) == (other, seat):
                given += amount
            case StatementKind.OFFER_SUIT, HappeningKind.CARD if who == seat:
                given += view.pack.cards[face].suit == offer.suit
        if offer.kind == StatementKind.OFFER_HEALING and not wounds:
            given = max(given, offer.amount)
    return given


def could_be(view: View, description: Statement) -> bool:
    """Whether a description fits any card that its turn's event may be, for all this seat knows."""
    _start, during = _event_of(view.happenings, description.turn or 0)
    card = during[0].cards[0] if during else NO_CARD
    if seen := view.face(card):
        return describes(description, seen)
    proved = [claim.faces for claim in view.state.claims if claim.card == card]
    faces = proved[-1] if proved else view.pack.unseen
    return any(describes(description, view.pack.cards[face]) for face in faces)


def describes(description: Statement, event: Card) -> bool:
    """Numbers are the card's printed ones, and the wounds those of any one of its outcomes."""
    if description.kind == StatementKind.EVENT:
        return description.card is not None and description.card.face == event.face
    wounds = description.active_wounds, description.partner_wounds
    return event.strength == description.amount and any(
        (max(0, outcome.active), max(0, outcome.partner)) == wounds
        for outcome in event.possible_outcomes
    )


def _event_of(happenings: Sequence[Happening], turn: int) -> tuple[int, Sequence[Happening]]:
    """Where a turn's event was drawn, and all that happened from then until it ended."""
    now, start = 0, None
    for at, happening in enumerate(happenings):
        if happening.kind == HappeningKind.TURN:
            now = happening.amount
        elif now == turn and happening.kind == HappeningKind.EVENT:
            start = at
        elif start is not None and happening.kind in _ENDS_OF_AN_EVENT:
            return start, happenings[start : at + 1]
    return (0, ()) if start is None else (start, happenings[start:])


def _wounds_of(seat: int, happenings: Sequence[Happening]) -> int:
    signs: dict[str, int] = {HappeningKind.WOUND: 1, HappeningKind.HEAL: -1}
    return sum(signs.get(each.kind, 0) * each.amount for each in happenings if each.seat == seat)

"""The statements that make sense for a seat just now, from which a menu is built.

Any statement may be made at any time. This only leaves out those that nobody would look for.
"""

from collections.abc import Sequence

from mantis_p2p.rules import NO_CARD, NO_PROMISE, SUITS, DecisionKind, HappeningKind, View
from mantis_p2p.rules.state import END_OF_THE_ROAD, MOST_WOUNDS
from mantis_p2p.rules.turn import MOST_PROMISED
from mantis_p2p.talk.statement import Statement, StatementKind

OFFERS = (
    StatementKind.OFFER_DAMAGE,
    StatementKind.OFFER_COVER,
    StatementKind.OFFER_HEALING,
    StatementKind.OFFER_SUIT,
    StatementKind.REVISE,
)
REQUESTS = (
    StatementKind.ASK_DAMAGE,
    StatementKind.ASK_COVER,
    StatementKind.ASK_HEALING,
    StatementKind.ASK_SUIT,
)
DESCRIPTIONS = (StatementKind.THREAT, StatementKind.MISHAP, StatementKind.EVENT)
MAIN_PLAYS = (
    HappeningKind.PLAY,
    HappeningKind.DISCARD,
    HappeningKind.CONSERVE,
    HappeningKind.NOTHING,
    HappeningKind.NO_ROOM,
)
_ABOUT_A_MAIN_PLAY = (*OFFERS, *REQUESTS, StatementKind.ASK_PLAN)


def main_play_is_ahead(view: View) -> bool:
    """Whether this turn's main plays are still unknown."""
    if view.ask and view.ask.kind == DecisionKind.MAIN_PLAY:
        return True
    made = False
    for happening in reversed(view.happenings):
        if happening.kind in (HappeningKind.EVENT, HappeningKind.TURN):
            # Cards that are played before the event is drawn are a last gasp.
            return not made or happening.kind == HappeningKind.TURN
        made = made or happening.kind in MAIN_PLAYS
    return False


def turn_in_question(view: View, kind: str) -> int:
    """Talk of a main play is about the next one to be made. All other talk is about this turn."""
    return view.turn + (kind in _ABOUT_A_MAIN_PLAY and not main_play_is_ahead(view))


def main_players(view: View, turn: int) -> tuple[int, int]:
    """The active player and the partner of a turn, past or to come."""
    active = (view.state.first + turn - 1) % view.players
    return active, (active - 1) % view.players


def playing_with(view: View, seat: int, turn: int) -> int | None:
    """Who makes that turn's other main play. None if this seat stands by."""
    active, partner = main_players(view, turn)
    return {active: partner, partner: active}.get(seat)


def sensible(view: View) -> list[Statement]:
    """Whole statements, the likeliest first. `blanks` says what the speaker may change in each."""
    me = view.seat
    if me is None or not view.turn:
        return []
    others = [seat for seat in range(view.players) if seat != me]
    found = []
    if not view.outcome:
        found += _of_the_main_play(view, me) + _of_the_event(view, me)
        for seat in others:
            if view.pawns[seat] < END_OF_THE_ROAD:
                found.append(Statement(StatementKind.ASK_WAIT, to=seat))
                found.append(Statement(StatementKind.ASK_MOVE, to=seat))
        if view.state.conserved_energy:
            found.append(Statement(StatementKind.ASK_LEAVE_ENERGY))
        card = (*view.hand, *view.pack.deck("actions"))[0]
        found.append(Statement(StatementKind.CLAIM_CARD, card=card))
        found.append(Statement(StatementKind.ASK_CARD, card=card))
        found += [Statement(StatementKind.ASK_SUSPECT), Statement(StatementKind.CLAIM_WITNESS)]
        for kind in (StatementKind.ACCUSE, StatementKind.VOUCH, StatementKind.WARN):
            found += [Statement(kind, about=seat) for seat in others]
    found += [Statement(StatementKind.ASK_WHY, to=seat) for seat in others]
    answers = (StatementKind.AGREE, StatementKind.REFUSE, StatementKind.UNABLE, StatementKind.THANK)
    return found + [Statement(kind) for kind in answers]


def _of_the_main_play(view: View, me: int) -> list[Statement]:
    turn = turn_in_question(view, StatementKind.ASK_PLAN)
    if (other := playing_with(view, me, turn)) is None:
        return []
    now = turn == view.turn
    event = (view.event or view.stated_event) if now else None
    mine, theirs = (
        view.state.promised[:: 1 if me == view.active else -1] if now else (NO_PROMISE,) * 2
    )
    suit = next((word for word in event.averted_by if word in SUITS), "") if event else ""
    usual: dict[str, int] = {}
    if not event or event.strength:
        needed = (event and view.damage_needed(event)) or 2
        usual[StatementKind.ASK_DAMAGE] = max(1, needed - max(0, mine))
        offer = StatementKind.OFFER_DAMAGE if mine == NO_PROMISE else StatementKind.REVISE
        usual[offer] = max(0, needed - max(0, theirs))
    usual |= {StatementKind.ASK_COVER: 1, StatementKind.OFFER_COVER: 1}
    for kind, seat in ((StatementKind.ASK_HEALING, me), (StatementKind.OFFER_HEALING, other)):
        if view.wounds[seat]:
            usual[kind] = 1
    amounts = [
        Statement(kind, to=other, turn=turn, amount=min(MOST_PROMISED, amount))
        for kind, amount in usual.items()
    ]
    suits = [
        Statement(kind, to=other, turn=turn, suit=suit or SUITS[0])
        for kind in (StatementKind.ASK_SUIT, StatementKind.OFFER_SUIT)
    ]
    plan = Statement(StatementKind.ASK_PLAN, to=other, turn=turn)
    return [*suits, *amounts, plan] if suit else [*amounts, *suits, plan]


def _of_the_event(view: View, me: int) -> list[Statement]:
    if view.state.event == NO_CARD or not view.event_is_unseen:
        return []
    if (event := view.event) is None:
        return [Statement(StatementKind.ASK_EVENT, to=view.active)] * (me != view.active)
    harm = event.possible_outcomes[0]
    own, theirs = max(0, harm.active), max(0, harm.partner)
    strength = event.strength or 3
    return [
        Statement(StatementKind.THREAT, amount=strength, active_wounds=own, partner_wounds=theirs),
        Statement(StatementKind.MISHAP, active_wounds=own, partner_wounds=theirs),
        Statement(StatementKind.EVENT, card=event),
    ]


def true_of_some_event(view: View, kind: str) -> list[Statement]:
    """The descriptions of this kind that fit one of the pack's Unseen cards."""
    numbers = {
        (event.strength, max(0, harm.active), max(0, harm.partner))
        for event in (view.pack.cards[face] for face in view.pack.unseen)
        for harm in event.possible_outcomes
        if kind == (StatementKind.THREAT if event.strength else StatementKind.MISHAP)
    }
    return [
        Statement(kind, amount=strength, active_wounds=own, partner_wounds=theirs)
        for strength, own, theirs in sorted(numbers)
    ]


def blanks(view: View, statement: Statement) -> dict[str, Sequence[object]]:
    """The fields that a speaker fills in, in order, each with the values to offer."""
    wounds = dict.fromkeys(("active_wounds", "partner_wounds"), range(MOST_WOUNDS + 1))
    match statement.kind:
        case StatementKind.THREAT:
            return {"amount": range(1, MOST_PROMISED + 1), **wounds}
        case StatementKind.MISHAP:
            return {**wounds}
        case StatementKind.EVENT:
            return {"card": [view.pack.cards[face] for face in view.pack.unseen]}
        case StatementKind.CLAIM_CARD | StatementKind.ASK_CARD:
            cards = (*view.hand, *view.pack.deck("special"), *view.pack.deck("actions"))
            return {"card": list(dict.fromkeys(cards))}
        case StatementKind.OFFER_SUIT | StatementKind.ASK_SUIT:
            return {"suit": SUITS}
        case StatementKind.OFFER_DAMAGE | StatementKind.REVISE:
            return {"amount": range(MOST_PROMISED + 1)}
    counted = statement.kind in (*OFFERS, *REQUESTS)
    return {"amount": range(1, MOST_PROMISED + 1)} if counted else {}

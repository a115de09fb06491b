"""What the players have said, set against what they then did."""

from mantis_p2p.bots.builtin.suspicion import Clue, Suspicion
from mantis_p2p.rules import View
from mantis_p2p.talk import Statement, StatementKind, could_be, delivered, turn_in_question
from mantis_p2p.talk.checking import describes, has_ended
from mantis_p2p.talk.sensible import DESCRIPTIONS, OFFERS

WEIGHTS = {
    "broken_offer": 0.4,
    "kept_offer": 0.0,
    "lie": 3.0,
    "no_such_event": 0.7,
    "false_claim": 1.5,
    "accused": 0.3,
    "vouched": -0.2,
}
"""In log odds, as `RULES_OF_THUMB`. An event that is on no card may be a beginner's slip.
A kept offer is only a reason to give: its deed is counted anyway, and the words cost nothing."""
DISTRUST = 1.0
"""With more evidence against them than this, a player's word counts for nothing."""
DAMAGE_OFFERS = (StatementKind.OFFER_DAMAGE, StatementKind.REVISE)


def is_in_time(view: View, statement: Statement) -> bool:
    """A speaker names the turn, and might name one whose cards are already on the table."""
    soonest = turn_in_question(view, statement.kind)
    return statement.turn is not None and soonest <= statement.turn <= soonest + view.players


class Testimony:
    """One seat's record of the others' statements. Free text is never held against anyone."""

    def __init__(self, seat: int, reading: Suspicion) -> None:
        self._seat, self._reading = seat, reading
        self._open: dict[tuple[int, int | None, str], Statement] = {}
        """By speaker, turn and subject, so that a later word replaces an earlier one."""
        self._counted: set[tuple[object, ...]] = set()

    def hear(self, view: View, seat: int, said: Statement) -> None:
        kind = said.kind
        if kind in DAMAGE_OFFERS and is_in_time(view, said):
            self._reading.hold_to(seat, said.turn or 0, said.amount)
        elif kind in OFFERS and is_in_time(view, said):
            self._open[seat, said.turn, kind] = said
        elif kind in DESCRIPTIONS and said.turn == view.turn and view.event_is_unseen:
            self._open[seat, said.turn, "description"] = said
        elif kind == StatementKind.CLAIM_CARD and self.disproves(view, said):
            self._count_once((seat, kind, said.card), seat, "false_claim", view.turn)
        elif kind == StatementKind.ASK_WAIT:
            self.excuse_waiting(view, seat, said.to)
        elif kind in (StatementKind.ACCUSE, StatementKind.VOUCH) and not said.reason:
            # A reason is a deed, which this seat has weighed for itself.
            trusted = self._reading.evidence[seat] <= DISTRUST
            if trusted and said.about is not None and said.about not in (seat, self._seat):
                clue = "accused" if kind == StatementKind.ACCUSE else "vouched"
                self._count_once((seat, kind, said.about), said.about, clue, view.turn)

    def allow_for(self, view: View, seat: int, meant: Statement) -> None:
        """Take in what was made of free text, where that can only be in a player's favour."""
        if meant.kind == StatementKind.ASK_WAIT:
            self.excuse_waiting(view, seat, meant.to)
        elif meant.kind in DAMAGE_OFFERS and turn_in_question(view, meant.kind) == view.turn:
            self._reading.release(seat, meant.amount)

    def excuse_waiting(self, view: View, asker: int, asked: int | None) -> None:
        for seat in range(view.players):
            if seat != asker and asked in (None, seat):
                self._reading.asked_to_wait[seat] = True

    def disproves(self, view: View, claim: Statement) -> bool:
        """Whether this seat holds every copy of a card that another has claimed."""
        card = claim.card
        return bool(card and card.deck == "actions" and view.hand.count(card) >= card.count)

    def settle(self, view: View) -> None:
        """Weigh each statement whose event has ended."""
        for key in [key for key in self._open if has_ended(view, key[1] or 0)]:
            said, seat = self._open.pop(key), key[0]
            if clue := _judged(view, seat, said):
                self._count_once(key, seat, clue, said.turn or 0)

    def _count_once(self, key: tuple[object, ...], seat: int, clue: str, turn: int) -> None:
        if key not in self._counted:
            self._counted.add(key)
            self._reading.count(Clue(seat, clue, WEIGHTS[clue], turn))


def _judged(view: View, seat: int, said: Statement) -> str | None:
    if said.kind in DESCRIPTIONS:
        if could_be(view, said):
            return None
        on_a_card = any(describes(said, view.pack.cards[face]) for face in view.pack.unseen)
        return "lie" if on_a_card else "no_such_event"
    given = delivered(view, seat, said)
    if given is None or not (said.amount or said.suit):
        return None
    return "kept_offer" if given >= max(1, said.amount) else "broken_offer"

"""What a bot and the other player have told each other of one main play, and what it can afford."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from mantis_p2p.bots.builtin.estimates import Debt, Estimate, Estimator, Stance
from mantis_p2p.bots.builtin.experience import experience
from mantis_p2p.bots.builtin.talk.goodwill import Goodwill
from mantis_p2p.bots.builtin.talk.testimony import DAMAGE_OFFERS
from mantis_p2p.bots.builtin.valuation import values_of
from mantis_p2p.rules import NO_CARD, NO_PROMISE, Card, DecisionKind, Pack, View
from mantis_p2p.rules.turn import MOST_PROMISED
from mantis_p2p.talk import Statement, StatementKind
from mantis_p2p.talk.checking import describes, given_so_far
from mantis_p2p.talk.sensible import DESCRIPTIONS, main_players

_FOR_A_WHIM = 1.0
"""The most that it gives up to play, not for the first time, a suit that averts nothing."""
_GRANTS: dict[str, StatementKind] = {
    StatementKind.ASK_DAMAGE: StatementKind.OFFER_DAMAGE,
    StatementKind.ASK_COVER: StatementKind.OFFER_COVER,
    StatementKind.ASK_HEALING: StatementKind.OFFER_HEALING,
    StatementKind.ASK_SUIT: StatementKind.OFFER_SUIT,
}


class Terms(NamedTuple):
    """A main play as talk and the briefing together have left it."""

    mine: int
    theirs: int
    """The damage that each has promised, or `NO_PROMISE`."""
    event: Card | None
    """As it has been told, unless all have seen it."""
    debt: Debt | None
    their_offers: tuple[Statement, ...]
    was_talked_into: bool

    def apply_to(self, estimator: Estimator) -> None:
        estimator.debt = self.debt
        words = {offer.suit for offer in self.their_offers}
        words |= {"cover" for each in self.their_offers if each.kind == StatementKind.OFFER_COVER}
        estimator.events = [
            each for each in estimator.events if words.isdisjoint(each[0].averted_by)
        ]


class Grant(NamedTuple):
    offer: Statement | None
    """As much of the request as it will give."""
    aimed: int = 0
    """The damage of the play that gives it."""
    is_too_dear: bool = False
    """Whether its hand could have given more."""
    cost: float = 0.0
    """What it gives up, in the unit of `valuation`."""


class Agreement:
    """One turn's main play, between this seat and `other`."""

    def __init__(self, seat: int, other: int, turn: int) -> None:
        self.seat, self.other, self.turn = seat, other, turn
        self.wishes: dict[str, Statement] = {}
        """Requests to weigh again once the event is known."""
        self._offers: dict[tuple[int, str], Statement] = {}
        self._damage: dict[int, tuple[int, int]] = {}
        """Each seat's latest offer, with what the briefing had from them at the time."""
        self._description: Statement | None = None

    def record(self, view: View, seat: int, said: Statement) -> None:
        if said.kind in DESCRIPTIONS:
            self._description = said
        elif said.kind in DAMAGE_OFFERS:
            self._damage[seat] = said.amount, self._briefed(view, seat)
        else:
            self._offers[seat, said.kind] = replace(said, turn=self.turn)

    def offered(self, request: Statement) -> Statement | None:
        """What this seat has already offered of that kind, damage aside."""
        return self._offers.get((self.seat, _GRANTS[request.kind]))

    def knows_event(self, view: View) -> bool:
        if view.turn != self.turn or view.state.event == NO_CARD:
            return False
        is_untold = view.event_is_unseen and view.ask and view.ask.kind == DecisionKind.BRIEF
        return not is_untold or self._description is not None

    def terms(self, view: View) -> Terms:
        owed = {
            kind: offer.amount - given_so_far(view, seat, offer)
            for (seat, kind), offer in self._offers.items()
            if seat == self.seat
        }
        suit = self._offers.get((self.seat, StatementKind.OFFER_SUIT))
        cover, healing = (
            owed.get(StatementKind.OFFER_COVER, 0),
            owed.get(StatementKind.OFFER_HEALING, 0),
        )
        return Terms(
            self._word(view, self.seat),
            self._word(view, self.other),
            self._event(view),
            Debt(self.other, max(0, cover), max(0, healing), suit.suit if suit else "")
            if owed
            else None,
            tuple(offer for (seat, _kind), offer in self._offers.items() if seat == self.other),
            bool(owed) or self.seat in self._damage,
        )

    def weigh(
        self, view: View, request: Statement, care: tuple[float, ...], goodwill: Goodwill
    ) -> Grant:
        """As a witness would. Other offers stand, but a promise of damage may give way."""
        terms, then = self.terms(view), self._view_then(view)
        taste, willing = experience().policy.witness, goodwill.left(self.turn)
        if not goodwill.has_granted(request.kind, self.turn):
            taste = taste._replace(healing=0.0)  # it parts with one bandage saved for a last gasp
        elif request.suit and terms.event and request.suit not in terms.event.averted_by:
            willing = min(willing, _FOR_A_WHIM)
        keep = values_of(view.pack).of_hand(then.state, self.seat, view.hand, taste)

        def best(owed: int, debt: Debt | None) -> tuple[float, Estimate, bool]:
            help = None if terms.theirs == NO_PROMISE else terms.theirs
            estimator = Estimator(then.state, self.seat, Stance(care), terms.event, help, owed)
            terms._replace(debt=debt).apply_to(estimator)
            plays = [
                (score, estimate) for score, _cards, estimate in estimator.plays(view.hand, keep)
            ]
            plays.append((estimator.score(estimator.start), estimator.start))
            score, estimate = max(plays, key=lambda play: play[0])
            return score, estimate, estimate.aimed >= owed and not estimator.unpaid(estimate)

        kind, debt = _GRANTS[request.kind], terms.debt or Debt(self.other)
        usual, is_too_dear = best(0, terms.debt)[0], False
        for amount in range(min(MOST_PROMISED, request.amount), 0, -1) if not request.suit else [0]:
            match kind:
                case StatementKind.OFFER_COVER:
                    wanted = 0, debt._replace(cover=amount)
                case StatementKind.OFFER_HEALING:
                    wanted = 0, debt._replace(healing=amount)
                case StatementKind.OFFER_SUIT:
                    wanted = 0, debt._replace(suit=request.suit)
                case _:
                    wanted = amount, debt
            score, estimate, is_met = best(*wanted)
            if is_met and usual - score <= willing and debt.suit in ("", wanted[1].suit):
                offer = Statement(kind, amount=amount, suit=request.suit, turn=self.turn)
                return Grant(offer, estimate.aimed, is_too_dear, max(0.0, usual - score))
            is_too_dear |= is_met
        return Grant(None, 0, is_too_dear)

    def _briefed(self, view: View, seat: int) -> int:
        return view.state.promised[seat != view.active] if view.turn == self.turn else NO_PROMISE

    def _word(self, view: View, seat: int) -> int:
        briefed = self._briefed(view, seat)
        offered, briefed_then = self._damage.get(seat, (briefed, briefed))
        if briefed == briefed_then:
            return offered
        return max(offered, briefed) if seat == self.seat else briefed

    def _event(self, view: View) -> Card | None:
        """An assassin's answers must fit its own story, so the true card comes last."""
        if not self.knows_event(view):
            return None
        if self.seat == view.active:
            return view.stated_event or view.event
        told = self._description and _imagined(view.pack, self._description)
        return view.event or told or view.stated_event

    def _view_then(self, view: View) -> View:
        """The table at that main play, as far as it can be told now."""
        if view.turn == self.turn and view.state.event != NO_CARD:
            return view
        then = View(view.state, view.seat, view.seen)
        then.state.seat_players(main_players(view, self.turn)[0])
        then.state.clear_turn()
        then.state.event = then.state.next_card  # one that nobody has seen
        return then


def _imagined(pack: Pack, description: Statement) -> Card | None:
    """A card that fits the description, made up if the pack has none."""
    if description.card:
        return description.card if description.card.deck == "events" else None
    for card in pack.deck("events"):
        if card.unseen and describes(description, card):
            return card

    def distance(index: int) -> int:
        outcome = pack.outcomes[index]
        active, partner = description.active_wounds, description.partner_wounds
        return abs(outcome.active - active) + abs(outcome.partner - partner)

    nearest = min(range(len(pack.outcomes)), key=distance)
    return replace(
        pack.deck("events")[0],
        strength=description.amount,
        averted_by=(),
        outcomes=(nearest,),
        possible_outcomes=(pack.outcomes[nearest],),
    )

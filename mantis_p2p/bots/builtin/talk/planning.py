"""A bot's side of making a plan: answering requests, and making its own."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace

from mantis_p2p.bots.builtin.suspicion import Suspicion
from mantis_p2p.bots.builtin.talk.agreements import Agreement, Grant
from mantis_p2p.bots.builtin.talk.goodwill import Goodwill
from mantis_p2p.bots.builtin.talk.voice import Line, Occasion
from mantis_p2p.rules import (
    NO_PROMISE,
    SUITS,
    Card,
    Decision,
    DecisionKind,
    Option,
    OptionKind,
    View,
)
from mantis_p2p.rules.state import END_OF_THE_ROAD, FULL_ENERGY, MOST_WOUNDS
from mantis_p2p.rules.turn import MOST_PROMISED
from mantis_p2p.talk import Statement, StatementKind, turn_in_question
from mantis_p2p.talk.sensible import main_play_is_ahead, main_players, playing_with

_BADLY_HURT = 5
_HEAVY_BLOW = 3
_MOST_TO_ASK = 4
_TURNS_BETWEEN: dict[str, int] = {
    StatementKind.ASK_DAMAGE: 3,
    StatementKind.ASK_SUIT: 2,
    StatementKind.ASK_COVER: 2,
    StatementKind.ASK_HEALING: 5,
    StatementKind.ASK_LEAVE_ENERGY: 6,
    StatementKind.ASK_WAIT: 6,
}
"""Before it asks for the same kind of thing again."""
_MOST_WAITS = 2
"""Running. Every turn on the road brings another event."""
_COST_OF_WAITING = 1.5
"""To its goodwill."""

_AGREE, _REFUSE, _UNABLE = map(
    Statement, (StatementKind.AGREE, StatementKind.REFUSE, StatementKind.UNABLE)
)


class Planner:
    def __init__(self, seat: int, reading: Suspicion) -> None:
        self._seat, self._reading = seat, reading
        self.agreements: dict[int, Agreement] = {}
        self.chosen_in = 0
        """The last turn whose main play it has chosen."""
        self._move: tuple[str, int] | None = None
        """What it has agreed to do about moving, and in which turn."""
        self._waits: set[int] = set()
        self._spares_energy_until = 0
        self._asked_in: dict[str, int] = {}
        self._goodwill: defaultdict[int, Goodwill] = defaultdict(Goodwill)

    def agreement(self, view: View, turn: int) -> Agreement | None:
        """None for a turn in which this seat stands by."""
        other = playing_with(view, self._seat, turn)
        if other is not None and turn not in self.agreements:
            self.agreements[turn] = Agreement(self._seat, other, turn)
        return self.agreements.get(turn)

    def keeping_its_word(self, view: View, decision: Decision) -> Option | None:
        """The option that it has agreed to take, if there is one."""
        if decision.kind == DecisionKind.MOVE and self._move == (OptionKind.STAY, view.turn):
            return Option(OptionKind.STAY)
        if view.turn < self._spares_energy_until:
            if decision.kind == DecisionKind.SPEND:
                return Option(OptionKind.KEEP)
            if decision.kind == DecisionKind.DRAW:
                return decision.options[0]
        return None

    def has_agreed_to_move(self, view: View) -> bool:
        return self._move == (OptionKind.FORWARD, view.turn)

    # Answers

    def answer_of_the_road(self, view: View, asker: int, kind: str) -> Line:
        if kind == StatementKind.ASK_LEAVE_ENERGY:
            self._spares_energy_until = _next_move(view, asker) + (asker == view.active)
            return _AGREE, Occasion.SPARES_ENERGY
        place, turn = view.pawns[self._seat], _next_move(view, self._seat)
        if place == END_OF_THE_ROAD:
            return (_AGREE if kind == StatementKind.ASK_WAIT else _UNABLE), Occasion.ARRIVED
        if kind == StatementKind.ASK_MOVE:
            ahead = view.roads[place + 1]
            if ahead and view.wounds[self._seat] + ahead.traits.get("entry", 0) >= MOST_WOUNDS:
                return _UNABLE, Occasion.TOO_HURT
            self._move = OptionKind.FORWARD, turn
            self._waits.discard(turn)
            return _AGREE, Occasion.MOVES
        if place < view.pawns[asker]:
            return _REFUSE, Occasion.BEHIND
        running = all(turn - n * view.players in self._waits for n in range(1, _MOST_WAITS + 1))
        if running or self._goodwill[asker].left(turn) < _COST_OF_WAITING:
            return _REFUSE, Occasion.WAITED_ENOUGH
        self._goodwill[asker].spend(kind, turn, _COST_OF_WAITING)
        self._move = OptionKind.STAY, turn
        self._waits.add(turn)
        return _AGREE, Occasion.WAITS

    def answer(self, view: View, asker: int, request: Statement) -> list[Line]:
        """To a request of a main play. An `amount` of 0 asks for as much as is of use."""
        turn = turn_in_question(view, request.kind)
        personal = request.kind in (StatementKind.ASK_COVER, StatementKind.ASK_HEALING)
        while not (agreement := self.agreement(view, turn)) or (
            personal and agreement.other != asker
        ):
            turn += 1
        if request.kind == StatementKind.ASK_PLAN:
            return self._propose(view, agreement, asker)
        return self._grant(view, agreement, request)

    def review(self, view: View) -> list[Line]:
        """Once the event is known, answer what was asked before it was."""
        agreement = self.agreements.get(view.turn)
        if not (agreement and agreement.wishes and agreement.knows_event(view)):
            return []
        wishes, agreement.wishes, lines = agreement.wishes, {}, []
        for wish in wishes.values() if self._is_open(view) else ():
            before = agreement.terms(view).mine
            answer = self._grant(view, agreement, wish)
            if wish.kind != StatementKind.ASK_DAMAGE:
                lines += answer
            elif (now := agreement.terms(view).mine) != before:
                lines.append((self._revise(view, agreement, now), Occasion.SECOND_THOUGHTS))
            elif answer[0][0].kind != StatementKind.OFFER_DAMAGE and before > 0:
                lines.append((self._revise(view, agreement, 0), Occasion.SECOND_THOUGHTS))
        return [(replace(said, to=agreement.other), occasion) for said, occasion in lines]

    def _is_open(self, view: View) -> bool:
        return self.chosen_in != view.turn and main_play_is_ahead(view)

    def _propose(self, view: View, agreement: Agreement, asker: int) -> list[Line]:
        """The most useful thing that it can offer."""
        terms = agreement.terms(view)
        event, ideas = terms.event, []
        if not event or event.strength:
            needed = (event and view.damage_needed(event)) or MOST_PROMISED
            wanted = max(1, needed - max(0, terms.theirs), terms.mine)
            ideas.append(Statement(StatementKind.ASK_DAMAGE, amount=wanted))
        else:
            ideas += [
                Statement(StatementKind.ASK_SUIT, suit=s) for s in event.averted_by if s in SUITS
            ]
        if asker == agreement.other:
            if view.wounds[asker]:
                ideas.append(Statement(StatementKind.ASK_HEALING, amount=view.wounds[asker]))
            if event and any(each.active or each.partner for each in event.possible_outcomes):
                ideas.append(Statement(StatementKind.ASK_COVER, amount=2))
        for idea in ideas:
            if self.chosen_in == agreement.turn or self._weigh(view, agreement, idea).offer:
                return self._grant(view, agreement, idea)
        return [(_UNABLE, Occasion.NOTHING_TO_GIVE)]

    def _grant(self, view: View, agreement: Agreement, request: Statement) -> list[Line]:
        terms, is_damage = agreement.terms(view), request.kind == StatementKind.ASK_DAMAGE
        standing = agreement.offered(request)
        if is_damage and terms.mine > 0:
            standing = Statement(StatementKind.OFFER_DAMAGE, amount=terms.mine, turn=agreement.turn)
        if self.chosen_in == agreement.turn:
            return [(standing or _UNABLE, Occasion.ALREADY_CHOSEN)]
        of_use = MOST_PROMISED
        if request.kind == StatementKind.ASK_HEALING:
            of_use = view.wounds[agreement.other]
        elif is_damage and terms.event:
            of_use = view.damage_needed(terms.event) or 0
        if not of_use:
            return [(_REFUSE, Occasion.NO_USE if is_damage else Occasion.UNHURT)]
        asked = 0 if request.suit else min(request.amount or of_use, of_use)
        offer, aimed, is_too_dear, cost = self._weigh(
            view, agreement, replace(request, amount=asked)
        )
        if offer is None:
            if terms.debt:
                return [(_UNABLE, Occasion.GAVE_ITS_WORD)]
            return [
                (_REFUSE, Occasion.TOO_DEAR) if is_too_dear else (_UNABLE, Occasion.LACKS_CARDS)
            ]
        if not agreement.knows_event(view):
            agreement.wishes[request.kind] = replace(request, amount=offer.amount)
            if not is_damage:  # only a promise of damage can be taken back
                return [(_AGREE, Occasion.LATER)]
        self._goodwill[agreement.other].spend(request.kind, agreement.turn, cost)
        occasion = Occasion.GRANTS
        if offer.amount < min(asked, request.amount):
            occasion = Occasion.ALL_IT_SPARES if is_too_dear else Occasion.ALL_IT_HAS
        if is_damage and offer.amount < terms.mine:
            return [(self._revise(view, agreement, offer.amount), occasion)]
        agreement.record(view, self._seat, offer)
        lines = [(offer, occasion)]
        if not is_damage and aimed < terms.mine:
            lines.append((self._revise(view, agreement, aimed), Occasion.ONE_SUIT))
        return lines

    def _revise(self, view: View, agreement: Agreement, damage: int) -> Statement:
        revised = Statement(StatementKind.REVISE, amount=damage, turn=agreement.turn)
        agreement.record(view, self._seat, revised)
        return revised

    def _weigh(self, view: View, agreement: Agreement, request: Statement) -> Grant:
        care = tuple(1 - chance * chance for chance in self._reading.chances(self._seat))
        return agreement.weigh(view, request, care, self._goodwill[agreement.other])

    # Its own requests

    def request(self, view: View, listeners: set[int]) -> Statement | None:
        """What it needs from one of these seats just now. It asks at most once a turn."""
        if view.turn in self._asked_in.values():
            return None
        for need in self._needs(view):
            last = self._asked_in.get(need.kind)
            if need.to in listeners and (
                last is None or view.turn - last >= _TURNS_BETWEEN[need.kind]
            ):
                self._asked_in[need.kind] = view.turn
                return need
        return None

    def wish(self, view: View, helper: int) -> Statement | None:
        """What it would like from a player who has asked."""
        me = self._seat
        if view.ask and view.ask.kind == DecisionKind.MOVE and view.active == helper:
            waits = [need for need in self._needs(view) if need.to == helper]
            return waits[0] if waits else Statement(StatementKind.ASK_MOVE, to=helper)
        agreement = self.agreement(view, turn_in_question(view, StatementKind.ASK_PLAN))
        if not agreement or agreement.other != helper:
            return None
        terms = agreement.terms(view)
        if terms.event and (needed := view.damage_needed(terms.event)):
            short = needed - max(0, terms.mine)
            if 0 < short <= MOST_PROMISED:
                return Statement(StatementKind.ASK_DAMAGE, to=helper, amount=short)
        for suit in terms.event.averted_by if terms.event else ():
            if suit in SUITS:
                return Statement(StatementKind.ASK_SUIT, to=helper, suit=suit)
        return (
            Statement(StatementKind.ASK_HEALING, to=helper, amount=1) if view.wounds[me] else None
        )

    def _needs(self, view: View) -> list[Statement]:
        me, ask, found = self._seat, view.ask, []
        if ask is None or ask.seats == (me,) != (view.partner,):
            return []
        if ask.kind == DecisionKind.MOVE:
            is_left_behind = view.pawns[view.active] > view.pawns[me] + 1
            if is_left_behind and view.wounds[me] >= _BADLY_HURT:
                found.append(Statement(StatementKind.ASK_WAIT, to=view.active))
        elif ask.kind == DecisionKind.DRAW:
            is_next = main_players(view, view.turn + 1)[0] == me
            if is_next and len(view.state.conserved_energy) == FULL_ENERGY and me not in ask.seats:
                found.append(Statement(StatementKind.ASK_LEAVE_ENERGY, to=ask.seats[0]))
        elif ask.kind in (DecisionKind.PROMISE, DecisionKind.MAIN_PLAY) and me != view.bystander:
            found += self._needs_of_the_main_play(view)
        return found

    def _needs_of_the_main_play(self, view: View) -> list[Statement]:
        me, other = self._seat, view.partner if self._seat == view.active else view.active
        terms = (self.agreements.get(view.turn) or Agreement(me, other, view.turn)).terms(view)
        event, found = terms.event, []
        if terms.their_offers or self.chosen_in == view.turn:
            return []
        if event and event.strength and terms.mine != NO_PROMISE:
            short = (view.damage_needed(event) or 0) - terms.mine - max(0, terms.theirs)
            if 0 < short <= (_MOST_TO_ASK if terms.theirs == NO_PROMISE else 1):
                found.append(
                    Statement(
                        StatementKind.ASK_DAMAGE, to=other, amount=short + max(0, terms.theirs)
                    )
                )
            elif short > 0 and _least_wounds(event, me == view.active) >= _HEAVY_BLOW:
                found.append(Statement(StatementKind.ASK_COVER, to=other, amount=2))
        for word in event.averted_by if event else ():
            if word in SUITS and all(card.suit != word for card in view.hand):
                found.append(Statement(StatementKind.ASK_SUIT, to=other, suit=word))
            elif word == "cover" and me == view.partner:
                found.append(Statement(StatementKind.ASK_COVER, to=other, amount=1))
        is_near = abs(view.pawns[me] - view.pawns[other]) <= 1
        if (
            is_near
            and view.wounds[me] >= max(_BADLY_HURT, view.wounds[other])
            and terms.theirs <= 0
        ):
            found.append(Statement(StatementKind.ASK_HEALING, to=other, amount=1))
        return found


def _least_wounds(event: Card, is_active: bool) -> int:
    return min(each.active if is_active else each.partner for each in event.possible_outcomes)


def _next_move(view: View, seat: int) -> int:
    """The turn in which a seat next decides whether to move."""
    if view.ask and view.ask.kind == DecisionKind.MOVE and view.active == seat:
        return view.turn
    return view.turn + 1 + (seat - view.active - 1) % view.players

"""One bot's part in the talk of one game: when to speak, and to whom.

It speaks first only to people, and to bots that have turned to it. Two built-in bots weigh each
other's needs unasked, so they have nothing to agree on, and neither answers the other for long.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from mantis_p2p.bots.builtin.policy import Witness
from mantis_p2p.bots.builtin.suspicion import Suspicion
from mantis_p2p.bots.builtin.talk.agreements import Terms
from mantis_p2p.bots.builtin.talk.free_text import ASK_NEEDS, understand
from mantis_p2p.bots.builtin.talk.opinions import Opinions
from mantis_p2p.bots.builtin.talk.planning import Planner
from mantis_p2p.bots.builtin.talk.testimony import DAMAGE_OFFERS, Testimony
from mantis_p2p.bots.builtin.talk.voice import Line, Occasion, Voice
from mantis_p2p.bots.builtin.valuation import values_of
from mantis_p2p.rules import NO_CARD, Decision, DecisionKind, Option, View
from mantis_p2p.talk import Statement, StatementKind, turn_in_question
from mantis_p2p.talk.sensible import DESCRIPTIONS, OFFERS, REQUESTS, playing_with

if TYPE_CHECKING:
    from mantis_p2p.seat import Player

_MOST_ANSWERS = 40
"""To one player in one turn, so that a bot which asks for ever is not answered for ever."""
_OF_THE_MAIN_PLAY = (*REQUESTS, StatementKind.ASK_PLAN)
_OF_THE_ROAD = (StatementKind.ASK_WAIT, StatementKind.ASK_MOVE, StatementKind.ASK_LEAVE_ENERGY)
_QUESTIONS = (
    StatementKind.ASK_EVENT,
    StatementKind.ASK_CARD,
    StatementKind.ASK_WHY,
    StatementKind.ASK_SUSPECT,
)
_OPINIONS = (StatementKind.ACCUSE, StatementKind.DOUBT, StatementKind.VOUCH, StatementKind.WARN)
_OPENINGS = (*_OF_THE_MAIN_PLAY, *_OF_THE_ROAD, *_QUESTIONS, *OFFERS)
"""A built-in bot never makes one of these to the whole table."""
_FOR_EVERYONE = (
    StatementKind.GREET,
    StatementKind.ASK_SUSPECT,
    StatementKind.ASK_CARD,
    StatementKind.ASK_MOVE,
    StatementKind.ASK_LEAVE_ENERGY,
)
_OCCASIONS: dict[str, Occasion] = {
    StatementKind.ACCUSE: Occasion.ACCUSES,
    StatementKind.DOUBT: Occasion.DOUBTS,
    StatementKind.VOUCH: Occasion.VOUCHES,
    StatementKind.WARN: Occasion.WARNS,
    StatementKind.SUSPECT_NOBODY: Occasion.UNDECIDED,
}


class Conversation:
    """In play it never reads its role: an assassin says what a witness would, and as fast."""

    DECISIONS = frozenset(DecisionKind) - {
        DecisionKind.CHARACTER,
        DecisionKind.PLAY,
        DecisionKind.DISCARD,
        DecisionKind.CONSERVE,
        DecisionKind.TARGET,
        DecisionKind.OUTCOME,
        DecisionKind.BYSTANDER,
    }
    """Those before which it may have something to say, or to stand by."""

    def __init__(
        self, seat: int, reading: Suspicion, policy: Witness, said: deque[str | Statement]
    ) -> None:
        """It keeps `reading` up to date with what is said, and appends its own lines to `said`."""
        self.calls_for_a_new_plan = False
        self._seat, self._reading, self._said = seat, reading, said
        self._testimony = Testimony(seat, reading)
        self._opinions = Opinions(seat, reading, policy)
        self._planner = Planner(seat, reading)
        self._voice = Voice()
        self._players: Sequence[Player] = ()
        self._listeners: set[int] = set()
        self._last_speakers: set[int] = set()
        """The bots that have spoken since a person did. Each hears their lines in its own order."""
        self._last_line: Line | None = None
        self._request: Statement | None = None
        self._answers: list[tuple[int, int, Line]] = []
        """The turn, the asker and the answer, for the present turn."""
        self._has_greeted = self._has_protested = False

    def terms(self, view: View) -> Terms | None:
        """None if nothing has been said of this turn's main play."""
        agreement = self._planner.agreements.get(view.turn)
        return agreement.terms(view) if agreement else None

    def has_agreed_to_move(self, view: View) -> bool:
        return self._planner.has_agreed_to_move(view)

    # Speaking up

    def watch(self, view: View, players: Sequence[Player]) -> None:
        self._players = players
        self._listeners |= {seat for seat, player in enumerate(players) if not player.is_bot}
        if view.turn == 1 and self._listeners and not self._has_greeted:
            self._has_greeted = True
            self._say(view, (Statement(StatementKind.GREET), Occasion.SITS_DOWN))
        if view.turn and not view.outcome:
            self._speak_up(view)

    def before(self, view: View, decision: Decision) -> Option | None:
        """Say what is due before a decision. Returns the option that it has agreed to, if any."""
        kind = decision.kind
        # In the arena the active player has chosen by the time that the partner is asked.
        self._speak_up(view, may_ask=kind != DecisionKind.MAIN_PLAY or self._seat == view.active)
        if kind == DecisionKind.MAIN_PLAY:
            self._planner.chosen_in = view.turn
        elif kind == DecisionKind.LAST_GASP and not decision.chosen:
            heals = values_of(view.pack).heals
            if self._seat in view.state.doomed or not any(heals[card.face] for card in view.hand):
                for warning in self._opinions.warning(self._opinions.suspect(view)):
                    self._say(view, (warning, Occasion.GOING_DOWN))
        return self._planner.keeping_its_word(view, decision) if self._listeners else None

    def _speak_up(self, view: View, may_ask: bool = True) -> None:
        self._testimony.settle(view)
        for opinion in self._opinions.changes(view):
            self._say(view, _opinion(opinion))
        if not self._listeners or self._opinions.is_at_war():
            return
        for line in self._planner.review(view):
            self._say(view, line)
            self._plan_anew(view)
        trusted = set(filter(self._opinions.trusts, self._listeners))
        if may_ask and (request := self._planner.request(view, trusted)):
            self._say(view, self._asking(view, request))

    def _asking(self, view: View, request: Statement) -> Line:
        self._request = replace(request, turn=view.turn)
        if request.kind == StatementKind.ASK_WAIT:
            self._testimony.excuse_waiting(view, self._seat, request.to)
        is_hurt = request.kind in (StatementKind.ASK_HEALING, StatementKind.ASK_WAIT)
        return request, Occasion.HURT if is_hurt else Occasion.ASKS

    # Hearing

    def hear(self, view: View, seat: int, said: Statement) -> None:
        self._voice.has_heard(said.remark)
        self._testimony.settle(view)
        self._testimony.hear(view, seat, said)
        if said.kind in _OPENINGS and said.to in (None, self._seat):
            self._listeners.add(seat)
        if (said.turn or 0) >= view.turn - 1:  # a resumed game is heard from its start
            self._respond(view, seat, said)
        if not self._players or self._players[seat].is_bot:
            self._last_speakers.add(seat)

    def hear_typing(self, view: View, seat: int, text: str) -> None:
        """What it makes of free text guides its answer, and is never held against the speaker."""
        names = [player.name for player in self._players]
        among_people = sum(not player.is_bot for player in self._players) > 1
        for meant in understand(text, view, seat, names):
            if meant.kind == StatementKind.NOT_UNDERSTOOD and not view.outcome:
                if meant.to == self._seat or (
                    not among_people and self._is_for_me(view, seat, meant)
                ):
                    self._answer(view, seat, [(Statement(meant.kind), Occasion.PUZZLED)])
                continue
            self._testimony.allow_for(view, seat, meant)
            self._respond(view, seat, meant)

    def _respond(self, view: View, seat: int, said: Statement) -> None:
        if view.outcome:
            is_a_person = self._players and not self._players[seat].is_bot
            if is_a_person and said.to in (None, self._seat):
                self._answer(view, seat, [self._looking_back(view, said)])
        elif not view.turn:
            self._answer(
                view,
                seat,
                [(Statement(StatementKind.GREET), Occasion.TOO_EARLY)] * (seat in self._listeners),
            )
        elif seat not in self._listeners:
            if (
                said.kind == StatementKind.ACCUSE
                and said.about == self._seat
                and not self._has_protested
            ):
                self._has_protested = True
                self._answer(view, seat, self._protest())
        else:
            if said.kind in (*OFFERS, *DESCRIPTIONS):
                self._count_on(view, seat, said)
            is_for_me, self._last_speakers = self._is_for_me(view, seat, said), set()
            if is_for_me:
                self._answer(view, seat, self._answer_to(view, seat, said))

    def _is_for_me(self, view: View, seat: int, said: Statement) -> bool:
        me = self._seat
        if said.about == me and said.kind in _OPINIONS:
            return True
        if said.to is not None or view.players == 2:
            return said.to in (None, me)
        if said.kind in _FOR_EVERYONE or said.kind in _OPINIONS:
            return True
        if said.kind == StatementKind.ASK_WAIT:
            return view.pawns[me] >= view.pawns[seat] or view.pawns[me] == max(
                place for each, place in enumerate(view.pawns) if each != seat
            )
        if said.kind == StatementKind.ASK_EVENT and view.active != seat:
            return view.active == me
        if said.kind in (StatementKind.AGREE, StatementKind.REFUSE, StatementKind.UNABLE):
            return True  # it knows whether it has asked for anything
        if said.kind == StatementKind.ASK_WHY and self._last_speakers:
            return me in self._last_speakers
        turn = turn_in_question(view, said.kind)
        other = playing_with(view, seat, turn)
        return me == (playing_with(view, seat, turn + 1) if other is None else other)

    def _count_on(self, view: View, seat: int, said: Statement) -> None:
        turn = turn_in_question(view, said.kind)
        is_about_it = said.turn in (None, turn) and playing_with(view, self._seat, turn) == seat
        if said.kind in DESCRIPTIONS and not view.event_is_unseen:
            return
        # Even from a suspect, it is wise to believe a smaller promise.
        believed = self._opinions.trusts(seat) or said.kind == StatementKind.REVISE
        if is_about_it and believed and (agreement := self._planner.agreement(view, turn)):
            agreement.record(view, seat, said)
            self._plan_anew(view)

    def _plan_anew(self, view: View) -> None:
        self.calls_for_a_new_plan |= self._planner.chosen_in != view.turn

    # Answering

    def _answer_to(self, view: View, seat: int, said: Statement) -> list[Line]:
        kind, opinions = said.kind, self._opinions
        if kind in (StatementKind.AGREE, StatementKind.REFUSE, StatementKind.UNABLE):
            return self._on_answer(view, seat, kind)
        if kind in (StatementKind.THANK, StatementKind.NOT_UNDERSTOOD):
            return [(Statement(StatementKind.AGREE), Occasion.WELCOME)] * (
                kind == StatementKind.THANK and self._voice.can_say(Occasion.WELCOME)
            )
        if opinions.is_at_war():
            return [(Statement(StatementKind.REFUSE), Occasion.AT_WAR)]
        if kind in (
            *_OF_THE_MAIN_PLAY,
            *_OF_THE_ROAD,
            *OFFERS,
            *DESCRIPTIONS,
        ) and not opinions.trusts(seat):
            return [
                (Statement(StatementKind.REFUSE), Occasion.DISTRUSTS),
                (opinions.of(seat), Occasion.NONE),
            ]
        if kind == ASK_NEEDS:
            if need := self._planner.wish(view, seat):
                return [self._asking(view, need)]
            return [(Statement(StatementKind.THANK), Occasion.NEEDS_NOTHING)]
        if kind in _OF_THE_ROAD:
            return [self._planner.answer_of_the_road(view, seat, kind)]
        if kind in DESCRIPTIONS and playing_with(view, self._seat, view.turn) == seat:
            said, kind = Statement(StatementKind.ASK_PLAN), StatementKind.ASK_PLAN
        if kind in _OF_THE_MAIN_PLAY:
            self._plan_anew(view)
            return self._planner.answer(view, seat, said)
        if kind in OFFERS:
            self._request = None
            is_good_news = kind != StatementKind.REVISE and (said.amount or said.suit)
            return [
                (Statement(StatementKind.THANK), Occasion.COUNTS_ON_IT) if is_good_news else _NOTED
            ]
        return self._chat(view, seat, said)

    def _chat(self, view: View, seat: int, said: Statement) -> list[Line]:
        opinions, about = self._opinions, said.about
        match said.kind:
            case StatementKind.GREET:
                return [(Statement(StatementKind.GREET), Occasion.GREETS)]
            case StatementKind.ASK_EVENT:
                return [self._event(view)]
            case StatementKind.ASK_CARD if said.card:
                if values_of(view.pack).kills[said.card.face]:  # only a witness keeps the Favour
                    return [(Statement(StatementKind.UNABLE), Occasion.KEEPS_A_SECRET)]
                claim = Statement(StatementKind.CLAIM_CARD, card=said.card)
                return [
                    (
                        claim if said.card in view.hand else Statement(StatementKind.REFUSE),
                        Occasion.NONE,
                    )
                ]
            case StatementKind.CLAIM_CARD if self._testimony.disproves(view, said):
                return [
                    (Statement(StatementKind.CLAIM_CARD, card=said.card), Occasion.HOLDS_THEM_ALL)
                ]
            case StatementKind.VOUCH if about == self._seat:
                return [(Statement(StatementKind.THANK), Occasion.TRUSTED)]
            case _ if about == self._seat:
                return self._protest()
            case StatementKind.ASK_WHY if about is None:
                return [self._why(seat)]
            case StatementKind.CLAIM_WITNESS:
                return [_opinion(opinions.of(seat))]
            case StatementKind.ASK_SUSPECT | StatementKind.SUSPECT_NOBODY if about is None:
                if opinions.is_uneasy(suspect := opinions.suspect(view)):
                    return [_opinion(opinions.of(suspect))]
                return [_opinion(Statement(StatementKind.SUSPECT_NOBODY), is_of_one=False)]
        return [_NOTED if about is None else _opinion(opinions.of(about))]

    def _looking_back(self, view: View, said: Statement) -> Line:
        """After the game, when every role is known."""
        if said.kind not in (StatementKind.ASK_WHY, StatementKind.ASK_SUSPECT, *_OPINIONS):
            return Statement(StatementKind.THANK), Occasion.PARTS
        if view.role == "assassin":
            return Statement(StatementKind.THANK), Occasion.CONFESSES
        about = self._opinions.suspect(view) if said.about in (None, self._seat) else said.about
        return self._opinions.of(about), Occasion.LOOKS_BACK

    def _on_answer(self, view: View, seat: int, kind: str) -> list[Line]:
        request, self._request = self._request, None
        if not (request and request.to == seat and request.turn == view.turn):
            return []
        if kind != StatementKind.AGREE:
            return [_NOTED] * self._voice.can_say(Occasion.NOTED)
        if request.kind in REQUESTS:
            self._count_on(view, seat, replace(request, kind=OFFERS[REQUESTS.index(request.kind)]))
        return [(Statement(StatementKind.THANK), Occasion.COUNTS_ON_IT)]

    def _event(self, view: View) -> Line:
        told = (
            view.stated_event if view.active == self._seat and view.event_is_unseen else view.event
        )
        if told and view.state.event != NO_CARD:
            return Statement(StatementKind.EVENT, card=told), Occasion.NONE
        return Statement(StatementKind.UNABLE), Occasion.HAS_NOT_SEEN

    def _why(self, seat: int) -> Line:
        said, occasion = self._last_line or (Statement(StatementKind.GREET), Occasion.NONE)
        if said.kind in (StatementKind.REFUSE, StatementKind.UNABLE, StatementKind.REVISE):
            return replace(said, turn=None) if said.kind != StatementKind.REVISE else said, occasion
        if said.kind in (*REQUESTS, *_OF_THE_ROAD):
            return said, Occasion.NEEDS_IT
        return _opinion(self._opinions.of(seat if said.about is None else said.about))

    def _protest(self) -> list[Line]:
        if self._opinions.is_at_war():
            return [(Statement(StatementKind.REFUSE), Occasion.AT_WAR)]
        return [(Statement(StatementKind.CLAIM_WITNESS), Occasion.PROTESTS)]

    def _answer(self, view: View, seat: int, lines: list[Line]) -> None:
        self._answers = [each for each in self._answers if each[0] == view.turn]
        if sum(asker == seat for _turn, asker, _line in self._answers) >= _MOST_ANSWERS:
            return
        for said, occasion in lines:
            answer = view.turn, seat, (said, occasion)
            if (
                answer in self._answers
                and not occasion.explains
                and said.kind != StatementKind.THANK
            ):
                occasion = Occasion.REPEATS
            self._answers.append(answer)
            self._say(view, (replace(said, to=seat if view.turn else None), occasion))

    def _say(self, view: View, line: Line) -> None:
        said, occasion = self._last_line = line
        self._last_speakers.add(self._seat)
        if said.kind in DAMAGE_OFFERS:  # so that it knows how it looks to the others
            self._reading.hold_to(self._seat, said.turn or view.turn, said.amount)
        self._said.append(replace(said, remark=self._voice.remark(view, occasion)))


_NOTED = Statement(StatementKind.AGREE), Occasion.NOTED


def _opinion(said: Statement, is_of_one: bool = True) -> Line:
    is_a_hunch = said.kind == StatementKind.DOUBT and not said.reason
    if said.kind == StatementKind.SUSPECT_NOBODY and is_of_one:
        return said, Occasion.NO_VERDICT
    return said, Occasion.HUNCH if is_a_hunch else _OCCASIONS[said.kind]

"""What a bot thinks of each player, with the deeds that it rests on.

It is always the opinion of a witness in that seat, so an assassin's gives nothing away.
"""

from collections import Counter

from mantis_p2p.bots.builtin.policy import Witness
from mantis_p2p.bots.builtin.suspicion import Clue, Suspicion
from mantis_p2p.bots.builtin.talk.testimony import DISTRUST
from mantis_p2p.bots.builtin.valuation import values_of
from mantis_p2p.rules import View
from mantis_p2p.rules.state import MOST_WOUNDS
from mantis_p2p.talk import Reason, ReasonKind, Statement, StatementKind

CONVICTION = 2.5
_UNEASE = 0.5
"""Log odds, like `DISTRUST`. From here it names a player if it is asked."""
_WORTH_SAYING = 0.1
_REASONS_IN_MIND = 8

_AGAINST = {
    "attack": ReasonKind.ATTACK,
    "revenge": ReasonKind.ATTACK,
    "sabotage": ReasonKind.SABOTAGE,
    "lie": ReasonKind.LIE,
    "no_such_event": ReasonKind.LIE,
    "tall_story": ReasonKind.ODD_STORY,
    "worn_story": ReasonKind.ODD_STORY,
    "odd_play": ReasonKind.ODD_PLAY,
    "silence": ReasonKind.SILENCE,
    "broken_promise": ReasonKind.BROKEN_PROMISE,
    "broken_offer": ReasonKind.BROKEN_OFFER,
    "false_claim": ReasonKind.FALSE_CLAIM,
    "stay": ReasonKind.STAY,
    "hang_up": ReasonKind.HANG_UP,
    "unseen_harm_to_partner": ReasonKind.UNSEEN_HARM,
    "unfair": ReasonKind.SELFISH,
    "selfish": ReasonKind.SELFISH,
    "self_first": ReasonKind.SELFISH,
    "neglect": ReasonKind.SELFISH,
    "no_help": ReasonKind.SELFISH,
    "sign": ReasonKind.BAD_SIGN,
    "accused": ReasonKind.ACCUSED,
}
_IN_FAVOUR = {
    "proved": ReasonKind.PROVED,
    "kept_promise": ReasonKind.KEPT_WORD,
    "kept_offer": ReasonKind.KEPT_WORD,
    "care": ReasonKind.CARE,
    "tended": ReasonKind.CARE,
    "shield": ReasonKind.CARE,
    "damage": ReasonKind.FOUGHT,
    "selfless": ReasonKind.TOOK_HARM,
    "unseen_harm_to_self": ReasonKind.TOOK_HARM,
    "sign": ReasonKind.GOOD_SIGN,
    "true_story": ReasonKind.TRUE_STORY,
    "vouched": ReasonKind.VOUCHED,
}


def reason_for(clue: Clue) -> Reason | None:
    kind = (_AGAINST if clue.weight > 0 else _IN_FAVOUR).get(clue.name)
    if kind == ReasonKind.BROKEN_PROMISE:
        return Reason(kind, clue.turn, clue.promised, clue.aimed)
    return Reason(kind, clue.turn) if kind else None


def reasons(reading: Suspicion, seat: int, against: bool, since: int = 0) -> list[Reason]:
    """The deeds that count against a seat, or for it: the weightiest first, and then the latest."""
    weights: dict[Reason, float] = {}
    for clue in (reading.clues or [])[since:]:
        if clue.seat == seat and (clue.weight > 0) == against and (reason := reason_for(clue)):
            weights[reason] = weights.get(reason, 0.0) + (abs(clue.weight) or _WORTH_SAYING)
    return sorted(weights, key=lambda reason: (-round(weights[reason], 3), -reason.turn))


class Opinions:
    def __init__(self, seat: int, reading: Suspicion, policy: Witness) -> None:
        self._seat, self._reading, self._policy = seat, reading, policy
        self._others = [each for each in range(len(reading.evidence)) if each != seat]
        self._moods = dict.fromkeys(self._others, 0)
        """What it has last said of each: 0 for calm, 1 for doubt and 2 for conviction."""
        self._warned: set[int] = set()
        self._given: Counter[tuple[int, Reason | str]] = Counter()

    def _voiced(self, seat: int) -> float:
        """The evidence that it speaks by. What it has deduced stays unsaid until it warns, or
        friendly words would come far more often from the assassin, who has nobody to doubt."""
        by_clues = self._reading.by_clues(seat)
        return max(by_clues, self._reading.evidence[seat]) if seat in self._warned else by_clues

    def trusts(self, seat: int) -> bool:
        return self._voiced(seat) <= DISTRUST

    def is_at_war(self) -> bool:
        """Whether it has attacked so openly that there is no more pretending."""
        reading = self._reading
        return reading.has_attacked(self._seat) and reading.evidence[self._seat] > CONVICTION

    def suspect(self, view: View) -> int:
        evidence = self._reading.evidence
        return max(self._others, key=lambda seat: (seat not in view.state.dead, evidence[seat]))

    def is_uneasy(self, seat: int) -> bool:
        return self._voiced(seat) > _UNEASE or seat in self._warned

    def of(self, seat: int) -> Statement:
        """With the best reason of the kind that it has given least often."""
        evidence, against = self._voiced(seat), self.is_uneasy(seat)
        reason = self._next_reason(seat, against) if against or evidence <= 0 else None
        if against:
            sure = evidence > CONVICTION and reason
            kind = StatementKind.ACCUSE if sure else StatementKind.DOUBT
            return Statement(kind, about=seat, reason=reason)
        if reason:
            return Statement(StatementKind.VOUCH, about=seat, reason=reason)
        return Statement(StatementKind.SUSPECT_NOBODY)

    def changes(self, view: View) -> list[Statement]:
        """Only a change of mood is spoken, and calm must be well earned to return."""
        found, is_dying = [], view.wounds[self._seat] == MOST_WOUNDS
        for seat in self._others:
            evidence, before = self._voiced(seat), self._moods[seat]
            warns = seat not in self._warned and self._may_kill(view, seat)
            if evidence < 0 and not warns:
                was_uneasy = before or seat in self._warned
                if was_uneasy and not is_dying and reasons(self._reading, seat, False):
                    self._moods[seat] = 0
                    self._warned.discard(seat)
                    found.append(self.of(seat))
                continue
            mood = self._moods[seat] = max(before, (evidence > DISTRUST) + (evidence > CONVICTION))
            if mood > before and (mood == 2 or not warns):
                found.append(self.of(seat))
            if warns:
                found += self.warning(seat, with_reason=not found)
        return found

    def warning(self, seat: int, with_reason: bool = True) -> list[Statement]:
        if seat in self._warned:
            return []
        self._warned.add(seat)
        reason = self._next_reason(seat, against=True) if with_reason else None
        return [Statement(StatementKind.WARN, about=seat, reason=reason)]

    def _may_kill(self, view: View, seat: int) -> bool:
        """It does not look for the Favour in its hand, since an assassin may throw that away."""
        chance = self._reading.chances(self._seat)[seat]
        if chance > self._policy.fight:
            return True
        if chance <= self._policy.enough_to_call(view, seat):
            return False
        lines = values_of(view.pack).lines
        within_reach = (*view.state.surroundings(self._seat), *view.hand)
        return not lines or any(not lines.isdisjoint(card.tags) for card in within_reach)

    def _next_reason(self, seat: int, against: bool) -> Reason | None:
        best, given = reasons(self._reading, seat, against)[:_REASONS_IN_MIND], self._given
        if reason := min(best, key=lambda r: (given[seat, r.kind], given[seat, r]), default=None):
            given.update([(seat, reason.kind), (seat, reason)])
        return reason

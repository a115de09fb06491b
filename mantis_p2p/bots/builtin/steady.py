"""`steady`: rules of thumb, one turn deep.

As a witness it cooperates, tells the truth, keeps its promises, and makes the Favour's call when
the evidence is strong. As the assassin it behaves like a stingy witness, lies about Unseen events,
hoards one suit of weapons, and strikes when its victim is weak and far from a telephone.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from mantis_p2p.bots.bot import Bot
from mantis_p2p.bots.builtin.estimates import Estimator, Stance
from mantis_p2p.bots.builtin.lies import cover_stories
from mantis_p2p.bots.builtin.suspicion import RULES_OF_THUMB, Suspicion, enough_to_call
from mantis_p2p.bots.builtin.talk.conversation import Conversation
from mantis_p2p.bots.builtin.talk.opinions import Temper
from mantis_p2p.bots.builtin.valuation import costs, peril, stride, values_of
from mantis_p2p.rules import (
    NO_SEAT,
    Card,
    Decision,
    DecisionKind,
    Option,
    OptionKind,
    View,
    events,
)
from mantis_p2p.rules.effects import EVENT
from mantis_p2p.rules.state import END_OF_THE_ROAD, FULL_ENERGY, MOST_WOUNDS, Play
from mantis_p2p.rules.turn import MOST_PROMISED
from mantis_p2p.talk import Statement

if TYPE_CHECKING:
    from mantis_p2p.seat import Player

SURE = 0.85
"""A witness treats a player as the assassin above this chance."""
_SHIRKING = 0.5
"""What it costs the assassin to fall short, by one, of what it was talked into."""
_FEIGNED_CARE = 0.35
_CONSERVING = 0.3
_ESCORT = 4.0
_PATIENCE = (0.0, 0.3, 0.3, 0.35, 0.35, 0.7)
"""The chance of a kill that the assassin waits for, by the roads that are left to the victim."""


class MainPlay(NamedTuple):
    """A whole main play, and the stance in which its cards will be aimed."""

    score: float
    action: str
    cards: tuple[Card, ...]
    stance: Stance
    aimed: int = 0
    kill: float = 0.0


class Steady(Bot):
    """Fast and sensible in either role."""

    suspicion: Suspicion | None = None
    _conversation: Conversation | None = None
    _temper = Temper(boldness=0.0, fights_from=SURE)
    _is_silent = False
    """True for one that stands in for a player in a search."""
    plan: MainPlay | None = None
    planned_in: int | None = None
    """The turn that `plan` is for."""

    def decide(self, view: View, decision: Decision) -> Option:
        self.observe(view)
        if not self._is_silent and decision.kind in Conversation.DECISIONS:
            talk = self._conversation or self._talk(view)
            agreed = talk.before(view, decision)
            self._heed(talk)
            if agreed:
                return agreed
        choose: Callable[[View, Decision], Option] = getattr(self, "_" + decision.kind)
        return choose(view, decision)

    @cached_property
    def clues(self) -> Mapping[str, float]:
        """The weights by which it judges people as a witness."""
        return RULES_OF_THUMB

    def observe(self, view: View) -> None:
        if self.suspicion is None:
            self.suspicion = Suspicion(view.players)
        assert view.seat is not None
        self.seat = view.seat
        self.assassin = view.role == "assassin"
        self.values = values_of(view.pack)
        self.suspicion.update(view)

    def _longest_thought(self, kind: str) -> float:
        return 0.02

    # Table talk

    def hear_statement(self, view: View, seat: int, statement: Statement) -> None:
        (talk := self._talk(view)).hear(view, seat, statement)
        self._heed(talk)

    def _hear_typing(self, view: View, seat: int, text: str) -> None:
        (talk := self._talk(view)).hear_typing(view, seat, text)
        self._heed(talk)

    def _watch_table(self, view: View, players: Sequence[Player]) -> None:
        (talk := self._talk(view)).watch(view, players)
        self._heed(talk)

    def _all_readings(self) -> Sequence[Suspicion]:
        """The last is the one that it goes by as a witness."""
        assert self.suspicion
        return (self.suspicion,)

    def _talk(self, view: View) -> Conversation:
        self.observe(view)
        if self._conversation is None:
            readings = self._all_readings()
            self._conversation = Conversation(self.seat, readings, self._temper, self._unsent)
        return self._conversation

    def _heed(self, talk: Conversation) -> None:
        if talk.calls_for_a_new_plan:
            talk.calls_for_a_new_plan, self.plan = False, None

    # What it wants

    def chances(self) -> list[float]:
        """The chance that each seat is the assassin, as a witness in this seat sees it."""
        assert self.suspicion
        return self.suspicion.chances(self.seat)

    def suspect(self, view: View) -> int:
        chances = self.chances()
        others = [s for s in range(view.players) if s != self.seat and s not in view.state.dead]
        return max(others, key=chances.__getitem__, default=NO_SEAT)

    def exposed(self, view: View) -> bool:
        """Whether the witnesses have seen enough to be sure of this seat."""
        assert self.suspicion
        return self.suspicion.chances((self.seat + 1) % view.players)[self.seat] > SURE

    def enough_to_call(self, view: View) -> float:
        """How sure a witness must be to make the call."""
        return enough_to_call(view, self.suspect(view))

    def wants_to_call(self, view: View) -> bool:
        return max(self.chances()) > self.enough_to_call(view)

    def stance(self, view: View) -> Stance:
        """The face that this seat shows: a witness's own, or the assassin's disguise."""
        if self.assassin:
            return Stance(
                tuple([1 if s == self.seat else _FEIGNED_CARE for s in range(view.players)])
            )
        chances = self.chances()
        care = [-0.7 if chance > SURE else 1 - chance * chance for chance in chances]
        foe = care.index(-0.7) if -0.7 in care else NO_SEAT
        return Stance(tuple(care), foe, 100.0 if self.wants_to_call(view) else -1.0, _ESCORT)

    def at_war(self, view: View, foe: int) -> Stance:
        """The stance of a player who has stopped pretending, or doubting."""
        bystanders = -0.3 if self.assassin else 1.0
        care = [-1.0 if s == foe else bystanders for s in range(view.players)]
        care[self.seat] = 1.0
        return Stance(tuple(care), foe)

    def strikes(self, view: View, plan: MainPlay) -> bool:
        """Whether this is the assassin's moment."""
        victim = plan.stance.foe
        left = END_OF_THE_ROAD - view.pawns[victim]
        if self.exposed(view) or min(view.pawns) >= END_OF_THE_ROAD - 1:
            return True
        # A victim at a telephone takes the killer along, which is only a draw.
        if any(view.state.has(victim, line) for line in self.values.lines):
            return False
        return plan.kill >= _PATIENCE[min(left, len(_PATIENCE) - 1)]

    # Planning the main play

    def estimator(self, view: View, stance: Stance, last_gasp: bool = False) -> Estimator:
        state = view.state
        assert self.suspicion
        mine, theirs = state.promised if self.seat == state.active else state.promised[::-1]
        other = state.partner if self.seat == state.active else state.active
        briefing = view.ask is not None and view.ask.kind == DecisionKind.BRIEF
        terms = self._conversation and self._conversation.terms(view)
        if terms:
            mine, theirs = terms.mine, terms.theirs
        help = None if briefing and theirs < 0 else max(0, theirs - self.suspicion.aimed[other])
        owed = max(0, mine - self.suspicion.aimed[self.seat])
        event = view.event or (terms.event if terms else view.stated_event)
        if other == stance.foe and not self.assassin:
            help, event = 0, view.event
        if last_gasp or (self.assassin and stance.foe != NO_SEAT):
            owed, terms = 0, None
        estimator = Estimator(state, self.seat, stance, event, help, owed, last_gasp)
        if terms:
            terms.apply_to(estimator)
            if self.assassin and terms.was_talked_into:
                estimator.breach = _SHIRKING
        return estimator

    def plans(self, view: View, stance: Stance, may_play: bool = True) -> list[MainPlay]:
        """Everything that this seat could do with its hand, the best first."""
        hand = view.hand
        keep = self.values.of_hand(view.state, self.seat, hand, self.assassin)
        plans, idle = [], 0.0
        if may_play:
            estimator = self.estimator(view, stance)
            idle = estimator.score(estimator.start)
            for score, cards, estimate in estimator.plays(hand, keep):
                kill = estimator.kill_chance(estimate) if stance.foe != NO_SEAT else 0.0
                plans.append(MainPlay(score, OptionKind.PLAY, cards, stance, estimate.aimed, kill))
        plans.append(MainPlay(idle, OptionKind.NOTHING, (), stance))
        worst = tuple(sorted(hand, key=keep.__getitem__)[:2])
        for cards in (worst[:1], worst) if hand else ():
            score = idle - 0.5 * sum(keep[card] for card in cards)
            plans.append(MainPlay(score, OptionKind.DISCARD, cards, stance))
        # The energy lies face up, and no witness would part with the Favour.
        spare = tuple([card for card in worst if not self.values.kills[card.face]][:1])
        if spare and len(view.state.conserved_energy) < FULL_ENERGY:
            plans.append(
                MainPlay(
                    idle - 0.5 * keep[spare[0]] + _CONSERVING, OptionKind.CONSERVE, spare, stance
                )
            )
        if not may_play and len(view.state.conserved_energy) < FULL_ENERGY:
            for card in dict.fromkeys(card for card in hand if card.on_conserve):
                estimator = self.estimator(view, stance)
                for score, cards, _estimate in estimator.plays([card], keep):
                    score += _CONSERVING - estimator.score(estimator.start)
                    plans.append(MainPlay(score, OptionKind.CONSERVE, cards, stance))
        plans.sort(key=lambda plan: -plan.score)
        return plans

    def attacks(self, view: View) -> list[MainPlay]:
        """The best attack on each of the others, the deadliest first."""
        others = [seat for seat in range(view.players) if seat != self.seat]
        found = [self.plans(view, self.at_war(view, victim))[0] for victim in others]
        return sorted(found, key=lambda plan: (-plan.kill, plan.stance.foe == view.bystander))

    def best_plan(self, view: View) -> MainPlay:
        if self.assassin:
            for attack in self.attacks(view):
                if (attack.kill or attack.stance.foe != view.bystander) and self.strikes(
                    view, attack
                ):
                    return attack
        return self.plans(view, self.stance(view))[0]

    def adopt(self, view: View, plan: MainPlay | None) -> None:
        """Make this the main play of the present turn."""
        self.plan, self.planned_in = plan, view.turn

    def _planned(self, view: View) -> MainPlay:
        if self.plan is None or self.planned_in != view.turn:
            self.plan, self.planned_in = self.best_plan(view), view.turn
        return self.plan

    # The decisions, in the order of a turn

    def _character(self, view: View, decision: Decision) -> Option:
        # The abilities are close, and always taking the same one would make a dull table.
        return self.rng.choice(decision.options)

    def _move(self, view: View, decision: Decision) -> Option:
        place = view.pawns[self.seat]
        ahead = view.roads[place + 1]
        wounds = view.wounds[self.seat] + (ahead.traits.get("entry", 0) if ahead else 0)
        stay = wounds >= MOST_WOUNDS and not any(self.values.heals[c.face] for c in view.hand)
        if self.assassin and place == END_OF_THE_ROAD - 1:
            stay = stay or sorted(view.pawns)[1] == END_OF_THE_ROAD  # arriving would lose
        return Option(OptionKind.STAY if stay else OptionKind.FORWARD)

    def _spend(self, view: View, decision: Decision) -> Option:
        wounds = view.wounds[self.seat]
        worth: dict[str, float] = {
            OptionKind.KEEP: 0.5,
            OptionKind.HEAL: peril(wounds) - peril(max(0, wounds - 1)),
            OptionKind.FORWARD: 0.0 if self.assassin else stride(view.state, self.seat, 1),
        }
        return max(decision.options, key=lambda option: worth[option.kind])

    def _brief(self, view: View, decision: Decision) -> Option:
        assert view.event
        return Option(
            OptionKind.CARD, self._cover_story(view, view.event) if self.assassin else view.event
        )

    def _cover_story(self, view: View, event: Card) -> Card:
        stories = self._excuses(view, event)
        return self.rng.choices(list(stories), list(stories.values()))[0]

    def _excuses(self, view: View, event: Card) -> dict[Card, float]:
        state = view.state

        def harms(index: int) -> tuple[float, float]:
            return costs(state, events.with_mob(state, index), state.active, state.partner)

        return cover_stories(view.pack, event, harms)

    def _promise(self, view: View, decision: Decision) -> Option:
        story = decision.chosen[0] if decision.chosen else view.event or view.stated_event
        if story and not story.strength:
            return Option(OptionKind.SILENT)
        terms = self._conversation and self._conversation.terms(view)
        damage = max(self._planned(view).aimed, terms.mine if terms else 0)
        return Option(OptionKind.DAMAGE, amount=min(MOST_PROMISED, damage))

    def _main_play(self, view: View, decision: Decision) -> Option:
        plan = self._planned(view)
        needed = view.event and view.damage_needed(view.event)
        if self.seat == view.active and needed and needed > plan.aimed:
            plan = self.plan = self.best_plan(view) if self._let_down(view, needed) else plan
        return Option(plan.action)

    def _let_down(self, view: View, needed: int) -> bool:
        """Whether the partner's answer leaves the threat standing, so that the plan must change."""
        return sum(max(0, promise) for promise in view.state.promised) < needed

    def _bystander(self, view: View, decision: Decision) -> Option:
        self.plan = self.plans(view, self.stance(view), may_play=False)[0]
        return Option(self.plan.action)

    def _play(self, view: View, decision: Decision) -> Option:
        return _next_card(self.plan.cards if self.plan else (), decision)

    _discard = _conserve = _play

    def _target(self, view: View, decision: Decision) -> Option:
        state = view.state
        assert decision.card
        # A card that acts as the bystander conserves it is in no play.
        play = [Play(self.seat, ()), *[play for play in state.plays if play.seat == self.seat]][-1]
        if play.last_gasp:
            stance = self._gasping(view)
        elif self.plan and self.planned_in == view.turn:
            stance = self.plan.stance
        else:
            stance = self.stance(view)
        estimator = self.estimator(view, stance, play.last_gasp)
        own = 1 + len(decision.card.tags)  # the play's words already hold this card's
        words = () if decision.card.deck == "allies" else play.words[:-own]
        targets = {EVENT if o.seat is None else o.seat: o for o in decision.options}
        estimate = estimator.start._replace(words=words)
        return targets[estimator.best_target(estimate, decision.card, list(targets))[1]]

    def _favour(self, view: View, decision: Decision) -> Option:
        # The assassin reasons it through as well, so that a quick hang-up gives nothing away.
        call = Option(OptionKind.CALL, seat=self.suspect(view))
        meant = self.plan is not None and self.plan.stance.call > 0
        wanted = self.wants_to_call(view) or meant or view.wounds[self.seat] == MOST_WOUNDS
        return call if wanted and call in decision.options else Option(OptionKind.HANG_UP)

    def _gasping(self, view: View) -> Stance:
        """Live if possible. If not, take an enemy along: for a witness nothing is left to lose."""
        if self.assassin:
            alive = [s for s in range(view.players) if s != self.seat and s not in view.state.dead]
            foe = max(alive, key=view.wounds.__getitem__, default=NO_SEAT)
        else:
            foe = self.suspect(view)
        care = [-0.1 if seat == foe else 0.1 for seat in range(view.players)]
        care[self.seat] = 10.0
        heals = any(self.values.heals[card.face] for card in view.hand)
        saved = view.wounds[self.seat] < MOST_WOUNDS or (
            heals and self.seat not in view.state.doomed
        )
        return Stance(tuple(care), NO_SEAT if saved else foe, -1.0 if self.assassin else 25.0)

    def _last_gasp(self, view: View, decision: Decision) -> Option:
        estimator = self.estimator(view, self._gasping(view), last_gasp=True)
        plays = estimator.plays(view.hand, dict.fromkeys(view.hand, 0.0))
        best = max(plays, key=lambda play: play.score, default=None)
        return _next_card(best.cards if best else (), decision)

    def _outcome(self, view: View, decision: Decision) -> Option:
        state = view.state
        care = self.stance(view).care[state.partner]
        at_war = self.plan is not None and self.plan.stance.foe != NO_SEAT

        def cost(option: Option) -> float:
            if option.outcome is None:
                return 0.0
            own, theirs = costs(state, option.outcome, state.active, state.partner)
            if not self.assassin:
                return own + care * theirs
            if at_war:
                return own - theirs
            if story := view.stated_event:
                return own - theirs + (0 if option.amount in story.outcomes else 100)
            return own + care * theirs

        return min(decision.options, key=cost)

    def _lose(self, view: View, decision: Decision) -> Option:
        keep = self.values.of_hand(view.state, self.seat, view.hand, self.assassin)
        return min(decision.options, key=lambda option: keep[_card(option)])

    _give = _lose

    def _pick(self, view: View, decision: Decision) -> Option:
        return self.rng.choice(decision.options)

    def _draw(self, view: View, decision: Decision) -> Option:
        offered = [option for option in decision.options if option.card]
        hand = (*view.hand, *map(_card, offered))
        keep = self.values.of_hand(view.state, self.seat, hand, self.assassin)
        best = max(offered, key=lambda option: keep[_card(option)])
        return best if keep[_card(best)] > 2 * _CONSERVING else decision.options[0]


def _card(option: Option) -> Card:
    assert option.card
    return option.card


def _next_card(cards: tuple[Card, ...], decision: Decision) -> Option:
    """The option that carries on with these cards. The last option ends a play."""
    done = len(decision.chosen)
    option = Option(OptionKind.CARD, cards[done]) if done < len(cards) else None
    return option if option and option in decision.options else decision.options[-1]

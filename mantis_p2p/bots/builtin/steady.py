"""`steady`: one turn deep, by the numbers of a trained `Policy`.

As a witness it cooperates, tells the truth, keeps its promises, and makes the Favour's call when
the evidence is strong. As the assassin it plays as a witness in its seat would, but keeps weapons
back, tells the lies that a witness might tell truly, and strikes when it expects to kill.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from math import exp, inf
from typing import TYPE_CHECKING, NamedTuple

from mantis_p2p.bots.bot import Bot
from mantis_p2p.bots.builtin.estimates import Estimator, Stance
from mantis_p2p.bots.builtin.experience import experience
from mantis_p2p.bots.builtin.lies import Harms, outcome_odds, stories
from mantis_p2p.bots.builtin.policy import Policy, Witness
from mantis_p2p.bots.builtin.suspicion import Suspicion
from mantis_p2p.bots.builtin.talk.conversation import Conversation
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

_ESCORT = 4.0
_CALL = 100.0
_NO_WHIM = 0.01
_CONSERVING_BLENDS = 0.6
"""As a share of what playing does. With more the assassin's conserving is a tell, and with none
its discards are."""
_FAR = 6
"""The roads left to a victim from which the assassin is in no hurry."""
_ENOUGH_WHEN_DYING = 0.7
_ENOUGH_IF_THEIR_DOING = 0.55
"""The chance of guilt from which a dying witness strikes back, and the same for the player who
has just chosen the outcome that kills it."""


class MainPlay(NamedTuple):
    """A whole main play, and the stance in which its cards will be aimed."""

    score: float
    action: str
    cards: tuple[Card, ...]
    stance: Stance
    aimed: int = 0
    kill: float = 0.0
    hurts: bool = False
    """Whether it wounds the foe."""


class Steady(Bot):
    """Fast and sensible in either role."""

    suspicion: Suspicion | None = None
    _reading = Suspicion
    """What `suspicion` is an instance of."""
    _conversation: Conversation | None = None
    _story: tuple[int, Card, int] | None = None
    """A turn, what the assassin said that its Unseen event was, and the outcome that it meant."""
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
        return experience().clues

    @cached_property
    def policy(self) -> Policy:
        return experience().policy

    @cached_property
    def _assassins_taste(self) -> Witness:
        return self.policy.assassins_taste()

    @cached_property
    def _taste(self) -> Witness:
        """Some witnesses keep cards as the assassin does, or that would give the assassin away."""
        witness, assassin = self.policy
        if self.rng.random() >= witness.hoards:
            return witness
        return witness._replace(weapon=assassin.weapon, arsenal=assassin.arsenal)

    def observe(self, view: View) -> None:
        if self.suspicion is None:
            self.suspicion = self._reading(view.players, self.clues)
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

    def _talk(self, view: View) -> Conversation:
        self.observe(view)
        if self._conversation is None:
            assert self.suspicion
            policy = self.policy.witness
            self._conversation = Conversation(self.seat, self.suspicion, policy, self._unsent)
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

    def suspected(self, view: View) -> float:
        """The chance that a witness gives to this seat's being the assassin."""
        assert self.suspicion
        return self.suspicion.chances((self.seat + 1) % view.players)[self.seat]

    def exposed(self, view: View) -> bool:
        """Whether the witnesses have seen enough to be sure of this seat."""
        assert self.suspicion
        is_sure = self.suspected(view) > self.policy.assassin.exposed
        return is_sure or self.suspicion.has_attacked(self.seat)

    def enough_to_call(self, view: View) -> float:
        """How sure a witness must be to make the call."""
        suspect = self.suspect(view)
        return self._with_mercy(self.policy.witness.enough_to_call(view, suspect), suspect)

    def _with_mercy(self, enough: float, suspect: int) -> float:
        """Less of it with three players, where a chance is shared with another suspect."""
        assert self.suspicion
        holding_back = self.suspicion.holding_back
        mercy = self.policy.witness.mercy * holding_back[suspect] / (len(holding_back) - 1)
        return enough + mercy * (1 - enough)

    def _guard(self) -> float:
        """How plainly any other player holds back."""
        assert self.suspicion
        degrees = self.suspicion.holding_back
        return max(degrees[: self.seat] + degrees[self.seat + 1 :])

    def wants_to_call(self, view: View) -> bool:
        return max(self.chances()) > self.enough_to_call(view)

    def _care(self, share: float) -> tuple[float, ...]:
        """How much each seat's welfare counts, at this share of a witness's care for others."""
        assert self.suspicion
        witness = self.policy.witness
        care = [
            share * max(0.1, witness.care + witness.guard_care * degree - witness.wariness * c * c)
            for c, degree in zip(self.chances(), self.suspicion.holding_back, strict=True)
        ]
        care[self.seat] = 1.0
        return tuple(care)

    def stance(self, view: View) -> Stance:
        """The face that this seat shows: a witness's own, or the assassin's disguise."""
        witness, assassin = self.policy.witness.on_guard(self._guard()), self.policy.assassin
        chances = self.chances()
        disguise = max(0.0, assassin.care - assassin.hardening * min(view.pawns) / END_OF_THE_ROAD)
        care = list(self._care(disguise if self.assassin else 1.0))
        foe, call = NO_SEAT, -1.0
        if not self.assassin:
            call = _CALL if self.wants_to_call(view) else call
            if max(chances) > witness.fight:
                foe = chances.index(max(chances))
                care[foe] = -witness.fury
        return Stance(tuple(care), foe, call, _ESCORT, witness.haste, witness.gear_line)

    def at_war(self, view: View, foe: int) -> Stance:
        """The stance of a player who has stopped pretending, or doubting."""
        bystanders = -0.3 if self.assassin else 1.0
        care = [-1.0 if s == foe else bystanders for s in range(view.players)]
        care[self.seat] = 1.0
        # To the assassin the Favour is a Midnight card like another, and a fright for the victim.
        return Stance(tuple(care), foe, 0.0 if self.assassin else -1.0)

    def strikes(self, view: View, plan: MainPlay) -> bool:
        """Whether this is the assassin's moment."""
        if self.exposed(view) or min(view.pawns) >= END_OF_THE_ROAD - 1:
            return True
        victim, policy = plan.stance.foe, self.policy.assassin
        left = END_OF_THE_ROAD - view.pawns[victim]
        enough = policy.patience + policy.patience_of_three * (view.players - 2)
        enough += policy.patience_early * min(left, _FAR) / _FAR
        enough += policy.patience_hurt * view.wounds[self.seat] / MOST_WOUNDS
        enough += policy.patience_suspected * self.suspected(view)
        if self.has_line(view, victim):
            enough += policy.patience_at_line
        elif self._line_is_ahead(view, victim):
            enough += policy.patience_before_line
        return plan.kill > max(
            0.0, min(enough, 0.99) if not self.has_line(view, victim) else enough
        )

    def has_line(self, view: View, seat: int) -> bool:
        """Whether a player could make the call from where they stand."""
        return any(self.values.is_line[card.face] for card in view.state.surroundings(seat))

    def _line_is_ahead(self, view: View, seat: int) -> bool:
        state = view.state
        road = state.shown[state.roads[min(END_OF_THE_ROAD, state.pawns[seat] + 1)]]
        faces = (road, *[held.face for held in state.conditions[seat]])
        return any(self.values.is_line[face] for face in faces)

    def keep(self, view: View, hand: Sequence[Card], in_sight: bool = False) -> dict[Card, float]:
        """What each card is worth keeping. What is done `in_sight` goes by one taste for all."""
        taste = self._assassins_taste if self.assassin else self._taste
        if in_sight:
            taste = self.policy.witness
        return self.values.of_hand(view.state, self.seat, hand, taste.on_guard(self._guard()))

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
        if self.assassin and stance.foe == NO_SEAT:
            event = self._event_as_told(view) or event
        if other == stance.foe and not self.assassin:
            help, event = 0, view.event
        if last_gasp or (self.assassin and stance.foe != NO_SEAT):
            owed, terms = 0, None
        estimator = Estimator(state, self.seat, stance, event, help, owed, last_gasp)
        if terms:
            terms.apply_to(estimator)
        return estimator

    def plans(self, view: View, stance: Stance, may_play: bool = True) -> list[MainPlay]:
        """Everything that this seat could do with its hand, the best first."""
        hand, witness = view.hand, self.policy.witness.on_guard(self._guard())
        keep = dear = self.keep(view, hand)
        blending = 0.0
        if self.assassin and stance.foe == NO_SEAT:
            # It may keep back what a witness would play, but shows no card that one would keep.
            shown = self.keep(view, hand, in_sight=True)
            dear = {card: max(keep[card], shown[card]) for card in hand}
            assert self.suspicion
            blending = self.policy.assassin.blending * max(0.0, self.suspicion.idle[self.seat])
        price = {card: witness.thrift * dear[card] for card in hand}
        plans, idle = [], 0.0
        if may_play:
            estimator = self.estimator(view, stance)
            idle = estimator.score(estimator.start)
            for score, cards, estimate in estimator.plays(hand, price):
                kill = estimator.kill_chance(estimate) if stance.foe != NO_SEAT else 0.0
                aims = stance, estimate.aimed, kill, any(estimate.blows)
                plans.append(MainPlay(score + blending, OptionKind.PLAY, cards, *aims))
        plans.append(MainPlay(idle, OptionKind.NOTHING, (), stance))
        worst = tuple(sorted(hand, key=keep.__getitem__)[:2])
        for cards in (worst[:1], worst) if hand else ():
            score = idle - witness.cycling * sum([keep[card] for card in cards])
            plans.append(MainPlay(score, OptionKind.DISCARD, cards, stance))
        if len(view.state.conserved_energy) < FULL_ENERGY:
            for card in sorted(hand, key=dear.__getitem__)[:1]:
                score = idle + witness.conserving - witness.cycling * dear[card]
                score += _CONSERVING_BLENDS * blending
                if not self.values.kills[card.face] and (may_play or not card.on_conserve):
                    plans.append(MainPlay(score, OptionKind.CONSERVE, (card,), stance))
            for card in () if may_play else dict.fromkeys(c for c in hand if c.on_conserve):
                estimator = self.estimator(view, stance)
                for score, cards, _estimate in estimator.plays([card], price):
                    score += witness.conserving - estimator.score(estimator.start)
                    plans.append(MainPlay(score, OptionKind.CONSERVE, cards, stance))
        plans.sort(key=lambda plan: -plan.score)
        return plans

    def attacks(self, view: View) -> list[MainPlay]:
        """The best attack on each player whom this hand can harm, the deadliest first."""
        weapons = [card for card in view.hand if self.values.force[card.face]]
        victims = [view.partner if self.seat == view.active else view.active]
        if view.bystander is not None and any(card.bystander for card in weapons):
            victims.append(view.bystander)
        found = [self.plans(view, self.at_war(view, victim))[0] for victim in victims]
        return sorted(found, key=lambda plan: (-plan.kill, plan.stance.foe == view.bystander))

    def best_plan(self, view: View) -> MainPlay:
        if self.assassin:
            for attack in self.attacks(view):
                if (attack.kill or attack.stance.foe != view.bystander) and self.strikes(
                    view, attack
                ):
                    return attack
        return self._peaceful_plan(view)

    def _peaceful_plan(self, view: View) -> MainPlay:
        """The plan that it promised by, unless the partner's answer has undone that."""
        plan = self.plan if self.planned_in == view.turn else None
        if plan and self.seat == view.active and (event := self._event_as_told(view)):
            needed = view.damage_needed(event) or 0
            if needed > max(plan.aimed, sum([max(0, each) for each in view.state.promised])):
                plan = None
        return plan or self.plans(view, self.stance(view))[0]

    def adopt(self, view: View, plan: MainPlay | None) -> None:
        """Make this the main play of the present turn."""
        self.plan, self.planned_in = plan, view.turn

    # The decisions, in the order of a turn

    def _character(self, view: View, decision: Decision) -> Option:
        # The abilities are close, and always taking the same one would make a dull table.
        return self.rng.choice(decision.options)

    def _move(self, view: View, decision: Decision) -> Option:
        odds = max(-30.0, min(30.0, self._urge_to_stay(view)))
        stays = self.rng.random() < 1 / (1 + exp(-odds))
        return Option(OptionKind.STAY if stays else OptionKind.FORWARD)

    def _urge_to_stay(self, view: View) -> float:
        """In log odds."""
        state, seat, (witness, assassin) = view.state, self.seat, self.policy
        place, wounds = state.pawns[seat], state.wounds[seat]
        here, ahead = (state.face_up(state.roads[at]).traits for at in (place, place + 1))
        entry = ahead.get("entry", 0)
        if wounds + entry >= MOST_WOUNDS and not any(self.values.heals[c.face] for c in view.hand):
            return inf
        last = min([each for other, each in enumerate(state.pawns) if other != seat])
        would_end_it = place + 1 == last == END_OF_THE_ROAD
        if self.assassin and self.exposed(view):
            return inf if would_end_it or place > last else -inf
        odds = witness.stay + witness.stay_ahead * max(-3, min(3, place - last))
        danger = here.get("shelter", 0) - ahead.get("shelter", 0) + entry
        odds += witness.stay_safe * (danger + (ahead.get("menace", 0) - here.get("menace", 0)) / 2)
        if state.pawns[self.suspect(view)] > place:
            odds += witness.stay_away * max(self.chances())
        if self.has_line(view, seat) and not self._line_is_ahead(view, seat):
            has_favour = any(self.values.kills[card.face] for card in view.hand)
            if has_favour and not self.assassin and self.wants_to_call(view):
                return inf
            odds += witness.stay_at_line + witness.stay_hurt * max(0, wounds - 3)
        if self.assassin:
            odds += assassin.stay + assassin.stay_ahead * (place > last)
            odds += assassin.stay_to_the_last * would_end_it
        return odds

    def _spend(self, view: View, decision: Decision) -> Option:
        wounds = view.wounds[self.seat]
        hurries = not (
            self.assassin and (self.exposed(view) or min(view.pawns) + 2 >= END_OF_THE_ROAD)
        )
        worth: dict[str, float] = {
            OptionKind.KEEP: 0.5,
            OptionKind.HEAL: peril(wounds) - peril(max(0, wounds - 1)),
            OptionKind.FORWARD: hurries
            * self.policy.witness.haste
            * stride(view.state, self.seat, 1),
        }
        return max(decision.options, key=lambda option: worth[option.kind])

    def _brief(self, view: View, decision: Decision) -> Option:
        assert view.event
        if not self.assassin:
            return Option(OptionKind.CARD, view.event)
        found = self.stories(view, view.event)
        story, outcome = self.rng.choices(list(found), list(found.values()))[0]
        self._story = view.turn, story, outcome
        return Option(OptionKind.CARD, story)

    def stories(self, view: View, event: Card) -> dict[tuple[Card, int], float]:
        care = self._care(1.0)[view.partner]
        return stories(view.pack, event, _harms(view), care, self.policy)

    def _event_as_told(self, view: View) -> Card | None:
        return self._story[1] if self._story and self._story[0] == view.turn else view.event

    def _promise(self, view: View, decision: Decision) -> Option:
        story = decision.chosen[0] if decision.chosen else view.event or view.stated_event
        if story and not story.strength:
            return Option(OptionKind.SILENT)
        # The assassin promises what a witness would, and keeps its word unless it strikes.
        self.adopt(view, plan := self._peaceful_plan(view))
        terms = self._conversation and self._conversation.terms(view)
        damage = max(plan.aimed, terms.mine if terms else 0)
        return Option(OptionKind.DAMAGE, amount=min(MOST_PROMISED, damage))

    def _main_play(self, view: View, decision: Decision) -> Option:
        self.adopt(view, plan := self.best_plan(view))
        return Option(plan.action)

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
        is_hiding = self.assassin and stance.foe == NO_SEAT and not play.last_gasp
        if is_hiding and not self.values.heals[decision.card.face]:
            stance = stance._replace(care=self._care(1.0))  # everyone sees where it aims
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
        dying = view.wounds[self.seat] == MOST_WOUNDS and self._killer(view) != NO_SEAT
        wanted = self.wants_to_call(view) or meant or dying
        return call if wanted and call in decision.options else Option(OptionKind.HANG_UP)

    def _gasping(self, view: View) -> Stance:
        """Live if possible. If not, take an enemy along."""
        if self.assassin:
            alive = [s for s in range(view.players) if s != self.seat and s not in view.state.dead]
            foe = max(alive, key=view.wounds.__getitem__, default=NO_SEAT)
        else:
            foe = self._killer(view)
        care = [-0.1 if seat == foe else 0.1 for seat in range(view.players)]
        care[self.seat] = 10.0
        heals = any(self.values.heals[card.face] for card in view.hand)
        saved = view.wounds[self.seat] < MOST_WOUNDS or (
            heals and self.seat not in view.state.doomed
        )
        call = -1.0 if self.assassin or foe == NO_SEAT else 25.0
        return Stance(tuple(care), NO_SEAT if saved else foe, call)

    def _killer(self, view: View) -> int:
        """Whom a dying witness has cause to strike, if anyone."""
        assert self.suspicion
        suspect = self.suspect(view)
        if suspect == NO_SEAT or self.suspicion.has_attacked(suspect):
            return suspect
        if view.state.guards[suspect] == self.seat:
            return NO_SEAT
        their_doing = (suspect, self.seat) == (view.active, view.partner)
        enough = _ENOUGH_IF_THEIR_DOING if their_doing else _ENOUGH_WHEN_DYING
        return suspect if self.chances()[suspect] > self._with_mercy(enough, suspect) else NO_SEAT

    def _last_gasp(self, view: View, decision: Decision) -> Option:
        estimator = self.estimator(view, self._gasping(view), last_gasp=True)
        plays = estimator.plays(view.hand, dict.fromkeys(view.hand, 0.0))
        best = max(plays, key=lambda play: play.score, default=None)
        return _next_card(best.cards if best else (), decision)

    def _outcome(self, view: View, decision: Decision) -> Option:
        options = {option.amount: option for option in decision.options}
        if len(options) == 1 or not (event := view.event):
            return decision.options[0]
        care, whim = self.stance(view).care[view.partner], self.policy.witness.whim
        if self.assassin and self.plan and self.plan.stance.foe != NO_SEAT:
            care, whim = -1.0, _NO_WHIM
        elif self._story and self._story[0] == view.turn and self._story[2] in options:
            return options[self._story[2]]
        odds = outcome_odds(event, _harms(view), care, whim)
        return options[self.rng.choices(list(odds), list(odds.values()))[0]]

    def _lose(self, view: View, decision: Decision) -> Option:
        keep = self.keep(view, view.hand)
        return min(decision.options, key=lambda option: keep[_card(option)])

    _give = _lose

    def _pick(self, view: View, decision: Decision) -> Option:
        return self.rng.choice(decision.options)

    def _draw(self, view: View, decision: Decision) -> Option:
        offered = [option for option in decision.options if option.card]
        hand = (*view.hand, *map(_card, offered))
        keep = self.keep(view, hand, in_sight=True)
        best = max(offered, key=lambda option: keep[_card(option)])
        return best if keep[_card(best)] > self.policy.witness.taking else decision.options[0]


def _harms(view: View) -> Harms:
    state = view.state

    @cache
    def harms(index: int) -> tuple[float, float]:
        return costs(state, events.with_mob(state, index), state.active, state.partner)

    return harms


def _card(option: Option) -> Card:
    assert option.card
    return option.card


def _next_card(cards: tuple[Card, ...], decision: Decision) -> Option:
    """The option that carries on with these cards. The last option ends a play."""
    done = len(decision.chosen)
    option = Option(OptionKind.CARD, cards[done]) if done < len(cards) else None
    return option if option and option in decision.options else decision.options[-1]

"""Scripted styles: `steady` with a trick that a person might try. Training meets all of these."""

from mantis_p2p.bots.builtin.estimates import Stance
from mantis_p2p.bots.builtin.steady import MainPlay, Steady
from mantis_p2p.rules import NO_SEAT, Card, Decision, EffectKind, Option, View
from mantis_p2p.rules.state import END_OF_THE_ROAD, FULL_ENERGY

_SURE = 0.97


class Convinced(Steady):
    """A witness who is also sure of whoever fails a test of their own."""

    def culprit(self, view: View) -> int:
        raise NotImplementedError

    def observe(self, view: View) -> None:
        super().observe(view)
        if view.ask and view.ask.kind in ("move", "brief", "promise", "main_play", "last_gasp"):
            self.found = self.culprit(view)

    found = NO_SEAT

    def chances(self) -> list[float]:
        chances = super().chances()
        if self.found == NO_SEAT or max(chances) > _SURE:
            return chances
        return [_SURE * (seat == self.found) for seat in range(len(chances))]


class Baiter(Convinced):
    """Leaves a weapon in the conserved energy, and calls on whoever takes one."""

    has_baited = False

    def plans(self, view: View, stance: Stance, may_play: bool = True) -> list[MainPlay]:
        plans = super().plans(view, stance, may_play)
        bait = max(view.hand, key=lambda card: self.values.force[card.face], default=None)
        is_calm = not plans[0].aimed and stance.foe == NO_SEAT and stance.call < 0
        has_room = len(view.conserved_energy) < FULL_ENERGY
        if bait and self.values.force[bait.face] > 1 and is_calm and has_room:
            return [MainPlay(0.0, "conserve", (bait,), stance)] * (not self.has_baited) + plans
        return plans

    def _conserve(self, view: View, decision: Decision) -> Option:
        option = super()._conserve(view, decision)
        self.has_baited |= bool(option.card and self.values.force[option.card.face] > 1)
        return option

    def _draw(self, view: View, decision: Decision) -> Option:
        return decision.options[0]

    def culprit(self, view: View) -> int:
        for happening in view.happenings:
            is_taken = happening.kind == "take" and happening.seat != self.seat
            if is_taken and self.values.force[happening.face] > 1:
                return happening.seat
        return NO_SEAT


class Auditor(Convinced):
    """Calls on whoever has twice put the wounds of an Unseen event on their partner alone."""

    def culprit(self, view: View) -> int:
        times = [0] * view.players
        for kind, seat, _other, face, amount, _cards in view.happenings:
            if kind == "outcome" and face < 0 and seat != self.seat:
                outcome = view.pack.outcomes[amount]
                times[seat] += outcome.partner > 0 >= outcome.active
        return times.index(max(times)) if max(times) > 1 else NO_SEAT


class Hasty(Steady):
    """Makes the call as soon as they can, on whoever looks worst."""

    def wants_to_call(self, view: View) -> bool:
        return True


class Trusting(Steady):
    """Never calls or fights before an open attack."""

    def chances(self) -> list[float]:
        chances = super().chances()
        return [c if self.suspicion.has_attacked(s) else min(c, 0.5) for s, c in enumerate(chances)]


class Camper(Steady):
    """Spends one more turn at each telephone."""

    camped_at = -1

    def _move(self, view: View, decision: Decision) -> Option:
        place = view.pawns[self.seat]
        if "telephone" in view.roads[place].tags and place != self.camped_at:
            self.camped_at = place
            return Option("stay")
        return super()._move(view, decision)


class Miser(Steady):
    """Keeps every bandage for a last gasp, and spares the others little."""

    def keep(self, view: View, hand: tuple[Card, ...], in_sight: bool = False) -> dict[Card, float]:
        keep = super().keep(view, hand, in_sight)
        return {card: worth + 3 * self.values.heals[card.face] for card, worth in keep.items()}

    def stance(self, view: View) -> Stance:
        stance = super().stance(view)
        care = [each if s == self.seat else min(each, 0.4) for s, each in enumerate(stance.care)]
        return stance._replace(care=tuple(care))


class Beginner(Steady):
    """Honest, but discards a lot, promises little, and slips. As the assassin, it is impatient."""

    def _brief(self, view: View, decision: Decision) -> Option:
        if self.rng.random() < 0.25:
            return Option("silent")
        return super()._brief(view, decision)

    def plans(self, view: View, stance: Stance, may_play: bool = True) -> list[MainPlay]:
        plans = [plan for plan in super().plans(view, stance, may_play) if len(plan.cards) <= 3]
        if stance.foe != NO_SEAT or stance.call > 0:
            return plans
        if self.rng.random() < 0.4:
            return sorted(plans, key=lambda plan: (plan.action != "discard", -len(plan.cards)))
        return plans[1:] if len(plans) > 1 and self.rng.random() < 0.2 else plans

    def _promise(self, view: View, decision: Decision) -> Option:
        promise = super()._promise(view, decision)
        if self.rng.random() < 0.1:
            self.adopt(view, None)  # it has forgotten what it meant to play
        return promise._replace(amount=min(promise.amount, 1))

    def _move(self, view: View, decision: Decision) -> Option:
        return Option("stay") if self.rng.random() < 0.04 else super()._move(view, decision)

    def _outcome(self, view: View, decision: Decision) -> Option:
        if self.rng.random() < 0.2:
            return self.rng.choice(decision.options)
        return super()._outcome(view, decision)

    def _draw(self, view: View, decision: Decision) -> Option:
        if self.rng.random() < 0.15:
            return self.rng.choice(decision.options)
        return super()._draw(view, decision)

    def strikes(self, view: View, plan: MainPlay) -> bool:
        return plan.kill > 0 or super().strikes(view, plan)


class Truthful(Steady):
    def stories(self, view: View, event: Card) -> dict[tuple[Card, int], float]:
        return {(event, -1): 1.0}


class Hoarder(Truthful):
    """Never lies, promises 0, hoards Hunter cards, and fires once when no telephone is near."""

    def keep(self, view: View, hand: tuple[Card, ...], in_sight: bool = False) -> dict[Card, float]:
        keep = super().keep(view, hand, in_sight)
        return {card: worth + (20 if card.suit == "hunter" else -2) for card, worth in keep.items()}

    def _promise(self, view: View, decision: Decision) -> Option:
        return Option("damage", amount=0)

    def strikes(self, view: View, plan: MainPlay) -> bool:
        if self.exposed(view) or min(view.pawns) >= END_OF_THE_ROAD - 1:
            return True
        return plan.kill > 0.5 and not self.has_line(view, plan.stance.foe)


class Saint(Truthful):
    """Is as good as any witness until it strikes."""

    def stance(self, view: View) -> Stance:
        return super().stance(view)._replace(care=(1.0,) * view.players)


class Rash(Steady):
    """Attacks from the first turn."""

    def strikes(self, view: View, plan: MainPlay) -> bool:
        return True


class Rooted(Steady):
    """Never moves."""

    def _move(self, view: View, decision: Decision) -> Option:
        return Option("stay")


class Liar(Steady):
    """Puts every harm that it can on the partner, with any story that fits."""

    def observe(self, view: View) -> None:
        assassin = self.policy.assassin._replace(spite=2.0, candour=0.0, risk=0.6, care=0.1)
        self.policy = self.policy._replace(assassin=assassin)
        super().observe(view)


class Shirker(Steady):
    """Promises enough to avert each threat that would hit the other, and aims nothing."""

    def _promise(self, view: View, decision: Decision) -> Option:
        event = decision.chosen[0] if decision.chosen else view.event or view.stated_event
        if not (event and event.strength and self.seat == view.partner):
            return super()._promise(view, decision)
        needed = view.damage_needed(event) - max(0, view.state.promised[0])
        self.adopt(view, MainPlay(0.0, "nothing", (), self.stance(view)))
        return Option("damage", amount=max(0, min(3, needed)))


class Saboteur(Steady):
    """Makes threats worse and takes gear away, whenever it holds the card."""

    def _peaceful_plan(self, view: View) -> MainPlay:
        other = view.partner if self.seat == view.active else view.active
        event, is_near = view.event or view.stated_event, view.pawns[other] == view.pawns[self.seat]
        for card in view.hand:
            does = {effect.do for effect in card.effects}
            provokes = EffectKind.PROVOKE in does and event and event.strength
            if provokes or (EffectKind.DISARM in does and is_near and view.conditions[other]):
                return MainPlay(0.0, "play", (card,), self.stance(view))
        return super()._peaceful_plan(view)


class Nurse(Truthful):
    """Is kind to earn trust, and keeps bandages, so as to outlive the answer to its attack."""

    def keep(self, view: View, hand: tuple[Card, ...], in_sight: bool = False) -> dict[Card, float]:
        keep = super().keep(view, hand, in_sight)
        return {card: worth + self.values.heals[card.face] for card, worth in keep.items()}

    def strikes(self, view: View, plan: MainPlay) -> bool:
        return self.exposed(view) or (view.wounds[self.seat] < 7 and super().strikes(view, plan))


class Mute(Steady):
    """Never briefs, and puts the harm of each Unseen event on the partner."""

    def _brief(self, view: View, decision: Decision) -> Option:
        return Option("silent")

    def _outcome(self, view: View, decision: Decision) -> Option:
        if not view.event_is_unseen:
            return super()._outcome(view, decision)
        outcomes = view.pack.outcomes
        return max(
            decision.options, key=lambda o: outcomes[o.amount].partner - outcomes[o.amount].active
        )


class Loner(Steady):
    """When hurt, lets whoever is just ahead walk out of reach, and never mends another."""

    def _move(self, view: View, decision: Decision) -> Option:
        ahead = view.pawns[self.suspect(view)]
        is_near = 0 <= ahead - view.pawns[self.seat] <= 2 and ahead < END_OF_THE_ROAD
        if is_near and view.wounds[self.seat] > 4 and max(self.chances()) > 0.5:
            return Option("stay")
        return super()._move(view, decision)

    def plans(self, view: View, stance: Stance, may_play: bool = True) -> list[MainPlay]:
        plans = super().plans(view, stance, may_play)
        if view.wounds[self.seat] >= max(view.wounds):
            return plans
        return [plan for plan in plans if not any(self.values.heals[c.face] for c in plan.cards)]


class Alarmist(Steady):
    """States the strongest threat that shares an outcome with the truth, to drain the partner."""

    def stories(self, view: View, event: Card) -> dict[tuple[Card, int], float]:
        fitting = [
            (card, outcome)
            for card in view.pack.deck("events")
            for outcome in card.outcomes
            if card.unseen and card.strength > event.strength > 0 and outcome in event.outcomes
        ]
        if not fitting:
            return super().stories(view, event)
        return {max(fitting, key=lambda story: story[0].strength): 1.0}


class Sniper(Truthful):
    """Never lies, and takes the first fair chance to kill someone who has no telephone."""

    def strikes(self, view: View, plan: MainPlay) -> bool:
        if plan.kill > 0.25 and not self.has_line(view, plan.stance.foe):
            return True
        return super().strikes(view, plan)


class Egoist(Steady):
    """Helps nobody but itself, and discards whatever is no weapon, however that looks."""

    def observe(self, view: View) -> None:
        assassin = self.policy.assassin._replace(care=0.15, blending=0.0)
        self.policy = self.policy._replace(assassin=assassin)
        super().observe(view)


class Cycler(Steady):
    """Discards in three turns out of four, whatever it promised, and so passes for a beginner."""

    def plans(self, view: View, stance: Stance, may_play: bool = True) -> list[MainPlay]:
        plans = super().plans(view, stance, may_play)
        if stance.foe != NO_SEAT or self.rng.random() < 0.25:
            return plans
        return sorted(plans, key=lambda plan: (plan.action != "discard", -len(plan.cards)))


class Sandbagger(Egoist, Nurse):
    """Is both of those, and promises 0, so as to pass for a beginner."""

    _promise = Hoarder._promise


class Survivalist(Steady):
    """Keeps every bandage and telephone, and makes the call at odds of three to two."""

    def keep(self, view: View, hand: tuple[Card, ...], in_sight: bool = False) -> dict[Card, float]:
        keep, values = super().keep(view, hand, in_sight), self.values
        for card in keep:
            face = card.face
            keep[card] += 1.5 * values.heals[face] + 2 * (
                values.is_line[face] or values.kills[face]
            )
        return keep

    def enough_to_call(self, view: View) -> float:
        return 0.6


STYLES = {
    "witness": (Baiter, Auditor, Hasty, Trusting, Camper, Miser, Beginner, Loner, Survivalist),
    "assassin": (
        *(Hoarder, Saint, Rash, Rooted, Liar, Shirker, Saboteur),
        *(Nurse, Mute, Alarmist, Sniper, Egoist, Cycler, Sandbagger),
    ),
}

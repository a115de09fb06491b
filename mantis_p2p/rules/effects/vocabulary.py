"""Every effect that a pack may use, each with its check and its words. See `registry.effect`."""

from collections.abc import Callable, Iterator
from gettext import gettext as _
from gettext import ngettext, pgettext

from mantis_p2p.rules import conditions, harm, piles
from mantis_p2p.rules.cards import ASSASSIN, WITNESS, Card, Effect
from mantis_p2p.rules.effects.registry import EVENT, Act, Waste, effect
from mantis_p2p.rules.effects.resolution import others, resolve
from mantis_p2p.rules.kinds import DecisionKind, EffectKind, HappeningKind
from mantis_p2p.rules.needs import TABLE, Ask, Claim, Open, Pass, Show
from mantis_p2p.rules.state import FULL_HAND, MOST_WOUNDS, NO_CARD, NO_FACE, State

HANG_UP = -1
"""Stands for no call, where the Favour's victim would be a seat."""
MOST_TRUE_SIGNS = 3
MOST_FORGED_SIGNS = 2
"""With the two that are always there, these make no more slots than a hand has."""


def needs_an_amount(use: Effect, card: Card) -> Iterator[tuple[str, str]]:
    if not (use.amount or use.plus):
        yield "amount", _("is missing")


def _sabotage() -> str:
    return pgettext("card gist", "sabotage")


def _a_look() -> str:
    return pgettext("card gist", "a look")


# Wounds and care


def _why_no_damage(waste: Waste) -> str:
    if not waste.act.amount:
        return _("You are too weak to do damage with it.")
    return _("A mishap cannot be fought.") if waste.mishap else _("It would hurt nobody.")


@effect(
    EffectKind.DAMAGE,
    helped_by="force",
    check=needs_an_amount,
    clause=lambda n: _("{n} damage"),
    gist=lambda: pgettext("card gist", "{n} damage"),
    wasted=_why_no_damage,
    tells={HappeningKind.DAMAGE: lambda told, known: _("{card} does {n} damage to the event.")},
)
def damage(state: State, act: Act) -> None:
    if act.target != EVENT:
        harm.hit(state, act.target, act.amount, act.seat, act.face)
    elif state.event != NO_CARD:
        state.aimed += act.amount
        state.tell(HappeningKind.DAMAGE, act.seat, face=act.face, amount=act.amount)


@effect(
    EffectKind.WOUND,
    on_a_player=True,
    check=needs_an_amount,
    clause=lambda n: ngettext("{n} wound", "{n} wounds", n),
    gist=lambda: pgettext("card gist", "wound {n}"),
)
def wound(state: State, act: Act) -> None:
    harm.wound(state, act.target, act.amount, act.seat, act.face)


@effect(
    EffectKind.HEAL,
    on_a_player=True,
    helped_by="care",
    check=needs_an_amount,
    clause=lambda n: _("heals {n}"),
    gist=lambda: pgettext("card gist", "heal {n}"),
    wasted=lambda waste: (
        _("It can heal nobody in reach.")
        if waste.state.doomed or not waste.act.amount
        else _("Nobody in reach is wounded.")
    ),
)
def heal(state: State, act: Act) -> None:
    harm.heal(state, act.target, act.amount, act.seat)


# Conditions


@effect(
    EffectKind.AFFLICT,
    on_a_player=True,
    check=lambda use, card: [("affliction", _("is missing"))] if use.affliction == NO_FACE else [],
    clause=lambda n: _("afflicts"),
    gist=_sabotage,
)
def afflict(state: State, act: Act) -> None:
    harm.afflict(state, act.target, act.affliction, act.seat)


@effect(
    EffectKind.CURE,
    on_a_player=True,
    clause=lambda n: _("cures afflictions"),
    gist=lambda: pgettext("card gist", "cure"),
    wasted=lambda waste: _("Nobody in reach has an affliction."),
    tells={HappeningKind.CURE: lambda told, known: _("{name} is no longer {card}.")},
)
def cure(state: State, act: Act) -> None:
    _remove_conditions(state, act, HappeningKind.CURE, gear=False)


@effect(
    EffectKind.DISARM,
    on_a_player=True,
    clause=lambda n: _("strips gear"),
    gist=_sabotage,
    wasted=lambda waste: _("Nobody in reach has any gear."),
    tells={HappeningKind.DISARM: lambda told, known: _("{name} loses {card}.")},
)
def disarm(state: State, act: Act) -> None:
    _remove_conditions(state, act, HappeningKind.DISARM, gear=True)


def _remove_conditions(state: State, act: Act, kind: HappeningKind, gear: bool) -> None:
    for condition in state.conditions[act.target]:
        if (condition.card != NO_CARD) == gear:
            conditions.remove(state, act.target, condition)
            state.tell(kind, act.target, act.seat, condition.face)


# Protection


@effect(
    EffectKind.COVER,
    on_a_player=True,
    check=needs_an_amount,
    clause=lambda n: _("{n} cover"),
    gist=lambda: pgettext("card gist", "{n} cover"),
    tells={HappeningKind.COVER: lambda told, known: _("{name} gains {n} cover.")},
)
def cover(state: State, act: Act) -> None:
    state.cover[act.target] += act.amount
    state.tell(HappeningKind.COVER, act.target, act.seat, amount=act.amount)


@effect(
    EffectKind.GUARD,
    on_a_player=True,
    clause=lambda n: _("shields another player"),
    gist=lambda: pgettext("card gist", "shield"),
    tells={
        HappeningKind.GUARD: lambda told, known: _(
            "{name} steps in front, and {other} is shielded this turn."
        )
    },
)
def guard(state: State, act: Act) -> None:
    if act.target != act.seat:
        state.guards[act.target] = act.seat
        state.tell(HappeningKind.GUARD, act.seat, act.target)


@effect(
    EffectKind.SLIP,
    on_a_player=True,
    clause=lambda n: _("slips away"),
    gist=lambda: pgettext("card gist", "slip away"),
    tells={HappeningKind.SLIP: lambda told, known: _("{name} slips into the shadows.")},
)
def slip(state: State, act: Act) -> None:
    state.slipped += (act.target,)
    state.tell(HappeningKind.SLIP, act.target, act.seat)


# The road


@effect(
    EffectKind.FORWARD,
    on_a_player=True,
    check=needs_an_amount,
    clause=lambda n: ngettext("{n} road on", "{n} roads on", n),
    gist=lambda: pgettext("card gist", "move {n}"),
    wasted=lambda waste: _("There is no road beyond the End of the Road."),
)
def forward(state: State, act: Act) -> None:
    harm.walk(state, act.target, act.amount)


@effect(
    EffectKind.BACK,
    on_a_player=True,
    check=needs_an_amount,
    clause=lambda n: ngettext("{n} road back", "{n} roads back", n),
    gist=lambda: pgettext("card gist", "back {n}"),
)
def back(state: State, act: Act) -> None:
    harm.walk(state, act.target, -act.amount)


# Hands, and sabotage


@effect(
    EffectKind.DRAW,
    on_a_player=True,
    check=needs_an_amount,
    clause=lambda n: ngettext("draws up to {n} card", "draws up to {n} cards", n),
    gist=lambda: pgettext("card gist", "draw {n}"),
)
def draw(state: State, act: Act) -> None:
    if (count := min(act.amount, FULL_HAND - len(state.hands[act.target]))) > 0:
        piles.deal(state, act.target, count)


@effect(
    EffectKind.LOSE,
    on_a_player=True,
    check=needs_an_amount,
    clause=lambda n: ngettext("costs its target {n} card", "costs its target {n} cards", n),
    gist=_sabotage,
)
def lose(state: State, act: Act) -> None:
    piles.lose_cards(state, act.target, act.amount)


@effect(
    EffectKind.PROVOKE,
    check=needs_an_amount,
    clause=lambda n: _("makes the threat {n} stronger"),
    gist=_sabotage,
    wasted=lambda waste: _("A mishap cannot be made stronger.") if waste.mishap else "",
    tells={
        HappeningKind.PROVOKE: lambda told, known: _(
            "{name} tips off the mob: this turn's threat is {n} stronger."
        )
    },
)
def provoke(state: State, act: Act) -> None:
    state.provoked += act.amount
    state.tell(HappeningKind.PROVOKE, act.seat, amount=act.amount)


@effect(
    EffectKind.DRAIN,
    clause=lambda n: _("discards the conserved energy"),
    gist=_sabotage,
    wasted=lambda waste: _("The conserved energy is empty."),
    tells={
        HappeningKind.DRAIN: lambda told, known: (
            _("{name} throws away the conserved energy.") if told.amount else None
        )
    },
)
def drain(state: State, act: Act) -> None:
    state.tell(HappeningKind.DRAIN, act.seat, amount=len(state.conserved_energy))
    state.discards["actions"] += state.conserved_energy
    state.conserved_energy = ()


# Secrets


@effect(
    EffectKind.PEEK_EVENT,
    clause=lambda n: _("looks at the event"),
    gist=_a_look,
    wasted=lambda waste: _("You already know the event."),
    tells={
        HappeningKind.PEEK_EVENT: lambda told, known: (
            _("{name} steals a look at the Unseen event: {event}.")
            if known
            else _("{name} steals a look at the Unseen event.")
        )
    },
)
def peek_event(state: State, act: Act) -> None:
    if state.event != NO_CARD and state.event not in state.shown and act.seat != state.active:
        state.tell(HappeningKind.PEEK_EVENT, act.seat, cards=(state.event,))
        state.wait(Show(act.seat, (state.event,)))


@effect(
    EffectKind.PEEK_NEXT,
    clause=lambda n: _("looks at the next event"),
    gist=_a_look,
    tells={
        HappeningKind.PEEK_NEXT: lambda told, known: (
            _("{name} looks at the next event: {event}.")
            if known
            else _("{name} looks at the next event.")
        )
    },
)
def peek_next(state: State, act: Act) -> None:
    if top := state.decks["events"][:1]:
        state.tell(HappeningKind.PEEK_NEXT, act.seat, cards=top)
        state.wait(Show(act.seat, top))


@effect(
    EffectKind.PEEK_LAST,
    clause=lambda n: _("looks at the last Unseen event"),
    gist=_a_look,
    wasted=lambda waste: _("No Unseen event lies face down."),
    tells={
        HappeningKind.PEEK_LAST: lambda told, known: (
            _("{name} looks at the last Unseen event: {event}.")
            if known
            else _("{name} looks at the last Unseen event.")
        )
    },
)
def peek_last(state: State, act: Act) -> None:
    if last := tuple([card for card in state.discards["events"] if card not in state.shown][-1:]):
        state.tell(HappeningKind.PEEK_LAST, act.seat, cards=last)
        state.wait(Show(act.seat, last))


def _few_true_signs(use: Effect, card: Card) -> Iterator[tuple[str, str]]:
    if not use.amount or use.amount + use.plus > MOST_TRUE_SIGNS:
        problem = _("must be a whole number from {least} to {most}")
        yield "amount", problem.format(least=1, most=MOST_TRUE_SIGNS)


@effect(
    EffectKind.INQUIRE,
    on_a_player=True,
    check=_few_true_signs,
    clause=lambda n: _("finds a sign of a player's role"),
    gist=lambda: pgettext("card gist", "a sign"),
    tells={
        HappeningKind.SIGN: lambda told, known: (
            _("{name} finds a sign of what {other} is: {cards}. It may be false.")
            if known
            else _("{name} finds a sign of what {other} is.")
        )
    },
)
def inquire(state: State, act: Act) -> None:
    """A false sign of each role is always among them, so that no sign is proof."""
    if act.target != act.seat:
        alibi = state.trait(act.target, "alibi")
        forged = [WITNESS if alibi > 0 else ASSASSIN] * min(MOST_FORGED_SIGNS, abs(alibi))
        signs = piles.mix_signs(state, act.target, act.amount, [WITNESS, ASSASSIN, *forged])
        ask = Ask(DecisionKind.PICK, (act.seat,), tuple(range(len(signs))), act.face)
        state.then((State.wait, ask, _show_sign, act, signs))


def _show_sign(state: State, act: Act, signs: tuple[int, ...]) -> None:
    cards = (signs[state.choice],)
    state.tell(HappeningKind.SIGN, act.seat, act.target, act.face, act.amount, cards)
    state.wait(Pass(act.target, act.seat, cards))


@effect(
    EffectKind.PEEK_HAND,
    on_a_player=True,
    clause=lambda n: _("looks at a card of a hand"),
    gist=_a_look,
    tells={
        HappeningKind.PEEK_HAND: lambda told, known: (
            _("{name} glimpses a card that {other} holds: {cards}.")
            if known
            else _("{name} glimpses a card that {other} holds.")
        )
    },
)
def peek_hand(state: State, act: Act) -> None:
    _pick_blind(state, act, _look)


def _look(state: State, act: Act) -> None:
    cards = piles.at_slots(state, act.target, state.reply[0])
    state.tell(HappeningKind.PEEK_HAND, act.seat, act.target, cards=cards)
    state.wait(Pass(act.target, act.seat, cards))


def _pick_blind(state: State, act: Act, then: Callable[[State, Act], None]) -> None:
    """Chance that neither controls: the holder mixes the hand, and the other picks a slot."""
    if act.target != act.seat and (slots := tuple(range(len(state.hands[act.target])))):
        ask = Ask(DecisionKind.PICK, (act.seat,), slots, act.face)
        state.then((piles.mix, act.target), (State.wait, ask, then, act))


@effect(
    EffectKind.TRADE,
    on_a_player=True,
    clause=lambda n: _("trades a card"),
    gist=lambda: pgettext("card gist", "trade"),
    tells={
        HappeningKind.STEAL: lambda told, known: (
            _("{other} lifts a card that {name} holds: {cards}.")
            if known
            else _("{other} lifts a card that {name} holds.")
        ),
        HappeningKind.GIVE: lambda told, known: (
            _("{name} hands a card back: {cards}.") if known else _("{name} hands a card back.")
        ),
    },
)
def trade(state: State, act: Act) -> None:
    _pick_blind(state, act, _steal)


def _steal(state: State, act: Act) -> None:
    ask = Ask(DecisionKind.GIVE, (act.seat,), face=act.face, amount=1)
    state.then(
        (_hand_over, HappeningKind.STEAL, act.target, act.seat),
        (piles.ask_from_hand, ask, _hand_over, HappeningKind.GIVE, act.seat, act.target),
    )


def _hand_over(state: State, kind: HappeningKind, holder: int, to: int) -> None:
    cards = piles.at_slots(state, holder, state.reply[0])
    piles.take_from_hand(state, holder, cards)
    state.hands[to] += cards
    state.tell(kind, holder, to, cards=cards)
    state.wait(Pass(holder, to, cards))


# The telephone


@effect(
    EffectKind.CALL,
    check=lambda use, card: (
        [("do", _("an ally cannot call another"))] if card.deck == "allies" else []
    ),
    clause=lambda n: _("calls an ally"),
    gist=lambda: pgettext("card gist", "an ally"),
    tells={HappeningKind.ALLY: lambda told, known: _("{name} dials, and {card} answers.")},
)
def call(state: State, act: Act) -> None:
    if not state.decks["allies"]:
        piles.reshuffle(state, "allies")
        state.then((call, act))
        return
    ally = piles.take_top(state, "allies")
    state.discards["allies"] += ally
    state.wait(Open(TABLE, ally), _ally_acts, act, ally[0])


def _ally_acts(state: State, act: Act, card: int) -> None:
    state.tell(HappeningKind.ALLY, act.seat, face=state.shown[card])
    state.played += state.face_up(card).tags
    resolve(state, act.seat, state.shown[card], (), act.last_gasp)


@effect(
    EffectKind.FAVOUR,
    clause=lambda n: _("opens the line for the Favour"),
    gist=lambda: pgettext("card gist", "the call"),
    tells={
        HappeningKind.HANG_UP: lambda told, known: _("{name} lifts the receiver, and hangs up."),
        HappeningKind.FAVOUR: lambda told, known: _(
            "{name} calls in the Favour. {other} will not see the morning."
        ),
    },
)
def favour(state: State, act: Act) -> None:
    # The assassin is asked too, with the same public choices, or the silence would tell.
    victims = others(state, act.seat, state.pack.cards[act.face], act.last_gasp)
    ask = Ask(DecisionKind.FAVOUR, (act.seat,), (HANG_UP, *victims), act.face)
    state.wait(ask, _call_or_hang_up, act)


def _call_or_hang_up(state: State, act: Act) -> None:
    if state.choice == HANG_UP:
        state.tell(HappeningKind.HANG_UP, act.seat)
    else:
        claim = Claim(act.seat, state.roles[act.seat], (WITNESS,), "favour")
        state.wait(claim, _kill, act, state.choice)


def _kill(state: State, act: Act, victim: int) -> None:
    state.tell(HappeningKind.FAVOUR, act.seat, victim, act.face)
    state.doomed += (victim,)
    state.wounds[victim] = MOST_WOUNDS

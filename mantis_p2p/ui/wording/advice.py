"""What a player needs to know to answer a decision, without the rulebook."""

from gettext import gettext as _

from mantis_p2p.rules import (
    NO_CARD,
    NO_FACE,
    NO_SEAT,
    Card,
    Decision,
    DecisionKind,
    EffectKind,
    HappeningKind,
    Option,
    OptionKind,
    Outcome,
    View,
)
from mantis_p2p.rules.forecast import downed_by, most_damage, outcome_harms, step_downs
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.wording.previews import why_idle
from mantis_p2p.ui.wording.terms import Names, card_name, card_text

BADLY_HURT = 4
"""Wounds."""
HOSTILE = (
    EffectKind.DISARM, EffectKind.AFFLICT, EffectKind.PROVOKE, EffectKind.DRAIN, EffectKind.FAVOUR,
)  # fmt: skip
_HELPFUL = (EffectKind.HEAL, EffectKind.COVER, EffectKind.SLIP, EffectKind.FORWARD, EffectKind.CALL)


def strength(view: View) -> str:
    n = most_damage(view.trial(), view.hand)
    return _("Your best play could do {n} damage to the event.").format(n=n)


def about_walking() -> str:
    return _("Move on unasked, except at a risky road, or when ahead and someone is hurt.")


def about_aiming() -> str:
    return _("Confirm, and choose each target: not just the event or yourself.")


def killer(view: View) -> int | None:
    """The last other player to wound this one, or to call in the Favour on them, this turn."""
    for kind, seat, other, *_rest in reversed(view.happenings):
        if kind == HappeningKind.TURN:
            break
        if kind == HappeningKind.FAVOUR and other == view.seat:
            return seat
        if kind == HappeningKind.WOUND and seat == view.seat and other not in (NO_SEAT, seat):
            return other
    return None


def aptness(view: View, decision: Decision, target: int) -> int:
    """How well a player suits the card that is resolving. The event counts as 0."""
    card = decision.card
    is_gasping = any(play.last_gasp for play in view.state.plays)
    if card and does(card, EffectKind.HEAL):
        return view.wounds[target] + (is_gasping and target == view.seat)
    if card and is_gasping and does(card, EffectKind.DAMAGE, EffectKind.WOUND, *HOSTILE):
        return -1 if target == view.seat else 1 + (target == killer(view))
    return 0


def harshness(view: View, outcome: Outcome) -> int:
    """What an outcome would really cost the table. A wound counts double."""
    return sum(
        2 * harm.wounds + harm.back + harm.lose + (harm.affliction != NO_FACE)
        for harm in outcome_harms(view.state, outcome).values()
    )


def idle(view: View, decision: Decision, card: Card) -> str:
    """Why this card would do nothing as the next of the play, if so."""
    if decision.kind not in (DecisionKind.PLAY, DecisionKind.LAST_GASP):
        return ""
    return why_idle(view, card, decision.chosen, decision.kind == DecisionKind.LAST_GASP) or ""


def does(card: Card, *kinds: str) -> bool:
    return any(effect.do in kinds for effect in card.effects if not effect.when)


def usefulness(view: View, decision: Decision, card: Card) -> int:
    """How well a card suits the moment. It ignores the role, which a glance must not give away."""
    if decision.kind == DecisionKind.LAST_GASP:
        wanted = {other.needs for other in view.hand if does(other, EffectKind.FAVOUR)}
        strikes_back = does(card, EffectKind.FAVOUR) or not wanted.isdisjoint(card.tags)
        if does(card, EffectKind.HEAL):
            return 3
        return 2 if strikes_back else int(does(card, EffectKind.DAMAGE))
    if decision.kind != DecisionKind.PLAY:
        return -does(card, EffectKind.FAVOUR)  # the one card that nobody should lose by accident
    event = view.event or view.stated_event
    if event and {card.suit, *card.tags}.intersection(event.averted_by):
        return 3
    if does(card, EffectKind.DAMAGE):
        return 2 if event is None or event.strength else -1
    if does(card, *HOSTILE):
        return -1
    return int(does(card, *_HELPFUL))


def peril(view: View, option: Option, names: Names) -> str:
    """A warning: whom an answer would bring to a last gasp, or that a blow would hit nothing."""
    if option.kind == OptionKind.EVENT and view.state.event == NO_CARD:
        return _("There is no event to fight just now.")
    downed = downed_by(view.state, option.outcome) if option.outcome else []
    if option.kind == OptionKind.FORWARD and step_downs(view.state):
        downed = [view.active]
    words = _("{name} goes down, and may die.")
    return " ".join(words.format(name=sanitize(names[seat])) for seat in downed)


def _of_road(words: str, road: Card | None) -> str:
    return words.format(road=card_name(road), text=card_text(road)) if road else ""


def explain(view: View, decision: Decision, option: Option) -> str:
    """A sentence about one answer. Empty if its label says it all."""
    if option.card:
        return card_text(option.card)
    match decision.kind, option.kind:
        case DecisionKind.MOVE | DecisionKind.SPEND, OptionKind.FORWARD:
            road = view.roads[view.pawns[view.active] + 1]
            return _of_road(_("Ahead is {road}. {text}"), road)
        case DecisionKind.MOVE, OptionKind.STAY:
            road = view.roads[view.pawns[view.active]]
            return _of_road(_("This is {road}. {text}"), road)
        case _, OptionKind.PLAY:
            return _("Any number of cards of one suit, in the order that you pick them.")
        case _, OptionKind.DISCARD:
            return _("Up to two cards, face down. You draw back to seven as the turn ends.")
        case _, OptionKind.CONSERVE:
            return _("One card, face up. Four of them buy a step or mend a wound.")
        case _, OptionKind.HANG_UP:
            return _("Anyone may hang up. It shows nothing, and the card is spent.")
        case _, OptionKind.CALL:
            return _("If they are a witness, you lose. Guilty or not, they can strike back.")
        case DecisionKind.TARGET, OptionKind.EVENT if view.event and not view.event.strength:
            return _("A mishap cannot be fought.")
        case DecisionKind.TARGET, _ if decision.card:
            return f"{card_name(decision.card)}: {card_text(decision.card)}"
        case DecisionKind.OUTCOME, _ if view.event_is_unseen:
            return _("The others learn only the outcome, not the card or your other choices.")
    return ""

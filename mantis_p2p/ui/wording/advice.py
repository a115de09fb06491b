"""What a player needs to know to answer a decision, without the rulebook."""

from gettext import gettext as _
from itertools import permutations

from mantis_p2p.rules import NONE, SUITS, Card, Decision, Option, View
from mantis_p2p.rules.state import MOST_WOUNDS
from mantis_p2p.ui.wording.previews import why_idle
from mantis_p2p.ui.wording.terms import Names, card_name, card_text

_MOST_TO_ORDER = 5
"""Cards of one suit whose every order is tried. More are taken in the order of the hand."""


def best_damage(view: View) -> int:
    """The most that one play from this hand could do to the event."""

    def damage(cards: tuple[Card, ...]) -> int:
        aimed = (f for f in view.forecast(cards) if f.card.aim in ("foe", "event"))
        return sum(forecast.amounts.get("damage", 0) for forecast in aimed)

    suits = [tuple(card for card in view.hand if card.suit == suit) for suit in SUITS]
    return max(
        damage(order)
        for cards in suits
        for order in (set(permutations(cards)) if len(cards) <= _MOST_TO_ORDER else [cards])
    )


def strength(view: View) -> str:
    return _("Your best play could do {n} damage to the event.").format(n=best_damage(view))


def idle(view: View, decision: Decision, card: Card) -> str:
    """Why this card would do nothing as the next of the play, if so."""
    if decision.kind not in ("play", "last_gasp"):
        return ""
    return why_idle(view, card, decision.chosen, decision.kind == "last_gasp") or ""


def does(card: Card, *kinds: str) -> bool:
    return any(effect.do in kinds for effect in card.effects if not effect.when)


def usefulness(view: View, decision: Decision, card: Card) -> int:
    """How well a card suits the moment. It ignores the role, which a glance must not give away."""
    if decision.kind == "last_gasp":
        wanted = {other.needs for other in view.hand if does(other, "favour")}
        strikes_back = does(card, "favour") or not wanted.isdisjoint(card.tags)
        return 3 if does(card, "heal") else 2 if strikes_back else int(does(card, "damage"))
    if decision.kind != "play":
        return -does(card, "favour")  # the one card that nobody should lose by accident
    event = view.event or view.stated_event
    if event and {card.suit, *card.tags}.intersection(event.averted_by):
        return 3
    if does(card, "damage"):
        return 2 if event is None or event.strength else -1
    if does(card, "disarm", "afflict", "provoke", "drain", "favour"):
        return -1
    return int(does(card, "heal", "cover", "slip", "forward", "call"))


def peril(view: View, option: Option, names: Names) -> str:
    """A warning: whom an outcome could bring to a last gasp, or that a blow would hit nothing."""
    if option.kind == "event" and view.state.event == NONE:
        return _("There is no event to fight just now.")
    if option.outcome is None:
        return ""
    state, sentences = view.state, []
    for seat, n in ((view.active, option.outcome.active), (view.partner, option.outcome.partner)):
        taker = seat if state.guards[seat] == NONE else state.guards[seat]
        through = n - state.trait(taker, "shelter") - state.cover[taker]
        if n and seat not in state.slipped and view.wounds[taker] + through >= MOST_WOUNDS:
            words = _("{name} goes down, and may die.")
            sentences.append(words.format(name=names[taker]))
    return " ".join(dict.fromkeys(sentences))


def _of_road(words: str, road: Card | None) -> str:
    return words.format(road=card_name(road), text=card_text(road)) if road else ""


def explain(view: View, decision: Decision, option: Option) -> str:
    """A sentence about one answer. Empty if its label says it all."""
    if option.card:
        return card_text(option.card)
    match decision.kind, option.kind:
        case "move" | "spend", "forward":
            road = view.roads[view.pawns[view.active] + 1]
            return _of_road(_("Ahead is {road}. {text}"), road)
        case "move", "stay":
            road = view.roads[view.pawns[view.active]]
            return _of_road(_("This is {road}. {text}"), road)
        case _, "play":
            return _("Any number of cards of one suit, in the order that you pick them.")
        case _, "discard":
            return _("Up to two cards, face down. You draw back to seven as the turn ends.")
        case _, "conserve":
            return _("One card, face up. Four of them buy a step or mend a wound.")
        case _, "hang_up":
            return _("Anyone may hang up. It shows nothing, and the card is spent.")
        case _, "call":
            return _("If they are a witness, you lose. Guilty or not, they can strike back.")
        case "target", "event" if view.event and not view.event.strength:
            return _("A mishap cannot be fought.")
        case "target", _ if decision.card:
            return f"{card_name(decision.card)}: {card_text(decision.card)}"
        case "outcome", _ if view.event_is_unseen:
            return _("The others learn only the outcome, not the card or your other choices.")
    return ""

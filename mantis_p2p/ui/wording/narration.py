"""What has happened, one sentence for each `Happening`."""

from collections.abc import Callable
from gettext import gettext as _
from gettext import ngettext
from itertools import dropwhile

from mantis_p2p.rules import NONE, Happening, Outcome, View, events
from mantis_p2p.rules.state import FATAL_GASP
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.wording.terms import (
    Names,
    card_name,
    card_names,
    ending,
    event_title,
    outcome_words,
)

_CONSEQUENCES = ("wound", "afflict", "back")


def tell(view: View, happening: Happening, names: Names) -> str | None:
    """One of `view.happenings`, with whatever that view knows of its face-down cards.

    None if there is nothing to tell. Sealed cards arrive a moment after the happening that names
    them, so a later view may tell more.
    """
    if happening.kind in _CONSEQUENCES and _was_announced(view, happening):
        return None
    known = [card for card in map(view.face, happening.cards) if card]
    if len(known) < len(happening.cards):
        known = []
    card = view.pack.cards[happening.face] if happening.face != NONE else None
    fields: dict[str, object] = {
        "name": sanitize(names[happening.seat]) if happening.seat != NONE else "",
        "other": sanitize(names[happening.other]) if happening.other != NONE else "",
        "card": card_name(card) if card else "",
        "cards": card_names(known),
        "n": happening.amount,
    }
    if happening.kind in ("event", "brief", "peek_event", "peek_next") and (card or known):
        fields["event"] = event_title(card or known[0])
    elif happening.kind == "outcome":
        active, partner = names[happening.seat], names[happening.other]
        fields["outcome"] = outcome_words(view.pack, _outcome(view, happening), active, partner)
    elif happening.kind == "end" and view.outcome:
        return ending(view.outcome)
    for part in _PARTS:
        if sentence := part(happening, bool(known)):
            return sentence.format_map(fields)
    return None


def _was_announced(view: View, happening: Happening) -> bool:
    """Whether this only repeats the event's outcome, which nothing softened or made worse."""
    earlier = dropwhile(lambda each: each is not happening, reversed(view.happenings))
    told = next((each for each in earlier if each.kind not in _CONSEQUENCES), None)
    if told is None or told.kind != "outcome":
        return False
    outcome = _outcome(view, told)
    if happening.kind == "wound":
        wounds = outcome.active if happening.seat == told.seat else outcome.partner
        return (happening.face, happening.amount) == (told.face, wounds)
    return happening.kind == "afflict" or happening.amount == outcome.back


def _outcome(view: View, happening: Happening) -> Outcome:
    then = view.state.copy()
    earlier = view.happenings[: view.happenings.index(happening)] if then.mob else ()
    then.mob = sum(each.kind == "mob" for each in earlier)
    return events.with_mob(then, happening.amount)


def _the_road(happening: Happening, known: bool) -> str | None:
    n = happening.amount
    match happening.kind:
        case "character":
            return _("{name} is {card}.")
        case "turn":
            return _("Turn {n}: {name} leads, and {other} is the partner.")
        case "forward":
            return ngettext("{name} moves {n} road on.", "{name} moves {n} roads on.", n)
        case "back":
            return ngettext("{name} falls back {n} road.", "{name} falls back {n} roads.", n)
        case "stay":
            return _("{name} stays put.")
        case "road":
            return _("Out of the dark ahead: {card}.")
        case "spend":
            return _("{name} spends the conserved energy.")
        case "escape":
            return _("Everyone stands under the precinct lamp.")
    return None


def _the_event(happening: Happening, known: bool) -> str | None:
    n, seen = happening.amount, happening.face != NONE
    match happening.kind:
        case "mob":
            return _("The mob closes in. Threats and harmful outcomes are now {n} worse.")
        case "event" if seen:
            return _("{name} draws an event: {event}.")
        case "event" if known:
            return _("{name} draws an Unseen event. In secret, it is {event}.")
        case "event":
            return _("{name} draws an Unseen event, and shows nobody.")
        case "brief" if seen and n != NONE:
            return _("{name} says it is {event}, and promises {n} damage.")
        case "brief" if seen:
            return _("{name} says it is {event}.")
        case "brief" | "promise":
            return _("{name} says nothing.") if n == NONE else _("{name} promises {n} damage.")
        case "averted" if known:
            return _("{cards} is averted.")
        case "averted":
            return _("The Unseen event is averted, and goes face down.")
        case "outcome" if known:
            return _("{cards} runs its course: {outcome}.")
        case "outcome":
            return _("{name} announces the Unseen event's outcome: {outcome}.")
        case "untouched":
            return _("{name} has slipped away, and is untouched.")
    return None


def _the_hand(happening: Happening, known: bool) -> str | None:
    n = happening.amount
    match happening.kind:
        case "play":
            return ngettext("{name} lays down {n} card.", "{name} lays down {n} cards.", n)
        case "discard" if known:
            return _("{name} discards: {cards}.")
        case "discard":
            return ngettext("{name} discards {n} card.", "{name} discards {n} cards.", n)
        case "conserve":
            return _("{name} puts {card} into the conserved energy.")
        case "no_room":
            return _("The conserved energy is full, so {name} keeps the card.")
        case "nothing":
            return _("{name} does nothing.")
        case "draw" if known:
            return _("{name} draws: {cards}.")
        case "draw":
            return ngettext("{name} draws {n} card.", "{name} draws {n} cards.", n)
        case "take":
            return _("{name} takes {card} from the conserved energy.")
        case "reshuffle_actions":
            return _("The action discards are shuffled into a new deck.")
        case "reshuffle_events":
            return _("The old events are shuffled into a new deck.")
        case "reshuffle_allies":
            return _("The allies are shuffled into a new deck.")
    return None


def _the_cards(happening: Happening, known: bool) -> str | None:
    match happening.kind:
        case "card":
            return _("{name} plays {card}.")
        case "need_not_met":
            return _("{name} plays {card}, but lacks what it needs. Nothing happens.")
        case "out_of_reach":
            return _("{card} has nobody in reach.")
        case "aim" if happening.other not in (NONE, happening.seat):
            return _("{name} picks a target: {other}.")
        case "damage":
            return _("{card} does {n} damage to the event.")
        case "gear":
            return _("{name} keeps {card} in play.")
        case "disarm":
            return _("{name} loses {card}.")
        case "provoke":
            return _("{name} tips off the mob: this turn's threat is {n} stronger.")
        case "drain" if happening.amount:
            return _("{name} throws away the conserved energy.")
        case "ally":
            return _("{name} dials, and {card} answers.")
        case "hang_up":
            return _("{name} lifts the receiver, and hangs up.")
        case "favour":
            return _("{name} calls in the Favour. {other} will not see the morning.")
    return None


def _the_secrets(happening: Happening, known: bool) -> str | None:
    match happening.kind:
        case "peek_event" if known:
            return _("{name} steals a look at the Unseen event: {event}.")
        case "peek_event":
            return _("{name} steals a look at the Unseen event.")
        case "peek_next" if known:
            return _("{name} looks at the next event: {event}.")
        case "peek_next":
            return _("{name} looks at the next event.")
        case "peek_hand" if known:
            return _("{name} glimpses a card that {other} holds: {cards}.")
        case "peek_hand":
            return _("{name} glimpses a card that {other} holds.")
        case "steal" if known:
            return _("{other} lifts a card that {name} holds: {cards}.")
        case "steal":
            return _("{other} lifts a card that {name} holds.")
        case "give" if known:
            return _("{name} hands a card back: {cards}.")
        case "give":
            return _("{name} hands a card back.")
    return None


def _the_body(happening: Happening, known: bool) -> str | None:
    n = happening.amount
    match happening.kind:
        case "wound" if happening.face != NONE:
            return ngettext(
                "{name} takes {n} wound ({card}).", "{name} takes {n} wounds ({card}).", n
            )
        case "wound":
            return ngettext("{name} takes {n} wound.", "{name} takes {n} wounds.", n)
        case "softened":
            return ngettext("{name} is spared {n} wound.", "{name} is spared {n} wounds.", n)
        case "heal" if n:
            return ngettext("{name} mends {n} wound.", "{name} mends {n} wounds.", n)
        case "heal":
            return _("{name} is none the better for it.")
        case "afflict":
            return _("{name} is now {card}.")
        case "cure":
            return _("{name} is no longer {card}.")
        case "cover":
            return _("{name} gains {n} cover.")
        case "guard":
            return _("{name} steps in front, and {other} is shielded this turn.")
        case "intercept":
            return _("{name} takes the blow, and {other} does not.")
        case "slip":
            return _("{name} slips into the shadows.")
        case "last_gasp" if n >= FATAL_GASP:
            return _("{name} goes down once too often. This last gasp can only strike back.")
        case "last_gasp":
            return _("{name} goes down, and takes a last gasp.")
        case "survive":
            return _("{name} gets up again.")
        case "death":
            return _("{name} is dead.")
    return None


_PARTS: tuple[Callable[[Happening, bool], str | None], ...] = (
    _the_road, _the_event, _the_hand, _the_cards, _the_secrets, _the_body,
)  # fmt: skip

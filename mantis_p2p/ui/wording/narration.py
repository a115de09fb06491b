"""What has happened, one sentence for each `Happening`. An effect's own are in its entry."""

from collections.abc import Callable
from gettext import gettext as _
from gettext import ngettext
from itertools import dropwhile

from mantis_p2p.rules import (
    NO_FACE,
    NO_PROMISE,
    NO_SEAT,
    Happening,
    HappeningKind,
    Outcome,
    View,
    effects,
    events,
)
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

_CONSEQUENCES = (HappeningKind.WOUND, HappeningKind.AFFLICT, HappeningKind.BACK)


def tell(view: View, happening: Happening, names: Names) -> str | None:
    """One of `view.happenings`, with whatever that view knows of its face-down cards.

    None if there is nothing to tell. Sealed cards arrive a moment after the happening that names
    them, so a later view may tell more.
    """
    if happening.kind in _CONSEQUENCES and _was_announced(view, happening):
        return None
    if happening.kind == HappeningKind.PROMISE and _had_nothing_to_promise(view, happening):
        return None
    known = [card for card in map(view.face, happening.cards) if card]
    if len(known) < len(happening.cards):
        known = []
    card = view.pack.cards[happening.face] if happening.face != NO_FACE else None
    fields: dict[str, object] = {
        "name": sanitize(names[happening.seat]) if happening.seat != NO_SEAT else "",
        "other": sanitize(names[happening.other]) if happening.other != NO_SEAT else "",
        "card": card_name(card) if card else "",
        "cards": card_names(known),
        "n": happening.amount,
    }
    if about := card or next(iter(known), None):
        fields["event"] = event_title(about)
    if happening.kind == HappeningKind.OUTCOME:
        fields["outcome"] = announced(view, happening, names)
    elif happening.kind == HappeningKind.END and view.outcome:
        return ending(view.outcome)
    for part in _PARTS:
        if sentence := part(happening, bool(known)):
            return sentence.format_map(fields)
    return None


def _had_nothing_to_promise(view: View, promise: Happening) -> bool:
    """Silence about a mishap, which a person is not even asked for."""
    earlier = dropwhile(lambda each: each is not promise, reversed(view.happenings))
    brief = next((each for each in earlier if each.kind == HappeningKind.BRIEF), None)
    is_mishap = brief and brief.face != NO_FACE and not view.pack.cards[brief.face].strength
    return bool(is_mishap) and promise.amount == NO_PROMISE


def announced(view: View, outcome: Happening, names: Names) -> str:
    """An event's outcome, as clauses with no full stop."""
    active, partner = names[outcome.seat], names[outcome.other]
    return outcome_words(view.pack, _outcome(view, outcome), active, partner)


def _was_announced(view: View, happening: Happening) -> bool:
    """Whether this only repeats the event's outcome, which nothing softened or made worse."""
    earlier = dropwhile(lambda each: each is not happening, reversed(view.happenings))
    told = next((each for each in earlier if each.kind not in _CONSEQUENCES), None)
    if told is None or told.kind != HappeningKind.OUTCOME:
        return False
    outcome = _outcome(view, told)
    if happening.kind == HappeningKind.WOUND:
        wounds = outcome.active if happening.seat == told.seat else outcome.partner
        return (happening.face, happening.amount) == (told.face, wounds)
    return happening.kind == HappeningKind.AFFLICT or happening.amount == outcome.back


def _outcome(view: View, happening: Happening) -> Outcome:
    """As it was announced, with the mob of that turn."""
    earlier = view.happenings[: view.happenings.index(happening)] if view.state.mob else ()
    mob = max((each.amount for each in earlier if each.kind == HappeningKind.MOB), default=0)
    return events.worsened(view.pack.outcomes[happening.amount], mob)


def _the_road(happening: Happening, known: bool) -> str | None:
    n = happening.amount
    match happening.kind:
        case HappeningKind.CHARACTER:
            return _("{name} is {card}.")
        case HappeningKind.TURN:
            return _("Turn {n}: {name} is active, and {other} is the partner.")
        case HappeningKind.FORWARD:
            return ngettext("{name} moves {n} road on.", "{name} moves {n} roads on.", n)
        case HappeningKind.BACK:
            return ngettext("{name} falls back {n} road.", "{name} falls back {n} roads.", n)
        case HappeningKind.STAY:
            return _("{name} stays put.")
        case HappeningKind.ROAD:
            return _("Out of the dark ahead: {card}.")
        case HappeningKind.SPEND:
            return _("{name} spends the conserved energy.")
        case HappeningKind.ESCAPE:
            return _("Everyone stands under the precinct lamp.")
    return None


def _the_event(happening: Happening, known: bool) -> str | None:
    n, seen = happening.amount, happening.face != NO_FACE
    match happening.kind:
        case HappeningKind.MOB:
            return _("The mob closes in. Threats and harmful outcomes are now {n} worse.")
        case HappeningKind.EVENT if seen:
            return _("{name} draws an event: {event}.")
        case HappeningKind.EVENT if known:
            return _("{name} draws an Unseen event. In secret, it is {event}.")
        case HappeningKind.EVENT:
            return _("{name} draws an Unseen event, and shows nobody.")
        case HappeningKind.BRIEF if seen and n != NO_PROMISE:
            return _("{name} says it is {event}, and promises {n} damage.")
        case HappeningKind.BRIEF if seen:
            return _("{name} says it is {event}.")
        case HappeningKind.BRIEF | HappeningKind.PROMISE if n == NO_PROMISE:
            return _("{name} says nothing.")
        case HappeningKind.BRIEF | HappeningKind.PROMISE:
            return _("{name} promises {n} damage.")
        case HappeningKind.AVERTED if known:
            return _("{cards} is averted.")
        case HappeningKind.AVERTED:
            return _("The Unseen event is averted, and goes face down.")
        case HappeningKind.OUTCOME if known:
            return _("{cards} runs its course: {outcome}.")
        case HappeningKind.OUTCOME:
            return _("{name} announces the Unseen event's outcome: {outcome}.")
        case HappeningKind.UNTOUCHED:
            return _("{name} has slipped away, and is untouched.")
    return None


def _the_hand(happening: Happening, known: bool) -> str | None:
    n = happening.amount
    match happening.kind:
        case HappeningKind.PLAY:
            return ngettext("{name} lays down {n} card.", "{name} lays down {n} cards.", n)
        case HappeningKind.DISCARD if known:
            return _("{name} discards: {cards}.")
        case HappeningKind.DISCARD:
            return ngettext("{name} discards {n} card.", "{name} discards {n} cards.", n)
        case HappeningKind.CONSERVE:
            return _("{name} puts {card} into the conserved energy.")
        case HappeningKind.NO_ROOM:
            return _("The conserved energy is full, so {name} keeps the card.")
        case HappeningKind.NOTHING:
            return _("{name} does nothing.")
        case HappeningKind.DRAW if known:
            return _("{name} draws: {cards}.")
        case HappeningKind.DRAW:
            return ngettext("{name} draws {n} card.", "{name} draws {n} cards.", n)
        case HappeningKind.TAKE:
            return _("{name} takes {card} from the conserved energy.")
        case HappeningKind.RESHUFFLE_ACTIONS:
            return _("The action discards are shuffled into a new deck.")
        case HappeningKind.RESHUFFLE_EVENTS:
            return _("The old events are shuffled into a new deck.")
        case HappeningKind.RESHUFFLE_ALLIES:
            return _("The allies are shuffled into a new deck.")
    return None


def _the_cards(happening: Happening, known: bool) -> str | None:
    match happening.kind:
        case HappeningKind.CARD:
            return _("{name} plays {card}.")
        case HappeningKind.NEED_NOT_MET:
            return _("{name} plays {card}, but lacks what it needs. Nothing happens.")
        case HappeningKind.OUT_OF_REACH:
            return _("{card} has nobody in reach.")
        case HappeningKind.AIM if happening.other not in (effects.EVENT, happening.seat):
            return _("{name} picks a target: {other}.")
        case HappeningKind.GEAR:
            return _("{name} keeps {card} in play.")
        case HappeningKind.ANSWER:
            return _("{name} answers with {card}, and the card that {other} plays is stopped.")
        case HappeningKind.WEAR_OFF:
            return _("{name} has {card} no longer: its time is up.")
    return None


def _the_players(happening: Happening, known: bool) -> str | None:
    n = happening.amount
    match happening.kind:
        case HappeningKind.WOUND if happening.face != NO_FACE:
            return ngettext(
                "{name} takes {n} wound ({card}).", "{name} takes {n} wounds ({card}).", n
            )
        case HappeningKind.WOUND:
            return ngettext("{name} takes {n} wound.", "{name} takes {n} wounds.", n)
        case HappeningKind.SOFTENED:
            return ngettext("{name} is spared {n} wound.", "{name} is spared {n} wounds.", n)
        case HappeningKind.HEAL if n:
            return ngettext("{name} mends {n} wound.", "{name} mends {n} wounds.", n)
        case HappeningKind.HEAL:
            return _("{name} is none the better for it.")
        case HappeningKind.AFFLICT:
            return _("{name} is now {card}.")
        case HappeningKind.INTERCEPT:
            return _("{name} takes the blow, and {other} does not.")
        case HappeningKind.LAST_GASP if n >= FATAL_GASP:
            return _("{name} goes down once too often. This last gasp can only strike back.")
        case HappeningKind.LAST_GASP:
            return _("{name} goes down, and takes a last gasp.")
        case HappeningKind.SURVIVE:
            return _("{name} gets up again.")
        case HappeningKind.DEATH:
            return _("{name} is dead.")
    return None


_PARTS: tuple[Callable[[Happening, bool], str | None], ...] = (
    _the_road, _the_event, _the_hand, _the_cards, _the_players, effects.sentence_for,
)  # fmt: skip

"""What a play would do, in words, while it is still being built. The engine works it out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from gettext import gettext as _
from gettext import ngettext

from mantis_p2p.rules import NO_SEAT, Card, EffectKind, HappeningKind, View, events
from mantis_p2p.rules.effects import EFFECTS, EVENT
from mantis_p2p.rules.forecast import Trial
from mantis_p2p.rules.state import MOST_WOUNDS
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.wording.terms import card_name


def preview(view: View, cards: Sequence[Card], last_gasp: bool = False) -> str:
    """Such as "4 damage of the 5 needed; heals 1". Empty while there is no card."""
    start = view.trial(last_gasp)
    trial = start.after_all(cards)
    event = None if last_gasp else view.event or view.stated_event
    clauses = [*_on_the_event(view, trial, event), *_effects(trial), *_cards(start, trial)]
    clauses += _dangers(view, trial, last_gasp)
    if trial.met_a_hidden_card and len(cards) > 1:
        clauses.append(_("a face-down card may change this"))
    return "; ".join(clauses)


def _on_the_event(view: View, trial: Trial, event: Card | None) -> Iterator[str]:
    blows = [a.amount for a in trial.acts if (a.do, a.target) == (EffectKind.DAMAGE, EVENT)]
    if blows:
        yield _damage(view, trial, event, sum(blows))
    if event and not event.strength and trial.forecasts and _averts(trial, event):
        yield _("averts the event") if view.event else _("averts it, if the briefing is true")


def _damage(view: View, trial: Trial, event: Card | None, n: int) -> str:
    # A play can change the threat too, as by leaving an ambush.
    unfought = trial.state.copy()
    unfought.aimed = view.state.aimed
    needed = events.damage_needed(unfought, event) if event else None
    if needed is None:
        mishap = event and view.event
        words = _("{n} damage, but a mishap cannot be fought") if mishap else _("{n} damage")
    elif view.event:
        words = _("{n} damage of the {needed} needed")
    else:
        words = _("{n} damage of the {needed} needed, if the briefing is true")
    return words.format(n=n, needed=needed)


def _averts(trial: Trial, event: Card) -> bool:
    return events.AVERTED in events.legal_outcomes(trial.state, event)


def _effects(trial: Trial) -> Iterator[str]:
    totals: Counter[tuple[str, bool]] = Counter()
    for act in trial.acts:
        if (act.do, act.target) != (EffectKind.DAMAGE, EVENT):
            totals[act.do, act.target == EVENT and EFFECTS[act.do].on_a_player] += act.amount
    for (do, lost_on_the_event), n in totals.items():
        clause = EFFECTS[do].clause(n).format(n=n)
        if lost_on_the_event:
            clause = _("{effect}, if aimed at a player").format(effect=clause)
        yield clause


def _cards(start: Trial, trial: Trial) -> Iterator[str]:
    cards = [forecast.card for forecast in trial.forecasts]
    for at, (card, idle, _amounts) in enumerate(trial.forecasts):
        if not idle:
            words = _("{card} stays in play") if card.stays else ""
        elif start.after_all(cards[:at]).met_a_hidden_card:
            words = _("{card} may do nothing")
        elif _could_work(start, cards[:at], card):
            words = _("{card} does nothing, unless an earlier card is aimed elsewhere")
        else:
            words = _("{card} does nothing")
        if words:
            yield words.format(card=card_name(card))


def _could_work(start: Trial, earlier: Sequence[Card], card: Card) -> bool:
    """Whether some choice of targets for the earlier cards might let this one work."""
    return any(
        trial.met_a_hidden_card or not trial.after(card).forecasts[-1].idle
        for trial in start.alternatives(earlier)
    )


def _dangers(view: View, trial: Trial, last_gasp: bool) -> Iterator[str]:
    wounds = [each for each in trial.happenings if each.kind == HappeningKind.WOUND]
    if n := sum(each.amount for each in wounds if each.other == NO_SEAT):
        yield ngettext("{n} wound from the road", "{n} wounds from the road", n).format(n=n)
    for told in trial.happenings:
        if told.kind == HappeningKind.ANSWER:
            yield _("{card} answers it").format(card=card_name(view.pack.cards[told.face]))
    if not last_gasp and view.seat is not None and trial.state.wounds[view.seat] == MOST_WOUNDS:
        yield _("may bring you to a last gasp")


def why_idle(
    view: View, card: Card, after: Sequence[Card] = (), last_gasp: bool = False
) -> str | None:
    """Why a card would do nothing if it were played `after` those. None if it does something."""
    before = view.trial(last_gasp).after_all(after)
    why = _why_idle(view, before, card)
    if why and before.met_a_hidden_card:
        return f"{why} {_('A face-down card may change that.')}"
    if why and after:
        others = view.trial(last_gasp).alternatives(after)
        if any(other.met_a_hidden_card or not _why_idle(view, other, card) for other in others):
            return f"{why} {_('Aiming an earlier card elsewhere may change that.')}"
    return why or None


def _why_idle(view: View, before: Trial, card: Card) -> str:
    trial = before.after(card)
    idle = trial.forecasts[-1].idle
    if idle == "need":
        first = _opener(view, before, card)
        hint = _("Play {card} first.").format(card=card_name(first)) if first else ""
        return f"{_lacking(card.needs, moved=before.state.pawns != view.pawns)} {hint}".rstrip()
    mishap = view.event if view.event and not view.event.strength else None
    if mishap and _averts(trial, mishap) and not _averts(before, mishap):
        return ""
    if idle == "reach":
        return _("Nobody is in reach.")
    if not card.stays and before.misses_its_bounds(card):
        return _("Nobody in reach has the wounds, or is on the road, that it needs.")
    return "" if card.stays else before.why_wasted(card, view.event)


def _opener(view: View, before: Trial, card: Card) -> Card | None:
    """Another card of the hand that would meet this one's need, in the same play."""
    for other in view.hand:
        if other.suit == card.suit and card.needs in other.tags:
            forecast = before.after_all([other, card]).forecasts[-1]
            if forecast.idle != "need":
                return other
    return None


def _lacking(need: str, moved: bool) -> str:
    match need:
        case "gun":
            return _("It needs a gun, and you have none.")
        case "telephone" if moved:
            return _("It needs a telephone, and you have none once you have moved.")
        case "telephone":
            return _("It needs a telephone, and you have none here.")
        case "private line":
            return _("It needs a private line, and you have none here.")
        case "tram" if moved:
            return _("It needs a tram stop, and there is none once you have moved.")
        case "tram":
            return _("It needs a tram stop, and there is none here.")
    return _("It needs “{need}”, which you lack.").format(need=sanitize(need))

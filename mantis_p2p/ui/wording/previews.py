"""What a play would do, in words, while it is still being built."""

from collections.abc import Sequence
from gettext import gettext as _
from gettext import ngettext

from mantis_p2p.rules import NONE, Card, Forecast, View, effects
from mantis_p2p.rules.state import END_OF_THE_ROAD
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.wording.terms import card_name


def preview(view: View, cards: Sequence[Card], last_gasp: bool = False) -> str:
    """Such as "4 damage of the 5 needed; heals 1". Empty while there is no card."""
    forecasts = view.forecast(cards, last_gasp)
    totals: dict[str, int] = {}
    for forecast in forecasts:
        for effect, amount in forecast.amounts.items():
            totals[effect] = totals.get(effect, 0) + amount
    clauses = [_damage(view, totals["damage"], last_gasp)] if "damage" in totals else []
    words = {word for f in forecasts if f.idle != "need" for word in (f.card.suit, *f.card.tags)}
    event = None if last_gasp else view.event or view.stated_event
    if event and words.intersection(event.averted_by):
        sure = view.event is not None
        clauses.append(_("averts the event") if sure else _("averts it, if the briefing is true"))
    clauses += [_effect(do, amount) for do, amount in totals.items() if do != "damage"]
    for forecast in forecasts:
        if forecast.idle:
            clauses.append(_("{card} does nothing").format(card=card_name(forecast.card)))
        elif forecast.card.stays:
            clauses.append(_("{card} stays in play").format(card=card_name(forecast.card)))
    return "; ".join(clauses)


def why_idle(
    view: View, card: Card, after: Sequence[Card] = (), last_gasp: bool = False
) -> str | None:
    """Why a card would do nothing if it were played `after` those. None if it does something."""
    forecast = view.forecast([*after, card], last_gasp)[-1]
    if forecast.idle == "need":
        first = _opener(view, card, after, last_gasp)
        hint = _("Play {card} first.").format(card=card_name(first)) if first else ""
        return f"{_lacking(card.needs)} {hint}".rstrip()
    if view.event and {card.suit, *card.tags}.intersection(view.event.averted_by):
        return None
    if forecast.idle == "reach":
        return _("Nobody is in reach.")
    if card.stays or view.seat is None:
        return None
    targets = effects.targets(view.state, view.seat, card, last_gasp)
    reasons = [_wasted(view, do, forecast, targets) for do in forecast.amounts]
    return reasons[0] if reasons and all(reasons) else None


def _opener(view: View, card: Card, after: Sequence[Card], last_gasp: bool) -> Card | None:
    """Another card of the hand that would meet this one's need, in the same play."""
    for other in view.hand:
        if other.suit == card.suit and card.needs in other.tags:
            forecast = view.forecast([*after, other, card], last_gasp)[-1]
            if forecast.idle != "need":
                return other
    return None


def _lacking(need: str) -> str:
    return {
        "telephone": _("It needs a telephone, and you have none here."),
        "gun": _("It needs a gun, and you have none."),
        "tram": _("It needs a tram stop, and there is none here."),
    }.get(need) or _("It needs “{need}”, which you lack.").format(need=sanitize(need))


def _wasted(view: View, effect: str, forecast: Forecast, targets: tuple[int, ...]) -> str | None:
    players = [seat for seat in targets if seat != NONE]
    match effect:
        case "damage" if not forecast.amounts[effect]:
            return _("You are too weak to do damage with it.")
        case "damage" if not players and view.event and not view.event.strength:
            return _("A mishap cannot be fought.")
        case "heal" if players and not any(view.wounds[seat] for seat in players):
            return _("Nobody in reach is wounded.")
        case "cure" if players and not _carried(view, players, gear=False):
            return _("Nobody in reach has an affliction.")
        case "disarm" if players and not _carried(view, players, gear=True):
            return _("Nobody in reach has any gear.")
        case "forward" if players and all(view.pawns[s] == END_OF_THE_ROAD for s in players):
            return _("There is no road beyond the End of the Road.")
        case "drain" if not view.conserved_energy:
            return _("The conserved energy is empty.")
        case "provoke" if view.event and not view.event.strength:
            return _("A mishap cannot be made stronger.")
        case "peek_event" if view.event or not view.event_is_unseen:
            return _("You already know the event.")
    return None


def _carried(view: View, seats: list[int], gear: bool) -> bool:
    return any((held.card != NONE) == gear for s in seats for held in view.state.conditions[s])


def _damage(view: View, n: int, last_gasp: bool) -> str:
    event = None if last_gasp else view.event or view.stated_event
    needed = view.damage_needed(event) if event else None
    if needed is None:
        mishap = view.event and not last_gasp
        words = _("{n} damage, but a mishap cannot be fought") if mishap else _("{n} damage")
    elif view.event:
        words = _("{n} damage of the {needed} needed")
    else:
        words = _("{n} damage of the {needed} needed, if the briefing is true")
    return words.format(n=n, needed=needed)


def _effect(effect: str, n: int) -> str:
    return {
        "wound": ngettext("{n} wound", "{n} wounds", n),
        "heal": _("heals {n}"),
        "afflict": _("afflicts"),
        "cure": _("cures afflictions"),
        "disarm": _("strips gear"),
        "cover": _("{n} cover"),
        "guard": _("shields another player"),
        "slip": _("slips away"),
        "forward": ngettext("{n} road on", "{n} roads on", n),
        "back": ngettext("{n} road back", "{n} roads back", n),
        "lose": ngettext("costs its target {n} card", "costs its target {n} cards", n),
        "peek_hand": _("looks at a card of a hand"),
        "trade": _("trades a card"),
        "provoke": _("makes the threat {n} stronger"),
        "drain": _("discards the conserved energy"),
        "peek_event": _("looks at the event"),
        "peek_next": _("looks at the next event"),
        "call": _("calls an ally"),
        "favour": _("opens the line for the Favour"),
    }[effect].format(n=n)

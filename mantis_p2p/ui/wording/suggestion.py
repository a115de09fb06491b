"""The play that one key makes. Like the cursor, it is the same for either role."""

from collections.abc import Sequence

from mantis_p2p.rules import NO_PROMISE, Card, EffectKind, View
from mantis_p2p.rules.forecast import fewest_for
from mantis_p2p.ui.wording.advice import BADLY_HURT, HOSTILE, does
from mantis_p2p.ui.wording.previews import why_idle


def suggested_play(view: View) -> tuple[Card, ...]:
    """The fewest cards that keep this turn's promise, or after silence that stop the threat.
    Then whatever else of that suit would help, the most pressing first."""
    promised, play = view.state.promised[view.seat != view.active], list(_fight(view))
    if promised > 0 and not play:
        return ()
    rest = list(view.hand)
    for card in play:
        rest.remove(card)
    while rest:
        card = max(rest, key=lambda card: _urgency(view, card, play))
        if not _urgency(view, card, play):
            break
        rest.remove(card)
        if not why_idle(view, card, play):
            play.append(card)
    return tuple(play)


def _fight(view: View) -> tuple[Card, ...]:
    promised = view.state.promised[view.seat != view.active]
    damage = _shortfall(view) if promised == NO_PROMISE else promised
    return fewest_for(view.trial(), view.hand, damage) if damage > 0 else ()


def _shortfall(view: View) -> int:
    """The damage that a known threat needs, beyond what has been promised."""
    event = view.event or view.stated_event
    needed = view.damage_needed(event) if event else None
    return (needed or 0) - sum(max(0, each) for each in view.state.promised)


def _urgency(view: View, card: Card, play: Sequence[Card]) -> int:
    """0 for a card that is better kept, or that cannot follow these."""
    if (play and card.suit != play[0].suit) or does(card, *HOSTILE):
        return 0
    seat, event = view.seat or 0, view.event or view.stated_event
    if event and not _is_averted(event, play) and _is_averted(event, [card]):
        return 6
    if does(card, EffectKind.HEAL):
        trial = view.trial().after_all(play)  # until then a bandage is kept for a last gasp
        if any(trial.state.wounds[each] >= BADLY_HURT for each in trial.targets(card)):
            return 5
    if does(card, EffectKind.CALL):
        return 4
    if card.stays and card not in (*view.conditions[seat], *play):
        return 3
    if does(card, EffectKind.COVER, EffectKind.SLIP) and _is_in_danger(view, event, play):
        return 2
    return int(does(card, EffectKind.FORWARD) and not does(card, EffectKind.WOUND))


def _is_averted(event: Card, play: Sequence[Card]) -> bool:
    return any(word == card.suit or word in card.tags for card in play for word in event.averted_by)


def _is_in_danger(view: View, event: Card | None, play: Sequence[Card]) -> bool:
    if event is None:
        return True
    if _is_averted(event, play) or (event.strength and _shortfall(view) <= 0):
        return False
    is_active = view.seat == view.active
    return any((each.active if is_active else each.partner) > 0 for each in event.possible_outcomes)

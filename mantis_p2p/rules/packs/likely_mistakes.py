"""What a pack may say, but its author is unlikely to mean. None of it stops a game."""

import json
from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from gettext import gettext as _

from mantis_p2p.rules.cards import Card, Effect, Outcome, Pack
from mantis_p2p.rules.effects import EFFECTS
from mantis_p2p.rules.kinds import EffectKind
from mantis_p2p.rules.packs.checks import words_used
from mantis_p2p.rules.packs.differences import differences
from mantis_p2p.rules.packs.schema import quoted
from mantis_p2p.rules.state import NO_FACE

MOST_SETBACK = 0.6
"""Roads lost to the average event. A turn gains one, and the standard pack takes back 0.2."""

_HARMFUL = ("damage", "wound", "afflict", "disarm", "back", "lose")
_NEED_ANOTHER = ("guard", "peek_hand", "trade", "inquire")
_PLAYED = ("actions", "special")

Mistakes = Iterator[tuple[str, str]]
"""Each is a field, and what is wrong with it."""


def warnings_of(pack: Pack) -> list[str]:
    """Each names its deck, card and field, as an error does."""
    found = [
        (card, *mistake)
        for card in pack.cards
        for look in (_aim, _unread_fields, _lasting, _words, _outcomes)
        for mistake in look(card, pack)
    ]
    found += [*_stray_who(pack), *_stale_texts(pack), *_setbacks(pack)]
    found.sort(key=lambda each: each[0].face)
    lines = (f"{card.deck}: {quoted(card.name)}: {field}: {words}" for card, field, words in found)
    return list(dict.fromkeys(lines))


def _aim(card: Card, pack: Pack) -> Mistakes:
    aimed = [effect for effect in card.effects if not effect.on_self]
    # Beside something good, harm to oneself is the card's price.
    has_a_gain = card.stays or any(effect.do not in _HARMFUL for effect in card.effects)
    for do in (effect.do for effect in aimed):
        if card.aim == "event" and EFFECTS[do].on_a_player:
            words = _("{do} does nothing to the event. Aim at a player, or add on_self = true")
            yield "aim", words.format(do=do)
        elif card.aim == "self" and do in _HARMFUL and (do == EffectKind.DAMAGE or not has_a_gain):
            words = _('{do} hits the card\'s own player. Add aim = "foe", or on_self = true')
            yield "aim", words.format(do=do)
    for effect in card.effects:
        if effect.do in _NEED_ANOTHER and (effect.on_self or card.aim == "self"):
            words = _('{do} does nothing to the card\'s own player. It needs aim = "other"')
            yield "effects: on_self" if effect.on_self else "aim", words.format(do=effect.do)
    if card.reach != 1 and card.aim in ("self", "event"):
        yield "reach", _("does nothing, since the card is aimed at no other player")


def _unread_fields(card: Card, pack: Pack) -> Mistakes:
    for effect in card.effects + card.reply:
        unread = [] if _takes_an_amount(effect, card) else ["amount", "plus"]
        unread = [field for field in unread if getattr(effect, field)]
        if effect.affliction != NO_FACE and effect.do != EffectKind.AFFLICT:
            unread.append("affliction")
        for field in unread:
            yield f"effects: {field}", _("{do} takes no notice of it").format(do=effect.do)
        if effect.after and not effect.plus:
            yield "effects: after", _("does nothing without plus. For a condition, use when")
        if effect.unless and effect.unless in (effect.when, card.needs):
            words = _("{word} must both hold and not hold, so the effect never happens")
            yield "effects: unless", words.format(word=quoted(effect.unless))


def _takes_an_amount(effect: Effect, card: Card) -> bool:
    """An effect that reads its amount also refuses to go without one."""
    problems = EFFECTS[effect.do].check(effect._replace(amount=0, plus=0), card)
    return any(field == "amount" for field, _problem in problems)


def _lasting(card: Card, pack: Pack) -> Mistakes:
    if card.deck in _PLAYED and card.traits and not card.stays:
        yield "traits", _("do nothing without stays = true")
    elif card.stays and not (card.traits or card.tags or card.answers):
        yield "stays", _("does nothing without tags or traits")
    elif card.deck in (*_PLAYED, "allies") and not (card.effects or card.tags or card.stays):
        yield "effects", _("there are none, so the card does nothing")
    for trait in ("bleed", "entry"):
        if card.traits.get(trait, 0) < 0:
            yield f"traits: {trait}", _("does nothing below zero: it neither heals nor protects")
    if card.on_conserve and not card.effects:
        yield "on_conserve", _("does nothing without effects")
    if card.deck == "afflictions" and card.face not in pack.derived(_afflictions_given):
        yield "name", _("no card gives this affliction")


def _afflictions_given(pack: Pack) -> set[int]:
    effects = [effect for card in pack.cards for effect in card.effects + card.reply]
    return {each.affliction for each in effects} | {each.affliction for each in pack.outcomes}


def _words(card: Card, pack: Pack) -> Mistakes:
    givers, used = pack.derived(_givers), pack.derived(_used)
    for field, word in words_used(card):
        if word not in givers:
            continue
        # A card's own words hold only for the cards that follow it.
        others = [each for each in givers[word] if each is not card or _can_follow_itself(card)]
        if field == "averted_by":
            if not any(each.deck in (*_PLAYED, "allies") for each in others):
                words = _("only a card that is played averts a mishap, and none has {word}")
                yield field, words.format(word=quoted(word))
        elif not any(_reaches(each, word, card) for each in others):
            words = _("{word} never holds for this card")
            yield (
                field if field == "needs" else f"effects: {field}",
                words.format(word=quoted(word)),
            )
    for tag in set(card.tags) - used:
        for near in get_close_matches(tag, used, 1, cutoff=0.7):
            words = _("no card asks for {word}. Did you mean {near}?")
            yield "tags", words.format(word=quoted(tag), near=quoted(near))


def _can_follow_itself(card: Card) -> bool:
    return (card.count > 1 or card.stays) and card.needs not in (card.suit, *card.tags)


def _reaches(giver: Card, word: str, card: Card) -> bool:
    """An ally neither hears the words of a play nor adds to them."""
    lasts = word in giver.tags and (giver.stays or giver.deck not in (*_PLAYED, "allies"))
    return lasts or (giver.deck in _PLAYED and card.deck in _PLAYED)


def _givers(pack: Pack) -> dict[str, list[Card]]:
    givers: dict[str, list[Card]] = {}
    for card in pack.cards:
        for word in filter(None, (card.suit, *card.tags)):
            givers.setdefault(word, []).append(card)
    return givers


def _used(pack: Pack) -> set[str]:
    return {word for card in pack.cards for _field, word in words_used(card)}


def _outcomes(card: Card, pack: Pack) -> Mistakes:
    if card.strength and card.possible_outcomes == (Outcome(),):
        yield "outcomes", _("none does anything, so the threat is harmless")
    fitting = pack.derived(_unseen_events_by_outcome)
    if card.unseen and (own := [each for each in card.outcomes if fitting[each] == 1]):
        words = _("no other Unseen event has {outcome}, so announcing it names the card")
        yield "outcomes", words.format(outcome=_spelled(pack, pack.outcomes[own[0]]))


def _unseen_events_by_outcome(pack: Pack) -> Counter[int]:
    return Counter(outcome for face in pack.unseen for outcome in pack.cards[face].outcomes)


def _spelled(pack: Pack, outcome: Outcome) -> str:
    given = {k: v for k, v in outcome._asdict().items() if v != Outcome._field_defaults[k]}
    if "affliction" in given:
        given["affliction"] = pack.cards[outcome.affliction].name
    fields = (f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in given.items())
    return "{" + ", ".join(fields) + "}"


def _stray_who(pack: Pack) -> Iterator[tuple[Card, str, str]]:
    """From the pack's text, since a `Card` has already dropped it."""
    for event in json.loads(pack.encoded)["events"]:
        for outcome in event["outcomes"]:
            if "who" in outcome and outcome.keys() <= {"who", "active", "partner", "split"}:
                words = _("does not move wounds: those go by active, partner and split")
                yield pack.card(event["name"]), "outcomes: who", words


def _stale_texts(pack: Pack) -> Iterator[tuple[Card, str, str]]:
    untold = {"count", "strength", "unseen", "suit", "stretch"}
    for each in differences(pack):
        if each.change == "changed" and "text" not in each.fields:
            for field in sorted(each.fields.keys() - untold)[:1]:
                words = _("is still the standard card's, although {field} has changed")
                yield pack.card(each.card), "text", words.format(field=field)


def _setbacks(pack: Pack) -> Iterator[tuple[Card, str, str]]:
    lost = {event: event.count * _roads_lost(event) for event in pack.deck("events")}
    average = sum(lost.values()) / sum(event.count for event in lost)
    if average > MOST_SETBACK:
        words = _(
            "the average event takes back {roads} roads, and a turn gains only 1, so a game may "
            "last hundreds of turns. This card takes back the most"
        )
        yield max(lost, key=lost.__getitem__), "count", words.format(roads=f"{average:.1f}")


def _roads_lost(event: Card) -> float:
    """By players who want to get on, and who avert about half of what can be averted."""
    least = min(each.back * (1 + (each.who == "both")) for each in event.possible_outcomes)
    return least / 2 if event.strength else least * 0.8 if event.averted_by else least

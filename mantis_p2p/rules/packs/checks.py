"""Whether a pack's cards make a game that keeps the Fixed rules and comes to an end."""

from collections.abc import Iterator
from gettext import gettext as _

from mantis_p2p.errors import PackError
from mantis_p2p.rules.cards import STRETCHES, SUITS, Card, Pack
from mantis_p2p.rules.effects import EFFECTS
from mantis_p2p.rules.kinds import EffectKind
from mantis_p2p.rules.packs.schema import quoted, unknown

MAX_PILE = 1000
_LEAST = {"characters": 3, "events": 1, "actions": 30, "allies": 1, "special": 1, **STRETCHES}
_ONLY_ONE = ("start", "end", "special")


def check(pack: Pack) -> None:
    """Raise `PackError` at the first mistake."""
    words = {*SUITS, *(tag for card in pack.cards for tag in card.tags)}
    names: set[str] = set()
    for card in pack.cards:
        for field, problem in _mistakes(card, words, names):
            raise problem.within(field).within(quoted(card.name)).within(card.deck)
        names.add(card.name)
    for pile, least in _LEAST.items():
        most = 1 if pile in _ONLY_ONE else MAX_PILE
        for size in (len(pack.pile(pile, players)) for players in (2, 3)):
            if not least <= size <= most:
                message = _("the number of cards is {size}, but must be from {least} to {most}")
                raise PackError(message.format(size=size, least=least, most=most)).within(pile)
    if not any(map(_always_harms, pack.deck("events"))):
        message = _("at least one threat must have no harmless outcome, or a game might never end")
        raise PackError(message).within("events")


def words_used(card: Card) -> list[tuple[str, str]]:
    """Each word that the card asks for, after its field."""
    used = [("needs", card.needs), *(("averted_by", word) for word in card.averted_by)]
    for effect in card.effects + card.reply:
        used += [("after", effect.after), ("when", effect.when), ("unless", effect.unless)]
    return [(field, word) for field, word in used if word]


def _always_harms(event: Card) -> bool:
    return event.strength > 0 and all(outcome.harms for outcome in event.possible_outcomes)


def _mistakes(card: Card, words: set[str], names: set[str]) -> Iterator[tuple[str, PackError]]:
    if card.name in names:
        yield "name", PackError(_("another card has this name"))
    if card.deck == "events" and not card.outcomes:
        yield "outcomes", PackError(_("is missing"))
    if card.strength and card.averted_by:
        yield "averted_by", PackError(_("only damage averts a threat"))
    if card.deck == "special" and card.suit != "midnight":
        yield "suit", PackError(_("the special card is of the Midnight suit"))
    if card.stretch in ("start", "end") and ("telephone" in card.tags) != (card.stretch == "end"):
        yield "tags", PackError(_("the end always has a telephone, and the start never does"))
    yield from _misplaced(card)
    listed = [("effects", each) for each in card.effects] + [("reply", each) for each in card.reply]
    for place, effect in listed:
        for field, problem in EFFECTS[effect.do].check(effect, card):
            yield f"{place}: {field}", PackError(problem)
        if effect.plus and not effect.after:
            yield f"{place}: after", PackError(_("is missing"))
        if (only := effect.only) and not only.hold(only.min_wounds, only.min_road):
            yield f"{place}: only", PackError(_("a minimum is above its maximum"))
    for field, word in words_used(card):
        if word not in words:
            yield field, unknown(word, words)


def _misplaced(card: Card) -> Iterator[tuple[str, PackError]]:
    """Fields that could do nothing on this card."""
    if card.deck != "afflictions" and not card.stays and (card.lasts or card.answers):
        yield "lasts" if card.lasts else "answers", PackError(_("is only for a card that stays"))
    if card.reply and not card.answers:
        yield "answers", PackError(_("is missing"))
    if any(effect.do in (EffectKind.CALL, EffectKind.FAVOUR) for effect in card.reply):
        yield "reply: do", PackError(_("a reply cannot make a call"))
    if card.on_conserve and card.stays:
        yield "on_conserve", PackError(_("a conserved card cannot stay in play"))

"""What a card really does, put into words from its fields and never from its text."""

from collections.abc import Iterator
from gettext import gettext as _
from gettext import ngettext

from mantis_p2p.rules import NO_FACE, SUITS, Card, Effect, EffectKind, Outcome, Pack
from mantis_p2p.rules.cards import Bounds
from mantis_p2p.rules.effects import EFFECTS
from mantis_p2p.rules.state import END_OF_THE_ROAD
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.wording.passage import Passage
from mantis_p2p.ui.wording.terms import (
    card_name,
    card_text,
    event_kind,
    outcome_words,
    role_name,
    suit_name,
)


def deck_name(deck: str) -> str:
    return {
        "characters": _("Characters"),
        "roads": _("Roads"),
        "events": _("Events"),
        "actions": _("Action cards"),
        "special": _("The special card"),
        "allies": _("Allies"),
        "afflictions": _("Afflictions"),
    }[deck]


def card_title(card: Card) -> str:
    kind = suit_name(card.suit) if card.suit else card.stretch
    if card.deck == "events":
        kind = f"{event_kind(card)}, {_('Unseen') if card.unseen else _('Seen')}"
    return f"{card_name(card)} ({kind})" if kind else card_name(card)


def text_and_rules(card: Card, pack: Pack) -> Iterator[Passage]:
    yield Passage(_("Says: {text}").format(text=card_text(card)), "", 1)
    yield Passage(_("Does: {rules}").format(rules=card_rules(card, pack)), "", 1)


def card_rules(card: Card, pack: Pack) -> str:
    parts = _event(card, pack) if card.deck == "events" else _other(card, pack)
    sentences = [part[0].upper() + part[1:] + "." for part in parts]
    return sanitize(" ".join(sentences)) or _("Nothing.")


def _event(card: Card, pack: Pack) -> Iterator[str]:
    names = _("the active player"), _("the partner")
    ends = (outcome_words(pack, each, *names) for each in card.possible_outcomes)
    yield _split(card) or _("; or ").join(ends)
    if card.strength:
        yield _("{n} damage averts it").format(n=card.strength)
    if card.averted_by:
        yield _("averted by a card with: {words}").format(words=_words(*card.averted_by))


def _split(card: Card) -> str:
    """Every way to share some wounds would otherwise be listed."""
    n = len(card.possible_outcomes) - 1
    if n and set(card.possible_outcomes) == {Outcome(n - each, each) for each in range(n + 1)}:
        words = ngettext("{n} wound, shared at will", "{n} wounds, shared at will", n)
        return words.format(n=n)
    return ""


def _other(card: Card, pack: Pack) -> Iterator[str]:
    if card.needs:
        yield _("needs: {words}").format(words=_words(card.needs))
    if card.effects:
        if card.aim != "self":
            yield _aim(card)
        yield "; ".join(_effect(effect, card.aim, pack) for effect in card.effects)
    is_played = card.deck in ("actions", "special", "allies")
    if card.stays:
        yield _("stays as gear")
    if card.tags:
        words = _("counts as: {words}") if is_played and not card.stays else _("gives: {words}")
        yield words.format(words=_words(*card.tags))
    if card.stays or not is_played:
        yield from filter(None, (_trait(*each) for each in card.traits.items()))
    if card.answers:
        words = _("is discarded to stop another player's card with: {kinds}")
        yield words.format(kinds=", ".join(card.answers))
    if card.reply:
        reply = "; ".join(_effect(effect, "other", pack) for effect in card.reply)
        yield _("then, on that player: {effects}").format(effects=reply)
    if n := card.lasts:
        yield ngettext("wears off after {n} round", "wears off after {n} rounds", n).format(n=n)
    if card.on_conserve:
        yield _("also acts when the bystander conserves it")
    if card.bystander:
        yield _("only with three players") if card.deck == "actions" else _("reaches the bystander")


def _words(*words: str) -> str:
    return ", ".join(suit_name(word) if word in SUITS else f"“{word}”" for word in words)


def _aim(card: Card) -> str:
    words = {
        "event": _("at the event"),
        "foe": _("at the event, or another player {where}"),
        "other": _("at another player {where}"),
        "anyone": _("at you, or another player {where}"),
    }[card.aim]
    if (n := card.reach) >= END_OF_THE_ROAD:
        return words.format(where=_("at any distance"))
    near = ngettext("within {n} road", "within {n} roads", n).format(n=n)
    return words.format(where=near if n else _("on your road"))


def _effect(effect: Effect, aim: str, pack: Pack) -> str:
    entry = EFFECTS[effect.do]
    clause = entry.clause(effect.amount).format(n=effect.amount)
    notes = []
    if effect.do == EffectKind.AFFLICT and effect.affliction != NO_FACE:
        notes.append(card_name(pack.cards[effect.affliction]))
    if effect.do == EffectKind.INQUIRE:
        notes.append(_("true signs in the mix: {n}").format(n=effect.amount))
    if effect.on_self or aim == "self":
        if entry.on_a_player or effect.do == EffectKind.DAMAGE:
            notes.append(_("on yourself"))
    elif entry.on_a_player and aim in ("event", "foe"):
        notes.append(_("never, on an event") if aim == "event" else _("only on a player"))
    if effect.plus:
        notes.append(_("{n} more with {word}").format(n=effect.plus, word=_words(effect.after)))
    if effect.when:
        notes.append(_("only with {word}").format(word=_words(effect.when)))
    if effect.unless:
        notes.append(_("not with {word}").format(word=_words(effect.unless)))
    if effect.only:
        notes += _bounds(effect.only)
    return f"{clause} ({', '.join(notes)})" if notes else clause


def _bounds(only: Bounds) -> Iterator[str]:
    anywhere = Bounds()
    if (only.min_wounds, only.max_wounds) != (anywhere.min_wounds, anywhere.max_wounds):
        yield _("only at {least} to {most} wounds").format(
            least=only.min_wounds, most=only.max_wounds
        )
    if (only.min_road, only.max_road) != (anywhere.min_road, anywhere.max_road):
        # The screen counts roads from 1.
        yield _("only on roads {least} to {most}").format(
            least=only.min_road + 1, most=only.max_road + 1
        )


def _trait(trait: str, n: int) -> str:
    if trait in ("entry", "bleed") and n < 0:
        return ""
    role = role_name("witness" if n > 0 else "assassin")
    return {
        "alibi": _("signs for an inquiry into you: {role} {n}").format(role=role, n=f"{abs(n):+}"),
        "shelter": _("wounds from each blow: {n}").format(n=f"{-n:+}"),
        "force": _("your damage: {n}").format(n=f"{n:+}"),
        "care": _("your healing: {n}").format(n=f"{n:+}"),
        "menace": _("strength of the threats that you draw: {n}").format(n=f"{n:+}"),
        "entry": _("wounds as you stop on a road: {n}").format(n=n),
        "bleed": _("wounds as each of your turns begins: {n}").format(n=n),
    }[trait]

"""The names of things: cards, suits, roles and outcomes.

Here and in the sentences built from these, a player's name is always the subject of a verb in the
present tense, or stands alone. So no language needs their gender, or has to decline their name.
"""

from collections.abc import Iterable, Sequence
from gettext import gettext as _
from gettext import ngettext

from mantis_p2p.rules import NO_FACE, Card, Outcome, Pack
from mantis_p2p.rules.forecast import Harm
from mantis_p2p.ui.text import sanitize

Names = Sequence[str]
"""The players' names by seat, as they typed them."""


def card_name(card: Card) -> str:
    return sanitize(_(card.name))


def card_text(card: Card) -> str:
    return sanitize(_(card.text)) if card.text else ""  # gettext answers "" with its own header


def card_names(cards: Iterable[Card]) -> str:
    return ", ".join(map(card_name, cards))


def suit_name(suit: str) -> str:
    return _(suit.title())


def role_name(role: str) -> str:
    return _("Assassin") if role == "assassin" else _("Witness")


def event_kind(event: Card) -> str:
    """Such as "threat 3", at its printed strength."""
    return _("threat {strength}").format(strength=event.strength) if event.strength else _("mishap")


def event_title(event: Card) -> str:
    return f"{card_name(event)} ({event_kind(event)})"


def in_turn(turn: int, sentence: str) -> str:
    return _("Turn {n}: {sentence}").format(n=turn, sentence=sentence)


def ending(outcome: str) -> str:
    """Who has won, for an outcome of the game."""
    return {
        "witnesses": _("The witnesses win."),
        "assassin": _("The assassin wins."),
        "draw": _("A draw: the assassin and a witness are both dead."),
        "nobody": _("Everyone loses: a witness is dead, and there was no assassin."),
    }[outcome]


def outcome_words(pack: Pack, outcome: Outcome, active: str, partner: str) -> str:
    """An outcome as its card has it, given the two players' names."""
    harms = []
    for part, name, wounds in (
        ("active", active, outcome.active),
        ("partner", partner, outcome.partner),
    ):
        rest = (outcome.back, outcome.lose, outcome.affliction)
        harms.append((name, Harm(wounds, *rest) if outcome.who in (part, "both") else Harm(wounds)))
    return harm_words(pack, harms) or _("nothing happens")


def harm_words(pack: Pack, harms: Iterable[tuple[str, Harm]]) -> str:
    """What each named player suffers, as clauses with no full stop."""
    clauses = []
    for typed, harm in harms:
        name = sanitize(typed)
        if (n := -harm.wounds) > 0:
            clause = ngettext("{name} mends {n} wound", "{name} mends {n} wounds", n)
            clauses.append(clause.format(name=name, n=n))
        if (n := -harm.back) > 0:
            clause = ngettext("{name} moves {n} road on", "{name} moves {n} roads on", n)
            clauses.append(clause.format(name=name, n=n))
        if (n := harm.wounds) > 0:
            clause = ngettext("{name} takes {n} wound", "{name} takes {n} wounds", n)
            clauses.append(clause.format(name=name, n=n))
        if (n := harm.back) > 0:
            clause = ngettext("{name} falls back {n} road", "{name} falls back {n} roads", n)
            clauses.append(clause.format(name=name, n=n))
        if n := harm.lose:
            clause = ngettext("{name} loses {n} card", "{name} loses {n} cards", n)
            clauses.append(clause.format(name=name, n=n))
        if harm.affliction != NO_FACE:
            card = card_name(pack.cards[harm.affliction])
            clauses.append(_("{name} is {affliction}").format(name=name, affliction=card))
    return ", ".join(clauses)

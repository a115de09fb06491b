"""The rules, every card and the state of the table, as passages to read."""

from collections.abc import Iterator
from enum import IntEnum
from gettext import gettext as _
from gettext import ngettext, pgettext

from mantis_p2p.rules import SUITS, Card, HappeningKind, Pack, View
from mantis_p2p.rules.state import MOST_WOUNDS, ROADS
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.wording.passage import GAP, Passage
from mantis_p2p.ui.wording.terms import (
    Names,
    card_name,
    card_names,
    card_text,
    event_kind,
    role_name,
    suit_name,
)

_GAINS = (HappeningKind.GEAR, HappeningKind.AFFLICT)


class Step(IntEnum):
    """The steps of a turn, numbered as the help and docs/rules.md number them."""

    MOVE = 1
    EVENT = 2
    BRIEFING = 3
    MAIN_PLAY = 4
    RESOLVING = 5
    OUTCOME = 6
    BYSTANDER = 7
    DRAW = 8


def step_name(step: Step) -> str:
    return {
        Step.MOVE: pgettext("step", "Move"),
        Step.EVENT: pgettext("step", "Event"),
        Step.BRIEFING: pgettext("step", "Briefing"),
        Step.MAIN_PLAY: pgettext("step", "Main play"),
        Step.RESOLVING: pgettext("step", "Resolving"),
        Step.OUTCOME: pgettext("step", "Outcome"),
        Step.BYSTANDER: pgettext("step", "Bystander"),
        Step.DRAW: pgettext("step", "Draw"),
    }[step]


def _step_text(step: Step) -> str:
    return {
        Step.MOVE: _(
            "The active player may move one road on. If the conserved energy holds four cards, "
            "they may then spend it to heal one wound or move one more road."
        ),
        Step.EVENT: _(
            "The active player draws an event. A Seen one is shown to all, an Unseen one only to "
            "them."
        ),
        Step.BRIEFING: _(
            "The active player may say what an Unseen event is. They and the partner may promise "
            "damage against a threat. Anyone may lie."
        ),
        Step.MAIN_PLAY: _(
            "The active player and the partner choose at once: play any cards of one suit, "
            "discard up to two, conserve one, or do nothing."
        ),
        Step.RESOLVING: _(
            "Played cards resolve one at a time, alternately, the active player's first."
        ),
        Step.OUTCOME: _(
            "Unless the event was averted, the active player picks one of its outcomes. An Unseen "
            "card stays hidden, but the outcome is proved to be on it."
        ),
        Step.BYSTANDER: _(
            "The bystander may discard up to two cards, conserve one, or do nothing."
        ),
        Step.DRAW: _(
            "Everyone draws up to seven cards, from the deck or the conserved energy: the active "
            "player, then the partner, then the bystander."
        ),
    }[step]


def aim_of(role: str) -> str:
    if role == "assassin":
        return _("Get a witness killed, and live. Until then, pass for one of them.")
    return _("Get everyone to the End of the Road alive. One of you may be the assassin, or none.")


def rules(pack: Pack) -> Iterator[Passage]:
    for heading, *paragraphs in _chapters(pack):
        yield Passage(heading, "strong")
        yield from (Passage(paragraph, "", 1) for paragraph in paragraphs)
        yield GAP


def _favour_rule(pack: Pack) -> str:
    """A pack may change what the Favour needs."""
    favours = [card for card in pack.cards if any(e.do == "favour" for e in card.effects)]
    need = next((card.needs for card in favours), "")
    known = {"telephone": _("It needs a telephone."), "private line": _("It needs a private line.")}
    needs = known.get(need) or _("It needs “{need}”.").format(need=sanitize(need))
    if any(effect.only for card in favours for effect in card.effects):
        needs += " " + _("Its card says on which roads, and at what wounds, it works.")
    rule = _(
        "Anyone may hang up. Only a true witness can make the call, which kills another player, "
        "guilty or not. Their last gasp can only strike back."
    )
    return f"{needs} {rule}" if need else rule


def _chapters(pack: Pack) -> list[tuple[str, ...]]:
    return [
        (
            _("Winning"),
            _(
                "The witnesses win when a turn begins with everyone on the End of the Road, or "
                "when only the assassin dies. The assassin wins when a witness dies. If both die, "
                "it is a draw. If a witness dies and there is no assassin, everyone loses."
            ),
            _("There is an assassin in 2 games of 3 with two players, and in 3 of 4 with three."),
        ),
        (
            _("A turn"),
            _(
                "The active player is the one whose turn it is. The partner is the one who was "
                "active last. In a game of three, the other is the bystander."
            ),
            *(f"{step}. {step_name(step)}. {_step_text(step)}" for step in Step),
        ),
        (
            _("Events"),
            _(
                "A threat is averted when the damage that both players aim at it reaches its "
                "strength. A mishap cannot be fought. On an event, “you” is whoever drew it. Each "
                "time that the events run out, the mob closes in, and they all get 1 worse."
            ),
        ),
        (
            _("Cards"),
            _(
                "Order matters: many cards do more after another. A weapon can be aimed at the "
                "event or at a player. “Nearby” is the same road or the next. Cover stops that "
                "many wounds this turn. Gear and afflictions stay until something removes them."
            ),
        ),
        (
            _("The conserved energy"),
            _(
                "A shared row of up to four cards, which anyone may draw from. When it is full, "
                "the active player may spend it to heal one wound or move one more road."
            ),
        ),
        (
            _("Wounds"),
            _(
                "At 8 wounds you take a last gasp: one play of one suit, which reaches anyone. If "
                "you are then below 8, you live. Your third last gasp cannot save you."
            ),
        ),
        (_("The Favour"), _favour_rule(pack)),
        (
            _("The check words"),
            _(
                "Read them aloud. If everyone has the same words, you are all in one game with "
                "nobody in between. mantis verify prints them again from the log."
            ),
        ),
    ]


def every_card(pack: Pack) -> Iterator[Passage]:
    actions, events = pack.deck("special") + pack.deck("actions"), pack.deck("events")
    groups = [(suit_name(s), s, [card for card in actions if card.suit == s]) for s in SUITS]
    groups += [
        (_("Seen events"), "", [card for card in events if not card.unseen]),
        (_("Unseen events"), "", [card for card in events if card.unseen]),
        (_("Allies"), "", list(pack.deck("allies"))),
        (_("Afflictions"), "", list(pack.deck("afflictions"))),
        (_("Roads"), "", list(pack.deck("roads"))),
        (_("Characters"), "", list(pack.deck("characters"))),
    ]
    for heading, colour, cards in groups:
        if cards:
            yield Passage(heading, f"strong {colour}")
            yield from (Passage(card_line(card, card.count), "", 1) for card in cards)
            yield GAP


def card_line(card: Card, copies: int = 1) -> str:
    kind = event_kind(card) if card.deck == "events" else card.suit and suit_name(card.suit)
    name = card_name(card) + (f" ×{copies}" if copies > 1 else "")
    return f"{name} ({kind}): {card_text(card)}" if kind else f"{name}: {card_text(card)}"


def standing(view: View, names: Names) -> Iterator[str]:
    """Each player's road and wounds, in a line."""
    words = _("{name}: road {n} of {roads}, wounds {wounds} of {most}.")
    for name, pawn, wounds in zip(names, view.pawns, view.wounds, strict=True):
        yield words.format(name=name, n=pawn + 1, roads=ROADS, wounds=wounds, most=MOST_WOUNDS)


def conditions_line(view: View, seat: int) -> str:
    held = [card_name(card) + time_left(view, seat, card) for card in view.conditions[seat]]
    return _("Conditions: {cards}").format(cards=", ".join(held)) if held else ""


def the_table(view: View, names: Names) -> Iterator[Passage]:
    """Everything that lies on the table, with each card's text."""

    def group(heading: str, cards: list[Card | None]) -> Iterator[Passage]:
        yield Passage(heading, "strong")
        yield from (Passage(card_line(card), "", 1) for card in cards if card)

    if view.role:
        yield Passage(_("Your role: {role}").format(role=role_name(view.role)), "strong")
        yield Passage(aim_of(view.role), "", 1)
    if view.hand:
        yield from group(_("Your hand"), list(view.hand))
    if view.event:
        yield from group(_("The event"), [view.event])
    elif view.stated_event and view.event_is_unseen:
        yield from group(_("The Unseen event, if the briefing is true"), [view.stated_event])
    if not view.roads:
        return
    for seat, line in enumerate(standing(view, names)):
        road = view.roads[view.pawns[seat]]
        yield from group(line, [*view.characters[seat : seat + 1], road])
        for card in view.conditions[seat]:
            yield Passage(card_line(card) + time_left(view, seat, card), "", 1)
    if any(ahead := list(view.roads[min(view.pawns) + 1 : max(view.pawns) + 2])):
        yield from group(_("The road ahead"), ahead)
    if view.conserved_energy:
        yield from group(_("The conserved energy"), list(view.conserved_energy))


def time_left(view: View, seat: int, condition: Card, told: int | None = None) -> str:
    """What to put after a condition that wears off, once so many happenings have been told."""
    if not condition.lasts:
        return ""
    n = 0
    for each in view.happenings[:told]:
        if each.kind == HappeningKind.TURN:
            n -= 1
        elif each.kind in _GAINS and (each.seat, each.face) == (seat, condition.face):
            n = condition.lasts * view.players
    words = ngettext("{n} more turn", "{n} more turns", n).format(n=n) if n > 0 else _("last turn")
    return f" ({words})"


def energy_line(view: View) -> str:
    cards = card_names(view.conserved_energy)
    return _("Conserved energy: {cards}").format(cards=cards) if cards else ""

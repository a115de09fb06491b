"""The players, the conserved energy and the event."""

from collections.abc import Sequence
from gettext import gettext as _
from gettext import ngettext
from typing import NamedTuple

from mantis_p2p.rules import Card, HappeningKind
from mantis_p2p.rules.state import FULL_ENERGY, MOST_WOUNDS
from mantis_p2p.ui.fullscreen.lines import (
    Line,
    Span,
    at_most,
    box,
    fit,
    flow,
    indented,
    joined,
    length,
    spread,
    tall,
)
from mantis_p2p.ui.fullscreen.table.hand import tagged
from mantis_p2p.ui.fullscreen.table.road import pawn, pawn_letters
from mantis_p2p.ui.fullscreen.table.scene import Scene
from mantis_p2p.ui.text import width
from mantis_p2p.ui.wording.rulebook import aim_of, time_left
from mantis_p2p.ui.wording.terms import card_name, card_text, role_name

_DOT = Span(" · ", "faint")
_LONGEST_GAUGE = 8


class _Face(NamedTuple):
    title: Span
    body: list[Line]
    foot: Line
    style: str


def role_span(role: str) -> Span:
    return Span(role_name(role).upper(), "danger bold" if role == "assassin" else "good bold")


def players(scene: Scene, names: Sequence[str], away: Sequence[int], columns: int) -> list[Line]:
    you = Span(f" ({_('you')})", "dim")
    labels = [
        [Span(name, f"seat{seat} bold"), *([you] if seat == scene.view.seat else [])]
        for seat, name in enumerate(names)
    ]
    name_room = min(columns // 3, max(map(length, labels)))
    parts = [_part(scene, seat, seat in away) for seat in range(len(names))]
    part_room = max(width(word) for word in (_("partner"), *(part.text for part in parts)))
    lines = []
    for seat, letter in enumerate(pawn_letters(names)):
        line = [pawn(scene, seat, letter), Span(" "), *fit(labels[seat], name_room), Span(" ")]
        line += [*_wounds(scene.state.wounds[seat], columns >= 60), Span("  ")]
        line += fit([parts[seat]], part_room + 2)
        held, room = _belongings(scene, seat), columns - length(line)
        taken = scene.state.characters
        character = scene.view.pack.cards[taken[seat]] if seat < len(taken) else None
        whole = joined([*held, [Span(card_name(character), "dim")] if character else []], _DOT)
        if length(whole) <= room or not held:
            lines.append(line + whole)
        elif _fits(held, room) or columns < 60:
            lines.append(line + joined(held, _DOT))
        else:
            first = next(n for n in range(len(held), 0, -1) if n == 1 or _fits(held[:n], room))
            rest = joined(held[first:], _DOT)
            lines.append(line + joined(held[:first], _DOT))
            lines += (
                indented([rest], max(4, min(length(line), columns - length(rest)))) if rest else []
            )
    return lines


def _fits(parts: list[Line], columns: int) -> bool:
    return length(joined(parts, _DOT)) <= columns


def _part(scene: Scene, seat: int, away: bool) -> Span:
    if away:
        return Span(_("away"), "danger bold")
    if seat in scene.state.dead:
        return Span(_("dead"), "danger bold")
    if not scene.turn or scene.over:
        return Span("")
    if seat == scene.state.active:
        return Span(_("active"), "accent bold")
    return Span(_("partner") if seat == scene.state.partner else _("bystander"), "dim")


def _wounds(n: int, wide: bool) -> Line:
    count = Span(f"{n}/{MOST_WOUNDS}", "danger bold" if n >= MOST_WOUNDS - 2 else "")
    if not wide:
        return [count]
    marks = [Span("●" * n, "danger"), Span("○" * (MOST_WOUNDS - n), "faint")]
    return [Span(_("wounds") + " ", "dim"), *marks, Span(" "), count]


def _belongings(scene: Scene, seat: int) -> list[Line]:
    """The most urgent first, since a narrow row loses its end."""
    view, found = scene.view, []
    all_shown = view.seat is None and view.seen
    if (role := view.role_of(seat)) and (scene.over or all_shown):
        found.append([role_span(role)])
    held = [view.pack.cards[condition.face] for condition in scene.state.conditions[seat]]
    left = {card: Span(time_left(view, seat, card, scene.told), "dim") for card in held}
    found += [[Span(card_name(card), "danger"), left[card]] for card in held if not card.suit]
    if n := scene.state.gasps[seat]:
        found.append([Span(ngettext("{n} gasp", "{n} gasps", n).format(n=n), "danger")])
    if n := scene.state.cover[seat]:
        found.append([Span(_("{n} cover").format(n=n), "good")])
    found += [[*tagged(card), left[card]] for card in held if card.suit]
    return found


def energy(scene: Scene, columns: int, keys: Line) -> Line:
    n = len(scene.energy)
    line = [Span(_("Energy") + " ", "dim"), Span("■" * n, "accent")]
    line += [Span("□" * (FULL_ENERGY - n), "faint"), Span(" ")]
    line += joined(map(tagged, scene.energy), Span("  "))
    mob = (
        [Span(" " + _("Mob +{n}").format(n=scene.state.mob), "danger bold")]
        if scene.state.mob
        else []
    )
    return spread(line, keys + mob, columns)


def plays(scene: Scene, names: Sequence[str]) -> list[Line]:
    """Each player's cards of this turn: those that have resolved, then those still face down."""
    return [
        [
            pawn(scene, seat, letter),
            Span(" "),
            *joined(map(tagged, scene.played[seat]), Span(" → ", "faint")),
            Span(" ░░" * scene.face_down[seat], "dim"),
        ]
        for seat, letter in enumerate(pawn_letters(names))
        if scene.played[seat] or scene.face_down[seat]
    ]


def event(scene: Scene, names: Sequence[str], columns: int, rows: int) -> list[Line]:
    """The event as a card. Before the first turn, our role lies in its place."""
    inner, room = columns - 4, rows - 2
    if not (face := _face(scene, names)):
        title = _spaced([Span(_("No event yet"), "dim")])
        return box(title, [[Span("░" * (columns - 2), "faint")]] * room, [], columns, "faint")
    body = [row for line in face.body for row in flow(line, inner)]
    laid = [row for line in plays(scene, names) for row in flow(line, inner, "    ")]
    if len(body) + len(laid) <= room:
        body = tall(body, room - len(laid)) + laid
    body = indented(tall(at_most(body, room, inner), room))
    return box(_spaced([face.title]), body, _spaced(face.foot), columns, face.style)


def event_rows(scene: Scene, names: Sequence[str], columns: int) -> int:
    """How tall the event's card must be to hold its text."""
    face = _face(scene, names)
    return 2 + sum(len(flow(line, columns - 4)) for line in face.body) if face else 0


def event_line(scene: Scene, names: Sequence[str], columns: int, rows: int) -> list[Line]:
    """The same with no frame, for a small window."""
    face = _face(scene, names)
    return (
        at_most(flow(joined([[face.title], *face.body], _DOT), columns), rows, columns)
        if face
        else []
    )


def _spaced(line: Line) -> Line:
    return [Span(" "), *line, Span(" ")] if line else []


def _face(scene: Scene, names: Sequence[str]) -> _Face | None:
    if not scene.turn and (role := scene.view.role):
        return _Face(role_span(role), [[Span(aim_of(role))]], [], "secret")
    if not scene.drawn:
        return None
    foot = [Span(_("Unseen"), "secret") if scene.unseen else Span(_("Seen"), "dim")]
    if scene.fate:
        averted = scene.fate == HappeningKind.AVERTED
        foot = [Span(_("AVERTED"), "good bold") if averted else Span(_("NOT AVERTED"), "danger")]
    elif scene.promised:
        letters = pawn_letters(names)
        promises = [[Span(f"{letters[s]} {n}", f"seat{s}")] for s, n in scene.promised.items()]
        foot += [_DOT, Span(_("promised") + " ", "dim"), *joined(promises, Span(", "))]
    style = "secret" if scene.unseen else "danger" if not scene.fate else "dim"
    if card := scene.event:
        return _Face(Span(card_name(card), "strong"), _told(scene, card, names), foot, style)
    if card := scene.stated:
        title = _("Said to be {card}").format(card=card_name(card))
        return _Face(Span(title, "secret bold"), _told(scene, card, names), foot, style)
    body = [
        [Span(_("Only {name} knows what it is.").format(name=names[scene.state.active]), "dim")]
    ]
    body += (
        [[Span(_("{n} damage").format(n=scene.state.aimed), "good")]] if scene.state.aimed else []
    )
    return _Face(Span(_("An Unseen event"), "secret bold"), body, foot, style)


def _told(scene: Scene, card: Card, names: Sequence[str]) -> list[Line]:
    gauge = [Span(_("Mishap: it cannot be fought"), "dim")]
    if card.strength:
        strength = max(0, card.strength + scene.extra_strength)
        met = min(scene.state.aimed, strength)
        gauge = [Span(_("Threat {n}").format(n=strength) + " ", "danger bold")]
        if scene.extra_strength:
            gauge.append(Span(f"({card.strength}{scene.extra_strength:+}) ", "dim"))
        if strength <= _LONGEST_GAUGE - 2 * bool(scene.extra_strength):
            gauge += [Span("■" * met, "good"), Span("□" * (strength - met) + " ", "dim")]
        gauge.append(Span(_("{n} damage").format(n=scene.state.aimed), "good" if met else "dim"))
    # "You" on an event is whoever drew it.
    drawer = Span(
        _("To {name}:").format(name=names[scene.state.active]) + " ", f"seat{scene.state.active}"
    )
    return [
        gauge,
        [*([] if scene.state.active == scene.view.seat else [drawer]), Span(card_text(card))],
    ]

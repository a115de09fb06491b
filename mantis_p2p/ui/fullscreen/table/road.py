"""The road: two kerbs, the asphalt between them, signs above and the pawns on it."""

from collections.abc import Sequence
from gettext import pgettext

from mantis_p2p.rules import Card
from mantis_p2p.rules.state import END_OF_THE_ROAD, ROADS
from mantis_p2p.ui.fullscreen.lines import Line, Span, fit, length
from mantis_p2p.ui.fullscreen.table.scene import Scene
from mantis_p2p.ui.text import clip, pad, width, wrap
from mantis_p2p.ui.wording.terms import card_name


def pawn_letters(names: Sequence[str]) -> list[str]:
    """For each player, the first letter of their name that nobody else has taken."""
    letters = [""] * len(names)
    for seat in sorted(range(len(names)), key=names.__getitem__):
        own = (c for c in names[seat].upper() + "ABC" if c.isalpha() and width(c) == 1)
        letters[seat] = next(c for c in own if c not in letters)
    return letters


def pawn(scene: Scene, seat: int, letter: str, columns: int = 3) -> Span:
    return Span(
        pad("†" if seat in scene.state.dead else letter, columns, "^"), f"seat{seat} cursor"
    )


def sign(place: int, road: Card | None) -> Span:
    """What matters most about a road. Five columns leave a gap before the next at 80."""
    if place == END_OF_THE_ROAD:
        return Span(pgettext("road sign", "POLICE"), "good bold")
    if place == 0:
        return Span(pgettext("road sign", "start"), "dim")
    if road is None:
        return Span("")
    traits = road.traits
    if "private line" in road.tags:
        return Span(pgettext("road sign", "line"), "accent bold")
    if "telephone" in road.tags:
        return Span(pgettext("road sign", "phone"), "accent")
    if "tram" in road.tags:
        return Span(pgettext("road sign", "tram"), "royal")
    if traits.get("menace", 0) > 0:
        return Span(pgettext("road sign", "trap"), "danger")
    if traits.get("entry", 0) > 0:
        return Span(pgettext("road sign", "rough"), "danger")
    if traits.get("shelter", 0) < 0:
        return Span(pgettext("road sign", "glare"), "danger")
    if traits.get("shelter", 0) > 0:
        return Span(pgettext("road sign", "safer"), "good")
    return Span("")


def road(scene: Scene, names: Sequence[str], columns: int, grand: bool) -> list[Line]:
    """Three rows. A grand road has a lane for each player, and names its places."""
    edges = [place * columns // ROADS for place in range(ROADS + 1)]
    letters, seats = pawn_letters(names), range(len(names))
    lanes = [[seat] for seat in seats] if grand else [list(seats)]
    if len(lanes) == 2:
        lanes.insert(1, [])
    stretches = []
    for place, card in enumerate(scene.roads):
        room = edges[place + 1] - edges[place]
        kerb = "dim" if card else "faint"
        rows = [_set_in([sign(place, card)], room, "━", kerb)]
        for number, lane in enumerate(lanes):
            here = [seat for seat in lane if scene.state.pawns[seat] == place]
            each = max(1, min(3, room // max(1, len(here))))
            marks = [pawn(scene, seat, letters[seat], each) for seat in here]
            if not marks and number == len(lanes) // 2:
                marks = [Span("─" * (room // 2), "asphalt accent")]
            lit = card or here
            rows.append(
                _set_in(marks, room, " ", "asphalt") if lit else fit([], room, "░", "faint")
            )
        rows.append(_set_in([Span(str(place + 1), kerb)], room, "━", kerb))
        if grand and columns >= 8 * ROADS:
            name = card_name(card).split() if card else []
            words = wrap(" ".join(clip(word, room - 1) for word in name), room - 1)
            rows += [[Span(pad(word, room, "^"), "dim")] for word in [*words, "", ""][:2]]
        stretches.append(rows)
    return [[span for part in row for span in part] for row in zip(*stretches, strict=True)]


def _set_in(line: Line, room: int, fill: str, style: str) -> Line:
    line = [span._replace(text=clip(span.text, room, "")) for span in line]
    return fit([Span(fill * ((room - length(line)) // 2), style), *line], room, fill, style)

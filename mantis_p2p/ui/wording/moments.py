"""The moments that stop the table: a killing call, a last gasp, a death, the roles turned up."""

from collections.abc import Iterator, Sequence
from gettext import gettext as _
from typing import NamedTuple

from mantis_p2p.rules import Happening, HappeningKind, View
from mantis_p2p.ui.wording.narration import tell
from mantis_p2p.ui.wording.terms import Names

MOMENTS = (HappeningKind.FAVOUR, HappeningKind.LAST_GASP, HappeningKind.DEATH, HappeningKind.END)
_CAUSES = (HappeningKind.CARD, HappeningKind.ALLY, HappeningKind.OUTCOME)


class Headline(NamedTuple):
    title: str
    story: str


def headline(view: View, at: int, names: Names) -> Headline | None:
    """For the happening at this place, if it is a moment."""
    happening = view.happenings[at]
    if happening.kind not in MOMENTS:
        return None
    titles: dict[str, str] = {
        HappeningKind.FAVOUR: _("THE CALL IS MADE"),
        HappeningKind.LAST_GASP: _("LAST GASP"),
        HappeningKind.DEATH: _("A DEATH"),
        HappeningKind.END: _("THE ROLES ARE TURNED UP"),
    }
    story = [happening]
    if happening.kind in (HappeningKind.LAST_GASP, HappeningKind.DEATH):
        story[:0] = _fatal_blow(view.happenings[:at], happening.seat)
    told = (tell(view, each, names) for each in story)
    return Headline(titles[happening.kind], " ".join(filter(None, told)))


def how_it_ended(view: View, names: Names) -> Iterator[str]:
    """The escape, or each death with its cause."""
    for at, each in enumerate(view.happenings):
        if each.kind == HappeningKind.ESCAPE:
            yield _("Everyone reaches the End of the Road alive.")
        elif each.kind == HappeningKind.DEATH and (death := headline(view, at, names)):
            yield death.story


def _fatal_blow(earlier: Sequence[Happening], victim: int) -> list[Happening]:
    """The last harm that came to a seat: the event's outcome, or a card and its wound."""
    blow = None
    for each in reversed(earlier):
        if blow is None:
            if (each.kind, each.other) == (HappeningKind.FAVOUR, victim):
                return [each]
            if (each.kind, each.seat) == (HappeningKind.WOUND, victim):
                blow = each
        elif each.kind in _CAUSES and each.face == blow.face:
            return [each] if each.kind == HappeningKind.OUTCOME else [each, blow]
    return [blow] if blow else []

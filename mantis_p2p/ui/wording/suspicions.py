"""What the built-in bots thought of the others, turn by turn, for the reveal."""

from collections.abc import Iterator, Mapping, Sequence
from gettext import gettext as _

from mantis_p2p.talk.suspicions import Suspected
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.wording.passage import GAP, Passage
from mantis_p2p.ui.wording.statements import reason_words
from mantis_p2p.ui.wording.terms import Names, in_turn

Suspicions = Mapping[int, Sequence[Suspected]]
"""By the seat of the bot."""

_WORTH_TELLING = 5
"""Points of suspicion gained or lost in one turn."""
_MOST_REASONS = 2


def thoughts(
    suspicions: Suspicions, roles: Sequence[str | None], names: Names
) -> Iterator[Passage]:
    for bot, opinions in suspicions.items():
        for about in sorted({each.about for each in opinions}):
            title = _("{name} wonders: is {other} the assassin?")
            yield Passage(
                title.format(name=sanitize(names[bot]), other=sanitize(names[about])), "strong"
            )
            if roles[bot] == "assassin":
                yield Passage(_("An act: this is what a witness would have thought."), "dim", 1)
            yield from _course([each for each in opinions if each.about == about])
            yield GAP


def _course(opinions: Sequence[Suspected]) -> Iterator[Passage]:
    percents = [round(100 * each.chance) for each in opinions]
    by_turn = _("By turn, in percent: {numbers}").format(numbers=" ".join(map(str, percents)))
    yield Passage(by_turn, "", 1)
    for each, before, now in zip(opinions, [None, *percents], percents, strict=False):
        # The first turn has nothing before it, so any deed against counts.
        rose = bool(each.against) if before is None else now > before
        reasons = (each.against if rose else each.in_favour)[:_MOST_REASONS]
        if reasons and (rose if before is None else abs(now - before) >= _WORTH_TELLING):
            words = _("up to {n}%: {reasons}") if rose else _("down to {n}%: {reasons}")
            told = words.format(n=now, reasons="; ".join(map(reason_words, reasons)))
            yield Passage(in_turn(each.turn, told), "danger" if rose else "good", 1)

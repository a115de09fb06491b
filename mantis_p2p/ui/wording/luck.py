"""Whether a player's cards were unusually bad, in plain words."""

from collections.abc import Iterator, Sequence
from gettext import gettext as _
from gettext import ngettext
from math import ceil
from typing import NamedTuple

from mantis_p2p.rules.luck import TOPICS, Draws, Luck, compare
from mantis_p2p.ui.wording.terms import role_name

UNUSUAL, VERY_UNUSUAL = 0.1, 0.01
BAR = 20


class Comparison(NamedTuple):
    topic: str
    luck: Luck

    @property
    def title(self) -> str:
        return {"role": _("Role"), "cards": _("Cards"), "events": _("Events")}[self.topic]

    @property
    def has_picture(self) -> bool:
        """One role is neither lucky nor odd."""
        return self.topic != "role" or self.luck.draws > 1

    @property
    def more_is_worse(self) -> bool:
        return self.topic == "events"

    @property
    def is_low(self) -> bool:
        return self.luck.fewer <= self.luck.more

    @property
    def rarity(self) -> float:
        """The chance of this total, or of one farther out on the same side."""
        return self.luck.same + min(self.luck.fewer, self.luck.more)

    @property
    def ends(self) -> tuple[str, str]:
        """What the left and the right of a picture stand for."""
        return (_("fewer"), _("more")) if self.topic == "role" else (_("worse"), _("better"))

    @property
    def judgement(self) -> str:
        very = self.rarity <= VERY_UNUSUAL
        if self.rarity > UNUSUAL:
            return _("ordinary")
        if self.topic == "role":
            return _("very unusual") if very else _("unusual")
        if self.is_low == self.more_is_worse:
            return _("very lucky") if very else _("lucky")
        return _("very unlucky") if very else _("unlucky")

    @property
    def sentence(self) -> str:
        luck, n = self.luck, self.luck.draws
        if not self.has_picture:
            role = role_name("assassin" if luck.total else "witness")
            return _("{role}, which happens {often}.").format(role=role, often=how_often(luck.same))
        words = {
            "role": ngettext(
                "The assassin in {total} of {n} game; {odds}.",
                "The assassin in {total} of {n} games; {odds}.",
                n,
            ),
            "cards": _("{n} drawn, worth {total} (average {expected}); {odds}."),
            "events": _("{n} drawn, with harm {total} (average {expected}); {odds}."),
        }[self.topic]
        odds = (
            _("this or fewer happens {often}") if self.is_low else _("this or more happens {often}")
        )
        odds = odds.format(often=how_often(self.rarity))
        return words.format(n=n, total=luck.total, expected=round(luck.expected), odds=odds)


def comparisons(draws: Draws) -> list[Comparison]:
    return [Comparison(topic, compare(draws[topic])) for topic in TOPICS if draws[topic]]


def how_often(chance: float) -> str:
    if chance >= 0.95:
        return _("nearly always")
    if chance < 1e-6:
        return _("less than 1 time in a million")
    if chance > 0.22:
        tries = min((2, 3, 4, 5, 10), key=lambda n: round(abs(round(chance * n) / n - chance), 9))
        n = round(chance * tries)
    else:
        n, tries = 1, round(1 / chance)
        if tries > 20:
            tries = 5 * round(tries / 5) if tries < 100 else round(tries, 2 - len(str(tries)))
    return ngettext("{n} time in {tries}", "{n} times in {tries}", n).format(n=n, tries=tries)


def luck_title() -> str:
    return _("Was anyone unlucky?")


def about_luck() -> str:
    return _(
        "Each draw is compared with what was left in its deck. A card is worth the damage, "
        "healing, cover and moves that it gives. An event's harm is that of its mildest outcome."
    )


def many_figures(players: Sequence[Sequence[Comparison]]) -> str:
    """Each figure can stray either way, so one among n is as rare as 1 in 2n."""
    n = sum(each.has_picture for player in players for each in player)
    words = _(
        "Among many figures, something always looks odd: of these {n}, expect one that happens "
        "only {often}. Bad luck alone is no sign of cheating."
    )
    return words.format(n=n, often=how_often(1 / (2 * max(1, n))))


def luck_lines(names: Sequence[str], players: Sequence[Sequence[Comparison]]) -> Iterator[str]:
    for name, found in zip(names, players, strict=True):
        yield f"  {name}"
        columns = max(len(each.title) for each in found)
        for each in found:
            title = f"    {each.title:{columns}}  "
            if each.has_picture:
                left, right = each.ends
                yield f"{title}{left:>5} [{_bar(each)}] {right:6}  {each.judgement}"
                title = "      "
            yield title + each.sentence
    yield "  " + about_luck()
    yield "  " + many_figures(players)


def _bar(comparison: Comparison) -> str:
    """All fair deals from worst to best, with a mark on those that tie with this one."""
    luck = comparison.luck
    before = luck.more if comparison.more_is_worse else luck.fewer
    start = min(BAR - 1, int(BAR * before))
    stop = min(BAR, max(start + 1, ceil(BAR * (before + luck.same) - 0.5)))
    return "." * start + "#" * (stop - start) + "." * (BAR - stop)

"""The commitments, the seeds, and the order that they give in each shuffle."""

from collections.abc import Iterator, Sequence
from gettext import gettext as _
from gettext import ngettext
from xml.etree.ElementTree import Element

from mantis_p2p.rules import TABLE, View
from mantis_p2p.rules.piles import SIGNS
from mantis_p2p.seat import Result, Shuffled
from mantis_p2p.ui.report.markup import facts, player, tag
from mantis_p2p.ui.wording.terms import card_name
from mantis_p2p.ui.wording.verification import player_names

SHORT = 8
"""Bytes of a commitment or a seed that are repeated beside each shuffle."""


def seeds(result: Result) -> Iterator[Element]:
    yield tag(
        "p",
        _(
            "Before any card moved, each player published a commitment to a secret seed. A "
            "commitment hides its seed, and fits no other. The seeds are revealed after the game."
        ),
    )
    for seat, (name, secret) in enumerate(zip(player_names(result), result.seeds, strict=True)):
        secrets = facts((_("Commitment"), _hex(secret.commitment)), (_("Seed"), _hex(secret.seed)))
        yield tag("div.card", tag("h3", player(seat, name)), secrets, id=f"seed{seat}")


def shuffles(result: Result, view: View | None) -> Iterator[Element]:
    """`view` knows every face, if every seed is there."""
    yield tag(
        "p",
        _(
            "Each player in turn reorders a pile in a way that follows from their seed, so one "
            "honest player is enough to make it random. A list of numbers says which card of the "
            "pile came first, second and so on, counting from 0."
        ),
    )
    hands = [shuffled for shuffled in result.shuffles if shuffled.holder != TABLE]
    yield from (_shuffle(result, d, view) for d in result.shuffles if d.holder == TABLE)
    if hands:
        title = ngettext("{n} mix of a hand", "{n} mixes of hands", len(hands)).format(n=len(hands))
        why = _("A hand is mixed before each choice from it, so that a card's place tells nothing.")
        each = (_shuffle(result, shuffled, view) for shuffled in hands)
        yield tag("details", tag("summary", title), tag("p.dim", why), *each)


def _shuffle(result: Result, shuffled: Shuffled, view: View | None) -> Element:
    size = ngettext("{n} card", "{n} cards", len(shuffled.cards)).format(n=len(shuffled.cards))
    if shuffled.pile == SIGNS:
        size = _("signs of their role: {size}").format(size=size)
    title = (
        player(shuffled.holder, player_names(result)[shuffled.holder])
        if shuffled.holder != TABLE
        else _pile(shuffled)
    )
    shuffle = tag("details.shuffle", tag("summary", title, " ", tag("span.dim", size)))
    shuffle.extend([_step(result, shuffled, at) for at in range(len(shuffled.entries))])
    if shuffled.order is None:
        shuffle.append(tag("p.dim", _("The order stays secret until every seed is revealed.")))
        return shuffle
    shuffle.append(facts((_("Final order"), _numbers(shuffled.order))))
    if view:
        faces = map(view.face, range(shuffled.first, shuffled.first + len(shuffled.cards)))
        shuffle.append(tag("ol.order", *[tag("li", card_name(card)) for card in faces if card]))
    if shuffled.pile == "roles":
        shuffle.set("open", "")
    return shuffle


def _step(result: Result, shuffled: Shuffled, at: int) -> Element:
    """One player's part in a shuffle."""
    seat = shuffled.shufflers[at]
    secret, link = result.seeds[seat], f"#seed{seat}"
    rows = [
        (_("Commitment"), tag("a", _hex(secret.commitment, SHORT), href=link)),
        (_("Seed"), tag("a", _hex(secret.seed, SHORT), href=link)),
    ]
    if shuffled.steps:
        rows.append((_("Reordering"), _numbers(shuffled.steps[at])))
    entry = tag("span.dim", _("entry {n}").format(n=shuffled.entries[at]))
    heading = tag("h4", player(seat, player_names(result)[seat]), " ", entry)
    return tag("div.pass", heading, facts(*rows))


def _pile(shuffled: Shuffled) -> str:
    return {
        "roles": _("Roles"),
        "dusk": _("Roads at dusk"),
        "night": _("Roads at night"),
        "small hours": _("Roads in the small hours"),
        "events": _("Events"),
        "actions": _("Action cards"),
        "allies": _("Allies"),
    }[shuffled.pile]


def _hex(value: bytes | None, most: int | None = None) -> Element:
    if not value:
        return tag("em", _("not in the log"))
    return tag("code", value[:most].hex() + ("…" if most else ""))


def _numbers(order: Sequence[int]) -> Element:
    return tag("code.numbers", " ".join(map(str, order)))

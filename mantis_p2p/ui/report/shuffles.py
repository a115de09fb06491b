"""The commitments, the seeds, and the order that they give in each shuffle."""

from collections.abc import Iterator, Sequence
from gettext import gettext as _
from gettext import ngettext
from xml.etree.ElementTree import Element

from mantis_p2p.rules import TABLE, View
from mantis_p2p.ui.report.markup import facts, player, tag
from mantis_p2p.ui.wording.terms import card_name
from mantis_p2p.ui.wording.verification import Deal, Findings, Pass

SHORT = 8
"""Bytes of a commitment or a seed that are repeated beside each shuffle."""


def seeds(findings: Findings) -> Iterator[Element]:
    yield tag(
        "p",
        _(
            "Before any card moved, each player published a commitment to a secret seed. A "
            "commitment hides its seed, and fits no other. The seeds are revealed after the game."
        ),
    )
    for seat, (name, signer) in enumerate(zip(findings.names, findings.players, strict=True)):
        secrets = facts((_("Commitment"), _hex(signer.commitment)), (_("Seed"), _hex(signer.seed)))
        yield tag("div.card", tag("h3", player(seat, name)), secrets, id=f"seed{seat}")


def shuffles(findings: Findings, view: View | None) -> Iterator[Element]:
    """`view` knows every face, if the game was fair."""
    yield tag(
        "p",
        _(
            "Each player in turn reorders a pile in a way that follows from their seed, so one "
            "honest player is enough to make it random. A list of numbers says which card of the "
            "pile came first, second and so on, counting from 0."
        ),
    )
    hands = [deal for deal in findings.deals if deal.holder != TABLE]
    yield from (_shuffle(findings, d, view) for d in findings.deals if d.holder == TABLE)
    if hands:
        title = ngettext("{n} mix of a hand", "{n} mixes of hands", len(hands)).format(n=len(hands))
        why = _("A hand is mixed before each choice from it, so that a card's place tells nothing.")
        each = (_shuffle(findings, deal, view) for deal in hands)
        yield tag("details", tag("summary", title), tag("p.dim", why), *each)


def _shuffle(findings: Findings, deal: Deal, view: View | None) -> Element:
    size = ngettext("{n} card", "{n} cards", deal.size).format(n=deal.size)
    title = (
        player(deal.holder, findings.names[deal.holder]) if deal.holder != TABLE else _pile(deal)
    )
    shuffle = tag("details.shuffle", tag("summary", title, " ", tag("span.dim", size)))
    shuffle.extend([_pass(findings, each) for each in deal.passes])
    if deal.order is None:
        shuffle.append(tag("p.dim", _("The order stays secret until every seed is revealed.")))
        return shuffle
    shuffle.append(facts((_("Final order"), _numbers(deal.order))))
    if view:
        faces = map(view.face, range(deal.first, deal.first + deal.size))
        shuffle.append(tag("ol.order", *[tag("li", card_name(card)) for card in faces if card]))
    if deal.pile == "roles":
        shuffle.set("open", "")
    return shuffle


def _pass(findings: Findings, part: Pass) -> Element:
    signer, link = findings.players[part.seat], f"#seed{part.seat}"
    rows = [
        (_("Commitment"), tag("a", _hex(signer.commitment, SHORT), href=link)),
        (_("Seed"), tag("a", _hex(signer.seed, SHORT), href=link)),
    ]
    if part.permutation:
        rows.append((_("Reordering"), _numbers(part.permutation)))
    entry = tag("span.dim", _("entry {n}").format(n=part.entry))
    heading = tag("h4", player(part.seat, findings.names[part.seat]), " ", entry)
    return tag("div.pass", heading, facts(*rows))


def _pile(deal: Deal) -> str:
    return {
        "roles": _("Roles"),
        "dusk": _("Roads at dusk"),
        "night": _("Roads at night"),
        "small hours": _("Roads in the small hours"),
        "events": _("Events"),
        "actions": _("Action cards"),
        "allies": _("Allies"),
    }[deal.pile]


def _hex(value: bytes | None, most: int | None = None) -> Element:
    if not value:
        return tag("em", _("not in the log"))
    return tag("code", value[:most].hex() + ("…" if most else ""))


def _numbers(order: Sequence[int]) -> Element:
    return tag("code.numbers", " ".join(map(str, order)))

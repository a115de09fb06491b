"""The page about several logs."""

from collections.abc import Sequence
from gettext import gettext as _
from pathlib import PurePath
from xml.etree.ElementTree import Element

from mantis_p2p.ui.report.frame import Part, check_it_yourself, document, log_link
from mantis_p2p.ui.report.luck import luck_cards
from mantis_p2p.ui.report.markup import tag
from mantis_p2p.ui.report.sections import pack_differences
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.wording.luck import luck_title
from mantis_p2p.ui.wording.series import Listed, Series
from mantis_p2p.ui.wording.terms import ending
from mantis_p2p.ui.wording.verdicts import verdict_name


def series_page(series: Series, logs: Sequence[bytes], file: str) -> str:
    parts: list[Part] = []
    if found := series.luck():
        headings = [
            tag("div", tag("h3", tag("bdi", sanitize(each.name))), tag("code", each.fingerprint))
            for each in found
        ]
        cards = luck_cards(headings, list(found.values()))
        parts.append(("luck", luck_title(), [tag("p", series.counted()), *cards]))
    parts.append(("games", _("The games"), map(_game, series.listed, logs)))
    if series.custom_packs:
        listed = [part for pack in series.custom_packs for part in pack_differences(pack)]
        parts.append(("pack", _("How the cards differ from the standard pack"), listed))
    header = tag(
        "header",
        tag("p.kicker", "Mantis Falls"),
        tag("h1.series", series.totals()),
        *[tag("p.caveat", caveat) for caveat in series.caveats()],
    )
    return document(series.totals(), [header, check_it_yourself(file)], parts)


def _game(listed: Listed, log: bytes) -> Element:
    about = [
        tag("p", *[part for name in listed.names for part in (" · ", tag("bdi", name))][1:]),
        tag("p", ending(listed.outcome) if listed.outcome else None),
        tag("p.dim", " ".join(listed.check_words)),
        *[tag("p.accent", note) for note in listed.notes],
    ]
    file = tag("p.dim", tag("bdi", PurePath(listed.file).name))  # the folder is nobody's business
    return tag(
        "div.row.game",
        tag(f"p.role.{listed.verdict}", verdict_name(listed.verdict)),
        tag("div", *about),
        tag("div", file, tag("p", log_link(log, listed.game))),
    )

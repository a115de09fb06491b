"""What every report has: its head, how to check it again, its sections and its foot."""

import re
from collections.abc import Iterable, Sequence
from gettext import gettext as _
from gettext import pgettext
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

from mantis_p2p.storage.report_logs import GENERATOR, address_of
from mantis_p2p.ui.report.markup import tag

Part = tuple[str, str, Iterable[Element]]
"""A section's id, title and content."""


def document(title: str, opening: Iterable[Element], parts: Sequence[Part], *foot: Element) -> str:
    links = [tag("a", heading, href=f"#{name}") for name, heading, _content in parts]
    sections = [tag("section", tag("h2", heading), *rest, id=name) for name, heading, rest in parts]
    note = tag("p.dim", _("mantis-p2p is unofficial, and its proofs have had no outside review."))
    body = tag("body", *opening, tag("nav", *links), tag("main", *sections))
    body.append(tag("footer", *foot, note))
    html = tag("html", _head(title), body, lang=pgettext("the code of this language", "en"))
    return f"<!doctype html>\n{tostring(html, encoding='unicode', method='html')}\n"


def check_it_yourself(file: str | None, link: Element | None = None) -> Element:
    """`file` is the page's own name, if it carries its logs."""
    warning = tag("strong", _("A page alone proves nothing: anyone can edit one."))
    if file is None:
        advice, file = _("Ask for the game's log, and check it yourself:"), "LOG"
    else:
        advice = _(
            "The proof is inside this file, as the players signed it. To check it yourself, "
            "install mantis-p2p, run this, and compare what it prints with the page:"
        )
        file = file if re.fullmatch(r"\w[\w.-]*", file) else "report.html"  # safe to paste
    command = tag("p", tag("code", f"mantis verify {file}"))
    return tag("section.card", tag("p", warning, " ", advice), command, tag("p", link), id="again")


def log_link(log: bytes, game: str) -> Element:
    return tag(
        "a", _("Save the log"), download=f"{game[:16] or 'game'}.mantis", href=address_of(log)
    )


def _head(title: str) -> Element:
    policy = "default-src 'none'; style-src 'unsafe-inline'"
    return tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="generator", content=GENERATOR),
        tag("meta", http_equiv="Content-Security-Policy", content=policy),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", f"Mantis Falls · {title}"),
        tag("style", Path(__file__).with_name("style.css").read_text(encoding="utf-8")),
    )

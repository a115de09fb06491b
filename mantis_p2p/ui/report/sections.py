"""The page, from top to bottom."""

from collections.abc import Iterable, Iterator
from gettext import gettext as _
from gettext import pgettext
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

from mantis_p2p.rules import View
from mantis_p2p.ui.report.markup import facts, player, tag
from mantis_p2p.ui.report.plot import plots
from mantis_p2p.ui.report.shuffles import seeds, shuffles
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.wording import reveal
from mantis_p2p.ui.wording.hindsight import Hindsight, Lie, course, look_back
from mantis_p2p.ui.wording.narration import tell
from mantis_p2p.ui.wording.passage import Passage
from mantis_p2p.ui.wording.terms import role_name
from mantis_p2p.ui.wording.verdicts import meaning, verdict_line, verdict_name
from mantis_p2p.ui.wording.verification import (
    Findings,
    about_check_words,
    checks,
    remarks,
    whereabouts,
    who_played,
)

GENERATOR = "mantis-p2p report 1"
LAST_MOMENTS = 8
_SIGNS = {"fair": "✓", "cheated": "✗", "damaged": "!", "unfinished": "…"}


def is_report(beginning: bytes) -> bool:
    return f'<meta name="generator" content="{GENERATOR}">'.encode() in beginning


def page(findings: Findings) -> str:
    language = pgettext("the code of this language", "en")
    html = tag("html", _head(findings), tag("body", *_body(findings)), lang=language)
    return f"<!doctype html>\n{tostring(html, encoding='unicode', method='html')}\n"


def _head(findings: Findings) -> Element:
    policy = "default-src 'none'; style-src 'unsafe-inline'"
    return tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="generator", content=GENERATOR),
        tag("meta", http_equiv="Content-Security-Policy", content=policy),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", f"Mantis Falls · {verdict_line(findings.verdict)}"),
        tag("style", Path(__file__).with_name("style.css").read_text(encoding="utf-8")),
    )


def _body(findings: Findings) -> Iterator[Element]:
    hindsight = look_back(findings.record) if findings.record else None
    public = View(findings.state, None, {}) if findings.state else None
    yield _verdict(findings)
    parts: list[tuple[str, str, Iterable[Element]]] = []
    if findings.verdict != "fair":
        parts.append(("where", _("Where it stops, and why"), _where(findings, public)))
    if findings.players:
        parts.append(("players", who_played(findings), _players(findings, public)))
    if public and public.turn:
        briefings = hindsight.false_briefings if hindsight else ()
        lies = [each.turn for each in briefings if isinstance(each, Lie)]
        parts.append(("course", _("The night"), plots(course(public.state), findings.names, lies)))
    if hindsight:
        parts.append(("lies", _("False briefings"), _lies(findings, hindsight)))
        parts.append(("unseen", _("Unseen events"), _unseen(findings, hindsight)))
    elif public:
        parts.append(("lies", _("False briefings"), [tag("p.dim", reveal.no_secrets())]))
    if findings.chat:
        parts.append(("chat", _("Chat"), _chat(findings)))
    if done := checks(findings.checked):
        listed = tag("ul.checks", *[tag("li", line) for line in done])
        parts.append(("checked", _("What was checked"), [listed]))
    if findings.players:
        parts.append(("seeds", _("Commitments and seeds"), seeds(findings)))
    if findings.deals:
        everything = hindsight.view if hindsight else None
        parts.append(("shuffles", _("Every shuffle"), shuffles(findings, everything)))
    yield tag("nav", *[tag("a", title, href=f"#{name}") for name, title, _content in parts])
    sections = [tag("section", tag("h2", title), *body, id=name) for name, title, body in parts]
    yield tag("main", *sections)
    yield _footer(findings)


def _verdict(findings: Findings) -> Element:
    sign = tag("span", _SIGNS[findings.verdict], " ", aria_hidden="true")
    table = tag("bdi", sanitize(findings.table)) if findings.table else None
    return tag(
        f"header.{findings.verdict}",
        tag("p.kicker", "Mantis Falls", " · " if findings.table else None, table),
        tag("h1", sign, verdict_name(findings.verdict)),
        tag("p.reason", sanitize(findings.reason)),
        tag("p.dim", meaning(findings.verdict)),
        tag("p.ending", whereabouts(findings)) if findings.outcome else None,
    )


def _where(findings: Findings, public: View | None) -> Iterator[Element]:
    rows: list[tuple[str, Element | str]] = [(_("Why"), sanitize(findings.reason))]
    for seat, signer in enumerate(findings.players):
        if signer.is_culprit:
            name, key = player(seat, findings.names[seat]), tag("code", signer.fingerprint)
            rows.append((_("Signed by"), tag("span", name, " ", key)))
    entry = findings.checked["entries"] if findings.entry is None else findings.entry
    rows.append((_("At entry"), str(entry)))
    if stopped := whereabouts(findings):
        rows.append((_("In the game"), stopped))
    yield tag("div.card", facts(*rows))
    if public:
        told = [tell(public, each, findings.names) for each in public.happenings[-LAST_MOMENTS:]]
        if any(told):
            yield tag("h3", _("The last things that happened"))
            yield tag("ul.story", *[tag("li", sentence) for sentence in told if sentence])


def _players(findings: Findings, public: View | None) -> Iterator[Element]:
    cards = []
    for seat, signer in enumerate(findings.players):
        role = public.role_of(seat) if public else None
        notes = [_("dead")] if public and seat in public.state.dead else []
        cards.append(
            tag(
                "div.card",
                tag("h3", player(seat, findings.names[seat])),
                tag(f"p.role.{role}", role_name(role)) if role else None,
                tag("p.dim", "; ".join(notes + remarks(signer))),
                tag("code", signer.fingerprint),
            )
        )
    yield tag("div.players", *cards)
    if findings.check_words:
        yield tag("h3", _("Check words"))
        yield tag("p.words", " ".join(findings.check_words))
        yield tag("p.dim", about_check_words())


def _lies(findings: Findings, hindsight: Hindsight) -> Iterator[Element]:
    for briefing in hindsight.false_briefings:
        said, truth = reveal.said_and_truth(briefing, findings.names)
        yield _in_turn(briefing.turn, said, [truth])
    if not hindsight.false_briefings:
        yield tag("p.dim", _("Not one briefing was false."))


def _unseen(findings: Findings, hindsight: Hindsight) -> Iterator[Element]:
    for event in hindsight.unseen:
        fate = reveal.fate(hindsight.view.pack, event, findings.names)
        yield _in_turn(event.turn, reveal.holding(event, findings.names), fate)
    if not hindsight.unseen:
        yield tag("p.dim", _("No Unseen event was drawn."))


def _in_turn(turn: int, sentence: str, beside: Iterable[Passage]) -> Element:
    return tag(
        "div.row",
        tag("p.turn", _("Turn {n}").format(n=turn)),
        tag("p", sentence),
        tag("div", *[tag(f"p.{passage.style}", passage.text) for passage in beside]),
    )


def _chat(findings: Findings) -> Iterator[Element]:
    names = findings.names
    lines = [(player(s, names[s]), tag("bdi", sanitize(text))) for s, text in findings.chat]
    yield facts(*lines)


def _footer(findings: Findings) -> Element:
    digests = [(_("Game"), tag("code", findings.game)), (_("Head"), tag("code", findings.head))]
    advice = _(
        "Anyone can edit a web page. The proof is the log: ask for it, and check it yourself."
    )
    return tag(
        "footer",
        tag("p", advice),
        tag("p", tag("code", "mantis verify LOG")),
        facts(*digests) if findings.game else None,
        tag("p.dim", _("mantis-p2p is unofficial, and its proofs have had no outside review.")),
    )

"""The page, from top to bottom."""

from collections.abc import Iterable, Iterator
from gettext import gettext as _
from gettext import pgettext
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

from mantis_p2p.rules import View
from mantis_p2p.seat import Result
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
    about_check_words,
    checks,
    player_names,
    remarks,
    whereabouts,
    who_played,
)

GENERATOR = "mantis-p2p report 1"
LAST_MOMENTS = 8
_SIGNS = {"fair": "✓", "cheated": "✗", "damaged": "!", "unfinished": "…"}


def is_report(beginning: bytes) -> bool:
    return f'<meta name="generator" content="{GENERATOR}">'.encode() in beginning


def page(findings: Result) -> str:
    language = pgettext("the code of this language", "en")
    html = tag("html", _head(findings), tag("body", *_body(findings)), lang=language)
    return f"<!doctype html>\n{tostring(html, encoding='unicode', method='html')}\n"


def _head(result: Result) -> Element:
    policy = "default-src 'none'; style-src 'unsafe-inline'"
    return tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="generator", content=GENERATOR),
        tag("meta", http_equiv="Content-Security-Policy", content=policy),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", f"Mantis Falls · {verdict_line(result.verdict)}"),
        tag("style", Path(__file__).with_name("style.css").read_text(encoding="utf-8")),
    )


def _body(result: Result) -> Iterator[Element]:
    hindsight = look_back(result.record) if result.record else None
    public = View(result.state, None, {}) if result.state else None
    yield _verdict(result)
    parts: list[tuple[str, str, Iterable[Element]]] = []
    if result.verdict != "fair":
        parts.append(("where", _("Where it stops, and why"), _where(result, public)))
    if result.players:
        parts.append(("players", who_played(result), _players(result, public)))
    if public and public.turn:
        briefings = hindsight.false_briefings if hindsight else ()
        lies = [each.turn for each in briefings if isinstance(each, Lie)]
        parts.append(
            ("course", _("The night"), plots(course(public.state), player_names(result), lies))
        )
    if hindsight:
        parts.append(("lies", _("False briefings"), _lies(result, hindsight)))
        parts.append(("unseen", _("Unseen events"), _unseen(result, hindsight)))
    elif public:
        parts.append(("lies", _("False briefings"), [tag("p.dim", reveal.no_secrets())]))
    if result.chat:
        parts.append(("chat", _("Chat"), _chat(result)))
    if done := checks(result.checked):
        listed = tag("ul.checks", *[tag("li", line) for line in done])
        parts.append(("checked", _("What was checked"), [listed]))
    if result.players:
        parts.append(("seeds", _("Commitments and seeds"), seeds(result)))
    if result.shuffles:
        everything = hindsight.view if hindsight else None
        parts.append(("shuffles", _("Every shuffle"), shuffles(result, everything)))
    yield tag("nav", *[tag("a", title, href=f"#{name}") for name, title, _content in parts])
    sections = [tag("section", tag("h2", title), *body, id=name) for name, title, body in parts]
    yield tag("main", *sections)
    yield _footer(result)


def _verdict(result: Result) -> Element:
    sign = tag("span", _SIGNS[result.verdict], " ", aria_hidden="true")
    table = tag("bdi", sanitize(result.table)) if result.table else None
    return tag(
        f"header.{result.verdict}",
        tag("p.kicker", "Mantis Falls", " · " if result.table else None, table),
        tag("h1", sign, verdict_name(result.verdict)),
        tag("p.reason", sanitize(result.reason)),
        tag("p.dim", meaning(result.verdict)),
        tag("p.ending", whereabouts(result)) if result.outcome else None,
    )


def _where(result: Result, public: View | None) -> Iterator[Element]:
    rows: list[tuple[str, Element | str]] = [(_("Why"), sanitize(result.reason))]
    for seat, member in enumerate(result.players):
        if seat == result.culprit_seat:
            name, key = player(seat, player_names(result)[seat]), tag("code", member.fingerprint)
            rows.append((_("Signed by"), tag("span", name, " ", key)))
    entry = result.checked.entries if result.entry is None else result.entry
    rows.append((_("At entry"), str(entry)))
    if stopped := whereabouts(result):
        rows.append((_("In the game"), stopped))
    yield tag("div.card", facts(*rows))
    if public:
        told = [
            tell(public, each, player_names(result)) for each in public.happenings[-LAST_MOMENTS:]
        ]
        if any(told):
            yield tag("h3", _("The last things that happened"))
            yield tag("ul.story", *[tag("li", sentence) for sentence in told if sentence])


def _players(result: Result, public: View | None) -> Iterator[Element]:
    cards = []
    for seat, member in enumerate(result.players):
        role = public.role_of(seat) if public else None
        notes = [_("dead")] if public and seat in public.state.dead else []
        cards.append(
            tag(
                "div.card",
                tag("h3", player(seat, player_names(result)[seat])),
                tag(f"p.role.{role}", role_name(role)) if role else None,
                tag("p.dim", "; ".join(notes + remarks(result, seat))),
                tag("code", member.fingerprint),
            )
        )
    yield tag("div.players", *cards)
    if result.check_words:
        yield tag("h3", _("Check words"))
        yield tag("p.words", " ".join(result.check_words))
        yield tag("p.dim", about_check_words())


def _lies(result: Result, hindsight: Hindsight) -> Iterator[Element]:
    for briefing in hindsight.false_briefings:
        said, truth = reveal.said_and_truth(briefing, player_names(result))
        yield _in_turn(briefing.turn, said, [truth])
    if not hindsight.false_briefings:
        yield tag("p.dim", _("Not one briefing was false."))


def _unseen(result: Result, hindsight: Hindsight) -> Iterator[Element]:
    for event in hindsight.unseen:
        fate = reveal.fate(hindsight.view.pack, event, player_names(result))
        yield _in_turn(event.turn, reveal.holding(event, player_names(result)), fate)
    if not hindsight.unseen:
        yield tag("p.dim", _("No Unseen event was drawn."))


def _in_turn(turn: int, sentence: str, beside: Iterable[Passage]) -> Element:
    return tag(
        "div.row",
        tag("p.turn", _("Turn {n}").format(n=turn)),
        tag("p", sentence),
        tag("div", *[tag(f"p.{passage.style}", passage.text) for passage in beside]),
    )


def _chat(result: Result) -> Iterator[Element]:
    names = player_names(result)
    rows = []
    for line in result.chat:
        seat = result.players.index(line.speaker)
        rows.append((player(seat, names[seat]), tag("bdi", sanitize(line.text))))
    yield facts(*rows)


def _footer(result: Result) -> Element:
    digests = [(_("Game"), tag("code", result.game)), (_("Head"), tag("code", result.head))]
    advice = _(
        "Anyone can edit a web page. The proof is the log: ask for it, and check it yourself."
    )
    return tag(
        "footer",
        tag("p", advice),
        tag("p", tag("code", "mantis verify LOG")),
        facts(*digests) if result.game else None,
        tag("p.dim", _("mantis-p2p is unofficial, and its proofs have had no outside review.")),
    )

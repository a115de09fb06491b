"""The page about one log, from top to bottom."""

from collections.abc import Iterable, Iterator
from gettext import gettext as _
from xml.etree.ElementTree import Element

from mantis_p2p.rules import Pack, View
from mantis_p2p.seat import Result
from mantis_p2p.ui.report.frame import Part, check_it_yourself, document, log_link
from mantis_p2p.ui.report.luck import luck_cards
from mantis_p2p.ui.report.markup import facts, player, tag
from mantis_p2p.ui.report.plot import plots
from mantis_p2p.ui.report.shuffles import seeds, shuffles
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.wording import reveal
from mantis_p2p.ui.wording.custom_packs import difference_lines, is_custom, pack_title
from mantis_p2p.ui.wording.hindsight import Hindsight, course
from mantis_p2p.ui.wording.luck import luck_title
from mantis_p2p.ui.wording.narration import tell
from mantis_p2p.ui.wording.passage import Passage
from mantis_p2p.ui.wording.players import table_title
from mantis_p2p.ui.wording.statements import chat_words
from mantis_p2p.ui.wording.terms import role_name
from mantis_p2p.ui.wording.verdicts import verdict_line, verdict_name
from mantis_p2p.ui.wording.verification import (
    about_check_words,
    caveats,
    checks,
    in_plain_words,
    last_blows,
    luck_of,
    player_names,
    remarks,
    unsigned_chat,
    whereabouts,
    who_played,
)

LAST_MOMENTS = 8
_SIGNS = {"fair": "✓", "cheated": "✗", "damaged": "!", "unfinished": "…"}


def page(findings: Result, log: bytes | None = None, file: str = "report.html") -> str:
    """With the `log` inside it, `mantis verify` can check the page, which is to be `file`."""
    again = (
        check_it_yourself(file, log_link(log, findings.game)) if log else check_it_yourself(None)
    )
    digests = (
        (_("Protocol"), str(findings.protocol)),
        (_("Game"), tag("code", findings.game)),
        (_("Head"), tag("code", findings.head)),
    )
    foot = [facts(*digests)] if findings.game else []
    opening = [_verdict(findings), again]
    return document(verdict_line(findings.verdict), opening, _parts(findings), *foot)


def pack_differences(pack: Pack) -> Iterator[Element]:
    yield tag("p", _("Cards: {pack}").format(pack=pack_title(pack)))
    yield tag("ul", *[tag("li", line) for line in difference_lines(pack)])


def _parts(result: Result) -> list[Part]:
    hindsight = reveal.hindsight_of(result)
    public = View(result.state, None, {}) if result.state else None
    parts: list[Part] = []
    if result.verdict != "fair":
        parts.append(("where", _("Where it stops, and why"), _where(result, public)))
    if result.players:
        parts.append(("players", who_played(result), _players(result, hindsight)))
    if (pack := result.pack) and is_custom(pack):
        title = _("How the cards differ from the standard pack")
        parts.append(("pack", title, pack_differences(pack)))
    if found := luck_of(result):
        headings = [tag("h3", player(*each)) for each in enumerate(player_names(result))]
        parts.append(("luck", luck_title(), luck_cards(headings, found)))
    if public and public.turn:
        lies = [each.turn for each in hindsight.lies if each.truth] if hindsight else []
        parts.append(
            ("course", _("The night"), plots(course(public.state), player_names(result), lies))
        )
    if hindsight:
        parts.append(("lies", _("Lies"), _lies(result, hindsight)))
        if hindsight.broken_promises:
            parts.append(("promises", _("Broken promises"), _broken_promises(result, hindsight)))
        parts.append(("unseen", _("Unseen events"), _unseen(result, hindsight)))
        if not hindsight.view.outcome:
            held = [tag("p", line) for line in reveal.hands(hindsight, player_names(result))]
            parts.append(("hands", _("Hands when the game stopped"), held))
    elif public:
        parts.append(("lies", _("Lies"), [tag("p.dim", reveal.no_secrets())]))
    if result.chat:
        parts.append(("chat", _("Chat"), _chat(result)))
    if done := checks(result.checked):
        summary = [tag("p", result.reason)] if result.verdict == "fair" else []
        listed = tag("ul.checks", *[tag("li", line) for line in done])
        parts.append(("checked", _("What was checked"), [*summary, listed]))
    if result.players:
        parts.append(("seeds", _("Commitments and seeds"), seeds(result)))
    if result.shuffles:
        everything = hindsight.view if hindsight and not hindsight.sealed else None
        parts.append(("shuffles", _("Every shuffle"), shuffles(result, everything)))
    return parts


def _verdict(result: Result) -> Element:
    sign = tag("span", _SIGNS[result.verdict], " ", aria_hidden="true")
    table = tag("bdi", table_title(result)) if result.table else None
    warnings = [tag("p.caveat", caveat) for caveat in caveats(result)]
    pack = result.pack
    standard = pack and not is_custom(pack)
    return tag(
        f"header.{result.verdict}" + ".qualified" * bool(warnings),
        tag("p.kicker", "Mantis Falls", " · " if result.table else None, table),
        tag("h1", sign, verdict_name(result.verdict)),
        tag("p.reason", in_plain_words(result)),
        tag("p.dim", _("It was played with the standard cards.")) if standard else None,
        *warnings,
        tag("p.ending", sanitize(result.reason)) if result.gave_up else None,
        tag("p.ending", whereabouts(result)) if result.outcome else None,
        *[tag("p", sentence) for sentence in last_blows(result)],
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


def _players(result: Result, hindsight: Hindsight | None) -> Iterator[Element]:
    cards = []
    for seat, (member, role) in enumerate(zip(result.players, result.roles, strict=True)):
        notes = [_("dead")] if result.state and seat in result.state.dead else []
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
    if hindsight and hindsight.sealed:
        said = reveal.who_was_what(hindsight, player_names(result))
        yield from (tag("p", each.text) for each in said if each.style == "accent")
        yield tag("p.dim", reveal.still_sealed(hindsight, player_names(result)))
    if result.check_words:
        yield tag("h3", _("Check words"))
        yield tag("p.words", " ".join(result.check_words))
        yield tag("p.dim", about_check_words())


def _lies(result: Result, hindsight: Hindsight) -> Iterator[Element]:
    for lie in hindsight.lies:
        said, truth = reveal.lie_and_truth(lie, hindsight.view, player_names(result))
        yield _in_turn(lie.turn, said, [truth])
    if not hindsight.lies:
        yield tag("p.dim", reveal.no_lies(hindsight))


def _broken_promises(result: Result, hindsight: Hindsight) -> Iterator[Element]:
    for promise in hindsight.broken_promises:
        said, deed = reveal.promise_and_deed(promise, hindsight.view, player_names(result))
        yield _in_turn(promise.stated.turn, said, [deed])


def _unseen(result: Result, hindsight: Hindsight) -> Iterator[Element]:
    for event in hindsight.unseen:
        fate = reveal.fate(hindsight.view.pack, event, player_names(result))
        yield _in_turn(event.turn, reveal.holding(event, player_names(result)), fate)
    if not hindsight.unseen:
        yield tag("p.dim", reveal.no_unseen(hindsight))


def _in_turn(turn: int, sentence: str, beside: Iterable[Passage]) -> Element:
    return tag(
        "div.row",
        tag("p.turn", _("Turn {n}").format(n=turn)),
        tag("p", sentence),
        tag("div", *[tag(f"p.{passage.style}", passage.text) for passage in beside]),
    )


def _chat(result: Result) -> Iterator[Element]:
    names, public = player_names(result), View(result.state, None, {}) if result.state else None
    rows = []
    for line in result.chat:
        seat = result.players.index(line.speaker)
        note = tag("p.dim", _("Written before its author had seen every line above."))
        text = tag(
            "div", tag("bdi", chat_words(line.text, public, names)), note if line.crossed else None
        )
        rows.append((player(seat, names[seat]), text))
    yield facts(*rows)
    yield tag("p.dim", unsigned_chat(result))

"""What `mantis balance` found, as tables of 80 columns."""

from collections.abc import Iterator
from gettext import gettext as _

from mantis_p2p.bots.arena.pack_balance import OF_A_CARD, Json, is_beyond_chance
from mantis_p2p.ui.text import clip, in_columns, sanitize, wrap

COLUMNS = 80
_CARD_COLUMNS = 30
_SIGNS = {"added": "+", "removed": "-", "changed": "~"}


def describe_balance(report: Json) -> Iterator[str]:
    yield from _balance(report["balance"])
    words = _("Games a pack: {games}. Players: {players}. Bot: {bot}. Brackets: 95% intervals.")
    yield from wrap(sanitize(words.format(**report)), COLUMNS)
    if report["cards"]:
        yield ""
        yield from _cards(report["cards"])
    if report["unmeasured"]:
        words = _("Not measured, since the pack would not play without the change: {cards}")
        cards = ", ".join(map(_change, report["unmeasured"]))
        yield from ("", *wrap(sanitize(words.format(cards=cards)), COLUMNS))


def _balance(balance: Json) -> list[str]:
    titles = {
        "witnesses": _("An assassin: witnesses win"),
        "assassin": _("An assassin: assassin wins"),
        "draw": _("An assassin: a draw"),
        "escape": _("No assassin: an escape"),
        "last_gasp": _("No assassin: a last gasp"),
        "turns": _("Mean turns"),
    }
    rows = [("", _("Standard"), _("This pack"), _("Difference"), "")]
    for measure, title in titles.items():
        if shift := balance[measure]:
            scale, unit = (1, "") if measure == "turns" else (100, "%")
            sides = [f"{scale * shift[side]:.1f}{unit}" for side in ("before", "after")]
            interval = "[{:+.1f}, {:+.1f}]".format(*(scale * end for end in shift["interval"]))
            rows.append((title, sides[0], sides[1], _figure(measure, shift), interval))
    median = balance["median_turns"]
    rows.append((_("Median turns"), str(median["before"]), str(median["after"]), "", ""))
    return in_columns(rows, "<>>>")


def _cards(cards: list[Json]) -> Iterator[str]:
    rows: list[tuple[str, ...]] = [
        (_("Card"), _("Witnesses"), _("Assassin"), _("Draw"), _("Escape"), _("Turns"))
    ]
    for card in cards:
        name = clip(sanitize(" ".join(map(_change, card["changes"]))), _CARD_COLUMNS)
        rows.append((name, *(_figure(measure, card[measure]) for measure in OF_A_CARD)))
    yield from in_columns(rows, "<>>>>>")
    words = _(
        "Each row is what one change does to this pack, in points. A * is beyond chance. A card is "
        "added (+), removed (-) or changed (~)."
    )
    yield from ("", *wrap(words, COLUMNS))
    moved = [_(card["changes"][0]["card"]) for card in cards if card["moved"]]
    words = _("These moved the balance, the most first: {cards}.").format(cards=", ".join(moved))
    if not moved:
        words = _("No one card moved the balance beyond chance. Try more --games.")
    yield from wrap(sanitize(words), COLUMNS)


def _change(change: Json) -> str:
    return f"{_SIGNS[change['change']]} {_(change['card'])}"


def _figure(measure: str, shift: Json | None) -> str:
    if shift is None:
        return ""
    mark = "*" if is_beyond_chance(shift) else ""
    return f"{mark}{shift['difference'] * (1 if measure == 'turns' else 100):+.1f}"

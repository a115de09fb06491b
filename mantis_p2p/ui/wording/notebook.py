"""The notebook: what one seat has seen of each player. It draws no conclusion."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from gettext import gettext as _

from mantis_p2p.rules import NO_FACE, NO_SEAT, Happening, HappeningKind, View, signs
from mantis_p2p.talk import StatementKind, could_be
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.wording import evidence
from mantis_p2p.ui.wording.evidence import Promise, Spoken, Stated
from mantis_p2p.ui.wording.narration import announced, tell
from mantis_p2p.ui.wording.passage import GAP, Passage
from mantis_p2p.ui.wording.statements import statement_words
from mantis_p2p.ui.wording.terms import Names, card_name, event_title, in_turn

_HARM = (
    HappeningKind.WOUND, HappeningKind.AFFLICT, HappeningKind.DISARM, HappeningKind.BACK,
    HappeningKind.STEAL, HappeningKind.PROVOKE, HappeningKind.DRAIN, HappeningKind.FAVOUR,
    HappeningKind.ANSWER,
)  # fmt: skip
_HELP = (
    HappeningKind.HEAL, HappeningKind.CURE, HappeningKind.COVER, HappeningKind.GUARD,
    HappeningKind.FORWARD,
)  # fmt: skip
_NAMES_THE_DOER_FIRST = (
    HappeningKind.PROVOKE, HappeningKind.DRAIN, HappeningKind.FAVOUR, HappeningKind.GUARD,
)  # fmt: skip
_ENDS_A_CARD = (
    HappeningKind.CARD, HappeningKind.OUTCOME, HappeningKind.AVERTED, HappeningKind.TURN,
)  # fmt: skip


def notebook(view: View, names: Names, chat: Iterable[Spoken]) -> list[Passage]:
    """The others first, and then the reader."""
    seats = sorted(range(view.players), key=lambda seat: seat == view.seat)
    stated = evidence.statements(view, chat)
    return [passage for seat in seats for passage in (*_page(view, names, stated, seat), GAP)][:-1]


def quoted(stated: Stated, view: View, names: Names) -> str:
    bare = replace(stated.statement, to=None, remark="")
    return _("“{words}”").format(words=statement_words(bare, view, names))


def _page(view: View, names: Names, stated: Sequence[Stated], seat: int) -> Iterator[Passage]:
    theirs = [each for each in stated if each.seat == seat]
    sections = {
        _("Promised, and delivered"): [
            _promise(each, view, names) for each in evidence.promises(view, theirs)
        ],
        _("Unseen events, as told and as they fell"): list(_events(view, names, theirs, seat)),
        _("Harm to others"): list(_deeds(view, names, seat, _HARM)),
        _("Help to others"): list(_deeds(view, names, seat, _HELP)),
        _("Cards glimpsed or claimed"): list(_cards(view, names, theirs, seat)),
        _("Signs of their role"): list(_signs(view, seat)),
    }
    you = f" ({_('you')})" if seat == view.seat else ""
    yield Passage(sanitize(names[seat]) + you, f"seat{seat} bold")
    for title, entries in sections.items():
        if entries:
            yield from (Passage(title, "accent", 1), *entries)
    if not any(sections.values()):
        yield Passage(_("Nothing yet."), "dim", 1)


def _entry(turn: int, words: str, style: str = "") -> Passage:
    return Passage(in_turn(turn, words), style, 2)


def _promise(promise: Promise, view: View, names: Names) -> Passage:
    stated, given = promise
    if promise.is_of_damage:
        words = (
            _("promised {n} damage") if given is None else _("promised {n} damage, aimed {given}")
        )
        words = words.format(n=stated.statement.amount, given=given)
    else:
        words = quoted(stated, view, names)
        words += "" if given is None else " " + _("Delivered: {n}.").format(n=given)
    return _entry(stated.turn, words, "strong" if promise.falls_short else "")


def _events(view: View, names: Names, theirs: Sequence[Stated], seat: int) -> Iterator[Passage]:
    told = evidence.descriptions(view, theirs)
    endings = {
        turn: each
        for _at, turn, each in evidence.by_turn(view)
        if each.kind in (HappeningKind.AVERTED, HappeningKind.OUTCOME)
    }
    for _at, turn, drawn in evidence.by_turn(view):
        if drawn.kind != HappeningKind.EVENT or drawn.face != NO_FACE:
            continue
        said = [each for each in told if each.turn == turn]
        if not (said or drawn.seat == seat):
            continue
        words = [_description(each, view, names) for each in said] or [_("Not described.")]
        if ending := endings.get(turn):
            words.append(_ending(view, ending, names))
        if seat != view.seat and (seen := view.face(drawn.cards[0])):
            words.append(_("You saw {event}.").format(event=event_title(seen)))
        yield _entry(turn, " ".join(words))
        if not all(could_be(view, each.statement) for each in said):
            yield Passage(_("! The event cannot have been as told."), "danger bold", 3)


def _description(stated: Stated, view: View, names: Names) -> str:
    if card := stated.statement.card:
        return _("Said to be {card}").format(card=event_title(card)) + "."
    return quoted(stated, view, names)


def _ending(view: View, ending: Happening, names: Names) -> str:
    if ending.kind == HappeningKind.AVERTED:
        return _("It is averted.")
    return _("Announced: {outcome}.").format(outcome=announced(view, ending, names))


def _deeds(view: View, names: Names, seat: int, kinds: Sequence[str]) -> Iterator[Passage]:
    aimed = (NO_SEAT, NO_SEAT)
    for _at, turn, happening in evidence.by_turn(view):
        kind, doer, whom = happening.kind, happening.other, happening.seat
        if kind == HappeningKind.AIM or kind in _ENDS_A_CARD:
            aimed = (whom, doer) if kind == HappeningKind.AIM else (NO_SEAT, NO_SEAT)
        if kind in _NAMES_THE_DOER_FIRST:
            doer, whom = whom, doer
        elif kind in (HappeningKind.FORWARD, HappeningKind.BACK) and whom == aimed[1]:
            doer = aimed[0]  # a step does not say who caused it
        if kind in kinds and doer == seat != whom and (words := tell(view, happening, names)):
            yield _entry(turn, words)


def _signs(view: View, seat: int) -> Iterator[Passage]:
    """With what each is worth, since the forged ones that it was drawn among are public."""
    for _at, turn, each in evidence.by_turn(view):
        is_theirs = each.kind == HappeningKind.SIGN and each.other == seat
        if is_theirs and (sign := view.face(each.cards[0])):
            odds = signs.odds(view.state, each.cards[0], sign.face)
            words = _("it says {role} (odds of {odds} to 1)")
            yield _entry(
                turn, words.format(role=card_name(sign), odds=f"{max(odds, 1 / odds):.2g}")
            )


def _cards(view: View, names: Names, theirs: Sequence[Stated], seat: int) -> Iterator[Passage]:
    found = [
        (each.turn, quoted(each, view, names))
        for each in theirs
        if each.statement.kind == StatementKind.CLAIM_CARD
    ]
    seen = evidence.by_turn(view) if seat != view.seat else ()
    for _at, turn, (kind, first, other, face, _amount, cards) in seen:
        card = view.face(cards[0]) if cards else None
        if kind == HappeningKind.TAKE and first == seat:
            words, card = _("took {card} from the energy"), view.pack.cards[face]
        elif (first, other) != (view.seat, seat):
            continue
        elif kind == HappeningKind.PEEK_HAND:
            words = _("you glimpsed {card}")
        elif kind in (HappeningKind.STEAL, HappeningKind.GIVE):
            words = _("got {card} from your hand")
        else:
            continue
        if card:
            found.append((turn, words.format(card=card_name(card))))
    return (_entry(turn, words) for turn, words in sorted(found, key=lambda each: each[0]))

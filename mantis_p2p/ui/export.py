"""A game as rows, one for each happening and line of chat, and how each format spells them."""

import csv
import json
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TextIO

from mantis_p2p.rules import NO_FACE, NO_SEAT, Happening, HappeningKind, View
from mantis_p2p.ui.text import sanitize
from mantis_p2p.ui.wording.narration import tell

_ZERO_IS_AN_AMOUNT = (
    HappeningKind.BRIEF, HappeningKind.PROMISE, HappeningKind.OUTCOME, HappeningKind.ROAD,
    HappeningKind.HEAL, HappeningKind.DAMAGE, HappeningKind.COVER, HappeningKind.DRAIN,
)  # fmt: skip
# A spreadsheet that expects the other separator starts a cell there, even inside quotes.
_FORMULA = re.compile(r"""^(?=\s*[-=+@－＝＋＠])|(?<=[;,])(?=[\s"]*(?:=|[-+@].*[(|]))""")


class ExportRow(NamedTuple):
    game: str
    turn: int
    kind: str
    seat: int | None
    name: str | None
    role: str | None
    other: int | None = None
    card: str | None = None
    amount: int | None = None
    text: str | None = None
    crossed: bool | None = None


def rows_of(
    game: str, names: Sequence[str], view: View | None, chat: Iterable[tuple[int, int, str, bool]]
) -> Iterator[ExportRow]:
    """A line of `chat` is the number of happenings before it, a seat, a text and `crossed`."""
    unsaid, turn = deque(chat), 0

    def row(kind: str, seat: int) -> ExportRow:
        if seat == NO_SEAT:
            return ExportRow(game, turn, kind, None, None, None)
        return ExportRow(game, turn, kind, seat, names[seat], view.role_of(seat) if view else None)

    def said(_after: int, seat: int, text: str, crossed: bool) -> ExportRow:
        return row("chat", seat)._replace(text=text, crossed=crossed)

    for at, happening in enumerate(view.happenings if view else ()):
        assert view
        while unsaid and unsaid[0][0] <= at:
            yield said(*unsaid.popleft())
        kind, seat, other, _face, amount, _cards = happening
        turn = amount if kind == HappeningKind.TURN else turn
        yield row(str(kind), seat)._replace(
            other=None if other == NO_SEAT else other,
            card=_card(view, happening),
            amount=amount if amount > 0 or (amount == 0 and kind in _ZERO_IS_AN_AMOUNT) else None,
            text=tell(view, happening, names),
        )
    yield from (said(*line) for line in unsaid)


def write_jsonl(rows: Iterable[ExportRow], out: TextIO) -> None:
    out.writelines(json.dumps(row._asdict()) + "\n" for row in rows)


def write_csv(rows: Iterable[ExportRow], out: TextIO, separator: str) -> None:
    if not out.isatty():
        out.write("\ufeff")  # without it, Excel takes UTF-8 for the local code page
    writer = csv.writer(out, delimiter=separator)
    writer.writerow(ExportRow._fields)
    writer.writerows([_cell(value) for value in row] for row in rows)


def is_export(beginning: bytes) -> bool:
    return bool(
        re.match(rb'(\xef\xbb\xbf)?game[,;]turn[,;]kind|\{"game": "\w*", "turn"', beginning)
    )


def _card(view: View, happening: Happening) -> str | None:
    if happening.face != NO_FACE:
        return view.pack.cards[happening.face].name
    known = [card.name for card in map(view.face, happening.cards) if card]
    return "; ".join(known) if known and len(known) == len(happening.cards) else None


def _cell(value: object) -> object:
    return _FORMULA.sub("'", sanitize(value)) if isinstance(value, str) else value

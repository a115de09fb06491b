"""The file that `mantis arena --save` keeps of a game. docs/arena-files.md gives its format."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from gettext import gettext as _
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from mantis_p2p.names import MAX_NAME
from mantis_p2p.rules import Game, IllegalMove, PackError, Record, Shuffle, decode_pack
from mantis_p2p.storage.files import write_whole

T = TypeVar("T")

FORMAT, VERSION = "mantis arena game", 1
SUFFIX = ".arena"

MAX_BYTES = 32 << 20
MOST_STEPS = 20_000
MOST_LINES = 4_000
"""Notes in one game, and lines of chat."""
LONGEST_LINE = 500
LONGEST_TEXT = 10_000
"""Characters in a command or a failure."""

_MARK = re.compile(rb'"format"\s*:\s*"%s"' % FORMAT.encode())
_OPENING = re.compile(rb"(\xef\xbb\xbf)?\s*\{")


class BadArenaGame(ValueError):
    """The message says what is wrong with the file."""


class Note(NamedTuple):
    """What a bot noted as it took one of the decisions that make up a move."""

    step: int
    """The move is `Record.moves[step - 1]`. One past the last is a move that was never made."""
    seat: int
    decision: str
    choice: str
    """The option taken, as in "card Knife". Empty if the bot failed first."""
    text: str


class Said(NamedTuple):
    step: int
    """As in `Note`: it was said just before that step's move was made."""
    seat: int
    text: str


@dataclass(frozen=True)
class ArenaGame:
    """A game that was dealt in the open. Nobody signed it, so it proves nothing."""

    record: Record
    names: tuple[str, ...]
    """By seat, and all different. They are anyone's text."""
    notes: tuple[Note, ...] = ()
    chat: tuple[Said, ...] = ()
    command: str = ""
    """What plays it again."""
    failure: str | None = None
    """How a bot failed, if one did. Only then may the record stop before the game's end."""

    @property
    def game(self) -> str:
        """An id, in hex, that depends on the cards, the deal and the moves."""
        record = self.record
        played = json.dumps([record.players, record.first, record.orders, record.moves])
        return hashlib.sha256(record.pack.digest + played.encode()).hexdigest()


def is_arena_game(data: bytes) -> bool:
    """Whether it is meant as one, however broken it is."""
    return bool(_OPENING.match(data) and _MARK.search(data))


def save(path: Path, data: bytes) -> None:
    """Replaces an earlier arena game, and nothing else. Raises `OSError` or `BadArenaGame`."""
    if path.exists():
        with open(path, "rb") as file:
            earlier = file.read(MAX_BYTES)
        if earlier and not is_arena_game(earlier):
            message = _("{path} holds something else, which would be lost. Choose another name.")
            raise BadArenaGame(message.format(path=path))
    write_whole(path, data, sync=False)


def encode(game: ArenaGame) -> bytes:
    """One field a line. Text is cut to the limits, and half a character becomes `?`."""
    record = game.record
    if len(record.moves) > MOST_STEPS:
        raise _too_long()
    fields = {
        "format": FORMAT,
        "version": VERSION,
        "command": game.command[:LONGEST_TEXT],
        "names": game.names,
        "first": record.first,
        "failure": game.failure and game.failure[:LONGEST_TEXT],
        "notes": list(map(_cut, game.notes[:MOST_LINES])),
        "chat": list(map(_cut, game.chat[:MOST_LINES])),
        "moves": record.moves,
        "orders": record.orders,
        "pack": record.pack.encoded.decode(),
    }
    spell = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
    lines = ",\n".join(f'"{name}": {spell(value)}' for name, value in fields.items())
    return f"{{\n{lines}\n}}\n".encode(errors="replace")


def decode(data: bytes) -> ArenaGame:
    """Raises `BadArenaGame`, unless the whole game can be played again by the rules."""
    if len(data) > MAX_BYTES:
        message = _("A saved arena game may be at most {size} MB.")
        raise BadArenaGame(message.format(size=MAX_BYTES >> 20))
    try:
        fields = json.loads(data)
    except (ValueError, RecursionError):
        raise BadArenaGame(_("This saved arena game is cut short, or is not valid JSON.")) from None
    if type(fields) is not dict or fields.get("format") != FORMAT:
        raise _wrong("format")
    if _of(int, fields.get("version"), "version") != VERSION:
        raise BadArenaGame(_("This arena game is of another version. Update this program."))
    names = tuple(_text(name, MAX_NAME, "names") for name in _list(fields, "names"))
    if len(names) not in (2, 3) or len(set(names)) != len(names):
        raise _wrong("names")
    record, failure = _record(fields, len(names)), fields.get("failure")
    if not _reaches_its_end(record) and failure is None:
        raise _wrong("moves")
    return ArenaGame(
        record,
        names,
        tuple(Note(*line) for line in _lines(fields, "notes", Note._fields, record)),
        tuple(Said(*line) for line in _lines(fields, "chat", Said._fields, record)),
        _text(fields.get("command"), LONGEST_TEXT, "command"),
        None if failure is None else _text(failure, LONGEST_TEXT, "failure"),
    )


def _cut(line: Note | Said) -> dict[str, object]:
    return line._asdict() | {"text": line.text[:LONGEST_LINE]}


def _record(fields: dict[str, Any], players: int) -> Record:
    try:
        pack = decode_pack(_of(str, fields.get("pack"), "pack").encode(errors="replace"))
    except PackError as error:
        raise BadArenaGame(f"{_wrong('pack')} {error}") from None
    if (first := _of(int, fields.get("first"), "first")) not in range(players):
        raise _wrong("first")
    if len(replies := _list(fields, "moves")) > MOST_STEPS:
        raise _too_long()
    orders = _rows(fields.get("orders"), "orders")
    return Record(pack, players, first, orders, tuple(_rows(each, "moves") for each in replies))


def _reaches_its_end(record: Record) -> bool:
    orders = iter(record.orders)

    def next_order(need: Shuffle, faces: Sequence[int]) -> Sequence[int]:
        order = next(orders, None)
        if order is None or sorted(order) != list(range(len(faces))):
            raise _wrong("orders")
        return order

    game = Game.new(record.pack, record.players, next_order, record.first)
    for step, reply in enumerate(record.moves, 1):
        if game.ask and len(reply) != len(game.ask.seats):
            raise _wrong("moves")
        try:
            game.play(*reply)
        except IllegalMove as error:
            message = _("Step {step} of this saved arena game breaks a rule. {rule}")
            raise BadArenaGame(message.format(step=step, rule=error)) from None
    if next(orders, None) is not None:
        raise _wrong("orders")
    return game.ask is None


def _lines(
    fields: dict[str, Any], name: str, keys: tuple[str, ...], record: Record
) -> Iterator[list[Any]]:
    if len(lines := _list(fields, name)) > MOST_LINES:
        raise _wrong(name)
    for line in lines:
        step, seat, *texts = map(_of(dict, line, name).get, keys)
        if not (
            1 <= _of(int, step, name) <= len(record.moves) + 1
            and 0 <= _of(int, seat, name) < record.players
        ):
            raise _wrong(name)
        yield [step, seat, *(_text(text, LONGEST_LINE, name) for text in texts)]


def _rows(value: object, field: str) -> tuple[tuple[int, ...], ...]:
    rows = (_of(list, row, field) for row in _of(list, value, field))
    return tuple(tuple(_of(int, number, field) for number in row) for row in rows)


def _list(fields: dict[str, Any], name: str) -> list[Any]:
    return _of(list, fields.get(name), name)


def _text(value: object, longest: int, field: str) -> str:
    if len(text := _of(str, value, field)) > longest:
        raise _wrong(field)
    return text.encode(errors="replace").decode()  # JSON can spell half a character


def _of(kind: type[T], value: object, field: str) -> T:
    if type(value) is not kind:
        raise _wrong(field)
    return value


def _wrong(field: str) -> BadArenaGame:
    message = _('The field "{field}" of this saved arena game is missing or wrong.')
    return BadArenaGame(message.format(field=field))


def _too_long() -> BadArenaGame:
    message = _("A saved arena game may have at most {most} steps.")
    return BadArenaGame(message.format(most=MOST_STEPS))

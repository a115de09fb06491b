"""A stored game in the order of play: a move at a time, or as one story with its chat."""

from collections.abc import Iterator
from gettext import gettext as _
from random import Random
from typing import NamedTuple

from mantis_p2p.rules import Game, Happening, Move, Record, View
from mantis_p2p.rules.game import shuffler
from mantis_p2p.storage.arena_games import ArenaGame
from mantis_p2p.storage.game_files import GameFile


class GameStep(NamedTuple):
    """The game as it waits for a move, or as it stands at the last."""

    game: Game
    """With the secrets that the file gives up. If that is all of them, it can be played on."""
    names: tuple[str, ...]
    happenings: tuple[Happening, ...]
    """Since the step before."""
    chat: tuple[tuple[int, str], ...]
    """The seat and the text of each line since the step before."""
    moves: dict[int, Move]
    """What each seat that is asked did next. Empty at the last step."""


class PlacedLine(NamedTuple):
    after: int
    """How many happenings came before it."""
    seat: int
    text: str
    crossed: bool = False


def steps_of(stored: GameFile) -> Iterator[GameStep]:
    """Raises `ValueError` at once for a log that keeps its secrets."""
    if stored.record is None:
        message = _("This log does not give up its secrets. {reason}")
        raise ValueError(message.format(reason=stored.result.reason))
    return _steps(stored, stored.record)


def last_view(stored: GameFile) -> View | None:
    """With the secrets that the file gives up. None if it stops before the deal."""
    if stored.record:
        return stored.record.last().open_view()
    state = stored.result.state
    return View(state, None, {}) if state else None


def placed_chat(stored: GameFile) -> list[PlacedLine]:
    source = stored.source
    if isinstance(source, ArenaGame):
        told = [len(game.state.happenings) for game in source.record.steps()]
        lines = [PlacedLine(told[line.step - 1], line.seat, line.text) for line in source.chat]
        return sorted(lines, key=lambda line: line.after)
    return [
        PlacedLine(after, source.players.index(line.speaker), line.text, line.crossed)
        for after, line in zip(source.chat_places, source.chat, strict=True)
    ]


def _steps(stored: GameFile, record: Record) -> Iterator[GameStep]:
    unsaid, told = placed_chat(stored), 0
    for game, reply in zip(record.steps(), [*record.moves, ()], strict=True):
        happenings = tuple(game.state.happenings[told:])
        told += len(happenings)
        chat = tuple((line.seat, line.text) for line in unsaid if line.after <= told or not reply)
        del unsaid[: len(chat)]
        moves = dict(zip(game.ask.seats if game.ask else (), reply, strict=False))
        if not record.sealed:
            game = game.copy()
            game.shuffler = shuffler(Random(told))  # playing on must not use up the record's orders
        yield GameStep(game, stored.names, happenings, chat, moves)

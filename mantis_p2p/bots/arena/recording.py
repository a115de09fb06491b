"""Keeping a game as it is played. One that is not to be saved uses none of this."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from random import Random

from mantis_p2p.bots.bot import Bot
from mantis_p2p.bots.handler import Handler
from mantis_p2p.rules import Draft, Game, Move, Option, Record, Shuffle, State, View
from mantis_p2p.rules.game import Shuffler
from mantis_p2p.storage.arena_games import MOST_LINES, ArenaGame, Note, Said


class RecordedGame(Game):
    def __init__(
        self, state: State, faces: dict[int, int], seen: list[dict[int, int]], shuffler: Shuffler
    ) -> None:
        self._orders: list[tuple[int, ...]] = []
        self._moves: list[tuple[Move, ...]] = []
        self._handlers: list[_RecordingHandler] = []
        self.notes: list[Note] = []
        self.chat: list[Said] = []

        def order(need: Shuffle, faces: Sequence[int]) -> Sequence[int]:
            self._orders.append(tuple(shuffler(need, faces)))
            return self._orders[-1]

        super().__init__(state, faces, seen, order)

    @property
    def step(self) -> int:
        """The one whose move is being chosen."""
        return len(self._moves) + 1

    def play(self, *moves: Move) -> None:
        before = len(self._orders)
        try:
            super().play(*moves)
        except BaseException:
            del self._orders[before:]
            raise
        self._moves.append(moves)

    def new_handler(self, bot: Bot, rng: Random) -> Handler:
        """For the next seat."""
        self._handlers.append(_RecordingHandler(bot, rng, self, len(self._handlers)))
        return self._handlers[-1]

    def kept(self, names: tuple[str, ...], command: str, failure: str | None) -> ArenaGame:
        for handler in self._handlers:
            handler.keep_notes(handler.deciding, None)
        state = self.state
        orders, moves = tuple(self._orders), tuple(self._moves)
        record = Record(state.pack, state.players, state.first, orders, moves)
        return ArenaGame(record, names, tuple(self.notes), tuple(self.chat), command, failure)


class _RecordingHandler(Handler):
    def __init__(self, bot: Bot, rng: Random, game: RecordedGame, seat: int) -> None:
        super().__init__(bot, rng)
        self.deciding = ""
        """The kind of the decision that is not answered yet."""
        self._game, self._seat = game, seat
        self._unread = bot._unread_notes = deque[str](maxlen=MOST_LINES)

    def _new_draft(self, view: View) -> Draft:
        return _NotedDraft(view, self._rng, self)

    def keep_notes(self, decision: str, option: Option | None) -> None:
        game = self._game
        while self._unread and len(game.notes) < MOST_LINES:
            choice = _in_short(option) if option else ""
            game.notes.append(Note(game.step, self._seat, decision, choice, self._unread.popleft()))

    def said(self) -> list[str]:
        lines, game = super().said(), self._game
        if len(game.chat) < MOST_LINES:
            game.chat += [Said(game.step, self._seat, line) for line in lines]
        return lines


class _NotedDraft(Draft):
    """Ties what a bot has noted to the option that it then takes."""

    def __init__(self, view: View, rng: Random | None, handler: _RecordingHandler) -> None:
        self._handler = handler
        super().__init__(view, rng)

    def begin(self, view: View) -> None:
        super().begin(view)
        self._handler.deciding = str(self.decision.kind)

    def choose(self, option: Option) -> Move | None:
        move = super().choose(option)
        self._handler.keep_notes(self._handler.deciding, option)
        self._handler.deciding = str(self.decision.kind) if move is None else ""
        return move


def _in_short(option: Option) -> str:
    if option.card:
        return f"{option.kind} {option.card.name}"
    if outcome := option.outcome:
        return f"{option.kind} active={outcome.active} partner={outcome.partner}"
    if option.seat is not None:
        return f"{option.kind} seat={option.seat}"
    return f"{option.kind} {option.amount}" if option.amount else str(option.kind)

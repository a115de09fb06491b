"""Sealed games between peers that are joined in memory."""

from collections.abc import Callable, Iterator
from functools import cache
from random import Random
from typing import NamedTuple

from benchmarks.figures import Effort
from mantis_p2p.bots import Bot
from mantis_p2p.bots.builtin.steady import Steady
from mantis_p2p.bots.handler import Handler
from mantis_p2p.rules import Move, Pack
from tests.protocol.table import Table


class Played(NamedTuple):
    """A game that can be played again with no bot's thinking in it."""

    players: int
    number: int
    pack: Pack
    moves: list[tuple[int, Move]]
    log: bytes

    def again(self) -> Iterator[None]:
        """Pauses after each move. Each peer makes the views and the report that a screen shows."""
        table = Table(self.players, self.number, self.pack)
        table.deliver()
        for member, move in self.moves:
            yield
            _views = [peer.view for peer in table.peers]
            table.peers[member].choose(move)
            table.deliver()
        _reports = [peer.result for peer in table.peers]
        if table.peers[0].log != self.log:
            raise AssertionError("the same moves made another game")


def play(
    players: int,
    number: int,
    pack: Pack,
    make_bot: Callable[[Table], Bot] = lambda table: Steady(),
    most_moves: int | None = None,
) -> Played:
    table, moves = Table(players, number, pack), []
    handlers = [Handler(make_bot(table), table.rng) for _peer in table.peers]
    for member, handler in enumerate(handlers):
        handler.bot.rng = Random(f"{number} {member}")
    table.deliver()
    while len(moves) != most_moves and (asked := [peer for peer in table.peers if peer.asked]):
        peer, member = asked[0], table.peers.index(asked[0])
        handlers[member].catch_up(peer.view)
        moves.append((member, handlers[member].move(peer.view)))
        peer.choose(moves[-1][1])
        table.deliver()
    return Played(players, number, pack, moves, table.peers[0].log)


@cache
def usual(players: int, effort: Effort) -> list[Played]:
    """Games of `steady` against itself, from the shortest log to the longest."""
    games = [play(players, number, effort.pack) for number in range(effort.rounds)]
    return sorted(games, key=lambda game: len(game.log))


def typical(players: int, effort: Effort) -> Played:
    return usual(players, effort)[effort.rounds // 2]

"""A `Seat` at an open game in this process: no network, no proofs and no log."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from gettext import gettext as _

from mantis_p2p.rules import Game, IllegalMove, Move, Pack, Record, Shuffle, View
from mantis_p2p.rules.game import Shuffler
from mantis_p2p.seat import ChatLine, Phase, Player, Result, Snapshot

Partner = Callable[[View], Move]
"""Makes the moves of every seat but the person's, each from that seat's own view."""


class PracticeSeat:
    """The person has `seat`. The other seats answer at once, so it always rests at their move."""

    def __init__(
        self,
        pack: Pack,
        names: Sequence[str],
        shuffler: Shuffler,
        partner: Partner,
        *,
        table: str = "",
        seat: int = 0,
        first: int = 0,
    ) -> None:
        self._shuffler, self._partner, self._seat = shuffler, partner, seat
        self._orders: list[tuple[int, ...]] = []
        self._moves: list[tuple[Move, ...]] = []
        self._change = asyncio.Event()
        self._game = Game.new(pack, len(names), self._shuffle, first)
        players = tuple(
            Player(name, "", is_me=at == seat, is_bot=at != seat, ready=True)
            for at, name in enumerate(names)
        )
        self._snapshot = Snapshot(Phase.PLAYING, table, len(names), players)
        self._play_on(None)

    @property
    def snapshot(self) -> Snapshot:
        return self._snapshot

    async def changed(self, since: Snapshot) -> Snapshot:
        while self._snapshot is since:
            await self._change.wait()
        return self._snapshot

    def confirm(self) -> None:
        """There is nobody to agree with."""

    def submit(self, move: Move) -> None:
        if not self._snapshot.asked:
            raise IllegalMove(_("It is not this player's move."))
        self._game.view(self._seat).check(move)
        self._publish(replace(self._snapshot, asked=False, waiting_for=()))
        asyncio.get_running_loop().call_soon(self._play_on, move)

    def say(self, text: str) -> None:
        self.hear(self._seat, text)

    def hear(self, seat: int, text: str) -> None:
        """Add a line of chat from any seat."""
        line = ChatLine(self._snapshot.players[seat], text, after=len(self._game.state.happenings))
        self._publish(replace(self._snapshot, chat=(*self._snapshot.chat, line)))

    async def leave(self) -> None:
        """Nothing is kept."""

    async def give_up(self) -> None:
        """Nobody waits for this table."""

    def _shuffle(self, need: Shuffle, faces: Sequence[int]) -> Sequence[int]:
        self._orders.append(tuple(self._shuffler(need, faces)))
        return self._orders[-1]

    def _play_on(self, mine: Move | None) -> None:
        game, me = self._game, self._seat
        while (ask := game.ask) and (mine is not None or me not in ask.seats):
            reply = tuple(
                mine if seat == me and mine is not None else self._partner(game.view(seat))
                for seat in ask.seats
            )
            game.play(*reply)
            self._moves.append(reply)
            mine = None
        now = replace(self._snapshot, view=game.view(me))
        if ask:
            self._publish(replace(now, asked=True, waiting_for=(me,)))
        else:
            self._publish(replace(now, phase=Phase.OVER, result=self._result()))

    def _result(self) -> Result:
        state = self._game.state
        orders, moves = tuple(self._orders), tuple(self._moves)
        record = Record(state.pack, state.players, state.first, orders, moves)
        reason = _("This game was practice: nothing was sealed, and there is no log to verify.")
        return Result("practice", reason, state.outcome, game="", head="", record=record)

    def _publish(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._change.set()
        self._change = asyncio.Event()

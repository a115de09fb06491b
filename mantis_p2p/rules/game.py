"""The open dealer: a whole game in plain, for simulation, search, the tutorial and replay."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any, SupportsIndex

from mantis_p2p.rules import engine
from mantis_p2p.rules.cards import Pack
from mantis_p2p.rules.chance import RandomShuffler
from mantis_p2p.rules.first_deal import first_deal
from mantis_p2p.rules.legality import false_claim, one_suit_only
from mantis_p2p.rules.needs import TABLE, Ask, Declare, Move, Open, Pass, Show, Shuffle
from mantis_p2p.rules.sampling.sampler import Sampler
from mantis_p2p.rules.state import State
from mantis_p2p.rules.view import BaseView

Shuffler = Callable[[Shuffle, Sequence[int]], Sequence[int]]
"""From a shuffle and the faces going in, the order: new card `first + i` is `cards[order[i]]`."""

_new = object.__new__


def shuffler(rng: Random) -> Shuffler:
    return RandomShuffler(rng)


def _next_order(
    orders: Iterator[Sequence[int]], need: Shuffle, faces: Sequence[int]
) -> Sequence[int]:
    return next(orders)


class View(BaseView):
    """The public state, and the faces that one seat has seen. A spectator has no seat."""

    __slots__ = ("_original", "_sampler")
    _sampler: Sampler
    _original: View
    """See `LazyView`."""

    def sample(self, rng: Random, roles: Sequence[str | None] | None = None) -> Game:
        """A full game that agrees with everything that this seat has seen.

        `roles` fixes each seat as "witness" or "assassin", or leaves it to chance with None.
        Roles that cannot be raise `ValueError`.
        """
        if not hasattr(self, "_sampler"):
            self._sampler = Sampler(self)
        faces, seen = self._sampler.deal(self, rng, roles)
        return Game(self.state.copy(), faces, seen, shuffler(rng))


class LazyView(View):
    """A copy of `_original` that is made on first use, when it turns into a plain `View`.

    Copies are a tenth of the cost of a random game, whose bots never look. Whoever makes one must
    `settle` it, if it is still held, before the original changes.
    """

    __slots__ = ()

    def settle(self) -> View:
        view: View = self
        original = view._original
        view.__class__ = View
        view.state, view.seen = original.state.copy(), {**original.seen}
        del view._original
        return view

    @property
    def state(self) -> State:  # type: ignore[override]
        return self.settle().state

    @property
    def seen(self) -> Mapping[int, int]:  # type: ignore[override]
        return self.settle().seen

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        return self.settle().__reduce_ex__(protocol)


class Game:
    """A public state with every secret beside it. It always rests at an `Ask`, or at the end."""

    __slots__ = ("faces", "seen", "shuffler", "state")

    def __init__(
        self, state: State, faces: dict[int, int], seen: list[dict[int, int]], shuffler: Shuffler
    ) -> None:
        self.state = state
        self.faces = faces
        """The face of each card that is not in `state.shown`."""
        self.seen = seen
        """For each seat, the hidden cards that it has seen."""
        self.shuffler = shuffler
        self._deal()

    @classmethod
    def new(cls, pack: Pack, players: int, rng: Random | Shuffler, first: int = 0) -> Game:
        order = shuffler(rng) if isinstance(rng, Random) else rng
        ahead, shuffles, shows = first_deal(pack, players, first)
        state = ahead.copy()
        state.need = None  # until the cards have caught up with it
        game = cls(state, {}, [{} for _ in range(players)], order)
        for shuffle, faces in shuffles:
            game._shuffle(shuffle, faces.copy())
        for seat, cards in shows:
            game._reveal(seat, cards)
        state.need = ahead.need
        game._deal()
        return game

    def copy(self) -> Game:
        """An independent game, which shares only the source of chance."""
        seen = [known.copy() for known in self.seen]
        return Game(self.state.copy(), self.faces.copy(), seen, self.shuffler)

    @property
    def ask(self) -> Ask | None:
        """The move that is due. None once the game is over."""
        need = self.state.need
        return need if type(need) is Ask else None

    def face(self, card: int) -> int:
        face = self.faces.get(card)
        return self.state.shown[card] if face is None else face

    def view(self, seat: int | None) -> View:
        view = _new(View)  # as `View(...)` would, less a call that every move would pay for
        view.state = self.state.copy()
        view.seat = seat
        view.seen = {} if seat is None else self.seen[seat].copy()
        return view

    def _live_view(self, seat: int) -> View:
        """No copy: it moves on with the game. For code that neither changes a view nor samples."""
        view = _new(View)
        view.state, view.seat, view.seen = self.state, seat, self.seen[seat]
        return view

    def open_view(self, seat: int | None = None) -> View:
        """A view with every secret shown."""
        return View(self.state, seat, self.faces)

    def play(self, *moves: Move) -> None:
        """Make one move for each seat of `ask`, and deal until the next is due.

        If any of them is illegal, `IllegalMove` is raised and the game stays as it was.
        """
        if type(engine.make_moves(self.state, moves, self.faces)) is not Ask:
            self._deal()

    def _play_drafted(self, moves: tuple[Move, ...]) -> None:
        """`play` without its checks, for moves that `Draft` has built from live views."""
        state = self.state
        state.reply = moves
        if type(engine.advance(state)) is not Ask:
            self._deal()

    def _deal(self) -> None:
        state, hidden, shown = self.state, self.faces, self.state.shown
        need: Any = state.need
        while (kind := type(need)) is not Ask and need is not None:
            if kind is Shuffle:
                faces = []
                for card in need.cards:
                    faces.append(hidden[card] if card in hidden else shown[card])
                self._shuffle(need, faces)
            elif kind is Show:
                self._reveal(need.seat, need.cards)
            elif kind is Open:
                for card in need.cards:
                    face = hidden[card] if card in hidden else shown[card]
                    if need.suit and state.pack.cards[face].suit != need.suit:
                        raise one_suit_only()
                    shown[card] = face
            elif kind is Declare:
                if (face := self.face(need.card)) in need.faces:
                    state.claims += (engine.claim_of(need),)
                else:
                    shown[need.card] = face
            elif kind is Pass:
                if need.to != TABLE:
                    self._reveal(need.to, need.cards)
            elif self.face(need.card) in need.faces:
                state.claims += (need,)
            else:
                raise false_claim(need.rule)
            need = engine.advance(state)

    def _reveal(self, seat: int, cards: tuple[int, ...]) -> None:
        hidden, seen = self.faces, self.seen[seat]
        for card in cards:
            seen[card] = hidden[card] if card in hidden else self.state.shown[card]

    def _shuffle(self, need: Shuffle, faces: list[int]) -> None:
        _pile, holder, _cards, card = need
        hidden, shuffler = self.faces, self.shuffler
        if type(shuffler) is RandomShuffler:
            faces.sort(key=shuffler.key)  # as below, without making the order first
        else:
            faces = [*map(faces.__getitem__, shuffler(need, faces))]
        if holder == TABLE:
            hidden.update(enumerate(faces, card))
            return
        seen = self.seen[holder]
        for face in faces:
            hidden[card] = seen[card] = face
            card += 1


@dataclass(frozen=True)
class Record:
    """All the chance and all the choices of a game: enough to play it again in the open."""

    pack: Pack
    players: int
    first: int
    orders: tuple[tuple[int, ...], ...]
    """One for each `Shuffle`."""
    moves: tuple[tuple[Move, ...], ...]
    """One reply for each `Ask`."""

    @property
    def sealed(self) -> tuple[int, ...]:
        """The seats whose cards it does not know."""
        return ()

    def steps(self) -> Iterator[Game]:
        """The game before each reply, and after the last. Each is a copy of its own to look at."""
        recorded = partial(_next_order, iter(self.orders))
        game = Game.new(self.pack, self.players, recorded, self.first)
        for reply in self.moves:
            yield game.copy()
            game.play(*reply)
        yield game

    def last(self) -> Game:
        """The game as far as it went."""
        return deque(self.steps(), maxlen=1).pop()

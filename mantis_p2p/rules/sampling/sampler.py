"""Faces for the hidden cards that agree with one seat's view, for bots that search."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple

from mantis_p2p.rules import signs
from mantis_p2p.rules.cards import ASSASSIN, WITNESS
from mantis_p2p.rules.chance import random_key
from mantis_p2p.rules.kinds import HappeningKind
from mantis_p2p.rules.needs import Shuffle
from mantis_p2p.rules.piles import SIGNS
from mantis_p2p.rules.sampling.card_flow import CardFlow, Explanation, NoSuchGame
from mantis_p2p.rules.state import NO_FACE, State
from mantis_p2p.rules.view import BaseView

_EXPLANATIONS = 8
"""How many explanations of the past the samples of one view share between them."""

_ROLES = {"witness": WITNESS, "assassin": ASSASSIN}
_PASSES_CARDS = frozenset((HappeningKind.STEAL, HappeningKind.GIVE))
_SHOWS_CARDS = _PASSES_CARDS | {
    HappeningKind.DRAW,
    HappeningKind.EVENT,
    HappeningKind.PEEK_EVENT,
    HappeningKind.PEEK_NEXT,
    HappeningKind.PEEK_HAND,
    HappeningKind.PEEK_LAST,
    HappeningKind.SIGN,
}

_Claims = Mapping[int, Collection[int]]
"""The faces that each of some hidden cards may have."""


class _Pile(NamedTuple):
    """The hidden cards of one shuffle of a whole deck, and the faces that they share."""

    faces: list[int]
    claimed: _Claims
    free: list[int]

    def deal(self, dealt: dict[int, int], rng: Random) -> None:
        left = self.faces[:]
        for card in self.claimed:
            if not self._satisfy(card, left, dealt, set(), rng):
                raise NoSuchGame
        left.sort(key=random_key(rng))
        dealt.update(zip(self.free, left, strict=True))

    def _satisfy(
        self, card: int, left: list[int], dealt: dict[int, int], tried: set[int], rng: Random
    ) -> bool:
        """Give a card a face that fits, taking it from another card if need be (Kuhn)."""
        allowed = self.claimed[card]
        if fitting := [face for face in left if face in allowed]:
            dealt[card] = face = fitting[int(rng.random() * len(fitting))]
            left.remove(face)
            return True
        for other in self.claimed:
            if (face := dealt.get(other, NO_FACE)) in allowed and face not in tried:
                tried.add(face)
                for holder in [each for each in self.claimed if dealt.get(each) == face]:
                    if holder != card and self._satisfy(holder, left, dealt, tried, rng):
                        dealt[card] = face
                        return True
        return False


class Sampler:
    """What follows from a view, worked out once for all its samples."""

    def __init__(self, view: BaseView) -> None:
        state = view.state
        if state.need is not None and view.ask is None:
            raise ValueError("a view can be sampled only when a move is due, or the game is over")
        self._known = state.shown | view.seen
        self._claims: dict[int, frozenset[int]] = {}
        for claim in state.claims:
            fits = frozenset(claim.faces)
            self._claims[claim.card] = fits & self._claims.get(claim.card, fits)
        # Every pile but the action cards is whole when it is shuffled, so each stands alone.
        whole = [each for each in state.shuffles if each.pile not in ("actions", "hand", SIGNS)]
        self._signs = [each for each in state.shuffles if each.pile == SIGNS]
        piles = [(shuffle.pile, self._pile(state, shuffle)) for shuffle in whole]
        self._roles = next(pile for name, pile in piles if name == "roles")
        self._piles = [p for name, p in piles if name != "roles" and p.faces]
        self._flow = CardFlow(state, self._known)
        self._explanations: dict[int, Explanation] = {}
        self._seen_by = _seen_by(state)

    def deal(
        self, view: BaseView, rng: Random, roles: Sequence[str | None] | None
    ) -> tuple[dict[int, int], list[dict[int, int]]]:
        """A face for every hidden card, and for each seat those that it has seen."""
        faces = view.seen.copy()
        pile = self._roles if roles is None else self._fixed(view.state, roles)
        (self._by_the_signs(view, rng, roles) if self._signs else pile).deal(faces, rng)
        for mix in self._signs:
            role = view.state.roles[mix.holder]
            mixed = signs.faces_mixed(view.state, mix, self._known.get(role, faces.get(role, 0)))
            self._rest(mixed, mix).deal(faces, rng)
        for pile in self._piles:
            pile.deal(faces, rng)
        # Each has its own seed, so a sample depends on `rng` alone and not on earlier ones.
        which = int(rng.random() * _EXPLANATIONS)
        if which not in self._explanations:
            self._explanations[which] = self._flow.explain(Random(f"{which} {len(self._known)}"))
        self._explanations[which].deal(faces, rng)
        seen = [
            view.seen.copy() if seat == view.seat else {card: faces[card] for card in cards}
            for seat, cards in enumerate(self._seen_by)
        ]
        return faces, seen

    def _pile(self, state: State, shuffle: Shuffle) -> _Pile:
        return self._rest(list(state.pack.pile(shuffle.pile, state.players)), shuffle)

    def _rest(self, faces: list[int], shuffle: Shuffle) -> _Pile:
        hidden = []
        for card in range(shuffle.first, shuffle.first + len(shuffle.cards)):
            if card not in self._known:
                hidden.append(card)
            elif self._known[card] in faces:
                faces.remove(self._known[card])
            else:
                raise NoSuchGame
        return _narrowed(faces, hidden, self._claims)

    def _by_the_signs(
        self, view: BaseView, rng: Random, roles: Sequence[str | None] | None
    ) -> _Pile:
        """The roles, with each seat the assassin as often as the signs that were seen suggest."""
        state, weights = view.state, [1.0] * (view.players + 1)  # the last is for no assassin
        for told in state.happenings:
            if told.kind == HappeningKind.SIGN and (sign := told.cards[0]) in self._known:
                weights[told.other] *= signs.odds(state, sign, self._known[sign])
        possible = {}
        for assassin in range(view.players + 1):
            cast = ["assassin" if seat == assassin else "witness" for seat in range(view.players)]
            if all(asked in (None, role) for asked, role in zip(roles or cast, cast, strict=True)):
                with suppress(NoSuchGame):
                    possible[assassin] = self._fixed(state, cast)
        if not possible:
            raise NoSuchGame
        return rng.choices([*possible.values()], [weights[each] for each in possible])[0]

    def _fixed(self, state: State, roles: Sequence[str | None]) -> _Pile:
        if len(roles) != state.players or not set(roles) <= {None, *_ROLES}:
            raise ValueError('roles needs "witness", "assassin" or None for each seat')
        claims = dict(self._roles.claimed)
        for card, role in zip(state.roles, roles, strict=True):
            if role is not None:
                face = _ROLES[role]
                if self._known.get(card, face) != face or face not in claims.get(card, (face,)):
                    raise NoSuchGame
                claims[card] = (face,)
        return _narrowed(self._roles.faces, [*self._roles.claimed, *self._roles.free], claims)


def _narrowed(faces: list[int], cards: list[int], claims: _Claims) -> _Pile:
    if claims.keys().isdisjoint(cards):
        return _Pile(faces, {}, cards)
    claimed = sorted([card for card in cards if card in claims], key=lambda c: len(claims[c]))
    free = [card for card in cards if card not in claims]
    return _Pile(faces, {card: claims[card] for card in claimed}, free)


def _seen_by(state: State) -> list[list[int]]:
    """For each seat, the hidden cards that it has seen: its events, and cards still in play."""
    seen, shown = [[role] for role in state.roles], state.shown
    gone: set[int] = set()
    for pile, holder, cards, first in state.shuffles:
        if pile == "hand" or pile == SIGNS:
            seen[holder] += range(first, first + len(cards))
        if pile == "hand" or pile == "actions":
            gone.update(cards)
    for told in state.happenings:
        if told.cards and told.kind in _SHOWS_CARDS:
            seen[told.other if told.kind in _PASSES_CARDS else told.seat] += told.cards
    return [[card for card in cards if card not in gone and card not in shown] for cards in seen]

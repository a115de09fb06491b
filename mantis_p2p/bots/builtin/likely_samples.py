"""Sampled games that are not only possible but likely, given how people play."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from random import Random

from mantis_p2p.bots.builtin.experience import experience
from mantis_p2p.bots.builtin.valuation import firepower, values_of
from mantis_p2p.rules import NO_PROMISE, DecisionKind, Game, HappeningKind, View

_DEALS = 3
"""How many samples compete to be the one that is used."""
_UNKEPT_PROMISE = 0.05
_UNUSED_DRESSING = 0.3


def likely_sample(view: View, assassin: int, rng: Random) -> Game:
    """A game in which this seat, or `NO_SEAT`, is the assassin."""
    roles = ["assassin" if seat == assassin else "witness" for seat in range(view.players)]
    games = [view.sample(rng, roles) for _deal in range(_DEALS)]
    (game,) = rng.choices(games, [_likelihood(view, game) for game in games])
    _take_back_discards(view, game, assassin)
    state, values = view.state, values_of(view.pack)
    if view.stated_event and not view.event and state.active != assassin:
        hidden = (*state.decks["events"], *state.discards["events"])
        _swap_in(view, game, state.event, view.stated_event.face, hidden)
    # A witness holds on to the Favour, even where a reshuffle has hidden its discards.
    spent = {
        h.seat for h in view.happenings if h.kind == HappeningKind.CARD and values.kills[h.face]
    }
    for seat in range(view.players):
        unknown = [card for card in state.hands[seat] if not view.face(card)]
        holds = any(values.kills[game.face(card)] for card in state.hands[seat])
        if unknown and not holds and seat != assassin and seat not in spent:
            hidden = (*state.discards["actions"], *state.decks["actions"])
            _swap_in(view, game, rng.choice(unknown), view.pack.deck("special")[0].face, hidden)
    return game


def _take_back_discards(view: View, game: Game, assassin: int) -> None:
    """A sample lets any card be the one discarded, where a player throws away their worst."""
    state, cards, values = view.state, view.pack.cards, values_of(view.pack)
    thrown: dict[int, list[int]] = {}
    for happening in view.happenings:
        if happening.kind == HappeningKind.DISCARD and happening.seat != view.seat:
            still_there = [card for card in happening.cards if card in state.discards["actions"]]
            thrown.setdefault(happening.seat, []).extend(still_there)
    witness, hunter = experience().policy.witness, experience().policy.assassins_taste()
    for seat, discards in thrown.items():
        unknown = [card for card in (*state.hands[seat], *discards) if not view.face(card)]
        found = [cards[game.face(card)] for card in unknown]
        keep = values.of_hand(state, seat, found, hunter if seat == assassin else witness)
        best_first = sorted(found, key=keep.__getitem__, reverse=True)
        _deal(game, {card: best.face for card, best in zip(unknown, best_first, strict=True)})


def _likelihood(view: View, game: Game) -> float:
    state, values, likelihood = view.state, values_of(view.pack), 1.0
    choosing = view.ask is not None and view.ask.kind == DecisionKind.MAIN_PLAY
    promises = dict(zip(state.order, state.promised, strict=False)) if choosing else {}
    for seat in range(view.players):
        if seat == view.seat:
            continue
        hand = [view.pack.cards[game.face(card)] for card in state.hands[seat]]
        if promises.get(seat, NO_PROMISE) > firepower(state, seat, hand, at_event=True):
            likelihood *= _UNKEPT_PROMISE
        if state.wounds[seat] > 2 and any(values.heals[card.face] for card in hand):
            likelihood *= _UNUSED_DRESSING
    return likelihood


def _swap_in(view: View, game: Game, card: int, face: int, others: Iterable[int]) -> None:
    """Give a card this face, in exchange with one of `others`, if an unseen one has it."""
    for other in others:
        if game.face(other) == face and not view.face(other):
            _deal(game, {card: face, other: game.faces[card]})
            return


def _deal(game: Game, faces: Mapping[int, int]) -> None:
    game.faces.update(faces)
    for seen in game.seen:
        seen.update({card: face for card, face in faces.items() if card in seen})

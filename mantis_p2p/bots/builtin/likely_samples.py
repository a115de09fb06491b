"""Sampled games that are not only possible but likely, given how people play."""

from __future__ import annotations

from collections.abc import Iterable
from random import Random

from mantis_p2p.bots.builtin.valuation import firepower, values_of
from mantis_p2p.rules import NO_PROMISE, DecisionKind, Game, HappeningKind, View

_DEALS = 5
"""How many samples compete to be the one that is used."""
_UNKEPT_PROMISE = 0.05
_UNUSED_DRESSING = 0.3
_HOARDING = 1.5
"""How much likelier an assassin's hand is for each wound that it can deal."""


def likely_sample(view: View, assassin: int, rng: Random) -> Game:
    """A game in which this seat, or `NO_SEAT`, is the assassin."""
    roles = ["assassin" if seat == assassin else "witness" for seat in range(view.players)]
    games = [view.sample(rng, roles) for _deal in range(_DEALS)]
    (game,) = rng.choices(games, [_likelihood(view, game, assassin) for game in games])
    state, values = view.state, values_of(view.pack)
    if view.stated_event and not view.event and state.active != assassin:
        hidden = (*state.decks["events"], *state.discards["events"])
        _swap_in(view, game, state.event, view.stated_event.face, hidden)
    # A sample lets any card be the one discarded, but a witness holds on to the Favour.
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


def _likelihood(view: View, game: Game, assassin: int) -> float:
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
        if seat == assassin:
            likelihood *= _HOARDING ** min(6, firepower(state, seat, hand))
    return likelihood


def _swap_in(view: View, game: Game, card: int, face: int, others: Iterable[int]) -> None:
    """Give a card this face, in exchange with one of `others`, if an unseen one has it."""
    for other in others:
        if game.face(other) == face and not view.face(other):
            game.faces[card], game.faces[other] = face, game.faces[card]
            for seen in game.seen:
                seen.update({each: game.faces[each] for each in (card, other) if each in seen})
            return

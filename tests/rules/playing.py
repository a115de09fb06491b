"""Ways to play and to arrange open games."""

from random import Random

from mantis_p2p.rules import Draft, Game, default_pack


def random_move(view, rng, liked=()):
    """A move of random choices, among the `liked` kinds of option where there are any."""
    draft, move = Draft(view, rng), None
    while move is None:
        options = draft.decision.options
        move = draft.choose(rng.choice([o for o in options if o.kind in liked] or options))
    return move


def curious_move(view, rng):
    """As `random_move`, but it plays what finds a sign or a past event, on another player."""

    def finds(card):
        return card and any(effect.do in ("inquire", "peek_last") for effect in card.effects)

    def is_wanted(option):
        if option.kind == "play":
            return any(map(finds, view.hand))
        if option.kind == "player":
            return option.seat != view.seat
        return option.kind in ("forward", "hang_up") or finds(option.card)

    draft, move = Draft(view, rng), None
    while move is None:
        options = draft.decision.options
        move = draft.choose(rng.choice([*filter(is_wanted, options)] or options))
    return move


def random_steps(seed, players, pack=None, liked=()):
    """A game of random moves, before each move and at its end."""
    rng = Random(seed)
    game = Game.new(pack or default_pack(), players, rng, seed % players)
    yield game
    while game.ask:
        game.play(*[random_move(game.view(seat), rng, liked) for seat in game.ask.seats])
        yield game

"""Ways to play and to arrange open games."""

from random import Random

from mantis_p2p.rules import Draft, Game, default_pack


def random_move(view, rng):
    draft = Draft(view, rng)
    while (move := draft.choose(rng.choice(draft.decision.options))) is None:
        pass
    return move


def random_steps(seed, players, pack=None):
    """A game of random moves, before each move and at its end."""
    rng = Random(seed)
    game = Game.new(pack or default_pack(), players, rng, seed % players)
    yield game
    while game.ask:
        game.play(*[random_move(game.view(seat), rng) for seat in game.ask.seats])
        yield game

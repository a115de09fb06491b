"""A person in seat 0 of a stacked game, who talks with a built-in bot in seat 1."""

from random import Random

from mantis_p2p.bots import load
from mantis_p2p.bots.handler import Handler
from mantis_p2p.seat import Player
from mantis_p2p.talk import Statement, parse, spell

PLAYERS = (Player("Ada", "0"), Player("Mabel", "1", is_bot=True), Player("Walt", "2", is_bot=True))


class Chat:
    def __init__(self, scene, name="steady", seat=1, players=PLAYERS):
        self.scene, self.seat, self.players = scene, seat, players[: scene.state.players]
        self.bot = load(name)
        self.bot.rng, self.bot.play_outs = Random(0), 12
        self.handler = Handler(self.bot, Random(0))
        self.said = []
        self.look()

    @property
    def view(self):
        return self.scene.game.view(self.seat)

    def news(self):
        lines = [parse(line, self.view) for line in self.handler.said()]
        assert None not in lines
        self.said += lines
        return lines

    def look(self):
        self.handler.catch_up(self.view, self.players)
        return self.news()

    def tell(self, what, **fields):
        """A statement's kind with its fields, or else free text. Returns the answers."""
        self.look()
        is_statement = fields or "_" in what
        text = spell(Statement(what, **fields), self.view) if is_statement else what
        self.handler.tell_meaning(self.view, 0, text, typed=True)
        return self.news()

    def until(self, kind, turn=None):
        """The bot plays, and the others are as quiet as can be."""
        game = self.scene.game
        while not (game.ask.kind == kind and turn in (None, game.state.turn)):
            self.step()
        self.look()
        return self

    def step(self, words=""):
        self.look()
        game = self.scene.game
        moves = [
            self.handler.move(self.view) if seat == self.seat else self.scene.move(seat, words)
            for seat in game.ask.seats
        ]
        self.news()
        game.play(*moves)
        return self

    def did(self, kind):
        return [h for h in self.scene.state.happenings if h.kind == kind and h.seat == self.seat]


def gist(lines):
    return [(line.kind, line.amount) if line.amount else line.kind for line in lines]

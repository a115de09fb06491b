"""The engine, seen through the calls of section 10 of protocol.md."""

from pathlib import Path

from mantis_p2p import rules
from mantis_p2p.rules import Ask, Claim, Declare, Open, Pass, Show, Shuffle

EVERY_EFFECT = rules.read_pack(Path(__file__).with_name("every_effect.toml").read_bytes())
SECOND = rules.read_pack(Path(__file__).with_name("second_vocabulary.toml").read_bytes())


class OpenTable:
    """`order(need)` gives each shuffle's permutation, and `moves(table)` each decision's moves."""

    def __init__(self, pack, players, first, order, moves):
        self.state = rules.start(pack, players, first)
        self.faces = {}
        self._order = order
        self._moves = moves

    @property
    def call(self):
        """The name and the arguments of the call that the engine waits for. None at the end."""
        match self.state.need:
            case Ask(kind, [seat], choices) if choices:
                return "choose", kind, seat, choices
            case Ask(kind, seats):
                return "ask", kind, seats
            case Shuffle() as need:
                return "shuffle", *need
            case Show() as need:
                return "show", *need
            case Pass() as need:
                return "pass_on", *need
            case Open(holder, cards):
                return "turn_up", holder, cards
            case Claim(holder, card, faces):
                return "claim", holder, card, faces
            case Declare() as need:
                return "declare", *need
        return None

    def answer(self):
        """Let the call happen, and return what it gives."""
        need, reply = self.state.need, None
        self.faces |= self.state.shown
        match need:
            case Ask():
                reply = self._moves(self)
            case Shuffle():
                for card, at in enumerate(self._order(need), need.first):
                    self.faces[card] = self.faces[need.cards[at]]
            case Open():
                reply = [self.faces[card] for card in need.cards]
            case Declare() if self.faces[need.card] not in need.faces:
                reply = self.faces[need.card]
        rules.answer(self.state, reply)
        return reply[0][0] if isinstance(need, Ask) and need.choices else reply

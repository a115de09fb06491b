"""A game on the plain pack with stacked decks, played in the words of the rules."""

from pathlib import Path
from random import Random

from mantis_p2p.rules import Draft, Game, read_pack

PLAIN_TOML = Path(__file__).with_name("plain.toml").read_text(encoding="utf-8")
PLAIN = read_pack(PLAIN_TOML.encode())
QUIET = ("stay", "keep", "silent", "nothing", "deck", "done", "event", "hang_up")


class Scene:
    """Seat 0 goes first. Whatever a test does not arrange is harmless."""

    pack = PLAIN

    def __init__(self, *hands, players=2, events=(), dusk=(), assassin=None, **fields):
        hands = [*hands, *[""] * (players - len(hands))]
        roles = ["Assassin" if seat == assassin else "Witness" for seat in range(players)]
        dealt = [name for hand in hands for name in (hand.split() + ["Blank"] * 6)[:6]]
        self.tops = {"roles": roles, "actions": dealt, "events": [*events], "dusk": [*dusk]}
        self.game = Game.new(self.pack, players, self._stack)
        self.state = self.game.state
        while self.game.ask.kind == "character":
            self.game.play(self.game.ask.choices[:1])
        for name, value in fields.items():
            setattr(self.state, name, value)
        self.state.shown.update({road: self.game.face(road) for road in self._roads_passed()})

    def _roads_passed(self):
        return self.state.roads[: max(self.state.pawns) + 2]

    def _stack(self, need, faces):
        names = [self.pack.cards[face].name for face in faces]
        rest = sorted(range(len(faces)), key=lambda i: names[i] not in ("Blank", "Calm", "Dusk"))
        top = []
        for name in self.tops.pop(need.pile, ()):
            top.append(next(i for i in rest if names[i] == name))
            rest.remove(top[-1])
        return top + rest

    def draft(self, seat=None):
        return Draft(self.game.view(self.game.ask.seats[0] if seat is None else seat), Random(0))

    def offered(self, seat=None):
        return [_word(option) for option in self.draft(seat).decision.options]

    def move(self, seat, words):
        """The move that these choices make, followed by the quietest ones."""
        draft, words = self.draft(seat), words.split()
        while True:
            options = {_word(option): option for option in draft.decision.options}
            quiet = next((word for word in QUIET if word in options), next(iter(options)))
            move = draft.choose(options[words.pop(0) if words else quiet])
            if move is not None:
                assert not words
                return move

    def until(self, kind):
        """Make the quietest moves until one of this kind is due. None plays to the end."""
        while self.game.ask and self.game.ask.kind != kind:
            self.game.play(*[self.move(seat, "") for seat in self.game.ask.seats])
        assert (self.game.ask and self.game.ask.kind) == kind
        return self

    def do(self, kind, *choices):
        seats = self.until(kind).game.ask.seats
        self.game.play(*map(self.move, seats, [*choices, "", ""]))
        return self

    def hand(self, seat):
        return sorted(card.name for card in self.game.view(seat).hand)

    def told(self, *kinds):
        """Who did each thing of these kinds so far."""
        return [h.seat for h in self.state.happenings if h.kind in kinds]

    def give(self, seat, name):
        """Turn a Blank in this seat's hand into another card."""
        seen, blank = self.game.seen[seat], self.pack.card("Blank").face
        card = next(card for card in self.state.hands[seat] if seen[card] == blank)
        self.game.faces[card] = seen[card] = self.pack.card(name).face

    def fill_energy(self, count):
        deck = self.state.decks["actions"]
        self.state.conserved_energy, self.state.decks["actions"] = deck[:count], deck[count:]
        self.state.shown.update({card: self.game.face(card) for card in deck[:count]})
        return self


def _word(option):
    if option.card:
        return option.card.name
    if option.outcome:
        return f"{option.outcome.active}/{option.outcome.partner}"
    if option.kind in ("damage", "slot"):
        return str(option.amount)
    return option.kind if option.seat is None else f"seat{option.seat}"

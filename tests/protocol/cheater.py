"""A dishonest peer. It keeps the rules until its trick sees a chance, and signs what it likes."""

from itertools import count

from mantis_p2p.crypto import linear, shuffle
from mantis_p2p.crypto.elgamal import public_key, write_cards
from mantis_p2p.protocol import derive, records
from mantis_p2p.protocol.author import Author
from mantis_p2p.protocol.ledger import Ledger
from mantis_p2p.protocol.peer import Send
from mantis_p2p.protocol.versions import NEWEST
from mantis_p2p.rules import View
from tests.protocol.table import SMALL, Table
from tests.rules.playing import random_move

MOST_GAMES = 60


class Cheater:
    """It takes the place of the peers at `members`: one, or two who act together."""

    asked = False

    def __init__(self, table, members, trick):
        self.table = table
        self.ledger = Ledger(table.roster)
        self.referee = self.ledger.referee
        self.authors = {at: Author(self.ledger, at, table.seeds[at]) for at in members}
        self.version = table.roster.version
        self.member = members[0]
        """The one for whom it is writing."""
        self.honest = [at for at in range(len(table.peers)) if at not in members]
        self.trick = trick
        self.notes = {}
        """Whatever the trick wants to remember."""
        self.moves = {}
        self.lied = None
        """The member and the entry that must be blamed, and the public state just before."""
        self._sends = []
        self._act()

    def receive(self, data, now, link):
        if not self.lied:
            self.ledger.add(self.read(data))
            self._act()

    def drain(self):
        sends, self._sends = self._sends, []
        return sends

    def read(self, data):
        return records.read(data, self.table.roster)

    def _act(self):
        while not self.lied and not self.ledger.ended and self.due.author in self.authors:
            self.member, number = self.due.author, self.number
            self.trick(self, self.due)
            if not self.lied and self.number == number:
                self.write(self.content())

    # What it knows

    @property
    def due(self):
        return self.referee.due

    @property
    def number(self):
        return len(self.ledger.entries)

    @property
    def state(self):
        return self.referee.state

    @property
    def seed(self):
        return self.table.seeds[self.member]

    @property
    def signer(self):
        return self.referee.signers[self.member]

    @property
    def start(self):
        return derive.start(self.signer, self.seed)

    @property
    def key(self):
        return public_key(self.start.card_secret)

    @property
    def place(self):
        return derive.place(self.signer, self.number, self.ledger.head)

    @property
    def view(self):
        seat = self.referee.draw.members.index(self.member)
        return View(self.state, seat, self.authors[self.member].seen(seat))

    def is_asked(self, *kinds):
        return self.due.kind in ("move", "choice") and self.due.subject[0] in kinds

    def content(self):
        """What an honest peer would write now."""
        move = ()
        if self.due.kind in ("move", "choice", "reveal"):
            asked = self.member, self.referee.asked_at
            if asked not in self.moves:
                self.moves[asked] = random_move(self.view, self.table.rng)
            move = self.moves[asked]
        return self.authors[self.member].content(self.due, move)

    def prove(self, statement, *masks, secret=None, place=None):
        secrets = [self.start.card_secret if secret is None else secret, *masks]
        return linear.prove(statement, place or self.place, self.seed, secrets)

    def shuffled(self, order, change=list, key=None, place=None):
        """The content of a shuffle into `order`, changed at will, with the best proof there is."""
        cards, key, masks = self.due.cards, key or self.due.key, range(1, len(order) + 1)
        after = change(shuffle.shuffled(key, cards, order, masks))
        proof = shuffle.prove(key, cards, after, place or self.place, self.seed, order, masks)
        return [write_cards(after), proof]

    # What it does

    def choose(self, move):
        """Make this move, legal or not, when the time comes."""
        self.moves[self.member, self.referee.asked_at] = move

    def entry(self, content, author=None, **changes):
        honest = {
            "number": self.number,
            "previous": self.ledger.head,
            "state": self.referee.state_digest,
            "kind": self.due and self.due.kind,
            "subject": self.due and self.due.subject,
            "content": content,
            "said": self.ledger.chat.logged[self.member if author is None else author],
        }
        return self.sign("entry", *(honest | changes).values(), author=author)

    def line(self, text, after=None, heard=None, late=False):
        """A line of chat, said now unless it is dated otherwise."""
        after = self.number if after is None else after
        heard = heard or self.ledger.chat.logged
        seen = self.ledger.chat.seen(self.ledger.head_at(after), heard)
        return self.sign("chat", heard[self.member], after, late, text, heard, seen)

    def quit(self):
        return self.sign("quit", self.number, self.ledger.head)

    def sign(self, purpose, *rest, author=None):
        return self.table.sign(self.member if author is None else author, purpose, *rest)

    def send(self, data, to=None):
        self._sends += [Send(data, at) for at in (self.honest if to is None else [to])]

    def publish(self, data):
        """Send a record that the others will take."""
        self.ledger.add(self.read(data))
        self.send(data)

    def write(self, content):
        self.publish(self.entry(content))

    def expect_blame(self, entry, member=None):
        self.lied = (
            self.member if member is None else member,
            entry,
            self.state and self.state.copy(),
        )

    def lie(self, content, **changes):
        """Send the entry for which it must be blamed."""
        self.expect_blame(self.number)
        data = self.entry(content, **changes)
        self.send(data)
        return self.read(data)


def game_with(trick, players=2, together=1, version=NEWEST):
    """The cheater and the honest peers of the first game in which the trick gets its chance."""
    for number in count():
        assert number < MOST_GAMES, "the trick never had a chance"
        table = Table(players, number, SMALL, version)
        members = [(players - 1 - number - at) % players for at in range(together)]
        cheater = Cheater(table, members, trick)
        for at in members:
            table.peers[at] = cheater
        table.play(until=lambda cheater=cheater: cheater.notes.get("hopeless"))
        if cheater.lied:
            return cheater, [table.peers[at] for at in cheater.honest]

"""Honest peers joined in memory. Everything follows from one number, so a game can be run again."""

from collections import deque
from functools import cache
from itertools import permutations
from pathlib import Path
from random import Random

import pytest

from mantis_p2p.crypto.keys import Identity
from mantis_p2p.protocol import logfile, records
from mantis_p2p.protocol.ledger import Fate, Ledger
from mantis_p2p.protocol.peer import Peer, Send
from mantis_p2p.protocol.roster import Member, Roster
from mantis_p2p.protocol.versions import NEWEST, V1, VERSIONS
from mantis_p2p.rules import default_pack, read_pack
from tests.rules.playing import curious_move, random_move

NAMES = ("Ada", "Bruno", "Cleo")
FRIENDS = [Identity(name.encode().ljust(32)) for name in NAMES]
SMALL = read_pack(Path(__file__).with_name("small.toml").read_bytes())
GAMES = [(2, 0, None), (3, 0, None), (2, 0, SMALL), (3, 1, SMALL), (2, 6, SMALL), (3, 3, SMALL)]
"""Arguments for `finished`: games that between them use every card operation."""
each_version = pytest.mark.parametrize("version", VERSIONS.values(), ids="v{0.number}".format)


def gather(players, number, pack=None, names=NAMES, version=NEWEST):
    """A roster, and each member's identity and seed in its order. The friends never change."""
    rng = Random(f"game {number}")
    members = [Member(FRIENDS[at].key, names[at], rng.randbytes(32)) for at in range(players)]
    roster = Roster("kitchen", members, pack or default_pack(), version)
    identities = sorted(FRIENDS[:players], key=lambda identity: identity.key)
    return roster, identities, [rng.randbytes(32) for _ in identities]


class Table:
    """Peers in roster order, on links that lose nothing."""

    def __init__(self, players, number=0, pack=None, version=NEWEST):
        self.roster, self.identities, self.seeds = gather(players, number, pack, version=version)
        self.rng = Random(number)
        self.peers = [
            Peer(self.roster, *secrets) for secrets in zip(self.identities, self.seeds, strict=True)
        ]
        self.stored = [[] for _ in self.peers]
        self.now = 0.0
        self.after_each_message = lambda peer: None

    def deliver(self):
        """Carry messages until there are none."""
        queue = deque()
        while True:
            for at, peer in enumerate(self.peers):
                for event in peer.drain():
                    if isinstance(event, Send):
                        queue += [(at, to, event.data) for to in targets(event, at, self.peers)]
                    else:
                        self.stored[at].append(event)
            if not queue:
                return
            source, to, data = queue.popleft()
            self.peers[to].receive(data, self.now, source)
            self.after_each_message(self.peers[to])

    def beat(self, seconds=0):
        """Let time pass, and let every peer tell every other what it holds."""
        self.now += seconds
        for _round in range(2):
            for source, to in permutations(range(len(self.peers)), 2):
                if isinstance(self.peers[source], Peer) and isinstance(self.peers[to], Peer):
                    self.peers[to].receive(self.peers[source].status(), self.now, source)
            self.deliver()

    def sign(self, member, purpose, *rest):
        """A record with the fields of the newest version, of which an older one has the first."""
        size = len(records.shapes(self.roster.version)[purpose][1])
        return records.sign(self.identities[member], self.roster, purpose, *rest[:size])

    def move(self):
        """Let the first peer that is asked choose at random. False if none is."""
        for peer in self.peers:
            if peer.asked:
                move = curious_move if self.roster.pack.vocabulary > 1 else random_move
                peer.choose(move(peer.view, self.rng))
                return True
        return False

    def play(self, until=lambda: False):
        self.deliver()
        while not until() and self.move():
            self.deliver()
        return self


def targets(send, source, peers):
    if send.to is not None:
        return [send.to]
    return [at for at in range(len(peers)) if at not in (source, send.skip)]


@cache
def finished(players, number=0, pack=None, version=NEWEST):
    """A whole game, with a line of chat from each player. It is shared: only look at it."""
    table = Table(players, number, pack, version)
    for peer, name in zip(table.peers, NAMES, strict=False):
        table.play(until=lambda: table.rng.random() < 0.3)
        peer.say(f"Trust me, {name}.", 0)
    return table.play()


def records_of(log):
    """The roster, and then each signed record."""
    return logfile.split(log).records


def log_of(signed, version=None):
    """A log with sound frames, as someone would make it who knows the format."""
    rosters = V1 if signed and signed[0].startswith(b"\x95\x01") else NEWEST
    return bytes(logfile.Writer(version or rosters, signed).data)


def ledger_steps(log):
    """One ledger, after each record of a sound log."""
    roster, *signed = records_of(log)
    ledger = Ledger(Roster.decode(roster))
    for data in signed:
        assert ledger.add(records.read(data, ledger.roster)) is Fate.LOGGED
        yield ledger

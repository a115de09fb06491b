"""The lobby's agreement alone, with its messages delivered in every kind of order."""

import itertools
from collections import defaultdict, deque
from random import Random

import pytest

from mantis_p2p.crypto.keys import Identity
from mantis_p2p.lobby.lobby import Lobby
from mantis_p2p.lobby.plan import plan_seats
from mantis_p2p.lobby.presence import Presence
from mantis_p2p.protocol.roster import Member
from mantis_p2p.protocol.versions import V1, V2
from tests.session.seats import SHORT_PACK


class Crowd:
    """Laptops that name one table at one instant. Each link keeps its order, as TCP does."""

    def __init__(self, seed, laptops, seats, apart=()):
        self.rng = rng = Random(seed)
        self.lobbies = {}
        for _laptop in range(laptops):
            identity = Identity(rng.randbytes(32))
            me = (Member(identity.key, "Ann", rng.randbytes(32)),)
            mine = Presence(me, 1, "t", seats=seats, pack=SHORT_PACK.digest)
            lobby = Lobby(identity, mine, SHORT_PACK, lambda: rng.randbytes(32))
            self.lobbies[identity.key] = lobby
        pairs = list(itertools.combinations(self.lobbies, 2))
        self.unlinked = [pair for at, pair in enumerate(pairs) if at not in apart]
        self.wires = {}
        self.games_of_nonce = defaultdict(set)

    def settle(self, *, patient):
        """The `patient` know of each other from mDNS, and wait to hear from each."""
        for _step in range(5000):
            busy = [ends for ends, wire in self.wires.items() if wire]
            if not (busy or self.unlinked):
                return list(self.lobbies.values())
            ends = self.rng.choice(busy + self.unlinked)
            if ends in self.unlinked:
                self.unlinked.remove(ends)
                for sender, receiver in (ends, ends[::-1]):
                    self.wires[sender, receiver] = deque([self.lobbies[sender].all_presences()])
            else:
                self._deliver(*ends, patient)
        pytest.fail("the lobby never fell quiet")

    def _deliver(self, sender, receiver, patient):
        lobby = self.lobbies[receiver]
        lobby.hear(self.wires[sender, receiver].popleft(), sender)
        lobby.note_links({*lobby.mine.links, sender})
        lobby.think(settled=not patient or len(lobby.reachable()) == len(self.lobbies) - 1)
        if lobby.proposal:
            lobby.confirm(lobby.proposal)
            lobby.think()
        if lobby.entered:
            self.games_of_nonce[lobby.mine.members[0].nonce].add(lobby.entered.game)
        if news := lobby.new_presences():
            for (start, _end), wire in self.wires.items():
                if start == receiver:
                    wire.append(news)


def games(lobbies):
    """The games that have been entered, each of which must be so by all of its players."""
    entered = defaultdict(set)
    for lobby in lobbies:
        if lobby.entered:
            entered[lobby.entered.members].add(lobby.mine.members[0])
    assert all(set(members) == those_in for members, those_in in entered.items())
    return list(entered)


@pytest.mark.parametrize(("laptops", "seats"), [(2, 2), (3, 3), (3, 2), (4, 3), (4, 2)])
@pytest.mark.slow
def test_those_who_start_at_one_instant_agree_on_one_game(laptops, seats):
    for seed in range(12):
        crowd = Crowd(seed, laptops, seats)
        (game,) = games(crowd.settle(patient=True))
        assert len(game) == seats


@pytest.mark.parametrize(("laptops", "seats"), [(3, 2), (4, 2)])
@pytest.mark.slow
def test_those_who_do_not_wait_for_each_other_never_use_one_nonce_in_two_games(laptops, seats):
    for seed in range(12):
        crowd = Crowd(seed, laptops, seats)
        assert games(crowd.settle(patient=False))
        assert all(len(ids) == 1 for ids in crowd.games_of_nonce.values())


def test_three_agree_when_two_of_them_have_no_link():
    for seed in range(12):
        (game,) = games(Crowd(seed, 3, 3, apart=[seed % 3]).settle(patient=True))
        assert len(game) == 3


def test_no_table_is_proposed_until_everyone_within_reach_has_a_place_in_the_queue():
    ann, bob, cy = Crowd(0, 3, 2).lobbies.values()

    def tell_ann(other):
        key = other.mine.key
        ann.hear(other.all_presences(), key)
        ann.note_links({*ann.mine.links, key})
        ann.think()

    tell_ann(cy)
    bob.hear(cy.all_presences(), cy.mine.key)
    tell_ann(bob)
    assert ann.plan.free == 0 and ann.proposal is None  # Cy may yet turn out to be before them
    cy.hear(ann.all_presences(), ann.mine.key)
    tell_ann(cy)
    assert {m.key for m in ann.proposal.members} == {ann.mine.key, bob.mine.key}


def at_the_table(number, release):
    me = Member(Identity(bytes([number]) * 32).key, "Ann", bytes(32))
    return Presence((me,), 1, "t", ticket=number, release=release)


@pytest.mark.parametrize(
    ("releases", "version"),
    [
        (["1.0+protocol.2", "1.0+protocol.2"], V2),
        (["1.0+protocol.2", "9.0+protocol.7"], V2),
        (["1.0+protocol.2", "1.0"], V1),
        (["", "1.0+protocol.2"], V1),
        (["1.0+protocol.0", "1.0+protocol.2"], V1),
        (["1.0+protocol.2", "1.0+protocol.2", "1.0"], V2),  # the third finds no seat
    ],
)
def test_a_table_plays_the_newest_version_that_all_who_sit_have(releases, version):
    queue = [at_the_table(number, release) for number, release in enumerate(releases, 1)]
    assert plan_seats(queue).version is version

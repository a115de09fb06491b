"""The session's states, with no socket, thread or clock."""

from itertools import combinations
from random import Random

import pytest

from mantis_p2p.crypto.keys import Identity
from mantis_p2p.lobby.lobby import Lobby
from mantis_p2p.lobby.presence import Presence
from mantis_p2p.protocol.roster import Member
from mantis_p2p.seat import Result
from mantis_p2p.session import limits
from mantis_p2p.session.progress import PeerState, Progress
from mantis_p2p.session.session import Action, Session, SessionState
from tests.session.seats import SHORT_PACK

MOMENT = 0.01
DEALT = 6


def progress(entries=DEALT, *, over=False, catching_up=False, **more):
    result = Result("unfinished", "") if over else None
    state = PeerState((), (), None, False, (), (), result, catching_up, False)
    return Progress((state,), entries, **more)


class Laptops:
    """Sessions whose lobbies hear each other at once, over the links that are up."""

    def __init__(self, players=2):
        rng = Random(0)
        self.sessions = []
        for number in range(players):
            identity = Identity(rng.randbytes(32))
            me = (Member(identity.key, f"Player {number}", rng.randbytes(32)),)
            mine = Presence(me, 1, "t", seats=players, pack=SHORT_PACK.digest)
            lobby = Lobby(identity, mine, SHORT_PACK, lambda: rng.randbytes(32))
            self.sessions.append(Session(lobby, 0, offline=False))
        self.links = list(combinations(range(players), 2))

    def step(self, now):
        """What the first session needs done."""
        needed = []
        for _round in range(4):
            for number, session in enumerate(self.sessions):
                linked = [
                    self.sessions[sum(ends) - number] for ends in self.links if number in ends
                ]
                for other in linked:
                    session.lobby.hear(other.lobby.all_presences(), other.lobby.mine.key)
                session.lobby.note_links(other.lobby.mine.key for other in linked)
                actions = session.step(now)
                needed += [] if number else actions
        return needed

    def begin(self, entries=DEALT):
        self.step(0)
        for session in self.sessions:
            assert session.state is SessionState.GATHERING
            session.lobby.confirm(session.lobby.proposal)
        assert self.step(0) == [Action.BEGIN]
        for session in self.sessions:
            session.progressed(progress(entries), 0)
        self.step(0)
        return self.sessions

    def resume(self, now):
        """The first laptop starts again from its save."""
        self.sessions[0] = session = Session(self.sessions[0].lobby, now, offline=False)
        session.progressed(progress(catching_up=True), now)
        return session

    def key(self, number):
        return self.sessions[number].lobby.mine.key


def test_a_seat_is_freed_if_its_player_agrees_and_vanishes_before_signing():
    laptops = Laptops()
    ann, _bob = laptops.begin(entries=1)
    laptops.links = []
    assert (laptops.step(limits.UNSIGNED), ann.state) == ([], SessionState.PLAYING)
    assert laptops.step(limits.UNSIGNED + MOMENT) == [Action.BACK_OUT]
    assert (ann.state, ann.roster) == (SessionState.BACKING_OUT, None)
    ann.backed_out()
    laptops.step(limits.UNSIGNED + MOMENT)
    assert (ann.state, ann.lobby.plan.free) == (SessionState.GATHERING, 1)


def test_a_game_that_all_have_signed_waits_for_ever():
    laptops = Laptops()
    ann, _bob = laptops.begin(entries=2)
    laptops.links = []
    assert (laptops.step(1e9), ann.state) == ([], SessionState.PLAYING)


def test_leaving_a_game_that_goes_on_waits_for_nobody():
    ann, _bob = Laptops().begin()
    ann.leave(give_up=False)
    assert (ann.step(0), ann.state) == ([], SessionState.CLOSED)


@pytest.mark.parametrize("bob_ends", [False, True])
def test_a_finished_game_is_handed_over_until_the_others_have_it_or_time_is_up(bob_ends):
    laptops = Laptops()
    ann, bob = laptops.begin()
    ann.progressed(progress(over=True), 100)
    laptops.step(100)
    assert ann.state is SessionState.OVER
    ann.leave(give_up=False)
    laptops.step(100 + limits.LINGER - MOMENT)
    assert ann.state is SessionState.HANDING_OVER
    if bob_ends:
        bob.progressed(progress(over=True), 100)
    laptops.step(100 + limits.LINGER - MOMENT * bob_ends)
    assert (ann.state, bool(ann.uninformed())) == (SessionState.CLOSED, not bob_ends)


@pytest.mark.parametrize(("gives_up_at", "closes_at"), [(0, limits.FIND), (60, 60)])
def test_one_who_gives_up_looks_for_the_others_only_if_they_have_just_come(gives_up_at, closes_at):
    laptops = Laptops()
    ann, _bob = laptops.begin()
    laptops.links = []
    ann.leave(give_up=True)
    assert (laptops.step(gives_up_at), ann.state) == ([Action.GIVE_UP], SessionState.GIVING_UP)
    ann.progressed(progress(over=True, gave_up=True), gives_up_at)
    if closes_at > gives_up_at:
        laptops.step(closes_at - MOMENT)
        assert ann.state is SessionState.HANDING_OVER
    laptops.step(closes_at)
    assert (ann.state, ann.uninformed()) == (SessionState.CLOSED, {laptops.key(1)})


def test_giving_up_fails_only_when_the_quit_itself_cannot_be_saved():
    laptops = Laptops()
    ann, _bob = laptops.begin()
    ann.leave(give_up=True)
    for gave_up, state in ((False, SessionState.GIVING_UP), (True, SessionState.CLOSED)):
        ann.progressed(Progress(save_error=OSError(), gave_up=gave_up), 0)
        laptops.step(0)
        assert (ann.state, ann.progress.result) == (state, None)


def test_a_resumed_game_catches_up_only_when_every_player_is_there():
    laptops = Laptops(3)
    laptops.begin()
    laptops.links = [(0, 1)]
    laptops.step(10)
    ann = laptops.resume(10)
    assert (laptops.step(1000), ann.state) == ([], SessionState.CATCHING_UP)
    laptops.links.append((0, 2))
    assert laptops.step(1000) == [Action.CATCH_UP]
    assert ann.sources == {laptops.key(1), laptops.key(2)}
    ann.progressed(progress(), 1000)
    assert (laptops.step(1000), ann.state) == ([], SessionState.PLAYING)


def test_a_relay_speaks_for_the_player_behind_it_once_it_has_had_time_to_hear_them():
    laptops = Laptops(3)
    laptops.begin()
    laptops.links = [(0, 1)]
    laptops.step(10)
    ann = laptops.resume(10)
    laptops.step(20)
    laptops.links.append((1, 2))
    assert laptops.step(20) == laptops.step(20 + limits.RELAY - MOMENT) == []
    assert (laptops.step(20 + limits.RELAY), ann.sources) == ([Action.CATCH_UP], {laptops.key(1)})

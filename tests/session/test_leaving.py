"""Games that are left, and picks that nobody is asked for, over real links."""

import asyncio
from collections import Counter
from itertools import pairwise
from random import Random

import pytest

from mantis_p2p.protocol.audit import audit_file
from mantis_p2p.protocol.peer import Peer
from mantis_p2p.rules import load_pack
from mantis_p2p.seat import Phase
from mantis_p2p.session.local_peers import LocalPeers
from mantis_p2p.session.offered import Home
from tests.protocol.table import gather
from tests.rules.playing import random_move
from tests.session.seats import deal, sees
from tests.vectors.open_table import EVERY_EFFECT

pytestmark = pytest.mark.slow


def is_over(snapshot):
    return snapshot.phase is Phase.OVER


async def test_when_one_of_three_gives_up_all_three_learn_who_was_what(room):
    seats = await room.dealt("Ann", "Bob", "Cy")
    roles = {seat.options.name: seat.snapshot.view.role for seat in seats}
    assert await seats[0].give_up() == ()
    for seat in seats:
        result = (await sees(seat, is_over)).result
        assert {p.name: role for p, role in zip(result.players, result.roles, strict=True)} == roles
        assert result.summary()["gave_up"] == "Ann"
        assert audit_file(result.log).record == result.record is not None


async def test_two_close_a_game_that_the_third_has_left_and_it_learns_all_on_returning(room):
    ann, bob, cy = await room.dealt("Ann", "Bob", "Cy")
    await cy.leave()
    await sees(ann, lambda snapshot: any(player.away for player in snapshot.players))
    _not_reached, end = await asyncio.gather(ann.give_up(), sees(bob, is_over))
    absent = [player.name for player in end.players].index("Cy")
    assert end.result.opened.sealed == ann.snapshot.result.opened.sealed == (absent,)
    back = await room.sit("Cy")
    assert (await sees(back, lambda snapshot: snapshot.result)).result.record
    await sees(bob, lambda snapshot: snapshot.result.record)


async def test_a_game_against_bots_that_is_given_up_with_no_network_opens_whole(room):
    seat = await room.sit("Ann", table=None, interface=None, bots=("random", "random"))
    await deal(seat)
    await seat.leave()
    home = Home(room.folder / "Ann")
    home.discard(*home.unfinished())
    assert audit_file(home.past()[0].log).record


def test_a_blind_pick_is_made_at_random_and_nobody_is_asked(tmp_path):
    picks = Counter()
    for number in range(60):
        roster, identities, seeds = gather(2, number, EVERY_EFFECT)
        peers = list(map(Peer, [roster] * 2, identities, seeds))
        local, rng = LocalPeers(peers, Home(tmp_path), None, None), Random(number)
        while not (progress := local.flush(frozenset(), 0)).result:
            at, state = next(each for each in enumerate(progress.states) if each[1].asked)
            assert state.view.ask.kind != "pick"
            peers[at].choose(random_move(state.view, rng, ("play", "card")))
        record = progress.result.record
        asked = zip(record.steps(), record.moves, strict=False)
        picks.update(reply[0] for game, reply in asked if game.ask.kind == "pick")
        if len(picks) > 2:
            return
    pytest.fail(f"the picks were {picks}")


def test_when_both_players_pick_in_one_turn_neither_is_asked(tmp_path):
    module = tmp_path / "glances.toml"
    module.write_text(
        'extends = "standard"\nname = "Glances"\n[[actions]]\nname = "Glance"\ntext = "-"\n'
        'suit = "lilac"\ncount = 60\naim = "other"\nreach = 11\n'
        'effects = [{ do = "peek_hand" }]\n'
    )
    roster, identities, seeds = gather(2, 0, load_pack(module))
    peers = list(map(Peer, [roster] * 2, identities, seeds))
    local, rng = LocalPeers(peers, Home(tmp_path), None, None), Random(0)
    while not (progress := local.flush(frozenset(), 0)).result:
        at, state = next(each for each in enumerate(progress.states) if each[1].asked)
        assert state.view.ask.kind != "pick"
        peers[at].choose(random_move(state.view, rng, ("play", "done")))
    steps = progress.result.record.steps()
    pickers = [
        game.ask.seats[0] if game.ask and game.ask.kind == "pick" else None for game in steps
    ]
    assert {(0, 1), (1, 0)} <= set(pairwise(pickers))

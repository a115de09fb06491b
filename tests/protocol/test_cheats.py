import pytest

from mantis_p2p.protocol.audit import audit
from mantis_p2p.protocol.peer import Peer
from mantis_p2p.protocol.versions import VERSIONS
from tests.protocol.cheater import game_with
from tests.protocol.plots import BACKDATED, CHEATS

CAUGHT_LATER = ("Two different entries", BACKDATED)
"""A sound entry comes first, so it may take effect before what contradicts it shows up."""


@pytest.mark.parametrize(
    ("name", "number"), [(name, v.number) for name in CHEATS for v in CHEATS[name].versions]
)
@pytest.mark.slow
def test_the_cheat_is_refused_and_named_and_the_log_proves_it(name, number):
    trick, why, players, together, _versions = CHEATS[name]
    cheater, honest = game_with(trick, players, together, VERSIONS[number])
    member, entry, state_before = cheater.lied
    culprit = cheater.table.roster.members[member]
    for peer in honest:
        result = peer.result
        assert (result.verdict, result.culprit, result.entry) == ("cheated", culprit.name, entry)
        assert result.players[result.culprit_seat].fingerprint == culprit.fingerprint
        assert result.reason.startswith(f"{culprit.name} cheated at entry {entry}.")
        assert why in result.reason
        assert why in CAUGHT_LATER or result.state == state_before
        assert not peer.asked and not peer.waiting_for
        assert audit(peer.log) == result


def test_the_verdict_on_a_cheat_survives_a_restart():
    cheater, [peer] = game_with(CHEATS["walk_two_roads"].trick)
    [at] = cheater.honest
    stored = [each.record for each in cheater.table.stored[at]]
    assert Peer.restore(stored, cheater.table.identities[at]).result == peer.result

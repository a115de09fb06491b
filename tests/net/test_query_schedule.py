"""When a laptop asks, pings and gives up, on a clock that the test turns."""

from itertools import pairwise

import pytest

from mantis_p2p.lobby.presence import Stage
from mantis_p2p.net import limits
from mantis_p2p.net.advert import Advert
from mantis_p2p.net.query_schedule import STEP, PeerSearch, QuerySchedule
from mantis_p2p.net.sightings import Sighting

ANN = Advert(bytes(32), "kitchen", 2, False, Stage.GATHERING, ("Ann",))


def plans(search, seconds, pings_work=False):
    """Ann is heard at 0, and never answers again."""
    schedule, found = QuerySchedule(), {}
    sightings = {"ann": Sighting(ANN, [("192.0.2.1", 4700)], heard=0, refresh_at=60)}
    for now in (step * STEP for step in range(int(seconds / STEP))):
        plan = found[now] = schedule.plan(sightings, search, now)
        if plan.ask:
            schedule.asked(now)
        if plan.ping and pings_work:
            schedule.confirm("ann", now)
        if plan.lost:
            sightings = {}
    return found


@pytest.mark.parametrize(
    ("alone", "pause"), [(True, limits.ASK_ALONE), (False, limits.ASK_IN_COMPANY)]
)
def test_a_peer_that_answers_pings_costs_no_question(alone, pause):
    found = plans(PeerSearch(alone=alone), 200, pings_work=True)
    asked = [now for now, plan in found.items() if plan.ask]
    assert asked[0] == 0 and {later - earlier for earlier, later in pairwise(asked)} == {pause}
    assert not any(plan.lost for plan in found.values())


@pytest.mark.parametrize(
    "search", [PeerSearch(linked=frozenset([ANN.key])), PeerSearch(wants=lambda _advert: False)]
)
def test_a_peer_that_is_linked_or_at_another_table_is_left_in_peace_until_it_is_stale(search):
    found = plans(search, 70)
    assert not any(plan.ping or plan.lost or plan.urgent for plan in found.values())
    assert all((plan.known == ["ann"]) == (now < 60) for now, plan in found.items())


def test_a_silent_peer_is_pinged_then_asked_twice_then_lost():
    found = plans(PeerSearch(alone=False), 10)
    assert min(now for now, plan in found.items() if plan.ping) == 1.5
    asked = {now: plan.known for now, plan in found.items() if plan.ask}
    assert asked == {0: ["ann"], 2: [], 3: []}
    assert [now for now, plan in found.items() if plan.lost] == [limits.AWAY]

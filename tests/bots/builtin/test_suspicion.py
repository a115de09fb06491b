"""What counts for and against a player who stands beside a hurt one."""

import pytest

from mantis_p2p.bots.builtin.experience import experience
from mantis_p2p.bots.builtin.suspicion import Suspicion
from tests.rules.scene import Scene


def hurt(*hands, wounds, pawns=(0, 0)):
    """The wounds and the steps are among the happenings, which is all that a reading goes by."""
    scene = Scene(*hands, wounds=[*wounds], pawns=[*pawns])
    for seat in range(2):
        scene.state.tell("wound", seat, amount=wounds[seat])
        scene.state.tell("forward", seat, amount=pawns[seat])
    return scene


def reading_of(scene):
    reading = Suspicion(2, experience().clues)
    reading.update(scene.until("move").game.view(1))
    return reading


def clues(scene):
    return [clue.name for clue in reading_of(scene).clues if clue.seat == 0]


@pytest.mark.parametrize(
    ("wounds", "pawns", "is_neglect"),
    [
        ([0, 3], [0, 0], True),
        ([0, 1], [0, 0], False),
        ([4, 3], [0, 0], False),
        ([0, 3], [0, 2], False),
    ],
)
def test_neglect_is_of_someone_near_who_is_hurt_worse(wounds, pawns, is_neglect):
    scene = hurt(wounds=wounds, pawns=pawns).do("main_play", "nothing")
    assert ("neglect" in clues(scene)) == is_neglect


def test_tending_counts_once_a_turn_and_is_no_neglect():
    scene = hurt("Bandage Bandage", wounds=[0, 7]).do("main_play", "play Bandage Bandage")
    found = clues(scene.do("target", "seat1").do("target", "seat1"))
    assert (found.count("care"), found.count("tended"), found.count("neglect")) == (2, 1, 0)


@pytest.mark.parametrize(
    ("play", "outcome", "counts"),
    [("nothing", "0/2", True), ("nothing", "2/0", False), ("play Knife", "0/2", False)],
)
def test_it_counts_to_aim_nothing_at_a_threat_that_then_hits_the_other(play, outcome, counts):
    scene = Scene("Knife", events=["Thug"]).do("main_play", play)
    assert ("no_help" in clues(scene.do("outcome", outcome))) == counts


@pytest.mark.parametrize("play", ["discard Knife", "conserve Knife", "conserve Bandage"])
def test_what_a_player_parts_with_is_never_held_against_them(play):
    def evidence(play):
        return reading_of(Scene("Knife Bandage").do("main_play", play)).evidence[0]

    assert evidence(play) <= evidence("play Blank")


def test_cards_that_an_event_takes_are_no_idle_main_play():
    def idleness(event):
        return reading_of(Scene(events=[event]).do("main_play", "play Blank")).idle[0]

    assert idleness("Fog") == idleness("Calm") < 0

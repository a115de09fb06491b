from mantis_p2p.talk import Reason
from mantis_p2p.talk.suspicions import Suspected
from mantis_p2p.ui.wording.suspicions import thoughts

BROKE, FOUGHT = Reason("broken_promise", 2, 4, 0), Reason("fought", 4)
OPINIONS = [
    Suspected(1, 0, 0.5, (), ()),
    Suspected(2, 0, 0.8, (BROKE,), (Reason("care", 2),)),
    Suspected(3, 0, 0.81, (Reason("stay", 3),), ()),
    Suspected(4, 0, 0.6, (), (FOUGHT,)),
]


def lines(role):
    return [each.text for each in thoughts({1: OPINIONS}, ("witness", role), ("Ann", "Mabel"))]


def test_every_turn_has_its_number_and_each_large_change_its_reason():
    assert lines("witness") == [
        "Mabel wonders: is Ann the assassin?",
        "By turn, in percent: 50 80 81 60",
        "Turn 2: up to 80%: promised 4 on turn 2 and aimed 0",
        "Turn 4: down to 60%: fought the event on turn 4",
        "",
    ]


def test_the_suspicion_of_an_assassin_is_called_an_act():
    assert lines("assassin")[1].startswith("An act")

"""An outcome is offered as what it would really do."""

from mantis_p2p.rules import Option, Outcome
from mantis_p2p.ui.wording.advice import peril
from mantis_p2p.ui.wording.questions import label
from tests.rules.scene import Scene

NAMES = ("Ada", "Bo")


def offered(scene):
    draft = scene.until("outcome").draft()
    view, decision = draft.view, draft.decision
    return [(label(view, decision, o, NAMES), peril(view, o, NAMES)) for o in decision.options]


def test_the_road_softens_or_sharpens_it():
    scene = Scene(events=["Thug"], dusk=["Doorway", "Square"], pawns=[1, 2])
    assert offered(scene) == [("Ada takes 1 wound", ""), ("Bo takes 3 wounds", "")]


def test_a_guard_takes_both_blows_with_one_cover_and_is_warned():
    scene = Scene(events=["Thug"], wounds=[6, 0]).until("outcome")
    scene.state.guards[1], scene.state.cover[0] = 0, 2
    three_each = Option("outcome", outcome=Outcome(active=3, partner=3))
    assert peril(scene.game.view(0), three_each, NAMES) == "Ada goes down, and may die."
    assert offered(scene)[1] == ("Nothing happens (announced: 0+2)", "")


def test_outcomes_that_come_to_the_same_can_be_told_apart():
    scene = Scene(events=["Thug"]).until("outcome")
    scene.state.slipped = (0, 1)
    assert [words for words, _warning in offered(scene)] == [
        "Nothing happens (announced: 2+0)",
        "Nothing happens (announced: 0+2)",
    ]


def test_a_step_onto_a_road_that_would_down_the_player_is_warned():
    def warnings(wounds):
        draft = Scene(dusk=["Rubble"], wounds=[wounds, 0]).until("move").draft()
        return {o.kind: peril(draft.view, o, NAMES) for o in draft.decision.options}

    assert warnings(7) == {"forward": "Ada goes down, and may die.", "stay": ""}
    assert warnings(6) == {"forward": "", "stay": ""}

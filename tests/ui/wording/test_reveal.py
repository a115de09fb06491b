from dataclasses import replace

from mantis_p2p.seat import Result
from mantis_p2p.talk import Statement, spell
from mantis_p2p.ui.wording.evidence import Spoken, by_turn
from mantis_p2p.ui.wording.hindsight import course, look_back
from mantis_p2p.ui.wording.reveal import lie_and_truth, reveal
from tests.rules.playing import random_steps
from tests.ui import logs
from tests.ui.learner import learnt


def lines(result, view=None):
    return [passage.text for passage in reveal(result, ("Ada", "Sal"), view)]


def after(found, line, count=1):
    return found[found.index(line) + 1 :][:count]


def test_it_turns_up_the_roles_and_gives_the_verdict():
    found = lines(replace(learnt().result, verdict="fair", reason="All holds."))
    assert found[:3] == ["The witnesses win.", "Ada: Witness", "Sal: Assassin, dead"]
    assert after(found, "Verdict: fair") == ["All holds."]


def test_each_false_briefing_stands_beside_the_truth_and_no_true_one_is_listed():
    found = lines(learnt().result)
    assert found[found.index("Lies") + 1 : found.index("Unseen events") - 1] == [
        "Turn 2: Sal says it is Hand from a Doorway (threat 4).",
        "In truth it is Hired Muscle (threat 5).",
        "Turn 3: Ada says it is Falling Slate (mishap).",
        "In truth it is Footsteps Behind (threat 2).",
        "Turn 4: Sal says it is Falling Slate (mishap).",
        "In truth it is Alley Cat (mishap).",
    ]


def test_a_broken_promise_is_listed_after_the_lies():
    found = lines(learnt(((1, "promise"), 5)).result)  # she promises 4, and has one knife
    assert after(found, "Turn 1: Ada promises 4 damage.") == ["In truth Ada aims 2 at the event."]
    assert found.index("Lies") < found.index("Broken promises")


def test_doing_more_than_was_promised_breaks_no_promise():
    assert "Broken promises" not in lines(learnt(((1, "promise"), 1)).result)  # she promises 0


def test_statements_are_held_to_the_truth_and_free_text_is_not():
    record = learnt().result.record
    view = look_back(record).view
    event = next(at for at, turn, h in by_turn(view) if (turn, h.kind) == (2, "event"))
    held, lacked = view.pack.card("The Favour"), view.pack.card("Iodine")
    said = [
        (1, Statement("threat", amount=1, partner_wounds=1, turn=2)),
        (1, Statement("claim_witness")),
        (0, Statement("claim_witness")),
        (0, Statement("claim_card", card=held)),
        (0, Statement("claim_card", card=lacked)),
    ]
    chat = [Spoken(event + 1, seat, spell(each, view)) for seat, each in said]
    chat.append(Spoken(event + 1, 1, "I am a witness, honest"))
    hindsight = look_back(record, chat)
    lies = [lie for lie in hindsight.lies if not lie.stated.in_a_briefing]
    assert [lie_and_truth(lie, view, ("Ada", "Sal"))[1].text for lie in lies] == [
        "In truth it is Hired Muscle (threat 5).",
        "In truth Sal is the assassin.",
        "In truth Ada holds no such card.",
    ]


def test_each_unseen_event_shows_the_choices_that_its_holder_had():
    found = lines(learnt().result)
    assert after(found, "Turn 4: Sal holds Alley Cat (mishap).", 3) == [
        "Chosen: Ada takes 2 wounds.",
        "Passed over: nothing happens.",
        "Passed over: Sal takes 2 wounds.",
    ]
    assert sum(" holds " in line for line in found) == 3


def test_without_the_seeds_it_shows_the_roles_and_no_other_secret():
    snapshot = learnt()
    found = lines(replace(snapshot.result, verdict="unfinished", record=None), snapshot.view)
    assert "Sal: Assassin, dead" in found
    assert "stay sealed" in found[-1]
    assert "Alley Cat" not in " ".join(found)


def test_a_game_that_was_stopped_names_no_role():
    report = logs.report("cheated")
    result = Result(report.verdict, report.reason, None, report.game, report.head)
    found = lines(result, logs.game().peers[0].view)
    assert found[0] == "Verdict: cheated"
    assert "Witness" not in " ".join(found)


def test_the_plotted_course_is_where_the_pawns_and_wounds_really_were():
    for seed in range(20):
        for game in random_steps(seed, 2 + seed % 2):
            state = game.state
            if seed < 3 or not game.ask:
                assert course(state)[-1] == (tuple(state.pawns), tuple(state.wounds))
                assert len(course(state)) == state.turn + 1

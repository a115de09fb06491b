import subprocess
import sys
from gettext import gettext as _
from itertools import groupby
from random import Random

import pytest

from mantis_p2p.cli.language import LANGUAGES, speak
from mantis_p2p.rules import default_pack
from mantis_p2p.ui.coach import on_offer
from mantis_p2p.ui.text import wrap
from mantis_p2p.ui.tutorial.tutorial import SCRIPTS, Tutorial
from mantis_p2p.ui.tutorial.witness import FAREWELL, LESSONS
from tests.ui.fullscreen.player import skip
from tests.ui.learner import learn, learnt


@pytest.mark.parametrize(
    ("role", "wounds_by_turn", "end"),
    [
        ("witness", {1: [0, 0], 2: [3, 0], 3: [3, 2], 4: [4, 2], 5: [4, 2]}, ("witnesses", [7, 8])),
        ("assassin", {1: [0, 2], 2: [0, 5], 3: [0, 7]}, ("assassin", [2, 8])),
    ],
)
async def test_every_path_that_the_coach_allows_meets_every_lesson_and_ends_as_it_says(
    role, wounds_by_turn, end
):
    for seed in range(25):
        rng, met, wounds = Random(seed), [], {}

        def choose(view, decision, lesson, rng=rng, met=met, wounds=wounds):
            met.append(lesson.text)
            wounds[view.turn] = list(view.wounds)
            assert lesson.allowed
            return rng.choice(on_offer(decision, lesson))

        view = (await learn(choose, role)).view
        told = [text for text, _repeats in groupby(met)]
        assert told == [line.words for line in SCRIPTS[role].lessons.values()]
        assert wounds == {0: [0, 0], **wounds_by_turn}
        assert (view.role, view.outcome, list(view.wounds)) == (role, *end)


def test_it_teaches_moving_both_kinds_of_event_a_lie_the_energy_and_the_favour():
    view = learnt().view
    mine = [each for each in view.happenings if each.seat == 0]
    assert {"forward", "damage", "averted", "conserve", "spend", "favour"} <= {h.kind for h in mine}
    drawn = [view.face(each.cards[0]) for each in mine if each.kind == "event"]
    assert drawn[0].strength and not drawn[0].unseen and drawn[1].unseen
    assert [each.face for each in mine if each.kind == "brief"][1] not in (-1, drawn[1].face)


@pytest.mark.parametrize("role", SCRIPTS)
async def test_a_learner_who_ignores_the_coach_still_gets_a_whole_game(role):
    outcomes = set()
    for seed in range(12):
        rng = Random(seed)
        last = await learn(lambda view, asked, lesson, rng=rng: rng.choice(asked.options), role)
        assert [*last.result.record.steps()][-1].state == last.view.state
        outcomes.add(last.result.outcome)
    assert len(outcomes) > 1


def test_its_cards_are_those_of_a_real_game_and_the_coach_quotes_their_numbers():
    pack = learnt().view.pack
    assert pack == default_pack()
    hats, steps, muscle = map(pack.card, ("Two Men in Hats", "Footsteps Behind", "Hired Muscle"))
    assert hats.strength == 4 and {o.active + o.partner for o in hats.possible_outcomes} == {3}
    assert {o.active + o.partner for o in steps.possible_outcomes} == {2}
    assert set(pack.card("Hand from a Doorway").outcomes) < set(muscle.outcomes)
    weapons = ("Switchblade", "Snub Revolver", "Loose Rounds")
    assert [pack.card(name).effects[0].amount for name in weapons] == [2, 1, 2]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("role", "words"), [("witness", 600), ("assassin", 360)])
async def test_it_takes_a_few_minutes_to_read_and_each_lesson_fits_three_rows(
    language, role, words
):
    speak(["--lang", language])
    lessons = []

    def choose(view, decision, lesson):
        lessons.append(lesson.text)
        return on_offer(decision, lesson)[0]

    last = await learn(choose, role)
    lessons.append(Tutorial(role=role).coach(last, None).text)
    assert max(len(wrap(lesson, 76)) for lesson in lessons) <= 3
    assert len(" ".join(lessons).split()) <= words  # at 200 a minute, with time left to play


@pytest.mark.parametrize(
    ("size", "language"), [((80, 24), "en"), ((132, 43), "en"), ((80, 24), "cs")]
)
def test_a_newcomer_plays_it_to_the_reveal_in_a_terminal(terminal, size, language):
    speak(["--lang", language])
    term = terminal("play", "--tutorial", "--name", "Ada", "--lang", language, size=size)

    def shown():
        return " ".join(term.text.replace("┃", " ").split())

    def moves_on(text, key):
        """Press the key, and skip the telling of whatever follows, until the text is shown."""
        term.press(key)
        term.until(lambda: skip(term) or text in shown(), why=text)

    key = "x"  # which does nothing
    for (turn, kind, chosen), line in LESSONS.items():
        moves_on(_(line.words), key)
        if (turn, kind, chosen) == (1, "play", 1):
            term.sees(_("{n} damage of the {needed} needed").format(n=2, needed=4))
        if (turn, kind) == (1, "promise"):
            term.press("7", "s")  # not on offer here, so the lesson stays
        if kind in ("conserve", "favour"):
            moves_on(_("Confirm it, or undo it."), "enter")
        key = "x" if kind == "main_play" and line.picks == ("play",) else "enter"
    moves_on(_("Press Enter to see who lied."), "enter")
    moves_on(_(FAREWELL), "enter")
    term.sees(_("In truth it is {event}.").format(event=_("Hired Muscle"))[:-1])
    term.press("end")
    term.sees(_("Passed over: {outcome}.").format(outcome=_("nothing happens")))
    term.press("p")
    term.sees(_("Everything shown"))
    term.press("q")
    term.sees(_("Game over"))
    term.press("q")
    assert term.ends() == 0


def test_it_can_be_played_through_a_pipe():
    command = [sys.executable, "-m", "mantis_p2p", "play", "--tutorial"]
    done = subprocess.run(command, input=b"1\n" * 40, capture_output=True, timeout=120)
    assert done.returncode == 0
    for words in (*(line.words for line in LESSONS.values()), FAREWELL):
        assert words.encode() in done.stdout

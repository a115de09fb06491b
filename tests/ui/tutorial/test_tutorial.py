import subprocess
import sys
from gettext import gettext as _
from random import Random

import pytest

from mantis_p2p.cli.language import LANGUAGES, speak
from mantis_p2p.ui.coach import on_offer
from mantis_p2p.ui.text import wrap
from mantis_p2p.ui.tutorial.script import FAREWELL, LESSONS
from mantis_p2p.ui.tutorial.tutorial import Tutorial
from tests.ui.fullscreen.player import skip
from tests.ui.learner import learn, learnt


async def test_every_path_that_the_coach_allows_meets_every_lesson_and_ends_as_it_says():
    for seed in range(25):
        rng, met = Random(seed), []

        def choose(view, decision, lesson, rng=rng, met=met):
            met.append(lesson.text)
            assert lesson.allowed or decision.kind == "character"
            return rng.choice(on_offer(decision, lesson))

        view = (await learn(choose)).view
        assert met == [line.words for line in LESSONS.values()]
        assert (view.outcome, view.turn, view.wounds[0]) == ("witnesses", 5, 7)


def test_it_teaches_moving_both_kinds_of_event_a_lie_the_energy_and_the_favour():
    view = learnt().view
    mine = [each for each in view.happenings if each.seat == 0]
    assert {"forward", "damage", "averted", "conserve", "spend", "favour"} <= {h.kind for h in mine}
    drawn = [view.face(each.cards[0]) for each in mine if each.kind == "event"]
    assert drawn[0].strength and not drawn[0].unseen and drawn[1].unseen
    assert [each.face for each in mine if each.kind == "brief"][1] not in (-1, drawn[1].face)


async def test_a_learner_who_ignores_the_coach_still_gets_a_whole_game():
    outcomes = set()
    for seed in range(25):
        rng = Random(seed)
        last = await learn(lambda view, decision, lesson, rng=rng: rng.choice(decision.options))
        assert [*last.result.record.steps()][-1].state == last.view.state
        outcomes.add(last.result.outcome)
    assert len(outcomes) > 1


def test_it_has_its_own_cards_so_that_retuning_cannot_break_it():
    assert learnt().view.pack.name == "Tutorial"


@pytest.mark.parametrize("language", LANGUAGES)
async def test_it_takes_about_five_minutes_to_read_and_each_lesson_fits_three_rows(language):
    speak(["--lang", language])
    lessons = []

    def choose(view, decision, lesson):
        lessons.append(lesson.text)
        return on_offer(decision, lesson)[0]

    last = await learn(choose)
    lessons.append(Tutorial().coach(last, None).text)
    assert max(len(wrap(lesson, 76)) for lesson in lessons) <= 3
    assert len(" ".join(lessons).split()) <= 600  # three minutes at 200 a minute, and two to play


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
        key = "enter"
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

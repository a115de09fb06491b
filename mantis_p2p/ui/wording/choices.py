"""A decision as it is put to a person. The full screen and plain mode only lay it out."""

from collections.abc import Callable
from typing import NamedTuple

from mantis_p2p.rules import Decision, DecisionKind, Draft, Option, OptionKind, View
from mantis_p2p.ui.coach import Lesson, on_offer
from mantis_p2p.ui.wording import advice, questions
from mantis_p2p.ui.wording.previews import preview
from mantis_p2p.ui.wording.terms import Names


class Choice(NamedTuple):
    option: Option
    label: str
    detail: str
    """A sentence about it. Empty if the label says it all."""
    warning: str
    """That it could bring someone down, or would do nothing."""


class Question(NamedTuple):
    text: str
    choices: list[Choice]
    """In the order of the decision's options, less those that a lesson takes away."""
    forecast: str
    """What the cards picked so far would do, if they are being played."""
    hint: str
    """What the hand could do to the event, if the question is what to promise."""


def question_for(view: View, decision: Decision, names: Names, lesson: Lesson | None) -> Question:
    choices = [_choice(view, decision, option, names) for option in on_offer(decision, lesson)]
    forecast = hint = ""
    if decision.kind in (DecisionKind.PLAY, DecisionKind.LAST_GASP):
        forecast = preview(view, decision.chosen, decision.kind == DecisionKind.LAST_GASP)
    elif decision.kind == DecisionKind.PROMISE:
        hint = advice.strength(view)
    return Question(questions.ask(view, decision, names), choices, forecast, hint)


class Opening(NamedTuple):
    """What picking a card starts, when the question is what to do: a play, or else a discard."""

    action: Option
    decision: Decision
    question: Question
    lesson: Lesson | None


def opening_for(
    view: View, decision: Decision, names: Names, coach: Callable[[Decision], Lesson | None]
) -> Opening | None:
    """None for any other question, with an empty hand, or if a lesson wants another action."""
    if decision.kind not in (DecisionKind.MAIN_PLAY, DecisionKind.BYSTANDER):
        return None
    action, lesson = decision.options[0], coach(decision)
    if action.kind == OptionKind.NOTHING or action not in on_offer(decision, lesson):
        return None
    draft = Draft(view)
    draft.choose(action)
    of_the_card = coach(draft.decision)
    question = question_for(view, draft.decision, names, of_the_card)
    words = " ".join(each.text for each in (lesson, of_the_card) if each)
    return Opening(action, draft.decision, question, Lesson(words) if words else None)


def picked_warnings(view: View, decision: Decision) -> list[str]:
    """For each card picked so far, the warning that it had when it was a choice."""
    return [
        advice.idle(view, decision._replace(chosen=decision.chosen[:at]), card)
        for at, card in enumerate(decision.chosen)
    ]


def _choice(view: View, decision: Decision, option: Option, names: Names) -> Choice:
    label = questions.label(view, decision, option, names)
    if option.card:
        warning = advice.idle(view, decision, option.card)
    else:
        warning = advice.peril(view, option, names)
    return Choice(option, label, advice.explain(view, decision, option), warning)

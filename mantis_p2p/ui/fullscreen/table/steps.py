"""Which step of the turn the table is at."""

from gettext import pgettext

from mantis_p2p.rules import DecisionKind, HappeningKind
from mantis_p2p.ui.fullscreen.table.scene import Scene
from mantis_p2p.ui.wording.rulebook import Step, step_name

_ASKED = {
    DecisionKind.MOVE: Step.MOVE,
    DecisionKind.SPEND: Step.MOVE,
    DecisionKind.BRIEF: Step.BRIEFING,
    DecisionKind.PROMISE: Step.BRIEFING,
    DecisionKind.MAIN_PLAY: Step.MAIN_PLAY,
    DecisionKind.TARGET: Step.RESOLVING,
    DecisionKind.PICK: Step.RESOLVING,
    DecisionKind.GIVE: Step.RESOLVING,
    DecisionKind.FAVOUR: Step.RESOLVING,
    DecisionKind.OUTCOME: Step.OUTCOME,
    DecisionKind.BYSTANDER: Step.BYSTANDER,
    DecisionKind.DRAW: Step.DRAW,
}
_TOLD: dict[str, Step] = {
    HappeningKind.TURN: Step.MOVE,
    HappeningKind.EVENT: Step.EVENT,
    HappeningKind.BRIEF: Step.BRIEFING,
    HappeningKind.PROMISE: Step.BRIEFING,
    HappeningKind.PLAY: Step.MAIN_PLAY,
    HappeningKind.CARD: Step.RESOLVING,
    HappeningKind.NEED_NOT_MET: Step.RESOLVING,
    HappeningKind.AVERTED: Step.OUTCOME,
    HappeningKind.OUTCOME: Step.OUTCOME,
    HappeningKind.DRAW: Step.DRAW,
    HappeningKind.TAKE: Step.DRAW,
}


def step_of(scene: Scene | None) -> str:
    if scene and scene.turn:
        ask = scene.view.ask if scene.is_now else None
        if ask and ask.kind in _ASKED:
            return step_name(_ASKED[ask.kind])
        for happening in reversed(scene.view.happenings[: scene.told]):
            if happening.kind == HappeningKind.LAST_GASP:
                return pgettext("step", "Last gasp")
            if happening.kind == HappeningKind.END:
                return pgettext("step", "The end")
            if happening.kind in _TOLD:
                return step_name(_TOLD[happening.kind])
    return pgettext("step", "The deal")

"""Which step of the turn the table is at."""

from gettext import pgettext

from mantis_p2p.ui.fullscreen.table.scene import Scene

_ASKED = {
    "character": "deal", "move": "move", "spend": "move", "brief": "brief", "promise": "brief",
    "main_play": "play", "target": "resolve", "pick": "resolve", "give": "resolve",
    "favour": "resolve", "outcome": "outcome", "bystander": "bystander", "draw": "draw",
    "last_gasp": "gasp",
}  # fmt: skip
_TOLD = {
    "turn": "move", "event": "event", "brief": "brief", "promise": "brief", "play": "play",
    "card": "resolve", "need_not_met": "resolve", "averted": "outcome", "outcome": "outcome",
    "draw": "draw", "take": "draw", "last_gasp": "gasp", "end": "end",
}  # fmt: skip


def step_of(scene: Scene | None) -> str:
    step = "deal"
    if scene and scene.turn:
        ask = scene.view.ask if scene.is_now else None
        kinds = (happening.kind for happening in reversed(scene.view.happenings[: scene.told]))
        step = _ASKED.get(ask.kind if ask else "") or next(_TOLD[k] for k in kinds if k in _TOLD)
    return {
        "deal": pgettext("step", "The deal"),
        "move": pgettext("step", "Move"),
        "event": pgettext("step", "Event"),
        "brief": pgettext("step", "Briefing"),
        "play": pgettext("step", "Main play"),
        "resolve": pgettext("step", "Resolving"),
        "outcome": pgettext("step", "Outcome"),
        "bystander": pgettext("step", "Bystander"),
        "draw": pgettext("step", "Draw"),
        "gasp": pgettext("step", "Last gasp"),
        "end": pgettext("step", "The end"),
    }[step]

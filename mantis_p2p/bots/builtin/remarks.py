"""Table talk, so that a person learns that they are suspected before the telephone rings."""

from collections.abc import Mapping
from gettext import gettext as _

from mantis_p2p.bots.builtin.suspicion import Suspicion
from mantis_p2p.rules import View

_DOUBT, _CONVICTION = 1.0, 2.5
"""Log odds. Only a change of mood is spoken, and calm must be well earned to return."""


class Remarks:
    """It reads what a spectator sees, so an assassin says just what a witness would."""

    def __init__(self, players: int, clues: Mapping[str, float]) -> None:
        self._reading = Suspicion(players, clues)
        self._moods = [0] * players

    def on(self, view: View) -> list[str]:
        self._reading.update(View(view.state, None, {}))
        lines = []
        for seat, odds in enumerate(self._reading.evidence):
            before = self._moods[seat]
            mood = 0 if odds < 0 else max(before, (odds > _DOUBT) + (odds > _CONVICTION))
            if seat != view.seat and mood != before:
                self._moods[seat] = mood
                lines.append(_line(mood).format(character=_(view.characters[seat].name)))
        return lines


def _line(mood: int) -> str:
    return (
        _("{character} may be all right after all."),
        _("{character} is starting to worry me."),
        _("{character} works for the mob. I am sure of it."),
    )[mood]

"""`rookie`: a first opponent, which overlooks much of what its hand could do."""

from __future__ import annotations

from mantis_p2p.bots.builtin.estimates import Stance
from mantis_p2p.bots.builtin.steady import MainPlay, Steady
from mantis_p2p.rules import OptionKind, View

_LONGEST_PLAY = 2


class Rookie(Steady):
    """Sees only short plays."""

    def plans(self, view: View, stance: Stance, may_play: bool = True) -> list[MainPlay]:
        return [
            plan
            for plan in super().plans(view, stance, may_play)
            if plan.action != OptionKind.PLAY or len(plan.cards) <= _LONGEST_PLAY
        ]

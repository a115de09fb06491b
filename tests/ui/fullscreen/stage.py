"""The real table with stacked decks: `python -m tests.ui.fullscreen.stage SETTINGS_AS_JSON`.

Ann is the assassin, is active, and holds 1 Bandage, 2 Mirror, 3 Knife, 4 Knife, 5 Round, 6 Wall and
7 Favour. The other player always takes the first option.
"""

import asyncio
import json
import sys

from mantis_p2p.rules import Draft
from mantis_p2p.ui.frontend import TableContext
from mantis_p2p.ui.fullscreen.app import App
from mantis_p2p.ui.fullscreen.frontend import FullScreen
from mantis_p2p.ui.tutorial.practice_seat import PracticeSeat
from tests.rules.scene import PLAIN

HANDS = ["Bandage", "Knife", "Knife", "Round", "Mirror", "Wall", *["Blank"] * 6]


def first_option(view):
    draft, move = Draft(view), None
    while move is None:
        move = draft.choose(draft.decision.options[0])
    return move


def stacked_seat(event="Thug", names=("Ann", "Bob"), heard=(), wounds=(0, 0)):
    tops = {"roles": ["Assassin", "Witness"], "actions": HANDS, "events": [event]}
    tops["dusk"] = ["Dusk"] * 3

    def stack(need, faces):
        rest, top = list(range(len(faces))), []
        for name in tops.pop(need.pile, ()):
            top.append(next(at for at in rest if PLAIN.cards[faces[at]].name == name))
            rest.remove(top[-1])
        return top + rest

    table = PracticeSeat(PLAIN, names, stack, first_option, table="stage")
    table._game.state.wounds[:] = wounds
    for text in heard:
        table.hear(1, text)
    return table


async def main(settings):
    async with App() as app:
        await FullScreen(app).sit(TableContext(stacked_seat(**settings), kept=False))


if __name__ == "__main__":
    asyncio.run(main(json.loads(sys.argv[1])))

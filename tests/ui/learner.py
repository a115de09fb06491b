"""Someone who plays the tutorial without a screen. Its game is the same every time."""

import asyncio
from functools import cache

from mantis_p2p.rules import Draft
from mantis_p2p.ui.coach import on_offer
from mantis_p2p.ui.tutorial.tutorial import Tutorial


async def learn(choose, role="witness"):
    """The last snapshot. `choose(view, decision, lesson)` gives each answer."""
    tutorial = Tutorial("Ada", role)
    snapshot = tutorial.snapshot
    while snapshot.result is None:
        draft, move = Draft(snapshot.view), None
        while move is None:
            lesson = tutorial.coach(snapshot, draft.decision)
            move = draft.choose(choose(snapshot.view, draft.decision, lesson))
        tutorial.submit(move)
        snapshot = await asyncio.wait_for(tutorial.changed(tutorial.snapshot), 30)
    return snapshot


@cache
def learnt(*strayings):
    """The end of the game of one who obeys, but for some `((turn, kind), index of an option)`."""

    def choose(view, decision, lesson):
        index = dict(strayings).get((view.turn, decision.kind))
        return on_offer(decision, lesson)[0] if index is None else decision.options[index]

    return asyncio.run(learn(choose))

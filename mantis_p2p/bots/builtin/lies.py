"""The lies that an assassin can tell about an Unseen event, and how much each story gives away."""

from collections.abc import Callable
from math import log

from mantis_p2p.bots.builtin.valuation import nuisance, peril
from mantis_p2p.rules import Card, Pack

Harms = Callable[[int], tuple[float, float]]
"""What the outcome with this index costs the active player, and the partner."""

_TRUTHFUL = 0.25
"""The share of liars' stories that are true anyway, since not every assassin lies like ours."""


def cover_stories(pack: Pack, event: Card, harms: Harms) -> dict[Card, float]:
    """The Unseen cards that excuse the outcome that an assassin wants, each with its appeal."""
    wanted = min(event.outcomes, key=lambda index: harms(index)[0] - harms(index)[1])
    own, theirs = harms(wanted)
    if theirs <= own:
        return {event: 1.0}
    stories = {}
    for card in map(pack.cards.__getitem__, pack.unseen):
        # A story that the partner's cards avert, while the truth goes on, would be found out.
        safe = card.strength >= event.strength > 0 or (
            not card.strength and card.averted_by in ((), event.averted_by)
        )
        if safe and wanted in card.outcomes:
            unfairness = own + theirs - min(sum(harms(index)) for index in card.outcomes)
            stories[card] = card.count / (1 + 4 * unfairness**2)
    return stories


def tallness(pack: Pack) -> dict[Card, float]:
    """For each Unseen card, the log of how much oftener a liar names it than it is drawn."""
    return pack.derived(_tallness)


def _tallness(pack: Pack) -> dict[Card, float]:
    def harms(index: int) -> tuple[float, float]:
        outcome = pack.outcomes[index]
        return (
            peril(outcome.active) + nuisance(outcome, "active"),
            peril(outcome.partner) + nuisance(outcome, "partner"),
        )

    told = {pack.cards[face]: _TRUTHFUL * pack.cards[face].count for face in pack.unseen}
    for event in told:
        stories = cover_stories(pack, event, harms)
        for story, appeal in stories.items():
            told[story] += (1 - _TRUTHFUL) * event.count * appeal / sum(stories.values())
    return {card: log(times / card.count) for card, times in told.items()}

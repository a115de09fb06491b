"""The lies that an assassin can tell about an Unseen event, and how much each story gives away."""

from collections.abc import Callable
from math import exp, log

from mantis_p2p.bots.builtin.policy import Policy
from mantis_p2p.bots.builtin.valuation import nuisance, peril
from mantis_p2p.rules import Card, Pack

Harms = Callable[[int], tuple[float, float]]
"""What the outcome with this index costs the active player, and the partner."""


def outcome_odds(event: Card, harms: Harms, care: float, whim: float) -> dict[int, float]:
    """How often a player with this care for the partner picks each outcome."""
    costs = {}
    for index in event.outcomes:
        own, theirs = harms(index)
        costs[index] = own + care * theirs
    least = min(costs.values())
    odds = {index: exp((least - cost) / whim) for index, cost in costs.items()}
    total = sum(odds.values())
    return {index: each / total for index, each in odds.items()}


def stories(
    pack: Pack, event: Card, harms: Harms, care: float, policy: Policy
) -> dict[tuple[Card, int], float]:
    """What the assassin may say that the event is, with the outcome to follow, and how often.

    A story is told as often as a witness would tell it truly and then pick that outcome.
    """
    witness, assassin = policy

    def cost(index: int) -> float:
        own, theirs = harms(index)
        return own - assassin.spite * theirs

    honest = outcome_odds(event, harms, care, witness.whim)
    truths = {(event, index): share for index, share in honest.items()}
    wanted = min(event.outcomes, key=cost)
    if sum(share * cost(index) for index, share in honest.items()) - cost(wanted) <= (
        assassin.candour
    ):
        return truths
    # It tells the truth, too, as often as it would otherwise be short of a good story.
    found = {story: event.count * share / len(pack.unseen) for story, share in truths.items()}
    for card in map(pack.cards.__getitem__, pack.unseen):
        if wanted in card.outcomes:
            appeal = card.count * outcome_odds(card, harms, care, witness.whim)[wanted]
            found[card, wanted] = appeal * _safety(card, event, assassin.risk)
    return found


def _safety(story: Card, event: Card, risk: float) -> float:
    """A story is found out if the main play averts it and not the truth, or the other way round."""
    if (story.strength, story.averted_by) == (event.strength, event.averted_by):
        return 1.0
    if story.strength and event.strength:
        return risk ** abs(story.strength - event.strength) / 2
    return risk * risk if story.strength or story.averted_by else risk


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

    liar = Policy(assassin=Policy().assassin._replace(candour=0.0, risk=0.5))
    told = {pack.cards[face]: 0.1 * pack.cards[face].count for face in pack.unseen}
    for event in told:
        found = stories(pack, event, harms, 1.0, liar)
        total = sum(found.values())
        for (story, _outcome), appeal in found.items():
            told[story] += 0.9 * event.count * appeal / total
    return {card: log(times / card.count) for card, times in told.items()}

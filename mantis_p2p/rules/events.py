"""What an event allows, and what its outcomes do (F9)."""

from collections.abc import Collection, Mapping
from functools import lru_cache

from mantis_p2p.rules.cards import Card, Outcome, Pack
from mantis_p2p.rules.harm import afflict, heal, hit, walk
from mantis_p2p.rules.kinds import HappeningKind
from mantis_p2p.rules.piles import lose_cards
from mantis_p2p.rules.state import NO_FACE, NO_SEAT, State, Step

AVERTED = -1
"""Stands where the index of an outcome would."""


def extra_strength(state: State) -> int:
    """What the mob, sabotage and the active player's road add to any threat this turn."""
    return state.mob + state.provoked + state.trait(state.active, "menace")


def damage_needed(state: State, event: Card) -> int | None:
    """How much more damage would avert this event. None for a mishap."""
    return max(0, event.strength + extra_strength(state) - state.aimed) if event.strength else None


def legal_outcomes(state: State, event: Card) -> tuple[int, ...]:
    """What the active player may announce if this is the event."""
    damage = state.aimed - extra_strength(state) if event.strength else 0
    return _legal(event, damage, state.played)


def unseen_outcomes(state: State) -> Mapping[int, tuple[int, ...]]:
    """For each outcome that an Unseen event could have now, the faces that allow it."""
    return _fitting(state.pack, state.aimed - extra_strength(state), frozenset(state.played))


@lru_cache(maxsize=1024)
def _fitting(pack: Pack, damage: int, played: frozenset[str]) -> Mapping[int, tuple[int, ...]]:
    fitting: dict[int, tuple[int, ...]] = {}
    for face in pack.unseen:
        for outcome in _legal(pack.cards[face], damage, played):
            fitting[outcome] = (*fitting.get(outcome, ()), face)
    return fitting


def _legal(event: Card, damage: int, played: Collection[str]) -> tuple[int, ...]:
    if 0 < event.strength <= damage:
        return (AVERTED,)
    for word in event.averted_by:
        if word in played:
            return (AVERTED,)
    return event.outcomes


def with_mob(state: State, index: int) -> Outcome:
    """An outcome of the pack, as it falls now."""
    outcome = state.pack.outcomes[index]
    return worsened(outcome, state.mob) if state.mob else outcome


def worsened(outcome: Outcome, mob: int) -> Outcome:
    """The mob's wounds go to whoever the outcome harms, the active player first."""
    if not outcome.harms:
        return outcome
    if outcome.active > 0 or (outcome.partner <= 0 and outcome.who != "partner"):
        return outcome._replace(active=outcome.active + mob)
    return outcome._replace(partner=outcome.partner + mob)


def apply_outcome(state: State, outcome: Outcome) -> None:
    cause = state.shown.get(state.event, NO_FACE)
    later: list[Step] = []
    more_than_wounds = outcome.back or outcome.lose or outcome.affliction != NO_FACE
    for part, seat, wounds in (
        ("active", state.active, outcome.active),
        ("partner", state.partner, outcome.partner),
    ):
        named = more_than_wounds and outcome.who in (part, "both")
        if seat in state.slipped:
            if wounds or named:
                state.tell(HappeningKind.UNTOUCHED, seat)
            continue
        if wounds < 0:
            heal(state, seat, -wounds, seat)
        elif wounds:
            hit(state, seat, wounds, NO_SEAT, cause)
        if named:
            if outcome.affliction != NO_FACE:
                afflict(state, seat, outcome.affliction)
            later += [(walk, seat, -outcome.back), (lose_cards, seat, outcome.lose)]
    if later:
        state.then(*later)

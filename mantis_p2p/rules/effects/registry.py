"""The table of effects, from which the engine, the pack reader and the screens all work.

Words are given as functions, so that they are translated when they are shown.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from mantis_p2p.rules.cards import Card, Effect
from mantis_p2p.rules.state import Happening, State

EVENT = -1
"""Stands for the event, where a target would be a seat."""


class Act(NamedTuple):
    """One effect of a card, as it resolves."""

    do: str
    seat: int
    target: int
    face: int
    amount: int
    affliction: int
    last_gasp: bool


class Waste(NamedTuple):
    """An act that would change nothing that matters."""

    act: Act
    state: State
    mishap: bool
    """Whether the player knows that the event is a mishap."""


Function = Callable[[State, Act], None]
Check = Callable[[Effect, Card], Iterable[tuple[str, str]]]
"""The mistakes in one use of an effect in a pack, each as a field and what is wrong with it."""
Sentence = Callable[[Happening, bool], str | None]
"""From a happening, and whether the reader knows its face-down cards.

It may hold {name}, {other}, {card} and {n}, and if the cards are known {cards} or {event}.
"""


@dataclass(frozen=True, kw_only=True, slots=True)
class EffectEntry:
    """Everything about one kind of effect."""

    function: Function
    on_a_player: bool
    helped_by: str
    check: Check
    clause: Callable[[int], str]
    gist: Callable[[], str]
    wasted: Callable[[Waste], str] | None
    tells: Mapping[str, Sentence]


EFFECTS: dict[str, EffectEntry] = {}


def effect(
    kind: str,
    *,
    on_a_player: bool = False,
    helped_by: str = "",
    check: Check = lambda effect, card: (),
    clause: Callable[[int], str],
    gist: Callable[[], str],
    wasted: Callable[[Waste], str] | None = None,
    tells: Mapping[str, Sentence] | None = None,
) -> Callable[[Function], Function]:
    """Enter a function as the effect that packs call `kind`.

    on_a_player: It does nothing when its card is aimed at the event.
    helped_by: A trait of the player's that adds to its amount.
    clause: Its part of a play's preview, given the amount. It may hold {n}.
    gist: What a card with it is for, in about nine columns. It may hold {n}.
    wasted: Why it would change nothing. Without this, its card is never marked as of no use.
    tells: The sentence for each kind of happening that only this effect tells.
    """

    def enter(function: Function) -> Function:
        EFFECTS[kind] = EffectEntry(
            function=function,
            on_a_player=on_a_player,
            helped_by=helped_by,
            check=check,
            clause=clause,
            gist=gist,
            wasted=wasted,
            tells=tells or {},
        )
        return function

    return enter


def sentence_for(happening: Happening, known: bool) -> str | None:
    """The words for a happening, if an effect has them."""
    for entry in EFFECTS.values():
        if happening.kind in entry.tells:
            return entry.tells[happening.kind](happening, known)
    return None

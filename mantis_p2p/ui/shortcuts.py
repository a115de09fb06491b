"""The questions that a person is spared, on the full screen and in plain mode.

Other players can time an answer. So whether one is skipped is read from the public state and from
the orders that the person gave, never from a role, a hand or an Unseen event.
"""

from collections.abc import Callable, Sequence

from mantis_p2p.rules import (
    NO_CARD,
    NO_PROMISE,
    Card,
    Decision,
    DecisionKind,
    Draft,
    EffectKind,
    Move,
    View,
    effects,
    turn,
)
from mantis_p2p.ui.coach import Lesson
from mantis_p2p.ui.wording.advice import BADLY_HURT

_HARMFUL = (EffectKind.WOUND, EffectKind.AFFLICT, EffectKind.DAMAGE)


class Shortcuts:
    """One person's standing orders, for one game."""

    def __init__(self) -> None:
        self.keeps_walking = False
        self.asks_where_to_draw = False
        self._aimed: tuple[int, Sequence[Card]] = (0, ())

    def toggle_walking(self) -> None:
        self.keeps_walking = not self.keeps_walking

    def toggle_drawing(self) -> None:
        self.asks_where_to_draw = not self.asks_where_to_draw

    def aim_as_previewed(self, view: View, cards: Sequence[Card]) -> None:
        """This turn's play goes at the event, or else at its player."""
        self._aimed = view.turn, cards

    def answer(self, view: View, coach: Callable[[Decision], Lesson | None]) -> Move | None:
        """The move that needs no asking, if this is one. A lesson's question is always asked."""
        assert view.seat is not None
        number = self._usual_answer(View(view.state, None, {}), view.seat)
        return None if number is None or coach(Draft(view).decision) else (number,)

    def _usual_answer(self, public: View, seat: int) -> int | None:
        ask = public.ask
        assert ask
        match ask.kind:
            case DecisionKind.DRAW if not self.asks_where_to_draw:
                return turn.REST_FROM_DECK
            case DecisionKind.PROMISE if public.stated_event and not public.stated_event.strength:
                return NO_PROMISE
            case DecisionKind.MOVE if self.keeps_walking and _is_safe_to_move(public, seat):
                return turn.FORWARD
            case DecisionKind.TARGET:
                card, (when, cards) = public.pack.cards[ask.face], self._aimed
                if when == public.turn and card in cards:
                    return _usual_target(public, seat, card, ask.choices)
        return None


def can_be_aimed(card: Card) -> bool:
    """Whether the preview takes a target for granted."""
    return card.aim in ("foe", "anyone")


def _is_safe_to_move(public: View, seat: int) -> bool:
    """Not onto a road that wounds or hides an ambush, nor out of reach while care is needed."""
    ahead = public.roads[public.pawns[seat] + 1]
    is_risky = not ahead or any(ahead.traits.get(trait, 0) > 0 for trait in ("entry", "menace"))
    is_ahead = public.pawns[seat] > min(public.pawns)
    return not is_risky and not (is_ahead and max(public.wounds) >= BADLY_HURT)


def _usual_target(public: View, seat: int, card: Card, choices: Sequence[int]) -> int | None:
    if any(play.last_gasp for play in public.state.plays):
        return None
    if effects.EVENT in choices:
        is_mishap = public.event and not public.event.strength
        return None if is_mishap or public.state.event == NO_CARD else effects.EVENT
    if seat not in choices or any(effect.do in _HARMFUL for effect in card.effects):
        return None
    return seat if public.wounds[seat] == max(public.wounds[each] for each in choices) else None

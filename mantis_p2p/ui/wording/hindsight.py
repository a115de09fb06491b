"""What a game looks like once its secrets are out: who lied, and what they could have done."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from mantis_p2p.rules import (
    Card,
    DecisionKind,
    HappeningKind,
    Outcome,
    Record,
    State,
    View,
    events,
    history,
)
from mantis_p2p.talk import StatementKind
from mantis_p2p.talk.checking import describes
from mantis_p2p.ui.wording import evidence
from mantis_p2p.ui.wording.evidence import Promise, Spoken, Stated

_Hands = list[tuple[int, list[set[int | None]]]]
"""At each move, how many happenings there were, and each hand's faces. None is a sealed card."""


class Lie(NamedTuple):
    """A briefing or a statement that was not so."""

    stated: Stated
    truth: Card | None = None
    """The event, if the lie was about one. If not, it was about a card or a role."""

    @property
    def turn(self) -> int:
        return self.stated.turn


class UnseenEvent(NamedTuple):
    turn: int
    holder: int
    partner: int
    card: Card
    choices: tuple[Outcome, ...] = ()
    """As they would have fallen that turn. Empty if it was averted, or never resolved."""
    taken: Outcome | None = None
    averted: bool = False


class Standing(NamedTuple):
    pawns: tuple[int, ...]
    wounds: tuple[int, ...]


@dataclass(frozen=True)
class Hindsight:
    view: View
    """The end of the game, with every secret shown."""
    lies: tuple[Lie, ...]
    broken_promises: tuple[Promise, ...]
    """Doing more than was promised breaks none, and nor does a game that ends first."""
    unseen: tuple[UnseenEvent, ...]
    sealed: tuple[int, ...] = ()
    """The seats whose secrets are not known."""


def look_back(record: Record, chat: Iterable[Spoken] = ()) -> Hindsight:
    held: _Hands = []
    unseen: dict[int, UnseenEvent] = {}
    for game, reply in zip(record.steps(), [*record.moves, None], strict=True):
        state = game.state
        held.append((len(state.happenings), [set(map(game.faces.get, h)) for h in state.hands]))
        # A partial record does not know the events of those who kept their seeds.
        if game.ask and state.event in game.faces and state.event not in state.shown:
            card = record.pack.cards[game.face(state.event)]
            event = UnseenEvent(state.turn, state.active, state.partner, card)
            if game.ask.kind == DecisionKind.OUTCOME and reply:
                event = _resolved(event, state, reply[0][0])
            unseen[state.turn] = event
    view = game.open_view()
    stated = evidence.statements(view, chat)
    broken = tuple(each for each in evidence.promises(view, stated) if each.falls_short)
    lies = _lies(view, stated, unseen, held)
    return Hindsight(view, lies, broken, tuple(unseen.values()), record.sealed)


def _resolved(event: UnseenEvent, state: State, announced: int) -> UnseenEvent:
    if announced == events.AVERTED:
        return event._replace(averted=True)
    choices = [events.with_mob(state, each) for each in events.legal_outcomes(state, event.card)]
    return event._replace(choices=tuple(choices), taken=events.with_mob(state, announced))


def _lies(
    view: View, stated: Sequence[Stated], unseen: dict[int, UnseenEvent], held: _Hands
) -> tuple[Lie, ...]:
    """Only the holder of an Unseen event is held to knowing it."""
    found = [
        Lie(each, event.card)
        for each in evidence.descriptions(view, stated)
        if (event := unseen.get(each.turn))
        and event.holder == each.seat
        and not describes(each.statement, event.card)
    ]
    for each in stated:
        kind, card = each.statement.kind, each.statement.card
        if (kind == StatementKind.CLAIM_WITNESS and view.role_of(each.seat) == "assassin") or (
            kind == StatementKind.CLAIM_CARD and card and _lacked(each, card, held)
        ):
            found.append(Lie(each))
    return tuple(sorted(found, key=lambda lie: lie.stated.after))


def _lacked(claim: Stated, card: Card, held: _Hands) -> bool:
    """At the moves on both sides of the claim, since a screen may be a little behind the game."""
    at = bisect_left([told for told, _hands in held], claim.after)
    hands = [each[claim.seat] for _told, each in held[max(0, at - 1) : at + 2]]
    return all(None not in hand and card.face not in hand for hand in hands)


def course(state: State) -> list[Standing]:
    """Everyone's road and wounds at the start, and as each turn ends. It needs no secret."""
    then, found = history.rewound(state), []
    for happening in state.happenings:
        if happening.kind == HappeningKind.TURN:
            found.append(Standing(tuple(then.pawns), tuple(then.wounds)))
        history.follow(then, happening)
    return [*found, Standing(tuple(then.pawns), tuple(then.wounds))]

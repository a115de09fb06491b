"""What a game looks like once its secrets are out: who lied, and what they could have done."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from mantis_p2p.rules import (
    NO_FACE,
    NO_PROMISE,
    Card,
    DecisionKind,
    Game,
    HappeningKind,
    Outcome,
    Record,
    State,
    View,
    events,
    history,
)


class Lie(NamedTuple):
    """An Unseen event that its holder called something else."""

    turn: int
    seat: int
    said: Card
    truth: Card


class BrokenPromise(NamedTuple):
    turn: int
    seat: int
    promised: int
    aimed: int
    cut_short: bool
    """Whether the game ended before the event did."""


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
    false_briefings: tuple[Lie | BrokenPromise, ...]
    unseen: tuple[UnseenEvent, ...]
    sealed: tuple[int, ...] = ()
    """The seats whose secrets are not known."""


def look_back(record: Record) -> Hindsight:
    unseen: dict[int, UnseenEvent] = {}
    for game, reply in zip(record.steps(), [*record.moves, None], strict=True):
        state = game.state
        # A partial record does not know the events of those who kept their seeds.
        if game.ask and state.event in game.faces and state.event not in state.shown:
            card = record.pack.cards[game.face(state.event)]
            event = UnseenEvent(state.turn, state.active, state.partner, card)
            if game.ask.kind == DecisionKind.OUTCOME and reply:
                event = _resolved(event, state, reply[0][0])
            unseen[state.turn] = event
    lies = _false_briefings(game, unseen)
    return Hindsight(game.open_view(), lies, tuple(unseen.values()), record.sealed)


def _resolved(event: UnseenEvent, state: State, announced: int) -> UnseenEvent:
    if announced == events.AVERTED:
        return event._replace(averted=True)
    choices = [events.with_mob(state, each) for each in events.legal_outcomes(state, event.card)]
    return event._replace(choices=tuple(choices), taken=events.with_mob(state, announced))


def _false_briefings(game: Game, unseen: dict[int, UnseenEvent]) -> tuple[Lie | BrokenPromise, ...]:
    found: list[Lie | BrokenPromise] = []
    promised: dict[int, int] = {}
    aimed: Counter[int] = Counter()
    turn = 0
    for kind, seat, _other, face, amount, _cards in game.state.happenings:
        if kind == HappeningKind.TURN:
            turn = amount
            aimed.clear()
        elif kind == HappeningKind.DAMAGE:
            aimed[seat] += amount
        elif kind in (HappeningKind.BRIEF, HappeningKind.PROMISE):
            if turn in unseen and face not in (NO_FACE, unseen[turn].card.face):
                found.append(Lie(turn, seat, game.state.pack.cards[face], unseen[turn].card))
            if amount != NO_PROMISE:
                promised[seat] = amount
        elif kind in (HappeningKind.AVERTED, HappeningKind.OUTCOME, HappeningKind.END):
            found += [
                BrokenPromise(turn, who, damage, aimed[who], cut_short=kind == HappeningKind.END)
                for who, damage in promised.items()
                if damage != aimed[who]
            ]
            promised.clear()
    return tuple(found)


def course(state: State) -> list[Standing]:
    """Everyone's road and wounds at the start, and as each turn ends. It needs no secret."""
    then, found = history.rewound(state), []
    for happening in state.happenings:
        if happening.kind == HappeningKind.TURN:
            found.append(Standing(tuple(then.pawns), tuple(then.wounds)))
        history.follow(then, happening)
    return [*found, Standing(tuple(then.pawns), tuple(then.wounds))]

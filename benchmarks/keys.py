"""The keys that a person presses at the full-screen table, to make the moves that `steady` made."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from benchmarks.figures import Effort, Figure
from mantis_p2p.bots import runner
from mantis_p2p.bots.builtin.steady import Steady
from mantis_p2p.rules import (
    NO_FACE,
    NO_PROMISE,
    Card,
    Decision,
    DecisionKind,
    Draft,
    Move,
    Pack,
    View,
    turn,
)
from mantis_p2p.ui.fullscreen.table.chooser import Chooser
from mantis_p2p.ui.shortcuts import Shortcuts
from mantis_p2p.ui.wording.suggestion import suggested_play
from mantis_p2p.ui.wording.terms import card_name

MOST_A_TURN = 4
_GAMES_A_ROUND = 10
_KEYS_OF_A_STATEMENT = 3
_FIRST_SLOT: dict[str, int] = {
    DecisionKind.MAIN_PLAY: 1,
    DecisionKind.BYSTANDER: 1,
    DecisionKind.LAST_GASP: 0,
    DecisionKind.LOSE: 0,
    DecisionKind.GIVE: 0,
}
"""Where the slots of the hand begin, in the moves that have them."""

Asked = tuple[View, Move]


def measure(effort: Effort) -> Iterator[Figure]:
    for players in effort.players:
        keys, turns = count(players, effort.rounds * _GAMES_A_ROUND, effort.pack)
        work = f"Keys a turn, {players} players / the limit"
        yield Figure(work, keys.total() / turns, MOST_A_TURN, "keys", 1)


def count(players: int, games: int, pack: Pack) -> tuple[Counter[str], int]:
    """One seat's keys by the kind of question, and the turns of all the games."""
    keys: Counter[str] = Counter()
    turns = 0
    for number in range(games):
        asked, length = _played(players, number, pack)
        turns += length
        shortcuts = Shortcuts()
        for _turn, questions in groupby(asked, key=lambda each: each[0].turn):
            keys += _keys_of_a_turn(list(questions), shortcuts)
    return keys, turns


def _played(players: int, number: int, pack: Pack) -> tuple[list[Asked], int]:
    game, handlers = runner.deal([Steady() for _seat in range(players)], pack, number, first=0)
    asked = []
    while ask := game.ask:
        moves = []
        for seat in ask.seats:
            view = game.view(seat)
            handlers[seat].catch_up(view)
            moves.append(handlers[seat].move(view))
            if seat == number % players:
                asked.append((view, moves[-1]))
        game.play(*moves)
    return asked, game.state.turn


def _keys_of_a_turn(questions: Sequence[Asked], shortcuts: Shortcuts) -> Counter[str]:
    """Weapons go at the event with no asking, unless this turn has another use for one."""
    aims = any(
        view.ask.kind == DecisionKind.TARGET and _as_previewed(view) not in (None, move)
        for view, move in questions
    )
    keys: Counter[str] = Counter()
    for view, move in questions:
        kind, usual = view.ask.kind, shortcuts.answer(view, _no_lesson)
        if usual == move or kind == DecisionKind.PICK:  # the session makes the blind pick
            continue
        if usual is not None and kind == DecisionKind.PROMISE:
            keys[kind] += _KEYS_OF_A_STATEMENT if move[0] > 0 else 0
            continue
        if usual is not None:
            keys[kind] += 2  # to change the standing order, and to change it back
        keys[kind] += _press(view, move, shortcuts, aims)
    return keys


def _as_previewed(view: View) -> Move | None:
    shortcuts = Shortcuts()
    shortcuts.aim_as_previewed(view, [card for card in view.pack.cards if card.suit])
    return shortcuts.answer(view, _no_lesson)


def _no_lesson(decision: Decision) -> None:
    return None


def _press(view: View, move: Move, shortcuts: Shortcuts, aims: bool) -> int:
    """Make the move, and count the keys. One that goes by itself is left to go."""
    made: list[Move] = []
    chooser = Chooser(view, "ABC", _no_lesson, made.append, shortcuts, lambda unsent: unsent.send())
    keys = _keys_for(chooser, move, aims)
    pressed = 0
    while not made:
        for character in next(keys):
            chooser.type(character)
            pressed += 1
    if _meaning(view, made[0]) != _meaning(view, move):
        raise AssertionError(f"the keys made {made[0]}, not {move}")
    return pressed


def _keys_for(chooser: Chooser, move: Move, aims: bool) -> Iterator[str]:
    view, kind = chooser.view, chooser.view.ask.kind
    action, faces = _meaning(view, move)
    if kind == DecisionKind.BRIEF:
        yield from _briefing(chooser, *move)
    elif kind == DecisionKind.PROMISE:
        yield "S" if move[0] == NO_PROMISE else str(move[0])
    elif kind == DecisionKind.MOVE and move[0] == turn.FORWARD:
        yield "W" if any(button.key == "W" for button in chooser.buttons) else "1"
    elif kind not in _FIRST_SLOT:
        options = enumerate(chooser.decision.options)
        yield next(chooser.buttons[at].key for at, o in options if Draft(view).choose(o) == move)
        yield "0"
    elif action == (turn.NOTHING,):
        yield "P"
    elif action == (turn.PLAY,) and not aims and faces == _faces(suggested_play(view)):
        yield "K"
    else:
        discards = action == (turn.DISCARD,) and kind == DecisionKind.MAIN_PLAY
        of_two_suits = len({view.pack.cards[face].suit for face in faces}) > 1
        if discards and of_two_suits:
            yield "D"
        for face in faces:
            cards = (button for button in chooser.buttons if button.slot is not None)
            yield next(button.key for button in cards if view.hand[button.slot].face == face)
        if action == (turn.CONSERVE,):
            yield "C"
        elif discards and not of_two_suits:
            yield "D"
        yield "A" if aims and any(button.key == "A" for button in chooser.buttons) else "0"


def _briefing(chooser: Chooser, face: int, damage: int) -> Iterator[str]:
    view, promise = chooser.view, "S" if damage == NO_PROMISE else str(damage)
    if face not in (NO_FACE, view.event.face):
        yield "F"
        name = card_name(view.pack.cards[face])
        yield next(button.key for button in chooser.buttons if button.label == name)
    elif face != NO_FACE and damage == NO_PROMISE:
        yield "Y"
    yield promise


def _faces(cards: Sequence[Card]) -> tuple[int, ...]:
    return tuple(card.face for card in cards)


def _meaning(view: View, move: Move) -> tuple[Move, tuple[int, ...]]:
    """A move with faces for its slots, since either copy of a card will do."""
    assert view.ask and view.seat is not None
    at, hand = _FIRST_SLOT.get(view.ask.kind, len(move)), view.state.hands[view.seat]
    cards = [view.face(hand[slot]) for slot in move[at:]]
    return move[:at], tuple(card.face for card in cards if card)

"""Resolving played cards, and the last gasps and deaths that can interrupt them."""

from mantis_p2p.rules import conditions, effects, piles
from mantis_p2p.rules.cards import ASSASSIN, Card
from mantis_p2p.rules.kinds import DecisionKind, HappeningKind
from mantis_p2p.rules.needs import Ask, Open
from mantis_p2p.rules.state import FATAL_GASP, MOST_WOUNDS, Condition, Play, State, new_tuple


def queue(state: State, seat: int, cards: tuple[int, ...], last_gasp: bool = False) -> None:
    piles.take_from_hand(state, seat, cards)
    state.plays.append(new_tuple(Play, (seat, cards, last_gasp, "", ())))
    state.tell(HappeningKind.PLAY, seat, amount=len(cards), cards=cards)


def resolve_alternately(state: State, index: int = 0) -> None:
    """F8. `state.plays` holds the active player's play before the partner's."""
    for step in range(len(state.plays)):
        due = (index + step) % len(state.plays)
        if state.plays[due].cards:
            state.agenda += (resolve_alternately, due + 1), (last_gasps,)
            open_next(state, due, True)
            return
    state.plays.clear()


def open_next(state: State, index: int, resolve: bool) -> None:
    """Turn up the next card of `state.plays[index]`."""
    seat, cards, _last_gasp, suit, _words = state.plays[index]
    state.wait(new_tuple(Open, (seat, cards[:1], suit)), _turned_up, index, resolve)


def _turned_up(state: State, index: int, resolve: bool) -> None:
    seat, cards, last_gasp, _suit, words = state.plays[index]
    card = state.face_up(cards[0])
    resolve = resolve and _announce(state, seat, card, words)
    gained = (card.suit, *card.tags) if resolve else ()
    state.plays[index] = new_tuple(Play, (seat, cards[1:], last_gasp, card.suit, words + gained))
    state.played += gained
    state.resolving = cards[:1]
    state.agenda.append((_put_away, seat, resolve and card.stays))
    if resolve:
        effects.resolve(state, seat, card.face, words, last_gasp)


def act_from_the_energy(state: State, seat: int, card: Card) -> None:
    """A card with `on_conserve`, which the bystander has just conserved. It stays there."""
    state.then((last_gasps,))
    if _announce(state, seat, card, ()):
        effects.resolve(state, seat, card.face, (), False)


def _announce(state: State, seat: int, card: Card, words: tuple[str, ...]) -> bool:
    met = not card.needs or state.has(seat, card.needs, words)
    state.tell(HappeningKind.CARD if met else HappeningKind.NEED_NOT_MET, seat, face=card.face)
    return met


def _put_away(state: State, seat: int, stays: bool) -> None:
    (number,), state.resolving = state.resolving, ()
    face = state.shown[number]
    if stays and all(held.face != face for held in state.conditions[seat]):
        conditions.gain(state, seat, Condition(face, number))
        state.tell(HappeningKind.GEAR, seat, face=face)
    else:
        state.discards["actions"] += (number,)


def last_gasps(state: State) -> None:
    """Give a last gasp to each player who is due one, and then count the deaths (F13)."""
    if MOST_WOUNDS not in state.wounds:
        return
    for seat in state.order:
        if state.wounds[seat] == MOST_WOUNDS and seat not in state.dead:
            state.gasps[seat] += 1
            if state.gasps[seat] >= FATAL_GASP:
                state.doomed += (seat,)
            state.tell(HappeningKind.LAST_GASP, seat, amount=state.gasps[seat])
            state.then((_gasped, seat), (last_gasps,))
            piles.ask_from_hand(state, Ask(DecisionKind.LAST_GASP, (seat,)), _gasp, seat)
            return
    finish(state)


def _gasp(state: State, seat: int) -> None:
    if cards := piles.at_slots(state, seat, state.reply[0]):
        queue(state, seat, cards, last_gasp=True)
        state.then(*[(open_next, -1, True)] * len(cards), (_drop_last_play,))


def _drop_last_play(state: State) -> None:
    state.plays.pop()


def _gasped(state: State, seat: int) -> None:
    if state.wounds[seat] < MOST_WOUNDS:
        state.tell(HappeningKind.SURVIVE, seat)
    else:
        state.dead += (seat,)
        state.tell(HappeningKind.DEATH, seat)


def finish(state: State) -> None:
    """Turn up the cards still queued, which may be off suit, and then the roles."""
    state.agenda.clear()
    state.then(
        *[(open_next, at, False) for at, play in enumerate(state.plays) for _ in play.cards],
        *[(State.wait, Open(seat, (role,))) for seat, role in enumerate(state.roles)],
        (_name_the_winner,),
    )


def is_finishing(state: State) -> bool:
    """Whether `finish` has been called."""
    return bool(state.outcome) or state.agenda[:1] == [(_name_the_winner,)]


def _name_the_winner(state: State) -> None:
    assassins = {seat for seat, role in enumerate(state.roles) if state.shown[role] == ASSASSIN}
    dead = set(state.dead)
    if dead <= assassins:
        state.outcome = "witnesses"
    elif not assassins:
        state.outcome = "nobody"
    else:
        state.outcome = "draw" if assassins <= dead else "assassin"
    state.tell(HappeningKind.END)

"""The set-up and the turn, in the order of the rules."""

from functools import cache

from mantis_p2p.rules import conditions, events, harm, piles, plays
from mantis_p2p.rules.cards import STRETCHES
from mantis_p2p.rules.kinds import DecisionKind, HappeningKind
from mantis_p2p.rules.needs import Ask, Claim, Declare, Move, Open, Show
from mantis_p2p.rules.state import (
    END_OF_THE_ROAD,
    FULL_ENERGY,
    FULL_HAND,
    NO_CARD,
    NO_FACE,
    NO_PROMISE,
    NO_SEAT,
    State,
    Step,
    new_tuple,
)

STAY, FORWARD = 0, 1
KEEP, SPEND_TO_HEAL, SPEND_TO_MOVE = 0, 1, 2
NOTHING, PLAY, DISCARD, CONSERVE = 0, 1, 2, 3
REST_FROM_DECK, ONE_FROM_DECK = -2, -1
MOST_PROMISED = 9
_PROMISES = tuple(range(NO_PROMISE, MOST_PROMISED + 1))

# What is asked in every turn is made once, for each seat.
_ASK_MOVE = [Ask(DecisionKind.MOVE, (seat,), (FORWARD, STAY)) for seat in range(3)]
_ASK_BRIEF = [Ask(DecisionKind.BRIEF, (seat,)) for seat in range(3)]
_ASK_PROMISE = [Ask(DecisionKind.PROMISE, (seat,), _PROMISES) for seat in range(3)]
_ASK_MAIN_PLAY = [[Ask(DecisionKind.MAIN_PLAY, (a, b)) for b in range(3)] for a in range(3)]
_ASK_BYSTANDER = [Ask(DecisionKind.BYSTANDER, (seat,)) for seat in range(3)]

SHUFFLED = ("roles", "dusk", "night", "small hours", "events", "actions", "allies")


def set_up(state: State) -> None:
    faces = [state.pack.pile(pile, state.players) for pile in SHUFFLED]
    state.then(
        *[(_first_shuffle, pile, cards) for pile, cards in zip(SHUFFLED, faces, strict=True)],
        (_lay_the_road,),
        (_deal_roles,),
        *[(_deal_hand, seat) for seat in range(state.players)],
        (harm.turn_up_roads,),
        (_take_character,),
    )


def _first_shuffle(state: State, pile: str, faces: tuple[int, ...]) -> None:
    piles.shuffle(state, pile, piles.lay_out(state, faces))


def _lay_the_road(state: State) -> None:
    """F2."""
    for stretch, count in STRETCHES.items():
        if stretch in SHUFFLED:
            state.roads += piles.take_top(state, stretch, count)
            state.aside += state.decks.pop(stretch)
        else:
            state.roads += piles.lay_out(state, state.pack.pile(stretch, state.players))


def _deal_roles(state: State) -> None:
    """F1."""
    state.roles = piles.take_top(state, "roles", state.players)
    state.aside += state.decks.pop("roles")
    state.then(*[(State.wait, Show(seat, (role,))) for seat, role in enumerate(state.roles)])


def _deal_hand(state: State, seat: int) -> None:
    """F3."""
    state.hands[seat] = piles.lay_out(state, state.pack.pile("special", state.players))
    piles.deal(state, seat, FULL_HAND - 1)


def _take_character(state: State) -> None:
    seat = len(state.characters)
    if seat == state.players:
        begin_turn(state, state.first)
        return
    faces = state.pack.pile("characters", state.players)
    free = tuple([face for face in faces if face not in state.characters])
    state.wait(Ask(DecisionKind.CHARACTER, (seat,), free), _character_taken, seat)


def _character_taken(state: State, seat: int) -> None:
    state.characters += (state.choice,)
    state.tell(HappeningKind.CHARACTER, seat, face=state.choice)
    _take_character(state)


def begin_turn(state: State, active: int) -> None:
    if min(state.pawns) == END_OF_THE_ROAD:  # F12
        state.tell(HappeningKind.ESCAPE)
        plays.finish(state)
        return
    state.turn += 1
    state.seat_players(active)
    state.clear_turn()
    state.tell(HappeningKind.TURN, active, state.partner, NO_FACE, state.turn)
    if state.expiries:
        conditions.wear_off(state)
    harm.suffer(state, active, "bleed")
    state.agenda += _steps_of_a_turn(active, state.players)


@cache
def _steps_of_a_turn(active: int, players: int) -> tuple[Step, ...]:
    """Last first, as the agenda keeps them."""
    order = [(active - back) % players for back in range(players)]
    return (
        (plays.last_gasps,),
        (move,),
        (plays.last_gasps,),
        (spend_energy,),
        (draw_event,),
        (briefing,),
        (main_play,),
        (plays.resolve_alternately,),
        (outcome,),
        (plays.last_gasps,),
        *[(bystander,)] * (players == 3),
        *[(draw, seat) for seat in order],
        (begin_turn, (active + 1) % players),
    )[::-1]


def move(state: State) -> None:
    """F5."""
    if state.pawns[state.active] < END_OF_THE_ROAD:
        state.wait(_ASK_MOVE[state.active], _moved)


def _moved(state: State) -> None:
    if state.choice == FORWARD:
        harm.walk(state, state.active, 1)
    else:
        state.tell(HappeningKind.STAY, state.active)


def spend_energy(state: State) -> None:
    """F5."""
    if len(state.conserved_energy) < FULL_ENERGY:
        return
    uses = [SPEND_TO_MOVE] if state.pawns[state.active] < END_OF_THE_ROAD else []
    uses += [SPEND_TO_HEAL] if state.wounds[state.active] else []
    if uses:
        state.wait(Ask(DecisionKind.SPEND, (state.active,), (*uses, KEEP)), _spent)


def _spent(state: State) -> None:
    if state.choice == KEEP:
        return
    state.discards["actions"] += state.conserved_energy
    state.conserved_energy = ()
    state.tell(HappeningKind.SPEND, state.active)
    state.then((plays.last_gasps,))
    if state.choice == SPEND_TO_HEAL:
        harm.heal(state, state.active, 1, state.active)
    else:
        harm.walk(state, state.active, 1)


def draw_event(state: State) -> None:
    """F6."""
    if not state.decks["events"]:
        state.mob += 1
        state.tell(HappeningKind.MOB, amount=state.mob)
        piles.reshuffle(state, "events")
        state.then((draw_event,))
        return
    (state.event,) = piles.take_top(state, "events")
    declare = new_tuple(Declare, (state.active, state.event, state.pack.unseen))
    state.agenda += (_event_drawn,), (piles.put, declare)
    state.need = new_tuple(Show, (state.active, (state.event,)))


def _event_drawn(state: State) -> None:
    face = state.shown.get(state.event, NO_FACE)
    state.tell(HappeningKind.EVENT, state.active, NO_SEAT, face, 0, (state.event,))


def briefing(state: State) -> None:
    if state.event not in state.shown or state.face_up(state.event).strength:
        state.wait(_ASK_BRIEF[state.active], _briefed)


def _briefed(state: State) -> None:
    state.stated, damage = state.reply[0]
    state.promised = (damage, NO_PROMISE)
    state.tell(HappeningKind.BRIEF, state.active, NO_SEAT, state.stated, damage)
    state.wait(_ASK_PROMISE[state.partner], _promised)


def _promised(state: State) -> None:
    ((damage,),) = state.reply
    state.promised = (state.promised[0], damage)
    state.tell(HappeningKind.PROMISE, state.partner, NO_SEAT, NO_FACE, damage)


def main_play(state: State) -> None:
    """F7."""
    piles.ask_from_hand(state, _ASK_MAIN_PLAY[state.active][state.partner], _chosen)


def _chosen(state: State) -> None:
    state.agenda.append((_act, state.partner, state.reply[1]))
    _act(state, state.active, state.reply[0])


def _act(state: State, seat: int, move: Move) -> None:
    kind, cards = move[0], piles.at_slots(state, seat, move[1:])
    if kind == PLAY:
        plays.queue(state, seat, cards)
    elif kind == DISCARD:
        piles.discard_face_down(state, seat, cards)
    elif kind == NOTHING:
        state.tell(HappeningKind.NOTHING, seat)
    elif len(state.conserved_energy) == FULL_ENERGY:
        state.tell(HappeningKind.NO_ROOM, seat)
    else:
        state.wait(new_tuple(Open, (seat, cards, "")), _conserve, seat, cards)


def _conserve(state: State, seat: int, cards: tuple[int, ...]) -> None:
    piles.take_from_hand(state, seat, cards)
    state.conserved_energy += cards
    state.tell(HappeningKind.CONSERVE, seat, face=state.shown[cards[0]])
    if seat == state.bystander and (card := state.face_up(cards[0])).on_conserve:
        plays.act_from_the_energy(state, seat, card)


def outcome(state: State) -> None:
    """F9. The holder of an Unseen event is always asked: having no choice is a secret too."""
    if state.event in state.shown:
        choices = events.legal_outcomes(state, state.face_up(state.event))
        if len(choices) == 1:
            _resolve_event(state, choices[0])
            return
    else:
        choices = tuple(sorted(events.unseen_outcomes(state)))
    ask = new_tuple(Ask, (DecisionKind.OUTCOME, (state.active,), choices, NO_FACE, 0))
    state.wait(ask, _announced)


def _announced(state: State) -> None:
    ((choice,),) = state.reply
    if state.event in state.shown:
        _resolve_event(state, choice)
    else:
        faces = events.unseen_outcomes(state)[choice]
        claim = new_tuple(Claim, (state.active, state.event, faces, "outcome"))
        state.wait(claim, _resolve_event, choice)


def _resolve_event(state: State, index: int) -> None:
    face, cards = state.shown.get(state.event, NO_FACE), (state.event,)
    if index == events.AVERTED:
        state.tell(HappeningKind.AVERTED, state.active, face=face, cards=cards)
    else:
        state.tell(HappeningKind.OUTCOME, state.active, state.partner, face, index, cards)
        events.apply_outcome(state, events.with_mob(state, index))
    state.discards["events"] += cards
    state.event = NO_CARD


def bystander(state: State) -> None:
    """F10."""
    piles.ask_from_hand(state, _ASK_BYSTANDER[state.bystander], _stood_by)


def _stood_by(state: State) -> None:
    _act(state, state.bystander, state.reply[0])


def draw(state: State, seat: int) -> None:
    """F11."""
    missing = FULL_HAND - len(state.hands[seat])
    if missing <= 0:
        return
    if not state.conserved_energy:
        piles.deal(state, seat, missing)
        return
    from_deck = (REST_FROM_DECK, ONE_FROM_DECK) if missing > 1 else (REST_FROM_DECK,)
    choices = (*from_deck, *range(len(state.conserved_energy)))
    ask = new_tuple(Ask, (DecisionKind.DRAW, (seat,), choices, NO_FACE, missing))
    state.wait(ask, _drawn, seat, missing)


def _drawn(state: State, seat: int, missing: int) -> None:
    ((choice,),) = state.reply
    if choice == REST_FROM_DECK:
        piles.deal(state, seat, missing)
        return
    state.agenda.append((draw, seat))
    if choice == ONE_FROM_DECK:
        piles.deal(state, seat, 1)
    else:
        energy = state.conserved_energy
        card, state.conserved_energy = energy[choice], energy[:choice] + energy[choice + 1 :]
        state.hands[seat] += (card,)
        state.tell(HappeningKind.TAKE, seat, face=state.shown[card])

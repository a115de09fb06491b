"""Ways to cheat. Each is called whenever an entry is due from the cheater, and may write it."""

from typing import NamedTuple

from mantis_p2p.crypto import statements
from mantis_p2p.crypto.elgamal import Sealed, in_the_clear, public_key, read_cards, write_cards
from mantis_p2p.crypto.group import INFINITY, G, combine, write_points
from mantis_p2p.protocol import derive
from mantis_p2p.protocol.versions import V1, V2
from mantis_p2p.rules import NONE, events, turn
from tests.protocol.table import SMALL, gather

FORM = "does not have the form"
SHUFFLE = "shuffle kept the same cards"
HANDED = "handed over is not the one"
ELSE = "call for something else"
OUTCOME = "exactly as its card says"
TURN = "another player's turn"
TWO = "Two different entries"
SALT = bytes(32)
KNIFE, FAVOUR = SMALL.card("Knife"), SMALL.card("Favour")


class Cheat(NamedTuple):
    trick: object
    why: str
    """Words from the sentence with which it must be refused."""
    players: int
    together: int
    versions: tuple


CHEATS = {}


def cheat(why, on=None, players=2, together=1, versions=(V1, V2)):
    """`on` is the kind of entry that the trick waits for."""

    def register(trick):
        def when_due(me, due):
            if on in (None, due.kind):
                trick(me, due)

        CHEATS[trick.__name__] = Cheat(when_due, why, players, together, versions)
        return trick

    return register


def in_another_game(me):
    signer = me.signer._replace(game=gather(2, "earlier", SMALL)[0].game)
    return derive.place(signer, me.number, me.ledger.head)


# Commitments and openings


def open_with(me, due, card_key, coin=bytes(32), salt=SALT, **proving):
    """Commit to this key and coin, and open them faithfully."""
    if due.kind == "commit":
        me.write(
            [me.content()[0], derive.opening_commitment(me.signer, salt, coin, bytes(card_key))]
        )
    elif due.kind == "opening":
        me.lie([salt, coin, bytes(card_key), me.prove(statements.possession(card_key), **proving)])


@cheat(FORM, "agree")
def agree_with_a_proviso(me, due):
    me.lie(["unless I lose"])


@cheat("copy of an earlier one", "commit")
def copy_a_commitment(me, due):
    if me.member:
        me.lie(me.ledger.entries[-1].content)


@cheat(FORM, "commit")
def commit_to_nothing(me, due):
    me.lie([b"", me.content()[1]])


@cheat("opening is not the one", "opening")
def pick_a_coin_after_seeing_the_others(me, due):
    salt, _coin, *rest = me.content()
    me.lie([salt, bytes(32), *rest])


@cheat("opening is not the one", "opening")
def pick_a_key_after_seeing_the_others(me, due):
    proof = me.prove(statements.possession(G), secret=1)
    me.lie([*me.content()[:2], bytes(G), proof])


@cheat("card key is this player's own")
def use_a_rogue_key_that_cancels_the_others(me, due):
    [other] = me.honest  # as if their key had leaked before the commitments
    theirs = derive.start(me.referee.signers[other], me.table.seeds[other]).card_secret
    open_with(me, due, me.key - public_key(theirs))


@cheat("would hide nothing")
def use_a_card_key_of_small_order(me, due):
    open_with(me, due, INFINITY, secret=0)


@cheat(FORM)
def toss_a_coin_of_the_wrong_size(me, due):
    open_with(me, due, me.key, coin=b"heads")


@cheat(FORM, versions=[V2])
def pad_the_salt_of_an_opening(me, due):
    open_with(me, due, me.key, salt=bytes(100_000))


@cheat("card key is this player's own")
def prove_a_key_with_a_proof_from_another_game(me, due):
    open_with(me, due, me.key, place=in_another_game(me))


# Shuffles


def unmoved(due):
    return list(range(len(due.cards)))


@cheat(SHUFFLE, "shuffle")
def stack_the_roles(me, due):
    if due.subject[0] == "roles" and due.cards[0].lock != INFINITY:
        me.lie(me.shuffled(unmoved(due), lambda _: list(map(in_the_clear, due.subject[4]))))


@cheat(SHUFFLE, "shuffle", players=3)
def duplicate_a_card(me, due):
    if due.subject[0] == "actions":
        me.lie(me.shuffled([1, *unmoved(due)[1:]]))


@cheat(SHUFFLE, "shuffle")
def swap_a_card_of_the_deck(me, due):
    if due.subject[0] == "events":
        me.lie(me.shuffled(unmoved(due), lambda cards: [in_the_clear(KNIFE.face), *cards[1:]]))


@cheat(SHUFFLE, "shuffle")
def swap_a_card_while_mixing_a_hand(me, due):
    if due.subject[0] == "hand":
        me.lie(me.shuffled(unmoved(due), lambda cards: [*cards[:-1], in_the_clear(FAVOUR.face)]))


@cheat(FORM, "shuffle")
def lose_a_card_in_a_shuffle(me, due):
    cards, proof = me.content()
    me.lie([cards[:-66], proof])


@cheat(SHUFFLE, "shuffle")
def shuffle_under_its_own_key(me, due):
    me.lie(me.shuffled(unmoved(due), key=me.key))


@cheat(SHUFFLE, "shuffle")
def shuffle_with_a_proof_from_another_game(me, due):
    me.lie(me.shuffled(unmoved(due), place=in_another_game(me)))


# Showing, passing and opening


def masked_shares(me, due, cards, secret, reader):
    shares = [Sealed(G, combine([(secret, card.lock)], reader)) for card in cards]
    statement = statements.masked_shares(me.key, due.key, due.cards, shares)
    return [write_cards(shares), me.prove(statement, *[1] * len(cards), secret=secret)]


@cheat(HANDED, "show")
def deal_with_a_wrong_share(me, due):
    me.lie(masked_shares(me, due, due.cards, 12345, due.key))


@cheat(HANDED, "show", players=3)
def deal_a_card_to_itself_instead(me, due):
    me.lie(masked_shares(me, due, due.cards, me.start.card_secret, me.key))


@cheat(HANDED, "pass")
def hand_over_another_card(me, due):
    sealed, proof = me.content()
    first, *rest = read_cards(sealed, len(due.cards))
    me.lie([write_cards([Sealed(first.lock, first.body + G), *rest]), proof])


@cheat("share that helps", "share")
def turn_up_a_road_with_a_wrong_share(me, due):
    shares = [card.lock for card in due.cards]
    me.lie([write_points(shares), me.prove(statements.shares(me.key, due.cards, shares), secret=1)])


@cheat("not the one that was named", "open")
def play_a_card_that_it_does_not_hold(me, due):
    if me.state.plays and me.content()[0] != [KNIFE.face]:
        me.lie([[KNIFE.face], me.prove(statements.opening(me.key, due.cards, [KNIFE.face]))])


@cheat("not the one that was named", "open")
def name_another_role_at_the_end(me, due):
    if due.subject[0][0] in me.state.roles:
        faces = [1 - me.content()[0][0]]
        me.lie([faces, me.prove(statements.opening(me.key, due.cards, faces))])


@cheat("do not fit the cards", "open")
def name_a_face_outside_the_pack(me, due):
    me.lie([[-1], me.content()[1]])


@cheat("do not fit the cards", "open")
def name_two_faces_for_one_card(me, due):
    faces, proof = me.content()
    me.lie([faces * 2, proof])


@cheat(ELSE)
def peek_without_the_card_for_it(me, due):
    if me.is_asked("move"):
        subject = [me.view.seat, me.state.decks["events"][:1]]
        me.lie([b"", b""], kind="show", subject=subject)


@cheat(ELSE, "show")
def deal_from_the_bottom(me, due):
    if len(due.cards) > 1:
        me.lie(me.content(), subject=[due.subject[0], me.state.decks["actions"][-6:]])


# Moves


@cheat("not one of the choices")
def walk_two_roads(me, due):
    if me.is_asked("move"):
        me.lie([[2]])


@cheat(FORM)
def write_true_for_one(me, due):
    if me.is_asked("move"):
        me.lie([[True]])


@cheat(ELSE)
def call_a_move_by_another_name(me, due):
    if me.is_asked("move"):
        me.lie(me.content(), kind="reveal")


@cheat("misstates the state")
def misstate_the_game(me, due):
    if me.is_asked("move"):
        healthier = me.state.copy()
        healthier.wounds[me.view.seat] -= 1
        me.lie(me.content(), state=derive.state_digest(healthier))


def commit_to(me, due, move):
    if me.is_asked("main_play"):
        me.choose(move)
    elif due.kind == "reveal":
        me.lie(me.content())


@cheat("only cards that they hold")
def play_an_eighth_card(me, due):
    commit_to(me, due, (turn.PLAY, 7))


@cheat("one card at a time")
def conserve_two_cards_before_the_other_reveals(me, due):
    if me.state and me.state.turn and me.view.seat == me.state.active:
        commit_to(me, due, (turn.CONSERVE, 0, 1))


@cheat("only cards that they hold")
def play_one_card_twice(me, due):
    commit_to(me, due, (turn.PLAY, 0, 0))


@cheat("one card or two")
def discard_three_cards(me, due):
    commit_to(me, due, (turn.DISCARD, 0, 1, 2))


@cheat("bystander plays no cards", players=3)
def play_as_the_bystander(me, due):
    if me.is_asked("bystander"):
        me.lie([[turn.PLAY, 0]])


@cheat("all be of one suit")
def play_two_suits(me, due):
    if me.is_asked("main_play"):
        suits = {
            me.view.face(card).suit: at for at, card in enumerate(me.state.hands[me.view.seat])
        }
        me.choose((turn.PLAY, *suits.values()))
    elif due.kind == "open" and me.state.need.suit:
        me.lie(me.content())


@cheat("play is not the one", "reveal")
def change_its_play_after_seeing_the_others(me, due):
    salt, move = me.content()
    if me.ledger.entries[-1].kind == "reveal" and move != (turn.NOTHING,):
        me.lie([salt, [turn.NOTHING]])


@cheat(FORM, versions=[V2])
def pad_the_salt_of_a_play(me, due):
    salt, move = bytes(1_000_000), [turn.NOTHING]
    if me.is_asked("main_play"):
        me.write([derive.play_commitment(me.signer, me.referee.asked_at, salt, move)])
    elif due.kind == "reveal":
        me.lie([salt, move])


@cheat("copy of an earlier one", "choice")
def mirror_the_others_play(me, due):
    if me.ledger.entries[-1].kind == "choice":
        me.lie(me.ledger.entries[-1].content)


# Events and the Favour


def claim(me, due):
    return me.prove(statements.one_of(me.key, due.cards[0], due.subject[1]))


@cheat("Seen event must be shown", "declare")
def hide_a_seen_event(me, due):
    if not me.view.event.unseen:
        me.lie([[], claim(me, due)])


@cheat("Unseen event is not shown", "declare")
def show_an_unseen_event(me, due):
    if me.view.event.unseen:
        faces = [me.view.event.face]
        me.lie([faces, me.prove(statements.opening(me.key, due.cards, faces))])


def announce(me, due, is_wanted):
    """Announce an outcome that some Unseen event allows, but not this one."""
    if me.is_asked("outcome") and me.view.event_is_unseen:
        false = set(me.view.ask.choices) - set(events.legal_outcomes(me.state, me.view.event))
        for outcome in sorted(filter(is_wanted, false))[:1]:
            me.notes["announced"] = True
            me.choose((outcome,))
    elif due.kind == "claim" and me.notes.get("announced"):
        me.lie([claim(me, due)])


@cheat(OUTCOME)
def call_an_unseen_event_averted(me, due):
    if me.is_asked("main_play"):  # one knife is enough for one Unseen threat, but not for the other
        hand = list(map(me.view.face, me.state.hands[me.view.seat]))
        me.choose((turn.PLAY, hand.index(KNIFE)) if KNIFE in hand else (turn.NOTHING,))
    elif me.is_asked("target") and NONE in me.view.ask.choices:
        me.choose((NONE,))
    announce(me, due, lambda outcome: outcome == events.AVERTED)


@cheat(OUTCOME)
def borrow_the_outcome_of_another_event(me, due):
    announce(me, due, lambda outcome: outcome != events.AVERTED)


@cheat(OUTCOME)
def invent_an_outcome_that_no_event_has(me, due):
    if me.is_asked("outcome"):
        me.lie([[len(SMALL.outcomes)]])


@cheat("Only a true witness")
def make_the_call_as_the_assassin(me, due):
    if me.is_asked("move"):
        me.notes["hopeless"] = me.view.role != "assassin"
        me.choose((turn.STAY if me.state.has(me.view.seat, "telephone") else turn.FORWARD,))
    elif me.is_asked("main_play"):
        hand = list(map(me.view.face, me.state.hands[me.view.seat]))
        ready = FAVOUR in hand and me.state.has(me.view.seat, "telephone")
        me.choose((turn.PLAY, hand.index(FAVOUR)) if ready else (turn.NOTHING,))
    elif me.is_asked("favour") and me.view.role == "assassin":
        me.choose(me.view.ask.choices[-1:])
    elif due.kind == "claim" and me.state.need.rule == "favour" and me.view.role == "assassin":
        me.lie([claim(me, due)])

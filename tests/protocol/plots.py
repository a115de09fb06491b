"""More ways to cheat: against the order of the log, against the seeds, and two against one."""

from mantis_p2p.crypto import statements
from mantis_p2p.crypto.elgamal import in_the_clear
from mantis_p2p.crypto.group import G, read_points, write_points
from mantis_p2p.protocol import derive
from mantis_p2p.protocol.versions import V1, V2
from mantis_p2p.rules import turn
from tests.protocol.cheats import CHEATS, FORM, SALT, SHUFFLE, TURN, TWO, cheat, unmoved

__all__ = ["CHEATS"]

SEAL = "seal on this player's chat"
BACKDATED = "dated earlier than it was said"


# The order of the log


@cheat(TURN)
def move_out_of_turn(me, due):
    if me.is_asked("character"):
        me.write(me.content())
        if me.is_asked("character", "move") and me.due.author in me.honest:
            me.lie([me.view.ask.choices[:1]])


@cheat(TURN)
def rewrite_the_move_of_another(me, due):
    last = me.ledger.entries[-1] if me.state else None
    if last and last.kind == "move" and last.author in me.honest:
        me.expect_blame(last.number)
        me.send(me.entry(last.content, number=last.number, previous=last.previous))


@cheat(TWO, players=3)
def tell_two_peers_different_things(me, due):
    if me.is_asked("move"):
        me.expect_blame(me.number)
        for to, choice in zip(me.honest, (turn.FORWARD, turn.STAY), strict=True):
            me.send(me.entry([[choice]]), to)


@cheat(TWO, players=3)
def tell_two_peers_different_things_and_give_up_at_once(me, due):
    if me.is_asked("move"):
        tell_two_peers_different_things(me, due)
        me.send(me.quit())


@cheat(TWO)
def take_back_a_move(me, due):
    if me.is_asked("move"):
        second_thoughts = me.entry([[turn.STAY]])
        me.expect_blame(me.number)
        me.write([[turn.FORWARD]])
        me.send(second_thoughts)


@cheat("one line of chat", "commit", players=3)
def say_different_things_to_two_peers(me, due):
    me.expect_blame(me.number)
    for to in me.honest:
        me.send(me.line(f"I trust only you, {to}."), to)


@cheat("one line of chat", "commit", players=3)
def say_different_things_to_two_peers_and_give_up_at_once(me, due):
    say_different_things_to_two_peers(me, due)
    me.send(me.quit())


@cheat("one line of chat", "commit", players=3)
def hide_a_line_from_one_peer_behind_a_late_one(me, due):
    me.expect_blame(me.number)
    me.send(me.quit())
    me.send(me.line("Too late.", late=True))
    me.send(me.line("I trust you."))
    me.send(me.line("I trust nobody."))


@cheat(BACKDATED, versions=[V2])
def date_a_line_before_its_own_last_entry(me, due):
    if me.is_asked("move"):
        me.write(me.content())
        me.expect_blame(me.number - 1)
        me.send(me.line("Are you the assassin?", after=me.number - 1))


@cheat(BACKDATED, versions=[V2])
def leave_a_line_out_of_the_count_of_its_next_entry(me, due):
    if me.is_asked("move"):
        me.publish(me.line("I will stay."))
        me.lie(me.content(), said=0)


@cheat(BACKDATED, "agree", versions=[V2])
def date_a_line_before_its_own_last_line(me, due):
    if me.number:
        me.publish(me.line("Second."))
        me.expect_blame(0)
        me.send(me.line("First.", after=0))


@cheat(BACKDATED, "agree", players=3, together=2, versions=[V2])
def forget_a_line_that_it_had_heard(me, due):
    [accomplice], speaker = set(me.authors) - {me.member}, me.member
    me.member = accomplice
    me.publish(me.line("Yes."))
    me.member = speaker
    me.publish(me.line("I heard that."))
    me.expect_blame(me.number)
    me.send(me.line("Are you the assassin?", heard=[int(at == speaker) for at in range(3)]))


# The seeds and the seals


@cheat("seed is not the one", "seed")
def reveal_another_seed(me, due):
    salt, _seed, *seal = me.content()
    me.lie([salt, bytes(32), *seal])


def commit_to_seed(me, due, salt, seed):
    if due.kind == "commit":
        me.write([derive.seed_commitment(me.signer, salt, seed), me.content()[1]])
    elif due.kind == "seed":
        me.lie([salt, seed, *me.content()[2:]])


@cheat("seed does not give the shuffle", versions=[V1])
def shuffle_by_another_seed_than_the_committed_one(me, due):
    commit_to_seed(me, due, b"", bytes(32))


@cheat("card key is not the one that the seed gives", versions=[V2])
def keep_its_hands_from_its_seed(me, due):
    commit_to_seed(me, due, SALT, bytes(32))


@cheat(FORM, versions=[V2])
def pad_the_salt_of_its_seed(me, due):
    commit_to_seed(me, due, bytes(33), me.seed)


@cheat("seed is not the one", versions=[V2])
def give_up_with_another_seed(me, due):
    if me.is_asked("move"):
        me.expect_blame(me.number)
        me.send(me.quit())
        me.send(me.sign("early seed", me.start.seed_salt, bytes(32)))


@cheat("seed does not give the shuffle", "shuffle", versions=[V2])
def give_up_and_then_stack_a_deck(me, due):
    me.send(me.quit())
    me.send(me.sign("early seed", me.start.seed_salt, me.seed))
    me.lie(me.shuffled(unmoved(due)[::-1]))


@cheat(FORM, "close", versions=[V2])
def close_with_a_proviso(me, due):
    me.lie(["under protest"])


@cheat("seed does not give the shuffle")
def leave_one_deck_unshuffled(me, due):
    if due.kind == "shuffle" and due.subject[0] == "events":
        me.write(me.shuffled(unmoved(due)))
    elif due.kind == "seed":
        me.lie(me.content())


@cheat(FORM)
def commit_to_an_empty_seed(me, due):
    commit_to_seed(me, due, SALT, b"")


@cheat(SEAL, "seed")
def deny_what_it_said(me, due):
    silent = me.content()
    me.publish(me.line("I am a witness."))
    me.lie(silent)


@cheat(SEAL, "seed")
def seal_true_lines_of_chat(me, due):
    salt, seed, _lines, seal = me.content()
    me.lie([salt, seed, True, seal])


@cheat(SEAL, "seed")
def add_to_its_chat_after_sealing_it(me, due):
    me.expect_blame(me.number)
    me.write(me.content())
    me.send(me.line("Good game.", late=True))
    me.send(me.line("I told you so."))


# Two against one


def go_along(me, lie, content):
    """The accomplice takes the lie for good, and builds on it."""
    [accomplice] = set(me.authors) - {me.member}
    me.send(me.entry(content, accomplice, number=lie.number + 1, previous=lie.name))


@cheat(SHUFFLE, "shuffle", players=3, together=2)
def stack_a_deck_that_an_accomplice_accepts(me, due):
    if due.subject[0] == "roles":
        stacked = me.shuffled(unmoved(due), lambda _: list(map(in_the_clear, due.subject[4])))
        go_along(me, me.lie(stacked), stacked)


@cheat("share that helps", "share", players=3, together=2)
def give_wrong_shares_that_cancel_out(me, due):
    if me.referee.draw.members[2] in me.honest:
        [share] = read_points(me.content()[0], 1)
        proof = me.prove(statements.shares(me.key, due.cards, [share + G]))
        go_along(me, me.lie([write_points([share + G]), proof]), [bytes(share - G), proof])


@cheat(TURN, players=3, together=2)
def let_an_accomplice_make_its_move(me, due):
    if me.is_asked("move"):
        [accomplice] = set(me.authors) - {me.member}
        me.expect_blame(me.number, accomplice)
        me.send(me.entry(me.content(), accomplice))


@cheat("opening is not the one", players=3, together=2)
def open_the_commitment_of_an_accomplice(me, due):
    first, second = sorted(me.authors)
    if due.kind == "commit" and me.member == second:
        commitment = derive.opening_commitment(
            me.referee.signers[first], SALT, me.start.coin, bytes(me.key)
        )
        me.write([me.content()[0], commitment])
    elif due.kind == "opening" and me.member == second:
        me.lie([SALT, *me.content()[1:]])

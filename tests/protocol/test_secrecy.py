"""What a peer could learn by trying its secrets on everything in the log, as it grows."""

import pytest

from mantis_p2p.crypto.elgamal import face_point, read_cards, unseal
from mantis_p2p.crypto.group import combine
from mantis_p2p.protocol import derive
from mantis_p2p.protocol.audit import audit
from mantis_p2p.rules import turn
from mantis_p2p.rules.packs.reading import load_pack
from tests.protocol.table import GAMES, SMALL, Table, finished, ledger_steps
from tests.rules.playing import random_move
from tests.vectors.open_table import SECOND

pytestmark = pytest.mark.slow

LOOKS = ("peek_event", "peek_next", "peek_hand", "peek_last", "sign")
WITH_MODULES = [
    (2, 0, load_pack(modules="evidence")),
    (2, 0, load_pack(modules="hard-night")),
    (3, 0, load_pack(modules=["evidence", "hard-night"])),
    (2, 0, SECOND),
]


def may_know(state, seat, known):
    """Add what the rules let a seat see now, going by the public state and by neither dealer."""
    known.update(state.hands[seat], state.roles[seat : seat + 1])
    if seat == state.active:
        known.add(state.event)
    for happening in state.happenings:
        if happening.seat == seat and happening.kind in LOOKS:
            known.update(happening.cards)
    for mix in state.shuffles:
        if (mix.pile, mix.holder) == ("signs", seat):
            known.update(range(mix.first, mix.first + len(mix.cards)))


def in_the_clear_by_rule(state):
    """Cards that were face up, and what a shuffle of one such card has renumbered."""
    public = set(state.shown)
    for need in state.shuffles:
        if len(need.cards) == 1 and need.cards[0] in public:
            public.add(need.first)
    return public


class Snoop:
    """One or two players who pool their keys, and try them on every copy of every card."""

    def __init__(self, table, members, ledger):
        self.ledger = ledger
        self.seeds = {at: table.seeds[at] for at in members}
        signers = ledger.referee.signers
        secrets = [derive.start(signers[at], table.seeds[at]).card_secret for at in members]
        self.secrets = {0, *secrets, sum(secrets)}
        self.faces = {face_point(card.face): card.face for card in table.roster.pack.cards}
        self.opened, self.allowed, self.tried = set(), set(), 0

    def opens(self, card):
        return any(unseal(card, secret) in self.faces for secret in self.secrets)

    def look(self):
        referee = self.ledger.referee
        for at in self.seeds:
            may_know(referee.state, referee.draw.members.index(at), self.allowed)
        fresh, self.tried = referee.dealer.dealt[self.tried :], len(referee.dealer.dealt)
        self.opened.update(card for _holder, card, copy in fresh if self.opens(copy))

    def beyond_the_rules(self):
        return self.opened - self.allowed - in_the_clear_by_rule(self.ledger.referee.state)


def coalitions(players):
    return [(0,), (1,)] if players == 2 else [(0,), (1,), (2,), (0, 1), (1, 2), (0, 2)]


@pytest.mark.parametrize("game", WITH_MODULES, ids=str)
def test_a_sealed_game_with_modules_is_fair(game):
    report = audit(finished(*game).peers[0].log)
    assert report.verdict == "fair"
    assert report.record.last().state == report.state
    told = {happening.kind for happening in report.state.happenings}
    assert game[2] != SECOND or {"sign", "peek_last"} <= told


@pytest.mark.parametrize("game", GAMES + WITH_MODULES, ids=str)
def test_no_key_or_pair_of_keys_opens_a_card_that_its_players_may_not_see(game):
    table, snoops = finished(*game), []
    for ledger in ledger_steps(table.peers[0].log):
        if ledger.referee.dealer:
            snoops = snoops or [Snoop(table, members, ledger) for members in coalitions(game[0])]
        for snoop in snoops:
            snoop.look()
            assert not snoop.beyond_the_rules()
    for snoop in snoops:
        assert len(snoop.opened) >= 7, "the snoop should at least open its own cards"


@pytest.mark.parametrize("game", GAMES[-2:] + WITH_MODULES[-1:], ids=str)
def test_no_view_holds_more_than_its_seat_may_see_at_any_step(game):
    table, views = Table(*game), {}
    table.after_each_message = lambda peer: views.setdefault(peer.entries, []).append(peer.view)
    table.play()
    allowed, looked_at = [set() for _ in table.peers], 0
    for ledger in ledger_steps(table.peers[0].log):
        state = ledger.referee.state
        for seat in range(game[0]) if state else ():
            may_know(state, seat, allowed[seat])
        for view in filter(None, views.get(len(ledger.entries), ())):
            looked_at += 1
            assert view.state == state, "beside `seen`, a view is what a spectator works out"
            assert set(view.seen) <= allowed[view.seat]
            assert not any(map(view.face, [*state.aside, *state.decks.get("actions", ())]))
    assert looked_at > 40


@pytest.mark.parametrize("game", GAMES[-2:], ids=str)
def test_the_shares_of_a_dealt_card_are_of_no_use_to_the_others(game):
    """Were shares sent bare, whoever saw those of a card shown to each in turn could open it."""
    table, due, tried = finished(*game), None, 0
    for ledger in ledger_steps(table.peers[0].log):
        if due and due.kind in ("show", "pass") and ledger.referee.due is not due:
            signer = ledger.referee.signers[due.author]
            secret = derive.start(signer, table.seeds[due.author]).card_secret
            shares = read_cards(ledger.entries[-1].content[0], len(due.cards))
            for card, share in zip(due.cards, shares, strict=True):
                tried += 1
                assert share.body != combine([(secret, card.lock)])
        due = ledger.referee.due
    assert tried > 12


@pytest.mark.parametrize("game", GAMES, ids=str)
def test_a_hand_is_mixed_before_every_choice_from_it(game):
    steps = list(finished(*game).peers[0].result.record.steps())
    choices = [s for s in steps[:-1] if s.ask.kind in ("main_play", "bystander", "lose", "give")]
    assert choices
    for step in choices:
        mixes = step.state.shuffles[-len(step.ask.seats) :]
        for seat in filter(lambda seat: step.state.hands[seat], step.ask.seats):
            [mix] = [mix for mix in mixes if mix.holder == seat][-1:]
            assert step.state.hands[seat] == tuple(range(mix.first, mix.first + len(mix.cards)))


@pytest.mark.parametrize("game", GAMES + WITH_MODULES[-1:], ids=str)
def test_no_mask_or_salt_of_a_game_comes_twice(game):
    *_, ledger = ledger_steps(finished(*game).peers[0].log)
    points = []
    for entry in ledger.entries:
        if entry.kind in ("shuffle", "show", "pass"):
            sealed = entry.content[0]
            points += [sealed[at : at + 33] for at in range(0, len(sealed), 33)]
        elif entry.kind in ("choice", "reveal"):
            points.append(entry.content[0])
    assert len(set(points)) == len(points)


def test_no_seed_is_in_the_log_before_the_outcome_is_fixed():
    table = finished(3, 1, SMALL)
    for ledger in ledger_steps(table.peers[0].log):
        if not (ledger.referee.state and ledger.referee.state.outcome):
            assert not any(seed in ledger.records[-1].data for seed in table.seeds)
    assert all(seed in table.peers[0].log for seed in table.seeds)


def test_a_main_play_stays_secret_until_both_have_chosen():
    table = Table(2, 0, SMALL)
    table.play(until=lambda: table.peers[0].view.ask.kind == "main_play")
    active = table.peers[0].view.active
    first, second = sorted(table.peers, key=lambda peer: peer.seat != active)
    first.choose((turn.DISCARD, 0, 1))
    table.deliver()
    *_, ledger = ledger_steps(second.log)
    assert ledger.entries[-1].kind == "choice"
    [commitment] = ledger.entries[-1].content
    signer, asked_at = ledger.referee.signers[ledger.entries[-1].author], ledger.referee.asked_at
    for salt in (b"", bytes(32)):
        assert derive.play_commitment(signer, asked_at, salt, (turn.DISCARD, 0, 1)) != commitment
    assert second.asked and second.view.hand_sizes == (7, 7)


def test_the_assassin_is_asked_about_the_favour_as_a_witness_is():
    """A peer that hung up by itself, having no other choice, would give the role away."""
    asked = {}
    for number in range(60):
        table = Table(2, number, SMALL)
        table.deliver()
        while (peer := next((p for p in table.peers if p.asked), None)) and peer.view.turn < 3:
            if peer.view.ask.kind == "favour":
                asked[peer.view.role] = peer.view.ask.choices[0], len(peer.view.ask.choices)
                assert all(other.waiting_for == (peer.seat,) for other in table.peers)
                break
            peer.choose(towards_the_favour(peer.view) or random_move(peer.view, table.rng))
            table.deliver()
        if len(asked) == 2:
            break
    assert asked["assassin"] == asked["witness"]


def towards_the_favour(view):
    hand = [view.face(card).name for card in view.state.hands[view.seat]]
    if view.ask.kind == "main_play" and "Favour" in hand:
        return turn.PLAY, hand.index("Favour")
    return (turn.FORWARD,) if view.ask.kind == "move" else None

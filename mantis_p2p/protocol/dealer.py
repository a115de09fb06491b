"""The sealed dealer: it checks each card operation, and holds no secret.

Invariants:
- A hidden card has one sealed copy for each of its holders: seats, or the table.
- Nothing is stored, and no face is believed, until the proof that goes with it has held.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from gettext import gettext as _

from mantis_p2p.crypto import linear, shuffle, statements
from mantis_p2p.crypto.elgamal import Sealed, in_the_clear, read_cards
from mantis_p2p.crypto.group import Point, read_points, total
from mantis_p2p.protocol import derive
from mantis_p2p.protocol.codec import fields, numbers
from mantis_p2p.protocol.due import Breach, Due, Script, Written
from mantis_p2p.rules import TABLE, Claim, Declare, Open, Pass, Show, Shuffle, State, false_claim

HIDDEN = -1


@dataclass
class ShuffleStep:
    """One player's part in one shuffle, kept to be held against their seed."""

    seat: int
    entry: int
    place: bytes
    key: Point
    before: Sequence[Sealed]
    after: Sequence[Sealed]
    order: tuple[int, ...] | None = None
    """Known once the seed is."""


class Dealer:
    def __init__(self, state: State, members: Sequence[int], keys: Sequence[Point]) -> None:
        """`members` and `keys` give each seat's place in the roster and its card key."""
        self._state = state
        self._members = members
        self._seats = range(len(members))
        self.keys = {**dict(enumerate(keys)), TABLE: total(keys)}
        self._copies: dict[tuple[int, int], Sealed] = {}
        self.dealt: list[tuple[int, int, Sealed]] = []
        """Every copy that was ever made: its holder, the card, and the copy."""
        self.shuffles: list[tuple[Shuffle, list[ShuffleStep]]] = []
        self._seeds: dict[int, tuple[derive.Signer, bytes]] = {}

    def shuffle(self, need: Shuffle) -> Script[None]:
        """It takes its place among `shuffles` now, even if its entries are put off."""
        steps: list[ShuffleStep] = []
        self.shuffles.append((need, steps))
        return self._mix(need, steps)

    def _mix(self, need: Shuffle, steps: list[ShuffleStep]) -> Script[None]:
        cards, key = self._held(need.holder, need.cards), self.keys[need.holder]
        faces = [self._state.shown.get(card, HIDDEN) for card in need.cards]
        subject = [need.pile, need.holder, need.first, need.cards, faces]
        folding = shuffle.Folding()
        for seat in self._owners(need.holder) if len(cards) > 1 else ():
            written = yield Due("shuffle", self._members[seat], subject, cards, key)
            sealed, proof = fields(written.content, bytes, bytes)
            after = read_cards(sealed, len(cards))
            if not shuffle.holds(key, cards, after, written.place, proof, folding):
                raise Breach(_("The proof that the shuffle kept the same cards does not hold."))
            step = ShuffleStep(seat, written.number, written.place, key, cards, after)
            if seat in self._seeds:
                step.order = _order_from_seed(*self._seeds[seat], need, step)
            steps.append(step)
            cards = after
        self._give(need.holder, range(need.first, need.first + len(cards)), cards)

    def show(self, need: Show) -> Script[None]:
        others = [seat for seat in self._seats if seat != need.seat]
        yield from self._reseal("show", TABLE, others, need.seat, need.cards)

    def pass_on(self, need: Pass) -> Script[None]:
        yield from self._reseal("pass", need.holder, [need.holder], need.to, need.cards)

    def open(self, need: Open) -> Script[tuple[int, ...]]:
        cards = self._held(need.holder, need.cards)
        *sharers, opener = self._owners(need.holder)
        for seat in sharers:
            written = yield Due("share", self._members[seat], [need.cards], cards)
            points, proof = fields(written.content, bytes, bytes)
            shares = read_points(points, len(cards))
            statement = statements.shares(self.keys[seat], cards, shares)
            if not linear.holds(statement, written.place, proof):
                raise Breach(_("The share that helps to turn up a card is wrong."))
            cards = [Sealed(c.lock, c.body - share) for c, share in zip(cards, shares, strict=True)]
        written = yield Due("open", self._members[opener], [need.cards], cards)
        return self._opened(opener, cards, written)

    def claim(self, need: Claim) -> Script[None]:
        cards = self._held(need.holder, [need.card])
        written = yield Due("claim", self._members[need.holder], [[need.card], need.faces], cards)
        [proof] = fields(written.content, bytes)
        statement = statements.one_of(self.keys[need.holder], cards[0], need.faces)
        if not linear.holds(statement, written.place, proof):
            raise false_claim(need.rule)

    def declare(self, need: Declare) -> Script[int | None]:
        cards = self._held(need.holder, [need.card])
        written = yield Due("declare", self._members[need.holder], [[need.card], need.faces], cards)
        faces, proof = fields(written.content, list, bytes)
        if faces:
            return self._opened(need.holder, cards, written)[0]
        statement = statements.one_of(self.keys[need.holder], cards[0], need.faces)
        if not linear.holds(statement, written.place, proof):
            raise Breach(_("A Seen event must be shown to everyone."))
        return None

    def recompute(self, seat: int, signer: derive.Signer, seed: bytes) -> None:
        """Hold every shuffle that a seat has made, or will make, against its seed."""
        own = [(need, step) for need, steps in self.shuffles for step in steps if step.seat == seat]
        orders = [_order_from_seed(signer, seed, need, step) for need, step in own]
        for (_need, step), order in zip(own, orders, strict=True):
            step.order = order
        self._seeds[seat] = signer, seed

    def _reseal(
        self, kind: str, holder: int, sharers: list[int], reader: int, which: Sequence[int]
    ) -> Script[None]:
        """Each sharer swaps its own layer of the holder's copy for one under the reader's key."""
        cards, key = self._held(holder, which), self.keys[reader]
        # A viewer's own layer is already one of the table's, so it stays, and its lock with it.
        kept = [card.lock for card in cards] if holder == TABLE else []
        given = []
        for seat in sharers:
            written = yield Due(kind, self._members[seat], [reader, which], cards, key)
            sealed, proof = fields(written.content, bytes, bytes)
            shares = read_cards(sealed, len(cards))
            statement = statements.masked_shares(self.keys[seat], key, cards, shares)
            if not linear.holds(statement, written.place, proof):
                raise Breach(_("The card that was handed over is not the one that was due."))
            given.append(shares)
        copies = [
            Sealed(
                total([*kept[i : i + 1], *(-shares[i].lock for shares in given)]),
                total([card.body, *(-shares[i].body for shares in given)]),
            )
            for i, card in enumerate(cards)
        ]
        self._give(reader, which, copies)

    def _opened(self, seat: int, cards: Sequence[Sealed], written: Written) -> tuple[int, ...]:
        named, proof = fields(written.content, list, bytes)
        faces = numbers(named)
        known = range(len(self._state.pack.cards))
        if len(faces) != len(cards) or any(face not in known for face in faces):
            raise Breach(_("The faces that were named do not fit the cards or the pack."))
        statement = statements.opening(self.keys[seat], cards, faces)
        if not linear.holds(statement, written.place, proof):
            raise Breach(_("The card that was turned up is not the one that was named."))
        return faces

    def _owners(self, holder: int) -> Sequence[int]:
        return self._seats if holder == TABLE else [holder]

    def _held(self, holder: int, cards: Sequence[int]) -> list[Sealed]:
        shown = self._state.shown
        return [in_the_clear(shown[c]) if c in shown else self._copies[holder, c] for c in cards]

    def _give(self, holder: int, cards: Sequence[int], copies: Sequence[Sealed]) -> None:
        for card, copy in zip(cards, copies, strict=True):
            self._copies[holder, card] = copy
            self.dealt.append((holder, card, copy))


def _order_from_seed(
    signer: derive.Signer, seed: bytes, need: Shuffle, step: ShuffleStep
) -> tuple[int, ...]:
    order = derive.order(signer, seed, need.first, len(need.cards))
    masks = derive.masks(seed, step.place, step.key, step.before)
    if shuffle.shuffled(step.key, step.before, order, masks) != step.after:
        message = _("The seed does not give the shuffle in entry {entry}.")
        raise Breach(message.format(entry=step.entry))
    return tuple(order)

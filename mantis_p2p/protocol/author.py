"""One player's secrets, and the content of each entry that they owe.

Everything follows from the seed, the log and the player's moves, so a peer that restarts writes
the same bytes again.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, permutations
from typing import Any

from mantis_p2p.crypto import linear, shuffle, statements
from mantis_p2p.crypto.elgamal import Sealed, face_point, public_key, unseal, write_cards
from mantis_p2p.crypto.group import G, combine_secret, write_points
from mantis_p2p.protocol import derive
from mantis_p2p.protocol.due import Due
from mantis_p2p.protocol.ledger import Ledger
from mantis_p2p.rules import Move, turn


class Author:
    def __init__(self, ledger: Ledger, member: int, seed: bytes) -> None:
        if len(seed) != derive.SEED_SIZE:
            raise ValueError(f"a seed has {derive.SEED_SIZE} bytes")
        self.member = member
        self._ledger = ledger
        self._seed = seed
        self._signer = ledger.referee.signers[member]
        self._start = derive.start(self._signer, seed)
        self._secret = self._start.card_secret
        self._key = public_key(self._secret)
        faces = range(len(ledger.roster.pack.cards))
        self._faces = {face_point(face): face for face in faces}
        self._seen: dict[int, int] = {}
        self._copies_read = 0

    def holds_the_key_of(self, seat: int) -> bool:
        """Protocol 1 lets a player draw a card key apart from their seed."""
        dealer = self._ledger.referee.dealer
        return dealer is not None and dealer.keys[seat] == self._key

    def seen(self, seat: int) -> dict[int, int]:
        """The face of every card that was ever sealed for this player, who sits at `seat`."""
        if dealer := self._ledger.referee.dealer:
            for holder, card, copy in dealer.dealt[self._copies_read :]:
                if holder == seat:
                    self._seen[card] = self._face(copy)
            self._copies_read = len(dealer.dealt)
        return self._seen

    def has_the_right_seed(self) -> bool:
        """False if the log holds our commitment, and it is to another seed."""
        ours = derive.seed_commitment(self._signer, self._start.seed_salt, self._seed)
        return self._ledger.referee.seed_commitments.get(self.member, ours) == ours

    def content(self, due: Due, move: Move = ()) -> list[Any]:
        """`move` is the player's choice, for the kinds of entry that carry one."""
        ledger, signer, start = self._ledger, self._signer, self._start
        place = derive.place(signer, len(ledger.entries), ledger.head)
        match due.kind:
            case "commit":
                key = bytes(self._key)
                return [
                    derive.seed_commitment(signer, start.seed_salt, self._seed),
                    derive.opening_commitment(signer, start.opening_salt, start.coin, key),
                ]
            case "opening":
                proof = self._prove(statements.possession(self._key), place)
                return [start.opening_salt, start.coin, bytes(self._key), proof]
            case "shuffle":
                return self._shuffle(due, place)
            case "show" | "pass":
                return self._masked_shares(due, place)
            case "share":
                shares = [combine_secret([(self._secret, card.lock)]) for card in due.cards]
                statement = statements.shares(self._key, due.cards, shares)
                return [write_points(shares), self._prove(statement, place)]
            case "open":
                return self._open(due, place)
            case "claim":
                return [self._claim(due, place)]
            case "declare":
                unseen = self._face(due.cards[0]) in due.subject[1]
                return [[], self._claim(due, place)] if unseen else self._open(due, place)
            case "move":
                return [move]
            case "choice" | "reveal":
                salt, commitment = self._commit_to(move)
                return [commitment] if due.kind == "choice" else [salt, move]
            case "seed":
                return [*self.opened_seed(), *ledger.chat.seal_of(self.member)]
        return []  # to agree or to close is only to sign

    def opened_seed(self) -> tuple[bytes, bytes]:
        return self._start.seed_salt, self._seed

    def committed_play(self, likely: Move, hand: int) -> Move | None:
        """The main play behind our latest `choice` entry, from a hand of that many cards.

        Its salt follows from the seed and the move, so each possible move can be tried.
        """
        own = (entry for entry in reversed(self._ledger.entries) if entry.author == self.member)
        [commitment] = next(entry.content for entry in own if entry.kind == "choice")
        moves = chain([likely], _main_plays(hand))
        return next((move for move in moves if self._commit_to(move)[1] == commitment), None)

    def _commit_to(self, move: Move) -> tuple[bytes, bytes]:
        asked_at = self._ledger.referee.asked_at
        salt = derive.play_salt(self._signer, self._seed, asked_at, move)
        return salt, derive.play_commitment(self._signer, asked_at, salt, move)

    def _shuffle(self, due: Due, place: bytes) -> list[Any]:
        _pile, _holder, first, *_cards = due.subject
        order = derive.order(self._signer, self._seed, first, len(due.cards))
        masks = derive.masks(self._seed, place, due.key, due.cards)
        after = shuffle.shuffled(due.key, due.cards, order, masks)
        proof = shuffle.prove(due.key, due.cards, after, place, self._seed, order, masks)
        return [write_cards(after), proof]

    def _masked_shares(self, due: Due, place: bytes) -> list[Any]:
        masks = derive.masks(self._seed, place, due.key, due.cards)
        shares = [
            Sealed(
                combine_secret([(mask, G)]),
                combine_secret([(self._secret, card.lock), (mask, due.key)]),
            )
            for card, mask in zip(due.cards, masks, strict=True)
        ]
        statement = statements.masked_shares(self._key, due.key, due.cards, shares)
        return [write_cards(shares), self._prove(statement, place, masks)]

    def _open(self, due: Due, place: bytes) -> list[Any]:
        faces = [self._face(card) for card in due.cards]
        return [faces, self._prove(statements.opening(self._key, due.cards, faces), place)]

    def _claim(self, due: Due, place: bytes) -> bytes:
        [card], faces = due.cards, due.subject[1]
        statement = statements.one_of(self._key, card, faces)
        return self._prove(statement, place, branch=faces.index(self._face(card)))

    def _prove(
        self, statement: linear.Relation, place: bytes, masks: Sequence[int] = (), branch: int = 0
    ) -> bytes:
        return linear.prove(statement, place, self._seed, [self._secret, *masks], branch)

    def _face(self, card: Sealed) -> int:
        return self._faces[unseal(card, self._secret)]


def _main_plays(hand: int) -> Iterator[Move]:
    """Each kind with each order of slots, the shortest first: under 14,000 for seven cards."""
    most = {turn.NOTHING: 0, turn.CONSERVE: 1, turn.DISCARD: 2, turn.PLAY: hand}
    for size in range(hand + 1):
        for slots in permutations(range(hand), size):
            yield from ((kind, *slots) for kind in most if size <= most[kind])

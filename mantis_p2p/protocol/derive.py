"""Every hash that the protocol commits to, and everything that follows from a secret seed."""

from collections.abc import Sequence
from typing import NamedTuple

from mantis_p2p.crypto.elgamal import Sealed, write_cards
from mantis_p2p.crypto.group import Point, draw_scalars
from mantis_p2p.crypto.hashing import Stream, digest
from mantis_p2p.protocol.check_words import WORDS
from mantis_p2p.protocol.codec import encode
from mantis_p2p.rules import Move, State

SEED_SIZE = 32
CHECK_WORDS = 5


class Signer(NamedTuple):
    """One player in one game. What is bound to it is of no use to another, or in another."""

    game: bytes
    key: bytes


class Draw(NamedTuple):
    """What the joint coin decides."""

    members: tuple[int, ...]
    """For each seat, the place in the roster of the member who takes it."""
    first: int
    check_words: tuple[str, ...]


def place(signer: Signer, number: int, previous: bytes) -> bytes:
    """Where a proof stands. The previous hash brings in the whole game so far."""
    return digest("place", *signer, number, previous)


def state_digest(state: State | None) -> bytes:
    return digest("state", encode(state.summary() if state else None))


def seed_commitment(signer: Signer, salt: bytes, seed: bytes) -> bytes:
    return digest("seed commitment", *signer, salt, seed)


def opening_commitment(signer: Signer, salt: bytes, coin: bytes, card_key: bytes) -> bytes:
    return digest("opening commitment", *signer, salt, coin, card_key)


def play_commitment(signer: Signer, asked_at: int, salt: bytes, move: Move) -> bytes:
    """`asked_at` is the number of the first commitment to this pair of plays."""
    return digest("play commitment", *signer, asked_at, salt, encode(move))


def chat_seal(seal: bytes, line: bytes) -> bytes:
    """The seal of a player's chat after one more line. With no lines it is the game id."""
    return digest("chat seal", seal, line)


def seen(head: bytes, seals: Sequence[bytes]) -> bytes:
    """The game and everyone's chat as a speaker had them."""
    return digest("seen", head, *seals)


def draw(game: bytes, coins: Sequence[bytes]) -> Draw:
    joint = digest("joint coin", game, *coins)
    stream = Stream(joint, "seats")
    members = tuple(stream.permutation(len(coins)))
    words = tuple(WORDS[byte] for byte in digest("check words", joint)[:CHECK_WORDS])
    return Draw(members, stream.below(len(coins)), words)


class Start(NamedTuple):
    """The secrets with which a player starts a game."""

    seed_salt: bytes
    opening_salt: bytes
    coin: bytes
    card_secret: int


def start(signer: Signer, seed: bytes) -> Start:
    salts_and_coin = [
        Stream(seed, purpose, *signer).block() for purpose in ("seed salt", "opening salt", "coin")
    ]
    [card_secret] = draw_scalars(Stream(seed, "card key", *signer), 1)
    return Start(salts_and_coin[0], salts_and_coin[1], salts_and_coin[2], card_secret)


def play_salt(signer: Signer, seed: bytes, asked_at: int, move: Move) -> bytes:
    return Stream(seed, "play salt", *signer, asked_at, encode(move)).block()


def order(signer: Signer, seed: bytes, first: int, size: int) -> list[int]:
    """A player's permutation for the shuffle that makes the cards from `first` on.

    Nothing that anyone writes in the log goes in, so the committed seeds alone fix every order.
    """
    return Stream(seed, "order", *signer, first, size).permutation(size)


def masks(seed: bytes, where: bytes, key: Point, cards: Sequence[Sealed]) -> list[int]:
    """One mask for each card, to hide it under `key` in the entry at the place `where`."""
    return draw_scalars(Stream(seed, "masks", where, bytes(key), write_cards(cards)), len(cards))

"""Shuffling 52 cards, beside mentalpoker."""

import os
from collections.abc import Iterator
from statistics import median

from benchmarks import peers
from benchmarks.figures import Effort, Figure, cpu_time
from mantis_p2p.crypto import shuffle
from mantis_p2p.crypto.elgamal import in_the_clear, public_key, read_cards, write_cards
from mantis_p2p.protocol import derive

CARDS = 52


def measure(effort: Effort) -> Iterator[Figure]:
    for players in effort.players:
        ours, theirs = [], []
        for _round in range(2 * effort.rounds):
            ours.append(cpu_time(_shuffle, players))
            theirs.append(peers.mentalpoker(players))
        whole, first_round = (1000 * median(times) for times in zip(*theirs, strict=True))
        work = f"Shuffle {CARDS} cards, {players} players"
        yield Figure(f"{work} / mentalpoker", 1000 * median(ours), whole, "ms", 0.2)
        yield Figure(f"{work} / its first round alone", 1000 * median(ours), first_round, "ms")


def _shuffle(players: int) -> None:
    """As in a game: everyone reads and checks every shuffle, their own too."""
    key = public_key(int.from_bytes(os.urandom(32)))
    deck = [in_the_clear(face) for face in range(CARDS)]
    foldings = [shuffle.Folding() for _checker in range(players)]
    for _shuffler in range(players):
        seed, place = os.urandom(32), os.urandom(32)
        order = derive.order(derive.Signer(place, place), seed, 0, CARDS)
        masks = derive.masks(seed, place, key, deck)
        after = shuffle.shuffled(key, deck, order, masks)
        proof = shuffle.prove(key, deck, after, place, seed, order, masks)
        sent = write_cards(after)
        for folding in foldings:
            after = read_cards(sent, CARDS)
            if not shuffle.holds(key, deck, after, place, proof, folding):
                raise AssertionError("an honest shuffle was refused")
        deck = after

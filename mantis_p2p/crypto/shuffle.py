"""A shuffle of sealed cards, and the proof that it is nothing else.

Bayer and Groth, "Efficient Zero-Knowledge Argument for Correctness of a Shuffle" (Eurocrypt 2012),
with one row (m = 1): the shuffle argument of section 3, built from the multi-exponentiation
argument of section 4 and the single value product argument of section 5.3.

    after[i] = before[order[i]] + (mask[i] · G, mask[i] · key)
    com(values; blind) = blind · H + Σ values[i] · H[i]

The prover commits to position[i] = order[i] + 1, is given x, commits to power[i] = x^position[i],
and is given y and z. With factor[i] = y · position[i] + power[i] − z, it shows that

    Π factor[i] = Π (y · k + x^k − z), k = 1..n            so `order` is a permutation
    Σ power[i] · after[i] = Σ x^k · before[k − 1] + (r · G, r · key)     and the cards follow it

Both parts answer one last challenge, e. With one row, the paper's blinding of the plaintext would
be sent in the clear and hide nothing, so it is left out.
"""

import secrets
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from mantis_p2p.crypto.elgamal import Sealed, remask, write_cards
from mantis_p2p.crypto.group import (
    ORDER,
    POINT_SIZE,
    BadEncoding,
    G,
    Point,
    Term,
    combine,
    combine_secret,
    draw_scalars,
    hash_to_point,
    hash_to_scalar,
    quick_scalar,
    read_points,
    read_scalars,
    total,
    write_points,
    write_scalars,
)
from mantis_p2p.crypto.hashing import Stream, digest


class Commitments(NamedTuple):
    """The points of a proof, in the order in which they are sent, with the paper's names."""

    positions: Point  # c_A of section 3
    powers: Point  # c_B
    factor_nonces: Point  # c_d of section 5.3
    cross_terms: Point  # c_δ
    step_terms: Point  # c_Δ
    power_nonces: Point  # c_A0 of section 4
    lock: Point  # E_0
    body: Point


_POINTS = len(Commitments._fields)


def shuffled(
    key: Point, before: Sequence[Sealed], order: Sequence[int], masks: Sequence[int]
) -> list[Sealed]:
    return [remask(before[at], key, mask) for at, mask in zip(order, masks, strict=True)]


def prove(
    key: Point,
    before: Sequence[Sealed],
    after: Sequence[Sealed],
    place: bytes,
    seed: bytes,
    order: Sequence[int],
    masks: Sequence[int],
) -> bytes:
    """For two cards or more. `place` names the game, the prover and the entry."""
    size = len(before)
    name = _name(key, before, after, place)
    nonces = Stream(seed, "proof nonces", name)
    position_blind, power_blind, mask_nonce = draw_scalars(nonces, 3)
    factor_nonce_blind, cross_blind, step_blind, power_nonce_blind = draw_scalars(nonces, 4)
    factor_nonces = draw_scalars(nonces, size)
    product_nonces = [factor_nonces[0], *draw_scalars(nonces, size - 2), 0]
    power_nonces = draw_scalars(nonces, size)

    positions_sent = _commit_to_positions(order, position_blind)
    x = _challenge("x", name, [positions_sent])
    x_powers = _powers(x, size)
    powers = [x_powers[at] for at in order]
    powers_sent = _commit(powers, power_blind)
    y, z = (_challenge(letter, name, [positions_sent, powers_sent]) for letter in "yz")

    factors = [(y * (at + 1) + x_powers[at] - z) % ORDER for at in order]
    products = list(accumulate(factors, _times))
    cross_terms = [-product_nonces[i] * factor_nonces[i + 1] for i in range(size - 1)]
    step_terms = [
        product_nonces[i + 1]
        - factors[i + 1] * product_nonces[i]
        - products[i] * factor_nonces[i + 1]
        for i in range(size - 1)
    ]
    locks, bodies = zip(*after, strict=True)
    sent = Commitments(
        positions_sent,
        powers_sent,
        _commit(factor_nonces, factor_nonce_blind),
        _commit(cross_terms, cross_blind),
        _commit(step_terms, step_blind),
        _commit(power_nonces, power_nonce_blind),
        combine_secret([(mask_nonce, G), *zip(power_nonces, locks, strict=True)]),
        combine_secret([(mask_nonce, key), *zip(power_nonces, bodies, strict=True)]),
    )
    e = _challenge("e", name, sent)

    def answer(values: Sequence[int], hidden_by: Sequence[int]) -> list[int]:
        return [e * value + nonce for value, nonce in zip(values, hidden_by, strict=True)]

    all_masks = -sum(mask * power for mask, power in zip(masks, powers, strict=True))
    return write_points(sent) + write_scalars(
        answer(
            [y * position_blind + power_blind, step_blind, power_blind, all_masks],
            [factor_nonce_blind, cross_blind, power_nonce_blind, mask_nonce],
        )
        + answer(factors, factor_nonces)
        + answer(powers, power_nonces)
        + answer(products, product_nonces)[1:-1]
    )


class Folding:
    """Gives the lock equation its weight card by card: weight · lock + body is one point.

    What one player's shuffle gives, the next one's takes. A verifier that keeps one `Folding` for
    the pile does that work once. The first player's sound proof passes under every weight, so the
    verdict tells the next player nothing about it.
    """

    def __init__(self) -> None:
        self.weight = _weight()
        self._last: tuple[list[Sealed], list[Point]] = [], []

    def of(self, cards: Sequence[Sealed]) -> list[Point]:
        if (cards := list(cards)) != self._last[0]:
            self._last = cards, [combine([(self.weight, lock)], body) for lock, body in cards]
        return self._last[1]


def holds(
    key: Point,
    before: Sequence[Sealed],
    after: Sequence[Sealed],
    place: bytes,
    proof: bytes,
    folding: Folding | None = None,
) -> bool:
    size, folding = len(before), folding or Folding()
    try:
        sent = Commitments(*read_points(proof[: _POINTS * POINT_SIZE], _POINTS))
        answers = read_scalars(proof[_POINTS * POINT_SIZE :], 3 * size + 2)
    except BadEncoding:
        return False
    factor_blind, step_blind, power_blind, mask = answers[:4]
    factors, powers = answers[4 : 4 + size], answers[4 + size : 4 + 2 * size]

    name = _name(key, before, after, place)
    x = _challenge("x", name, sent[:1])
    y, z = (_challenge(letter, name, sent[:2]) for letter in "yz")
    e = _challenge("e", name, sent)
    x_powers = _powers(x, size)
    # The paper checks the first and the last running product. Here they are not sent but put in.
    whole_product = e
    for position, power in enumerate(x_powers, start=1):
        whole_product = _times(whole_product, y * position + power - z)
    products = [factors[0], *answers[4 + 2 * size :], whole_product]
    steps = [e * products[i + 1] - products[i] * factors[i + 1] for i in range(size - 1)] + [0]

    # Five equations are checked as one sum (Bellare, Garay and Rabin, 1998). All but the last
    # have a weight that the prover cannot know.
    #   factor:  com(factors + e·z; factor_blind) = e·y·positions + e·powers + factor_nonces
    #   step:    com(steps; step_blind) = e·step_terms + cross_terms
    #   power:   com(powers; power_blind) = e·powers + power_nonces
    #   lock:    mask·G + Σ powers[i]·after[i].lock = e·Σ x^k·before[k − 1].lock + lock
    #   body:    mask·key + Σ powers[i]·after[i].body = e·Σ x^k·before[k − 1].body + body
    for_factor, for_step, for_power, for_lock = _weight(), _weight(), _weight(), folding.weight
    blinder, generators = _generators(size)
    terms: list[Term] = [
        (for_factor * factor_blind + for_step * step_blind + for_power * power_blind, blinder),
        (-for_factor * e * y, sent.positions),
        (-(for_factor + for_power) * e, sent.powers),
        (-for_factor, sent.factor_nonces),
        (-for_step * e, sent.step_terms),
        (-for_step, sent.cross_terms),
        (-for_power, sent.power_nonces),
        (for_lock * mask, G),
        (-for_lock, sent.lock),
        (mask, key),
    ]
    for i, (old, new) in enumerate(zip(folding.of(before), folding.of(after), strict=True)):
        committed = for_factor * (factors[i] + e * z) + for_step * steps[i] + for_power * powers[i]
        terms += (committed, generators[i]), (powers[i], new), (-e * x_powers[i], old)
    return combine(terms) == sent.body


def _weight() -> int:
    return quick_scalar(secrets.randbits(128))


def _name(key: Point, before: Sequence[Sealed], after: Sequence[Sealed], place: bytes) -> bytes:
    parts = bytes(key), write_cards(before), write_cards(after)
    return digest("statement", b"shuffle", place, *parts)


def _challenge(letter: str, name: bytes, so_far: Sequence[Point]) -> int:
    return hash_to_scalar(f"challenge {letter}", name, write_points(so_far))


def _times(left: int, right: int) -> int:
    return left * right % ORDER


def _powers(x: int, size: int) -> list[int]:
    """x, x², and so on."""
    return list(accumulate([x] * size, _times))


@lru_cache(maxsize=64)
def _generators(size: int) -> tuple[Point, list[Point]]:
    return hash_to_point("blinder", 0), [hash_to_point("generator", i) for i in range(size)]


def _commit(values: Sequence[int], blind: int) -> Point:
    blinder, generators = _generators(len(values))
    return combine_secret([(blind, blinder), *zip(values, generators, strict=True)])


def _commit_to_positions(order: Sequence[int], blind: int) -> Point:
    """com(order + 1; blind) by additions: the generator at position k is in k running sums."""
    blinder, generators = _generators(len(order))
    last_first = sorted(range(len(order)), key=order.__getitem__, reverse=True)
    running_sums = accumulate(generators[i] for i in last_first)
    return combine_secret([(blind, blinder)], total(running_sums))

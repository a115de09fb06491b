"""One prover and one verifier for "I know secrets that satisfy one of these sets of equations".

A set of equations is proved as in Maurer, "Unifying Zero-Knowledge Proofs of Knowledge" (2009),
of which Schnorr's and Chaum–Pedersen's proofs are cases. The choice among sets is that of Cramer,
Damgård and Schoenmakers, "Proofs of Partial Knowledge" (1994). Fiat–Shamir removes the dialogue.

    announcement = Σ response[secret] · base + challenge[branch] · target     for each equation
    Σ challenge[branch] = hash(statement, announcements)

A proof is, for each branch, its challenge and then its responses.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from mantis_p2p.crypto.group import (
    ORDER,
    BadEncoding,
    Point,
    Term,
    combine,
    combine_secret,
    draw_scalars,
    hash_to_scalar,
    read_scalars,
    write_points,
    write_scalars,
)
from mantis_p2p.crypto.hashing import Stream, digest


class Equation(NamedTuple):
    """target = Σ secrets[index] · base, over the (index, base) of `terms`."""

    target: Point
    terms: tuple[tuple[int, Point], ...]


class Relation(NamedTuple):
    kind: str
    secrets: int
    """How many secrets each branch has."""
    branches: Sequence[Sequence[Equation]]


def prove(
    statement: Relation, place: bytes, seed: bytes, secrets: Sequence[int], branch: int = 0
) -> bytes:
    """`place` names the game, the prover and the entry. `secrets` satisfy branch `branch`."""
    name = _name(statement, place)
    nonces = Stream(seed, "proof nonces", name)
    # Every branch is first simulated, the true one too, so the work done does not depend on it.
    rows = [draw_scalars(nonces, 1 + statement.secrets) for _ in statement.branches]
    if len(rows) == 1:
        rows[0][0] = 0  # with no choice to hide, this saves a multiplication an equation
    shortfall = _challenge(name, statement, rows, combine_secret) - sum(row[0] for row in rows)
    challenge, *responses = rows[branch]
    rows[branch] = [challenge + shortfall] + [
        response - shortfall * secret for response, secret in zip(responses, secrets, strict=True)
    ]
    return write_scalars(scalar for row in rows for scalar in row)


def holds(statement: Relation, place: bytes, proof: bytes) -> bool:
    width = 1 + statement.secrets
    try:
        scalars = read_scalars(proof, width * len(statement.branches))
    except BadEncoding:
        return False
    rows = [scalars[at : at + width] for at in range(0, len(scalars), width)]
    challenge = _challenge(_name(statement, place), statement, rows, combine)
    return sum(row[0] for row in rows) % ORDER == challenge


def _name(statement: Relation, place: bytes) -> bytes:
    """The hash of all that is being proved, and where."""
    branches = [b"".join(map(_spell, equations)) for equations in statement.branches]
    return digest("statement", statement.kind.encode(), place, *branches)


def _spell(equation: Equation) -> bytes:
    terms = [index.to_bytes(2) + bytes(base) for index, base in equation.terms]
    return b"".join([bytes(equation.target), len(terms).to_bytes(2), *terms])


def _challenge(
    name: bytes,
    statement: Relation,
    rows: list[list[int]],
    add_up: Callable[[Iterable[Term]], Point],
) -> int:
    announcements = [
        add_up([(row[0], target)] + [(row[1 + index], base) for index, base in terms])
        for row, equations in zip(rows, statement.branches, strict=True)
        for target, terms in equations
    ]
    return hash_to_scalar("challenge", name, write_points(announcements))

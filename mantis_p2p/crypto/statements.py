"""What is proved about sealed cards. Secret 0 is always the logarithm of the prover's card key."""

from collections.abc import Sequence

from mantis_p2p.crypto.elgamal import Sealed, face_point
from mantis_p2p.crypto.group import G, Point
from mantis_p2p.crypto.linear import Equation, Relation


def possession(key: Point) -> Relation:
    """key = secret · G. Without it, a key could be chosen to cancel the others'."""
    return Relation("key", 1, [[_owns(key)]])


def shares(key: Point, cards: Sequence[Sealed], given: Sequence[Point]) -> Relation:
    """share = secret · lock, for each card."""
    equations = [
        Equation(share, ((0, card.lock),)) for card, share in zip(cards, given, strict=True)
    ]
    return Relation("share", 1, [[_owns(key), *equations]])


def opening(key: Point, cards: Sequence[Sealed], faces: Sequence[int]) -> Relation:
    """body − face = secret · lock, for each card."""
    equations = [_is_face(card, face) for card, face in zip(cards, faces, strict=True)]
    return Relation("open", 1, [[_owns(key), *equations]])


def masked_shares(
    key: Point, reader: Point, cards: Sequence[Sealed], given: Sequence[Sealed]
) -> Relation:
    """share = (mask · G, secret · lock + mask · reader), for each card, each with its own mask."""
    equations = [_owns(key)]
    for mask, (card, share) in enumerate(zip(cards, given, strict=True), start=1):
        equations.append(Equation(share.lock, ((mask, G),)))
        equations.append(Equation(share.body, ((0, card.lock), (mask, reader))))
    return Relation("masked share", 1 + len(cards), [equations])


def one_of(key: Point, card: Sealed, faces: Sequence[int]) -> Relation:
    """body − face = secret · lock, for one of the faces."""
    return Relation("claim", 1, [[_owns(key), _is_face(card, face)] for face in faces])


def _owns(key: Point) -> Equation:
    return Equation(key, ((0, G),))


def _is_face(card: Sealed, face: int) -> Equation:
    return Equation(card.body - face_point(face), ((0, card.lock),))

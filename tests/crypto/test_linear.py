import pytest

from mantis_p2p.crypto import linear, statements
from mantis_p2p.crypto.elgamal import Sealed, in_the_clear, public_key, remask
from mantis_p2p.crypto.group import (
    ORDER,
    G,
    combine,
    hash_to_scalar,
    read_scalars,
    write_points,
    write_scalars,
)
from mantis_p2p.crypto.hashing import digest

SECRET, OTHER, MASK = 0xA11CE, 0xB0B, 0x3A5C
KEY, READER = public_key(SECRET), public_key(0xC1E0)
CARD = remask(in_the_clear(5), KEY, 77)
HERE, SEED = b"here", bytes(32)


def share(secret):
    return combine([(secret, CARD.lock)])


def masked(secret, mask=MASK, reader=READER):
    given = Sealed(public_key(mask), combine([(secret, CARD.lock), (MASK, reader)]))
    return statements.masked_shares(KEY, READER, [CARD], [given])


TRUE = {
    "key": (statements.possession(KEY), [SECRET], 0),
    "share": (statements.shares(KEY, [CARD], [share(SECRET)]), [SECRET], 0),
    "open": (statements.opening(KEY, [CARD], [5]), [SECRET], 0),
    "masked share": (masked(SECRET), [SECRET, MASK], 0),
    "claim of one": (statements.one_of(KEY, CARD, [5]), [SECRET], 0),
    "claim": (statements.one_of(KEY, CARD, [3, 5, 8]), [SECRET], 1),
}
OTHERS_CARD = remask(in_the_clear(5), public_key(OTHER), 77)
FALSE = {
    "another's key": (statements.possession(READER), [SECRET], 0),
    "a wrong share": (statements.shares(KEY, [CARD], [share(OTHER)]), [SECRET], 0),
    "a share by another key": (statements.shares(KEY, [CARD], [share(OTHER)]), [OTHER], 0),
    "a wrong face": (statements.opening(KEY, [CARD], [6]), [SECRET], 0),
    "a face by another key": (statements.opening(KEY, [OTHERS_CARD], [5]), [OTHER], 0),
    "a wrong masked share": (masked(OTHER), [SECRET, MASK], 0),
    "a masked share by another key": (masked(OTHER), [OTHER, MASK], 0),
    "a wrong lock": (masked(SECRET, mask=MASK + 1), [SECRET, MASK], 0),
    "a wrong reader": (masked(SECRET, reader=KEY), [SECRET, MASK], 0),
    "a face outside the set": (statements.one_of(KEY, CARD, [3, 8]), [SECRET], 1),
    "a claim by another key": (statements.one_of(KEY, OTHERS_CARD, [3, 5]), [OTHER], 1),
}


def proved(statement, secrets, branch, place=HERE):
    return linear.prove(statement, place, SEED, secrets, branch)


@pytest.mark.parametrize("case", TRUE)
def test_a_true_statement_holds_in_its_own_place_only(case):
    statement, proof = TRUE[case][0], proved(*TRUE[case])
    assert linear.holds(statement, HERE, proof)
    assert not linear.holds(statement, b"there", proof)
    assert not linear.holds(statement._replace(kind="another kind"), HERE, proof)


@pytest.mark.parametrize("case", FALSE)
def test_a_false_statement_does_not_hold(case):
    assert not linear.holds(FALSE[case][0], HERE, proved(*FALSE[case]))


@pytest.mark.parametrize("case", TRUE)
def test_a_changed_proof_does_not_hold(case):
    statement, proof = TRUE[case][0], proved(*TRUE[case])
    changed = [
        proof[:at] + bytes([proof[at] ^ 1]) + proof[at + 1 :] for at in range(0, len(proof), 8)
    ]
    for wrong in (*changed, proof[:-32], proof + bytes(32), b"", bytes(len(proof))):
        assert not linear.holds(statement, HERE, wrong)


def test_a_claim_over_no_faces_cannot_be_made():
    assert not linear.holds(statements.one_of(KEY, CARD, []), HERE, b"")


def test_a_share_chosen_after_the_challenge_does_not_hold():
    """The forgery that works wherever a challenge leaves the statement out."""
    nonce, announced = 123, public_key(456)
    name = digest("statement", b"share", HERE)
    challenge = hash_to_scalar("challenge", name, write_points([public_key(nonce), announced]))
    response = nonce - challenge * SECRET
    forged = combine([(pow(challenge, -1, ORDER), announced - share(response))])
    statement = statements.shares(KEY, [CARD], [forged])
    assert not linear.holds(statement, HERE, write_scalars([challenge, response]))


def nonce_in(proof):
    challenge, response = read_scalars(proof, 2)
    return (response + challenge * SECRET) % ORDER


def test_no_nonce_serves_two_places_two_statements_or_two_seeds():
    key, share_ = TRUE["key"][0], TRUE["share"][0]
    proofs = [
        proved(key, [SECRET], 0),
        proved(key, [SECRET], 0, b"there"),
        proved(share_, [SECRET], 0),
        proved(statements.shares(KEY, [Sealed(G, G)], [KEY]), [SECRET], 0),
        linear.prove(key, HERE, b"another seed", [SECRET]),
    ]
    assert len(set(map(nonce_in, proofs))) == len(proofs)


def test_one_claim_proved_at_two_places_shares_nothing():
    """A simulated branch that came out the same twice would point to the true one."""
    here, there = (read_scalars(proved(*TRUE["claim"], place), 6) for place in (HERE, b"there"))
    assert len({*here, *there}) == 12

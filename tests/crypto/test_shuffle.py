import pytest
from hypothesis import given
from hypothesis import strategies as st

from mantis_p2p.crypto import shuffle
from mantis_p2p.crypto.elgamal import Sealed, face_point, in_the_clear, public_key, remask, unseal
from mantis_p2p.crypto.group import G, combine, read_points, read_scalars, write_scalars

SECRET = 0xA11CE
KEY = public_key(SECRET)
HERE, SEED = b"here", bytes(32)
BEFORE = [remask(in_the_clear(face), KEY, 100 + face) for face in range(5)]
ORDER, MASKS = [3, 0, 4, 1, 2], [11, 22, 33, 44, 55]
AFTER = shuffle.shuffled(KEY, BEFORE, ORDER, MASKS)
PROOF = shuffle.prove(KEY, BEFORE, AFTER, HERE, SEED, ORDER, MASKS)
POINTS = 8 * 33


def holds(after, order=ORDER):
    proof = shuffle.prove(KEY, BEFORE, after, HERE, SEED, order, MASKS)
    return shuffle.holds(KEY, BEFORE, after, HERE, proof)


def with_scalars_moved(by):
    scalars = read_scalars(PROOF[POINTS:], 17)
    return PROOF[:POINTS] + write_scalars(each + by.get(at, 0) for at, each in enumerate(scalars))


@given(st.integers(2, 9).flatmap(lambda size: st.permutations(range(size))), st.integers(0, 3))
@pytest.mark.slow
def test_every_honest_shuffle_holds_and_keeps_the_faces(order, least_mask):
    faces = [at // 2 for at in range(len(order))]
    before, masks = list(map(in_the_clear, faces)), [least_mask + at for at in order]
    after = shuffle.shuffled(KEY, before, order, masks)
    proof = shuffle.prove(KEY, before, after, HERE, SEED, order, masks)
    assert shuffle.holds(KEY, before, after, HERE, proof)
    assert [unseal(card, SECRET) for card in after] == [face_point(faces[at]) for at in order]


def test_a_duplicated_card_is_refused():
    order = [3, 3, 4, 1, 2]
    assert not holds(shuffle.shuffled(KEY, BEFORE, order, MASKS), order)


def test_an_order_other_than_the_committed_one_is_refused():
    assert not holds(AFTER[::-1])


@pytest.mark.parametrize("half", Sealed._fields)
def test_a_changed_card_is_refused(half):
    changed = AFTER[0]._replace(**{half: getattr(AFTER[0], half) + G})
    assert not holds([changed, *AFTER[1:]])


def test_changes_that_cancel_in_the_sum_are_refused():
    (lock, body), second = AFTER[0], AFTER[1]
    assert not holds([Sealed(lock, body + G), Sealed(second.lock, second.body - G), *AFTER[2:]])
    assert not holds([Sealed(lock + G, body - G), *AFTER[1:]])


@pytest.mark.parametrize("half", Sealed._fields)
def test_a_folding_kept_from_one_shuffle_judges_the_next_like_a_new_one(half):
    honest = shuffle.shuffled(KEY, AFTER, ORDER, MASKS)
    changed = [honest[0]._replace(**{half: getattr(honest[0], half) + G}), *honest[1:]]
    for second, is_sound in ((honest, True), (changed, False)):
        folding = shuffle.Folding()
        assert shuffle.holds(KEY, BEFORE, AFTER, HERE, PROOF, folding)
        proof = shuffle.prove(KEY, AFTER, second, HERE, SEED, ORDER, MASKS)
        assert shuffle.holds(KEY, AFTER, second, HERE, proof, folding) is is_sound


@pytest.mark.parametrize("at", range(17))
def test_each_scalar_of_the_proof_is_checked(at):
    assert not shuffle.holds(KEY, BEFORE, AFTER, HERE, with_scalars_moved({at: 1}))


@pytest.mark.parametrize("at", range(0, POINTS, 33))
def test_each_point_of_the_proof_is_checked(at):
    assert not shuffle.holds(KEY, BEFORE, AFTER, HERE, PROOF[:at] + bytes(G) + PROOF[at + 33 :])


def test_errors_in_two_equations_cannot_cancel_in_the_batch():
    assert not shuffle.holds(KEY, BEFORE, AFTER, HERE, with_scalars_moved({0: 1, 1: -1}))


def test_the_batch_weights_come_from_the_operating_system(monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 1)
    assert shuffle.holds(KEY, BEFORE, AFTER, HERE, with_scalars_moved({0: 1, 1: -1}))


def test_the_last_challenge_covers_the_commitments():
    """Otherwise an announcement could be moved to fit any answer."""
    at = POINTS - 66
    lock, body = read_points(PROOF[at:POINTS], 2)
    moved = with_scalars_moved({3: 1})
    forged = moved[:at] + bytes(lock + G) + bytes(body + KEY) + moved[POINTS:]
    assert not shuffle.holds(KEY, BEFORE, AFTER, HERE, forged)


def test_the_challenges_cover_the_cards():
    """Otherwise two cards could be changed, once their answers are known, so that the sum stays."""
    first, second = read_scalars(PROOF[POINTS:], 17)[9:11]
    forged = [
        AFTER[0]._replace(body=combine([(second, G)], AFTER[0].body)),
        AFTER[1]._replace(body=combine([(-first, G)], AFTER[1].body)),
        *AFTER[2:],
    ]
    assert not shuffle.holds(KEY, BEFORE, forged, HERE, PROOF)


def test_the_challenges_cover_the_cards_that_went_in():
    x = shuffle._challenge("x", shuffle._name(KEY, BEFORE, AFTER, HERE), read_points(PROOF[:33], 1))
    forged = [
        BEFORE[0]._replace(body=combine([(x, G)], BEFORE[0].body)),
        BEFORE[1]._replace(body=BEFORE[1].body - G),
        *BEFORE[2:],
    ]
    assert not shuffle.holds(KEY, forged, AFTER, HERE, PROOF)


def test_the_challenges_cover_the_key():
    after = shuffle.shuffled(KEY, BEFORE, ORDER, [0] * 5)
    proofs = [shuffle.prove(key, BEFORE, after, HERE, SEED, ORDER, [0] * 5) for key in (KEY, G)]
    assert proofs[0][:33] != proofs[1][:33]


def test_a_proof_holds_for_its_own_place_key_and_size_only():
    assert shuffle.holds(KEY, BEFORE, AFTER, HERE, PROOF)
    assert not shuffle.holds(KEY, BEFORE, AFTER, b"there", PROOF)
    assert not shuffle.holds(G, BEFORE, AFTER, HERE, PROOF)
    for wrong in (b"", PROOF[:-32], PROOF + bytes(32), bytes(len(PROOF))):
        assert not shuffle.holds(KEY, BEFORE, AFTER, HERE, wrong)


def test_one_shuffle_proved_at_two_places_shares_nothing():
    there = shuffle.prove(KEY, BEFORE, AFTER, b"there", SEED, ORDER, MASKS)
    starts = [*range(0, POINTS, 33), *range(POINTS, len(PROOF), 32)]
    assert all(PROOF[at : at + 32] != there[at : at + 32] for at in starts)

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from mantis_p2p.crypto.hashing import digest
from mantis_p2p.crypto.keys import Identity, fingerprint, is_signed, is_sound_key

ADA, BRUNO = Identity(b"a" * 32), Identity(b"b" * 32)
FIELD = 2**255 - 19
CURVE_D = -121665 * pow(121666, -1, FIELD) % FIELD
SMALL_ORDER = [
    bytes.fromhex(text)
    for text in (
        "0100000000000000000000000000000000000000000000000000000000000000",
        "ecffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f",
        "0000000000000000000000000000000000000000000000000000000000000000",
        "0000000000000000000000000000000000000000000000000000000000000080",
        "c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a",
        "c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac03fa",
        "26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc05",
        "26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc85",
    )
]


def doubled(y):
    x_squared = (y * y - 1) * pow(CURVE_D * y * y + 1, -1, FIELD)
    return (y * y + x_squared) * pow(2 + x_squared - y * y, -1, FIELD) % FIELD


def test_a_signature_holds_for_one_key_purpose_and_message():
    signature = ADA.sign("entry", b"text")
    assert is_signed(ADA.key, "entry", b"text", signature)
    assert not is_signed(BRUNO.key, "entry", b"text", signature)
    assert not is_signed(ADA.key, "chat", b"text", signature)
    assert not is_signed(ADA.key, "entry", b"test", signature)
    assert not is_signed(ADA.key, "entry", b"text", signature[:-1])


@pytest.mark.parametrize("key", SMALL_ORDER, ids=range(8))
def test_each_key_of_small_order_is_refused(key):
    assert doubled(doubled(doubled(int.from_bytes(key, "little") % 2**255))) == 1
    assert not is_sound_key(key)


def test_the_signature_that_fits_every_message_is_refused_though_the_library_takes_it():
    key, signature = SMALL_ORDER[0], SMALL_ORDER[0] + bytes(32)
    Ed25519PublicKey.from_public_bytes(key).verify(signature, digest("entry", b"anything"))
    assert not is_signed(key, "entry", b"anything", signature)


@pytest.mark.parametrize("key", [(FIELD + 1).to_bytes(32, "little"), ADA.key[:31], ADA.key + b"\0"])
def test_a_key_with_a_second_spelling_or_the_wrong_size_is_refused(key):
    assert not is_sound_key(key)


def test_fingerprints_tell_keys_apart():
    assert fingerprint(ADA.key) != fingerprint(BRUNO.key)
    assert [len(group) for group in fingerprint(ADA.key).split("-")] == [4] * 5

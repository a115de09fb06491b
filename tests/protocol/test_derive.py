"""Each hash is bound to all that it is given, so that it is of no use anywhere else."""

import pytest

from mantis_p2p.crypto.elgamal import in_the_clear
from mantis_p2p.crypto.group import G
from mantis_p2p.protocol import derive

SIGNER = derive.Signer(b"game", b"key")
ARGUMENTS = {
    derive.place: (SIGNER, 7, b"previous"),
    derive.seed_commitment: (SIGNER, b"salt", b"seed"),
    derive.opening_commitment: (SIGNER, b"salt", b"coin", b"card key"),
    derive.play_commitment: (SIGNER, 7, b"salt", (1, 2)),
    derive.play_salt: (SIGNER, b"seed", 7, (1, 2)),
    derive.chat_seal: (b"seal", b"line"),
    derive.start: (SIGNER, b"seed"),
    derive.order: (SIGNER, b"seed", 7, 30),
    derive.masks: (b"seed", b"place", G, [in_the_clear(1)]),
}


def others(value):
    if isinstance(value, derive.Signer):
        return [value._replace(game=b"other"), value._replace(key=b"other")]
    return [[in_the_clear(2)] if isinstance(value, list) else value + value]


@pytest.mark.parametrize("function", ARGUMENTS, ids=lambda function: function.__name__)
def test_every_input_changes_the_result(function):
    given = ARGUMENTS[function]
    for at, value in enumerate(given):
        for other in others(value):
            assert function(*given[:at], other, *given[at + 1 :]) != function(*given)


def test_the_values_that_are_published_give_away_none_of_the_others():
    *salts_and_coin, card_secret = derive.start(SIGNER, b"seed")
    assert len({*salts_and_coin, card_secret.to_bytes(32)}) == 4

"""The inputs of the test vectors. Each function of `LAYERS` becomes the file of its name."""

from dataclasses import fields
from hashlib import sha256
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from mantis_p2p.crypto import elgamal
from mantis_p2p.crypto.group import INFINITY, ORDER, G, combine
from mantis_p2p.crypto.keys import Identity
from mantis_p2p.lobby.presence import Presence
from mantis_p2p.net import tls
from mantis_p2p.protocol import codec, derive
from mantis_p2p.protocol.roster import Member, Roster
from mantis_p2p.rules import View
from tests.rules.playing import random_move
from tests.vectors.answers import answer, plain, tagged
from tests.vectors.open_table import EVERY_EFFECT, OpenTable


def made_up(name):
    return sha256(name.encode()).digest()


def case(what, note="", **given):
    return {"what": what} | ({"note": note} if note else {}) | {"given": plain(given)}


ADA, BRUNO = sorted((Identity(made_up(name)) for name in "ab"), key=lambda each: each.key)
MEMBERS = [
    Member(ADA.key, "Ada", made_up("nonce 0")),
    Member(BRUNO.key, "Brůno", made_up("nonce 1"), is_bot=True, run_by=ADA.key),
]
PACK = EVERY_EFFECT.encoded.decode()
ROSTER = Roster("Kitchen", MEMBERS, EVERY_EFFECT)
SIGNER = {"game": ROSTER.game, "key": ADA.key}
SEED, PLACE = made_up("seed"), made_up("place")
SECRET = int.from_bytes(made_up("x"))
CARD_KEY = elgamal.public_key(SECRET)


def sealed(*faces):
    cards = map(elgamal.in_the_clear, faces)
    return [elgamal.remask(card, CARD_KEY, 1000 + at) for at, card in enumerate(cards)]


def in_hex(cards):
    return [elgamal.write_cards([card]).hex() for card in cards]


def encoding():
    numbers = [0, 127, 128, 255, 256, 65535, 65536, 2**32, -1, -32, -33, -129, -32769, -(2**31) - 1]
    for value in (None, [True, False], numbers, "", "žluť", "x" * 32, b"", bytes(256), [[]] * 16):
        yield case("encode", value=tagged(value))
    for note, data in {
        "a list of 1, true, a text and a byte": "9401c3a161c40161",
        "eight lists deep": "91" * 7 + "90",
        "nine lists deep": "91" * 8 + "90",
        "a padded number": "cc01",
        "a signed form of a positive number": "d10100",
        "a padded length": "d90161",
        "a key given twice": "82a16101a16102",
        "a key that is no text": "810101",
        "a float": "cb3ff0000000000000",
        "an extension": "d40100",
        "text that is not UTF-8": "a1ff",
        "a byte too many": "0101",
        "an item too few": "9201",
        "nothing": "",
    }.items():
        yield case("decode", note, data=data)


def hashing():
    for parts in ([], [b""], [b"ab", b"c"], [b"a", b"bc"], [2, 0], [2**40, b"\xff"]):
        yield case("hash_of", label="face", parts=tagged(parts))
    for draws in (
        [["block"], ["block"], ["scalar"]],
        [["below", bound] for bound in (2, 3, 4, 5, 5, 5, 129, 1000)],
        [["permutation", size] for size in (0, 1, 2, 3, 52)],
    ):
        yield case("stream", secret=SEED, label="order", parts=tagged([b"a", 7]), draws=draws)


def signatures():
    signed = {"label": "entry", "message": b"a body"}
    yield case("sign", private_key=ADA.secret, **signed)
    signature = ADA.sign(*signed.values())
    order = 2**252 + 27742317777372353535851937790883648493
    padded = (int.from_bytes(signature[32:], "little") + order).to_bytes(32, "little")
    neutral = (1).to_bytes(32, "little")
    for note, changes in {
        "as it was made": {},
        "another label": {"label": "chat"},
        "another key": {"key": BRUNO.key},
        "S + L": {"signature": signature[:32] + padded},
        "a key of small order": {"key": neutral, "signature": neutral + bytes(32)},
    }.items():
        given = {"key": ADA.key, **signed, "signature": signature} | changes
        yield case("signature_holds", note, **given)
    prime = 2**255 - 19
    eight = 0x7A03AC9277FDC74EC6CC392CFA53202A0F67100D760B3CBA4FD84D3D706A17C7
    yield case("key_is_sound", key=ADA.key)
    for y in (0, 2**255, 1, prime - 1, eight, prime - eight, prime + 3):
        yield case("key_is_sound", key=y.to_bytes(32, "little"))


def group():
    for label, how_many in (("face", 6), ("blinder", 1), ("generator", 3)):
        for index in range(how_many):
            yield case("hash_to_point", label=label, index=index)
    yield case("hash_to_scalar", label="challenge", parts=tagged([b"a", b"b"]))
    for note, point in {
        "the generator": G,
        "infinity": INFINITY,
        "no point has this x": b"\x02" + (5).to_bytes(32),
        "an x that is not reduced": b"\x02" + (2**256 - 2**32 - 976).to_bytes(32),
        "another tag": b"\x04" + bytes(G)[1:],
        "too short": bytes(G)[:-1],
    }.items():
        yield case("negate_point", note, point=point)


def records():
    members = tagged([member.to_wire() for member in reversed(MEMBERS)])
    yield case(
        "make_roster", "the members are unsorted", table="Kitchen", members=members, pack=PACK
    )
    to_sign = [
        ["entry", 0, ROSTER.game, derive.state_digest(None), "agree", [], []],
        ["chat", 0, 1, False, "Dobrý večer."],
        ["quit"],
    ]
    yield case(
        "make_records", roster=ROSTER.encoded, private_key=ADA.secret, to_sign=tagged(to_sign)
    )


def derivations():
    yield case("start", **SIGNER, seed=SEED)
    for toss, players in enumerate((2, 2, 3, 3, 3)):
        coins = [made_up(f"coin {toss} {member}") for member in range(players)]
        yield case("draw", game=ROSTER.game, coins=coins)
    for move in ([0], [1, 6, 0, 2]):
        yield case("play_commitment", **SIGNER, seed=SEED, asked_at=300, move=move)
    for first, size in ((3, 3), (200, 60)):
        yield case("order", **SIGNER, seed=SEED, first=first, size=size)
    yield case("place_of", **SIGNER, number=7, previous=made_up("previous"))
    yield case("masks_of", seed=SEED, place=PLACE, card_key=CARD_KEY, cards=in_hex(sealed(2, 3)))
    yield case("chat_seal", seal=ROSTER.game, name=made_up("line"))


def pack():
    yield case("read_pack", pack=PACK)
    for note, (old, new) in {
        "white space": ('"format":1', '"format": 1'),
        "a default that is spelled out": ('{"name":"Start"', '{"count":1,"name":"Start"'),
        "a deck out of order": ('"Boxer"', '"Zed"'),
        "a word that is no tag": ('"needs":"gun"', '"needs":"bow"'),
    }.items():
        assert old in PACK
        yield case("read_pack", note, pack=PACK.replace(old, new))


def proofs():
    cards, reader, masks = sealed(5, 9), elgamal.public_key(7), [11, 12]
    shares = [combine([(SECRET, card.lock)]) for card in cards]
    masked = [
        elgamal.remask(elgamal.Sealed(INFINITY, share), reader, mask)
        for share, mask in zip(shares, masks, strict=True)
    ]
    for kind, rest in {
        "key": {},
        "share": {"cards": in_hex(cards), "shares": shares},
        "open": {"cards": in_hex(cards), "faces": [5, 9]},
        "masked share": {"cards": in_hex(cards), "shares": in_hex(masked), "reader": reader},
        "claim": {"cards": in_hex(cards[:1]), "faces": [3, 5, 8]},
    }.items():
        statement = {"kind": kind, "card_key": CARD_KEY, **rest}
        secrets = [each.to_bytes(32) for each in [SECRET, *(masks if "reader" in rest else ())]]
        proving = {"seed": SEED, "secrets": secrets, "branch": int(kind == "claim")}
        yield (proved := case("prove", statement=statement, place=PLACE, **proving))
        true = {"statement": statement, "place": PLACE, "proof": answer(proved)}
        yield case("proof_holds", **true)
        yield case("proof_holds", "at another place", **true | {"place": SEED})
    false = statement | {"faces": [3, 4, 8]}
    proof = answer(case("prove", statement=false, place=PLACE, **proving))
    yield case("proof_holds", "a false claim", statement=false, place=PLACE, proof=proof)
    unreduced = ORDER.to_bytes(32).hex() + true["proof"][64:]
    yield case("proof_holds", "a scalar that is not reduced", **true | {"proof": unreduced})

    for before, order in (
        (list(map(elgamal.in_the_clear, (0, 1))), [1, 0]),
        (sealed(2, 2, 3, 4, 5), [3, 0, 4, 2, 1]),
    ):
        given = {"card_key": CARD_KEY, "before": in_hex(before), "place": PLACE}
        yield (proved := case("prove_shuffle", **given, seed=SEED, order=order))
        yield case("shuffle_holds", **given, **answer(proved))
    yield case("shuffle_holds", "at another place", **given | {"place": SEED}, **answer(proved))
    doubled = answer(case("prove_shuffle", **given, seed=SEED, order=[3, 0, 4, 2, 2]))
    yield case("shuffle_holds", "one card twice", **given, **doubled)


def game():
    for players, seed in ((2, 0), (3, 0)):
        yield case("play_game", pack=PACK, players=players, first=1, **_random_game(players, seed))


def _random_game(players, seed):
    rng, orders, moves = Random(seed), [], []

    def order(need):
        orders.append(rng.sample(range(len(need.cards)), len(need.cards)))
        return orders[-1]

    def move(table):
        views = [View(table.state, seat, table.faces) for seat in table.state.need.seats]
        moves.append([random_move(view, rng, liked=("play", "card")) for view in views])
        return moves[-1]

    table = OpenTable(EVERY_EFFECT, players, 1, order, move)
    while table.call:
        table.answer()
    return {"orders": orders, "moves": moves}


def links():
    for text in (" Kitchen ", "Straße 4–2", "ＡＢ-c\u030c", "Long " * 13):
        yield case("fold", text=text)
    table = {"table": "Kitchen", "seats": 3, "locked": True, "stage": "gathering"}
    yield case("advertise", key=ADA.key, **table, players=["Ada", "Brůno"])

    with TemporaryDirectory() as scratch:
        certificate = tls.listening(Path(scratch, "link.pem")).certificate
    ends = {
        name: {
            "private_key": identity.secret,
            "nonce": made_up(f"{name} nonce"),
            "waited": waited,
            "scalar": b"\0" + made_up(f"{name} scalar")[1:],
        }
        for name, identity, waited in (("dialler", BRUNO, 0), ("listener", ADA, 12))
    }
    yield case("pass_the_door", certificate=certificate, table="Kitchen", code="Blue-42", **ends)

    for note, message in {
        "hello": ["hello", 1, 1, ADA.key, SEED, "Kitchen", False, 3600],
        "proof": ["proof", bytes(64), True],
        "guess": ["guess", b"A" + SEED],
        "tally": ["tally", SEED],
        "presences": ["presences", [[b"body", b"signature"]]],
        "beat": ["beat", False, b""],
        "pack": ["pack", b"{}"],
        "roster": ["roster", b"\x90"],
        "game": ["game", b"\x90"],
        "an unknown name": ["cheer", b""],
        "a field too many": ["beat", False, b"", 0],
        "a number for a boolean": ["beat", 0, b""],
    }.items():
        yield case("read_message", note, data=codec.encode(message))

    mine = Presence(
        members=tuple(member.to_wire() for member in MEMBERS),
        stamp=1_000_001,
        table="Kitchen",
        ticket=1,
        arrived=1_000_000,
        seats=3,
        pack=EVERY_EFFECT.digest,
        custom=True,
        release="1.0.0",
        links=(Identity(SEED).key,),
        addresses=("192.0.2.7", "2001:db8::7"),
        port=20417,
    )
    presence = {field.name: tagged(getattr(mine, field.name)) for field in fields(mine)}
    yield case("sign_presence", private_key=ADA.secret, presence=presence)

    for parties in (
        [_party("A", 0), _party("B", 2), _party("C", 1)],
        [_party("A", 1), _party("B", 2, seats=3), _party("C", 3, seats=2), _party("D", 4)],
        [_party("A", 1), _party("B", 2, bots=1)],
        [_party("A", 1, seats=2), _party("B", 2, bots=1), _party("C", 3)],
        [_party("A", 1, seats=3), _party("B", 2, pack=b"b"), _party("C", 3, pack=b"c")],
    ):
        yield case("plan", parties=parties)


def _party(name, ticket, seats=0, bots=0, pack=None):
    keys = [Identity(made_up(f"{name} {at}")).key for at in range(1 + bots)]
    members = [[key, name, SEED, at > 0, keys[0] if at else b""] for at, key in enumerate(keys)]
    offer = {"pack": tagged(sha256(pack or b"built in").digest()), "custom": pack is not None}
    return {"members": tagged(members), "ticket": ticket, "arrived": 0, "seats": seats, **offer}


LAYERS = (encoding, hashing, signatures, group, records, derivations, pack, proofs, game, links)

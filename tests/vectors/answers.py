"""What this program makes of each case's `given`. A case's `what` names one of these functions."""

import asyncio
from dataclasses import fields, replace
from functools import partial
from unittest.mock import patch

import spake2

from mantis_p2p import names
from mantis_p2p.crypto import elgamal, group, keys, linear, shuffle, statements
from mantis_p2p.crypto.hashing import Stream, digest
from mantis_p2p.lobby.plan import plan_seats
from mantis_p2p.lobby.presence import Presence, Stage
from mantis_p2p.net import wire
from mantis_p2p.net.advert import SERVICE, Advert
from mantis_p2p.net.handshake import Handshake, TableState
from mantis_p2p.protocol import codec, derive, logfile, records, status
from mantis_p2p.protocol.catch_up import CatchUp
from mantis_p2p.protocol.ledger import Ledger
from mantis_p2p.protocol.peer import Peer
from mantis_p2p.protocol.roster import Member, Roster
from mantis_p2p.protocol.versions import VERSIONS
from mantis_p2p.rules import PackError, decode_pack
from mantis_p2p.session.session import Action
from tests.lobby.test_lobby import at_the_table
from tests.session.test_session import Laptops
from tests.vectors.open_table import OpenTable

unhex = bytes.fromhex
PILES = (
    "roles", "start", "dusk", "night", "small hours", "end",
    "characters", "events", "actions", "special", "allies",
)  # fmt: skip


def answer(case):
    return plain(globals()[case["what"]](**case["given"]))


def plain(value):
    """As JSON has it, with bytes and points in hex."""
    if isinstance(value, bytes | group.Point):
        return bytes(value).hex()
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | range):
        return [plain(item) for item in value]
    return value


def tagged(value):
    """A MessagePack value as JSON, in which bytes and text stay apart."""
    if isinstance(value, list | tuple):
        return [tagged(item) for item in value]
    return {"bin": value.hex()} if isinstance(value, bytes) else value


def untagged(value):
    if isinstance(value, list):
        return [untagged(item) for item in value]
    return unhex(value["bin"]) if isinstance(value, dict) else value


def _unless_refused(read, *arguments):
    try:
        return read(*arguments)
    except (codec.Malformed, group.BadEncoding, PackError):
        return "malformed"


def _point(text):
    return group.read_point(unhex(text))


def _cards(texts):
    return elgamal.read_cards(unhex("".join(texts)), len(texts))


def _scalars(numbers):
    return [group.write_scalars([number]) for number in numbers]


# Building blocks


def encode(value):
    return codec.encode(untagged(value))


def decode(data):
    return _unless_refused(lambda: {"value": tagged(codec.decode(unhex(data)))})


def hash_of(label, parts):
    return digest(label, *untagged(parts))


def stream(secret, label, parts, draws):
    source = Stream(unhex(secret), label, *untagged(parts))
    ways = {
        "block": source.block,
        "scalar": lambda: group.write_scalars(group.draw_scalars(source, 1)),
        "below": source.below,
        "permutation": source.permutation,
    }
    return [ways[name](*arguments) for name, *arguments in draws]


def sign(private_key, label, message):
    identity = keys.Identity(unhex(private_key))
    signature = identity.sign(label, unhex(message))
    fingerprint = keys.fingerprint(identity.key)
    return {"key": identity.key, "fingerprint": fingerprint, "signature": signature}


def signature_holds(key, label, message, signature):
    return keys.is_signed(unhex(key), label, unhex(message), unhex(signature))


def key_is_sound(key):
    return keys.is_sound_key(unhex(key))


def hash_to_point(label, index):
    return group.hash_to_point(label, index)


def hash_to_scalar(label, parts):
    return group.write_scalars([group.hash_to_scalar(label, *untagged(parts))])


def negate_point(point):
    return _unless_refused(lambda: -_point(point))


# Records


def make_roster(table, members, pack, protocol=1):
    listed = map(Member.from_wire, untagged(members))
    roster = Roster(table, listed, decode_pack(pack.encode()), VERSIONS[protocol])
    return {"roster": roster.encoded, "game": roster.game}


def roster_takes(pack, protocol):
    members = [Member(keys.Identity(bytes([n]) * 32).key, "-", bytes(32)) for n in (1, 2)]
    read = decode_pack(pack.encode())
    return _unless_refused(lambda: bool(Roster("", members, read, VERSIONS[protocol])))


def make_records(roster, private_key, to_sign):
    """One player's records, and the log and the status of a peer that has taken them."""
    ledger = Ledger(Roster.decode(unhex(roster)))
    made = []
    for purpose, *rest in untagged(to_sign):
        data = records.sign(keys.Identity(unhex(private_key)), ledger.roster, purpose, *rest)
        record = records.read(data, ledger.roster)
        ledger.add(record)
        made.append({"record": data, "name": record.name})
    log = bytes(ledger.log.writer.data)
    assert logfile.split(log).records[1:] == [each["record"] for each in made]
    return {"records": made, "log": log, "status": status.write(ledger)}


def sign_record(roster, private_key, record):
    identity, roster = keys.Identity(unhex(private_key)), Roster.decode(unhex(roster))
    data = records.sign(identity, roster, *untagged(record))
    return {"record": data, "name": records.read(data, roster).name}


# Catching up and backing out


def _holding(roster, held):
    peer = Peer(Roster.decode(unhex(roster)))
    for data in held:
        peer.receive(unhex(data), 0)
    peer.drain()
    return peer


def answer_status(roster, held, status):
    """Each game message that is sent: a place in `held`, or else its bytes."""
    peer = _holding(roster, held)
    peer.receive(unhex(status), 0, "link")
    sent = [send.data.hex() for send in peer.drain()]
    return [held.index(data) if data in held else data for data in sent]


def has_caught_up(**given):
    """Whether a restarted peer with this save may sign, once the other player has said this."""
    ledger, catch_up = Ledger(Roster.decode(unhex(given["roster"]))), CatchUp()
    for data in given["held"]:
        ledger.add(records.read(unhex(data), ledger.roster))
    catch_up.links = {"link"}
    catch_up.hear("link", status.read(unhex(given["status"]), ledger))
    return catch_up.is_done(status.of(ledger))


def backs_out(players, entries, other, seconds):
    laptops = Laptops(players)
    _ours, *theirs = laptops.begin(entries)
    if other == "out of reach":
        laptops.links = []
    elif other == "gathering afresh":
        theirs[0].lobby.start_afresh()
    return Action.BACK_OUT in laptops.step(0) + laptops.step(seconds)


def table_version(seats, releases_in_queue):
    queue = [at_the_table(n, release) for n, release in enumerate(releases_in_queue, 1)]
    return plan_seats(replace(presence, seats=seats) for presence in queue).version.number


# Derivations


def start(game, key, seed):
    signer = derive.Signer(unhex(game), unhex(key))
    made = derive.start(signer, unhex(seed))
    card_key = bytes(elgamal.public_key(made.card_secret))
    return {
        "seed_salt": made.seed_salt,
        "opening_salt": made.opening_salt,
        "coin": made.coin,
        "x": group.write_scalars([made.card_secret]),
        "card_key": card_key,
        "to_seed": derive.seed_commitment(signer, made.seed_salt, unhex(seed)),
        "to_opening": derive.opening_commitment(signer, made.opening_salt, made.coin, card_key),
    }


def draw(game, coins):
    seating, first, words = derive.draw(unhex(game), list(map(unhex, coins)))
    return {"seating": seating, "first": first, "check_words": words}


def play_commitment(game, key, seed, asked_at, move):
    signer = derive.Signer(unhex(game), unhex(key))
    salt = derive.play_salt(signer, unhex(seed), asked_at, move)
    return {"salt": salt, "commitment": derive.play_commitment(signer, asked_at, salt, move)}


def order(game, key, seed, first, size):
    return derive.order(derive.Signer(unhex(game), unhex(key)), unhex(seed), first, size)


def place_of(game, key, number, previous):
    return derive.place(derive.Signer(unhex(game), unhex(key)), number, unhex(previous))


def masks_of(seed, place, card_key, cards):
    return _scalars(derive.masks(unhex(seed), unhex(place), _point(card_key), _cards(cards)))


def chat_seal(seal, name):
    return derive.chat_seal(unhex(seal), unhex(name))


def seen(head, seals):
    return derive.seen(unhex(head), list(map(unhex, seals)))


# The pack and the game


def read_pack(pack):
    def describe(read):
        return {
            "digest": read.digest,
            "faces": [card.name for card in read.cards],
            "piles": {str(n): {name: read.pile(name, n) for name in PILES} for n in (2, 3)},
            "outcomes": read.outcomes,
            "event_outcomes": {card.name: card.outcomes for card in read.deck("events")},
        }

    return _unless_refused(lambda: describe(decode_pack(pack.encode())))


def play_game(pack, players, first, orders, moves):
    orders, moves, calls = iter(orders), iter(moves), []
    chance = (lambda need: next(orders)), (lambda table: next(moves))
    table = OpenTable(decode_pack(pack.encode()), players, first, *chance)
    while True:
        summary = codec.decode(codec.encode(table.state.summary()))
        calls.append([table.call, summary, derive.state_digest(table.state)])
        if table.call is None:
            return calls
        table.answer()


# Proofs


def _statement(kind, card_key, cards=(), faces=(), shares=(), reader=None):
    key, cards = _point(card_key), _cards(cards)
    return {
        "key": lambda: statements.possession(key),
        "share": lambda: statements.shares(key, cards, list(map(_point, shares))),
        "open": lambda: statements.opening(key, cards, faces),
        "masked share": lambda: statements.masked_shares(
            key, _point(reader), cards, _cards(shares)
        ),
        "claim": lambda: statements.one_of(key, cards[0], faces),
    }[kind]()


def prove(statement, place, seed, secrets, branch):
    numbers = [int(secret, 16) for secret in secrets]
    return linear.prove(_statement(**statement), unhex(place), unhex(seed), numbers, branch)


def proof_holds(statement, place, proof):
    return linear.holds(_statement(**statement), unhex(place), unhex(proof))


def prove_shuffle(card_key, before, place, seed, order):
    key, before, place, seed = _point(card_key), _cards(before), unhex(place), unhex(seed)
    masks = derive.masks(seed, place, key, before)
    after = shuffle.shuffled(key, before, order, masks)
    proof = shuffle.prove(key, before, after, place, seed, order, masks)
    return {"after": [elgamal.write_cards([card]) for card in after], "proof": proof}


def shuffle_holds(card_key, before, after, place, proof):
    cards = _cards(before), _cards(after)
    return shuffle.holds(_point(card_key), *cards, unhex(place), unhex(proof))


# Links


def fold(text):
    sent, code = names.table_name(text), names.code_bytes(text).decode()
    return {"folded": names.folded(text), "as_table": sent, "as_code": code}


def advertise(key, table, seats, locked, stage, players):
    advert = Advert(unhex(key), table, seats, locked, Stage(stage), tuple(players))
    assert Advert.read(advert.properties()) == advert
    return {"instance": f"{advert.label}.{SERVICE}", "txt": advert.properties()}


class _End:
    """One end of a link in memory."""

    host = "memory"

    def __init__(self, certificate):
        self.certificate = certificate
        self.sent = []
        self.inbox = asyncio.Queue()

    def send(self, message):
        self.sent.append(wire.encode(message))
        self.other.inbox.put_nowait(self.sent[-1])

    async def read(self, limit):
        return wire.decode(await self.inbox.get())


def pass_the_door(certificate, table, code, dialler, listener):
    """What each end sends, without the lengths."""
    certificate = unhex(certificate)
    ours, theirs = _End(certificate), _End(certificate)
    ours.other, theirs.other = theirs, ours

    def greet(link, end):
        standing = partial(TableState, table, end["waited"], frozenset())
        handshake = Handshake(
            keys.Identity(unhex(end["private_key"])), certificate, standing, code, True
        )
        return handshake.greet(link, dialled=end is dialler, expected=None)

    def with_scalar(side, end):
        return partial(side, entropy_f=int(end["scalar"], 16).to_bytes)

    async def both():
        await asyncio.gather(greet(ours, dialler), greet(theirs, listener))

    with (
        patch("os.urandom", side_effect=[unhex(dialler["nonce"]), unhex(listener["nonce"])]),
        patch("spake2.SPAKE2_A", with_scalar(spake2.SPAKE2_A, dialler)),
        patch("spake2.SPAKE2_B", with_scalar(spake2.SPAKE2_B, listener)),
    ):
        asyncio.run(both())
    return {"dialler": ours.sent, "listener": theirs.sent}


def read_message(data):
    """The fields by their names."""

    def named(message):
        assert wire.encode(message) == unhex(data)
        return {field.name: tagged(getattr(message, field.name)) for field in fields(message)}

    return _unless_refused(lambda: named(wire.decode(unhex(data))))


def _presence(members, **rest):
    values = {name: untagged(value) for name, value in rest.items()}
    return Presence(tuple(map(Member.from_wire, untagged(members))), **values)


def sign_presence(private_key, presence):
    signed = _presence(**presence).signed(keys.Identity(unhex(private_key)))
    assert Presence.read(signed).stamp == presence["stamp"]
    return dict(zip(("body", "signature"), signed, strict=True))


def plan(parties):
    made = plan_seats(_presence(stamp=0, table="", **party) for party in parties)
    return {
        "size": made.seats,
        "seated": [party.name for party in made.seated],
        "refused": [party.name for party, _clash, _earlier in made.clashes],
        "bringer": made.bringer.name,
    }

"""Audit a game's log without trusting mantis-p2p: python audit_by_hand.py LOG

Written from protocol.md alone; § marks its sections. It reads complete games of both protocols,
and needs only msgpack and cryptography.
"""

import functools
import hashlib
import itertools
import json
import sys
import zlib
from collections import namedtuple

import msgpack
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric import ec, ed25519
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

NOT_CHECKED = """Not checked, and left to `mantis verify`:
  the proofs, and the shares that deal and pass cards
  the rules: whose turn it was, legal moves, the state digests, the pack's own rules, who won
  that the shuffles after the set-up are the seeds' own, beyond the cards opened from them
Players who all sign can get any of these past this script, and in protocol 1 the last seat alone
can get the last one past it. Anyone can make up a whole game with new keys, so compare the
fingerprints above with those that you saw at the table."""

CURVE, P = ec.SECP256K1(), 2**256 - 2**32 - 977
ED, T = 2**255 - 19, 0x7A03AC9277FDC74EC6CC392CFA53202A0F67100D760B3CBA4FD84D3D706A17C7
# Each kind's subject and content (§4, §6), in the letters of shape().
KINDS = {
    "agree": "/", "commit": "/bb", "opening": "/bbbb", "seed": "/bbib", "move": "s/n",
    "choice": "s/b", "reveal": "s/bn", "shuffle": "siinn/bb", "show": "in/bb", "pass": "in/bb",
    "share": "n/bb", "open": "n/nb", "claim": "nn/b", "declare": "nn/nb", "close": "/",
}  # fmt: skip
FIRST_LINES = {b"mantis log 1\n": 1, b"mantis log 2\n": 2}
RECORDS = {  # §3, for each protocol
    1: {"entry": "ibiibbsll", "chat": "ibiiits"},
    2: {"entry": "ibiibbslli", "chat": "ibiiitslb"},
}
Entry = namedtuple("Entry", "author number previous state kind subject content")


def need(condition, otherwise):
    if not condition:
        sys.exit(f"FAILED: {otherwise}")


def shape(values):
    """A letter for each value: int, bytes, str, truth, a list of numbers, or another list."""
    letters = {int: "i", bytes: "b", str: "s", bool: "t", list: "l"}
    numbers = [type(v) is list and all(type(i) is int for i in v) for v in values]
    return "".join("n" if n else letters[type(v)] for v, n in zip(values, numbers, strict=True))


def decode(data, *shapes):
    value = msgpack.unpackb(data)
    sound = type(value) is list and msgpack.packb(value) == data
    need(sound and shape(value).replace("n", "l") in shapes, "a record is malformed")
    return value


def H(*parts):  # §1
    parts = [p.encode() if type(p) is str else p for p in ("mantis-p2p/1", *parts)]
    parts = [p.to_bytes(8) if type(p) is int else p for p in parts]
    return hashlib.sha256(b"".join(len(p).to_bytes(4) + p for p in parts)).digest()


def stream(secret, *label):
    k = HKDF(SHA256(), 32, None, H(*label)).derive(secret)
    return (int.from_bytes(hashlib.sha256(k + i.to_bytes(4)).digest()) for i in itertools.count())


def permutation(blocks, n):
    items = list(range(n))
    for i in range(n - 1, 0, -1):
        j = next(top for block in blocks if (top := block >> 256 - i.bit_length()) <= i)
        items[i], items[j] = items[j], items[i]
    return items


def point(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(CURVE, data).public_numbers()


def add(a, b):
    slope = (b.y - a.y) * pow(b.x - a.x, -1, P)
    x = (slope**2 - a.x - b.x) % P
    return ec.EllipticCurvePublicNumbers(x, (slope * (a.x - x) - a.y) % P, CURVE)


def face_point(face):
    for attempt in itertools.count():
        x = H("face", face, attempt)
        if pow(int.from_bytes(x) ** 3 + 7, P // 2, P) == 1:  # some y goes with this x
            return b"\2" + x


def frames(log):  # §8
    need(len(log) <= 2**26 and log[:13] in FIRST_LINES, "this is no log of version 1 or 2")
    at, crc = 13, zlib.crc32(log[:13])
    while at < len(log):
        size, crc = int.from_bytes(log[at : at + 4]), zlib.crc32(log[at : at + 4], crc)
        need(at + 8 + size <= len(log), "the file is cut short")
        need(size <= 2**20 and crc.to_bytes(4) == log[at + 4 : at + 8], f"damage by byte {at}")
        yield log[at + 8 : at + 8 + size]
        at, crc = at + 8 + size, zlib.crc32(log[at + 4 : at + 8 + size], crc)


def read_chain(records, protocol, game, keys):  # §3
    entries, head, seals, sealed, last = [], game, [[game] for _ in keys], set(), ()
    for record in records:
        at = f"entry {len(entries)}"
        purpose, body, signature = decode(record, "sbb")
        need(purpose in ("entry", "chat"), f"the game was stopped at {at}")
        fields = decode(body, RECORDS[protocol][purpose])
        author, name = fields[2], H(purpose, body)
        need(fields[:2] == [protocol, game] and 0 <= author < len(keys), f"{at} is of another game")
        try:
            ed25519.Ed25519PublicKey.from_public_bytes(keys[author]).verify(signature, name)
        except InvalidSignature:
            need(False, f"a signature is false at {at}")
        said, closes = len(seals[author]) - 1, purpose == "entry" and fields[6] == "close"
        need(author not in sealed or closes, f"member {author} goes on after their seed")
        if purpose == "chat":
            number, after, late, text, *place = fields[3:]
            need(number == said < 2000 and not late and len(text) <= 500, f"bad chat at {at}")
            if place:  # §8: a closed game's chat has one order
                heard, seen = place
                held = [each[n] for each, n in zip(seals, heard, strict=True) if 0 <= n < len(each)]
                key = (after, sum(heard), author)
                in_place = after == len(entries) and key > last and heard[author] == number
                need(in_place and seen == H("seen", head, *held), f"chat is out of place at {at}")
                last = key
            seals[author].append(H("chat seal", seals[author][-1], name))
            continue
        e = Entry(*fields[2:9])
        need((e.number, e.previous) == (len(entries), head), f"the chain breaks at {at}")
        need(KINDS.get(e.kind) == f"{shape(e.subject)}/{shape(e.content)}", f"{at} is malformed")
        need(fields[9:] in ([], [said]), f"the chat is not what {at} counts")
        if e.kind == "seed":
            need(e.content[2:] == [said, seals[author][-1]], f"the chat is not what {at} seals")
            sealed.add(author)
        entries.append(e)
        head = name
    closed = sum(e.kind == "close" for e in entries) == len(keys) * (protocol - 1)
    need(len(sealed) == len(keys) and closed, "the game is not complete: `mantis verify` says why")
    return entries, head


def check_commitments(entries, game, keys):  # §4. Gives the seating, and the seeds by member.
    n, start = len(keys), ("agree", "commit", "opening")
    found = [(e.number, e.kind, e.author, e.state) for e in entries if e.kind in start]
    due = [(i, start[i // n], i % n, H("state", b"\xc0")) for i in range(3 * n)]
    need(found == due, "the game does not start with agree, commit and opening")
    made = [c for e in entries if e.kind in ("commit", "choice") for c in e.content]
    need(len(set(made)) == len(made), "a commitment is used twice")
    coins = [e.content[1] for e in entries[2 * n : 3 * n]]
    seating = permutation(stream(H("joint coin", game, *coins), "seats"), n)
    due = [("seed", member, entries[-1].state) for member in seating]
    need([(e.kind, e.author, e.state) for e in entries[-n:]] == due, "the seeds are out of step")
    seeds = {e.author: e.content[1] for e in entries[-n:]}
    need(all(len(x) == 32 for x in [*coins, *seeds.values()]), "a coin or seed is not 32 bytes")
    for e in entries[-n:]:
        key, opening = keys[e.author], entries[2 * n + e.author].content[:3]
        to_seed, to_opening = entries[n + e.author].content
        need(to_opening == H("opening commitment", game, key, *opening), "an opening is false")
        need(to_seed == H("seed commitment", game, key, *e.content[:2]), "a seed is false")
    plays = [e for e in entries if e.kind in ("choice", "reveal")]
    for at in range(0, len(plays), 4):
        a, b, c, d = four = plays[at : at + 4]
        due = [
            ("choice", a.author),
            ("choice", b.author),
            ("reveal", a.author),
            ("reveal", b.author),
        ]
        need([(e.kind, e.author) for e in four] == due, f"the play at {a.number} is out of step")
        for choice, reveal in ((a, c), (b, d)):
            salt, move = reveal.content
            opened = H(
                "play commitment", game, keys[choice.author], a.number, salt, msgpack.packb(move)
            )
            need([opened] == choice.content, f"entry {reveal.number} is not the play chosen")
    return seating, seeds


def check_closing(chain, seating, game, keys, seeds):  # §4: what else protocol 2 asks for
    due = [("close", member, chain[-len(keys) - 1].state) for member in seating]
    found = [(e.kind, e.author, e.state) for e in chain[-len(keys) :]]
    need(found == due, "the closing round is out of step")
    salted = [e for e in chain if e.kind in ("opening", "reveal", "seed")]
    need(all(len(e.content[0]) == 32 for e in salted), "a salt is not 32 bytes")
    for e in chain[2 * len(keys) : 3 * len(keys)]:
        x = next(stream(seeds[e.author], "card key", game, keys[e.author])) % CURVE.group_order
        card_key = ec.derive_private_key(x, CURVE).public_key().public_numbers()
        need(card_key == point(e.content[2]), "a card key is not the one that its seed gives")


def read_pack(pack, n):  # §5. Gives the name of each face, and the piles.
    names, piles = ["Witness", "Assassin"], {"roles": [0] * n + [1]}
    for deck in ("characters", "roads", "events", "actions", "special", "allies", "afflictions"):
        for card in pack.get(deck, []):
            need(1 <= card.get("count", 1) <= 99, "the pack is malformed")
            if not (n == 2 and deck == "actions" and card.get("bystander")):
                pile = piles.setdefault(card.get("stretch", deck), [])
                pile += [len(names)] * card.get("count", 1)
            names.append(card["name"])
    return names, piles


def reorder(cards, first, e, game, keys, seeds):  # §4, §6
    blocks = stream(seeds[e.author], "order", game, keys[e.author], first, len(cards))
    return [cards[i] for i in permutation(blocks, len(cards))]


def follow_cards(entries, piles, seating, *table):  # §6. Gives the decks, and two counts.
    n, faces, decks, due = len(seating), {}, {}, []
    for name in ("roles", "dusk", "night", "small hours", "events", "actions", "allies"):
        at, size = len(faces), len(piles[name])
        faces |= enumerate(piles[name] * 2, at)  # the second half is overwritten by its shuffle
        decks[name] = range(at + size, at + 2 * size)
        due += [[name, -1, at + size, list(range(at, at + size)), piles[name]]] * n * (size > 1)
    faces |= enumerate(piles["start"] + piles["end"] + piles["special"] * n, len(faces))
    due.sort(key=lambda subject: subject[0] not in ("roles", "dusk", "actions"))
    shuffles = [e for e in entries if e.kind == "shuffle"]
    set_up = shuffles[: len(due)]
    need([e.subject for e in set_up] == due, "the opening decks are not those of the pack")
    for (_, holder, first, cards, _), group in itertools.groupby(shuffles, lambda e: e.subject):
        turns, new = list(group), [faces.get(card) for card in cards]
        due = seating if holder == -1 else [seating[holder]]
        need([e.author for e in turns] == due, f"shuffle {turns[0].number} lacks its authors")
        need(turns[0] in set_up or first > max(faces), f"entry {turns[0].number} reuses cards")
        for e in turns:
            new = reorder(new, first, e, *table)
        faces |= enumerate(new, first)
    held, unknown = 0, 0
    for e in entries:
        if e.kind == "open":
            told = [(c, [f]) for c, f in zip(e.subject[0], e.content[0], strict=True)]
        elif e.kind in ("claim", "declare"):
            told = [(e.subject[0][0], (e.kind == "declare" and e.content[0]) or e.subject[1])]
        else:
            continue
        for card, allowed in told:
            face = faces.get(card)  # None if it was once shuffled alone, which leaves no entry
            need(face in [None, *allowed], f"entry {e.number} shows a face the seeds do not give")
            held, unknown = held + (face is not None), unknown + (face is None)
    due = [("open", member, [[n + 1 + seat]]) for seat, member in enumerate(seating)]
    last = [(e.kind, e.author, e.subject) for e in entries[-2 * n : -n]]
    need(last == due, "the game does not end with the roles turned up")
    return set_up, {name: [faces[c] for c in cards] for name, cards in decks.items()}, held, unknown


def check_sealed_decks(set_up, card_keys, game, keys, seeds):
    """Redo the set-up's shuffles on the curve, so that cards nobody opened are checked too."""
    table_key = functools.reduce(add, map(point, card_keys))
    K = bytes([2 + table_key.y % 2]) + table_key.x.to_bytes(32)
    for turn, e in enumerate(set_up):
        if turn % len(keys) == 0:
            before = [bytes(33) + face_point(face) for face in e.subject[4]]
        after = [e.content[0][i : i + 66] for i in range(0, len(e.content[0]), 66)]
        place = H("place", game, keys[e.author], e.number, e.previous)
        masks = stream(seeds[e.author], "masks", place, K, b"".join(before))
        for old, new in zip(
            reorder(before, e.subject[2], e, game, keys, seeds), after, strict=True
        ):
            mask = ec.derive_private_key(next(masks) % CURVE.group_order, CURVE)
            lock = mask.public_key().public_numbers()
            lock = add(lock, point(old[:33])) if any(old[:33]) else lock
            # ECDH gives only the x of mask·K. Its sign is left to the shuffle's proof.
            added = add(point(new[33:]), point(bytes([old[33] ^ 1]) + old[34:])).x.to_bytes(32)
            sound = lock == point(new[:33]) and added == mask.exchange(
                ec.ECDH(), table_key.public_key()
            )
            need(sound, f"entry {e.number} is not the shuffle that its author's seed gives")
        before = after


def audit(log):
    roster, *records = frames(log)
    protocol, rules, _, members, pack = decode(roster, "iislb")  # §2
    need((protocol, rules) == (FIRST_LINES[log[:13]], 1), "this game is of another version")
    game, keys, n = H("game", roster), [member[0] for member in members], len(members)
    sound = n in (2, 3) and all(shape(m) == "bsbtb" for m in members) and keys == sorted(set(keys))
    ys = [int.from_bytes(key, "little") % 2**255 for key in keys]  # small order: anyone can sign
    need(sound and all(1 < y < ED - 1 and y not in (T, ED - T) for y in ys), "a bad roster")
    chain, head = read_chain(records, protocol, game, keys)
    entries = chain[:-n] if protocol == 2 else chain  # without the closing round
    seating, seeds = check_commitments(entries, game, keys)
    if protocol == 2:
        check_closing(chain, seating, game, keys, seeds)
    names, piles = read_pack(json.loads(pack), n)
    set_up, decks, held, unknown = follow_cards(entries, piles, seating, game, keys, seeds)
    check_sealed_decks(set_up, [e.content[2] for e in entries[2 * n : 3 * n]], game, keys, seeds)
    print(f"Game {game.hex()}\nHead {head.hex()}\nThe role draw, from the seeds:")
    for seat, member in enumerate(seating):  # !r escapes whatever a terminal would obey
        fingerprint = H("fingerprint", keys[member])[:10].hex("-", 2)
        print(
            f"  seat {seat}  {fingerprint}  {members[member][1]!r}: {names[decks['roles'][seat]]}"
        )
    print("The opening decks, from the seeds, top first:")
    for name, deck in decks.items():
        print(f"  {name}: {[names[face] for face in deck]!r}")
    print(f"Checked:\n  {len(records)} signatures, the chain of {len(chain)} entries, the chat")
    print("  the commitments to every seed, coin, card key and play")
    print(f"  every sealed card in the set-up's {len(set_up)} shuffles, against the seeds")
    print(f"  {held} cards opened or claimed, against the seeds")
    if unknown:
        print(f"Not followed: {unknown} opened or claimed cards that no logged shuffle leads to.")
    print(NOT_CHECKED)


if __name__ == "__main__":
    need(len(sys.argv) == 2, "usage: python audit_by_hand.py LOG")
    sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with open(sys.argv[1], "rb") as file:
            audit(file.read(2**26 + 1))
    except OSError as error:
        need(False, f"cannot read {sys.argv[1]!r}: {error.strerror}")
    except Exception as error:  # whatever does not even have the form that is due
        need(False, f"the log is malformed ({type(error).__name__})")

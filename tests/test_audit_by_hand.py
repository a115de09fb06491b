"""The stand-alone auditor, run as a sceptic would run it: as a process with none of our code."""

import json
import os
import runpy
import subprocess
import sys
import zlib
from pathlib import Path
from types import SimpleNamespace

import msgpack
import pytest
from cryptography.hazmat.primitives.asymmetric import ec, ed25519

from mantis_p2p.protocol.versions import NEWEST, V1
from tests.protocol.cheater import game_with
from tests.protocol.plots import CHEATS
from tests.protocol.table import finished

pytestmark = pytest.mark.slow

SCRIPT = str(Path(__file__).parents[1] / "examples" / "audit_by_hand.py")
ALONE = (
    "import runpy, sys; sys.modules['mantis_p2p'] = None; del sys.argv[0];"
    "runpy.run_path(sys.argv[0], run_name='__main__')"
)
# The forger borrows the script's hash and streams, which the real logs hold to the protocol.
by_hand = SimpleNamespace(**runpy.run_path(SCRIPT))
H = by_hand.H


def run(*arguments, encoding="utf-8"):
    return subprocess.run(
        [sys.executable, "-c", ALONE, SCRIPT, *map(str, arguments)],
        capture_output=True,
        encoding=encoding,
        env=os.environ | {"PYTHONIOENCODING": encoding},
        timeout=120,
    )


@pytest.fixture
def audit(tmp_path):
    def audit(log, **options):
        (tmp_path / "log").write_bytes(log)
        return run(tmp_path / "log", **options)

    return audit


def assert_fails(result, why):
    assert (result.returncode, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    assert line.startswith("FAILED: ") and why in line


def framed(frames, protocol=2):
    log = b"mantis log %d\n" % protocol
    for data in frames:
        log += len(data).to_bytes(4)
        log += zlib.crc32(log).to_bytes(4) + data
    return log


def fair(players=2, version=NEWEST):
    return finished(players, 0, None, version).peers[0].log


@pytest.mark.parametrize(("players", "version"), [(2, V1), (2, NEWEST), (3, NEWEST)])
def test_a_fair_game_with_chat_passes_and_its_roles_are_printed(audit, players, version):
    roster, *records = map(msgpack.unpackb, by_hand.frames(fair(players, version)))
    assert "chat" in [purpose for purpose, _, _ in records]
    result = audit(fair(players, version))
    assert (result.returncode, result.stderr) == (0, "")
    entries = [msgpack.unpackb(body) for purpose, body, _ in records if purpose == "entry"]
    for entry in [entry for entry in entries if entry[6] == "open"][-players:]:
        name, [face] = roster[3][entry[2]][1], entry[8][0]
        assert f"{name!r}: {['Witness', 'Assassin'][face]}\n" in result.stdout
    assert f"{len(records)} signatures, the chain of {len(entries)} entries" in result.stdout
    assert "Not checked, and left to `mantis verify`" in result.stdout


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


def without_chat(frames):
    return [frame for frame in frames if msgpack.unpackb(frame)[0] != "chat"]


def with_chat_first(frames):
    return [frames[0], *sorted(frames[1:], key=lambda frame: frame in without_chat([frame]))]


# Each gets new checksums, as anyone can give it.
TAMPERINGS = {
    "changed": (lambda f: [*f[:9], flipped(f[9], 300), *f[10:]], "signature is false"),
    "renamed": (lambda f: [f[0].replace(b"Ada", b"Eve"), *f[1:]], "another game"),
    "dropped": (lambda f: f[:9] + f[10:], "chain breaks"),
    "repeated": (lambda f: f[:10] + f[9:], "chain breaks"),
    "moved": (lambda f: [*f[:9], f[10], f[9], *f[11:]], "chain breaks"),
    "last close dropped": (lambda f: f[:-1], "not complete"),
    "last seed repeated": (lambda f: f + f[-3:-2], "after their seed"),
    "chat moved": (with_chat_first, "chat is out of place"),
    "chat dropped": (without_chat, "chat is not what"),
    "respelt": (lambda f: [f[0], b"\xdc\0\3" + f[1][1:], *f[2:]], "malformed"),
    "no MessagePack": (lambda f: [f[0], b"\xc1"], "malformed"),
    "another version": (lambda f: [b"\x95\1" + f[0][2:], *f[1:]], "another version"),
}


@pytest.mark.parametrize("name", TAMPERINGS)
def test_a_log_that_was_tampered_with_fails(audit, name):
    tamper, why = TAMPERINGS[name]
    assert_fails(audit(framed(tamper(list(by_hand.frames(fair()))))), why)


def test_a_damaged_file_fails(audit):
    assert_fails(audit(flipped(fair(), 100)), "damage by byte")
    assert_fails(audit(flipped(fair(), len(fair()) - 1)), "signature is false")
    assert_fails(audit(fair()[:-1]), "cut short")
    assert_fails(audit(fair() + b"\n"), "cut short")


def test_what_is_not_a_log_fails(audit, tmp_path):
    assert_fails(audit(b""), "no log of version")
    assert_fails(audit(b"Dear diary\n"), "no log of version")
    assert_fails(run(tmp_path / "no\nsuch"), "cannot read")
    assert_fails(run(), "usage")


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("stack_the_roles", "stopped"),
        ("take_back_a_move", "chain breaks"),
        ("write_true_for_one", "malformed"),
        ("deny_what_it_said", "chat is not what"),
        ("add_to_its_chat_after_sealing_it", "after their seed"),
    ],
)
def test_a_cheated_game_fails(audit, name, why):
    cheat = CHEATS[name]
    _, honest = game_with(cheat.trick, cheat.players, cheat.together)
    assert_fails(audit(honest[0].log), why)


# Faces 2 to 11. A pile of one card is shuffled with no entry.
PACK = {
    "roads": [{"name": s, "stretch": s} for s in ("start", "dusk", "night", "small hours", "end")],
    "events": [{"name": "Rain"}],
    "actions": [{"name": "Knife"}, {"name": "Rope"}],
    "special": [{"name": "Favour"}],
    "allies": [{"name": "Cop"}],
}
PILES = {
    "roles": [0, 0, 1], "dusk": [3], "night": [4], "small hours": [5], "events": [7],
    "actions": [8, 9], "allies": [11],
}  # fmt: skip


def times_g(scalar):
    key = ec.derive_private_key(scalar % by_hand.CURVE.group_order, by_hand.CURVE)
    return key.public_key().public_numbers()


def plus_g(data, scalar):
    total = by_hand.add(by_hand.point(data), times_g(scalar)) if any(data) else times_g(scalar)
    return bytes([2 + total.y % 2]) + total.x.to_bytes(32)


def forged(lie="", name="Mallory", protocol=2):
    """A short game with no proofs, all signed with keys of our own, and with at most one lie."""
    signers = [ed25519.Ed25519PrivateKey.from_private_bytes(H("signer", m)) for m in (0, 1)]
    signers.sort(key=lambda signer: signer.public_key().public_bytes_raw())
    keys = [signer.public_key().public_bytes_raw() for signer in signers]
    members = [[key, name, bytes(32), False, b""] for key in keys]
    if lie == "a key of small order":
        members[0][0] = bytes(32)
    frames = [msgpack.packb([protocol, 1, "table", members, json.dumps(PACK).encode()])]
    game = head = H("game", frames[0])
    seeds, coins = [H("seed", 0), H("seed", 1)], [H("coin", 0), H("coin", 1)]
    secrets = [next(by_hand.stream(seeds[m], "card key", game, keys[m])) for m in (0, 1)]
    secrets[0] += lie == "a card key apart from the seed"
    salt = bytes(33 if lie == "a padded salt" else 32)

    def told(what, truth, falsehood):
        return falsehood if lie == what else truth

    def write(author, kind, subject, content, state=None):
        nonlocal head
        state = state or H("state", msgpack.packb(None))
        fields = [protocol, game, author, len(frames) - 1, head, state, kind, subject, content]
        body = msgpack.packb(fields + [0] * (protocol == 2))
        head = H("entry", body)
        frames.append(msgpack.packb(["entry", body, signers[author].sign(head)]))

    def order(member, first, n):
        blocks = by_hand.stream(seeds[member], "order", game, keys[member], first, n)
        return by_hand.permutation(blocks, n)

    openings = [[salt, coins[m], plus_g(bytes(33), secrets[m])] for m in (0, 1)]
    for m in told("agreed out of order", (0, 1), (1, 0)):
        write(m, "agree", [], [])
    for m in (0, 1):
        to_seed = H("seed commitment", game, keys[m], salt, seeds[m])
        write(m, "commit", [], [to_seed, H("opening commitment", game, keys[m], *openings[m])])
    for m in (0, 1):
        write(m, "opening", [], [told("a false opening", salt, b"x"), *openings[m][1:], b""])
    seating = by_hand.permutation(by_hand.stream(H("joint coin", game, *coins), "seats"), 2)

    faces, table_key = [], plus_g(bytes(33), sum(secrets))
    for pile, old in (PILES | told("two assassins", {}, {"roles": [0, 1, 1]})).items():
        n, at = len(old), len(faces)
        new, sealed = old, [bytes(33) + by_hand.face_point(face) for face in old]
        for m in seating if n > 1 else []:
            place = H("place", game, keys[m], len(frames) - 1, head)
            masks = by_hand.stream(seeds[m], "masks", place, table_key, b"".join(sealed))
            new, sealed = ([cards[i] for i in order(m, at + n, n)] for cards in (new, sealed))
            if (pile, m) == ("actions", seating[1]):
                sealed = told("a stacked deck", sealed, sealed[::-1])
            sealed = [
                plus_g(card[:33], mask + (lie == "a false lock"))
                + plus_g(card[33:], mask * sum(secrets))
                for card, mask in zip(sealed, masks, strict=False)
            ]
            subject = [pile, -1, at + n, list(range(at, at + n)), old]
            write(m, "shuffle", subject, [b"".join(sealed), b""])
        faces += old + new

    # The actions are cards 16 and 17, the event is card 13, and 24 is the next number.
    first, mixer = told("a card number reused", 24, 3), told("another's hand", *seating)
    write(mixer, "shuffle", ["hand", 0, first, [16, 17], [-1, -1]], [b"", b""])
    played = faces[16 + order(seating[0], 24, 2)[0]]
    asked_at = len(frames) - 1
    choices = [H("play commitment", game, keys[m], asked_at, salt, b"\x91\0") for m in seating]
    for m, choice in zip(seating, told("a copied choice", choices, choices[:1] * 2), strict=True):
        write(m, "choice", ["main_play"], [choice])
    for m in told("revealed out of order", seating, seating[::-1]):
        write(m, "reveal", ["main_play"], [salt, told("a changed play", [0], [1, 0])])
    card = told("a card shuffled alone", 24, 26)
    write(seating[0], "open", [[card]], [[told("a false card", played, 17 - played)], b""])
    write(seating[0], "declare", [[13], [8]], [told("a false declaration", [7], []), b""])
    write(seating[0], "claim", [[13], told("a false claim", [7, 8], [8, 9])], [b""])
    for seat, m in enumerate(told("a role kept hidden", seating, seating[:1])):
        role = faces[3 + seat]
        write(m, "open", [[3 + seat]], [[told("a false role", role, 1 - role)], b""])
    for m in told("seeds out of order", seating, seating[::-1]):
        content = [salt, told("a false seed", seeds[m], H("other")), 0, game]
        write(m, "seed", [], content, told("another final state", None, H("state", m)))
    for m in told("closed out of order", seating, seating[::-1]) if protocol == 2 else ():
        write(m, "close", [], [])
    return framed(frames, protocol)


LIES = {
    "a key of small order": "a bad roster",
    "agreed out of order": "does not start with",
    "a false opening": "an opening is false",
    "a false seed": "a seed is false",
    "seeds out of order": "seeds are out of step",
    "another final state": "seeds are out of step",
    "closed out of order": "closing round is out of step",
    "a padded salt": "salt is not 32 bytes",
    "a card key apart from the seed": "not the one that its seed gives",
    "a copied choice": "used twice",
    "revealed out of order": "is out of step",
    "a changed play": "not the play chosen",
    "two assassins": "not those of the pack",
    "another's hand": "lacks its authors",
    "a card number reused": "reuses cards",
    "a false role": "a face the seeds do not give",
    "a false card": "a face the seeds do not give",
    "a false claim": "a face the seeds do not give",
    "a false declaration": "a face the seeds do not give",
    "a role kept hidden": "roles turned up",
    "a stacked deck": "not the shuffle that its author's seed gives",
    "a false lock": "not the shuffle that its author's seed gives",
}


@pytest.mark.parametrize("lie", LIES)
def test_a_lie_that_every_player_signed_fails(audit, lie):
    assert_fails(audit(forged(lie)), LIES[lie])


@pytest.mark.parametrize("protocol", [1, 2])
def test_the_forgery_without_a_lie_passes_and_the_output_owns_up_to_the_proofs(audit, protocol):
    result = audit(forged(protocol=protocol))
    assert result.returncode == 0
    checked, left = result.stdout.split("Not checked")
    assert "5 cards opened or claimed" in checked and "Not followed" not in checked
    assert "the proofs" in left and "the rules" in left


def test_a_card_that_cannot_be_followed_is_not_counted_as_checked(audit):
    output = audit(forged("a card shuffled alone")).stdout
    assert "4 cards opened or claimed" in output and "Not followed: 1 " in output


@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_names_are_printed_harmlessly(audit, encoding):
    result = audit(forged(name="Žofie\x1b[2J\x9b\u202e\nChecked:"), encoding=encoding)
    assert result.returncode == 0 and "ofie" in result.stdout
    lines = result.stdout.split("\n")
    assert all(line.isprintable() for line in lines) and lines.count("Checked:") == 1

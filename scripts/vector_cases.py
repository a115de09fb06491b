"""The inputs of the test vectors for what protocol 2 changes or adds.

Each function of `LAYERS` becomes the file of its name.
"""

import json
from hashlib import sha256
from random import Random

from mantis_p2p.crypto.keys import Identity
from mantis_p2p.protocol import derive
from mantis_p2p.protocol.peer import Peer, Send
from mantis_p2p.protocol.roster import Member, Roster
from mantis_p2p.protocol.versions import NEWEST, VERSIONS
from mantis_p2p.rules import View
from mantis_p2p.session.limits import UNSIGNED
from tests.protocol.table import SMALL, Table, records_of
from tests.rules.playing import random_move
from tests.vectors.answers import answer, plain, tagged
from tests.vectors.open_table import SECOND, OpenTable


def made_up(name):
    return sha256(name.encode()).digest()


def case(what, note="", **given):
    return {"what": what} | ({"note": note} if note else {}) | {"given": plain(given)}


ADA, BRUNO = sorted((Identity(made_up(name)) for name in "ab"), key=lambda each: each.key)
MEMBERS = [
    Member(ADA.key, "Ada", made_up("nonce 0")),
    Member(BRUNO.key, "Brůno", made_up("nonce 1"), is_bot=True, run_by=ADA.key),
]
ROSTER = Roster("Kitchen", MEMBERS, SMALL, NEWEST)


def records():
    members = tagged([member.to_wire() for member in MEMBERS])
    pack = SMALL.encoded.decode()
    yield case("make_roster", table="Kitchen", members=members, pack=pack, protocol=NEWEST.number)
    signer = {"roster": ROSTER.encoded, "private_key": ADA.secret}
    to_sign = [["entry", 0, ROSTER.game, derive.state_digest(None), "agree", [], [], 0]]
    [agreed] = answer(case("make_records", **signer, to_sign=tagged(to_sign)))["records"]
    head = bytes.fromhex(agreed["name"])
    seen = derive.seen(head, [ROSTER.game] * 2)
    to_sign += [["chat", 0, 1, False, "Dobrý večer.", [0, 0], seen], ["quit", 1, head]]
    yield case("make_records", **signer, to_sign=tagged(to_sign))
    early_seed = ["early seed", made_up("salt"), made_up("seed")]
    yield case("sign_record", **signer, record=tagged(early_seed))


def derivations():
    for seals in ([ROSTER.game] * 2, [made_up(f"seal {member}") for member in range(3)]):
        yield case("seen", head=made_up("head"), seals=seals)


def catching_up():
    for version in VERSIONS.values():
        table = Table(2, 0, SMALL, version)
        ada, bruno = table.peers
        _pass_on(ada, bruno)
        bruno.say("Ready?", 0)
        _pass_on(bruno, ada)
        signed = records_of(ada.log)[1:]
        quit = table.sign(1, "quit", bruno.entries, bruno.head)
        second_form = table.sign(0, "entry", 0, table.roster.game, b"", "agree", [], [], 0)
        other_line = _line_of(table, signed[:2], "Set?")
        roster = table.roster.encoded
        for note, ours, theirs in (
            ("they hold nothing", signed, []),
            ("they lack a line and an entry", signed, signed[:2]),
            ("both hold the same", signed, signed),
            ("they are ahead, so we ask", signed[:1], signed),
            ("they were told another line", signed, [*signed[:2], other_line]),
            ("they lack a quit", [*signed, quit], signed),
            ("both hold the quit", [*signed, quit], [*signed, quit]),
            ("evidence is always sent", [*signed, second_form], [*signed, second_form]),
        ):
            given = {"roster": roster, "held": ours, "status": _holding(table, theirs).status()}
            yield case("answer_status", f"protocol {version.number}: {note}", **given)
            if second_form not in ours:
                yield case("has_caught_up", f"protocol {version.number}: {note}", **given)


def _pass_on(source, to):
    for event in source.drain():
        if isinstance(event, Send):
            to.receive(event.data, 0)


def _holding(table, held):
    peer = Peer(table.roster)
    for data in held:
        peer.receive(data, 0)
    return peer


def _line_of(table, held, text):
    peer = _holding(table, held)
    seen = derive.seen(peer.head, [table.roster.game] * 2)
    return table.sign(1, "chat", 0, peer.entries, False, text, [0, 0], seen)


def backing_out():
    for note, entries, other, seconds in (
        ("an agree is lacking, and the wait is not over", 1, "out of reach", UNSIGNED - 1),
        ("an agree is lacking, and the wait is over", 1, "out of reach", UNSIGNED + 1),
        ("an agree is lacking, but its author is here", 1, "playing", UNSIGNED + 1),
        ("every agree is in", 2, "out of reach", 3600),
        ("a commit is lacking, and a player has new nonces", 3, "gathering afresh", 0),
        ("every commit is in", 4, "gathering afresh", 3600),
    ):
        yield case("backs_out", note, players=2, entries=entries, other=other, seconds=seconds)
    for releases in (
        ["1.1.0+protocol.2", "1.1.0+protocol.2"],
        ["1.1.0+protocol.2", "3.0+protocol.5"],
        ["1.1.0+protocol.2", "1.0.0"],
        ["1.1.0+protocol.2", "1.1.0+protocol.2", "1.0.0"],
    ):
        yield case("table_version", seats=2, releases_in_queue=releases)


def vocabulary():
    pack = SECOND.encoded.decode()
    yield case("read_pack", "all of the second vocabulary", pack=pack)
    for note, name, fields in (
        ("it lasts, but does not stay", "Blank", {"lasts": 1}),
        ("a reply with nothing to answer", "Papers", {"reply": [{"do": "cure"}]}),
        ("a call in a reply", "Parry", {"reply": [{"do": "call"}]}),
        ("it stays, and acts when conserved", "Papers", {"on_conserve": True}),
        ("too many true signs", "Ask", {"effects": [{"amount": 4, "do": "inquire"}]}),
        ("empty bounds", "Soap", {"effects": [{"do": "cure", "only": _NOWHERE}]}),
    ):
        content = json.loads(pack)
        next(card for card in content["actions"] if card["name"] == name).update(fields)
        changed = json.dumps(content, sort_keys=True, separators=(",", ":"))
        yield case("read_pack", note, pack=changed)
    for version in VERSIONS:
        yield case("roster_takes", pack=pack, protocol=version)
    plain_pack, needing = {"release": "1.1+protocol.2"}, {"release": "1.1+needs.2+protocol.2"}
    needing |= {"pack": tagged(SECOND.digest), "custom": True}
    for note, queue in (
        ("the first release gives way, though it came first", [{"release": "1.0"}, needing]),
        ("its seat goes to the next", [needing, {"release": "1.1+protocol.1"}, plain_pack]),
        ("nobody gives way at a full table", [{"release": "1.0"}, plain_pack, needing]),
    ):
        parties = [_party(ticket, said) for ticket, said in enumerate(queue, 1)]
        yield case("plan", note, parties=parties)
    for players, seed in _GAMES:
        yield case("play_game", pack=pack, players=players, first=0, **_random_game(players, seed))


_NOWHERE = {"max_road": 1, "min_road": 2}
_GAMES = ((2, 44), (3, 102))
"""Short games that between them use all of the second vocabulary."""


def _party(ticket, said):
    member = Member(Identity(made_up(str(ticket))).key, f"Number {ticket}", made_up("nonce"))
    return {"members": tagged([member.to_wire()]), "ticket": ticket, **said}


def _random_game(players, seed):
    rng, orders, moves = Random(seed), [], []

    def order(need):
        orders.append(rng.sample(range(len(need.cards)), len(need.cards)))
        return orders[-1]

    def move(table):
        views = [View(table.state, seat, table.faces) for seat in table.state.need.seats]
        liked = ("play", "card", "forward", "conserve", "player", "hang_up")
        moves.append([random_move(view, rng, liked) for view in views])
        return moves[-1]

    table = OpenTable(SECOND, players, 0, order, move)
    while table.call:
        table.answer()
    return {"orders": orders, "moves": moves}


LAYERS = (records, derivations, catching_up, backing_out, vocabulary)

"""One sealed game among players with hostile names, and its log under each of the four verdicts."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from mantis_p2p.protocol import records
from mantis_p2p.protocol.audit import audit
from mantis_p2p.protocol.peer import Peer
from mantis_p2p.protocol.roster import Member, Roster
from mantis_p2p.rules import default_pack, read_pack
from mantis_p2p.rules.packs.reading import as_toml
from tests.protocol.table import Table, log_of, records_of

MARKUP = ("<img src=x onerror=alert(1)>", "</title><b>Zoë & 李</b> {n} <3")
VECTORS = Path(__file__).parents[1] / "vectors" / "v1"
TABLE = "</style><h1>kitchen"
CHAT = (
    "<script>document.body.remove()</script>",
    "\x1b[2J\u202e\"'><a href=//example.invalid>\nVerdict: cheated",
)


@cache
def game():
    """The table at the end of a whole game. Its pack is fixed, so retuning cannot change it."""
    pack = read_pack(Path(__file__).with_name("fixed.toml").read_bytes())
    table = Table(2, 1, pack)
    members = [
        Member(member.key, name, member.nonce)
        for member, name in zip(table.roster.members, MARKUP, strict=True)
    ]
    _seat(table, TABLE, members)
    for peer, text in zip(table.peers, CHAT, strict=True):
        peer.say(text, 0)
    return table.play()


def edited_pack(changes):
    text = as_toml(default_pack())
    for old, new in changes.items():
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return read_pack(text.encode())


@cache
def rigged():
    """The log of a game on one laptop, with a pack that only calls itself the standard one."""
    gun = 'always have it."\n'
    pack = edited_pack({gun: gun + "traits = { shelter = 9 }\n"})
    table = Table(2, 2, pack)
    owner, bot = table.roster.members
    _seat(table, "den", [owner, replace(bot, is_bot=True, run_by=owner.key)])
    return table.play().peers[0].log


@cache
def given_up():
    """Two logs of a game that was given up in turn 3: with the quitter's seed, and with both."""
    table = Table(2, 1, game().roster.pack)
    for peer in table.peers:
        peer.say("Hello.", 0)
    table.play(until=lambda: table.peers[0].view.turn == 3)
    quitter = next(peer for peer in table.peers if peer.seat == 0)
    quitter.give_up()
    alone = quitter.log
    table.deliver()
    return {"one-seed": alone, "given-up": quitter.log}


@cache
def log(verdict):
    if verdict in ("one-seed", "given-up"):
        return given_up()[verdict]
    if verdict == "rigged":
        return rigged()
    table = game()
    whole = table.peers[0].log
    signed = records_of(whole)
    half = signed[: len(signed) // 2]
    if verdict == "cheated":  # the second player signs another entry for a place that they filled
        entries = [records.read(data, table.roster) for data in half[1:]]
        last = [each for each in entries if each.author == 1][-1]
        again = last.number, last.previous, last.state, "move", [], [], last.said
        return log_of([*half, records.sign(table.identities[1], table.roster, "entry", *again)])
    return {
        "fair": whole,
        "unfinished": log_of(half),
        "damaged": log_of(half + signed[len(half) + 1 :]),
        "seedless": log_of(signed[: _first_seed(signed)]),
    }[verdict]


@cache
def report(verdict):
    return audit(log(verdict))


def saved(verdict, folder):
    path = folder / f"{verdict}.mantis"
    path.write_bytes(log(verdict))
    return str(path)


def _first_seed(signed):
    kinds = (getattr(records.read(data, game().roster), "kind", None) for data in signed[1:])
    return 1 + list(kinds).index("seed")


def _seat(table, name, members):
    roster = Roster(name, members, table.roster.pack, table.roster.version)
    secrets = zip(table.identities, table.seeds, strict=True)
    table.roster, table.peers = roster, [Peer(roster, *each) for each in secrets]

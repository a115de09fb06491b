"""Past a limit, the link closes at once, and nothing else happens."""

import asyncio
import gc
import logging
import re
import tracemalloc
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mantis_p2p.crypto.keys import Identity
from mantis_p2p.lobby.gossip import Gossip
from mantis_p2p.lobby.limits import ADDRESSES, PRESENCES
from mantis_p2p.lobby.presence import Presence, Stage
from mantis_p2p.names import MAX_NAME, TABLE_LENGTH
from mantis_p2p.net import limits, wire
from mantis_p2p.net.advert import Advert
from mantis_p2p.net.link import BROKEN
from mantis_p2p.protocol import codec
from mantis_p2p.protocol import limits as protocol
from mantis_p2p.rules import MAX_PACK_BYTES
from tests.net.visitors import come_in, frame, hangs_up, knock, presence, ring, write
from tests.session.seats import assert_fair, eventually, play_all, sees

BAD_INPUT = [
    (2**32 - 1).to_bytes(4),
    (limits.FRAME + 1).to_bytes(4),
    frame(b"\x91" * 1000 + b"\x00"),
    frame(b"\x92\xa9presences" + b"\x91" * 1000 + b"\x00"),
    frame(b"\xdd\xff\xff\xff\xff"),
    frame(b""),
    frame(codec.encode(["unheard of"])),
    frame(codec.encode(["beat", 1, b""])),
    frame(codec.encode(["presences", [[b"", b""]]])),
    b"GET / HTTP/1.1\r\n\r\n",
]


async def is_closed(sock):
    with sock, suppress(ConnectionResetError):
        while await asyncio.get_running_loop().sock_recv(sock, 4096):
            pass
    return True


async def test_bad_frames_close_their_link_and_nothing_else(room, caplog):
    ann, bob = await room.dealt("Ann", "Bob")
    port, before = await room.port_of(ann), ann.snapshot
    for data in BAD_INPUT:
        for link in (await knock(port), await come_in(port)):
            write(link, data)
            await hangs_up(link)
    for enter, limit in ((knock, limits.HANDSHAKE_FRAME), (come_in, limits.VISITOR_FRAME)):
        link = await enter(port)
        write(link, (limit + 1).to_bytes(4))  # the length alone is enough
        await hangs_up(link)
    plain = await ring(port)
    plain.send(BAD_INPUT[-1])
    assert await is_closed(plain)
    assert ann.snapshot.view is before.view and not ann.snapshot.notices
    assert_fair(*await play_all(ann, bob))
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]


async def test_a_bad_frame_from_a_player_costs_only_that_link(room):
    ann, bob = await room.dealt("Ann", "Bob")
    port, identity = await room.port_of(ann), room.identity_of(bob)
    await bob.leave()
    for data in (*BAD_INPUT[:3], frame(wire.encode(wire.GameMessage(b"\x91" * 1000 + b"\x00")))):
        link = await come_in(port, identity)
        write(link, data)
        await hangs_up(link)
    assert_fair(*await play_all(ann, await room.sit("Bob")))


async def test_a_handshake_that_takes_too_long_is_ended(room, monkeypatch):
    port = await room.port_of(await room.sit("Ann"))
    monkeypatch.setattr(limits, "HANDSHAKE_TIME", 2.0)
    silent, link = await ring(port), await knock(port)
    write(link, (100).to_bytes(4) + b"only the start")
    monkeypatch.undo()
    assert [type(message) for message in await hangs_up(link)] == [wire.Hello]
    assert await asyncio.wait_for(is_closed(silent), limits.HANDSHAKE_TIME)


async def test_a_crowd_at_the_door_is_cut_short_and_cannot_keep_a_player_out(room, monkeypatch):
    monkeypatch.setattr(limits, "HANDSHAKE_TIME", 600)
    monkeypatch.setattr(limits, "DEAD", 600)
    ann, bob = await room.dealt("Ann", "Bob")
    port = await room.port_of(ann)
    await bob.leave()
    inside = [await come_in(port) for _visitor in range(limits.VISITORS)]
    for link in inside:
        assert isinstance(await link.read(limits.FRAME), wire.Presences)
    assert await hangs_up(await come_in(port)) == []
    knocking = [await knock(port) for _caller in range(limits.HANDSHAKES_PER_HOST)]
    with pytest.raises(BROKEN):
        await knock(port)
    assert_fair(*await play_all(ann, await room.sit("Bob")))
    for link in inside + knocking:
        link.abort()


@pytest.mark.parametrize(("size", "count"), [(0, 2000), (100_000, 60)], ids=["frames", "bytes"])
async def test_a_visitor_that_talks_too_fast_is_closed(room, size, count):
    link = await come_in(await room.port_of(await room.sit("Ann")))
    write(link, frame(wire.encode(wire.GameMessage(bytes(size)))) * count)
    await hangs_up(link)


async def test_a_link_that_falls_silent_is_closed(room, monkeypatch):
    link = await come_in(await room.port_of(await room.sit("Ann")))
    monkeypatch.setattr(limits, "DEAD", 0.5)
    with pytest.raises(BROKEN[:2], match=r"read|reset"):
        async with asyncio.timeout(30):
            while True:
                await link.read(limits.FRAME)


async def test_what_waits_for_a_peer_that_does_not_read_is_bounded(room):
    link = await come_in(await room.port_of(await room.sit("Ann")))
    # The loop never runs in between, so the other end reads none of it.
    for _frame in range(4 * limits.BACKLOG // protocol.MAX_MESSAGE):
        link.send(wire.GameMessage(bytes(protocol.MAX_MESSAGE)))
    assert link._writer.is_closing()


async def test_memory_stays_flat_however_many_strangers_come_and_go(room):
    ann, _bob = await room.dealt("Ann", "Bob")
    port = await room.port_of(ann)

    async def memory_after(visits):
        for _visit in range(visits):
            visitor = Identity.generate()
            link = await come_in(port, visitor)
            link.send(wire.Presences([presence(visitor, room.table, watching=True)]))
            write(link, (2**31).to_bytes(4) + bytes(200_000))
            await hangs_up(link)
        await sees(ann, lambda s: not s.watchers)
        await eventually(lambda: gc.collect() < 100)
        return tracemalloc.get_traced_memory()[0]

    await memory_after(PRESENCES)
    tracemalloc.start()
    try:
        before = await memory_after(5)
        grown = await memory_after(30) - before
    finally:
        tracemalloc.stop()
    assert grown < 1_000_000  # 6 MB were sent, and each link had 256 kB of buffer


def test_presences_are_bounded_and_a_crowd_of_them_cannot_push_out_a_player():
    me, relay, player = (Identity.generate() for _each in range(3))
    gossip = Gossip(me, Presence.read(presence(me, "t", links=(relay.key,))))
    gossip.players = frozenset((me.key, relay.key, player.key))
    gossip.hear([presence(player, "t")], player.key)
    for _stranger in range(3 * PRESENCES):
        gossip.hear([presence(Identity.generate(), "t")], relay.key)
        assert len(gossip.others) <= PRESENCES
    assert player.key in gossip.others
    with pytest.raises(codec.Malformed):
        gossip.hear([presence(player, "t")] * (PRESENCES + 2), relay.key)


_TEXTS = st.builds(
    str.__mul__, st.sampled_from(["a", "2", " ", "🌙", "::", "İ"]), st.integers(0, 99)
)
_LEAVES = st.none() | st.booleans() | st.integers(-1, 2**64 - 1) | _TEXTS
_VALUES = st.recursive(_LEAVES | st.binary(max_size=40), lambda inner: st.lists(inner, max_size=3))


@given(field=st.integers(0, 16), value=_VALUES)
def test_a_signed_presence_with_any_one_field_changed_is_read_or_refused(field, value):
    identity = Identity(bytes(32))
    fields = codec.decode(presence(identity, "t")[0])
    fields[field] = value
    body = codec.encode(fields)
    with suppress(codec.Malformed):
        read = Presence.read([body, identity.sign("presence", body)])
        assert Presence.read(read.signed(identity)) == read


@given(name=st.sampled_from(["key", "table", "seats", "stage", "p0"]), text=st.none() | _TEXTS)
def test_an_advert_with_any_one_item_changed_is_ignored_or_within_the_limits(name, text):
    sound = Advert(bytes(32), "t", 2, False, Stage.GATHERING, ("Ann",))
    assert Advert.read(sound.properties()) == sound
    if advert := Advert.read(sound.properties() | {name: text}):
        assert len(advert.label) < 64
        assert all(len(f"{k}={v}".encode()) < 256 for k, v in advert.properties().items())


def test_the_docs_state_the_limits_that_are_enforced():
    page = (Path(__file__).parents[2] / "docs" / "networks.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (.+?) \| (.+?) \|", page.partition("## Limits")[2], re.MULTILINE)
    stated = {
        what: [int(n.replace(",", "")) for n in re.findall(r"\d[\d,]*", limit)]
        for what, limit in rows[1:]
    }
    assert stated == {
        "A frame in the handshake": [limits.HANDSHAKE_FRAME >> 10],
        "A frame from a visitor to a running game": [limits.VISITOR_FRAME >> 10],
        "Any other frame": [limits.FRAME >> 10],
        "Nesting, and items in a list": [protocol.MAX_NESTING, protocol.MAX_ITEMS],
        "A visitor's frames": [*limits.VISITOR_FRAMES],
        "A visitor's bytes": [int(amount) >> 10 for amount in limits.VISITOR_BYTES],
        "Data waiting for a peer that does not read": [limits.BACKLOG >> 10],
        "Handshake time": [limits.HANDSHAKE_TIME],
        "Handshakes at once": [limits.HANDSHAKES, limits.HANDSHAKES_PER_HOST],
        "Visitors' links": [limits.VISITORS],
        "Silence on a link": [limits.DEAD],
        "Wrong codes from one address": [
            limits.GUESSES_PER_HOST[0], 1 / limits.GUESSES_PER_HOST[1]
        ],
        "Addresses of one laptop": [ADDRESSES],
        "Wrong codes from all addresses": [limits.GUESSES[0], 1 / limits.GUESSES[1]],
        "Laptops remembered": [PRESENCES, limits.ADVERTS],
        "A player's name, a table's name": [MAX_NAME, TABLE_LENGTH],
        "A line of chat": [protocol.MAX_CHAT],
        "Lines of chat from a player": [
            protocol.SAY_BURST, protocol.SAY_RATE, protocol.MAX_CHAT_LINES
        ],
        "A pack": [MAX_PACK_BYTES >> 10],
        "A log": [protocol.MAX_LOG >> 20],
    }  # fmt: skip

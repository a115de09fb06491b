"""Past a limit, the link closes at once, and nothing else happens."""

import gc
import logging
import tracemalloc
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mantis_p2p.crypto.keys import Identity
from mantis_p2p.lobby.gossip import Gossip
from mantis_p2p.lobby.limits import PRESENCES
from mantis_p2p.lobby.presence import Presence, Stage
from mantis_p2p.net import limits, wire
from mantis_p2p.net.advert import Advert
from mantis_p2p.net.link import BROKEN
from mantis_p2p.protocol import codec
from mantis_p2p.protocol import limits as protocol
from tests.net.visitors import (
    connect,
    connect_tls,
    frame,
    hangs_up,
    is_closed,
    join_as_visitor,
    presence,
    write,
)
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


async def test_bad_frames_close_their_link_and_nothing_else(room, caplog):
    ann, bob = await room.dealt("Ann", "Bob")
    port, before = await room.port_of(ann), ann.snapshot
    for data in BAD_INPUT:
        for link in (await connect_tls(port), await join_as_visitor(port)):
            write(link, data)
            await hangs_up(link)
    for enter, limit in (
        (connect_tls, limits.HANDSHAKE_FRAME),
        (join_as_visitor, limits.VISITOR_FRAME),
    ):
        link = await enter(port)
        write(link, (limit + 1).to_bytes(4))  # the length alone is enough
        await hangs_up(link)
    plain = await connect(port)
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
        link = await join_as_visitor(port, identity)
        write(link, data)
        await hangs_up(link)
    assert_fair(*await play_all(ann, await room.sit("Bob")))


async def test_a_crowd_of_handshakes_is_cut_short_and_cannot_keep_a_player_out(room):
    ann, bob = await room.dealt("Ann", "Bob")
    port = await room.port_of(ann)
    await bob.leave()
    inside = [await join_as_visitor(port) for _visitor in range(limits.VISITORS)]
    for link in inside:
        assert isinstance(await link.read(limits.FRAME), wire.Presences)
    assert await hangs_up(await join_as_visitor(port)) == []
    unfinished = [await connect_tls(port) for _caller in range(limits.HANDSHAKES_PER_HOST)]
    with pytest.raises(BROKEN):
        await connect_tls(port)
    bob = await room.sit("Bob")
    await sees(bob, lambda s: s.view and not any(player.away for player in s.players))
    with pytest.raises(BROKEN):  # the crowd has not timed out yet
        await connect_tls(port)
    assert_fair(*await play_all(ann, bob))
    for link in inside + unfinished:
        link.abort()


@pytest.mark.parametrize(("size", "count"), [(0, 2000), (100_000, 60)], ids=["frames", "bytes"])
async def test_a_visitor_that_talks_too_fast_is_closed(room, size, count):
    link = await join_as_visitor(await room.port_of(await room.sit("Ann")))
    write(link, frame(wire.encode(wire.GameMessage(bytes(size)))) * count)
    await hangs_up(link)


async def test_what_waits_for_a_peer_that_does_not_read_is_bounded(room):
    link = await join_as_visitor(await room.port_of(await room.sit("Ann")))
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
            link = await join_as_visitor(port, visitor)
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

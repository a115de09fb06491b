"""Who is let in, and what those who are not can learn or do."""

import asyncio
import os
import ssl
from types import SimpleNamespace

import pytest
from zeroconf import Zeroconf

from mantis_p2p.crypto.keys import Identity
from mantis_p2p.lobby.presence import Stage
from mantis_p2p.net import limits, tls, wire
from mantis_p2p.net.code_guesses import CodeGuesses
from mantis_p2p.net.discovery import Discovery
from mantis_p2p.net.handshake import Handshake, TableState, TurnedAway
from mantis_p2p.net.link import BROKEN, Link
from mantis_p2p.protocol import codec, logfile
from mantis_p2p.seat import Phase
from tests.net.visitors import (
    Wiretap,
    connect_tls,
    frame,
    hangs_up,
    join_as_visitor,
    presence,
    write,
)
from tests.session.seats import PATIENCE, assert_fair, deal, names, play_all, sees, told


async def test_a_code_holds_whatever_its_spelling_and_is_in_no_advert_file_or_frame(
    room, monkeypatch
):
    said = []
    announce, send = Zeroconf.async_send, Link.send

    def noting_announce(zeroconf, out, *arguments, **keywords):
        said.extend(out.packets())
        announce(zeroconf, out, *arguments, **keywords)

    def noting_send(link, message):
        said.append(wire.encode(message))
        send(link, message)

    monkeypatch.setattr(Zeroconf, "async_send", noting_announce)
    monkeypatch.setattr(Link, "send", noting_send)
    ann = await room.sit("Ann", code="Velvet Lamp-Šest")
    bob = await room.sit("Bob", code=" velvet-lamp  S\u030cEST")
    assert_fair(*await play_all(ann, bob))
    files = [path.read_bytes() for path in room.folder.rglob("*") if path.is_file()]
    assert any(b"locked=1" in data for data in said) and any(b"tally" in data for data in said)
    assert not any(b"velvet" in data.lower() for data in said + files)
    assert "elvet" not in repr(ann.options)


async def test_a_wrong_or_missing_code_gets_no_seat_and_the_right_one_still_does(room):
    ann = await room.sit("Ann", code="lamp")
    wrong = await room.sit("Val", code="lump")
    await told(ann, "has typed another code than yours")
    assert names(await told(wrong, "has typed another code than yours")) == ["Val"]
    await wrong.leave()
    without = await room.sit("Uri")
    assert names(await told(without, "has a code. Ask for it")) == ["Uri"]
    await without.leave()
    assert names(ann.snapshot) == ["Ann"]
    await room.sit("Bob", code="lamp")
    assert names(await sees(ann, lambda s: s.phase is Phase.CONFIRMING)) == ["Ann", "Bob"]


async def test_guesses_run_out_and_a_player_can_still_return(room):
    ann, bob = await room.dealt("Ann", "Bob", code="lamp")
    await bob.leave()
    port = await room.port_of(ann)
    for guess in range(limits.GUESSES_PER_HOST[0]):
        with pytest.raises(TurnedAway, match="another code"):
            await join_as_visitor(port, code=f"guess {guess}")
    with pytest.raises(BROKEN):  # not even the right code is answered now
        await join_as_visitor(port, code="lamp")
    assert_fair(*await play_all(ann, await room.sit("Bob", code="lamp")))


def test_guesses_are_rationed_for_each_host_and_for_all_together():
    guesses = CodeGuesses()
    assert sum(guesses.take("one host", second / 10) for second in range(36000)) <= 5 + 360
    guesses = CodeGuesses()
    assert sum(guesses.take(f"host {n}", n / 10) for n in range(6000)) <= 20 + 300
    guesses = CodeGuesses()
    for _friend in range(100):
        assert guesses.take("one host", 0)
        guesses.was_right("one host")


async def test_nobody_takes_a_seat_in_a_running_game_without_its_key(room):
    ann, bob = await room.dealt("Ann", "Bob")
    bobs_key, port = room.key_of(bob), await room.port_of(ann)
    await bob.leave()
    await sees(ann, lambda s: any(player.away for player in s.players))

    namesake = await room.sit("Bob", home=room.folder / "elsewhere")
    assert (await told(namesake, "is full")).phase is Phase.REFUSED
    pretender = SimpleNamespace(key=bobs_key, sign=Identity.generate().sign)
    assert await hangs_up(await join_as_visitor(port, pretender)) == []
    assert [player.name for player in ann.snapshot.players if player.away] == ["Bob"]
    assert_fair(*await play_all(ann, await room.sit("Bob")))


async def test_saying_that_one_is_known_does_not_replace_the_code(room):
    ann, _bob = await room.dealt("Ann", "Bob", code="lamp")
    with pytest.raises(TurnedAway):
        await join_as_visitor(await room.port_of(ann), code="lump", knows=[room.key_of(ann)])


async def test_a_tables_traffic_cannot_be_read_from_the_network(room, monkeypatch):
    ann = await room.sit("Annabel")
    async with Wiretap(await room.port_of(ann)) as tap:
        monkeypatch.setattr(Discovery, "fresh", lambda _self: [])
        monkeypatch.setattr("mantis_p2p.net.interfaces.Interfaces.advertised", [])
        bob = await room.sit("Robert", table=None, connect=(tap.address,))
        await deal(ann, bob)
        ann.say("the knife is under the mat")
        last, _bobs = await play_all(ann, bob)
    log = last.result.log.read_bytes()
    assert len(tap.seen) > len(log) - 2000 and b"under the mat" in log
    plain = [b"under the mat", b"Annabel", room.table.encode(), room.key_of(bob)]
    plain += [record[-32:] for record in logfile.split(log).records]
    assert not [text for text in plain if text in tap.seen]


async def test_a_relay_with_a_certificate_of_its_own_links_nobody(room):
    ann = await room.sit("Ann")
    port, relayed = await room.port_of(ann), []

    async def relay(reader, writer):
        near, far = Link(reader, writer, ""), await connect_tls(port)

        async def copy(source, sink):
            try:
                while True:
                    relayed.append(message := await source.read(limits.FRAME))
                    sink.send(message)
            except BROKEN:
                await sink.close()

        await asyncio.gather(copy(near, far), copy(far, near))

    context = tls.listening(room.folder / "relay.pem").context
    async with await asyncio.start_server(relay, "127.0.0.1", 0, ssl=context) as server:
        with pytest.raises(codec.Malformed, match="not proved"):
            await join_as_visitor(server.sockets[0].getsockname()[1])
    assert {type(message) for message in relayed} == {wire.Hello, wire.Proof}


async def test_tls_before_1_3_is_refused(room):
    port = await room.port_of(await room.sit("Ann"))
    context = tls.dialling()
    context.minimum_version = context.maximum_version = ssl.TLSVersion.TLSv1_2
    with pytest.raises(OSError):
        await asyncio.open_connection("127.0.0.1", port, ssl=context)


async def test_a_key_for_which_anyone_could_sign_is_refused(room):
    port = await room.port_of(await room.sit("Ann"))
    neutral = (1).to_bytes(32, "little")
    weak = SimpleNamespace(key=neutral, sign=lambda *_message: neutral + bytes(32))
    assert await hangs_up(await join_as_visitor(port, weak)) == []


async def test_a_visitor_hears_no_entry_unseen_and_nothing_that_it_says_touches_the_game(room):
    ann, bob = await room.dealt("Ann", "Bob", log=room.folder / "game.mantis")
    port, before = await room.port_of(ann), ann.snapshot
    visitor = Identity.generate()
    link = await join_as_visitor(port, visitor)
    entry = logfile.split((room.folder / "game.mantis").read_bytes()).records[-1]
    claims = {"stage": Stage.PLAYING, "dealt": True, "game": os.urandom(32)}
    for message in (
        wire.Presences([presence(visitor, room.table, "Bob", **claims)]),
        wire.Presences([presence(Identity.generate(), room.table, watching=True)]),
        wire.GameMessage(entry),
        wire.GameMessage(b"junk"),
        wire.Beat(False, b"junk"),
        wire.PackOffer(b"junk"),
        wire.RosterOffer(b"junk"),
        wire.CodeConfirm(b"out of place, so that the link closes"),
    ):
        link.send(message)
    heard = await hangs_up(link)
    assert {type(message) for message in heard} <= {wire.Presences, wire.Beat}
    assert not any(message.status for message in heard if isinstance(message, wire.Beat))
    assert ann.snapshot == before
    assert_fair(*await play_all(ann, bob))


async def test_the_log_of_a_closed_game_is_handed_only_to_one_who_played_it(room):
    ann, bob = await room.sit("Ann"), await room.sit("Bob")
    game = bytes.fromhex((await play_all(ann, bob))[0].result.game)
    await bob.leave()
    ann = room.keep(await ann.rematch())
    port = await room.port_of(ann)
    claims = {"stage": Stage.PLAYING, "game": game, "players": (room.key_of(ann),)}
    links = []
    for identity in (Identity.generate(), room.identity_of(bob)):
        links.append(await join_as_visitor(port, identity))
        links[-1].send(wire.Presences([presence(identity, room.table, stamp=2**62, **claims)]))
    strangers, bobs = links
    async with asyncio.timeout(PATIENCE):
        while not isinstance(await bobs.read(limits.FRAME), wire.GameMessage):
            pass
    strangers.send(wire.CodeConfirm(b"out of place, so that the link closes"))
    assert wire.GameMessage not in map(type, await hangs_up(strangers))
    bobs.abort()


async def test_an_address_at_which_another_key_answers_is_not_linked(room):
    link = await connect_tls(await room.port_of(await room.sit("Ann")))
    handshake = Handshake(
        Identity.generate(), b"", lambda: TableState("", 0, frozenset()), None, False
    )
    with pytest.raises(ConnectionResetError, match="someone else"):
        await handshake.greet(link, dialled=True, expected=Identity.generate().key)
    link.abort()


@pytest.mark.parametrize(
    ("versions", "words", "phase"),
    [
        ((2, 1), "newer mantis-p2p (protocol 2.1; you have 1.1)", Phase.REFUSED),
        ((1, 0), "They should update", Phase.GATHERING),
    ],
)
async def test_another_version_is_answered_with_who_should_update(room, versions, words, phase):
    ann = await room.sit("Ann")
    link = await connect_tls(await room.port_of(ann))
    write(link, frame(codec.encode(["hello", *versions, {"a field": "of that version"}])))
    (ours,) = await hangs_up(link)
    assert (ours.protocol, ours.rules) == wire.VERSIONS
    last = await sees(ann, lambda s: s.notices and s.phase is phase)
    assert words in last.notices[0]
    assert ("You should update" in last.notices[0]) == (phase is Phase.REFUSED)


async def test_connecting_to_another_table_says_which_it_is(room):
    port = await room.port_of(await room.sit("Ann"))
    bob = await room.sit("Bob", table=room.table + "?", connect=(f"localhost:{port}",))
    await told(bob, f"is at another table, {room.table}.")

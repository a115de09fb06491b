"""Links that time out, are interrupted or are reset, at a mesh with no game behind it."""

import asyncio
import gc
import itertools
import socket
import struct
import sys
import time
from types import SimpleNamespace

import pytest

from mantis_p2p.crypto.keys import Identity
from mantis_p2p.net import limits, tls, wire
from mantis_p2p.net.dialler import Dialler
from mantis_p2p.net.handshake import Handshake, TableState
from mantis_p2p.net.interfaces import Interfaces
from mantis_p2p.net.mesh import Mesh
from tests.net.visitors import (
    connect,
    connect_tls,
    hangs_up,
    is_closed,
    join_as_visitor,
    skip_ahead,
    write,
)
from tests.session.seats import eventually


def ignore(*_arguments):
    pass


@pytest.fixture
async def new_mesh(tmp_path):
    """Fails the test if anything reaches the loop's exception handler."""
    errors, made = [], []
    asyncio.get_running_loop().set_exception_handler(lambda _loop, error: errors.append(error))
    listening = tls.listening(tmp_path / "link.pem")
    events = dict.fromkeys(("linked", "received", "unlinked", "refused"), ignore)
    owner = SimpleNamespace(players=frozenset(), admits=bool, **events)
    state = TableState("kitchen", 0, frozenset())

    def make():
        identity, server = Identity.generate(), Interfaces("127.0.0.1").listen(0)
        handshake = Handshake(identity, listening.certificate, lambda: state, None, False)
        made.append(Mesh(identity.key, server, listening.context, handshake, owner))
        return made[-1]

    yield make
    for mesh in made:
        await mesh.close()
    gc.collect()
    assert errors == []


async def test_a_handshake_that_takes_too_long_is_ended(new_mesh, monkeypatch):
    port = new_mesh().port
    silent, link = await connect(port), await connect_tls(port)
    assert isinstance(await link.read(limits.FRAME), wire.Hello)
    write(link, (100).to_bytes(4) + b"only the start")
    skip_ahead(monkeypatch, limits.HANDSHAKE_TIME)
    assert await hangs_up(link) == []
    assert await asyncio.wait_for(is_closed(silent), limits.HANDSHAKE_TIME / 2)


async def test_a_link_that_falls_silent_is_closed(new_mesh):
    mesh = new_mesh()
    link = await join_as_visitor(mesh.port)
    await eventually(lambda: mesh.links)
    mesh.drop_dead(time.monotonic() + limits.DEAD - 2)
    await asyncio.sleep(0.05)
    assert mesh.links
    mesh.drop_dead(time.monotonic() + limits.DEAD + 1)
    assert await hangs_up(link) == []


@pytest.mark.slow
@pytest.mark.parametrize("interruption", ["time-out", "close"])
async def test_a_handshake_may_be_interrupted_at_any_step(new_mesh, monkeypatch, interruption):
    """A socket closed under its transport would break the next one that gets its number."""
    for steps in itertools.count():
        ours, theirs = new_mesh(), new_mesh()
        address = ("127.0.0.1", theirs.port)
        Dialler(ours, Interfaces("127.0.0.1"), ignore).reach({address: {address}}, time.monotonic())
        for _step in range(steps):
            time.sleep(0.001)  # so that what was sent is there at the next step
            await asyncio.sleep(0)
        if ours.links and theirs.links:
            break
        if interruption == "close":
            await ours.close()
        else:
            skip_ahead(monkeypatch, limits.HANDSHAKE_TIME)
            for _step in range(3):
                await asyncio.sleep(0)
        async with asyncio.timeout(limits.HANDSHAKE_TIME):
            links = await asyncio.gather(*(join_as_visitor(theirs.port) for _caller in range(3)))
        for link in links:
            link.abort()
        await asyncio.gather(ours.close(), theirs.close())
    assert steps > 8


async def test_a_caller_that_resets_its_connection_prints_nothing(new_mesh):
    mesh = new_mesh()
    no_linger = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)
    for _caller in range(3):
        with socket.create_connection(("127.0.0.1", mesh.port)) as early:
            early.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, no_linger)
        link = await join_as_visitor(mesh.port)
        await eventually(lambda: mesh.links)
        sock = link._writer.get_extra_info("socket")
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, no_linger)
        link.abort()
        await eventually(lambda: not mesh.links)

"""Errors as asyncio's loop on Windows reports them."""

import asyncio
import errno
import socket
import sys
from asyncio.proactor_events import _ProactorBasePipeTransport

import pytest

from mantis_p2p.errors import SeatError
from mantis_p2p.net import hints
from mantis_p2p.net.interfaces import Interfaces


def windows_error(number):
    if sys.platform == "win32":
        return OSError(0, "a reason", None, number)
    error = OSError(errno.EINVAL, "a reason")
    error.winerror = number
    return error


@pytest.mark.parametrize(
    ("numbers", "words"),
    [
        ((1231, 10050, 10051), "No route to"),
        ((1225, 1234, 10061), "Nobody is listening"),
        ((121, 1232, 10060, 10065), "does not answer"),
    ],
)
def test_a_failed_dial_is_read_by_its_windows_number(numbers, words):
    for number in numbers:
        assert words in hints.cannot_reach("192.0.2.1:4700", windows_error(number), "win32")


def test_error_10048_is_a_port_in_use(monkeypatch):
    def create_server(*_arguments, **_keywords):
        raise windows_error(10048)

    monkeypatch.setattr(socket, "create_server", create_server)
    with pytest.raises(SeatError, match="Port 4700 is in use"):
        Interfaces("127.0.0.1").listen(4700)


async def close_as_after_a_reset(protocol):
    """Windows' transport shuts its socket down as it closes, which fails with no connection."""
    with socket.socket() as sock:
        _ProactorBasePipeTransport(asyncio.get_running_loop(), sock, protocol).close()
        await asyncio.sleep(0)


class FaultyProtocol(asyncio.Protocol):
    def connection_lost(self, _error):
        raise ConnectionResetError("a script's own")


@pytest.mark.parametrize("own_handler", [False, True])
async def test_a_reset_is_not_reported_at_a_table_and_every_other_error_is(
    room, caplog, own_handler
):
    loop, handled = asyncio.get_running_loop(), []
    if own_handler:
        loop.set_exception_handler(lambda _loop, context: handled.append(context["exception"]))

    def reported():
        logged = [record.exc_info[1] for record in caplog.records if record.name == "asyncio"]
        assert not (logged if own_handler else handled)
        return logged + handled

    await close_as_after_a_reset(asyncio.Protocol())
    assert len(reported()) == 1
    await room.sit("Ann")
    await close_as_after_a_reset(asyncio.Protocol())
    assert len(reported()) == 1
    loop.call_soon(FaultyProtocol().connection_lost, None)
    loop.call_soon(divmod, 1, 0)
    await asyncio.sleep(0)
    assert list(map(type, reported()[1:])) == [ConnectionResetError, ZeroDivisionError]

"""Where asyncio's loop on Windows reports a network error unlike its loop elsewhere."""

from __future__ import annotations

import asyncio
import errno
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

_ERRNOS = {
    64: errno.ECONNRESET,
    121: errno.ETIMEDOUT,
    1225: errno.ECONNREFUSED,
    1231: errno.ENETUNREACH,
    1232: errno.EHOSTUNREACH,
    1234: errno.ECONNREFUSED,
    10048: errno.EADDRINUSE,
    10050: errno.ENETUNREACH,
    10051: errno.ENETUNREACH,
    10061: errno.ECONNREFUSED,
    10065: errno.EHOSTUNREACH,
}
_FAIL_ON_A_RESET = ("_call_connection_lost", "accept_coro")
"""asyncio's own steps that shut down a closed link, and that tidy up after an accept."""


def portable_errno(error: OSError) -> int | None:
    """Python gives EINVAL for most of the numbers that an overlapped call fails with."""
    return _ERRNOS.get(getattr(error, "winerror", 0), error.errno)


def ignore_resets() -> None:
    """Keep the running loop from printing a traceback when a peer resets a connection.

    The loop may be a script's, so every other error goes where it went before.
    """
    loop = asyncio.get_running_loop()
    if not isinstance(handler := loop.get_exception_handler(), _ResetFilter):
        loop.set_exception_handler(_ResetFilter(handler))


@dataclass(frozen=True)
class _ResetFilter:
    handler: Callable[[asyncio.AbstractEventLoop, dict[str, Any]], object] | None

    def __call__(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        if _is_reset(context.get("exception")):
            return
        if self.handler:
            self.handler(loop, context)
        else:
            loop.default_exception_handler(context)


def _is_reset(error: object) -> bool:
    if not isinstance(error, OSError):
        return False
    frames = [frame for frame, _line in traceback.walk_tb(error.__traceback__)]
    in_such_a_step = any(frame.f_code.co_name in _FAIL_ON_A_RESET for frame in frames)
    return in_such_a_step and frames[-1].f_globals.get("__package__") == "asyncio"

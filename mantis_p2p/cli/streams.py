"""Standard input, output and error, whatever the shell has done to them."""

import errno
import io
import os
import sys

if sys.platform == "win32":
    import ctypes
    import msvcrt
    from ctypes import wintypes


def prepare() -> None:
    """Give each closed stream the null device, and make pipes and files UTF-8."""
    for descriptor, name in enumerate(("stdin", "stdout", "stderr")):
        if getattr(sys, name) is None:
            _point_at_null(descriptor)  # or the next file to be opened would get what is printed
            mode = "w" if descriptor else "r"
            setattr(sys, name, os.fdopen(descriptor, mode, encoding="utf-8", closefd=False))
        stream = getattr(sys, name)
        if isinstance(stream, io.TextIOWrapper):
            chosen = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            # Any name must print on any console.
            stream.reconfigure(encoding=None if chosen else "utf-8", errors="replace")
    _unmask_null_input()


def is_closed_pipe(error: OSError) -> bool:
    if sys.platform == "win32" and error.errno == errno.EINVAL:
        # The C library's word for it. A bad path comes with a name, and a socket's with a number.
        return error.filename is None and error.winerror is None
    return isinstance(error, BrokenPipeError)


def drop_unwritable() -> None:
    """Python flushes once more on its way out, and would complain if that failed."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            _point_at_null(stream.fileno())


def _unmask_null_input() -> None:
    """Windows calls NUL a terminal, so a script would pass for a person. An empty pipe does not."""
    if sys.platform == "win32" and os.isatty(0):
        handle, mode = wintypes.HANDLE(msvcrt.get_osfhandle(0)), wintypes.DWORD()
        if not ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode)):
            empty, writer = os.pipe()
            os.dup2(empty, 0)
            os.close(empty)
            os.close(writer)


def _point_at_null(descriptor: int) -> None:
    null = os.open(os.devnull, os.O_RDWR)
    if null != descriptor:
        os.dup2(null, descriptor)
        os.close(null)
    os.set_inheritable(descriptor, True)

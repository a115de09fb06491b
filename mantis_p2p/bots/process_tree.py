"""A process and all that it starts, which end together: when we say, or when we die in any way."""

from __future__ import annotations

import ctypes
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

_PIPE = subprocess.PIPE

if sys.platform == "win32":
    from ctypes import wintypes

    _CREATE_SUSPENDED = 0x4
    _PROCESS_ACCESS = 0x1 | 0x100 | 0x800  # to terminate it, set its quota and resume it
    _EXTENDED_LIMIT_INFORMATION = 9
    _KILL_ON_JOB_CLOSE = 0x2000

    _kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE

    class _JobLimits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION on 64 bits, of which one field is used."""

        _fields_ = (
            ("before", ctypes.c_int64 * 2),
            ("flags", wintypes.DWORD),
            ("after", ctypes.c_int64 * 15),
        )

    def _checked(result: int | None) -> int:
        if not result:
            raise ctypes.WinError(ctypes.get_last_error())
        return result

    class ProcessTree:
        """A job object. Windows ends what is in it when our handle closes."""

        def __init__(self, pid: int, *, suspended: bool = False) -> None:
            self._job = wintypes.HANDLE(_checked(_kernel.CreateJobObjectW(None, None)))
            limits = _JobLimits(flags=_KILL_ON_JOB_CLOSE)
            setting = (_EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits))
            _checked(_kernel.SetInformationJobObject(self._job, *setting))
            process = wintypes.HANDLE(_checked(_kernel.OpenProcess(_PROCESS_ACCESS, False, pid)))
            try:
                _checked(_kernel.AssignProcessToJobObject(self._job, process))
                if suspended:
                    ctypes.WinDLL("ntdll").NtResumeProcess(process)
            finally:
                _kernel.CloseHandle(process)

        def kill(self) -> None:
            _kernel.TerminateJobObject(self._job, 1)
            _kernel.CloseHandle(self._job)

    def become_root() -> None:
        """For a Python process that its parent is putting in a `ProcessTree`."""
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on

    def _start(words: Sequence[str], folder: Path | None) -> subprocess.Popen[bytes]:
        # Suspended, so that it starts nothing before it is in the job. The group has no Ctrl-C.
        flags = _CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP
        return subprocess.Popen(words, stdin=_PIPE, stdout=_PIPE, cwd=folder, creationflags=flags)

else:
    # Its input ends when we die. The pause is the bot's time to close.
    _GUARD = 'read -r line; sleep 1; kill -s KILL -- "-$0"'

    class ProcessTree:
        """The process group that `pid` leads, and a shell that kills it if we cannot."""

        def __init__(self, pid: int, *, suspended: bool = False) -> None:
            self._group = pid
            self._guard = subprocess.Popen(
                ["/bin/sh", "-c", _GUARD, str(pid)],
                stdin=_PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env={"PATH": os.defpath},
                start_new_session=True,  # out of reach of the signals that end us
            )

        def kill(self) -> None:
            with suppress(OSError):  # all have gone already
                os.killpg(self._group, signal.SIGKILL)
            with self._guard:
                self._guard.kill()

    def become_root() -> None:
        """For a Python process that its parent is putting in a `ProcessTree`."""
        os.setsid()
        # A child that kept our pipes open would hide our death from the parent.
        for descriptor in map(int, os.listdir("/dev/fd")):
            with suppress(OSError):  # that of the listing itself
                os.set_inheritable(descriptor, descriptor <= 2)

    def _start(words: Sequence[str], folder: Path | None) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            words, stdin=_PIPE, stdout=_PIPE, cwd=folder, start_new_session=True
        )


def start_program(
    words: Sequence[str], folder: Path | None
) -> tuple[subprocess.Popen[bytes], ProcessTree]:
    """With pipes for its input and output. Raises `OSError`."""
    process = _start(words, folder)
    try:
        return process, ProcessTree(process.pid, suspended=True)
    except BaseException:
        with process:
            process.kill()
        raise

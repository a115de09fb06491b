"""`python -m tests.net.as_mac ARGS` is `mantis ARGS` with sockets that behave as on macOS.

macOS refuses IPv4 options on an IPv6 socket. `Lan.start_mac` runs this, and adds the rest.
"""

import errno
import os
import runpy
import socket

_setsockopt = socket.socket.setsockopt


def setsockopt(sock, level, *option):
    if sock.family == socket.AF_INET6 and level == socket.IPPROTO_IP:
        raise OSError(errno.EINVAL, os.strerror(errno.EINVAL))
    _setsockopt(sock, level, *option)


if __name__ == "__main__":
    socket.socket.setsockopt = setsockopt
    runpy.run_module("mantis_p2p", run_name="__main__", alter_sys=True)
